//! New project files made from part of this one. Ids are kept, so that work done in them merges back.

use std::{collections::HashSet, path::Path};

use clipwright_core::id::RawId;

use crate::{
    Edit, Person, Result, Store,
    fields::{self, EXISTS},
    file::io_at,
    removal,
    state::identify,
};

impl Store {
    /// Fills `empty` with the `wanted` records and their history. The parents of each must be among them.
    /// Nobody can undo it there.
    pub fn extract(
        &self,
        wanted: &HashSet<RawId>,
        empty: &mut Store,
        author: &Person,
        label: &str,
    ) -> Result<()> {
        empty.transact(author, label, |edit| self.copy_into(edit, wanted).map(drop))
    }

    /// A file with only the changes that make the present state.
    pub fn save_present(&self, to: &Path, author: &Person) -> Result<()> {
        let folder = tempfile::tempdir().map_err(io_at(to))?;
        let mut copy = Store::create(&folder.path().join("present"))?;
        let mut live = self.connection.prepare("SELECT id FROM record WHERE live")?;
        let live = live.query_map([], |row| row.get(0).map(RawId))?.collect::<Result<_, _>>()?;
        copy.transact(author, "Copy without history", |edit| {
            self.copy_into(edit, &live)?.into_iter().try_for_each(|record| edit.forget_past(record))?;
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

    fn copy_into(&self, edit: &mut Edit<'_>, wanted: &HashSet<RawId>) -> Result<Vec<i64>> {
        edit.outside_undo();
        let incoming =
            edit.copy_changes(&*self.connection.unchecked_transaction()?, &|_, id| wanted.contains(&id))?;
        incoming.records.iter().try_for_each(|&seq| edit.rebuild(seq))?;
        edit.hold_parents()?;
        Ok(incoming.records.into_iter().collect())
    }
}

impl Edit<'_> {
    fn forget_past(&mut self, record: i64) -> Result<()> {
        let (kind, id) = identify(&self.transaction, record)?;
        let whole = self.stored(kind, id)?;
        let standings = whole.log.standings();
        let shows = |field: &str| {
            field == EXISTS || kind.is_local(field) || removal::is_content(kind, &standings, field)
        };
        let mut delete = self
            .transaction
            .prepare_cached("DELETE FROM change WHERE record = ? AND field = ? AND operation = ?")?;
        for (field, changes) in &whole.log.changes {
            let stands = |seq: i64| {
                standings.get(field.as_str()).into_iter().flatten().any(|one| one.change.operation_seq == seq)
            };
            for change in changes.iter().filter(|change| !shows(field) || !stands(change.operation_seq)) {
                delete.execute((record, field, change.operation_seq))?;
            }
        }
        drop(delete);
        // An order that a merge combined is the value of no one change.
        let pruned = self.stored(kind, id)?;
        let wanted =
            whole.present.clone().into_iter().filter(|(field, _)| field.ends_with(fields::ORDER)).collect();
        self.write(pruned, wanted, None)?;
        self.rebuild(record)
    }
}
