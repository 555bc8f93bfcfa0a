//! Taking the narrator out of evidence: where they speak, what there is to do it with, and hearing that it worked.

mod clean_track;
mod demands;
mod listen_back;
mod means;
mod removal;
mod stretches;
mod summary;
mod verdict;

pub use self::{
    clean_track::{CleanTrackChoice, CleanTrackOffer},
    summary::NarrationSummary,
    verdict::Verdict,
};
pub(super) use self::{
    demands::Demands,
    removal::Removal,
    stretches::{Narration, with_running_voices},
};
pub(crate) use self::{means::Means, verdict::seconds};
