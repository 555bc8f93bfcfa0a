//! What belongs to the person at this computer rather than to a project: who they are, and what they had open.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use clipwright_core::{
    id::{PersonId, RawId},
    text::fold,
};
use clipwright_media::Cache;
use clipwright_models::{Hub, Shelf};
use serde::{Deserialize, Serialize};

use crate::{
    AppError, EXTENSION, Result,
    fs::{self, Guard},
    project::{Person, Sample},
    quality::MeaningChecker,
};

const MOST_RECENT: usize = 12;

#[derive(Clone)]
pub struct Profile {
    data: PathBuf,
    cache: PathBuf,
    shelf: Arc<Shelf>,
    pub(crate) meaning: Arc<MeaningChecker>,
    /// Shared by every clone, since a backup is made as a project closes, with nobody to answer to.
    pub(crate) backup_failure: Arc<Mutex<Option<String>>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    name: Option<String>,
    /// Those who take turns at this computer, by their folded names.
    people: BTreeMap<String, PersonId>,
    recent: Vec<PathBuf>,
}

impl Profile {
    pub fn of_user() -> Self {
        let ours = |folder: Option<PathBuf>| folder.unwrap_or_else(std::env::temp_dir).join("clipwright");
        let (data, cache) = (ours(dirs::data_local_dir()), ours(dirs::cache_dir()));
        // On Windows they are one folder, and the cache has to be safe to delete.
        let cache = if cfg!(windows) { cache.join("cache") } else { cache };
        fs::shares::keep_list_at(data.join("network-shares"));
        let models = std::env::var_os("CLIPWRIGHT_MODELS").filter(|folder| !folder.is_empty());
        let shelf =
            Shelf { folder: models.map_or_else(|| data.join("models"), PathBuf::from), hub: Hub::of_user() };
        Self::new(data, cache, shelf)
    }

    /// A person and a cache apart from the user's own.
    pub fn in_folder(folder: &Path) -> Self {
        let hub = Hub { cache: folder.join("hub"), ..Hub::of_user() };
        Self::new(folder.join("data"), folder.join("cache"), Shelf { folder: folder.join("models"), hub })
    }

    fn new(data: PathBuf, cache: PathBuf, shelf: Shelf) -> Self {
        let meaning = Arc::new(MeaningChecker::new(&cache));
        Self { data, cache, shelf: Arc::new(shelf), meaning, backup_failure: Arc::default() }
    }

    pub(crate) fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    pub fn media_cache(&self) -> Cache {
        Cache::new(self.cache.clone())
    }

    pub fn log_folder(&self) -> PathBuf {
        self.data.join("log")
    }

    pub(crate) fn backups_folder(&self) -> PathBuf {
        self.data.join("backups")
    }

    pub(crate) fn allowed_media_path(&self) -> PathBuf {
        self.data.join("allowed-media")
    }

    pub(crate) fn spare_clips_folder(&self) -> PathBuf {
        self.cache.join("unexported")
    }

    pub(crate) fn embeddings_folder(&self) -> PathBuf {
        self.cache.join("embeddings")
    }

    pub(crate) fn previews_folder(&self) -> PathBuf {
        self.cache.join("previews")
    }

    pub(crate) fn assistant_folder(&self) -> PathBuf {
        self.data.join("assistant")
    }

    /// Where work goes until it is named.
    pub fn untitled_path(&self) -> PathBuf {
        self.data.join("Untitled").with_extension(EXTENSION)
    }

    pub(crate) fn sample_at(&self, path: &Path) -> Option<Sample> {
        [Sample::Demo, Sample::Tour].into_iter().find(|&sample| self.sample_path(sample) == path)
    }

    pub(crate) fn sample_path(&self, sample: Sample) -> PathBuf {
        let name = match sample {
            Sample::Demo => "Demo",
            Sample::Tour => "Tour",
        };
        self.data.join(name).with_extension(EXTENSION)
    }

    /// The person here, or another whom they name. A name alone never identifies anyone: the same name on
    /// another computer is another person.
    pub fn person(&self, name: Option<&str>) -> Result<Person> {
        let (present, first) = (self.name(), self.own_id()?);
        let name = name.map_or(&*present, str::trim);
        if name.is_empty() {
            return Err(AppError::EmptyName);
        }
        let unlisted = || match fold(name) == fold(&present) {
            true => first,
            false => RawId::derive(&[&first.0.0, name.as_bytes()]).into(),
        };
        Ok(Person {
            id: self.settings().people.remove(&fold(name)).unwrap_or_else(unlisted),
            name: name.into(),
        })
    }

    pub(crate) fn is_named(&self) -> bool {
        self.settings().name.is_some()
    }

    pub fn name(&self) -> String {
        let login = || ["USER", "USERNAME", "LOGNAME"].iter().find_map(|name| std::env::var(name).ok());
        let home = || Some(fs::name_of(&dirs::home_dir()?));
        self.settings().name.or_else(login).or_else(home).unwrap_or_else(|| "user".into())
    }

    /// Gives the person who is at the computer now: the last one under a new name, or another who takes a turn.
    pub(crate) fn set_name(&self, name: &str, is_same_person: bool) -> Result<Person> {
        let (last, named, mut settings) = (self.person(None)?, self.person(Some(name))?, self.settings());
        let next = if is_same_person { Person { id: last.id, ..named } } else { named };
        settings.people.extend([&last, &next].map(|person| (fold(&person.name), person.id)));
        settings.people.retain(|name, id| *id != next.id || *name == fold(&next.name));
        self.save(&Settings { name: Some(next.name.clone()), ..settings })?;
        Ok(next)
    }

    /// Newest first, and only those that are there now.
    pub fn recent(&self) -> Vec<PathBuf> {
        self.settings().recent.into_iter().filter(|path| path.is_file()).collect()
    }

    pub fn remember(&self, project: &Path) -> Result<()> {
        let mut settings = self.settings();
        settings.recent.retain(|path| path != project);
        // JSON cannot hold a path that is not Unicode.
        settings.recent.splice(..0, project.to_str().map(PathBuf::from));
        settings.recent.truncate(MOST_RECENT);
        self.save(&settings)
    }

    pub(crate) fn make_folder(&self) -> Result<()> {
        fs::make_folder(&self.data)
    }

    /// In a file of its own that is written once, so that no damage to the settings can cost a person their undo.
    fn own_id(&self) -> Result<PersonId> {
        let path = self.data.join("person-id");
        let read = || Some(std::fs::read_to_string(&path).ok()?.trim().parse::<RawId>().ok()?.into());
        if let Some(id) = read() {
            return Ok(id);
        }
        self.make_folder()?;
        let id = PersonId::random();
        match fs::write(&path, id.to_string().as_bytes(), &Guard::new(false)) {
            // Either another process was first, or the file is damaged.
            Err(AppError::Exists(_)) => read().map_or_else(
                || fs::write(&path, id.to_string().as_bytes(), &Guard::new(true)).map(|()| id),
                Ok,
            ),
            written => written.map(|()| id),
        }
    }

    fn settings(&self) -> Settings {
        std::fs::read(self.settings_path())
            .ok()
            .and_then(|json| serde_json::from_slice(&json).ok())
            .unwrap_or_default()
    }

    fn save(&self, settings: &Settings) -> Result<()> {
        self.make_folder()?;
        let path = self.settings_path();
        let json = serde_json::to_vec_pretty(settings).map_err(|error| AppError::io(&path)(error.into()))?;
        fs::write(&path, &json, &Guard::new(true))
    }

    fn settings_path(&self) -> PathBuf {
        self.data.join("settings.json")
    }
}
