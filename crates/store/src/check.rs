//! Verifying a project file: SQLite's own checks, then that the log adds up to the present state.

use rusqlite::Connection;

use crate::{
    Result, Store,
    log::RecordLog,
    read::kind_and_id,
    state::{HELD, Row},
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

impl Store {
    /// What is wrong with the file; nothing, if it is sound.
    pub fn check(&self) -> Result<Vec<String>> {
        let snapshot = self.connection.unchecked_transaction()?;
        let mut findings = Vec::new();
        if let Err(damage) = look(&snapshot, &mut findings) {
            findings.push(damage.to_string());
        }
        Ok(findings)
    }
}

fn look(connection: &Connection, findings: &mut Vec<String>) -> Result<()> {
    for sql in QUERIES {
        for finding in connection.prepare(sql)?.query_map([], |row| row.get(0))?.take(MOST_FINDINGS) {
            findings.push(finding?);
        }
    }
    let mut query = connection.prepare("SELECT kind, id, seq, parent, live, json, conflict FROM record")?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()?.filter(|_| findings.len() < MOST_FINDINGS) {
        let (kind, id) = kind_and_id(row)?;
        let agrees = || -> Result<bool> {
            let Row { state, live, conflict } =
                Row::from_log(id, &RecordLog::read(connection, kind, row.get(2)?)?)?;
            let (json, flags): (String, (bool, u8)) = (row.get(5)?, (row.get(4)?, row.get(6)?));
            Ok(state.parent.map(|parent| parent.0) == row.get(3)?
                && (flags == (live, conflict.into()) || !live && flags == (true, HELD))
                && (state.json == json || state.json == kind.reread(&json)?.json))
        };
        if !agrees().unwrap_or(false) {
            findings.push(format!("{} {id} differs from what its history adds up to", kind.name()));
        }
    }
    Ok(())
}
