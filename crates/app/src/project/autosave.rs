//! Edits that a person types into a record: kept safe while half-typed, and one undo step when finished.

use clipwright_core::{clips::Caption, cue::Cue, item::Item, source::Source};
use clipwright_store::Record;
use serde::Deserialize;

use crate::{AppError, Project, Result};

/// A record as the person found it, and as they have made it.
#[derive(Clone, Debug, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Revision {
    Cue(Cue, Cue),
    Caption(Caption, Caption),
    Source(Box<Source>, Box<Source>),
}

impl Project {
    pub fn save_revision(&self, revision: &Revision) -> Result<()> {
        match revision {
            Revision::Cue(_, after) if !(0..=after.span.end_ns).contains(&after.span.start_ns) => {
                Err(AppError::BackwardsCue)
            }
            Revision::Cue(before, after) => {
                let guessed_times = after.guessed_times && after.span == before.span;
                self.revise("Edit a cue", before, &Cue { guessed_times, ..after.clone() })
            }
            Revision::Caption(before, after) => {
                self.revise(&format!("Caption clip {}", after.clip), before, after)
            }
            Revision::Source(before, after) => {
                self.revise(&format!("Edit the details of {}", after.name), &**before, after)
            }
        }
    }

    pub fn keep_revising(&self, revision: &Revision) -> Result<()> {
        match revision {
            Revision::Cue(before, after) => self.keep_typing(before, after),
            Revision::Caption(before, after) => self.keep_typing(before, after),
            Revision::Source(before, after) => self.keep_typing(&**before, after),
        }
    }

    /// Keeps an edit that is still being typed safe from a crash, without making an undo step of it.
    pub fn keep_typing<R: Record>(&self, before: &R, after: &R) -> Result<()> {
        self.write(|writer| writer.store.keep_typing(writer.context.author.id, before, after))
    }

    /// Finishes the edits that were being typed when the window last ended.
    pub fn recover_typing(&self) -> Result<()> {
        let writer = self.writer();
        let (reader, person) = (writer.store.read(), writer.context.author.id);
        let items = reader.typing::<Item>(person)?;
        let mut others: Vec<_> =
            reader.typing(person)?.into_iter().map(|(before, after)| Revision::Cue(before, after)).collect();
        others.extend(
            reader.typing(person)?.into_iter().map(|(before, after)| Revision::Caption(before, after)),
        );
        others.extend(
            reader
                .typing(person)?
                .into_iter()
                .map(|(before, after)| Revision::Source(Box::new(before), Box::new(after))),
        );
        drop(writer);
        items.iter().try_for_each(|(before, after)| self.save_item(before, after))?;
        others.iter().try_for_each(|revision| self.save_revision(revision))
    }

    /// Only what differs from `before` is written, so changes made elsewhere meanwhile stay.
    pub(crate) fn revise<R: Record>(&self, label: &str, before: &R, after: &R) -> Result<()> {
        self.edit(label, |_, edit| {
            edit.finish_typing::<R>(after.id())?;
            edit.patch(before, after)?;
            Ok(())
        })
    }
}
