//! The one write path: an operation, its changes and the present state, committed together.

use std::{
    path::Path,
    sync::LazyLock,
    time::{SystemTime, UNIX_EPOCH},
};

use clipwright_core::id::{OperationId, PersonId, RawId};
use rusqlite::{OptionalExtension, Transaction, TransactionBehavior};
use serde_json::Value;

use crate::{
    Action, Kind, Reader, Record, Result, Store, StoreError,
    bulk::Prepared,
    fields::{self, EXISTS, Fields},
    limit::refuse_long_texts,
    log::{Outcome, RecordLog, is_live},
    pace::Pace,
    record::State,
    removal,
    shutdown::WriteGuard,
    state::Row,
    unknown,
};

const ROWS_A_STATEMENT: usize = 24;

/// By the number of rows. A second change to a field within one operation replaces the first, and keeps its ancestors.
static INSERT_CHANGES: LazyLock<[String; ROWS_A_STATEMENT + 1]> = LazyLock::new(|| {
    std::array::from_fn(|rows| {
        let row = |at: usize| format!("(?1, ?{at}, ?2, ?{}, ?{}, NULL)", at + 1, at + 2);
        let rows: Vec<_> = (3..).step_by(3).take(rows).map(row).collect();
        format!(
            "INSERT INTO change VALUES {} ON CONFLICT DO UPDATE SET value = excluded.value",
            rows.join(", ")
        )
    })
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: PersonId,
    pub name: String,
}

/// The clock of the log: milliseconds since 1970.
pub fn now_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}

impl Store {
    /// Ids decide which side of a conflict shows, so a run of edits can be replayed only with the same ones.
    pub fn draw_operation_ids_from(&mut self, next_id: fn() -> OperationId) {
        self.next_id = next_id;
    }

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
    pub(crate) pace: Pace,
    /// What the history and the Undo button call it.
    pub label: String,
    pub(crate) action: Action,
    pub(crate) reverts: Option<OperationId>,
    id: OperationId,
    /// The operation's row, made at the first change.
    seq: Option<i64>,
    path: &'a Path,
    /// After the transaction, so that it outlasts a rollback.
    guard: WriteGuard,
}

/// A record as the file has it; `seq` is absent for one that it has never held.
pub(crate) struct Stored {
    pub id: RawId,
    pub kind: Kind,
    pub seq: Option<i64>,
    pub log: RecordLog,
    pub present: Fields,
    in_conflict: bool,
}

impl<'a> Edit<'a> {
    pub(crate) fn begin(store: &'a mut Store, author: &'a Person, label: &str) -> Result<Self> {
        let transaction = store.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let (label, id, pace) = (label.to_owned(), (store.next_id)(), store.pace.clone());
        let (path, guard) = (&store.path, WriteGuard::take()?);
        Ok(Self {
            transaction,
            author,
            pace,
            label,
            action: Action::Edit,
            reverts: None,
            id,
            seq: None,
            path,
            guard,
        })
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        if let Some(seq) = self.seq {
            if self.holds_any()? {
                self.hold_parents()?;
            }
            self.transaction.execute("UPDATE operation SET label = ? WHERE seq = ?", (&self.label, seq))?;
        }
        self.stop_if_cancelled()?;
        self.transaction.commit()?;
        if self.seq.is_some() {
            self.guard.committed(self.path);
        }
        Ok(())
    }

    /// A note is of something that has been done already, so it is too late to cancel.
    fn stop_if_cancelled(&self) -> Result<()> {
        if self.action == Action::Note { Ok(()) } else { self.pace.stop_if_cancelled() }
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
        self.put_prepared(Prepared::of(record)?)
    }

    pub(crate) fn put_prepared(&mut self, prepared: Prepared) -> Result<bool> {
        let Prepared { kind, id, mut fields, as_new, state } = prepared;
        let stored = self.stored(kind, id)?;
        if stored.present.is_empty() {
            refuse_long_texts(kind, &fields)?;
            return self.log_changes(stored, fields, Some(state)).map(|()| true);
        }
        fields.extend(as_new.into_iter().map(|(name, value)| (name.clone(), value.clone())));
        self.write(stored, fields, Some(state))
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
        let seq = self.find(kind, id)?;
        let log =
            seq.map_or(Ok(RecordLog::empty(kind)), |seq| RecordLog::read(&self.transaction, kind, seq))?;
        let Outcome { present, conflicts } = log.outcome();
        Ok(Stored { id, kind, seq, log, present, in_conflict: !conflicts.is_empty() })
    }

