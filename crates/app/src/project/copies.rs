//! Moving records between the open project and other project files, for packets and merges.

use std::path::{Path, PathBuf};

use clipwright_store::{Edit, Merged, Part, Person, Reader, Store};

use super::{Project, writer::Writer};
use crate::Result;

/// A new project file with a part of the open one.
pub(crate) struct Extract {
    store: Store,
    author: Person,
}

impl Extract {
    /// No undo step: whoever gets the file has not done it.
    pub fn edit(&mut self, label: &str, work: impl FnOnce(&mut Edit<'_>) -> Result<()>) -> Result<()> {
        self.store.transact(&self.author, label, |edit| {
            edit.outside_undo();
            work(edit)
        })
    }

    /// Gives where it is.
    pub fn close(self) -> PathBuf {
        self.store.path().to_owned()
    }
}

impl Project {
    pub(crate) fn extract(&self, part: &Part<'_>, to: &Path, label: &str) -> Result<Extract> {
        let author = self.author();
        self.write(|writer| writer.store.save_part(to, (&author, label), part))?;
        Ok(Extract { store: Store::open(to)?, author })
    }

    /// One undo step. `look` sees the outcome before it is kept; with `preview`, or if that fails, it is not.
    pub(crate) fn take_in<T>(
        &self,
        label: &str,
        others: &[PathBuf],
        preview: bool,
        look: impl FnOnce(Reader<'_>, Merged) -> Result<T>,
    ) -> Result<T> {
        self.write(|Writer { store, context, .. }| {
            store.merge((&context.author, label), others, preview, look)
        })
    }
}
