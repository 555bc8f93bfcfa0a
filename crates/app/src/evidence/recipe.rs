//! All that one item's evidence is made from, taken out of the project so that making it needs no lock.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clipwright_core::{
    cover::Cover,
    cue::Cue,
    id::RawId,
    item::Item,
    narration::{self, Silences, Subtitle},
    source::{PartialFile, Source},
    time::{Nanos, Span},
};
use clipwright_media::{
    Cache, Media, MediaError, Size, Sound,
    cut::{self, Cut, Treatment, Watcher},
    fingerprint, has_grown, poster,
};

use super::{
    silencing::Narration,
    variant::{Shape, Variant},
};
use crate::{AppError, Result, project::Snapshot};

/// Raised when the same recipe comes to give other files, so that exports make them again.
const METHOD: u32 = 2;
const WHOLE_FILE: Span = Span { start_ns: 0, end_ns: Nanos::MAX };

#[derive(Clone, Debug)]
pub struct Recipe {
    pub(super) media: MediaFile,
    pub(super) span: Span,
    pub(super) covers: Vec<Cover>,
    narration: Narration,
    pub(super) subtitles: Vec<Subtitle>,
    cache: Cache,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MediaFile {
    /// Where it is, or else where it was last seen.
    pub(super) path: PathBuf,
    stream: Option<u32>,
    /// The fingerprint of the file that the item was written about.
    pub(super) known_as: Option<String>,
    unfinished: Option<PartialFile>,
}

/// What came of a recipe.
#[derive(Default)]
pub(super) struct Made {
    /// The first and last frame of a video.
    pub frames: Option<(u32, u32)>,
    pub alteration: Option<String>,
}

impl Snapshot {
    /// Takes the item itself, so that one which is still being edited can be previewed.
    pub fn evidence_recipe(&self, item: &Item) -> Result<Recipe> {
        let id = item.source.ok_or(AppError::Gone("media"))?;
        let (source, cues) = (self.source(id)?.clone(), self.cues(id));
        let found_at = self.media_path(id).ok();
        Ok(self.recipe(item, &source, found_at, cues))
    }

    pub(crate) fn recipe(
        &self,
        item: &Item,
        source: &Source,
        found_at: Option<PathBuf>,
        cues: &[Cue],
    ) -> Recipe {
        let span = item.span();
        Recipe {
            media: MediaFile {
                path: found_at.unwrap_or_else(|| source.location.absolute.clone().into()),
                stream: item.evidence.and_then(|evidence| evidence.stream),
                known_as: source.facts.as_ref().map(|facts| facts.fingerprint.clone()),
                unfinished: source.facts.as_ref().and_then(|facts| facts.unfinished.clone()),
            },
            span,
            covers: item.covers.clone(),
            narration: Narration::around(span, cues),
            subtitles: narration::subtitles(source, cues, span),
            cache: self.media_cache(),
        }
    }
}

impl MediaFile {
    /// Spans and covers mean nothing on another file, so one that has taken its place is refused.
    pub fn fingerprint(&self) -> Result<String> {
        if !self.path.is_file() {
            return Err(AppError::MediaMissing(self.path.clone()));
        }
        let found = fingerprint(&self.path).map_err(AppError::io(&self.path))?;
        let has_grown = |known| self.unfinished.as_ref().is_some_and(|was| has_grown(&self.path, known, was));
        match self.known_as.as_deref().is_none_or(|known| known == found || has_grown(known)) {
            true => Ok(found),
            false => Err(AppError::NotTheItemsMedia(self.path.clone())),
        }
    }
}

impl Recipe {
    /// Fails for a file that is not the item's, or that crashes or hangs a worker's decoder.
    pub(super) fn vet(&self) -> Result<()> {
        Ok(poster(&self.media.path, &self.media.fingerprint()?, &self.cache).map(drop)?)
    }

