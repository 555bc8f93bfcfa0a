//! A recipe's frames, sound and subtitles, in memory, for a request to a model.

use clipwright_core::time::{NANOS_PER_SECOND, Span};
use clipwright_media::{
    Media, Size,
    cut::{Treatment, sample, span_in},
};
use clipwright_models::Helper;

use super::{Recipe, recipe::MediaFile, stopped_or};
use crate::{AppError, Progress, Result, assistant::AssistantError};

/// In base64 this makes 50 MB, which is about what hosted servers take in one request.
const LONGEST_SOUND_MINUTES: i64 = 20;

/// Keeps the last file open, since its index is slow to make and the next recipe is usually about it too.
#[derive(Default)]
pub(crate) struct Sampler {
    open: Option<(MediaFile, Media)>,
    helper: Helper,
}

impl Sampler {
    fn media(&mut self, recipe: &Recipe) -> Result<&Media> {
        let open = match self.open.take().filter(|(known, _)| *known == recipe.media) {
            Some(open) => open,
            None => (recipe.media.clone(), recipe.open_media()?),
        };
        Ok(&self.open.insert(open).1)
    }

    /// JPEGs, at the project's rate but no more than `most`, with the covers on and no side longer than `side`.
    pub fn frames(
        &mut self,
        recipe: &Recipe,
        most: usize,
        side: u32,
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<u8>>> {
        let within = Some(Size { width: side, height: side });
        let treatment = Treatment { covers: recipe.covers.clone(), within, ..Treatment::default() };
        match self.media(recipe)? {
            Media::Video(video) => {
                sample::video_jpegs(video, (recipe.span, recipe.frame_rate), &treatment, most, &|_| {
                    !progress.is_cancelled()
                })
            }
            Media::Still(still) => {
                sample::still_jpeg(&recipe.media.path, still, &treatment).map(|jpeg| vec![jpeg])
            }
            Media::Sound(_) => Ok(Default::default()),
        }
        .map_err(|error| stopped_or(error, &recipe.media.path, &recipe.media.path))
    }

    /// A WAV without the narrator; absent if the media has no sound.
    pub fn sound(&mut self, recipe: &Recipe, progress: &dyn Progress) -> Result<Option<Vec<u8>>> {
        let media = self.media(recipe)?;
        let Some(sound) = media.sound() else { return Ok(None) };
        let span = span_in(&recipe.media.path, media, recipe.span)?;
        if span.end_ns.saturating_sub(span.start_ns) > LONGEST_SOUND_MINUTES * 60 * NANOS_PER_SECOND {
            return Err(AssistantError::SoundTooLong(LONGEST_SOUND_MINUTES).into());
        }
        let watch = |_| !progress.is_cancelled();
        let folder = tempfile::tempdir().map_err(AppError::io(&std::env::temp_dir()))?;
        let file = folder.path().join("sound.wav");
        let mut sample = || -> Result<_> {
            recipe.write_sound(&sound, span, &file, &mut self.helper, &watch)?;
            let written = Media::open(&file, None)?.sound().ok_or(AppError::MediaLacks("sound"))?;
            Ok(sample::mono_wav(&written, Span { start_ns: 0, end_ns: span.length() }, &watch)?)
        };
        sample().map(Some).map_err(|error| stopped_or(error, &file, &recipe.media.path))
    }
}

impl Recipe {
    /// What is said in the evidence, by the work itself: a cue a line.
    pub(crate) fn subtitle_lines(&self) -> Vec<String> {
        self.subtitles.iter().map(|subtitle| subtitle.text.replace('\n', " ")).collect()
    }
}
