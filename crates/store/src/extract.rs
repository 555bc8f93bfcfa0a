//! New project files made from part of this one. Ids are kept, so that work done in them merges back.

use std::{collections::HashSet, path::Path};

use clipwright_core::id::RawId;

use crate::{
    Edit, Kind, Person, Result, Store,
    fields::{EXISTS, Fields, ORDER},
    file::io_at,
    log::RecordLog,
    merge::COPIED_PERCENT,
    removal,
    state::{LOGS_AT_ONCE, Row, from_logs},
};

/// What of a project goes into a copy.
pub struct Part<'a> {
    /// The parents of each must be among them.
    pub has_record: &'a dyn Fn(Kind, RawId) -> bool,
    pub has_field: &'a dyn Fn(Kind, RawId, &str) -> bool,
}

impl Store {
    /// A file with only the changes that make the present state, of all records but those `left_out`.
    pub fn save_present(&self, to: &Path, author: &Person, left_out: &HashSet<RawId>) -> Result<()> {
        let rest = Part { has_record: &|_, id| !left_out.contains(&id), has_field: &|_, _, _| true };
        self.save_part(to, (author, "Copy without history"), &rest)
    }

    /// Likewise of a part. Nobody can undo it there.
    pub fn save_part(&self, to: &Path, (author, label): (&Person, &str), part: &Part<'_>) -> Result<()> {
        let folder = tempfile::tempdir().map_err(io_at(to))?;
        let mut copy = Store::create(&folder.path().join("present"))?;
        copy.pace = self.pace.clone();
        let mut live = self.connection.prepare("SELECT id FROM record WHERE live")?;
        let live = live.query_map([], |row| row.get(0).map(RawId))?.collect::<Result<HashSet<_>, _>>()?;
        copy.transact(author, label, |edit| {
            edit.outside_undo();
            let incoming = edit.copy_changes(
                &*self.connection.unchecked_transaction()?,
                &|kind, id| live.contains(&id) && (part.has_record)(kind, id),
                &|kind, id, field, _| field == EXISTS || (part.has_field)(kind, id, field),
            )?;
            let records = Vec::from_iter(incoming.records);
            for records in self.pace.pass(COPIED_PERCENT..100, records.chunks(LOGS_AT_ONCE)) {
                edit.forget_past(records?)?;
            }
            edit.hold_parents()?;
            // A label quotes the text that its operation changed.
            Ok::<_, crate::StoreError>(edit.transaction.execute_batch(
                "DELETE FROM touch WHERE NOT EXISTS
                     (SELECT 1 FROM change WHERE record = touch.record AND operation = touch.operation)
                     AND operation IN (SELECT seq FROM operation WHERE arrived_with IS NOT NULL);
                 -- Without it, the foreign key costs a scan of every change for each operation.
                 CREATE INDEX change_by_operation ON change (operation);
                 DELETE FROM operation WHERE arrived_with IS NOT NULL AND seq NOT IN (SELECT operation FROM touch);
                 DROP INDEX change_by_operation;
                 DELETE FROM person WHERE id NOT IN (SELECT author FROM operation);
                 UPDATE operation SET label = 'Earlier work' WHERE arrived_with IS NOT NULL",
            )?)
        })?;
        copy.save_copy(to, false)
    }
}

/// A record as it shows, and the changes that it can do without.
struct Pruning {
    id: RawId,
    kind: Kind,
    row: Row,
    /// Each by its field and its operation's seq.
    past: Vec<(String, i64)>,
    /// An order that a merge combined is the value of no one change, so it may have to be logged.
    orders: Fields,
}

impl Pruning {
    fn of(id: RawId, log: &RecordLog) -> Result<Self> {
        let (kind, live) = (log.kind, log.live_values());
        let mut past = Vec::new();
        for (field, changes) in &log.changes {
            let shows = field == EXISTS || kind.is_local(field) || removal::is_content(kind, &live, field);
            let stands = |seq: i64| {
                live.get(field.as_str()).into_iter().flatten().any(|one| one.change.operation_seq == seq)
            };
            let seqs = changes.iter().map(|change| change.operation_seq);
            past.extend(seqs.filter(|&seq| !shows || !stands(seq)).map(|seq| (field.clone(), seq)));
        }
        let orders = live.iter().filter(|(field, _)| field.ends_with(ORDER));
        let orders =
            orders.map(|(&field, values)| (field.into(), values[0].value.clone().into_owned())).collect();
        Ok(Self { id, kind, row: Row::from_log(id, log)?, past, orders })
    }
}

impl Edit<'_> {
    fn forget_past(&mut self, records: &[i64]) -> Result<()> {
        let mut pruned = Vec::new();
        for (&record, pruning) in records.iter().zip(from_logs(&self.transaction, records, Pruning::of)) {
            let Pruning { id, kind, row, past, orders } = pruning?;
            if past.is_empty() {
                self.set_row(record, &row)?;
                self.touch(record)?;
                continue;
            }
            for (field, operation) in past {
                let sql = "DELETE FROM change WHERE record = ? AND field = ? AND operation = ?";
                self.transaction.prepare_cached(sql)?.execute((record, field, operation))?;
            }
            self.write(self.stored(kind, id)?, orders, None)?;
            pruned.push(record);
        }
        self.rebuild_together(&pruned)
    }
}
