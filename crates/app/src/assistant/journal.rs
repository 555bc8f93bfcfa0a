//! The answers that a job has had so far. A job that is started again replays them in place of asking, so it
//! resumes where it stopped, however it stopped.
//!
//! The file is JSON Lines: the job, and then one answer a line. It is the person's own and goes when the job ends.

use std::{
    collections::HashMap,
    fs::{self, File, TryLockError},
    io::{BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use clipwright_core::id::RawId;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{AssistantError, Task};
use crate::{
    AppError, Project, Result,
    fs::{open_growing, shorten},
};

/// A job that was stopped, or is running elsewhere.
#[derive(Clone, Debug, Serialize, Deserialize, specta::Type)]
pub struct Unfinished {
    pub id: String,
    pub title: String,
    pub job: Task,
    pub model: String,
}

#[derive(Serialize, Deserialize)]
struct Head {
    about: Unfinished,
    seed: RawId,
}

pub(super) struct Journal {
    path: PathBuf,
    /// Locked for as long as the job runs.
    file: File,
    answers: HashMap<RawId, Value>,
    /// What the job makes gets its ids from this, so that a replay cannot make it twice.
    pub seed: RawId,
}

impl Journal {
    /// The same job on the same model has the same journal.
    pub fn open(project: &Project, job: &Task, model: &str) -> Result<Self> {
        let (folder, id) = (project.journals_folder(), digest(&(job, model)).to_string());
        fs::create_dir_all(&folder).map_err(AppError::io(&folder))?;
        let path = folder.join(&id);
        let (mut file, mut bytes) = (locked(&path)?, Vec::new());
        file.read_to_end(&mut bytes).map_err(AppError::io(&path))?;
        // A kill can leave half a line.
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let mut lines = bytes[..whole].split(|&byte| byte == b'\n');
        let head = lines.next().and_then(|line| serde_json::from_slice::<Head>(line).ok());
        shorten(&mut file, if head.is_some() { whole as u64 } else { 0 }).map_err(AppError::io(&path))?;

        let mut journal = Self { path, file, answers: HashMap::new(), seed: RawId::random() };
        match head {
            Some(head) => {
                journal.seed = head.seed;
                journal.answers = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
            }
            None => {
                let about = Unfinished { id, title: job.title(), job: job.clone(), model: model.to_owned() };
                journal.append(&json!(Head { about, seed: journal.seed }))?;
            }
        }
        Ok(journal)
    }

    /// `step` is all that the answer depends on.
    pub fn once<T: Serialize + DeserializeOwned>(
        &mut self,
        step: &impl Serialize,
        ask: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(known) = self.recall(step) {
            return Ok(known);
        }
        let answer = ask()?;
        self.note(step, &answer)?;
        Ok(answer)
    }

    pub fn recall<T: DeserializeOwned>(&self, step: &impl Serialize) -> Option<T> {
        T::deserialize(self.answers.get(&digest(step))?).ok()
    }

    pub fn note(&mut self, step: &impl Serialize, answer: &impl Serialize) -> Result<()> {
        let (step, answer) = (digest(step), json!(answer));
        self.append(&json!([step, answer]))?;
        self.answers.insert(step, answer);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }

    pub fn remove(self) -> Result<()> {
        fs::remove_file(&self.path).map_err(AppError::io(&self.path))
    }

    fn append(&mut self, line: &Value) -> Result<()> {
        let written = self.file.write_all(format!("{line}\n").as_bytes());
        written.and_then(|()| self.file.sync_data()).map_err(AppError::io(&self.path))
    }
}

fn digest(value: &impl Serialize) -> RawId {
    RawId::derive(&[json!(value).to_string().as_bytes()])
}

fn locked(path: &Path) -> Result<File> {
    let file = open_growing(path).map_err(AppError::io(path))?;
    // A file system without locks is no reason to refuse the job.
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(AssistantError::Running.into()),
        _ => Ok(file),
    }
}

impl Project {
    /// Oldest first.
    pub fn unfinished_jobs(&self) -> Vec<Unfinished> {
        let read = |entry: fs::DirEntry| {
            let line = BufReader::new(File::open(entry.path()).ok()?).lines().next()?.ok()?;
            Some((entry.metadata().ok()?.modified().ok(), serde_json::from_str::<Head>(&line).ok()?.about))
        };
        let mut jobs: Vec<_> =
            self.journals_folder().read_dir().into_iter().flatten().flatten().filter_map(read).collect();
        jobs.sort_by_key(|(time, _)| *time);
        jobs.into_iter().map(|(_, job)| job).collect()
    }

    /// Forgets the answers that have not entered the project. What has entered it stays.
    pub fn discard_job(&self, id: &str) -> Result<()> {
        let id: RawId = id.parse().map_err(|_| AppError::Gone("job"))?;
        let path = self.journals_folder().join(id.to_string());
        let _not_running = locked(&path)?;
        fs::remove_file(&path).map_err(AppError::io(&path))
    }

    pub(crate) fn journals_folder(&self) -> PathBuf {
        let path = self.path().canonicalize().unwrap_or_else(|_| self.path());
        self.profile()
            .assistant_folder()
            .join(RawId::derive(&[path.as_os_str().as_encoded_bytes()]).to_string())
    }
}