    pub(super) fn open_media(&self) -> Result<Media> {
        self.vet()?;
        Ok(Media::open(&self.media.path, self.media.stream)?)
    }

    /// For a file that goes out as it is, and so is never decoded.
    pub(super) fn check_whole(&self) -> Result<()> {
        Ok(cut::check_whole(&self.media.path)?)
    }

    /// Whether the evidence is simply the source's file.
    pub(super) fn is_untouched(&self) -> bool {
        self.span == WHOLE_FILE
            && self.media.stream.is_none()
            && self.covers.is_empty()
            && self.narration.is_empty()
    }

    /// With the time at which the evidence starts.
    pub(super) fn subtitles(&self) -> (Nanos, &[Subtitle]) {
        (self.span.start_ns, &self.subtitles)
    }

    /// Changes when the variant's file would, and for no edit to the question or to distant cues.
    pub(super) fn digest(&self, variant: Variant, fingerprint: &str) -> String {
        let narration = variant.is_heard().then_some(&self.narration);
        let parts =
            (METHOD, variant, fingerprint, self.media.stream, self.span, self.treatment(variant), narration);
        RawId::derive(&[&serde_json::to_vec(&parts).unwrap_or_default()]).to_string()
    }

    fn treatment(&self, variant: Variant) -> Treatment {
        Treatment {
            covers: if variant == Variant::Sound { Vec::new() } else { self.covers.clone() },
            subtitles: if variant == Variant::Subtitled { self.subtitles.clone() } else { Vec::new() },
            ..Treatment::default()
        }
    }

    /// All that is silent in the evidence.
    pub(super) fn silences(&self, sound: &Sound, watch: Watcher) -> Result<Silences, MediaError> {
        self.narration.silences(&self.media.path, sound, watch)
    }

    /// Writes straight to `to`. `within` makes a clip smaller than its source.
    pub(super) fn make(
        &self,
        media: &Media,
        (variant, shape): (Variant, Shape),
        within: Option<Size>,
        to: &Path,
        watch: Watcher,
    ) -> Result<Made> {
        let sound = media.sound().filter(|_| variant.is_heard());
        let silences = sound.as_ref().map(|sound| self.silences(sound, watch)).transpose()?;
        let treatment = Treatment { within, sound: silences, ..self.treatment(variant) };
        let write_sound = |span| {
            let (sound, silences) =
                sound.as_ref().zip(treatment.sound.as_ref()).ok_or(AppError::MediaLacks("sound"))?;
            Ok::<_, AppError>(cut::write_sound(&self.media.path, sound, span, silences, to, watch)?)
        };
        if shape == Shape::Folder {
            fs::create_dir(to).map_err(AppError::io(to))?;
        }
        match media {
            Media::Video(video) => {
                let cut = Cut::of_span(video, self.span)?;
                let alteration = match shape {
                    Shape::Wav => write_sound(cut.span()).map(|()| None)?,
                    Shape::Folder => cut.write_frames(&treatment, to, watch).map(|()| None)?,
                    Shape::Mp4 | Shape::Png => alteration_of(&cut.write_clip(&treatment, to, watch)?),
                };
                Ok(Made { frames: Some(cut.frames().into_inner()), alteration })
            }
            Media::Still(still) => {
                let file = if shape == Shape::Folder { to.join("0000.png") } else { to.to_owned() };
                cut::write_still(still, &self.covers, &file)?;
                Ok(Made::default())
            }
            Media::Sound(_) => {
                write_sound(cut::span_in(&self.media.path, media, self.span)?)?;
                Ok(Made::default())
            }
        }
    }
}

pub(super) fn alteration_of(&cut::Written { size, is_scaled_down, .. }: &cut::Written) -> Option<String> {
    let (width, height) = (size.width, size.height);
    is_scaled_down.then(|| {
        format!("the picture was scaled down to {width}×{height}, since the H.264 encoder takes no more")
    })
}
