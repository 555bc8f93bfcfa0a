//! The local models: which are on this computer, and getting them there.

mod embed;
mod vector_cache;

use std::path::{Path, PathBuf};

pub use clipwright_models::{
    Helper, ModelError,
    catalogue::{self, Model},
    run_helper_if_asked,
};
use serde::Serialize;

use crate::{
    AppError, Profile, Progress, Result, Snapshot,
    fs::{self, Guard},
};

const MEGABYTE: u64 = 1_000_000;

/// What finding the narrator needs.
pub const FOR_FINDING: [&Model; 2] = [&catalogue::SPEECH_DETECTOR, &catalogue::VOICEPRINTS];
/// All that finding, removing and listening back need.
pub const FOR_THE_NARRATOR: [&Model; 4] =
    [&catalogue::SPEECH_DETECTOR, &catalogue::VOICEPRINTS, &catalogue::SEPARATOR, &catalogue::WHISPER_BASE];
pub const FOR_MEANING: &Model = &catalogue::ENTAILMENT;

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ModelCard {
    pub name: String,
    pub title: String,
    pub purpose: String,
    pub bytes: u64,
    pub size: String,
    pub licence: String,
    pub revision: String,
    /// Of the weights.
    pub sha256: String,
    pub installed: bool,
    /// Of a download that broke off, and will carry on from there.
    pub bytes_fetched: u64,
    /// Why it can't be used, although its files are there.
    pub damage: Option<String>,
    pub is_for_finding: bool,
    pub is_for_narrator: bool,
    pub is_for_meaning: bool,
}

pub struct Download(pub(crate) clipwright_models::Download);

impl Profile {
    /// Reads every file that has not passed its checksum since it last changed.
    pub fn model_cards(&self) -> Vec<ModelCard> {
        let shelf = self.shelf();
        let card = |&model: &&'static Model| {
            let found = shelf.find(model);
            ModelCard {
                name: model.name.into(),
                title: model.title.into(),
                purpose: model.purpose.into(),
                bytes: model.bytes(),
                size: size_in_words(model.bytes()),
                licence: model.licence.into(),
                revision: model.revision.into(),
                sha256: model.weights().sha256.into(),
                installed: matches!(found, Ok(Some(_))),
                bytes_fetched: shelf.bytes_fetched(model),
                damage: found.err().map(|error| error.to_string()),
                is_for_finding: FOR_FINDING.contains(&model),
                is_for_narrator: FOR_THE_NARRATOR.contains(&model),
                is_for_meaning: model == FOR_MEANING,
            }
        };
        catalogue::ALL.iter().map(card).collect()
    }

    /// The folder of a model that some work can't do without.
    pub(crate) fn model_folder(&self, model: &'static Model) -> Result<PathBuf> {
        self.shelf().find(model)?.ok_or_else(|| AppError::ModelsMissing(vec![model]))
    }

    /// What the model still lacks, damaged files included.
    pub fn plan_download(&self, model: &Model) -> Result<Download> {
        Ok(Download(self.shelf().plan(model)?))
    }

    /// From a file or a folder, such as one on a USB stick.
    pub fn add_models(&self, path: &Path, progress: &impl Progress) -> Result<Vec<&'static Model>> {
        Ok(self.shelf().add(path, &|| progress.is_cancelled())?)
    }

    /// Says whether there was anything to remove.
    pub fn remove_model(&self, model: &Model) -> Result<bool> {
        Ok(self.shelf().remove(model)?)
    }

    /// Every installed model, into a folder of its name, for a computer with no network. Replaces nothing.
    pub fn copy_models(&self, to: &Path, progress: &impl Progress) -> Result<Vec<&'static Model>> {
        let (shelf, guard, mut copied) = (self.shelf(), Guard::new(false), Vec::new());
        for (done, &model) in catalogue::ALL.iter().enumerate() {
            progress.step(done, catalogue::ALL.len())?;
            let Some(folder) = shelf.find(model)? else { continue };
            for file in model.files {
                let (from, copy) = (folder.join(file.name), to.join(model.name).join(file.name));
                if !fs::Content::of(&from).map_err(AppError::io(&from))?.is_at(&copy) {
                    fs::make_folder(&fs::folder_of(&copy))?;
                    fs::write_with(&copy, &guard, |made| {
                        std::fs::copy(&from, made).map_err(AppError::io(&copy))
                    })?;
                }
            }
            copied.push(model);
        }
        Ok(copied)
    }
}

impl Snapshot {
    /// After models have come or gone.
    pub fn notice_models(&self) {
        self.table.forget_states();
        self.profile().meaning.unload();
    }
}

impl Download {
    pub fn is_needed(&self) -> bool {
        self.0.bytes() > 0
    }

    pub fn size(&self) -> String {
        size_in_words(self.0.bytes())
    }

    /// Progress is in megabytes. Returns the model's folder.
    pub fn run(&self, progress: &impl Progress) -> Result<PathBuf> {
        let megabytes = |bytes: u64| bytes.div_ceil(MEGABYTE) as usize;
        let report = |bytes| progress.report(megabytes(bytes), megabytes(self.0.bytes()));
        Ok(self.0.run(&report, &|| progress.is_cancelled())?)
    }
}

pub fn titles(models: &[&Model]) -> String {
    models.iter().map(|model| model.title).collect::<Vec<_>>().join(", ")
}

pub(crate) fn size_in_words(bytes: u64) -> String {
    match (bytes + MEGABYTE / 2) / MEGABYTE {
        megabytes @ ..1000 => format!("{} MB", megabytes.max(1)),
        megabytes => format!("{:.1} GB", megabytes as f64 / 1000.0),
    }
}

impl From<ModelError> for AppError {
    fn from(error: ModelError) -> Self {
        if matches!(error, ModelError::Cancelled) { Self::Cancelled } else { Self::Model(error) }
    }
}
