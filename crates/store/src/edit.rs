//! The one write path: an operation, its changes and the present state, committed together.

use std::time::{SystemTime, UNIX_EPOCH};

use clipwright_core::id::{OperationId, PersonId, RawId};
use rusqlite::{OptionalExtension, Transaction, TransactionBehavior};

use crate::{
    Action, Kind, Reader, Record, Result, Store, StoreError,
    fields::{self, EXISTS, Fields},
    log::{RecordLog, is_live},
    record::State,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: PersonId,
    pub name: String,
}

impl Store {
    /// Runs `work` as one undo step. If it fails, or changes nothing, the log stays as it was.
    pub fn transact<T, E: From<StoreError>>(
        &mut self,
        author: &Person,
        label: &str,
        work: impl FnOnce(&mut Edit<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut edit = Edit::begin(self, author, label)?;
        let outcome = work(&mut edit)?;
        edit.commit()?;
        Ok(outcome)
    }
}

/// An operation being written. No other process can write until it ends.
pub struct Edit<'a> {
    pub(crate) transaction: Transaction<'a>,
    pub(crate) author: &'a Person,
    /// What the history and the Undo button call it.
    pub label: String,
    pub(crate) action: Action,
    pub(crate) reverts: Option<OperationId>,
    id: OperationId,
    /// The operation's row, made at the first change.
    seq: Option<i64>,
}

/// A record as the file has it; `seq` is absent for one that it has never held.
pub(crate) struct Stored {
    pub id: RawId,
    pub kind: Kind,
    pub seq: Option<i64>,
    pub log: RecordLog,
    pub present: Fields,
}

impl<'a> Edit<'a> {
    pub(crate) fn begin(store: &'a mut Store, author: &'a Person, label: &str) -> Result<Self> {
        let transaction = store.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let (label, id) = (label.to_owned(), OperationId::random());
        Ok(Self { transaction, author, label, action: Action::Edit, reverts: None, id, seq: None })
    }

    pub(crate) fn commit(self) -> Result<()> {
        if let Some(seq) = self.seq {
            self.transaction.execute("UPDATE operation SET label = ? WHERE seq = ?", (&self.label, seq))?;
        }
        Ok(self.transaction.commit()?)
    }

    /// Makes this an operation that undo passes over, and that leaves redo possible. Call it before any change.
    pub fn outside_undo(&mut self) {
        self.action = Action::Note;
    }

    /// Sees this operation's changes so far.
    pub fn read(&self) -> Reader<'_> {
        Reader { connection: &self.transaction }
    }

    /// Adds the record, or logs the fields in which it differs. Says whether anything changed.
    pub fn put<R: Record>(&mut self, record: &R) -> Result<bool> {
        let stored = self.stored(R::KIND, record.id().into())?;
        let mut wanted = fields::split(record)?;
        wanted.insert(EXISTS.into(), true.into());
        self.write(stored, wanted, Some(State::of(record)?))
    }

    /// Logs only what differs between `before` and `after`, so that other fields keep any newer values.
    /// A record that was removed meanwhile comes back, since someone is still working on it.
    pub fn patch<R: Record>(&mut self, before: &R, after: &R) -> Result<bool> {
        let stored = self.stored(R::KIND, after.id().into())?;
        if !is_live(&stored.present) {
            return self.put(after);
        }
        let wanted = fields::differences(fields::split(after)?, &fields::split(before)?, R::KIND.defaults());
        self.write(stored, wanted, None)
    }

    pub fn remove<R: Record>(&mut self, id: R::Id) -> Result<bool> {
        let stored = self.stored(R::KIND, id.into())?;
        if !is_live(&stored.present) {
            return Ok(false);
        }
        self.write(stored, Fields::from([(EXISTS.into(), false.into())]), None)
    }

    pub(crate) fn stored(&self, kind: Kind, id: RawId) -> Result<Stored> {
        let mut query =
            self.transaction.prepare_cached("SELECT seq FROM record WHERE id = ? AND kind = ?")?;
        let seq = query.query_row((id.0, kind.name()), |row| row.get(0)).optional()?;
        let log = seq.map(|seq| RecordLog::read(&self.transaction, seq)).transpose()?.unwrap_or_default();
        Ok(Stored { id, kind, seq, present: log.present(), log })
    }

    /// `state` saves rebuilding the record where the caller has all of it.
    pub(crate) fn write(&mut self, stored: Stored, wanted: Fields, state: Option<State>) -> Result<bool> {
        let Stored { id, kind, seq, log, mut present } = stored;
        let changes = fields::differences(wanted, &present, kind.defaults());
        if changes.is_empty() {
            return Ok(false);
        }
        let operation = self.operation_seq()?;
        let live = is_live(if changes.contains_key(EXISTS) { &changes } else { &present });
        let state = state.map(Ok).unwrap_or_else(|| {
            present.extend(changes.clone());
            kind.state(id, &present)
        })?;
        let record = self.write_state(seq, id, kind, live, &state)?;

        // A second change to a field within one operation replaces the first, and keeps its ancestors.
        let mut insert = self.transaction.prepare_cached(
            "INSERT INTO change VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value",
        )?;
        for (field, value) in &changes {
            let supersedes: Vec<u8> = log.heads(field).iter().flat_map(|head| head.operation.0.0).collect();
            insert.execute((record, field, operation, value.to_string(), supersedes))?;
        }
        self.transaction
            .prepare_cached("INSERT OR IGNORE INTO touch VALUES (?, ?)")?
            .execute((operation, record))?;
        Ok(true)
    }

    fn write_state(&self, seq: Option<i64>, id: RawId, kind: Kind, live: bool, state: &State) -> Result<i64> {
        let parent = state.parent.map(|parent| parent.0);
        if let Some(seq) = seq {
            let sql = "UPDATE record SET parent = ?, live = ?, json = ? WHERE seq = ?";
            self.transaction.prepare_cached(sql)?.execute((parent, live, &state.json, seq))?;
            return Ok(seq);
        }
        let sql = "INSERT INTO record (id, kind, parent, live, json) VALUES (?, ?, ?, ?, ?)";
        Ok(self.transaction.prepare_cached(sql)?.insert((id.0, kind.name(), parent, live, &state.json))?)
    }

    pub(crate) fn operation_seq(&mut self) -> Result<i64> {
        if let Some(seq) = self.seq {
            return Ok(seq);
        }
        let Person { id: author, name } = self.author;
        let time_ms = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
        let sql = "INSERT INTO person VALUES (?, ?) ON CONFLICT DO UPDATE SET name = excluded.name";
        self.transaction.execute(sql, (author.0.0, name))?;
        self.transaction.execute(
            "INSERT INTO operation (id, author, time_ms, label, action, reverts) VALUES (?, ?, ?, ?, ?, ?)",
            (
                self.id.0.0,
                author.0.0,
                time_ms,
                &self.label,
                self.action.name(),
                self.reverts.map(|id| id.0.0),
            ),
        )?;
        Ok(*self.seq.insert(self.transaction.last_insert_rowid()))
    }
}
