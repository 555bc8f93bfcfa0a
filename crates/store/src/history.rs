//! The list of operations, and which of them a person would undo or redo next.

use std::collections::HashMap;

use clipwright_core::id::{OperationId, PersonId, RawId};
use rusqlite::{OptionalExtension, Params};

use crate::{
    Reader, Record, Result, StoreError,
    fields::{self, Fields},
    log::{RecordLog, is_live},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Edit,
    Undo,
    Redo,
    /// A record of something done outside the project, such as an export. Undo passes over it.
    Note,
}

impl Action {
    pub fn name(self) -> &'static str {
        match self {
            Self::Edit => "edit",
            Self::Undo => "undo",
            Self::Redo => "redo",
            Self::Note => "note",
        }
    }

    fn named(name: &str) -> Result<Self> {
        let action = [Self::Edit, Self::Undo, Self::Redo, Self::Note].into_iter().find(|action| action.name() == name);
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

const NOT_REVERTED: &str = "NOT EXISTS (SELECT 1 FROM operation later WHERE later.reverts = o.id)";

impl Reader<'_> {
    /// Newest first.
    pub fn history(self, most: u32) -> Result<Vec<Operation>> {
        self.operations("ORDER BY o.seq DESC LIMIT ?", [most])
    }

    /// The person's newest edit or redo that still stands.
    pub fn next_undo(self, person: PersonId) -> Result<Option<Operation>> {
        let edit = self.newest_standing(person, Action::Edit)?;
        let redo = self.newest_standing(person, Action::Redo)?;
        Ok(edit.into_iter().chain(redo).max_by_key(|operation| operation.seq))
    }

    /// The person's newest undo that still stands, unless they have edited since.
    pub fn next_redo(self, person: PersonId) -> Result<Option<Operation>> {
        let sql = "SELECT coalesce(max(seq), 0) FROM operation WHERE author = ? AND action = 'edit'";
        let last_edit: i64 =
            self.connection.prepare_cached(sql)?.query_row([person.0.0], |row| row.get(0))?;
        Ok(self.newest_standing(person, Action::Undo)?.filter(|undo| undo.seq > last_edit))
    }

    /// The record after each operation that touched it, oldest first; absent while it was removed.
    pub fn versions<R: Record>(self, id: R::Id) -> Result<Vec<(Operation, Option<R>)>> {
        let id: RawId = id.into();
        let mut query = self.connection.prepare_cached("SELECT seq FROM record WHERE id = ?")?;
        let Some(seq) = query.query_row([id.0], |row| row.get::<_, i64>(0)).optional()? else {
            return Ok(Vec::new());
        };
        let mut changes: HashMap<i64, Fields> = HashMap::new();
        for (field, log) in RecordLog::read(self.connection, seq)?.0 {
            for change in log {
                changes.entry(change.operation_seq).or_default().insert(field.clone(), change.value);
            }
        }
        let mut then = Fields::new();
        let operations = self.operations(
            "WHERE o.seq IN (SELECT operation FROM change WHERE record = ?) ORDER BY o.seq",
            [seq],
        )?;
        let version = |operation: Operation| {
            then.extend(changes.remove(&operation.seq).unwrap_or_default());
            Ok((operation, is_live(&then).then(|| fields::join(id, &then)).transpose()?))
        };
        operations.into_iter().map(version).collect()
    }

    fn newest_standing(self, person: PersonId, action: Action) -> Result<Option<Operation>> {
        let filter =
            format!("WHERE author = ? AND action = ? AND {NOT_REVERTED} ORDER BY o.seq DESC LIMIT 1");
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
