//! Undo, redo, the log, and what has changed.

use std::collections::BTreeSet;

use clipwright_core::text::count;
use clipwright_store::{Operation, Reverted};
use serde::Serialize;

use crate::{
    Project, Result,
    project::{Sample, Snapshot, watch::FileTrouble},
    team::PacketPurpose,
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Status {
    pub name: String,
    pub path: String,
    pub untitled: bool,
    pub sample: Option<Sample>,
    pub trouble: Option<FileTrouble>,
    pub author: String,
    /// They have given a name or a rating, so another name is likely another person's.
    pub is_author_known: bool,
    /// Absent unless the file was handed out.
    pub packet: Option<PacketPurpose>,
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

impl Snapshot {
    /// The kinds of record (`item`, `cue`, …) that anyone has changed since a [`Status::revision`].
    pub fn kinds_changed_since(&self, revision: i64) -> Vec<String> {
        let kinds: BTreeSet<_> =
            self.changed_at.iter().filter(|(_, at)| **at > revision).map(|(kind, _)| kind).collect();
        kinds.into_iter().map(|kind| kind.name().to_owned()).collect()
    }
}

impl Project {
    /// Of one of its snapshots.
    pub fn status(&self, snapshot: &Snapshot) -> Status {
        let [undo, redo] = snapshot.next_steps.clone();
        Status {
            name: snapshot.name(),
            path: snapshot.path().display().to_string(),
            untitled: snapshot.is_untitled(),
            sample: snapshot.profile().sample_at(snapshot.path()),
            trouble: self.file_trouble(),
            author: snapshot.author().name.clone(),
            is_author_known: snapshot.is_author_known(),
            packet: snapshot.packet_purpose(),
            revision: snapshot.revision,
            items: snapshot.items().len(),
            sources: snapshot.sources().count(),
            undo,
            redo,
        }
    }

    /// Newest first.
    pub fn log(&self, most: u32) -> Result<Vec<LogEntry>> {
        self.context().read_file(|file| Ok(file.history(most)?.into_iter().map(LogEntry::from).collect()))
    }

    pub fn undo(&self) -> Result<Stepped> {
        Ok(stepped(self.write(|writer| writer.store.undo(&writer.context.author))?, "Undid", "undo"))
    }

    pub fn redo(&self) -> Result<Stepped> {
        Ok(stepped(self.write(|writer| writer.store.redo(&writer.context.author))?, "Redid", "redo"))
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
