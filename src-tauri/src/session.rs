//! What the window has open, and the way that commands reach it without blocking the window.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use clipwright_app::{Profile, Progress, Project, Result, jobs::signals, library, project::PendingBackup};
use clipwright_core::id::SourceId;
use serde::Serialize;

use crate::error::{Failure, Reply};

const BACKUP_EVERY: Duration = Duration::from_secs(10 * 60);

#[derive(Clone)]
pub struct Session {
    pub profile: Profile,
    pub task: Arc<Task>,
    /// Whatever has the project now.
    pub turn: Arc<Task>,
    pub speech: Arc<Task>,
    pub assistant: Arc<crate::assistant::Assistant>,
    project: Arc<Mutex<Option<Project>>>,
    starting: Arc<Mutex<Option<JoinHandle<Startup>>>>,
}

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
    /// Opens the argument while the web view is still starting.
    pub fn start(argument: Option<PathBuf>) -> Self {
        let session = Self {
            profile: Profile::of_user(),
            task: Arc::default(),
            turn: Arc::default(),
            speech: Arc::default(),
            assistant: Arc::default(),
            project: Arc::default(),
            starting: Arc::default(),
        };
        let keeper = session.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(BACKUP_EVERY);
                let started = keeper.project().as_ref().and_then(Project::start_backup);
                started.into_iter().for_each(PendingBackup::finish);
            }
        });
        let closer = session.clone();
        signals::on_termination(move |_| {
            closer.turn.cancel();
            closer.close();
        });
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
            return self.adopt(Project::demo(&self.profile)?).map(|()| None);
        }
        if Project::is_meant(path) {
            return self.adopt(Project::open(path, &self.profile, None)?).map(|()| None);
        }
        let mut project = Project::untitled(&self.profile)?;
        let source = project.add_one(path)?;
        // Loads the decoder's libraries while the page is still starting.
        let path = path.to_owned();
        thread::spawn(move || drop(clipwright_app::media::Media::open(&path, None)));
        self.adopt(project).map(|()| Some(source))
    }

    pub fn await_startup(&self) -> Startup {
        locked(&self.starting).take().and_then(|opener| opener.join().ok()).unwrap_or_default()
    }

    /// Makes it the open project.
    pub fn adopt(&self, mut project: Project) -> Result<()> {
        // Neither is a reason to refuse a project: a read-only one keeps its half-typed text for later.
        drop(project.recover_typing());
        drop(self.profile.remember(project.path()));
        project.status()?;
        self.close();
        *locked(&self.project) = Some(project);
        let session = self.clone();
        thread::spawn(move || {
            while session.project().as_mut().is_some_and(Project::prepare_to_search) {
                // Lets a waiting command have the project.
                thread::sleep(Duration::from_millis(2));
            }
            let started = session.project().as_ref().and_then(Project::start_overdue_backup);
            started.into_iter().for_each(PendingBackup::finish);
        });
        Ok(())
    }

    pub fn close(&self) {
        self.task.cancel();
        self.speech.cancel();
        self.assistant.cancel();
        if let Some(mut project) = locked(&self.project).take() {
            // If this fails the text is still in the file, and the next opening finishes it.
            drop(project.recover_typing());
        }
    }

    /// Blocks while another command uses the project, so never call it on the window's thread.
    pub fn project(&self) -> MutexGuard<'_, Option<Project>> {
        locked(&self.project)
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

    /// Runs `work` on the open project, on another thread.
    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Project) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        self.run(|session| {
            let mut project = session.project();
            let project = project.as_mut().ok_or_else(|| Failure::other("No project is open."))?;
            project.follow_file()?;
            project.report_to(session.turn.begin());
            let outcome = work(project);
            // A cancelled turn must not cancel what is written outside any, as on closing.
            project.report_to(Arc::new(()));
            Ok(outcome?)
        })
        .await
    }

    /// The source's file, once it has been seen not to crash or hang a decoder.
    pub async fn vetted_media(&self, source: SourceId) -> Reply<PathBuf> {
        let path = self.with(move |project| project.media_path(source)).await?;
        self.run(move |session| Ok(library::vetted(path, &session.profile.media_cache())?)).await
    }
}

/// A panic rolls its transaction back, so what a lock guards is sound afterwards.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The long work in hand. The page runs one at a time, and asks how far it is.
#[derive(Default)]
pub struct Task {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Task {
    pub fn begin(self: &Arc<Self>) -> Arc<Self> {
        self.report(0, 0);
        self.cancelled.store(false, Relaxed);
        self.clone()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn progress(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }
}

impl Progress for Task {
    fn report(&self, done: usize, total: usize) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}
