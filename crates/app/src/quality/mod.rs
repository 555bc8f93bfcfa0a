//! Whether items are fit to go out.

mod audit;
mod blocked;
mod findings;
mod lint;
mod meaning;
mod queue;
mod readiness;
mod refine;

pub(crate) use self::{
    audit::{AuditCache, keep_balanced},
    findings::{Findings, FindingsIndex},
    lint::LiveFinding,
    meaning::{MeaningChecker, MeaningGap},
};
pub use self::{
    audit::{BalancePreview, Guessing, Leak, LeakingItem, LeakingItems, SEED},
    lint::RuleList,
    queue::{GroupFixes, Queue, QueueEntry},
    refine::{BlindScore, CategoryRefinement, RefineOptions, Refinement, RefinementPreview},
};
pub(crate) use self::{
    blocked::Gated,
    readiness::{
        Block, Readiness, goes_as_it_came, is_waivable, needs_its_sound, too_silent, unsettled_speech,
    },
};
pub use self::{
    blocked::{BlockGroup, Blocked, IfBlocked, ReadyReport},
    readiness::Purpose,
};
