//! Evidence for a benchmark's own files. Its names follow from its content, so items with the same evidence share
//! a file, a name never stands for two things, and none tells a model what the film is.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clipwright_core::{
    source::{MediaKind, Source},
    time::Span,
};
use clipwright_formats::transcript::{TimedText, srt};
use clipwright_media::Media;
use clipwright_models::Helper;

use super::{Recipe, Variant, Verdict, recipe::MediaFile, stopped_or, watcher};
use crate::{
    AppError, Progress, Result,
    diagnostic::{Code, Diagnostic},
    library::locate,
};

const DIGEST_LENGTH: usize = 12;
/// What every harness decodes.
const USUAL_EXTENSIONS: [&str; 5] = ["mp4", "jpg", "jpeg", "png", "wav"];

pub(crate) fn is_piece_name(path: &str) -> bool {
    let is_digest = |rest: &str| {
        rest.get(..DIGEST_LENGTH).is_some_and(|digest| digest.bytes().all(|digit| digit.is_ascii_hexdigit()))
    };
    path.rsplit_once('~').is_some_and(|(_, rest)| is_digest(rest))
}

/// One item's evidence, still to be made.
pub(crate) struct Piece {
    pub(super) recipe: Recipe,
    pub path: PathBuf,
    variant: Variant,
    /// Media that came with a benchmark, and needs nothing done to it, goes out as the very file.
    pub copied_extension: Option<String>,
}

/// Keeps the last media open, since opening indexes it, and the models loaded.
#[derive(Default)]
pub(crate) struct Maker {
    open: Option<(MediaFile, Media)>,
    helper: Helper,
    pub warnings: Vec<Diagnostic>,
}

impl Piece {
    pub fn new(recipe: Recipe, source: &Source, variant: Variant) -> Self {
        let kind = locate::kind_of(source, &recipe.media.path);
        let variant =
            if kind == MediaKind::Still && variant != Variant::Sound { Variant::Picture } else { variant };
        let path = recipe.media.path.clone();
        let is_whole = matches!(
            (variant, kind),
            (Variant::Clip, _) | (Variant::Picture, MediaKind::Still) | (Variant::Sound, MediaKind::Audio)
        );
        let is_as_it_came = source.imported_path.is_some() || source.facts.is_none();
        let extension = path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        let copied_extension = extension.filter(|extension| {
            is_whole
                && is_as_it_came
                && recipe.is_untouched()
                && USUAL_EXTENSIONS.contains(&extension.as_str())
        });
        Self { recipe, path, variant, copied_extension }
    }

    /// Without an extension. Reads the file.
    pub fn name(&self) -> Result<String> {
        let digest = self.recipe.digest(self.variant, &self.recipe.media.fingerprint()?);
        Ok(format!("{}~{}", self.variant.folder(), &digest[..DIGEST_LENGTH]))
    }

    /// Of the last time that it was made.
    pub fn verdict(&self) -> Option<Verdict> {
        self.recipe.verdict().filter(|_| self.variant.is_heard())
    }

    /// The sound that goes with this picture.
    pub fn sound(&self) -> Self {
        Self {
            recipe: self.recipe.clone(),
            path: self.path.clone(),
            variant: Variant::Sound,
            copied_extension: None,
        }
    }

    /// The work's own words, timed from the start of the evidence.
    pub fn subtitles(&self) -> String {
        let (start_ns, subtitles) = self.recipe.subtitles();
        let cues = subtitles.iter().map(|subtitle| TimedText {
            span: Span {
                start_ns: (subtitle.span.start_ns - start_ns).max(0),
                end_ns: subtitle.span.end_ns - start_ns,
            },
            text: subtitle.text.clone(),
            speaker: None,
        });
        srt::write(&cues.collect::<Vec<_>>())
    }
}

impl Maker {
    /// Makes a file or a folder at `scratch`, and gives the ending that its name needs and what became of its
    /// narrator. It is the piece after `done` of `all`.
    pub fn make(
        &mut self,
        piece: &Piece,
        scratch: &Path,
        (done, all): (usize, usize),
        progress: &impl Progress,
    ) -> Result<(String, Option<Verdict>)> {
        let watch = watcher(progress, done, all);
        if !watch(0.0) {
            return Err(AppError::Cancelled);
        }
        if let Some(extension) = &piece.copied_extension {
            fs::File::open(&piece.path).map_err(AppError::io(&piece.path))?;
            piece.recipe.check_whole()?;
            fs::copy(&piece.path, scratch).map_err(AppError::io(scratch))?;
            return Ok((format!(".{extension}"), None));
        }
        let file = &piece.recipe.media;
        let open = self
            .open
            .take()
            .filter(|(open, _)| open == file)
            .map_or_else(|| piece.recipe.open_media(), |(_, media)| Ok(media))?;
        let (_, media) = self.open.insert((file.clone(), open));
        let shape = piece
            .variant
            .shape(media.kind(), media.sound().is_some())
            .ok_or(AppError::MediaLacks(piece.variant.needs()))?;
        let made =
            piece.recipe.make(media, (piece.variant, shape), None, scratch, (&mut self.helper, &watch));
        if made.is_err() {
            // The next piece is made in the same place.
            fs::remove_file(scratch).or_else(|_| fs::remove_dir_all(scratch)).ok();
        }
        let made = made.map_err(|error| stopped_or(error, scratch, &piece.path))?;
        let altered = |how| {
            Code::EvidenceAltered.about_file(&piece.recipe.media.path, how).headed(piece.path.display())
        };
        self.warnings.extend(made.alteration.map(altered));
        Ok((shape.suffix().to_owned(), made.verdict))
    }
}
