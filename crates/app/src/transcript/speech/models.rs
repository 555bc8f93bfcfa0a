//! The speech models on offer, and getting hold of one.

use std::path::PathBuf;

use clipwright_models::speech::{
    hub::{self, Hub},
    languages,
};
use serde::Serialize;

use crate::{Progress, Result};

pub const DEFAULT_MODEL: &str = "openai/whisper-small";

const MEGABYTE: u64 = 1_000_000;

/// Name, title, what to expect, and megabytes. Sizes are known here so that choosing needs no network.
const OFFERED: [(&str, &str, &str, u64); 4] = [
    ("openai/whisper-tiny", "Tiny", "Fastest. A rough draft of clear English.", 154),
    ("openai/whisper-base", "Base", "Fast. Fair for clear English.", 293),
    (DEFAULT_MODEL, "Small", "Recommended. Good in most widely spoken languages.", 969),
    ("openai/whisper-large-v3-turbo", "Large turbo", "The most accurate, and several times slower.", 1621),
];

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

pub fn choices() -> SpeechChoices {
    let model = |(name, title, note, megabytes): (&str, &str, &str, u64)| SpeechModel {
        name: name.into(),
        title: title.into(),
        note: note.into(),
        size: size_in_words(megabytes * MEGABYTE),
        here: matches!(Model::here(name), Ok(Some(_))),
    };
    SpeechChoices {
        models: OFFERED.map(model).into(),
        default_model: DEFAULT_MODEL.into(),
        languages: languages::all()
            .map(|(code, name)| Language { code: code.into(), name: name.into() })
            .collect(),
    }
}

fn size_in_words(bytes: u64) -> String {
    match (bytes + MEGABYTE / 2) / MEGABYTE {
        megabytes @ ..1000 => format!("{} MB", megabytes.max(1)),
        megabytes => format!("{:.1} GB", megabytes as f64 / 1000.0),
    }
}

pub enum Model {
    Here(PathBuf),
    Elsewhere(Download),
}

pub struct Download(hub::Download);

impl Model {
    /// Takes a name or a folder, and never uses the network.
    pub fn here(model: &str) -> Result<Option<PathBuf>> {
        Ok(Hub::of_user().find(full_name(model))?)
    }

    /// Absent if the model is here. Only for one that is not on offer is Hugging Face asked.
    pub fn size_to_download(model: &str) -> Result<Option<String>> {
        if let Some(offered) = choices().models.into_iter().find(|offered| offered.name == full_name(model)) {
            return Ok((!offered.here).then_some(offered.size));
        }
        Ok(if let Self::Elsewhere(download) = Self::find(model)? { Some(download.size()) } else { None })
    }

    /// Asks Hugging Face about a model that is not here, but downloads nothing.
    pub fn find(model: &str) -> Result<Self> {
        Ok(match Self::here(model)? {
            Some(folder) => Self::Here(folder),
            None => Self::Elsewhere(Download(Hub::of_user().plan(full_name(model))?)),
        })
    }
}

/// People know OpenAI's models as "tiny" or "whisper-tiny".
fn full_name(model: &str) -> &str {
    let is_short_for = |name: &&str| {
        ["openai/", "openai/whisper-"].iter().any(|start| name.strip_prefix(start) == Some(model))
    };
    let offered = OFFERED.iter().map(|offer| offer.0).find(is_short_for);
    offered.filter(|_| !std::path::Path::new(model).is_dir()).unwrap_or(model)
}

impl Download {
    pub fn size(&self) -> String {
        size_in_words(self.0.bytes())
    }

    /// Progress is in megabytes. Returns the model's folder.
    pub fn run(&self, progress: &impl Progress) -> Result<PathBuf> {
        let megabytes = |bytes: u64| ((bytes + MEGABYTE / 2) / MEGABYTE) as usize;
        let report = |bytes| progress.report(megabytes(bytes), megabytes(self.0.bytes()));
        Ok(self.0.run(&report, &|| progress.is_cancelled())?)
    }
}