    fn find(&self, kind: Kind, id: RawId) -> Result<Option<i64>> {
        let mut query =
            self.transaction.prepare_cached("SELECT seq FROM record WHERE id = ? AND kind = ?")?;
        Ok(query.query_row((id.0, kind.name()), |row| row.get(0)).optional()?)
    }

    /// Makes a blank row for a record that the file has never held.
    pub(crate) fn record_seq(&self, kind: Kind, id: RawId) -> Result<i64> {
        self.find(kind, id)?.map_or_else(|| self.add_row(kind, id, false, &State::blank()), Ok)
    }

    fn add_row(&self, kind: Kind, id: RawId, live: bool, state: &State) -> Result<i64> {
        let sql = "INSERT INTO record (id, kind, parent, live, json) VALUES (?, ?, ?, ?, ?)";
        let parent = state.parent.map(|parent| parent.0);
        Ok(self.transaction.prepare_cached(sql)?.insert((id.0, kind.name(), parent, live, &state.json))?)
    }

    /// Logs the fields that differ. `state` saves rebuilding the record where the caller has all of it.
    pub(crate) fn write(&mut self, stored: Stored, wanted: Fields, state: Option<State>) -> Result<bool> {
        let mut changes = fields::differences(wanted, &stored.present, stored.kind.defaults());
        let has_unknown = unknown::carry_into_changes(stored.kind, stored.id, &stored.present, &mut changes)?;
        if changes.is_empty() {
            return Ok(false);
        }
        refuse_long_texts(stored.kind, &changes)?;
        self.log_changes(stored, changes, state.filter(|_| !has_unknown))?;
        Ok(true)
    }

    pub(crate) fn log_changes(
        &mut self,
        stored: Stored,
        mut changes: Fields,
        state: Option<State>,
    ) -> Result<()> {
        self.stop_if_cancelled()?;
        let Stored { id, kind, seq, log, present, in_conflict } = stored;
        let foreign_row = match seq {
            Some(seq) if !present.is_empty() => self.foreign_row(kind, seq)?,
            _ => None,
        };
        let live = is_live(if changes.contains_key(EXISTS) { &changes } else { &present });
        let mut removals = removal::entries_dropped(&present, &changes);
        removals.extend((!live).then(|| EXISTS.into()));
        // An undo brings back the digest that there was, and with it any conflict.
        removals.retain(|field| !changes.get(field).is_some_and(Value::is_string));
        changes.retain(|field, _| !removals.contains(field));
        let state = state.filter(|_| live && !in_conflict && foreign_row.is_none() && log.is_homemade());
        let record = match (seq, &state) {
            (Some(seq), _) => seq,
            (None, Some(state)) => self.add_row(kind, id, live, state)?,
            (None, None) => self.record_seq(kind, id)?,
        };
        self.insert_changes(record, &log, &changes)?;
        if !removals.is_empty() {
            let edited = RecordLog::read(&self.transaction, kind, record)?;
            let live = edited.live_values();
            let sealed = removals.into_iter().map(|field| {
                let digest = removal::digest(kind, &live, &field);
                (field, digest)
            });
            self.insert_changes(record, &log, &sealed.collect())?;
        }
        match (state, seq) {
            (None, _) => {
                self.rebuild(record)?;
                return foreign_row
                    .map_or(Ok(()), |row| self.keep_unlogged(record, &row, &kind.state(id, &present)?));
            }
            (Some(state), Some(_)) => self.set_row(record, &Row { state, live, conflict: false })?,
            (Some(_), None) => {}
        }
        self.touch(record)
    }

    fn insert_changes(&mut self, record: i64, log: &RecordLog, changes: &Fields) -> Result<()> {
        let operation = self.operation_seq()?;
        let changes: Vec<_> = changes.iter().collect();
        // Several rows a statement, since SQLite then keeps its place in the table between them.
        for changes in changes.chunks(ROWS_A_STATEMENT) {
            let mut insert = self.transaction.prepare_cached(&INSERT_CHANGES[changes.len()])?;
            insert.raw_bind_parameter(1, record)?;
            insert.raw_bind_parameter(2, operation)?;
            for (at, &(field, value)) in (3..).step_by(3).zip(changes) {
                let supersedes: Vec<u8> =
                    log.heads(field).iter().flat_map(|head| head.operation.0.0).collect();
                insert.raw_bind_parameter(at, field)?;
                insert.raw_bind_parameter(at + 1, serde_json::to_string(value)?)?;
                insert.raw_bind_parameter(at + 2, supersedes)?;
            }
            insert.raw_execute()?;
        }
        Ok(())
    }

    pub(crate) fn operation_seq(&mut self) -> Result<i64> {
        if let Some(seq) = self.seq {
            return Ok(seq);
        }
        let Person { id: author, name } = self.author;
        let time_ms = now_ms();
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
