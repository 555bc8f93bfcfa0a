//! The one writer of an open project, and the snapshots that it publishes.

use std::sync::{
    Arc, Mutex, MutexGuard, TryLockError,
    atomic::{AtomicBool, AtomicI64, Ordering::Relaxed},
};

use clipwright_store::{Edit, Reader, Store};

use super::{Project, Snapshot, context::Context, locked, watch::FileNews};
use crate::{AppError, Result};

/// What the handles of one open project have in common.
pub(super) struct Shared {
    writer: Mutex<Writer>,
    /// Held while a reader catches up with the file, so that the writer's lock is held otherwise only for a write.
    catching_up: Mutex<()>,
    pub published: Mutex<Published>,
    /// See [`Project::keep_open`].
    pub is_kept_open: AtomicBool,
}

pub(super) struct Writer {
    pub store: Store,
    pub context: Arc<Context>,
    /// The revision at opening, or at the last backup since.
    pub backed_up: Arc<AtomicI64>,
    pub is_gone: bool,
}

/// What can be read without the writer.
pub(super) struct Published {
    pub context: Arc<Context>,
    /// Absent until someone asks, since many commands need none.
    pub snapshot: Option<Arc<Snapshot>>,
    pub news: FileNews,
}

impl Writer {
    pub fn new(store: Store, context: Context) -> Result<Self> {
        let backed_up = Arc::new(store.read().revision()?.into());
        Ok(Self { store, context: Arc::new(context), backed_up, is_gone: false })
    }
}

impl Shared {
    pub fn new(writer: Writer) -> Self {
        let published =
            Published { context: writer.context.clone(), snapshot: None, news: FileNews::default() };
        Self {
            writer: Mutex::new(writer),
            catching_up: Mutex::default(),
            published: Mutex::new(published),
            is_kept_open: false.into(),
        }
    }

    /// Only for the holder of the writer.
    fn publish(&self, context: &Arc<Context>, reader: Reader<'_>) -> Result<Arc<Snapshot>> {
        let earlier = locked(&self.published).snapshot.clone();
        let revision = reader.revision()?;
        let is_current =
            |known: &&Arc<Snapshot>| known.revision == revision && Arc::ptr_eq(&known.context, context);
        if let Some(current) = earlier.as_ref().filter(is_current) {
            return Ok(current.clone());
        }
        let snapshot = Arc::new(Snapshot::after(earlier.as_deref(), context.clone(), reader)?);
        locked(&self.published).snapshot = Some(snapshot.clone());
        Ok(snapshot)
    }

    fn catch_up(&self, writer: &Writer) -> Result<Arc<Snapshot>> {
        writer.store.read_together(|reader| self.publish(&writer.context, reader))
    }
}

impl Project {
    /// The project as it is now, whoever wrote to it last. During a write, here or in another program, it is the
    /// project as it was before that write.
    pub fn snapshot(&self) -> Result<Arc<Snapshot>> {
        let _turn = locked(&self.shared.catching_up);
        let known = || locked(&self.shared.published).snapshot.clone();
        let mut writer = match self.shared.writer.try_lock() {
            Ok(writer) => writer,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => match known() {
                Some(snapshot) => return Ok(snapshot),
                None => locked(&self.shared.writer),
            },
        };
        if let Some(snapshot) = known().filter(|_| self.is_kept_open() && writer.store.is_locked_elsewhere())
        {
            return Ok(snapshot);
        }
        self.follow_file(&mut writer)?;
        self.shared.catch_up(&writer)
    }

    /// One undo step. `work` sees the project as it is at the start, and nobody else can write meanwhile.
    pub(crate) fn edit<T>(
        &self,
        label: &str,
        work: impl FnOnce(&Snapshot, &mut Edit<'_>) -> Result<T>,
    ) -> Result<T> {
        self.write(|Writer { store, context, .. }| {
            store.transact(&context.author, label, |edit| {
                work(&*self.shared.publish(context, edit.read())?, edit)
            })
        })
    }

    /// Waits for the write that is under way, if any.
    pub(super) fn write<T, E>(&self, work: impl FnOnce(&mut Writer) -> Result<T, E>) -> Result<T>
    where
        AppError: From<E>,
    {
        let mut writer = self.writer();
        self.follow_file(&mut writer)?;
        writer.store.report_to(self.progress.clone());
        let done = work(&mut writer);
        writer.store.report_to(Arc::new(()));
        if self.is_kept_open() && done.is_ok() {
            // The write has been made. If it cannot be read back, the next reader is told.
            self.shared.catch_up(&writer).ok();
        }
        Ok(done?)
    }

    pub(super) fn writer(&self) -> MutexGuard<'_, Writer> {
        locked(&self.shared.writer)
    }

    pub(super) fn is_kept_open(&self) -> bool {
        self.shared.is_kept_open.load(Relaxed)
    }

    /// For when the writer's store holds another file, or other content, of which nothing is known yet.
    pub(super) fn start_afresh(&self, writer: &mut Writer) -> Result<()> {
        let Context { profile, author, .. } = (*writer.context).clone();
        writer.context = Arc::new(Context::new(&writer.store, profile, author)?);
        (writer.backed_up, writer.is_gone) = (Arc::new(writer.store.read().revision()?.into()), false);
        let mut published = locked(&self.shared.published);
        (published.context, published.snapshot) = (writer.context.clone(), None);
        Ok(())
    }
}
