//! Whose keys a table is scored by, which each one says.

use clipwright_core::text::count;
use clipwright_formats::figure::{Figure, FigureBody};

use super::{Board, Entry};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keys {
    Today,
    /// By its name.
    Release(String),
    /// There is no project.
    OfTheFile,
}

impl Keys {
    /// Follows "by".
    pub fn title(&self) -> String {
        match self {
            Self::Today => "today's keys".into(),
            Self::Release(name) => format!("the keys of “{name}”"),
            Self::OfTheFile => "the file's own keys".into(),
        }
    }
}

impl Entry {
    /// The rows that were asked another version of their question than the one whose key counts.
    pub fn outdated(&self) -> usize {
        self.graded.marks().iter().filter(|mark| mark.is_outdated).count()
    }
}

impl Board {
    pub(super) fn saying_whose_keys(&self, mut figure: Figure) -> Figure {
        if !matches!(figure.body, FigureBody::Empty) {
            figure.notes.push(self.keys_note(self.models()));
        }
        figure
    }

    pub fn keys_note<'a>(&self, entries: impl IntoIterator<Item = &'a Entry>) -> String {
        let keys = self.keys.title();
        match entries.into_iter().map(Entry::outdated).sum() {
            0 => format!("Scored by {keys}."),
            rows => format!(
                "Scored by {keys}, except for {} to another wording or other options, where the key stays as it was asked.",
                count(rows, "reply")
            ),
        }
    }
}
