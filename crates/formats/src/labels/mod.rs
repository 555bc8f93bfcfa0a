//! Shots' labels as a table, or as ELAN's tiers. All is text here: only the project's taxonomy knows the terms.

pub mod elan;
pub mod table;

use clipwright_core::time::Span;

use crate::{FormatError, Read, encoding, error::Warnings};

/// 100,000 labels are about 8 MB as a table, and 35 MB as tiers.
pub const MAX_BYTES: u64 = 128 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub line: usize,
    /// The ways in which the file names the media, the best first.
    pub media: Vec<String>,
    /// Absent for all of the media.
    pub span: Option<Span>,
    /// A category, a subclass or “category / subclass”. Empty where the term has to say which.
    pub heading: String,
    pub label: String,
    pub labeller: String,
    pub settles: bool,
}

/// `is_heading` says whether a column or a tier is named after something in the taxonomy.
pub fn read(bytes: &[u8], is_heading: &dyn Fn(&str) -> bool) -> Result<Read<Vec<Entry>>, FormatError> {
    let mut warnings = Warnings::default();
    let text = encoding::decode(bytes, None, &mut warnings).map(|decoded| decoded.normalized());
    match text.ok().filter(|text| crate::elan::recognises(text)) {
        Some(text) => Ok(elan::read(&text, is_heading, &mut warnings).map(|entries| warnings.with(entries))?),
        None => table::read(bytes, is_heading),
    }
}

/// A heading that names one subclass, whatever others are called.
pub fn heading(category: &str, subclass: &str) -> String {
    format!("{category} / {subclass}")
}
