//! Evidence made into the cache to be watched. It is the export's own work, so nothing can differ but its size.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
    time::{Duration, Instant, SystemTime},
};

use clipwright_core::narration::Speech;
use clipwright_media::Size;
use clipwright_models::Helper;

use super::{Means, Recipe, Variant, narrator::Narration, stopped_or, watcher};
use crate::{AppError, Profile, Progress, Result, project::scratch_beside};

/// As much as the window shows, and much quicker to make than 4K.
const LARGEST: Size = Size { width: 960, height: 960 };
/// Long enough for another window to finish watching its own.
const KEPT_FOR: Duration = Duration::from_secs(60 * 60);

impl Recipe {
    /// The same clip with the source's own sound, to compare the evidence with.
    pub fn with_narrator(&self) -> Self {
        Self {
            narration: Narration::around(self.span, Speech::default()),
            means: Means::default(),
            ..self.clone()
        }
    }

    /// A file for the player. Frames are shown by the player itself, so they preview as the picture.
    pub fn preview(&self, variant: Variant, profile: &Profile, progress: &impl Progress) -> Result<PathBuf> {
        let variant = if variant == Variant::Frames { Variant::Picture } else { variant };
        let fingerprint = self.media.fingerprint()?;
        let media = self.open_media()?;
        let shape = variant
            .shape(media.kind(), media.sound().is_some())
            .ok_or(AppError::MediaLacks(variant.needs()))?;
        let folder = profile.previews_folder();
        fs::create_dir_all(&folder).map_err(AppError::io(&folder))?;
        remove_old(&folder);

        let file = folder.join(self.digest(variant, &fingerprint) + shape.suffix());
        if !file.exists() {
            let scratch = scratch_beside(&file).map_err(AppError::io(&file))?;
            self.make(
                &media,
                (variant, shape),
                Some(LARGEST),
                scratch.path(),
                (&mut Helper::in_background(), &watcher(progress, 0, 1)),
            )
            .map_err(|error| stopped_or(error, scratch.path(), &file))?;
            scratch.persist(&file).map_err(|failure| AppError::io(&file)(failure.error))?;
        }
        Ok(file)
    }
}

/// Only now and then, since a packet makes thousands of previews in a row.
fn remove_old(folder: &Path) {
    static LAST_TIME: Mutex<Option<Instant>> = Mutex::new(None);
    let Ok(mut last_time) = LAST_TIME.lock() else { return };
    if last_time.is_some_and(|time| time.elapsed() < KEPT_FOR / 4) {
        return;
    }
    *last_time = Some(Instant::now());
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let made = entry.metadata().and_then(|about| about.modified());
        if made.is_ok_and(|made| made + KEPT_FOR < SystemTime::now()) {
            // One that stays costs only room.
            fs::remove_file(entry.path()).ok();
        }
    }
}
