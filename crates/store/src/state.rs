//! Keeping the `record` table equal to what the log adds up to.

use std::ops::Range;

use clipwright_core::id::RawId;
use rayon::prelude::*;
use rusqlite::Connection;
use serde_json::Value;

use crate::{
    Edit, Kind, Result,
    log::{RecordLog, is_live},
    read::kind_and_id,
    record::State,
    unknown,
};

/// `record.conflict` of a removed record that stays for the records that rest on it.
pub(crate) const HELD: u8 = 2;

/// How many logs are in memory at once, where many records are worked on.
pub(crate) const LOGS_AT_ONCE: usize = 256;

/// A row of the `record` table.
#[derive(PartialEq)]
pub(crate) struct Row {
    pub state: State,
    pub live: bool,
    pub conflict: bool,
}

impl Row {
    pub fn from_log(id: RawId, log: &RecordLog) -> Result<Self> {
        if log.changes.is_empty() {
            return Ok(Self { state: State::blank(), live: false, conflict: false });
        }
        let outcome = log.outcome();
        let state = log.kind.state(id, &outcome.present)?;
        Ok(Self { state, live: is_live(&outcome.present), conflict: !outcome.conflicts.is_empty() })
    }
}

pub(crate) fn identify(connection: &Connection, seq: i64) -> Result<(Kind, RawId)> {
    let mut query = connection.prepare_cached("SELECT kind, id FROM record WHERE seq = ?")?;
    query.query_row([seq], |row| Ok(kind_and_id(row)))?
}

/// Adding a log up costs more than reading it, so `work` runs on every core.
pub(crate) fn from_logs<T: Send>(
    connection: &Connection,
    records: &[i64],
    work: impl Fn(RawId, &RecordLog) -> Result<T> + Sync,
) -> Vec<Result<T>> {
    let read = |&seq: &i64| -> Result<_> {
        let (kind, id) = identify(connection, seq)?;
        Ok((id, RecordLog::read(connection, kind, seq)?))
    };
    let logs: Vec<_> = records.iter().map(read).collect();
    logs.into_par_iter().map(|read| read.and_then(|(id, log)| work(id, &log))).collect()
}

impl Edit<'_> {
    pub(crate) fn set_row(&self, seq: i64, Row { state, live, conflict }: &Row) -> Result<()> {
        let sql = "UPDATE record SET parent = ?, live = ?, json = ?, conflict = ? WHERE seq = ?";
        let parent = state.parent.map(|parent| parent.0);
        self.transaction.prepare_cached(sql)?.execute((parent, live, &state.json, conflict, seq))?;
        Ok(())
    }

    /// The record's row, if this version would not have written it so.
    pub(crate) fn foreign_row(&self, kind: Kind, seq: i64) -> Result<Option<Value>> {
        let json = self.row_json(seq)?;
        let is_foreign = kind.reread(&json).is_ok_and(|ours| ours.json != json);
        Ok(is_foreign.then(|| serde_json::from_str(&json)).transpose()?)
    }

    /// Puts back in a rebuilt row what the `earlier` row held beyond `logged`, the state that its log gave.
    pub(crate) fn keep_unlogged(&self, seq: i64, earlier: &Value, logged: &State) -> Result<()> {
        let mut row = serde_json::from_str(&self.row_json(seq)?)?;
        if unknown::carry(earlier, &serde_json::from_str(&logged.json)?, &mut row) {
            self.transaction.execute("UPDATE record SET json = ? WHERE seq = ?", (row.to_string(), seq))?;
        }
        Ok(())
    }

    fn row_json(&self, seq: i64) -> Result<String> {
        let mut query = self.transaction.prepare_cached("SELECT json FROM record WHERE seq = ?")?;
        Ok(query.query_row([seq], |row| row.get(0))?)
    }

    /// Rebuilds the record from its log.
    pub(crate) fn rebuild(&mut self, seq: i64) -> Result<()> {
        let (kind, id) = identify(&self.transaction, seq)?;
        self.set_row(seq, &Row::from_log(id, &RecordLog::read(&self.transaction, kind, seq)?)?)?;
        self.touch(seq)
    }

    pub(crate) fn rebuild_all(&mut self, percent: Range<usize>, records: &[i64]) -> Result<()> {
        self.pace
            .pass(percent, records.chunks(LOGS_AT_ONCE))
            .try_for_each(|records| self.rebuild_together(records?))
    }

    pub(crate) fn rebuild_together(&mut self, records: &[i64]) -> Result<()> {
        for (&seq, row) in records.iter().zip(from_logs(&self.transaction, records, Row::from_log)) {
            self.set_row(seq, &row?)?;
            self.touch(seq)?;
        }
        Ok(())
    }

    pub(crate) fn touch(&mut self, record: i64) -> Result<()> {
        let operation = self.operation_seq()?;
        self.transaction
            .prepare_cached("INSERT OR IGNORE INTO touch VALUES (?, ?)")?
            .execute((operation, record))?;
        Ok(())
    }

    pub(crate) fn holds_any(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM record WHERE conflict > 0 AND conflict = ?";
        Ok(self.transaction.prepare_cached(sql)?.exists([HELD])?)
    }

    /// A merge can bring together a removed source and a new item about it. The source then stays, as a
    /// conflict, for as long as something rests on it.
    pub(crate) fn hold_parents(&mut self) -> Result<()> {
        let update = |sql: &str| -> Result<std::collections::BTreeSet<i64>> {
            let mut query = self.transaction.prepare_cached(sql)?;
            query.query_and_then([HELD], |row| Ok(row.get(0)?))?.collect()
        };
        let mut changed = update(
            "UPDATE record SET live = 0, conflict = 0 WHERE conflict > 0 AND conflict = ? RETURNING seq",
        )?;
        loop {
            let held = update(
                "UPDATE record SET live = 1, conflict = ? WHERE NOT live
                 AND EXISTS (SELECT 1 FROM record child WHERE child.parent = record.id AND child.live) RETURNING seq",
            )?;
            if held.is_empty() {
                return changed.into_iter().try_for_each(|seq| self.touch(seq));
            }
            changed = &changed ^ &held;
        }
    }
}
