//! What a model under evaluation sees and hears of a question: its evidence as it was released, with the covers
//! on and without the narrator.

use clipwright_core::{
    cue::{Cue, Voice},
    item::Item,
    release::Frozen,
    scoring::Given,
    source::Source,
    voices::Voices,
};
use serde::{Deserialize, Serialize};

use super::run::RunRequest;
use crate::{
    AppError, Result,
    assistant::{AssistantError, work::Work},
    diagnostic::{About, Code},
    exchange::release::evidence_digest,
    project::Snapshot,
    quality::{Purpose, Readiness, unsettled_speech},
};

#[derive(Default)]
pub struct ModelInput {
    pub frames: Vec<Vec<u8>>,
    pub sound: Option<Vec<u8>>,
    pub subtitles: Vec<String>,
    pub remarks: Remarks,
}

/// Ways in which the evidence was not what the run's name suggests.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Remarks {
    no_sound: bool,
    no_subtitles: bool,
}

impl Remarks {
    pub fn tally(self, work: &mut Work<'_>) {
        work.tally(self.no_sound, "question", "asked without sound, since the media has none");
        work.tally(
            self.no_subtitles,
            "question",
            "asked without subtitles, since no cue in the evidence is the work's own",
        );
    }
}

pub fn of(work: &mut Work<'_>, question: &Frozen, request: &RunRequest) -> Result<ModelInput> {
    let (given, mut model_input) = (request.given, ModelInput::default());
    if given == Given::Text {
        return Ok(model_input);
    }
    let (item, source, mut voices) =
        work.project.snapshot()?.as_released(question)?.ok_or(AssistantError::NoMedia)?;
    let unmarked = if request.keep_unmarked { Voice::Work } else { Voice::Narrator };
    voices.cues.iter_mut().for_each(|cue| cue.voice = cue.voice.or(Some(unmarked)));
    let file = work.project.snapshot()?.shareable_media(source.id)?;
    let recipe = work.project.snapshot()?.recipe(&item, &source, Some(file), voices.speech());

    let (limits, onlooker, remarks) = (work.model.limits, work.model.onlooker, &mut model_input.remarks);
    if given.has_picture() {
        model_input.frames =
            work.sampler.frames(&recipe, limits.frames as usize, limits.frame_pixels, onlooker)?;
    }
    if matches!(given, Given::Clip | Given::Sound) {
        model_input.sound = work.sampler.sound(&recipe, onlooker)?;
        remarks.no_sound = model_input.sound.is_none();
    }
    if given == Given::Subtitled {
        model_input.subtitles = recipe.subtitle_lines();
        remarks.no_subtitles = model_input.subtitles.is_empty();
    }
    if model_input.frames.is_empty() && model_input.sound.is_none() {
        return Err(AppError::MediaLacks(if given == Given::Sound { "sound" } else { "picture" }));
    }
    Ok(model_input)
}

impl Snapshot {
    /// Before the first request: a run with holes in it, or with the narrator in it, would be scored like any other.
    pub(super) fn require_ready(&self, questions: &[Frozen], request: &RunRequest) -> Result<()> {
        let mut released = Vec::new();
        for question in
            questions.iter().filter(|question| request.given != Given::Text && question.asked.rotation == 0)
        {
            released.extend(self.as_released(question)?.map(|parts| (question, parts)));
        }
        let readiness = Readiness::new(self, Purpose::EVIDENCE);
        let needs_settling = request.given != Given::Frames && !request.keep_unmarked;
        let found = released.iter().filter_map(|(question, (item, source, voices))| {
            let speech = match &question.pinned {
                Some(pinned) if pinned.is_settled => None,
                Some(_) => Some((
                    Code::UnmarkedCues,
                    "Nobody had settled who speaks in it when it was released. Do so, and freeze a new release.".into(),
                )),
                None => unsettled_speech(item, source, voices.speech()),
            };
            let speech = speech.filter(|_| needs_settling).map(|(code, why)| code.about(About::Item(item.id), why));
            let mut blocks: Vec<_> = readiness.media_block(item, source).into_iter().chain(speech).collect();
            // The release's own gate has seen to what the form of evidence needs.
            blocks.retain(|block| block.code != Code::MediaUnsuitable);
            (!blocks.is_empty()).then_some((item, blocks))
        });
        let blocked = readiness.grouped(&found.collect());
        if blocked.items == 0 { Ok(()) } else { Err(AssistantError::Blocked(Box::new(blocked)).into()) }
    }

    /// Absent for an item with no media. A release that pinned no cues gets today's.
    fn as_released(&self, question: &Frozen) -> Result<Option<(Item, Source, Voices)>> {
        let item = self.item_as_released(question)?;
        let Some(id) = item.source else { return Ok(None) };
        let today = self.source(id)?;
        let (source, voices) = match &question.pinned {
            Some(pinned) => pinned.restore(today),
            None => {
                let said = |cue: &Cue| Cue {
                    voice: cue.voice.or(today.no_narrator.then_some(Voice::Work)),
                    ..cue.clone()
                };
                let cues = self.speech(id).cues.iter().map(said).collect();
                (today.clone(), Voices { cues, ..self.voices(id).cloned().unwrap_or_default() })
            }
        };
        Ok(Some((item, source, voices)))
    }

    /// From the history, if its span or covers have been changed since, or it has been deleted.
    fn item_as_released(&self, question: &Frozen) -> Result<Item> {
        let is_it = |item: &Item| evidence_digest(item).is_ok_and(|digest| digest == question.evidence);
        if let Some(item) = self.find_item(question.asked.item).cloned().filter(is_it) {
            return Ok(item);
        }
        let mut versions =
            self.item_versions(question.asked.item)?.into_iter().filter_map(|version| version.item);
        Ok(versions.find(is_it).ok_or(AssistantError::EvidenceChanged)?)
    }
}
