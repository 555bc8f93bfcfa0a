//! ELAN's annotation files (.eaf).

use super::{Transcript, choose_tiers, markup, timing};
pub use crate::elan::recognises;
use crate::{FormatError, elan::Document, error::Warnings};

pub fn read(text: &str, asked: &[String], warnings: &mut Warnings) -> Result<Transcript, FormatError> {
    let document = Document::parse(text)?;
    let usual = document
        .annotations
        .iter()
        .map(|annotation| annotation.tier)
        .find(|&tier| document.tiers[tier].is_top);
    let names = document.tiers.iter().map(|tier| tier.name.clone()).collect();
    let tiers = choose_tiers(names, asked, usual.unwrap_or(0), warnings)?;
    let times = document.slot_times();
    let mut cues = Vec::new();
    for annotation in document.annotations.iter().filter(|annotation| tiers[annotation.tier].1) {
        let slots = document.slots_of(annotation);
        let span = slots
            .and_then(|[start, end]| timing::span(*times.get(start.as_str())?, *times.get(end.as_str())?));
        let span = timing::checked(span, format_args!("line {}", annotation.line), warnings);
        cues.extend(span.map(|span| {
            markup::verbatim(span, &annotation.text, document.tiers[annotation.tier].participant.as_deref())
        }));
    }
    Ok(Transcript { cues, tiers, ..Transcript::default() })
}
