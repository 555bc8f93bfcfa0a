//! People's marks laid over a model's finding. A person's word wins, and where people disagree, the narrator does.

use super::{VoiceFinding, VoiceMark, VoiceSpan};
use crate::{
    cue::{Cue, Voice, timing},
    narration::{BLIP, MARGIN, Search, Speech},
    source::Source,
    spans::Spans,
    time::{NANOS_PER_MS, Nanos, Span},
};

/// A cue is the work's although the narrator's soft edge, or a late time, gives it this much of them.
const GRAZE: Nanos = 500 * NANOS_PER_MS;

/// Who speaks in one source.
#[derive(Clone, Debug, Default)]
pub struct Voices {
    /// In order, and apart.
    pub spans: Vec<VoiceSpan>,
    /// The transcript, in which an unmarked cue has the voice that is heard during it.
    pub cues: Vec<Cue>,
    pub finding: Option<VoiceFinding>,
}

impl Voices {
    pub fn of(source: &Source, cues: &[Cue], findings: &[VoiceFinding], marks: &[VoiceMark]) -> Self {
        let is_of_this_file = |finding: &&VoiceFinding| {
            source.facts.as_ref().is_none_or(|facts| facts.fingerprint == finding.fingerprint)
        };
        // A merge can bring a second, and every copy must take the same.
        let finding =
            findings.iter().filter(is_of_this_file).max_by_key(|one| (one.proposal.is_none(), one.id));
        let timed: Vec<_> = match timing::misfit_of(source, cues) {
            Some(_) => Vec::new(),
            None => cues
                .iter()
                .zip(timing::guesses(source, cues))
                .filter(|(_, guessed)| !guessed)
                .map(|(cue, _)| cue)
                .collect(),
        };
        let spans = overlay(source, finding.map_or(&[], |finding| &finding.spans), &timed, marks);
        let [narrator, work] = [Voice::Narrator, Voice::Work]
            .map(|voice| Speech { heard: &spans, ..Speech::default() }.heard_as(Some(voice)));
        let voiced = |cue: &Cue| {
            let [narrated, spoken] = [&narrator, &work].map(|spans| spans.length_within(cue.span));
            let heard = if narrated <= GRAZE && narrated < spoken { Voice::Work } else { Voice::Narrator };
            Cue {
                voice: cue.voice.or((3 * (narrated + spoken) > cue.span.length()).then_some(heard)),
                ..cue.clone()
            }
        };
        // Once the sound itself has been heard, cues with wrong times have nothing to add.
        let cues = if finding.is_some() {
            timed.into_iter().map(voiced).collect()
        } else {
            cues.iter().map(voiced).collect()
        };
        Self { spans, cues, finding: finding.cloned() }
    }

    pub fn speech(&self) -> Speech<'_> {
        let search = match &self.finding {
            None => Search::NotMade,
            Some(VoiceFinding { proposal: Some(_), .. }) => Search::Proposed,
            Some(_) => Search::Confirmed,
        };
        Speech { cues: &self.cues, heard: &self.spans, search }
    }
}

