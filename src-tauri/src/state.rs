//! What the window has open, and the way that commands reach it without blocking the window.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, RwLock},
    thread::{self, JoinHandle},
    time::Duration,
};

use clipwright_app::{
    Profile, Project, Result, Snapshot,
    jobs::{Job, JobId, Jobs, signals},
    library,
    media::{Media, MediaError},
    project::{PendingBackup, Sample, locked},
};
use clipwright_core::id::SourceId;
use serde::Serialize;

use crate::{
    error::{Failure, Reply},
    logging::{command_of, kind_of},
};

const BACKUP_EVERY: Duration = Duration::from_secs(10 * 60);
/// Warming up takes every core, which the page needs to draw its first screen.
const WARM_UP_AFTER: Duration = Duration::from_secs(1);
/// Any write can turn out to cover many records. The page makes one at a time, and knows it by this id.
pub const WRITE: JobId = JobId(0);

#[derive(Clone)]
pub struct Session {
    pub profile: Profile,
    pub jobs: Jobs,
    /// Each running job of the assistant holds it for reading.
    pub assistant_at_work: Arc<RwLock<()>>,
    project: Arc<Mutex<Option<Project>>>,
    starting: Arc<Mutex<Option<JoinHandle<Startup>>>>,
    /// The argument's media, which is opened while the page is still starting.
    early: Arc<Mutex<Option<(PathBuf, Opening)>>>,
}

type Opening = JoinHandle<Result<Media, MediaError>>;

/// What came of the command line's argument.
#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Startup {
    /// The media to show at once.
    pub source: Option<SourceId>,
    pub failure: Option<Failure>,
    /// The project that could not be opened, where a backup would help.
    pub damaged: Option<PathBuf>,
}

impl Session {
    fn closed(profile: Profile) -> Self {
        Self {
            profile,
            jobs: Jobs::default(),
            assistant_at_work: Arc::default(),
            project: Arc::default(),
            starting: Arc::default(),
            early: Arc::default(),
        }
    }

    /// Opens the argument while the web view is still starting.
    pub fn start(profile: Profile, argument: Option<PathBuf>) -> Self {
        let session = Self::closed(profile);
        let keeper = session.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(BACKUP_EVERY);
                let started = keeper.project().as_ref().and_then(Project::start_backup);
                started.into_iter().for_each(PendingBackup::finish);
            }
        });
        let closer = session.clone();
        signals::on_termination(move |_| closer.close());
        let opener = session.clone();
        *locked(&session.starting) = argument.map(|path| {
            thread::spawn(move || match opener.open_argument(&path) {
                Ok(source) => Startup { source, ..Startup::default() },
                Err(error) => Startup {
                    source: None,
                    damaged: error.is_damage_to(&path).then_some(path),
                    failure: Some(error.into()),
                },
            })
        });
        session
    }

    fn open_argument(&self, path: &Path) -> Result<Option<SourceId>> {
        if path == "--demo" {
            return self.adopt(Project::sample(Sample::Demo, &self.profile)?).map(|()| None);
        }
        if Project::is_meant(path) {
            return self.adopt(Project::open(path, &self.profile, None)?).map(|()| None);
        }
        let project = Project::untitled(&self.profile)?;
        let source = project.add_one(path)?;
        let file = project.snapshot()?.media_path(source)?;
        *locked(&self.early) = Some((file.clone(), thread::spawn(move || Media::open(&file, None))));
        self.adopt(project).map(|()| Some(source))
    }

    pub fn open_media(&self, file: &Path, stream: Option<u32>) -> Result<Media, MediaError> {
        let early = locked(&self.early).take().filter(|(path, _)| path == file && stream.is_none());
        early.and_then(|(_, opening)| opening.join().ok()).unwrap_or_else(|| Media::open(file, stream))
    }

    pub fn await_startup(&self) -> Startup {
        locked(&self.starting).take().and_then(|opener| opener.join().ok()).unwrap_or_default()
    }

    /// Makes it the open project.
    pub fn adopt(&self, project: Project) -> Result<()> {
        // Neither is a reason to refuse a project: a read-only one keeps its half-typed text for later.
        log_failure("finishing what was typed", &project.recover_typing());
        log_failure("remembering the project", &self.profile.remember(&project.path()));
        project.keep_open();
        let snapshot = project.snapshot()?;
        self.close();
        *locked(&self.project) = Some(project);
        let session = self.clone();
        thread::spawn(move || {
            thread::sleep(WARM_UP_AFTER);
            snapshot.prepare_to_search();
            drop(snapshot);
            let started = session.project().as_ref().and_then(Project::start_overdue_backup);
            started.into_iter().for_each(PendingBackup::finish);
        });
        Ok(())
    }

    pub fn close(&self) {
        self.jobs.cancel_all();
        let Some(project) = locked(&self.project).take() else { return };
        // If this fails the text is still in the file, and the next opening finishes it.
        log_failure("finishing what was typed", &project.recover_typing());
        // A job that is still winding down keeps the file open, perhaps until the program has ended.
        project.start_backup().into_iter().for_each(PendingBackup::finish);
    }

    pub fn project(&self) -> Option<Project> {
        locked(&self.project).clone()
    }

    /// Runs `work` on another thread.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let reply = Arc::new(Mutex::new(None));
        let (session, slot) = (self.clone(), reply.clone());
        // Boxed, so that the runtime's task code is compiled once and not for each of a hundred commands.
        let job: Box<dyn FnOnce() + Send> = Box::new(move || *locked(&slot) = Some(work(&session)));
        tauri::async_runtime::spawn_blocking(job).await.map_err(Failure::other)?;
        locked(&reply).take().unwrap_or_else(|| Err(Failure::other("The work ended without an answer.")))
    }

    /// A query, on another thread. It waits for no write.
    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Snapshot) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        let (project, command) = (self.open_project()?, command_of(&query));
        self.run(move |_| logged(command, project.snapshot().and_then(|snapshot| query(&snapshot)))).await
    }

    /// A change, on another thread.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Project) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        let (job, command) = (self.jobs.start(WRITE), command_of(&change));
        let project = self.open_project()?.reporting_to(job);
        self.run(move |_| logged(command, change(&project))).await
    }

    /// Long work on the project that is open now, whichever is open by the time that it ends.
    pub async fn job<T: Send + 'static>(
        &self,
        id: JobId,
        work: impl FnOnce(&Project, &Job) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        let job = self.jobs.start(id);
        let project = self.open_project()?.reporting_to(job.clone());
        self.run(move |_| logged(command_of(&work), work(&project, &job))).await
    }

    /// Long work that needs no project.
    pub async fn errand<T: Send + 'static>(
        &self,
        id: JobId,
        work: impl FnOnce(&Profile, &Job) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        let job = self.jobs.start(id);
        self.run(move |session| logged(command_of(&work), work(&session.profile, &job))).await
    }

    /// The source's file, once it has been seen not to crash or hang a decoder.
    pub async fn vetted_media(&self, source: SourceId) -> Reply<PathBuf> {
        self.read(move |snapshot| library::vetted(snapshot.media_path(source)?, &snapshot.media_cache()))
            .await
    }

    fn open_project(&self) -> Reply<Project> {
        self.project().ok_or_else(|| Failure::other("No project is open."))
    }
}

