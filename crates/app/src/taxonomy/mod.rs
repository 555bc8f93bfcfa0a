//! The project's categories, subclasses and terms.

mod editor;
mod files;

pub(crate) use self::files::with_stock_wording;
pub use self::{
    editor::{CategoryNode, Completion, EditPreview, MatrixCell},
    files::{Preset, TaxonomyFormat, TaxonomyImported},
};
