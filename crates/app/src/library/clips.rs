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

use crate::{AppError, Project, Result, project::Snapshot};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Clip {
    pub span: Span,
    /// What is said over it, less what is marked as the work's own sound.
    pub narration: String,
    /// Blank until someone writes it. It holds the clip's index.
    pub caption: Caption,
    pub captioned: bool,
}

impl Snapshot {
    pub fn clips(&self, id: SourceId) -> Result<Vec<Clip>> {
        let source = self.source_as_grown(id)?;
        let duration_ns = source
            .facts
            .as_ref()
            .filter(|_| source.kind != MediaKind::Still)
            .map_or(0, |facts| facts.duration_ns);
        let captions = self.records.captions.of(id).to_vec();
        let cutting = Cutting::new(&self.clip_settings(), duration_ns, &captions);
        let mut captions: HashMap<_, _> = captions.into_iter().map(|caption| (caption.id, caption)).collect();
        let mut cues = self.cues(id).to_vec();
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

    pub fn clip_settings(&self) -> ClipSettings {
        self.records.clip_settings.first().cloned().unwrap_or_default()
    }
}

impl Project {
    pub fn set_clip_settings(&self, clip_seconds: u32, most_seconds: u32) -> Result<()> {
        self.edit("Change the clips' length", |snapshot, edit| {
            let settings = ClipSettings { clip_seconds, most_seconds, ..snapshot.clip_settings() };
            if !settings.is_usable() {
                return Err(AppError::OddClips(ClipSettings::MOST_CLIPS));
            }
            Ok(edit.put(&settings).map(drop)?)
        })
    }
}
