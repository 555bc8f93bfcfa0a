//! What merged copies disagree on, and settling it.

use std::collections::BTreeSet;

use clipwright_core::id::RawId;
use rusqlite::OptionalExtension;
use serde_json::Value;

use crate::{
    Edit, Kind, Reader, Record, Result,
    fields::{self, EXISTS, Fields, ORDER, entry_of},
    log::{Change, RecordLog, is_live},
    read::kind_and_id,
    removal::{self, REMOVED},
    state::HELD,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub kind: Kind,
    pub record: RawId,
    /// `exists`, a field's name, `LIST/order`, `LIST/ID/PART`, or `LIST/ID/removed`.
    pub field: String,
    pub sides: Vec<Side>,
    /// The record as it shows, with the parts of entries that are no longer in their list.
    pub fields: Fields,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    /// Where a removal is in conflict: whether this side keeps the thing.
    pub value: Value,
    pub author: String,
    pub time_ms: i64,
    /// Of the operation.
    pub label: String,
}

impl Conflict {
    pub fn is_about_removal(&self) -> bool {
        self.field == EXISTS || self.field.ends_with(REMOVED)
    }
}

impl Reader<'_> {
    pub fn conflicts(self) -> Result<Vec<Conflict>> {
        let mut query =
            self.connection.prepare_cached("SELECT id FROM record WHERE conflict > 0 ORDER BY id")?;
        let mut conflicts = Vec::new();
        for id in query.query_map([], |row| row.get(0))? {
            conflicts.extend(self.conflicts_of(RawId(id?))?);
        }
        Ok(conflicts)
    }

    pub fn is_in_conflict(self, record: RawId) -> Result<bool> {
        Ok(self
            .connection
            .prepare_cached("SELECT 1 FROM record WHERE id = ? AND conflict > 0")?
            .exists([record.0])?)
    }

    pub fn records_in_conflict(self) -> Result<std::collections::HashSet<RawId>> {
        let mut query = self.connection.prepare_cached("SELECT id FROM record WHERE conflict > 0")?;
        Ok(query.query_map([], |row| row.get(0).map(RawId))?.collect::<Result<_, _>>()?)
    }

    fn conflicts_of(self, record: RawId) -> Result<Vec<Conflict>> {
        let Some(log) = self.log(record)? else { return Ok(Vec::new()) };
        let (live, mut outcome) = (log.live_values(), log.outcome());
        let sql = "SELECT 1 FROM record WHERE id = ? AND conflict = ?";
        let is_held = self.connection.prepare_cached(sql)?.exists((record.0, HELD))?;
        outcome.conflicts.extend(is_held.then(|| EXISTS.to_owned()));

        let conflict = |field: &String| {
            let mut conflict = Conflict {
                kind: log.kind,
                record,
                field: field.clone(),
                sides: Vec::new(),
                fields: outcome.present.clone(),
            };
            let own = live.get(field.as_str()).map_or(&[][..], Vec::as_slice);
            if !conflict.is_about_removal() {
                let sides = own.iter().map(|one| self.side(one.change, one.value.clone().into_owned()));
                conflict.sides = sides.collect::<Result<_>>()?;
                return Ok(conflict);
            }
            let remover = own.iter().find(|one| *one.value != true).map(|one| one.change);
            let child = if is_held { self.a_child(record)? } else { None };
            let is_about = |other: &str| entry_of(field).is_none_or(|entry| Some(entry) == entry_of(other));
            let edits = live.iter().filter(|(other, _)| is_about(other)).flat_map(|(_, values)| values);
            let is_removal =
                |change: &Change| remover.is_some_and(|remover| remover.operation == change.operation);
            let edits = edits.map(|one| one.change).filter(|change| !is_removal(change));
            // The log does not say which edit the remover missed. The likeliest is someone else's newest.
            let mut keepers = Vec::new();
            for change in child.iter().flat_map(RecordLog::all).chain(edits.filter(|_| child.is_none())) {
                keepers.push((
                    Some(change.author) != remover.map(|remover| remover.author),
                    self.side(change, true.into())?,
                ));
            }
            conflict.sides.extend(
                keepers
                    .into_iter()
                    .max_by_key(|(is_other, side)| (*is_other, side.time_ms))
                    .map(|(_, side)| side),
            );
            conflict.sides.extend(remover.map(|remover| self.side(remover, false.into())).transpose()?);
            Ok(conflict)
        };
        outcome.conflicts.iter().map(conflict).collect()
    }

    /// The record as it was here before each merge that has changed it since it was last edited here.
    pub fn before_merges<R: Record>(self, id: R::Id) -> Result<Vec<R>> {
        let Some(log) = self.log(id.into())? else { return Ok(Vec::new()) };
        let edited = log.all().filter(|change| change.arrived_with.is_none()).map(Change::entered).max();
        let merges: BTreeSet<i64> = log.all().filter_map(|change| change.arrived_with).collect();
        let states = merges.into_iter().filter(|&merge| Some(merge) > edited);
        let states = states.map(|merge| log.only(|change| change.entered() < merge).outcome().present);
        states.filter(is_live).map(|state| fields::join(id.into(), &state)).collect()
    }

    fn side(self, change: &Change, value: Value) -> Result<Side> {
        let sql =
            "SELECT name, time_ms, label FROM operation JOIN person ON person.id = author WHERE seq = ?";
        let (author, time_ms, label) =
            self.connection.prepare_cached(sql)?.query_row([change.operation_seq], |row| row.try_into())?;
        Ok(Side { value, author, time_ms, label })
    }

    fn a_child(self, parent: RawId) -> Result<Option<RecordLog>> {
        let mut query =
            self.connection.prepare_cached("SELECT min(id) FROM record WHERE parent = ? AND live")?;
        let child: Option<_> = query.query_row([parent.0], |row| row.get(0)).optional()?.flatten();
        Ok(child.map(|child| self.log(RawId(child))).transpose()?.flatten())
    }
}

