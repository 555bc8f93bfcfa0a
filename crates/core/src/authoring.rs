//! How far a source has come on the way from footage to items, in MuseBench's phases.

use serde::Serialize;

use crate::{
    source::{MediaKind, Source, Vetting},
    text::count,
};

/// MuseBench's aim for each source.
pub const ITEMS_A_SOURCE: std::ops::RangeInclusive<usize> = 3..=5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Vet,
    Transcribe,
    Narrator,
    Caption,
    Items,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct Step {
    pub phase: Phase,
    pub title: &'static str,
    pub done: bool,
    pub detail: String,
}

/// What there is of each kind of work on a source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub cues: usize,
    /// Cues of which someone has said whose voice they are.
    pub voiced_cues: usize,
    /// Cues whose times are guesses, or on another clock than the media.
    pub mistimed_cues: usize,
    /// How many spans of speech are still to be settled; absent until the narrator has been searched for.
    pub open_voices: Option<usize>,
    pub clips: usize,
    pub captions: usize,
    pub finished_items: usize,
}

/// The phases that apply to the source, in order. The first that is not done comes next.
pub fn steps(source: &Source, work: Work) -> Vec<Step> {
    let step = |phase, title, done, detail| Step { phase, title, done, detail };
    let mut steps = vec![step(
        Phase::Vet,
        "Vet the source",
        source.vetting != Vetting::Candidate,
        source.vetting.title().into(),
    )];
    if source.vetting == Vetting::Rejected {
        return steps;
    }
    let is_silent = source.facts.as_ref().is_some_and(|facts| !facts.has_sound);
    if source.kind != MediaKind::Still && (!is_silent || work.cues > 0) {
        if work.cues > 0 || !source.no_narrator && work.open_voices.is_none() {
            let (done, detail) = match work.mistimed_cues {
                0 => (work.cues > 0, count(work.cues, "cue")),
                cues => (false, format!("{} to time", count(cues, "cue"))),
            };
            steps.push(step(Phase::Transcribe, "Get a transcript", done, detail));
        }
        let (done, detail) = match (source.no_narrator, work.open_voices, work.cues) {
            (true, ..) => (true, "No narrator".into()),
            (false, Some(0), _) => (true, "Found".into()),
            (false, Some(open), _) => (false, format!("{} to settle", count(open, "place"))),
            (false, None, 0) => (false, String::new()),
            (false, None, cues) => {
                (work.voiced_cues == cues, format!("{} of {cues} marked", work.voiced_cues))
            }
        };
        steps.push(step(Phase::Narrator, "Mark the narrator", done, detail));
    }
    if source.kind == MediaKind::Video {
        let done = work.clips > 0 && work.captions >= work.clips;
        steps.push(step(
            Phase::Caption,
            "Caption the clips",
            done,
            format!("{} of {}", work.captions, work.clips),
        ));
    }
    let (least, most) = (*ITEMS_A_SOURCE.start(), *ITEMS_A_SOURCE.end());
    let (aim, detail) = match source.kind {
        MediaKind::Still => (1, work.finished_items.to_string()),
        _ => (least, format!("{}; the aim is {least} to {most}", work.finished_items)),
    };
    steps.push(step(Phase::Items, "Write items", work.finished_items >= aim, detail));
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_step_follows_the_work() {
        let next = |source: &Source, work| {
            steps(source, work).into_iter().find(|step| !step.done).map(|step| step.phase)
        };
        let admitted = Source { vetting: Vetting::Admitted, ..Source::default() };
        let captioned = Work {
            open_voices: None,
            cues: 9,
            voiced_cues: 9,
            mistimed_cues: 0,
            clips: 3,
            captions: 3,
            finished_items: 2,
        };
        assert_eq!(next(&Source::default(), captioned), Some(Phase::Vet));
        assert_eq!(next(&admitted, Work::default()), Some(Phase::Transcribe));
        assert_eq!(next(&admitted, Work { captions: 2, ..captioned }), Some(Phase::Caption));
        assert_eq!(next(&admitted, captioned), Some(Phase::Items));
        assert_eq!(next(&admitted, Work { voiced_cues: 4, ..captioned }), Some(Phase::Narrator));
        assert_eq!(next(&admitted, Work { mistimed_cues: 1, ..captioned }), Some(Phase::Transcribe));
        let unnarrated = Source { no_narrator: true, ..admitted.clone() };
        assert_eq!(next(&unnarrated, Work::default()), Some(Phase::Caption));
        assert_eq!(next(&admitted, Work { finished_items: 3, ..captioned }), None);
        assert_eq!(
            next(&Source { kind: MediaKind::Still, ..admitted.clone() }, Work::default()),
            Some(Phase::Items)
        );
        assert_eq!(next(&Source { vetting: Vetting::Rejected, ..admitted }, Work::default()), None);
    }
}
