//! Moving records between the open project and other project files, for packets and merges.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use clipwright_core::id::RawId;
use clipwright_store::{Merged, Person, Reader, Record, Store};

use super::{Project, writer::Writer};
use crate::Result;

/// A new project file with some of the open one's records, and their history.
pub(crate) struct Extract {
    store: Store,
    author: Person,
}

impl Extract {
    /// No undo step: whoever gets the file has not done it.
    pub fn put<R: Record>(&mut self, label: &str, records: &[R]) -> Result<()> {
        self.store.transact(&self.author, label, |edit| {
            edit.outside_undo();
            Ok(records.iter().try_for_each(|record| edit.put(record).map(drop))?)
        })
    }

    /// Gives where it is.
    pub fn close(self) -> PathBuf {
        self.store.path().to_owned()
    }
}

impl Project {
    pub(crate) fn extract(&self, records: &HashSet<RawId>, to: &Path, label: &str) -> Result<Extract> {
        let mut extract = Extract { store: Store::create(to)?, author: self.author() };
        self.write(|writer| writer.store.extract(records, &mut extract.store, &extract.author, label))?;
        Ok(extract)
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
