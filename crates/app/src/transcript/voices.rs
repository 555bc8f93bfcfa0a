//! Finding the narrator in the sound itself, and people's marks on what was found.

use std::path::Path;

use clipwright_core::{
    cue::{Cue, Voice},
    id::{CueId, SourceId, VoiceFindingId, VoiceMarkId},
    narration::Speech,
    source::Source,
    spans::Spans,
    text::count,
    time::{NANOS_PER_SECOND, Nanos, Span},
    voices::{Attribution, Examples, Hearing, NobodySpeaksAt, VoiceFinding, VoiceMark, VoiceSpan},
};
use clipwright_media::{Media, Problem, fingerprint};
use clipwright_models::{Helper, speech::RATE, voices::HearVoices};
use serde::Serialize;

use super::narrator::label;
use crate::{AppError, Profile, Progress, Project, Result, Snapshot, library, models::FOR_FINDING};

/// In the cache. Its number is raised when the same file comes to be heard otherwise.
const HEARING: &str = "hearing-1.json";
const SAMPLES_A_PART: usize = 60 * RATE as usize;

/// Who speaks when in one source.
#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct VoicesView {
    pub spans: Vec<VoiceSpan>,
    /// The voice that is heard during each cue that no person has marked.
    pub heard_in_cues: Vec<(CueId, Voice)>,
    /// The places that a person has still to settle, in order.
    pub unsure: Vec<Span>,
    pub is_searched: bool,
    pub examples: Vec<Nanos>,
    /// Where to hear the voice that was taken for the narrator, until a person has said that it is.
    pub proposal: Option<Span>,
    pub summary: String,
}

impl Snapshot {
    pub fn voices_view(&self, source: SourceId) -> VoicesView {
        let Some(voices) = self.voices(source) else { return VoicesView::default() };
        let unmarked: std::collections::HashSet<_> =
            self.cues(source).iter().filter(|cue| cue.voice.is_none()).map(|cue| cue.id).collect();
        let heard = voices.cues.iter().filter(|cue| unmarked.contains(&cue.id));
        VoicesView {
            spans: voices.spans.clone(),
            heard_in_cues: heard.filter_map(|cue| Some((cue.id, cue.voice?))).collect(),
            unsure: voices.speech().unsure(),
            is_searched: voices.finding.is_some(),
            examples: voices.finding.iter().flat_map(|finding| finding.examples.clone()).collect(),
            proposal: voices.finding.as_ref().and_then(|finding| finding.proposal),
            summary: summary(voices.speech()),
        }
    }
}

fn summary(speech: Speech<'_>) -> String {
    let [narrator, work] = [Voice::Narrator, Voice::Work].map(|voice| {
        let length: Nanos = speech.heard_as(Some(voice)).iter().map(|span| span.length()).sum();
        super::speech::clock(((length + NANOS_PER_SECOND / 2) / NANOS_PER_SECOND) as usize)
    });
    let unsure = match speech.unsure().len() {
        0 if speech.heard.is_empty() => return "Nobody is heard speaking.".into(),
        0 => "Nothing is unsure".into(),
        places => format!("Unsure in {}", count(places, "place")),
    };
    format!("The narrator speaks for {narrator}, and others for {work}. {unsure}.")
}

