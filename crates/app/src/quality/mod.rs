//! Whether items are fit to go out.

mod blocked;
mod readiness;

pub(crate) use self::{
    blocked::Gated,
    readiness::{Block, Readiness, goes_as_it_came, is_waivable, unsettled_speech},
};
pub use self::{
    blocked::{BlockGroup, Blocked, IfBlocked, ReadyReport},
    readiness::Purpose,
};
