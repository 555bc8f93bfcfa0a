//! The list of operations, and which of them a person would undo or redo next.

use std::collections::HashMap;

use clipwright_core::id::{OperationId, PersonId, RawId};
use rusqlite::Params;

use crate::{
    Person, Reader, Record, Result, StoreError,
    fields::{self, Fields},
    log::is_live,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Edit,
    Undo,
    Redo,
    /// A record of something done outside the project, such as an export. Undo passes over it.
    Note,
    Merge,
}

impl Action {
    pub fn name(self) -> &'static str {
        match self {
            Self::Edit => "edit",
            Self::Undo => "undo",
            Self::Redo => "redo",
            Self::Note => "note",
            Self::Merge => "merge",
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self> {
        let action = [Self::Edit, Self::Undo, Self::Redo, Self::Note, Self::Merge]
            .into_iter()
            .find(|action| action.name() == name);
        action.ok_or_else(|| StoreError::Damaged(format!("unknown action {name:?}")))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    pub seq: i64,
    pub id: OperationId,
    pub author: String,
    pub time_ms: i64,
    /// An undo or a redo carries the label of the edit that it is about.
    pub label: String,
    pub action: Action,
    pub records: u32,
}

const NOT_REVERTED: &str =
    "NOT EXISTS (SELECT 1 FROM operation later WHERE later.reverts = o.id AND later.arrived_with IS NULL)";

impl Reader<'_> {
    /// Newest first.
    pub fn history(self, most: u32) -> Result<Vec<Operation>> {
        // What a merge brought is out of the history while that merge is undone.
        let stands = "o.arrived_with IS NULL OR EXISTS (SELECT 1 FROM touch JOIN change USING (record, operation) WHERE operation = o.seq)";
        self.operations(&format!("WHERE {stands} ORDER BY o.seq DESC LIMIT ?"), [most])
    }

    /// The person's newest edit, merge or redo in this file that still stands.
    pub fn next_undo(self, person: PersonId) -> Result<Option<Operation>> {
        let mut newest = Vec::new();
        for action in [Action::Edit, Action::Merge, Action::Redo] {
            newest.extend(self.newest_in_force(person, action)?);
        }
        Ok(newest.into_iter().max_by_key(|operation| operation.seq))
    }

    /// The person's newest undo that still stands, unless they have edited since.
    pub fn next_redo(self, person: PersonId) -> Result<Option<Operation>> {
        let mut last_edit = None;
        for action in [Action::Edit, Action::Merge] {
            last_edit = last_edit.max(self.newest(person, action, "true")?.map(|edit| edit.seq));
        }
        Ok(self.newest_in_force(person, Action::Undo)?.filter(|undo| Some(undo.seq) > last_edit))
    }

    /// Who made each record of a kind. Of several who imported the same one, all count.
    pub fn makers<R: Record>(self) -> Result<Vec<(R::Id, Person)>> {
        let mut query = self.connection.prepare_cached(
            "SELECT r.id, author, name FROM record r
             CROSS JOIN change ON record = r.seq AND field = 'exists' AND supersedes = x''
             CROSS JOIN operation o ON o.seq = operation CROSS JOIN person ON person.id = author
             WHERE kind = ? AND live",
        )?;
        let maker = |row: &rusqlite::Row<'_>| {
            Ok((RawId(row.get(0)?).into(), Person { id: RawId(row.get(1)?).into(), name: row.get(2)? }))
        };
        query.query_and_then([R::KIND.name()], maker)?.collect()
    }

    /// The records that the last merge found to have been made separately in both files, under one id.
    pub fn made_apart<R: Record>(self) -> Result<Vec<R::Id>> {
        let mut query = self.connection.prepare(
            "SELECT r.id FROM record r CROSS JOIN change ON record = r.seq AND field = 'exists' AND supersedes = x''
             WHERE kind = ? AND live GROUP BY r.seq HAVING count(*) > 1
             AND max(arrived_with) = (SELECT max(seq) FROM operation WHERE action = 'merge' AND arrived_with IS NULL)",
        )?;
        query.query_and_then([R::KIND.name()], |row| Ok(RawId(row.get(0)?).into()))?.collect()
    }

    /// The record as each of its makers made it.
    pub fn first_versions<R: Record>(self, id: R::Id) -> Result<Vec<R>> {
        let Some(log) = self.log(id.into())? else { return Ok(Vec::new()) };
        let made = log.creations().map(|creation| log.only(|change| change.operation == creation.operation));
        made.map(|log| fields::join(id.into(), &log.outcome().present)).collect()
    }

    /// The edit or merge that an undo or a redo is about.
    pub(crate) fn origin(self, operation: &Operation) -> Result<Operation> {
        let filter = "WHERE o.id = (SELECT reverts FROM operation WHERE seq = ?1) AND o.seq < ?1";
        let mut origin = operation.clone();
        while let Some(earlier) = self.operations(filter, [origin.seq])?.pop() {
            origin = earlier;
        }
        Ok(origin)
    }

    /// The record after each operation that touched it, oldest first; absent while it was removed.
    pub fn versions<R: Record>(self, id: R::Id) -> Result<Vec<(Operation, Option<R>)>> {
        let id: RawId = id.into();
        let Some(log) = self.log(id)? else { return Ok(Vec::new()) };
        let mut changes: HashMap<i64, Fields> = HashMap::new();
        for (field, log) in log.changes {
            for change in log {
                changes.entry(change.operation_seq).or_default().insert(field.clone(), change.value);
            }
        }
        let mut then = Fields::new();
        let operations = self.operations(
            "WHERE o.seq IN (SELECT operation FROM change WHERE record = (SELECT seq FROM record WHERE id = ?)) ORDER BY o.seq",
            [id.0],
        )?;
        let version = |operation: Operation| {
            then.extend(changes.remove(&operation.seq).unwrap_or_default());
            Ok((operation, is_live(&then).then(|| fields::join(id, &then)).transpose()?))
        };
        operations.into_iter().map(version).collect()
    }

    fn newest_in_force(self, person: PersonId, action: Action) -> Result<Option<Operation>> {
        self.newest(person, action, NOT_REVERTED)
    }

    fn newest(self, person: PersonId, action: Action, condition: &str) -> Result<Option<Operation>> {
        let filter = format!(
            "WHERE author = ? AND action = ? AND o.arrived_with IS NULL AND {condition} ORDER BY o.seq DESC LIMIT 1"
        );
        Ok(self.operations(&filter, (person.0.0, action.name()))?.pop())
    }

    fn operations(self, filter: &str, params: impl Params) -> Result<Vec<Operation>> {
        let mut query = self.connection.prepare_cached(&format!(
            "SELECT o.seq, o.id, name, time_ms, label, action, (SELECT count(*) FROM touch WHERE operation = o.seq)
             FROM operation o JOIN person ON person.id = author {filter}"
        ))?;
        let rows = query.query_and_then(params, |row| {
            Ok(Operation {
                seq: row.get(0)?,
                id: RawId(row.get(1)?).into(),
                author: row.get(2)?,
                time_ms: row.get(3)?,
                label: row.get(4)?,
                action: Action::named(&row.get::<_, String>(5)?)?,
                records: row.get(6)?,
            })
        })?;
        rows.collect()
    }
}
