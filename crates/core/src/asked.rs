//! A question exactly as it was put to a model, which later edits to its item do not change.

use serde::{Deserialize, Serialize};

use crate::id::{ChoiceId, ItemId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Asked {
    /// Its id in the exported files.
    pub name: String,
    pub item: ItemId,
    pub stem: String,
    pub options: Vec<AskedOption>,
    pub multi_select: bool,
    pub category: String,
    /// CircularEval's: 0 for the item's first order of options.
    pub rotation: u32,
    /// The first member of the set that it went out in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[specta(skip)]
    pub set: Option<ItemId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct AskedOption {
    /// Absent for an option that the export added.
    pub choice: Option<ChoiceId>,
    pub text: String,
    pub key: bool,
}
