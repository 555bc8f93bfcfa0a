//! The evidence that a reviewer watches: cut from the source, or as it came in a packet.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clipwright_core::{id::RawId, item::Item, time::Nanos};
use clipwright_media::{Media, cut::Cut};

use super::{Recipe, Variant, variant::Shape};
use crate::{
    AppError, Profile, Progress, Result, library,
    project::Snapshot,
    quality::{needs_its_sound, unsettled_speech},
    review::ReviewError,
};

const FOLDER: &str = "evidence";

/// One item's clip, taken out of the project so that cutting it needs no lock.
pub struct ReviewClip {
    /// An edit to the span or the covers changes it, so a clip that no longer fits its item is never shown.
    pub(crate) name: String,
    /// With the time in the source at which it starts.
    packed: Option<(PathBuf, Nanos)>,
    /// Absent in a packet that is to have nothing but its clips.
    recipe: Option<Recipe>,
    variant: Variant,
    profile: Profile,
}

impl Snapshot {
    /// A narrator would tell the answer, so raters hear nothing until someone has said who speaks.
    pub(crate) fn withholds_sound(&self, item: &Item) -> bool {
        if let Some(packet) = self.review().packet_for_rating() {
            return packet.silent.contains(&item.id);
        }
        let unsettled =
            self.source_of(item).and_then(|source| unsettled_speech(item, source, self.speech(source.id)));
        unsettled.is_some_and(|(code, _)| item.waiver(code.name()).is_none())
    }

    pub(crate) fn lacks_needed_sound(&self, item: &Item) -> bool {
        self.source_of(item).is_some_and(|source| needs_its_sound(item, source)) && self.withholds_sound(item)
    }

    /// Why the item's media cannot be judged on this computer.
    pub(crate) fn obstacle_to_rating(&self, item: &Item) -> Option<ReviewError> {
        let (source, clip) = (item.source?, self.review_clip(item).ok()?);
        if clip.packed.is_none() && (clip.recipe.is_none() || self.media_path(source).is_err()) {
            return Some(if clip.recipe.is_none() {
                ReviewError::ClipMissing
            } else {
                ReviewError::MediaMissing
            });
        }
        self.lacks_needed_sound(item).then(|| ReviewError::SoundUnsettled(item.public_id()))
    }

    /// `item` may be an earlier version.
    pub fn review_clip(&self, item: &Item) -> Result<ReviewClip> {
        let cut = serde_json::to_vec(&(item.source, item.evidence, &item.covers)).unwrap_or_default();
        let (name, packet) = (RawId::derive(&[b"clip", &cut]).to_string(), self.review().packet.as_deref());
        let packed = packet.and_then(|packet| {
            let files =
                Shape::ALL.map(|shape| self.folder().join(FOLDER).join(name.clone() + shape.suffix()));
            Some((files.into_iter().find(|file| file.is_file())?, *packet.clip_starts.get(&name)?))
        });
        let can_cut = packet.is_none_or(|packet| !packet.has_only_clips);
        Ok(ReviewClip {
            name,
            packed,
            recipe: can_cut.then(|| self.evidence_recipe(item)).transpose()?,
            variant: if self.withholds_sound(item) && !self.lacks_needed_sound(item) {
                Variant::Picture
            } else {
                Variant::Clip
            },
            profile: self.profile().clone(),
        })
    }
}

impl ReviewClip {
    /// A file for the player, and the time in the source at which it starts.
    pub fn make(&self, progress: &impl Progress) -> Result<(PathBuf, Nanos)> {
        match (&self.packed, &self.recipe) {
            (Some((file, start)), _) => {
                Ok((library::vetted(file.clone(), &self.profile.media_cache())?, *start))
            }
            (None, Some(recipe)) if recipe.is_untouched() && self.variant == Variant::Clip => {
                recipe.vet().map(|()| (recipe.media.path.clone(), 0))
            }
            (None, Some(recipe)) => self.cut(recipe, progress),
            (None, None) => Err(ReviewError::ClipMissing.into()),
        }
    }

    fn cut(&self, recipe: &Recipe, progress: &impl Progress) -> Result<(PathBuf, Nanos)> {
        let file = recipe.preview(self.variant, &self.profile, progress)?;
        let start = match recipe.open_media()? {
            Media::Video(video) => Cut::of_span(&video, recipe.span)?.span().start_ns,
            _ => recipe.span.start_ns.max(0),
        };
        Ok((file, start))
    }

    /// Gives the time in the source at which it starts.
    pub(crate) fn pack_into(&self, packet: &Path, progress: &impl Progress) -> Result<Nanos> {
        let (made, start) = match &self.recipe {
            Some(recipe) => self.cut(recipe, progress)?,
            None => self.make(progress)?,
        };
        let to = packet.join(FOLDER).join(&self.name).with_extension(made.extension().unwrap_or_default());
        fs::create_dir_all(packet.join(FOLDER))
            .and_then(|()| fs::copy(made, &to))
            .map_err(AppError::io(&to))?;
        Ok(start)
    }
}
