//! All that one item's evidence is made from, taken out of the project so that making it needs no lock.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clipwright_core::{
    cover::Cover,
    id::RawId,
    item::Item,
    narration::{self, Speech, Subtitle},
    sampling::FrameRate,
    source::{PartialFile, Source},
    time::{Nanos, Span},
};
use clipwright_media::{
    Media, Size, Sound,
    cut::{self, Cut, Mix, Treatment, Watcher},
    fingerprint, has_grown, poster,
};
use clipwright_models::Helper;
use serde::Serialize;

use super::{
    narrator::{Demands, Means, Narration, Removal, Verdict},
    variant::{Shape, Variant},
};
use crate::{AppError, Profile, Result, library::locate, project::Snapshot};

/// Raised when the same recipe comes to give other files, so that exports make them again.
const METHOD: u32 = 3;
const WHOLE_FILE: Span = Span { start_ns: 0, end_ns: Nanos::MAX };

#[derive(Clone)]
pub struct Recipe {
    pub(super) media: MediaFile,
    pub(super) span: Span,
    pub(super) covers: Vec<Cover>,
    pub(super) narration: Narration,
    pub(super) means: Means,
    pub(super) demands: Demands,
    pub(super) subtitles: Vec<Subtitle>,
    pub(super) frame_rate: FrameRate,
    pub(super) profile: Profile,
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
    /// Absent where there was no narrator to take out.
    pub verdict: Option<Verdict>,
}

impl Snapshot {
    /// Takes the item itself, so that one which is still being edited can be previewed.
    pub fn evidence_recipe(&self, item: &Item) -> Result<Recipe> {
        let id = item.source.ok_or(AppError::Gone("media"))?;
        Ok(self.recipe(item, self.source(id)?, self.media_path(id).ok(), self.speech(id)))
    }

    /// For evidence that goes out: making it fails where listening finds that the item is blocked, unless it is to
    /// go out as it is.
    pub(crate) fn recipe_to_release(
        &self,
        item: &Item,
        source: &Source,
        found_at: Option<PathBuf>,
        as_is: bool,
    ) -> Recipe {
        let speech = self.speech(source.id);
        let demands =
            if as_is { Demands::default() } else { Demands::of(item, source, speech, self.profile()) };
        Recipe { demands, ..self.recipe(item, source, found_at, speech) }
    }

    pub(crate) fn recipe(
        &self,
        item: &Item,
        source: &Source,
        found_at: Option<PathBuf>,
        speech: Speech<'_>,
    ) -> Recipe {
        let span = item.span();
        let narration = Narration::around(span, speech);
        Recipe {
            media: MediaFile {
                path: found_at.or_else(|| locate::last_place(source)).unwrap_or_default(),
                stream: item.evidence.and_then(|evidence| evidence.stream),
                known_as: source.facts.as_ref().map(|facts| facts.fingerprint.clone()),
                unfinished: source.facts.as_ref().and_then(|facts| facts.unfinished.clone()),
            },
            span,
            covers: item.covers.clone(),
            means: if narration.is_empty() { Means::default() } else { Means::of(self, source) },
            narration,
            demands: Demands::default(),
            subtitles: narration::subtitles(source, speech.cues, span),
            frame_rate: self.frame_rate(),
            profile: self.profile().clone(),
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
        Ok(poster(&self.media.path, &self.media.fingerprint()?, &self.profile.media_cache()).map(drop)?)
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
        match variant {
            Variant::Frames => self.digest_with(variant, fingerprint, self.frame_rate),
            _ => self.digest_with(variant, fingerprint, variant.is_heard().then(|| self.means.identity())),
        }
    }

    /// `means` is what else the file depends on, such as the models of the computer that makes it.
    pub(super) fn digest_with(&self, variant: Variant, fingerprint: &str, means: impl Serialize) -> String {
        let (narration, treatment) = (variant.is_heard().then_some(&self.narration), self.treatment(variant));
        let parts = (METHOD, variant, fingerprint, self.media.stream, self.span, treatment, narration, means);
        RawId::derive(&[&serde_json::to_vec(&parts).unwrap_or_default()]).to_string()
    }

    /// Of the last time that this evidence was made with its sound.
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        let fingerprint = self.media.fingerprint().ok()?;
        self.profile.media_cache().recall(&self.media.path, &fingerprint, &self.verdict_name(&fingerprint))
    }

