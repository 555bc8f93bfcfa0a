//! What each person did to a record, in the changes that a merge brought.

use std::collections::BTreeSet;

use clipwright_core::id::{PersonId, RawId};

use crate::{
    Merged, Reader, Record, Result,
    fields::{self, EXISTS, Fields, entry_of},
    log::{Change, is_live},
};

/// A side is absent where the record was not there.
pub struct Arrival<R> {
    pub person: String,
    pub before: Option<R>,
    pub after: Option<R>,
}

impl Reader<'_> {
    /// `before` has the values that the person replaced, whatever others have made of those meanwhile.
    pub fn arrivals<R: Record>(self, merged: &Merged, id: RawId) -> Result<Vec<Arrival<R>>> {
        let Some(log) = self.log(id)? else { return Ok(Vec::new()) };
        let earlier = log.only(|change| change.entered() < merged.seq).outcome().present;
        // Importing what is here already is no edit.
        let is_twin = |change: &Change| {
            !earlier.is_empty() && log.creations().any(|creation| creation.operation == change.operation)
        };
        let is_new = |change: &&Change| change.arrived_with == Some(merged.seq) && !is_twin(change);
        let mut now = log.outcome().present;
        now.insert(EXISTS.into(), true.into());
        let arrival = |person: PersonId| {
            let (mut before, mut after) = (now.clone(), now.clone());
            for (field, changes) in &log.changes {
                let own = || changes.iter().filter(is_new).filter(|change| change.author == person);
                let order = |change: &&Change| change.operation_seq;
                let Some((first, last)) = own().min_by_key(order).zip(own().max_by_key(order)) else {
                    continue;
                };
                after.insert(field.clone(), last.value.clone());
                let replaced = first.supersedes.iter().find_map(|&operation| log.change(field, operation));
                match replaced
                    .map(|change| &change.value)
                    .or(earlier.get(field).filter(|_| !first.supersedes.is_empty()))
                {
                    Some(value) => drop(before.insert(field.clone(), value.clone())),
                    None if entry_of(field).is_none() => drop(before.remove(field)),
                    None => {}
                }
            }
            let record = |side: &Fields| is_live(side).then(|| fields::join(id, side)).transpose();
            let mut name = self.connection.prepare_cached("SELECT name FROM person WHERE id = ?")?;
            Ok(Arrival {
                person: name.query_row([person.0.0], |row| row.get(0))?,
                before: record(&before)?,
                after: record(&after)?,
            })
        };
        BTreeSet::from_iter(log.all().filter(is_new).map(|change| change.author))
            .into_iter()
            .map(arrival)
            .collect()
    }
}
