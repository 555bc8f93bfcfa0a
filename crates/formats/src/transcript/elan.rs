//! ELAN's annotation files (.eaf).

use std::collections::HashMap;

use super::{Transcript, choose_tiers, markup, timing};
use crate::{
    FormatError,
    error::Warnings,
    xml::{self, Element, Step},
};

/// How many references lead from an annotation to its times, at most. Real tiers nest four or five deep.
const DEEPEST_REFERENCE: usize = 32;

pub fn recognises(text: &str) -> bool {
    xml::has_root(text, &["ANNOTATION_DOCUMENT"])
}

pub fn read(text: &str, asked: &[String], warnings: &mut Warnings) -> Result<Transcript, FormatError> {
    let mut document = Document::default();
    let mut in_value = false;
    xml::walk(text, |step| match step {
        Step::Open(element) => {
            in_value = element.name == "ANNOTATION_VALUE";
            document.take(&element);
        }
        Step::Text(more) => document
            .annotations
            .last_mut()
            .filter(|_| in_value)
            .into_iter()
            .for_each(|last| last.text += more),
        Step::Close(_) => in_value = false,
    })?;
    if document.units.as_ref().is_some_and(|units| units != "milliseconds") {
        return Err(FormatError::new(
            "its times count frames. Save it again from ELAN, which writes milliseconds.",
        ));
    }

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

#[derive(Default)]
struct Document {
    units: Option<String>,
    /// Where the annotated part starts in the media.
    origin_ms: Option<f64>,
    slots: Vec<(String, Option<f64>)>,
    tiers: Vec<Tier>,
    annotations: Vec<Annotation>,
    by_id: HashMap<String, usize>,
}

struct Tier {
    name: String,
    participant: Option<String>,
    is_top: bool,
}

struct Annotation {
    tier: usize,
    line: usize,
    anchor: Anchor,
    text: String,
}

enum Anchor {
    Slots([String; 2]),
    Reference(String),
}

impl Document {
    fn take(&mut self, element: &Element<'_>) {
        let text = |name: &str| element.get(name).unwrap_or_default().to_owned();
        let anchor = match element.name {
            "ALIGNABLE_ANNOTATION" => Anchor::Slots([text("TIME_SLOT_REF1"), text("TIME_SLOT_REF2")]),
            "REF_ANNOTATION" => Anchor::Reference(text("ANNOTATION_REF")),
            "HEADER" => return self.units = element.get("TIME_UNITS").map(String::from),
            "MEDIA_DESCRIPTOR" => {
                return self.origin_ms =
                    self.origin_ms.or(Some(element.number("TIME_ORIGIN").unwrap_or(0.0)));
            }
            "TIME_SLOT" => return self.slots.push((text("TIME_SLOT_ID"), element.number("TIME_VALUE"))),
            "TIER" => {
                let participant = element.get("PARTICIPANT").map(String::from);
                return self.tiers.push(Tier {
                    name: text("TIER_ID"),
                    participant,
                    is_top: element.get("PARENT_REF").is_none(),
                });
            }
            _ => return,
        };
        if let Some(tier) = self.tiers.len().checked_sub(1) {
            self.by_id.insert(text("ANNOTATION_ID"), self.annotations.len());
            self.annotations.push(Annotation { tier, line: element.line, anchor, text: String::new() });
        }
    }

    /// Slots are listed in order of time, and those without one are spaced evenly between their neighbours.
    fn slot_times(&self) -> HashMap<&str, f64> {
        let timed: Vec<(usize, f64)> =
            self.slots.iter().enumerate().filter_map(|(at, (_, time))| Some((at, (*time)?))).collect();
        let time_of = |at: usize| {
            let next = timed.partition_point(|&(place, _)| place < at);
            let (after, later) = *timed.get(next)?;
            let (before, earlier) =
                if after == at { return Some(later) } else { timed[next.checked_sub(1)?] };
            Some(earlier + (later - earlier) * (at - before) as f64 / (after - before) as f64)
        };
        let origin = self.origin_ms.unwrap_or(0.0);
        self.slots
            .iter()
            .enumerate()
            .filter_map(|(at, (id, _))| Some((id.as_str(), origin + time_of(at)?)))
            .collect()
    }

    fn slots_of<'a>(&'a self, mut annotation: &'a Annotation) -> Option<&'a [String; 2]> {
        for _ in 0..DEEPEST_REFERENCE {
            match &annotation.anchor {
                Anchor::Slots(slots) => return Some(slots),
                Anchor::Reference(id) => annotation = &self.annotations[*self.by_id.get(id)?],
            }
        }
        None
    }
}