    fn verdict_name(&self, fingerprint: &str) -> String {
        format!("verdict-{}.json", self.digest(Variant::Sound, fingerprint))
    }

    fn treatment(&self, variant: Variant) -> Treatment {
        Treatment {
            covers: if variant == Variant::Sound { Vec::new() } else { self.covers.clone() },
            subtitles: if variant == Variant::Subtitled { self.subtitles.clone() } else { Vec::new() },
            ..Treatment::default()
        }
    }

    /// Writes straight to `to`. `within` makes a clip smaller than its source.
    pub(super) fn make(
        &self,
        media: &Media,
        (variant, shape): (Variant, Shape),
        within: Option<Size>,
        to: &Path,
        (helper, watch): (&mut Helper, Watcher),
    ) -> Result<Made> {
        let treatment = || Treatment { within, ..self.treatment(variant) };
        let sound = media.sound().filter(|_| variant.is_heard());
        if shape == Shape::Folder {
            fs::create_dir(to).map_err(AppError::io(to))?;
        }
        let cut = match media {
            Media::Video(video) => Cut::of_span(video, self.span)?,
            Media::Still(still) => {
                let file = if shape == Shape::Folder { to.join("0000.png") } else { to.to_owned() };
                cut::write_still(still, &self.covers, &file)?;
                return Ok(Made::default());
            }
            Media::Sound(sound) => {
                let verdict = self.write_sound(
                    sound,
                    cut::span_in(&self.media.path, media, self.span)?,
                    to,
                    helper,
                    watch,
                )?;
                return Ok(Made { verdict, ..Made::default() });
            }
        };
        let write_clip = |sound: Option<Mix>, watch: Watcher| -> Result<_> {
            Ok(alteration_of(&cut.write_clip(&Treatment { sound, ..treatment() }, to, watch)?))
        };
        let (alteration, verdict) = match (shape, &sound) {
            (Shape::Folder, _) => cut
                .write_frames((self.span, self.frame_rate), &treatment(), to, watch)
                .map(|()| (None, None))?,
            (Shape::Wav, None) => return Err(AppError::MediaLacks("sound")),
            (Shape::Wav, Some(sound)) => (None, self.write_sound(sound, cut.span(), to, helper, watch)?),
            (_, None) => (write_clip(None, watch)?, None),
            (_, Some(sound)) => {
                self.without_narrator(sound, cut.span(), (to, shape), (helper, watch), |mix, watch| {
                    write_clip(Some(mix), watch)
                })?
            }
        };
        Ok(Made { frames: Some(cut.frames().into_inner()), alteration, verdict })
    }

    pub(super) fn write_sound(
        &self,
        sound: &Sound,
        clip: Span,
        to: &Path,
        helper: &mut Helper,
        watch: Watcher,
    ) -> Result<Option<Verdict>> {
        let write = |mix: Mix, watch: Watcher| Ok(cut::write_sound(sound, clip, &mix, to, watch)?);
        Ok(self.without_narrator(sound, clip, (to, Shape::Wav), (helper, watch), write)?.1)
    }

    fn without_narrator<T>(
        &self,
        sound: &Sound,
        clip: Span,
        (to, shape): (&Path, Shape),
        (helper, watch): (&mut Helper, Watcher),
        write: impl Fn(Mix, Watcher) -> Result<T>,
    ) -> Result<(T, Option<Verdict>)> {
        self.check_speech(sound, clip, helper, watch)?;
        let (written, verdict) =
            Removal::plan(self, sound, clip, watch)?.carry_out(to, shape == Shape::Mp4, helper, write)?;
        if let Some(verdict) = &verdict {
            let fingerprint = self.media.fingerprint()?;
            self.profile.media_cache().keep(
                &self.media.path,
                &fingerprint,
                &self.verdict_name(&fingerprint),
                verdict,
            );
            self.demands.check_verdict(verdict, clip)?;
        }
        Ok((written, verdict))
    }
}

pub(super) fn alteration_of(&cut::Written { size, is_scaled_down, .. }: &cut::Written) -> Option<String> {
    let (width, height) = (size.width, size.height);
    is_scaled_down.then(|| {
        format!("the picture was scaled down to {width}×{height}, since the H.264 encoder takes no more")
    })
}
