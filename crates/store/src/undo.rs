//! Undo and redo, each a new operation that compensates an earlier one.
//!
//! People undo their own work only. A record is kept whole, and counted, where compensating would overwrite
//! a colleague's later change or leave another record without its parent.

use std::collections::{HashMap, HashSet};

use clipwright_core::id::RawId;
use rusqlite::OptionalExtension;

use crate::{
    Action, Edit, Kind, Operation, Person, Result, Store,
    edit::Stored,
    fields::{EXISTS, Fields},
    live_values::live_values_of,
    log::{Change, RecordLog},
    read::kind_and_id,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reverted {
    pub label: String,
    /// Records left as they are because other work rests on them.
    pub kept: usize,
}

impl Store {
    pub fn undo(&mut self, author: &Person) -> Result<Option<Reverted>> {
        let edit = Edit::begin(self, author, "")?;
        let target = edit.read().next_undo(author.id)?;
        target.map(|target| revert(edit, Action::Undo, target)).transpose()
    }

    pub fn redo(&mut self, author: &Person) -> Result<Option<Reverted>> {
        let edit = Edit::begin(self, author, "")?;
        let target = edit.read().next_redo(author.id)?;
        target.map(|target| revert(edit, Action::Redo, target)).transpose()
    }
}

/// One record's way back.
struct Step {
    kind: Kind,
    fields: Fields,
}

fn removes(fields: &Fields) -> bool {
    fields.get(EXISTS).is_some_and(|exists| *exists != true)
}

fn revert(mut edit: Edit<'_>, action: Action, target: Operation) -> Result<Reverted> {
    (edit.label, edit.action, edit.reverts) = (target.label.clone(), action, Some(target.id));
    // Logged even if every record is kept, so that the next undo goes further back.
    edit.operation_seq()?;

    let origin = edit.read().origin(&target)?;
    let kept = match (origin.action, action) {
        (Action::Merge, Action::Undo) => edit.withdraw(origin.seq)?,
        (Action::Merge, _) => edit.remerge(&target).map(|()| 0)?,
        _ => compensate(&mut edit, &target)?,
    };
    edit.commit()?;
    Ok(Reverted { label: target.label, kept })
}

/// Says how many records it had to keep.
fn compensate(edit: &mut Edit<'_>, target: &Operation) -> Result<usize> {
    let touched = touched_by(edit, target)?;
    let mut steps = HashMap::new();
    for record in edit.pace.pass(0..25, &touched) {
        let &(kind, id) = record?;
        if let Some(fields) = way_back(edit, &edit.stored(kind, id)?, target) {
            steps.insert(id, Step { kind, fields });
        }
    }
    spare_parents(edit, &mut steps)?;

    let kept = touched.len() - steps.len();
    for record in edit.pace.pass(25..100, &touched) {
        let (_, id) = record?;
        if let Some(Step { kind, fields }) = steps.remove(id).filter(|step| !step.fields.is_empty()) {
            // Logged even where the value shows already: undoing a settlement brings the conflict back.
            let stored = edit.stored(kind, *id)?;
            edit.log_changes(stored, fields, None)?;
        }
    }
    for (_, id) in touched {
        restore_ancestors(edit, id)?;
    }
    Ok(kept)
}

fn touched_by(edit: &Edit<'_>, target: &Operation) -> Result<Vec<(Kind, RawId)>> {
    let mut query = edit
        .transaction
        .prepare("SELECT kind, id FROM touch JOIN record ON seq = record WHERE operation = ?")?;
    query.query_and_then([target.seq], kind_and_id)?.collect()
}

/// The values from before `target`, or nothing if the record must be kept.
fn way_back(edit: &Edit<'_>, stored: &Stored, target: &Operation) -> Option<Fields> {
    let Stored { log, kind, .. } = stored;
    let mut fields = Fields::new();
    let mut colleague_went_on = false;
    for (field, changes) in &log.changes {
        let by_colleague = |change: &Change| {
            (change.author != edit.author.id || change.arrived_with.is_some())
                && change.entered() > target.seq
        };
        let overtaken = changes.iter().any(by_colleague) && changed_since(stored, field, target);
        colleague_went_on |= overtaken;
        let Some(change) = log.change(field, target.id) else { continue };
        if overtaken {
            return None;
        }
        let earlier = match change.supersedes.first() {
            // A log may lack ancestors, and then nobody knows the earlier value.
            Some(&ancestor) => Some(log.change(field, ancestor)?.value.clone()),
            None if field == EXISTS => Some(false.into()),
            None => kind.defaults().get(field).cloned(),
        };
        fields.extend(earlier.map(|value| (field.clone(), value)));
    }
    // Undoing a record's creation need only hide it.
    if removes(&fields) && log.change(EXISTS, target.id)?.supersedes.is_empty() {
        fields.retain(|field, _| field == EXISTS);
    }
    (!(removes(&fields) && colleague_went_on)).then_some(fields)
}

/// False where later changes cancel out, as when a colleague has undone their own edit.
fn changed_since(stored: &Stored, field: &str, target: &Operation) -> bool {
    let values = |log: &RecordLog| {
        let own =
            if log.changes.contains_key(field) { live_values_of(log, field) } else { Default::default() };
        let values: Vec<_> = own.into_iter().map(|one| one.value.into_owned()).collect();
        if values.is_empty() {
            stored.kind.defaults().get(field).cloned().into_iter().collect()
        } else {
            values
        }
    };
    let then = values(&stored.log.only(|change| change.entered() <= target.seq));
    !then.is_empty() && then != values(&stored.log)
}

/// Drops the removal of every record that would still have a child.
fn spare_parents(edit: &Edit<'_>, steps: &mut HashMap<RawId, Step>) -> Result<()> {
    let mut children = edit.transaction.prepare("SELECT kind, id FROM record WHERE parent = ? AND live")?;
    loop {
        let mut needed = HashSet::new();
        for (&id, _) in steps.iter().filter(|(_, step)| removes(&step.fields)) {
            for child in children.query_and_then([id.0], kind_and_id)? {
                let (kind, child) = child?;
                let stays = match steps.get(&child) {
                    None => true,
                    Some(step) if removes(&step.fields) => false,
                    Some(step) => {
                        let mut fields = edit.stored(kind, child)?.present;
                        fields.extend(step.fields.clone());
                        kind.state(child, &fields)?.parent == Some(id)
                    }
                };
                if stays {
                    needed.insert(id);
                    break;
                }
            }
        }
        if needed.is_empty() {
            return Ok(());
        }
        steps.retain(|id, _| !needed.contains(id));
    }
}

/// A record that comes back brings with it a parent that a colleague removed while it was away.
fn restore_ancestors(edit: &mut Edit<'_>, id: RawId) -> Result<()> {
    let sql = "SELECT p.kind, p.id FROM record c JOIN record p ON p.id = c.parent WHERE c.id = ? AND c.live AND NOT p.live";
    let removed =
        edit.transaction.prepare_cached(sql)?.query_row([id.0], |row| Ok(kind_and_id(row))).optional()?;
    let Some((kind, parent)) = removed.transpose()? else { return Ok(()) };
    let stored = edit.stored(kind, parent)?;
    if edit.write(stored, Fields::from([(EXISTS.into(), true.into())]), None)? {
        restore_ancestors(edit, parent)?;
    }
    Ok(())
}
