//! Hugging Face, and its cache on this computer. Models from there are kept in its layout, so one that another
//! program fetched is found, and people can transcribe with a Whisper model that is not in the catalogue.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, de::DeserializeOwned};

use crate::{
    download::{self, Download, Wanted, failed},
    error::{ModelError, Result},
    speech::whisper::files::{CONFIG, GENERATION, REQUIRED, TOKENIZER, WEIGHTS},
};

#[derive(Deserialize)]
struct Revision {
    sha: String,
    #[serde(default)]
    config: serde_json::Value,
}

#[derive(Deserialize)]
struct Listed {
    path: String,
    #[serde(default)]
    size: u64,
    lfs: Option<Large>,
}

#[derive(Deserialize)]
struct Large {
    /// The SHA-256 of the content.
    oid: String,
}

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
                Some(file) => Err(ModelError::MissingFile { folder: folder.to_owned(), file }),
                None => Ok(Some(folder.to_owned())),
            };
        }
        let home = self.home_of(model)?;
        let snapshots = home.join("snapshots");
        let current = fs::read_to_string(home.join("refs/main")).map(|commit| snapshots.join(commit.trim()));
        let others = snapshots.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        Ok(current.into_iter().chain(others).find(|snapshot| missing_from(snapshot).is_none()))
    }

    /// Asks the hub what a Whisper model consists of.
    pub fn plan(&self, model: &str) -> Result<Download> {
        self.home_of(model)?;
        self.require_online(model)?;
        let unsuitable = |why: String| ModelError::Unsuitable { model: model.to_owned(), why };
        let api = format!("{}/api/models/{model}", self.endpoint.trim_end_matches('/'));
        let Revision { sha: commit, config } = ask(model, &format!("{api}/revision/main"))?;
        if let Some(kind) = config["model_type"].as_str().filter(|&kind| kind != "whisper") {
            return Err(unsuitable(format!("it is a {kind} model")));
        }
        if !is_plain(&commit) {
            return Err(failed(model, "the server named no version"));
        }
        let listed: Vec<Listed> = ask(model, &format!("{api}/tree/{commit}"))?;
        let find = |name: &str| listed.iter().find(|file| file.path == name);
        if let Some(name) = REQUIRED.into_iter().find(|name| find(name).is_none()) {
            return Err(unsuitable(format!("it has no {name}")));
        }
        let wanted = |file: &Listed| Wanted {
            name: file.path.clone(),
            address: self.address(model, &commit, &file.path),
            bytes: file.size,
            sha256: file.lfs.as_ref().map(|large| large.oid.clone()),
            member: None,
        };
        // The weights come last, so a model that has them is complete.
        let files =
            [CONFIG, GENERATION, TOKENIZER, WEIGHTS].into_iter().filter_map(find).map(wanted).collect();
        Ok(Download { model: model.to_owned(), folder: self.snapshot(model, &commit), files })
    }

    pub(crate) fn require_online(&self, model: &str) -> Result<()> {
        if self.offline { Err(failed(model, "HF_HUB_OFFLINE is set")) } else { Ok(()) }
    }

    pub(crate) fn address(&self, model: &str, commit: &str, file: &str) -> String {
        format!("{}/{model}/resolve/{commit}/{file}", self.endpoint.trim_end_matches('/'))
    }

    pub(crate) fn snapshot(&self, model: &str, commit: &str) -> PathBuf {
        self.home(model).join("snapshots").join(commit)
    }

    fn home(&self, model: &str) -> PathBuf {
        self.cache.join(format!("models--{}", model.replace('/', "--")))
    }

    fn home_of(&self, model: &str) -> Result<PathBuf> {
        match model.split_once('/') {
            Some((owner, name)) if is_plain(owner) && is_plain(name) => Ok(self.home(model)),
            _ => Err(ModelError::NotAModel(model.to_owned())),
        }
    }
}

fn ask<T: DeserializeOwned>(model: &str, address: &str) -> Result<T> {
    match download::agent().get(address).call().and_then(|response| response.into_body().read_to_vec()) {
        Ok(json) => {
            serde_json::from_slice(&json).map_err(|_| failed(model, "the answer was not Hugging Face's"))
        }
        // The hub does not say whether a model is private or absent.
        Err(ureq::Error::StatusCode(401 | 403 | 404)) => Err(ModelError::NoSuchModel(model.to_owned())),
        Err(error) => Err(failed(model, error)),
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
