//! The evidence that a reviewer watches: cut from the source, or as it came in a packet.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clipwright_core::id::ItemId;

use super::{Recipe, Variant, variant::Shape};
use crate::{AppError, Profile, Progress, Result, library, project::Snapshot};

const FOLDER: &str = "evidence";

impl Snapshot {
    /// With the folder that may hold packed evidence.
    pub fn review_recipe(&self, id: ItemId) -> Result<(Recipe, PathBuf)> {
        Ok((self.evidence_recipe(self.item(id)?)?, self.folder()))
    }
}

impl Recipe {
    /// A file for the player.
    pub fn for_review(
        &self,
        project_folder: &Path,
        profile: &Profile,
        progress: &impl Progress,
    ) -> Result<PathBuf> {
        let packed =
            Shape::ALL.map(|shape| project_folder.join(FOLDER).join(self.packed_name() + shape.suffix()));
        match packed.into_iter().find(|file| file.is_file()) {
            Some(file) => library::vetted(file, &profile.media_cache()),
            None if self.is_untouched() => self.vet().map(|()| self.media.path.clone()),
            None => self.preview(Variant::Clip, profile, progress),
        }
    }

    pub(crate) fn pack_into(&self, packet: &Path, profile: &Profile, progress: &impl Progress) -> Result<()> {
        let made = self.preview(Variant::Clip, profile, progress)?;
        let to =
            packet.join(FOLDER).join(self.packed_name()).with_extension(made.extension().unwrap_or_default());
        fs::create_dir_all(packet.join(FOLDER))
            .and_then(|()| fs::copy(made, &to))
            .map(drop)
            .map_err(AppError::io(&to))
    }

    /// An edit to the span or the covers changes it, so a clip that no longer fits its item is never shown.
    fn packed_name(&self) -> String {
        let unseen = || self.media.path.to_string_lossy().into_owned();
        // A reviewer's computer may have other models than the one that packed it.
        self.digest_with(Variant::Clip, &self.media.known_as.clone().unwrap_or_else(unseen), ())
    }
}
