//! What people say to each other about an item.

use serde::{Deserialize, Serialize};

use crate::{
    id::{ChoiceId, CommentId, ItemId, PersonId, RawId, SeenId},
    time::Nanos,
};

/// In one comment's drawing.
pub const MOST_POINTS: usize = 10_000;

/// A remark on an item, or on some frames or an option of it. With its replies it is a thread.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Comment {
    pub id: CommentId,
    pub item: ItemId,
    /// The comment that starts its thread.
    pub reply_to: Option<CommentId>,
    pub author: PersonId,
    pub author_name: String,
    /// Only orders the list.
    pub time_ms: i64,
    pub text: String,
    /// A moment of the source that lies in the frame.
    pub frame_ns: Option<Nanos>,
    /// Likewise for the last frame, where it covers several.
    pub last_frame_ns: Option<Nanos>,
    /// On its first frame.
    pub drawing: Vec<Stroke>,
    pub option: Option<ChoiceId>,
    /// Of the thread that it starts.
    pub resolved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Stroke {
    pub shape: StrokeShape,
    /// Across and down, in the units of a cover. An arrow and a box have two.
    pub points: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum StrokeShape {
    Arrow,
    Box,
    Free,
}

/// That a person has read a piece of news. There is one for each, so two of their files never conflict.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    pub id: SeenId,
    pub item: ItemId,
    pub person: PersonId,
}

impl Seen {
    pub fn new(item: ItemId, person: PersonId, news: RawId) -> Self {
        Self { id: RawId::derive(&[b"seen", &person.0.0, &news.0]).into(), item, person }
    }
}
