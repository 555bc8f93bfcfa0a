//! A benchmark as it went out, frozen, so that a model's replies are scored against what it was asked.

mod arrange;
mod changes;
mod pinned;
mod shuffle;

use serde::{Deserialize, Serialize};

pub use self::{
    arrange::{Arrangement, arrange, as_number, as_written, is_irrelevant, rotation_offset},
    changes::{Change, Difference, Frozen, changes},
    pinned::PinnedSource,
};
use crate::id::{ReleaseId, ReleasePartId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Release {
    pub id: ReleaseId,
    pub name: String,
    /// 0 for an import.
    pub time_ms: i64,
    /// As the command line names it. Absent for a release that was frozen without files.
    pub format: Option<String>,
    /// What went out of the media, such as `clip` or `sound`.
    pub evidence: Option<String>,
    pub arrangement: Arrangement,
    /// How many of its items were blocked, and went out as they were.
    pub blocked: usize,
    pub items: usize,
    /// More than the items where they are rotated.
    pub questions: usize,
    /// Equal for releases that ask the same.
    pub fingerprint: String,
    pub parts: Vec<ReleasePartId>,
    /// These are the questions of a file as they came in. They have passed no check.
    pub is_import: bool,
}

/// A run of a release's questions, packed. Its id derives from them, so releases share what they have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReleasePart {
    pub id: ReleasePartId,
    pub packed: String,
}
