//! A tier for each subclass and person, called “category / subclass@person”.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use clipwright_core::{text::quoted_list, time::Span};
use percent_encoding::percent_decode_str;

use super::Entry;
use crate::{
    FormatError,
    elan::{Document, escaped, write_annotation, write_start},
    error::Warnings,
    transcript::timing,
};

const SETTLED: &str = " (settled)";
/// Before the number of a further tier, for annotations that would overlap on one.
const LANE: &str = " #";

pub(super) fn read(
    text: &str,
    is_heading: &dyn Fn(&str) -> bool,
    warnings: &mut Warnings,
) -> Result<Vec<Entry>, FormatError> {
    let document = Document::parse(text)?;
    let media: Vec<_> = document.media.iter().flat_map(|address| paths_meant(address)).collect();
    let tiers: Vec<_> = document
        .tiers
        .iter()
        .map(|tier| {
            let numbered = tier.name.rsplit_once(LANE).filter(|(_, lane)| lane.parse::<u32>().is_ok());
            let name = numbered.filter(|_| !is_heading(&tier.name)).map_or(&*tier.name, |(name, _)| name);
            let (name, settles) = name.strip_suffix(SETTLED).map_or((name, false), |name| (name, true));
            let mut splits = name.match_indices('@').map(|(at, _)| (&name[..at], &name[at + 1..]));
            let (heading, person) =
                if is_heading(name) { (name, "") } else { splits.find(|(start, _)| is_heading(start))? };
            let labeller = tier.annotator.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or(person);
            Some(Entry { heading: heading.into(), labeller: labeller.into(), settles, ..Entry::default() })
        })
        .collect();
    let others: Vec<_> = document
        .tiers
        .iter()
        .zip(&tiers)
        .filter(|(_, known)| known.is_none())
        .map(|(tier, _)| &tier.name)
        .collect();
    let named = quoted_list(others.iter().take(10));
    if tiers.iter().all(Option::is_none) {
        let found = if others.is_empty() { "it has no tiers".into() } else { format!("it has {named}") };
        return Err(FormatError::new(format!(
            "no tier is named after a category or a subclass of the taxonomy: {found}. Rename the tiers in ELAN."
        )));
    }
    if !others.is_empty() {
        warnings.add(format!("passed over the tiers that name nothing in the taxonomy: {named}"));
    }

    let times = document.slot_times();
    let mut entries = Vec::new();
    for annotation in document.annotations.iter().filter(|annotation| !annotation.text.trim().is_empty()) {
        let Some(tier) = &tiers[annotation.tier] else { continue };
        let slots = document.slots_of(annotation);
        let span = slots.and_then(|[start, end]| timing::span(*times.get(&**start)?, *times.get(&**end)?));
        let message = "this annotation has no times. Align it in ELAN.";
        let span = Some(span.ok_or_else(|| FormatError::at(annotation.line, message))?);
        let (line, label) = (annotation.line, annotation.text.trim().to_owned());
        entries.push(Entry { line, media: media.clone(), span, label, ..tier.clone() });
    }
    Ok(entries)
}

/// ELAN leaves an address as the path is spelled, and other programs encode it.
fn paths_meant(address: &str) -> [String; 2] {
    let path = address.strip_prefix("file://").unwrap_or(address);
    [path.to_owned(), percent_decode_str(path).decode_utf8_lossy().into_owned()]
}

/// Annotations that do not overlap, in order.
type Lane<'a> = Vec<(Span, &'a str)>;

/// `entries` are of one video, in order of time. `media` is its path from the document.
pub fn write(media: &str, entries: &[Entry], out: &mut dyn Write) -> io::Result<()> {
    let mut tiers: BTreeMap<(&str, &str, bool), Vec<Lane<'_>>> = BTreeMap::new();
    for entry in entries {
        let (lanes, span) = (
            tiers.entry((&entry.heading, &entry.labeller, entry.settles)).or_default(),
            entry.span.unwrap_or_default(),
        );
        match lanes
            .iter_mut()
            .find(|lane| lane.last().is_some_and(|(last, _)| last.end_ms() <= span.start_ms()))
        {
            Some(lane) => lane.push((span, &entry.label)),
            None => lanes.push(vec![(span, &entry.label)]),
        }
    }
    let times = tiers.values().flatten().flatten().flat_map(|(span, _)| [span.start_ms(), span.end_ms()]);
    write_start(media, entries.len(), times, out)?;
    let mut numbers = 1..;
    for ((heading, labeller, settles), lanes) in &tiers {
        for (lane, nth) in lanes.iter().zip(1..) {
            let further = if nth == 1 { String::new() } else { format!("{LANE}{nth}") };
            let name =
                escaped(&format!("{heading}@{labeller}{}{further}", if *settles { SETTLED } else { "" }));
            let labeller = escaped(labeller);
            writeln!(out, r#"  <TIER ANNOTATOR="{labeller}" LINGUISTIC_TYPE_REF="label" TIER_ID="{name}">"#)?;
            for ((_, label), number) in lane.iter().zip(&mut numbers) {
                write_annotation(number, label, out)?;
            }
            writeln!(out, "  </TIER>")?;
        }
    }
    out.write_all(
        br#"  <LINGUISTIC_TYPE GRAPHIC_REFERENCES="false" LINGUISTIC_TYPE_ID="label" TIME_ALIGNABLE="true"/>
</ANNOTATION_DOCUMENT>
"#,
    )
}