fn overlay(
    source: &Source,
    found: &[(Span, Option<Voice>)],
    cues: &[&Cue],
    marks: &[VoiceMark],
) -> Vec<VoiceSpan> {
    let found = |voice| found.iter().filter(|one| one.1 == voice).map(|one| one.0).collect::<Spans>();
    let cued = |voice| cues.iter().filter(move |cue| cue.voice == Some(voice)).map(|cue| cue.span);
    let marked =
        |is| marks.iter().filter(|mark| mark.is_narrator == is).map(|mark| mark.span).collect::<Spans>();
    let among = |one: &Spans, other: &Spans| one.without(&one.without(other));
    let (narrator, work, unsure) = (found(Some(Voice::Narrator)), found(Some(Voice::Work)), found(None));
    let (all, narrators_cues) =
        (narrator.with(&work).with(&unsure), cued(Voice::Narrator).collect::<Spans>());
    let near_narrators_cues = narrators_cues.widened(MARGIN);

    // Cues are loosely timed, so one that only grazes the narrator says nothing of them.
    let is_meant = |cue: &Span| {
        narrator
            .overlapping(*cue)
            .iter()
            .any(|found| 2 * found.shared_with(*cue) > found.length().min(cue.length()))
    };
    let corrected =
        among(&cued(Voice::Work).filter(is_meant).collect(), &narrator).without(&near_narrators_cues);
    let said_work = match source.no_narrator {
        true => all.without(&near_narrators_cues),
        false => corrected.with(&among(&unsure, &cued(Voice::Work).collect::<Spans>().widened(MARGIN))),
    };
    // The first layer that has a moment keeps it.
    let layers = [
        (marked(true).with(&among(&all, &narrators_cues)), Some(Voice::Narrator), true),
        (marked(false).without(&narrators_cues), Some(Voice::Work), true),
        (among(&unsure, &near_narrators_cues), Some(Voice::Narrator), true),
        (said_work, Some(Voice::Work), true),
        (narrator, Some(Voice::Narrator), false),
        (work, Some(Voice::Work), false),
        (unsure.clone(), None, false),
    ];
    let (mut taken, mut spans) = (Spans::default(), Vec::new());
    for (layer, voice, by_person) in layers {
        let is_sliver =
            |span: &Span| voice.is_none() && span.length() < BLIP && unsure.binary_search(span).is_err();
        let free = layer.without(&taken);
        spans.extend(free.iter().filter(|span| !is_sliver(span)).map(|&span| VoiceSpan {
            span,
            voice,
            by_person,
        }));
        taken = taken.with(&layer);
    }
    spans.sort_by_key(|one| one.span);
    spans
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::narration::{Unsettled, unsettled};

    const NARRATOR: Option<Voice> = Some(Voice::Narrator);
    const WORK: Option<Voice> = Some(Voice::Work);

    fn voices(
        cues: &[(i64, i64, Option<Voice>)],
        marks: &[(i64, i64, bool)],
        proposal: Option<Span>,
    ) -> Voices {
        let found = [(1000, 9000, NARRATOR), (9200, 12_000, WORK), (20_000, 21_000, None)];
        let spans = found.map(|(start, end, voice)| (Span::from_ms(start, end), voice)).into();
        let cue = |&(start, end, voice)| Cue { span: Span::from_ms(start, end), voice, ..Cue::default() };
        let mark = |&(start, end, is_narrator)| VoiceMark {
            span: Span::from_ms(start, end),
            is_narrator,
            ..VoiceMark::default()
        };
        let (cues, marks): (Vec<_>, Vec<_>) =
            (cues.iter().map(cue).collect(), marks.iter().map(mark).collect());
        Voices::of(
            &Source::default(),
            &cues,
            &[VoiceFinding { spans, proposal, ..VoiceFinding::default() }],
            &marks,
        )
    }

    fn narration(voices: &Voices) -> Vec<(i64, i64)> {
        voices.speech().narration().iter().map(|span| (span.start_ms(), span.end_ms())).collect()
    }

    #[test]
    fn a_persons_mark_wins_but_a_late_subtitle_lets_no_word_through() {
        assert_eq!(narration(&voices(&[(3000, 5000, WORK)], &[], None)), [(1000, 3000), (5000, 9000)]);
        assert_eq!(narration(&voices(&[(8500, 11_500, WORK)], &[], None)), [(1000, 9000)]);
        assert_eq!(
            narration(&voices(&[], &[(0, 4000, false), (9000, 12_000, true)], None)),
            [(4000, 12_300)]
        );
        assert_eq!(narration(&voices(&[(2000, 3000, NARRATOR)], &[(0, 9000, false)], None)), [(2000, 3000)]);
    }

    #[test]
    fn cues_take_the_voice_that_is_heard_and_their_margins_spare_dialogue() {
        let voices = voices(&[(5000, 9000, None), (8800, 12_000, None), (15_000, 16_000, None)], &[], None);
        assert_eq!(voices.cues.iter().map(|cue| cue.voice).collect::<Vec<_>>(), [NARRATOR, WORK, None]);
        assert_eq!(narration(&voices), [(1000, 9200)]);
    }

    #[test]
    fn unsure_speech_and_dialogue_beside_an_unconfirmed_narrator_are_unsettled() {
        let within = |voices: &Voices, start, end| {
            unsettled(&Source::default(), voices.speech(), Span::from_ms(start, end))
        };
        let (confirmed, proposed) = (voices(&[], &[], None), voices(&[], &[], Some(Span::default())));
        assert_eq!([within(&confirmed, 0, 15_000), within(&proposed, 0, 8000)], [None, None]);
        assert_eq!(within(&proposed, 0, 15_000), Some(Unsettled::Unconfirmed));
        assert_eq!(within(&confirmed, 0, 30_000), Some(Unsettled::Unsure(Span::from_ms(20_000, 21_000))));
        assert_eq!(within(&voices(&[], &[(20_000, 21_000, false)], None), 0, 30_000), None);
        assert_eq!(within(&voices(&[(20_300, 21_300, WORK)], &[], None), 0, 30_000), None);
    }
}
