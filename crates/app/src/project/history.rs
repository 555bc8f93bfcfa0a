//! Undo, redo, the log, and what has changed.

use std::collections::BTreeSet;

use clipwright_core::text::count;
use clipwright_store::{Operation, Reverted};
use serde::Serialize;

use crate::{Project, Result, project::watch::FileTrouble};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Status {
    pub name: String,
    pub path: String,
    pub untitled: bool,
    pub trouble: Option<FileTrouble>,
    pub author: String,
    /// Grows with every operation.
    pub revision: i64,
    pub items: usize,
    pub sources: usize,
    /// The label of what this person would undo next.
    pub undo: Option<String>,
    pub redo: Option<String>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LogEntry {
    pub id: String,
    pub author: String,
    pub time_ms: i64,
    /// `edit`, `undo` or `redo`.
    pub action: String,
    pub label: String,
    pub records: u32,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Stepped {
    /// Absent if there was nothing to undo or redo.
    pub label: Option<String>,
    /// Records left as they are, because a colleague's work rests on them.
    pub kept: usize,
    pub summary: String,
}

impl Project {
    pub fn status(&mut self) -> Result<Status> {
        let catalog = self.catalog()?;
        let (items, sources) = (catalog.items().len(), catalog.sources().count());
        let reader = self.store.read();
        Ok(Status {
            name: self.name(),
            path: self.path().display().to_string(),
            untitled: self.is_untitled(),
            trouble: self.file_trouble(),
            author: self.author.name.clone(),
            revision: reader.revision()?,
            items,
            sources,
            undo: reader.next_undo(self.author.id)?.map(|operation| operation.label),
            redo: reader.next_redo(self.author.id)?.map(|operation| operation.label),
        })
    }

    /// The kinds of record (`item`, `cue`, …) that anyone has changed since a [`Status::revision`].
    pub fn kinds_changed_since(&self, revision: i64) -> Result<Vec<String>> {
        let kinds: BTreeSet<_> =
            self.store.read().touched_since(revision)?.into_iter().map(|(kind, _)| kind).collect();
        Ok(kinds.into_iter().map(|kind| kind.name().to_owned()).collect())
    }

    pub fn undo(&mut self) -> Result<Stepped> {
        Ok(stepped(self.store.undo(&self.author)?, "Undid", "undo"))
    }

    pub fn redo(&mut self) -> Result<Stepped> {
        Ok(stepped(self.store.redo(&self.author)?, "Redid", "redo"))
    }

    /// Newest first.
    pub fn log(&self, most: u32) -> Result<Vec<LogEntry>> {
        Ok(self.store.read().history(most)?.into_iter().map(LogEntry::from).collect())
    }
}

impl From<Operation> for LogEntry {
    fn from(Operation { id, author, time_ms, label, action, records, .. }: Operation) -> Self {
        Self { id: id.to_string(), author, time_ms, action: action.name().to_owned(), label, records }
    }
}

fn stepped(reverted: Option<Reverted>, did: &str, verb: &str) -> Stepped {
    let Some(Reverted { label, kept }) = reverted else {
        return Stepped { label: None, kept: 0, summary: format!("You have nothing to {verb}.") };
    };
    let mut summary = format!("{did}: {label}");
    if kept > 0 {
        summary += &format!(". Kept {} that someone else's work rests on.", count(kept, "record"));
    }
    Stepped { label: Some(label), kept, summary }
}
