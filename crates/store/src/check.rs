//! Verifying a project file: SQLite's own checks, then that the log adds up to the present state.

use rusqlite::{Connection, OptionalExtension};

use crate::{
    Result, Store, StoreError,
    pace::Pace,
    read::kind_and_id,
    state::{HELD, LOGS_AT_ONCE, Row, from_logs},
};

const MOST_FINDINGS: usize = 100;

/// Each query's rows are findings.
const QUERIES: [&str; 4] = [
    "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    "SELECT 'a row of ' || \"table\" || ' refers to a missing ' || parent FROM pragma_foreign_key_check",
    "SELECT c.kind || ' ' || lower(hex(c.id)) || ' belongs to a removed ' || p.kind
     FROM record c JOIN record p ON p.id = c.parent WHERE c.live AND NOT p.live",
    "SELECT DISTINCT 'operation ' || operation || ' has changes that undo cannot find' FROM change
     WHERE NOT EXISTS (SELECT 1 FROM touch WHERE touch.operation = change.operation AND touch.record = change.record)",
];

/// How far the check is when SQLite's part is over.
const QUERIED_PERCENT: usize = 40;

impl Store {
    /// What is wrong with the file; nothing, if it is sound.
    pub fn check(&self) -> Result<Vec<String>> {
        let snapshot = self.connection.unchecked_transaction()?;
        let mut findings = Vec::new();
        match look(&snapshot, &self.pace, &mut findings) {
            Ok(()) => {}
            Err(error) if matches!(error, StoreError::Cancelled) || error.is_busy() => return Err(error),
            Err(damage) => findings.push(damage.to_string()),
        }
        Ok(findings)
    }

    /// The quick part of [`Self::check`]: the first thing that SQLite finds wrong with the file's pages.
    pub(crate) fn check_pages(&self) -> Result<Option<String>> {
        Ok(self.connection.query_row(QUERIES[0], [], |row| row.get(0)).optional()?)
    }
}

fn look(connection: &Connection, pace: &Pace, findings: &mut Vec<String>) -> Result<()> {
    for sql in pace.pass(0..QUERIED_PERCENT, QUERIES) {
        for finding in connection.prepare(sql?)?.query_map([], |row| row.get(0))?.take(MOST_FINDINGS) {
            findings.push(finding?);
        }
    }
    let mut query = connection.prepare("SELECT seq FROM record ORDER BY seq")?;
    let records: Vec<i64> = query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let mut stored =
        connection.prepare("SELECT kind, id, parent, live, json, conflict FROM record WHERE seq = ?")?;
    for records in pace.pass(QUERIED_PERCENT..100, records.chunks(LOGS_AT_ONCE)) {
        let records = records?;
        for (seq, logged) in records.iter().zip(from_logs(connection, records, Row::from_log)) {
            if findings.len() >= MOST_FINDINGS {
                return Ok(());
            }
            findings.extend(stored.query_row([seq], |row| Ok(compare(row, logged)))??);
        }
    }
    Ok(())
}

fn compare(stored: &rusqlite::Row, logged: Result<Row>) -> Result<Option<String>> {
    let (kind, id) = kind_and_id(stored)?;
    let agrees = || -> Result<bool> {
        let Row { state, live, conflict } = logged?;
        let (json, flags): (String, (bool, u8)) = (stored.get(4)?, (stored.get(3)?, stored.get(5)?));
        Ok(state.parent.map(|parent| parent.0) == stored.get(2)?
            && (flags == (live, conflict.into()) || !live && flags == (true, HELD))
            && (state.json == json || kind.reread(&state.json)? == kind.reread(&json)?))
    };
    let differs = !agrees().unwrap_or(false);
    Ok(differs.then(|| format!("{} {id} differs from what its history adds up to", kind.name())))
}