impl Project {
    /// `like` are moments when the narrator speaks; with none, those that were given last serve again. One undo step.
    /// Progress is in seconds of sound.
    pub fn find_narrator(
        &self,
        id: SourceId,
        like: &[Nanos],
        progress: &impl Progress,
    ) -> Result<VoicesView> {
        let snapshot = self.snapshot()?;
        let path = library::vetted(snapshot.media_path(id)?, &snapshot.media_cache())?;
        let source = snapshot.source_as_it_is(id)?;
        if library::locate::is_replaced(&source, &path) {
            return Err(AppError::NotTheItemsMedia(path));
        }
        let fingerprint = fingerprint(&path).map_err(AppError::io(&path))?;
        let hearing = hear(&path, &fingerprint, snapshot.profile(), progress)?;

        let examples = if like.is_empty() { snapshot.voices_view(id).examples } else { like.to_vec() };
        let cued = snapshot.cues(id).iter().filter(|cue| cue.is_narration() && !cue.guessed_times);
        let marks = snapshot.records.voice_marks.of(id).iter().filter(|mark| mark.is_narrator);
        let marked = cued.map(|cue| cue.span).chain(marks.map(|mark| mark.span)).collect();
        let Attribution { spans, proposal } =
            hearing.attribute(&Examples { moments: &examples, marked }).map_err(
                |NobodySpeaksAt(moment)| AppError::NobodySpeaksAt { name: source.name.clone(), moment },
            )?;
        let finding =
            VoiceFinding { id: VoiceFindingId::random(), source: id, fingerprint, examples, proposal, spans };
        self.edit("Find the narrator", |snapshot, edit| {
            for earlier in snapshot.records.voice_findings.of(id) {
                edit.remove::<VoiceFinding>(earlier.id)?;
            }
            // Pointing at a narrator takes back that there is none.
            let now = snapshot.source(id)?;
            let no_narrator = now.no_narrator && like.is_empty();
            edit.put(&Source { no_narrator, kind: source.kind, facts: source.facts.clone(), ..now.clone() })?;
            Ok(edit.put(&finding).map(drop)?)
        })?;
        Ok(self.snapshot()?.voices_view(id))
    }

    /// A person's word on who speaks in a span, in place of any earlier one. No voice takes the marks off.
    pub fn mark_voice(&self, source: SourceId, span: Span, voice: Option<Voice>) -> Result<()> {
        if span.start_ns >= span.end_ns {
            return Err(AppError::EmptyMark);
        }
        self.edit(label(voice), |snapshot, edit| {
            snapshot.source(source)?;
            let (id, marked) = (VoiceMarkId::random, Spans::from_iter([span]));
            for mark in snapshot.records.voice_marks.of(source).iter().filter(|mark| mark.span.overlaps(span))
            {
                edit.remove::<VoiceMark>(mark.id)?;
                for span in marked.gaps_in(mark.span) {
                    edit.put(&VoiceMark { id: id(), span, ..mark.clone() })?;
                }
            }
            let is_overruled =
                |cue: &&Cue| cue.voice.is_some() && 2 * cue.span.shared_with(span) > cue.span.length();
            for cue in snapshot.cues(source).iter().filter(is_overruled) {
                edit.put(&Cue { voice, ..cue.clone() })?;
            }
            if let Some(voice) = voice {
                edit.put(&VoiceMark { id: id(), source, span, is_narrator: voice == Voice::Narrator })?;
            }
            Ok(())
        })
    }
}

/// The slow part, which is done once for each file.
fn hear(path: &Path, fingerprint: &str, profile: &Profile, progress: &impl Progress) -> Result<Hearing> {
    if let Some(hearing) = profile.media_cache().recall(path, fingerprint, HEARING) {
        return Ok(hearing);
    }
    let media = Media::open(path, None)?;
    let sound = media.sound().ok_or_else(|| Problem::NoSound.at(path))?;
    let missing: Vec<_> = FOR_FINDING.into_iter().filter(|model| !profile.shelf().has(model)).collect();
    if !missing.is_empty() {
        return Err(AppError::ModelsMissing(missing));
    }
    let [detector, voiceprints] = FOR_FINDING.map(|model| profile.model_folder(model));
    let (detector, voiceprints, mut stream) = (detector?, voiceprints?, sound.mono(RATE)?);
    let (mut helper, mut hearing, mut samples, mut offset) =
        (Helper::in_background(), Hearing::default(), Vec::new(), 0);
    let mut is_last = false;
    while !is_last {
        progress.step(offset / RATE as usize, ((media.duration() / NANOS_PER_SECOND) as usize).max(1))?;
        while samples.len() < SAMPLES_A_PART && !is_last {
            is_last = stream.next().map(|more| samples.extend(more)).is_none();
        }
        let task =
            HearVoices { detector: detector.clone(), voiceprints: voiceprints.clone(), offset, is_last };
        let (heard, rest) = helper.exchange(task, &samples, &|| progress.is_cancelled())?;
        hearing.extend(heard);
        (offset, samples) = (offset + samples.len() - rest.len(), rest);
    }
    // What was not heard would pass for having no narrator.
    if let Some(error) = stream.broke_off {
        return Err(error.into());
    }
    profile.media_cache().keep(path, fingerprint, HEARING, &hearing);
    Ok(hearing)
}