impl Edit<'_> {
    /// Takes one of the conflict's sides. Removing a record removes what rests on it.
    pub fn settle(&mut self, conflict: &Conflict, side: &Side) -> Result<()> {
        let Conflict { kind, record, field, fields, .. } = conflict;
        let mut changes = Fields::from([(field.clone(), side.value.clone())]);
        if *field == EXISTS && side.value != true {
            return self.remove_with_children(*kind, *record);
        }
        if let Some((list, id)) = entry_of(field).filter(|_| field.ends_with(REMOVED)) {
            let stored = self.stored(*kind, *record)?;
            changes = if side.value == true {
                let order = format!("{list}{ORDER}");
                let listed = fields.get(&order).and_then(Value::as_array).into_iter().flatten().cloned();
                Fields::from([
                    (order.clone(), listed.chain([id.into()]).collect()),
                    (field.clone(), Value::Null),
                ])
            } else {
                Fields::from([(field.clone(), removal::digest(*kind, &stored.log.live_values(), field))])
            };
        }
        let stored = self.stored(*kind, *record)?;
        self.log_changes(stored, changes, None)
    }

    fn remove_with_children(&mut self, kind: Kind, id: RawId) -> Result<()> {
        let (mut waiting, mut seen) = (vec![(kind, id)], BTreeSet::new());
        while let Some((kind, id)) = waiting.pop() {
            if seen.insert(id) {
                let sql = "SELECT kind, id FROM record WHERE parent = ? AND live";
                for child in self.transaction.prepare_cached(sql)?.query_and_then([id.0], kind_and_id)? {
                    waiting.push(child?);
                }
                let stored = self.stored(kind, id)?;
                self.log_changes(stored, Fields::from([(EXISTS.into(), false.into())]), None)?;
            }
        }
        Ok(())
    }
}
