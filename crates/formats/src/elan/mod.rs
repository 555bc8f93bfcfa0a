//! What transcripts, questions and labels share of ELAN's annotation files (.eaf).

mod document;
mod writing;

pub use self::{
    document::{Document, recognises},
    writing::{escaped, is_xml, write_annotation, write_start},
};
