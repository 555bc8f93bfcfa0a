//! Attaching transcripts to sources.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use clipwright_core::{
    cue::Cue,
    id::{CueId, SourceId},
};
pub use clipwright_formats::transcript::TimedText;
use clipwright_formats::{Read, transcript};
use serde::Serialize;

use crate::{AppError, Project, Result, files};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Attached {
    pub cues: usize,
    pub warnings: Vec<String>,
}

pub fn read(path: &Path) -> Result<Read<Vec<TimedText>>> {
    files::read(path, transcript::MAX_BYTES, transcript::read)
}

impl Project {
    /// Replaces the source's transcript, as one undo step. Cues that stay the same keep their history.
    pub fn attach_transcript(&mut self, source: SourceId, path: &Path) -> Result<Attached> {
        self.attach(path, |_| Ok(source))
    }

    /// As [`Self::attach_transcript`], adding the media to the library first if it is not there.
    pub fn attach_transcript_to_file(&mut self, media: &Path, path: &Path) -> Result<Attached> {
        self.attach(path, |project| project.source_meant(media)?.map_or_else(|| project.add_one(media), Ok))
    }

    /// Reads the transcript before asking for the source, so that a bad one changes nothing.
    fn attach(
        &mut self,
        path: &Path,
        source: impl FnOnce(&mut Self) -> Result<SourceId>,
    ) -> Result<Attached> {
        let Read { content, warnings } = read(path)?;
        if content.is_empty() {
            return Err(AppError::NoCues(path.to_owned()));
        }
        let (cues, source) = (content.len(), source(self)?);
        self.put_transcript(source, content, &format!("Attach {}", files::name_of(path)))?;
        Ok(Attached { cues, warnings })
    }

    pub fn remove_transcript(&mut self, source: SourceId) -> Result<()> {
        self.put_transcript(source, Vec::new(), "Remove a transcript")
    }

    pub(crate) fn put_transcript(
        &mut self,
        source: SourceId,
        cues: Vec<TimedText>,
        label: &str,
    ) -> Result<()> {
        self.edit(label, |catalog, edit| {
            catalog.source(source)?;
            let mut earlier: HashMap<_, Vec<Cue>> = HashMap::new();
            for cue in edit.read().children::<Cue>(source)? {
                earlier.entry((cue.span, cue.text.clone())).or_default().push(cue);
            }
            for TimedText { span, text, speaker } in cues {
                let same = earlier.get_mut(&(span, text.clone())).and_then(Vec::pop);
                let (id, voice) = same.map_or_else(|| (CueId::random(), None), |cue| (cue.id, cue.voice));
                edit.put(&Cue { id, source, span, text, speaker, voice })?;
            }
            for cue in earlier.into_values().flatten() {
                edit.remove::<Cue>(cue.id)?;
            }
            Ok(())
        })
    }

    /// By start time.
    pub fn cues(&self, source: SourceId) -> Result<Vec<Cue>> {
        let mut cues = self.store.read().children::<Cue>(source)?;
        cues.sort_by_key(|cue| cue.span.start_ns);
        Ok(cues)
    }

    /// Transcripts beside the media with its name: `talk.srt`, and `talk.en.vtt` as downloaders write it.
    pub fn transcripts_beside(&mut self, source: SourceId) -> Vec<PathBuf> {
        let Ok(media) = self.media_path(source) else { return Vec::new() };
        let stem = media.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let rank = |path: &Path| {
            let name = files::name_of(path).to_lowercase();
            let rest = name.strip_prefix(&stem)?.strip_prefix('.')?;
            Some((
                rest.len(),
                transcript::EXTENSIONS
                    .iter()
                    .position(|extension| rest.rsplit('.').next() == Some(extension))?,
            ))
        };
        let siblings =
            media.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        let mut offers: Vec<_> =
            siblings.filter_map(|entry| Some((rank(&entry.path())?, entry.path()))).collect();
        offers.sort();
        offers.into_iter().map(|(_, path)| path).collect()
    }
}
