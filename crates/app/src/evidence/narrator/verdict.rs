//! What was done to one clip's narrator, and whether anything has listened to the result.

use std::collections::BTreeMap;

use clipwright_core::{
    text::count,
    time::{NANOS_PER_MS, NANOS_PER_SECOND, Nanos, Span},
};
use serde::{Deserialize, Serialize};

/// From the one that keeps most of the work's own sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    CleanTrack,
    Separated,
    Masked,
    Silenced,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    stretches: Vec<Stretch>,
    /// The model that heard none of the narrator's words in the file; absent if none has listened.
    checked_by: Option<String>,
}

/// Timed from the start of the clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Stretch {
    start_ms: i64,
    end_ms: i64,
    method: Method,
}

impl Method {
    fn in_words(self) -> &'static str {
        match self {
            Self::CleanTrack => "replaced by the clean track",
            Self::Separated => "separated",
            Self::Masked => "masked",
            Self::Silenced => "silenced",
        }
    }
}

impl Verdict {
    /// Absent for a clip with no narrator in it.
    pub(super) fn new(clip: Span, treated: &[(Span, Method)], checked_by: Option<&str>) -> Option<Self> {
        let ms = |time: Nanos| (time.clamp(clip.start_ns, clip.end_ns) - clip.start_ns) / NANOS_PER_MS;
        let runs = treated.chunk_by(|one, next| (one.0.end_ns, one.1) == (next.0.start_ns, next.1));
        let stretch = |run: &[(Span, Method)]| Stretch {
            start_ms: ms(run[0].0.start_ns),
            end_ms: ms(run[run.len() - 1].0.end_ns),
            method: run[0].1,
        };
        let stretches: Vec<_> =
            runs.map(stretch).filter(|stretch| stretch.start_ms < stretch.end_ms).collect();
        (!stretches.is_empty()).then(|| Self { stretches, checked_by: checked_by.map(Into::into) })
    }

    pub fn is_checked(&self) -> bool {
        self.checked_by.is_some()
    }

    pub(super) fn silenced(&self) -> Nanos {
        totals([self]).get(&Method::Silenced).copied().unwrap_or(0)
    }

    pub fn in_words(&self) -> String {
        let check = match &self.checked_by {
            Some(model) => format!("{model} listened back, and heard none of the narrator's words."),
            None => "Not checked by listening.".into(),
        };
        format!("Narrator: {}. {check}", methods_in_words([self]))
    }

    /// For a dataset card.
    pub fn sum_up(all: &[&Self]) -> String {
        let mut checkers: BTreeMap<_, usize> = BTreeMap::new();
        all.iter().for_each(|verdict| *checkers.entry(verdict.checked_by.as_deref()).or_default() += 1);
        let check = |(model, clips): (Option<&str>, usize)| match model {
            Some(model) => {
                format!(
                    "\n- {model} listened back to {}, and heard none of the narrator's words.",
                    count(clips, "clip")
                )
            }
            None => format!("\n- **Not checked by listening: {}.**", count(clips, "clip")),
        };
        let (clips, methods) = (count(all.len(), "clip"), methods_in_words(all.iter().copied()));
        format!(
            "The narrator was taken out of {clips}: {methods}.\n{}",
            checkers.into_iter().map(check).collect::<String>()
        )
    }
}

fn totals<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> BTreeMap<Method, Nanos> {
    let mut totals = BTreeMap::new();
    for stretch in verdicts.into_iter().flat_map(|verdict| &verdict.stretches) {
        *totals.entry(stretch.method).or_default() +=
            Span::from_ms(stretch.start_ms, stretch.end_ms).length();
    }
    totals
}

fn methods_in_words<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> String {
    let parts =
        totals(verdicts).into_iter().map(|(method, time)| format!("{} {}", seconds(time), method.in_words()));
    parts.collect::<Vec<_>>().join(", ")
}

pub fn seconds(time: Nanos) -> String {
    format!("{:.1} s", time as f64 / NANOS_PER_SECOND as f64)
}
