//! Undoing a merge takes the incoming changes out again. Compensating them would undo the colleague's work in
//! every copy that this one later reaches.

use crate::{
    Edit, Operation, Result,
    log::{Change, RecordLog},
    state::{HELD, identify},
};

const COLUMNS: &str = "record, field, operation, value, supersedes, arrived_with";

impl Edit<'_> {
    /// Takes out what `merge` brought. Says how many records keep it, because later work rests on it.
    pub(crate) fn withdraw(&mut self, merge: i64) -> Result<usize> {
        let undo = self.operation_seq()?;
        let mut kept = 0;
        for record in self.paced(self.seqs("SELECT record FROM touch WHERE operation = ?", merge)?) {
            let record = record?;
            let log = RecordLog::read(&self.transaction, identify(&self.transaction, record)?.0, record)?;
            let is_later = |change: &Change| change.entered() > merge;
            // Later edits that have been undone go too: they would bring the colleague's values back.
            if log.all().any(is_later) && !shows_the_same(&log, &log.only(|change| !is_later(change))) {
                kept += 1;
                continue;
            }
            let since = "FROM change WHERE record = ?1 AND coalesce(arrived_with, operation) >= ?2";
            let sql = format!("INSERT INTO withdrawn (undo, {COLUMNS}) SELECT ?3, {COLUMNS} {since}");
            self.transaction.prepare_cached(&sql)?.execute((record, merge, undo))?;
            self.transaction.prepare_cached(&format!("DELETE {since}"))?.execute((record, merge))?;
            self.rebuild(record)?;
        }
        loop {
            self.hold_parents()?;
            let sql = "SELECT seq FROM record WHERE conflict > 0 AND conflict = ?
                       AND NOT EXISTS (SELECT 1 FROM change WHERE record = seq)";
            let mut restored = 0;
            for record in self.seqs(sql, HELD.into())? {
                restored += usize::from(self.restore(undo, record)?);
            }
            if restored == 0 {
                return Ok(kept);
            }
            kept += restored;
        }
    }

    /// Puts back what `undo` took out.
    pub(crate) fn remerge(&mut self, undo: &Operation) -> Result<()> {
        for record in self.paced(self.seqs("SELECT DISTINCT record FROM withdrawn WHERE undo = ?", undo.seq)?)
        {
            self.restore(undo.seq, record?)?;
        }
        self.hold_parents()
    }

    fn restore(&mut self, undo: i64, record: i64) -> Result<bool> {
        let theirs = "FROM withdrawn WHERE undo = ? AND record = ?";
        let sql = format!("INSERT OR IGNORE INTO change SELECT {COLUMNS} {theirs}");
        let changes = self.transaction.prepare_cached(&sql)?.execute((undo, record))?;
        self.transaction.prepare_cached(&format!("DELETE {theirs}"))?.execute((undo, record))?;
        self.rebuild(record)?;
        Ok(changes > 0)
    }

    fn seqs(&self, sql: &str, parameter: i64) -> Result<Vec<i64>> {
        self.transaction.prepare(sql)?.query_and_then([parameter], |row| Ok(row.get(0)?))?.collect()
    }
}

fn shows_the_same(one: &RecordLog, other: &RecordLog) -> bool {
    let shown = |log: &RecordLog| {
        let outcome = log.outcome();
        let state = log.kind.state(Default::default(), &outcome.present).ok();
        (crate::log::is_live(&outcome.present).then_some(state), outcome.conflicts)
    };
    shown(one) == shown(other)
}
