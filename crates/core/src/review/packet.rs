//! What marks a project file as one that was handed out. It is never merged into another file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    id::{ItemId, PacketId, PersonId},
    time::Nanos,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packet {
    pub id: PacketId,
    /// Whoever opens it works as this person, on any computer.
    pub person: PersonId,
    pub name: String,
    /// Otherwise it is for rating: it hides the keys, and edits in it are suggestions.
    pub for_editing: bool,
    /// Its clips are all the media that it is to have.
    pub has_only_clips: bool,
    /// Where in its source each packed clip starts, by the clip's name.
    pub clip_starts: BTreeMap<String, Nanos>,
    /// The items that are watched without sound, since nobody has said who speaks in them.
    pub silent: BTreeSet<ItemId>,
    /// How many other items of each category, by its folded name, the person has rated. Those count as calibration.
    pub practised: BTreeMap<String, usize>,
}
