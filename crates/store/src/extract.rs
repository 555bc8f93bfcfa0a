//! A new project file that holds some of this one's records, with their ids and history, so that work done in it
//! merges back.

use std::collections::HashSet;

use clipwright_core::id::RawId;

use crate::{Action, Edit, Person, Result, Store};

impl Store {
    /// Fills `empty` with the `wanted` records, among which must be the parents of each. Nobody can undo it there.
    pub fn extract(
        &self,
        wanted: &HashSet<RawId>,
        empty: &mut Store,
        author: &Person,
        label: &str,
    ) -> Result<()> {
        let mut edit = Edit::begin(empty, author, label)?;
        edit.action = Action::Note;
        let incoming =
            edit.copy_changes(&*self.connection.unchecked_transaction()?, &|_, id| wanted.contains(&id))?;
        incoming.records.into_iter().try_for_each(|seq| edit.rebuild(seq))?;
        edit.hold_parents()?;
        edit.commit()
    }
}
