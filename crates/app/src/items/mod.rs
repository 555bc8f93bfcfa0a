//! Writing, finding and changing items.

mod comparison;
mod edits;
mod names;
mod table;
mod writing;

pub(crate) use self::{
    comparison::{Comparison, compare},
    table::{ItemState, matching, rows, state},
    writing::next_position,
};
pub use self::{
    edits::{BulkEdit, ItemVersion},
    table::{Facets, ItemPage, ItemQuery},
    writing::Assessment,
};
