//! What a model under evaluation sees and hears of a question: its evidence as it was released, with the covers
//! on and without the narrator.

use clipwright_core::{cue::Voice, item::Item, release::Frozen, scoring::Given};
use serde::{Deserialize, Serialize};

use super::run::Sitting;
use crate::{
    AppError, Project, Result,
    assistant::{AssistantError, work::Work},
    release::evidence_digest,
};

#[derive(Default)]
pub struct Exhibit {
    pub frames: Vec<Vec<u8>>,
    pub sound: Option<Vec<u8>>,
    pub subtitles: Vec<String>,
    pub remarks: Remarks,
}

/// Ways in which the evidence was not what the run's name suggests.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Remarks {
    withheld_unmarked: bool,
    no_transcript: bool,
    no_sound: bool,
    no_subtitles: bool,
}

impl Remarks {
    pub fn tally(self, work: &mut Work<'_>) {
        work.tally(
            self.withheld_unmarked,
            "question",
            "cues that nobody has marked were withheld, as they may be narration",
        );
        work.tally(
            self.no_transcript,
            "question",
            "the source has no transcript, so a narrator would have been heard",
        );
        work.tally(self.no_sound, "question", "asked without sound, since the media has none");
        work.tally(
            self.no_subtitles,
            "question",
            "asked without subtitles, since no cue in the evidence is the work's own",
        );
    }
}

pub fn of(work: &mut Work<'_>, question: &Frozen, sitting: &Sitting) -> Result<Exhibit> {
    let (given, mut exhibit) = (sitting.given, Exhibit::default());
    if given == Given::Text {
        return Ok(exhibit);
    }
    let item = work.project.item_as_released(question)?;
    let id = item.source.ok_or(AssistantError::NoMedia)?;
    let (source, mut cues) = (work.project.catalog()?.source(id)?.clone(), work.project.cues(id)?);
    let summary = work.project.narration_summary(id, item.evidence)?;
    if !sitting.keep_unmarked {
        cues.iter_mut().for_each(|cue| cue.voice = cue.voice.or(Some(Voice::Narrator)));
    }
    let found_at = work.project.media_path(id).ok();
    let recipe = work.project.recipe(&item, &source, found_at, &cues);

    let (limits, onlooker, remarks) = (work.model.limits, work.model.onlooker, &mut exhibit.remarks);
    if given.has_picture() {
        exhibit.frames =
            work.sampler.frames(&recipe, limits.frames as usize, limits.frame_pixels, onlooker)?;
    }
    if matches!(given, Given::Clip | Given::Sound) {
        exhibit.sound = work.sampler.sound(&recipe, onlooker)?;
        remarks.no_sound = exhibit.sound.is_none();
        remarks.no_transcript = exhibit.sound.is_some() && !summary.has_transcript;
    }
    if given == Given::Subtitled {
        exhibit.subtitles = recipe.subtitle_lines();
        remarks.no_subtitles = exhibit.subtitles.is_empty();
    }
    let has_words = exhibit.sound.is_some() || given == Given::Subtitled;
    remarks.withheld_unmarked = has_words && !sitting.keep_unmarked && summary.unmarked_cues > 0;
    if exhibit.frames.is_empty() && exhibit.sound.is_none() {
        return Err(AppError::MediaLacks(if given == Given::Sound { "sound" } else { "picture" }));
    }
    Ok(exhibit)
}

impl Project {
    /// From the history, if its span or covers have been changed since, or it has been deleted.
    fn item_as_released(&mut self, question: &Frozen) -> Result<Item> {
        let is_it = |item: &Item| evidence_digest(item).is_ok_and(|digest| digest == question.evidence);
        if let Some(item) = self.item(question.asked.item)?.filter(is_it) {
            return Ok(item);
        }
        let mut versions =
            self.item_versions(question.asked.item)?.into_iter().filter_map(|version| version.item);
        Ok(versions.find(is_it).ok_or(AssistantError::EvidenceChanged)?)
    }
}