fn logged<T>(command: &str, outcome: Result<T>) -> Reply<T> {
    log_failure(command, &outcome);
    Ok(outcome?)
}

fn log_failure<T>(work: &str, outcome: &Result<T>) {
    if let Err(error) = outcome {
        tracing::warn!("{work} failed: {}", kind_of(error));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use clipwright_app::{
        Progress,
        exchange::import::{ImportOptions, load},
    };
    use tauri::async_runtime::{block_on, spawn};

    use super::*;

    #[test]
    fn a_job_that_ends_after_another_project_was_opened_cannot_commit_into_that_one() {
        let folder = tempfile::tempdir().unwrap();
        let (profile, sheet) = (Profile::in_folder(folder.path()), folder.path().join("rows.csv"));
        std::fs::write(&sheet, "question,A,B,answer\nWhy?,a,b,A\n").unwrap();
        let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
        let session = Session::closed(profile.clone());
        session.adopt(Project::create(&first, &profile, None).unwrap()).unwrap();

        let ((has_begun, begun), (let_go, may_commit)) = (mpsc::channel(), mpsc::channel());
        let work = move |project: &Project, job: &Job| {
            let loaded = load(&sheet, &ImportOptions::default(), job)?;
            has_begun.send(()).unwrap();
            may_commit.recv().unwrap();
            // As a job that is past the last place where it looks for a cancel.
            let unstoppable = project.reporting_to(Arc::new(()));
            Ok((job.is_cancelled(), unstoppable.import(loaded, &ImportOptions::default(), &())?.added))
        };
        let worker = session.clone();
        let job = spawn(async move { worker.job(JobId(1), work).await });
        begun.recv().unwrap();
        session.adopt(Project::create(&second, &profile, None).unwrap()).unwrap();
        let_go.send(()).unwrap();

        assert_eq!(block_on(job).unwrap().unwrap(), (true, 1));
        let items = |path| Project::open(path, &profile, None).unwrap().snapshot().unwrap().items().len();
        assert_eq!([items(&first), items(&second)], [1, 0]);
    }
}
