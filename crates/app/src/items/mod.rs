//! Writing, finding and changing items.

mod comparison;
mod edits;
mod names;
mod table;
mod table_index;
mod writing;

pub(crate) use self::table_index::TableIndex;
pub(crate) use self::{
    comparison::{Comparison, compare},
    table::{matching, rows},
    writing::next_position,
};
pub use self::{
    edits::{BulkEdit, ItemVersion},
    table::{Facets, ItemPage, ItemQuery, ItemRow, ItemState},
    writing::Assessment,
};
