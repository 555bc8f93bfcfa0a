//! The project's categories, subclasses and terms.

mod editor;
mod files;

pub use self::{
    editor::{CategoryNode, Completion, EditPreview, MatrixCell},
    files::{Preset, TaxonomyFormat, TaxonomyImported},
};
