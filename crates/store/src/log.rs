//! One record's changes, and the state that they add up to. It depends on which changes there are, never on the
//! order in which they came, so every copy that has the same changes shows the same.

use std::collections::{BTreeMap, HashSet};

use clipwright_core::id::{OperationId, PersonId, RawId};
use rusqlite::Connection;
use serde_json::Value;

use crate::{
    Kind, Result,
    fields::{EXISTS, Fields},
    live_values::{LiveValue, live_values_of},
    removal,
};

/// An operation changes a field at most once, so the operation's id names the change.
#[derive(Clone)]
pub struct Change {
    pub operation: OperationId,
    pub operation_seq: i64,
    pub author: PersonId,
    /// The operation that this one undoes or redoes.
    pub reverts: Option<OperationId>,
    /// The seq of the merge that brought it from another file.
    pub arrived_with: Option<i64>,
    pub value: Value,
    pub supersedes: Vec<OperationId>,
}

impl Change {
    /// When it entered this file, as a seq.
    pub fn entered(&self) -> i64 {
        self.arrived_with.unwrap_or(self.operation_seq)
    }
}

#[derive(Clone)]
pub struct RecordLog {
    pub kind: Kind,
    pub changes: BTreeMap<String, Vec<Change>>,
}

/// Each field's values that stand. The first shows; more than one is a conflict.
pub type LiveValues<'a> = BTreeMap<&'a str, Vec<LiveValue<'a>>>;

/// What a record's log adds up to.
#[derive(Default, PartialEq)]
pub struct Outcome {
    pub present: Fields,
    /// The fields that a person has to settle.
    pub conflicts: Vec<String>,
}

impl RecordLog {
    pub fn empty(kind: Kind) -> Self {
        Self { kind, changes: BTreeMap::new() }
    }

    pub fn read(connection: &Connection, kind: Kind, record_seq: i64) -> Result<Self> {
        let mut query = connection.prepare_cached(
            "SELECT field, id, seq, author, value, supersedes, reverts, change.arrived_with
             FROM change JOIN operation ON seq = operation WHERE record = ?",
        )?;
        let mut rows = query.query([record_seq])?;
        let mut log = Self::empty(kind);
        while let Some(row) = rows.next()? {
            let supersedes: Vec<u8> = row.get(5)?;
            log.changes.entry(row.get(0)?).or_default().push(Change {
                operation: RawId(row.get(1)?).into(),
                operation_seq: row.get(2)?,
                author: RawId(row.get(3)?).into(),
                value: serde_json::from_str(&row.get::<_, String>(4)?)?,
                supersedes: supersedes.as_chunks().0.iter().map(|&id| RawId(id).into()).collect(),
                reverts: row.get::<_, Option<_>>(6)?.map(|id| RawId(id).into()),
                arrived_with: row.get(7)?,
            });
        }
        Ok(log)
    }

    pub fn all(&self) -> impl Iterator<Item = &Change> {
        self.changes.values().flatten()
    }

    /// The log as it would be with only some of its changes.
    pub fn only(&self, keep: impl Fn(&Change) -> bool) -> Self {
        let mut log = self.clone();
        log.changes.values_mut().for_each(|changes| changes.retain(&keep));
        log.changes.retain(|_, changes| !changes.is_empty());
        log
    }

    /// The changes that nothing supersedes, by id.
    pub fn heads(&self, field: &str) -> Vec<&Change> {
        let changes = self.changes.get(field).map_or(&[][..], Vec::as_slice);
        if let [only] = changes {
            return vec![only];
        }
        let superseded: HashSet<_> = changes.iter().flat_map(|change| &change.supersedes).collect();
        let mut heads: Vec<_> =
            changes.iter().filter(|change| !superseded.contains(&change.operation)).collect();
        heads.sort_by_key(|change| change.operation);
        heads
    }

    /// Whether all of it was written in this file, so that each field's last change is simply its value.
    pub fn is_homemade(&self) -> bool {
        self.all().all(|change| change.arrived_with.is_none())
    }

    pub fn live_values(&self) -> LiveValues<'_> {
        let fields = self.changes.keys().map(|field| (field.as_str(), live_values_of(self, field)));
        fields.filter(|(_, values)| !values.is_empty()).collect()
    }

    pub fn outcome(&self) -> Outcome {
        let live = self.live_values();
        let shown = |(field, values): (&&str, &Vec<LiveValue>)| {
            ((*field).to_owned(), values[0].value.clone().into_owned())
        };
        let mut present: Fields = live.iter().map(shown).collect();
        let mut conflicts = removal::contested(self.kind, &live);
        if conflicts.iter().any(|field| field == EXISTS) {
            present.insert(EXISTS.into(), true.into());
        }
        if is_live(&present) {
            let differs = |(field, values): &(&&str, &Vec<LiveValue>)| {
                values.len() > 1 && removal::is_content(self.kind, &live, field)
            };
            conflicts.extend(live.iter().filter(differs).map(|(field, _)| (*field).to_owned()));
        } else {
            conflicts.clear();
        }
        Outcome { present, conflicts }
    }

    pub fn change(&self, field: &str, operation: OperationId) -> Option<&Change> {
        self.changes.get(field)?.iter().find(|change| change.operation == operation)
    }

    /// The changes that made the record: several where people imported the same thing.
    pub fn creations(&self) -> impl Iterator<Item = &Change> {
        self.changes.get(EXISTS).into_iter().flatten().filter(|change| change.supersedes.is_empty())
    }
}

pub fn is_live(fields: &Fields) -> bool {
    fields.get(EXISTS) == Some(&Value::Bool(true))
}
