//! Where an item stands in review, and the content that a judgement of it is about.

use serde::{Deserialize, Serialize};

use crate::{
    cover::Cover,
    id::{ChoiceId, RawId, SourceId},
    item::{Evidence, Item},
};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, specta::Type,
)]
#[serde(rename = "ReviewStatus", rename_all = "snake_case")]
pub enum Status {
    #[default]
    Draft,
    InReview,
    Accepted,
    Rejected,
}

impl Status {
    pub fn title(self) -> &'static str {
        match self {
            Self::Draft => "Draft",
            Self::InReview => "In review",
            Self::Accepted => "Accepted",
            Self::Rejected => "Rejected",
        }
    }
}

/// The status that someone last gave an item. One field, so a merge never pairs it with other content.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Decision {
    pub status: Status,
    /// The [`Content::digest`] that was accepted.
    pub accepted: Option<String>,
}

/// All of an item that a reviewer judges. Labels, notes and the order of the options are no part of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Content {
    pub stem: String,
    /// By id: each with its text and whether it is a key.
    pub options: Vec<(ChoiceId, String, bool)>,
    pub multi_select: bool,
    pub source: Option<SourceId>,
    pub evidence: Option<Evidence>,
    pub covers: Vec<Cover>,
}

impl Content {
    pub fn of(item: &Item) -> Self {
        let mut options: Vec<_> =
            item.options.iter().map(|option| (option.id, option.text.clone(), option.key)).collect();
        options.sort();
        let Item { multi_select, source, evidence, .. } = *item;
        Self { stem: item.stem.clone(), options, multi_select, source, evidence, covers: item.covers.clone() }
    }

    /// Project files hold digests, so the recipe must never change.
    pub fn digest(&self) -> String {
        let mut numbers = vec![self.options.len() as i64, self.multi_select.into()];
        numbers.extend(self.options.iter().map(|&(_, _, key)| i64::from(key)));
        numbers.extend(self.evidence.map_or([-1; 3], |Evidence { stream, span }| {
            [stream.map_or(-1, i64::from), span.start_ns, span.end_ns]
        }));
        let edges = self.covers.iter().flat_map(|cover| [cover.left, cover.top, cover.right, cover.bottom]);
        numbers.extend(edges.map(i64::from));
        let numbers: Vec<u8> = numbers.into_iter().flat_map(i64::to_le_bytes).collect();
        let source = self.source.unwrap_or_default();
        let mut parts = vec![&numbers[..], &source.0.0, self.stem.as_bytes()];
        parts.extend(self.options.iter().map(|(_, text, _)| text.as_bytes()));
        RawId::derive(&parts).to_string()
    }
}

impl Item {
    /// An accepted item that has been edited since is in review again.
    pub fn status(&self) -> Status {
        match &self.decision.accepted {
            Some(accepted) if *accepted != Content::of(self).digest() => Status::InReview,
            _ => self.decision.status,
        }
    }

    pub fn with_status(&self, status: Status) -> Self {
        let accepted = (status == Status::Accepted).then(|| Content::of(self).digest());
        Self { decision: Decision { status, accepted }, ..self.clone() }
    }
}
