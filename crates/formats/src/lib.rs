//! One module per file format: bytes to core types and back. Nothing here opens a file.
//!
//! Formats are recognised from content. A reader either returns what it read, with a warning for anything that
//! it passed over, or stops with the line, the cause and what to do.

pub mod benchmark;
mod delimited;
mod elan;
mod encoding;
mod error;
pub mod figure;
mod formula;
pub mod info_json;
mod json;
pub mod labels;
pub mod markdown;
pub mod packed;
pub mod plain_text;
pub mod ratings;
pub mod run;
pub mod sheet;
pub mod taxonomy;
pub mod transcript;
mod xml;

pub use error::{FormatError, Read};

/// A column's name without its letter case, spaces and signs.
fn bare(name: &str) -> String {
    clipwright_core::text::fold(name).replace(|c: char| !c.is_alphanumeric(), "")
}
