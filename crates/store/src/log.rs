//! One record's changes, and which of them stand.

use std::collections::{BTreeMap, HashSet};

use clipwright_core::id::{OperationId, PersonId, RawId};
use rusqlite::Connection;
use serde_json::Value;

use crate::{
    Result,
    fields::{EXISTS, Fields},
};

/// An operation changes a field at most once, so the operation's id names the change.
pub struct Change {
    pub operation: OperationId,
    pub operation_seq: i64,
    pub author: PersonId,
    pub value: Value,
    pub supersedes: Vec<OperationId>,
}

#[derive(Default)]
pub struct RecordLog(pub BTreeMap<String, Vec<Change>>);

impl RecordLog {
    pub fn read(connection: &Connection, record_seq: i64) -> Result<Self> {
        let mut query = connection.prepare_cached(
            "SELECT field, id, seq, author, value, supersedes
             FROM change JOIN operation ON seq = operation WHERE record = ?",
        )?;
        let mut rows = query.query([record_seq])?;
        let mut log = Self::default();
        while let Some(row) = rows.next()? {
            let supersedes: Vec<u8> = row.get(5)?;
            log.0.entry(row.get(0)?).or_default().push(Change {
                operation: RawId(row.get(1)?).into(),
                operation_seq: row.get(2)?,
                author: RawId(row.get(3)?).into(),
                value: serde_json::from_str(&row.get::<_, String>(4)?)?,
                supersedes: supersedes.as_chunks().0.iter().map(|&id| RawId(id).into()).collect(),
            });
        }
        Ok(log)
    }

    /// The changes that nothing supersedes, by id. Several with different values are a conflict.
    pub fn heads(&self, field: &str) -> Vec<&Change> {
        let changes = self.0.get(field).map_or(&[][..], Vec::as_slice);
        let superseded: HashSet<_> = changes.iter().flat_map(|change| &change.supersedes).collect();
        let mut heads: Vec<_> =
            changes.iter().filter(|change| !superseded.contains(&change.operation)).collect();
        heads.sort_by_key(|change| change.operation);
        heads
    }

    /// In a conflict the lowest id shows, so that every copy shows the same and no clock decides.
    pub fn present(&self) -> Fields {
        let head = |field: &String| Some((field.clone(), self.heads(field).first()?.value.clone()));
        self.0.keys().filter_map(head).collect()
    }

    pub fn change(&self, field: &str, operation: OperationId) -> Option<&Change> {
        self.0.get(field)?.iter().find(|change| change.operation == operation)
    }
}

pub fn is_live(fields: &Fields) -> bool {
    fields.get(EXISTS) == Some(&Value::Bool(true))
}
