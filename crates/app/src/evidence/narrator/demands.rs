//! What can block an item and is found only by listening to it.

use clipwright_core::{
    item::Item,
    narration::{MARGIN, Search, Speech},
    source::Source,
    spans::Spans,
    time::{NANOS_PER_MS, Nanos, Span},
};
use clipwright_media::{Sound, cut::Watcher};
use clipwright_models::{Helper, catalogue::SPEECH_DETECTOR, voices::DetectSpeech};

use super::{Verdict, listen_back::samples_of, seconds};
use crate::{
    AppError, Profile, Result,
    diagnostic::Code,
    evidence::Recipe,
    quality::{goes_as_it_came, needs_its_sound, too_silent},
};

/// Less than this, beyond all that is accounted for, is no word.
const SHORTEST_WORD: Nanos = 300 * NANOS_PER_MS;
/// Listened to at once.
const PART: Nanos = 300_000 * NANOS_PER_MS;

/// The default demands nothing.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Demands {
    /// Speech anywhere else blocks the item. Absent where readiness knows of all speech, or can't.
    accounted_for: Option<Spans>,
    needs_sound: bool,
}

impl Demands {
    pub fn of(item: &Item, source: &Source, speech: Speech<'_>, profile: &Profile) -> Self {
        let holds = |code: Code| item.waiver(code.name()).is_none();
        // Another picture of the file has another sound than the one that was searched.
        let is_searched =
            speech.search != Search::NotMade && item.evidence.is_none_or(|one| one.stream.is_none());
        let is_open = !is_searched
            && !source.no_narrator
            && !speech.cues.is_empty()
            && !goes_as_it_came(item, source, speech);
        let accounted_for = (is_open
            && holds(Code::UnaccountedSpeech)
            && profile.shelf().has(&SPEECH_DETECTOR))
        .then(|| {
            let cues =
                speech.cues.iter().filter(|cue| item.is_affected_by(cue)).map(|cue| cue.span.widened(MARGIN));
            cues.chain(speech.heard.iter().map(|one| one.span)).collect()
        });
        Self { accounted_for, needs_sound: needs_its_sound(item, source) && holds(Code::SoundSilenced) }
    }

    pub fn check_verdict(&self, verdict: &Verdict, clip: Span) -> Result<()> {
        let message = too_silent(verdict.silenced(), clip.length()).filter(|_| self.needs_sound);
        message.map_or(Ok(()), |message| Err(AppError::Unfit { code: Code::SoundSilenced, message }))
    }
}

impl Recipe {
    /// Fails if someone speaks in `clip` whom nobody has accounted for.
    pub(in crate::evidence) fn check_speech(
        &self,
        sound: &Sound,
        clip: Span,
        helper: &mut Helper,
        watch: Watcher,
    ) -> Result<()> {
        let Some(accounted_for) = &self.demands.accounted_for else { return Ok(()) };
        let known = accounted_for.with(&self.narration.stretches(sound, watch)?);
        for start_ns in (clip.start_ns..clip.end_ns).step_by(PART as usize) {
            let part = Span { start_ns, end_ns: clip.end_ns.min(start_ns + PART) };
            let task = DetectSpeech { detector: self.profile.model_folder(&SPEECH_DETECTOR)? };
            let speech = helper.ask(task, &samples_of(sound, part, watch)?, &|| !watch(0.0))?;
            let speech = speech
                .iter()
                .map(|span| Span { start_ns: start_ns + span.start_ns, end_ns: start_ns + span.end_ns });
            if let Some(stray) =
                speech.flat_map(|span| known.gaps_in(span)).find(|gap| gap.length() >= SHORTEST_WORD)
            {
                let message = format!(
                    "Someone speaks from {} to {}, where there is no cue. Find the narrator, or add a cue there and mark it.",
                    seconds(stray.start_ns),
                    seconds(stray.end_ns)
                );
                return Err(AppError::Unfit { code: Code::UnaccountedSpeech, message });
            }
        }
        Ok(())
    }
}
