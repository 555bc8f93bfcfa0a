//! The model to transcribe with: one of the catalogue's, another from Hugging Face, or one in a folder.

use std::path::{Path, PathBuf};

use clipwright_models::{catalogue, speech::languages};
use serde::Serialize;

use crate::{
    Profile, Result,
    models::{Download, size_in_words},
};

pub const DEFAULT_MODEL: &str = "openai/whisper-small";

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct SpeechChoices {
    pub models: Vec<SpeechModel>,
    pub default_model: String,
    pub languages: Vec<Language>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct SpeechModel {
    pub name: String,
    pub title: String,
    pub note: String,
    pub size: String,
    pub here: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Language {
    pub code: String,
    pub name: String,
}

pub enum Model {
    Here(PathBuf),
    Elsewhere(Download),
}

impl Profile {
    pub fn speech_choices(&self) -> SpeechChoices {
        let model = |model: &catalogue::Model| SpeechModel {
            name: model.repository().unwrap_or(model.name).into(),
            title: model.title.into(),
            note: model.purpose.into(),
            size: size_in_words(model.bytes()),
            here: self.shelf().has(model),
        };
        SpeechChoices {
            models: catalogue::WHISPERS.map(model).into(),
            default_model: DEFAULT_MODEL.into(),
            languages: languages::all()
                .map(|(code, name)| Language { code: code.into(), name: name.into() })
                .collect(),
        }
    }
}

impl Model {
    /// Takes a name or a folder, and never uses the network.
    pub fn here(model: &str, profile: &Profile) -> Result<Option<PathBuf>> {
        let shelf = profile.shelf();
        Ok(offered(model).map_or_else(|| shelf.hub.find(model), |offered| shelf.find(offered))?)
    }

    /// Downloads nothing. Only for a model that is not in the catalogue is Hugging Face asked.
    pub fn find(model: &str, profile: &Profile) -> Result<Self> {
        Ok(match (Self::here(model, profile)?, offered(model)) {
            (Some(folder), _) => Self::Here(folder),
            (None, Some(offered)) => Self::Elsewhere(profile.plan_download(offered)?),
            (None, None) => Self::Elsewhere(Download(profile.shelf().hub.plan(model)?)),
        })
    }
}

fn offered(name: &str) -> Option<&'static catalogue::Model> {
    let model = catalogue::Model::named(name).ok().filter(|model| catalogue::WHISPERS.contains(model));
    model.filter(|_| !Path::new(name).is_dir())
}
