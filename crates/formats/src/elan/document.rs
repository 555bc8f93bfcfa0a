//! A document's tiers and annotations, and their times.

use std::collections::HashMap;

use crate::{
    FormatError,
    xml::{self, Element, Step},
};

/// How many references lead from an annotation to its times, at most. Real tiers nest four or five deep.
const DEEPEST_REFERENCE: usize = 32;

pub fn recognises(text: &str) -> bool {
    xml::has_root(text, &["ANNOTATION_DOCUMENT"])
}

#[derive(Default)]
pub struct Document {
    units: Option<String>,
    /// Where the annotated part starts in the media.
    origin_ms: Option<f64>,
    slots: Vec<(String, Option<f64>)>,
    /// The addresses of the first media file, the relative one first.
    pub media: Vec<String>,
    pub tiers: Vec<Tier>,
    pub annotations: Vec<Annotation>,
    by_id: HashMap<String, usize>,
}

pub struct Tier {
    pub name: String,
    pub participant: Option<String>,
    pub annotator: Option<String>,
    pub is_top: bool,
}

pub struct Annotation {
    pub tier: usize,
    pub line: usize,
    anchor: Anchor,
    pub text: String,
}

enum Anchor {
    Slots([String; 2]),
    Reference(String),
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        let mut document = Self::default();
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
        Ok(document)
    }

    fn take(&mut self, element: &Element<'_>) {
        let text = |name: &str| element.get(name).unwrap_or_default().to_owned();
        let anchor = match element.name {
            "ALIGNABLE_ANNOTATION" => Anchor::Slots([text("TIME_SLOT_REF1"), text("TIME_SLOT_REF2")]),
            "REF_ANNOTATION" => Anchor::Reference(text("ANNOTATION_REF")),
            "HEADER" => return self.units = element.get("TIME_UNITS").map(String::from),
            "MEDIA_DESCRIPTOR" => {
                if self.origin_ms.is_none() {
                    let addresses = ["RELATIVE_MEDIA_URL", "MEDIA_URL"].map(|name| element.get(name));
                    self.media = addresses.into_iter().flatten().map(String::from).collect();
                }
                return self.origin_ms =
                    self.origin_ms.or(Some(element.number("TIME_ORIGIN").unwrap_or(0.0)));
            }
            "TIME_SLOT" => return self.slots.push((text("TIME_SLOT_ID"), element.number("TIME_VALUE"))),
            "TIER" => {
                let participant = element.get("PARTICIPANT").map(String::from);
                return self.tiers.push(Tier {
                    name: text("TIER_ID"),
                    participant,
                    annotator: element.get("ANNOTATOR").map(String::from),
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
    pub fn slot_times(&self) -> HashMap<&str, f64> {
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

    pub fn slots_of<'a>(&'a self, mut annotation: &'a Annotation) -> Option<&'a [String; 2]> {
        for _ in 0..DEEPEST_REFERENCE {
            match &annotation.anchor {
                Anchor::Slots(slots) => return Some(slots),
                Anchor::Reference(id) => annotation = &self.annotations[*self.by_id.get(id)?],
            }
        }
        None
    }
}
