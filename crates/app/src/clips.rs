//! A source's clips, each with its narration and caption.

use std::collections::HashMap;

use clipwright_core::{
    clips::{Caption, ClipSettings, Cutting},
    cue::{Voice, words_within},
    id::SourceId,
    source::MediaKind,
    time::Span,
};
use serde::Serialize;

use crate::{AppError, Project, Result};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Clip {
    pub span: Span,
    /// What is said over it, less what is marked as the work's own sound.
    pub narration: String,
    /// Blank until someone writes it. It holds the clip's index.
    pub caption: Caption,
    pub captioned: bool,
}

impl Project {
    pub fn clips(&mut self, id: SourceId) -> Result<Vec<Clip>> {
        let source = self.source_as_grown(id)?;
        let duration_ns = source
            .facts
            .as_ref()
            .filter(|_| source.kind != MediaKind::Still)
            .map_or(0, |facts| facts.duration_ns);
        let captions = self.store.read().children::<Caption>(id)?;
        let cutting = Cutting::new(&self.clip_settings()?, duration_ns, &captions);
        let mut captions: HashMap<_, _> = captions.into_iter().map(|caption| (caption.id, caption)).collect();
        let mut cues = self.cues(id)?;
        cues.retain(|cue| cue.voice != Some(Voice::Work));
        cues.sort_by_key(|cue| cue.span.middle());

        let clip = |(span, index): (Span, u32)| {
            let blank = Caption::blank(id, index, cutting.clip_seconds);
            let caption = captions.remove(&blank.id).unwrap_or(blank);
            let [first, end] =
                [span.start_ns, span.end_ns].map(|time| cues.partition_point(|cue| cue.span.middle() < time));
            Clip {
                span,
                narration: words_within(&cues[first..end], span),
                captioned: !caption.is_blank(),
                caption,
            }
        };
        Ok(cutting.spans().zip(0..).map(clip).collect())
    }

    pub fn clip_settings(&self) -> Result<ClipSettings> {
        let usual = ClipSettings::default();
        Ok(self.store.read().get(usual.id)?.unwrap_or(usual))
    }

    pub fn set_clip_settings(&mut self, clip_seconds: u32, most_seconds: u32) -> Result<()> {
        let settings = ClipSettings { clip_seconds, most_seconds, ..ClipSettings::default() };
        if !settings.is_usable() {
            return Err(AppError::OddClips(ClipSettings::MOST_CLIPS));
        }
        self.edit("Change the clips' length", |_, edit| Ok(edit.put(&settings).map(drop)?))
    }
}
