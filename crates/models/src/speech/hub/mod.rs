//! Finds a model on this computer, or gets it from Hugging Face.
//!
//! Models are kept in Hugging Face's own cache, in its layout, so one that another program fetched is found.

mod download;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

pub use download::Download;

use super::{
    error::{Result, SpeechError},
    whisper::files::REQUIRED,
};

#[derive(Clone, Debug)]
pub struct Hub {
    pub cache: PathBuf,
    pub endpoint: String,
    pub offline: bool,
}

impl Hub {
    /// Follows the variables that Hugging Face's own tools follow.
    pub fn of_user() -> Self {
        let path = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let text = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let caches = path("XDG_CACHE_HOME").or_else(|| Some(dirs::home_dir()?.join(".cache")));
        let home =
            path("HF_HOME").unwrap_or_else(|| caches.unwrap_or_else(env::temp_dir).join("huggingface"));
        Self {
            cache: path("HF_HUB_CACHE").unwrap_or_else(|| home.join("hub")),
            endpoint: text("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            offline: text("HF_HUB_OFFLINE")
                .is_some_and(|value| ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str())),
        }
    }

    /// The folder of a model that is given by its folder or its name; absent if it has to be downloaded.
    /// This never uses the network.
    pub fn find(&self, model: &str) -> Result<Option<PathBuf>> {
        let folder = Path::new(model);
        if folder.is_dir() {
            return match missing_from(folder) {
                Some(file) => Err(SpeechError::MissingFile { folder: folder.to_owned(), file }),
                None => Ok(Some(folder.to_owned())),
            };
        }
        let home = self.home_of(model)?;
        let snapshots = home.join("snapshots");
        let current = fs::read_to_string(home.join("refs/main")).map(|commit| snapshots.join(commit.trim()));
        let others = snapshots.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        Ok(current.into_iter().chain(others).find(|snapshot| missing_from(snapshot).is_none()))
    }

    fn home_of(&self, model: &str) -> Result<PathBuf> {
        match model.split_once('/') {
            Some((owner, name)) if is_plain(owner) && is_plain(name) => {
                Ok(self.cache.join(format!("models--{owner}--{name}")))
            }
            _ => Err(SpeechError::NotAModel(model.to_owned())),
        }
    }
}

/// Safe in both a path and an address.
fn is_plain(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
}

fn missing_from(folder: &Path) -> Option<&'static str> {
    REQUIRED.into_iter().find(|file| !folder.join(file).is_file())
}
