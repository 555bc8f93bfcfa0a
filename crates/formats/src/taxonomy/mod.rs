//! Taxonomies: RefineShot's `category.json`, and a table with one term a row.

pub mod category_json;
mod outline;
pub mod table;

use clipwright_core::taxonomy::Taxonomy;

use crate::{FormatError, Read, encoding, error::Warnings};

/// ShotBench's taxonomy is 1.3 KB.
pub const MAX_BYTES: u64 = 16 << 20;

pub fn read(bytes: &[u8]) -> Result<Read<Taxonomy>, FormatError> {
    let mut warnings = Warnings::default();
    let text = encoding::decode(bytes, None, &mut warnings)?.normalized();
    let outline = if text.trim_start().starts_with(['{', '[']) {
        category_json::read(&text, &mut warnings)?
    } else {
        table::read(&text, &mut warnings)?
    };
    let taxonomy = outline.finish(&mut warnings)?;
    Ok(warnings.with(taxonomy))
}
