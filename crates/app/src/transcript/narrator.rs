//! Saying who speaks: marking many cues at once, and sources that have no narrator.

use std::collections::BTreeSet;

use clipwright_core::{
    cue::{Cue, Voice},
    id::SourceId,
    narration::Speech,
    source::{MediaKind, Source},
    text::{count, fold},
    time::Span,
};
use serde::Serialize;

use crate::{AppError, Project, Result, transcript::cues::in_order};

const MOST_SPEAKERS_NAMED: usize = 20;

pub enum CueChoice {
    All,
    Speaker(String),
    /// Only this choice is exact enough to replace any mark.
    StartingIn(Span),
}

#[derive(Clone, Debug, Serialize)]
pub struct Marked {
    pub marked: usize,
    /// Cues among those chosen that keep the other mark.
    pub kept: usize,
    /// In the whole transcript, afterwards.
    pub unmarked: usize,
    pub summary: String,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct NarratorSaid {
    pub sources: usize,
    /// Sources in which narration is marked, which a word about all sources leaves as they are.
    pub narrated: usize,
    pub summary: String,
}

impl Project {
    /// One undo step. No voice takes the marks off. Once voices have been found, a span in which no cue starts is
    /// marked itself.
    pub fn mark_cues(&self, source: SourceId, choice: &CueChoice, voice: Option<Voice>) -> Result<Marked> {
        let snapshot = self.snapshot()?;
        if let CueChoice::StartingIn(span) = *choice
            && snapshot.voices(source).is_some()
            && !snapshot.cues(source).iter().any(|cue| choice.holds(cue))
        {
            self.mark_voice(source, span, voice)?;
            let unmarked = self.snapshot()?.speech(source).unsure().len();
            let summary =
                format!("Marked the sound itself. {}", self.snapshot()?.voices_view(source).summary);
            return Ok(Marked { marked: 1, kept: 0, unmarked, summary });
        }
        self.edit(label(voice), |snapshot, edit| {
            let (name, cues) = (snapshot.source(source)?.name.clone(), in_order(edit.read(), source)?);
            let chosen: Vec<_> = cues.iter().filter(|cue| choice.holds(cue)).collect();
            let open = match (voice, choice) {
                _ if cues.is_empty() => return Err(AppError::NoTranscript(name)),
                _ if chosen.is_empty() => {
                    return Err(AppError::NoCueChosen { name, which: choice.in_words(&cues) });
                }
                (None, _) | (_, CueChoice::StartingIn(_)) => chosen.clone(),
                (Some(voice), _) => {
                    let is_named = matches!(choice, CueChoice::Speaker(_));
                    open_to(voice, &chosen, is_named, snapshot.speech(source))
                }
            };
            for &cue in &open {
                edit.put(&Cue { voice, ..cue.clone() })?;
            }
            let (marked, kept) = (open.len(), chosen.len() - open.len());
            let unmarked = in_order(edit.read(), source)?.iter().filter(|cue| cue.voice.is_none()).count();
            let mut summary = match voice {
                Some(Voice::Narrator) => format!("Marked {} as the narrator.", count(marked, "cue")),
                Some(Voice::Work) => format!("Marked {} as the work's own sound.", count(marked, "cue")),
                None => format!("Took the marks off {}.", count(marked, "cue")),
            };
            if kept > 0 {
                summary += &format!(
                    " {} kept the other mark; name a range of times to change that.",
                    count(kept, "cue")
                );
            }
            if unmarked > 0 {
                summary += &format!(" Unmarked: {}.", count(unmarked, "cue"));
            }
            Ok(Marked { marked, kept, unmarked, summary })
        })
    }

    /// Says that one source, or every one, has no narrator, or takes that back. One undo step.
    pub fn set_no_narrator(&self, only: Option<SourceId>, no_narrator: bool) -> Result<NarratorSaid> {
        let label =
            if no_narrator { "Say that there is no narrator" } else { "Say that there may be a narrator" };
        self.edit(label, |snapshot, edit| {
            let chosen: Vec<_> = match only {
                Some(id) => vec![snapshot.source(id)?],
                None => snapshot.sources().filter(|source| source.kind != MediaKind::Still).collect(),
            };
            let mut narrated = 0;
            for &source in chosen.iter().filter(|source| source.no_narrator != no_narrator) {
                let is_sweeping = no_narrator && only.is_none();
                if is_sweeping && snapshot.speech(source.id).has_narrator() {
                    narrated += 1;
                } else {
                    edit.put(&Source { no_narrator, ..source.clone() })?;
                }
            }
            let sources = chosen.len() - narrated;
            let state = if no_narrator { "No narrator" } else { "There may be a narrator" };
            let mut summary = format!("{state} in {}.", count(sources, "source"));
            if narrated > 0 {
                summary +=
                    &format!(" Passed over {} in which narration is marked.", count(narrated, "source"));
            }
            Ok(NarratorSaid { sources, narrated, summary })
        })
    }
}

impl CueChoice {
    fn holds(&self, cue: &Cue) -> bool {
        match self {
            Self::All => true,
            Self::Speaker(name) => cue.speaker.as_deref().is_some_and(|own| fold(own) == fold(name)),
            Self::StartingIn(span) => {
                (span.start_ms()..span.end_ms().max(span.start_ms() + 1)).contains(&cue.span.start_ms())
                    && span.length() >= 0
            }
        }
    }

    /// Ends a sentence that says no cue is such.
    fn in_words(&self, cues: &[Cue]) -> String {
        let speakers: BTreeSet<_> = cues.iter().filter_map(|cue| cue.speaker.as_deref()).collect();
        let speakers: Vec<_> = speakers.into_iter().take(MOST_SPEAKERS_NAMED).collect();
        match self {
            Self::StartingIn(span) => {
                let [from, to] = [span.start_ms(), span.end_ms()].map(|ms| ms as f64 / 1000.0);
                format!("starts from {from} s to {to} s. Check the times")
            }
            Self::Speaker(name) if !speakers.is_empty() => {
                format!("has the speaker “{name}”. Its speakers are {}", speakers.join(", "))
            }
            _ => "names a speaker. Choose cues by their times".into(),
        }
    }
}

/// The cues that a sweeping mark may change: not those that a person gave the other mark, nor, for “all the rest is
/// the work's”, those in which the narrator is heard. Calling a `named` speaker the work's, when all of their cues
/// are the narrator's, can only be meant as a correction.
pub(crate) fn open_to<'a>(voice: Voice, cues: &[&'a Cue], named: bool, speech: Speech<'_>) -> Vec<&'a Cue> {
    let corrects = named && voice == Voice::Work && cues.iter().all(|cue| cue.is_narration());
    let narrated: BTreeSet<_> =
        speech.cues.iter().filter(|cue| !named && cue.is_narration()).map(|cue| cue.id).collect();
    let so_far = |cue: &Cue| cue.voice.or(narrated.contains(&cue.id).then_some(Voice::Narrator));
    cues.iter().copied().filter(|cue| corrects || so_far(cue).is_none_or(|own| own == voice)).collect()
}

pub(crate) fn label(voice: Option<Voice>) -> &'static str {
    match voice {
        Some(Voice::Narrator) => "Mark the narrator",
        Some(Voice::Work) => "Mark the work's own sound",
        None => "Unmark a voice",
    }
}
