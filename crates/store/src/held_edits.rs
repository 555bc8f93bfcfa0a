//! Edits to questions that were made in a packet for rating. A merge leaves them out, and adds suggestions instead.

use std::collections::{HashMap, HashSet};

use clipwright_core::{
    id::RawId,
    item::Item,
    review::{Content, Suggestion},
};
use rusqlite::Connection;

use crate::{
    Edit, Kind, Result,
    fields::{self, Fields},
    log::{Change, RecordLog},
};

/// How the label of such a packet's first operation begins, since format 2.
pub const HANDED_OUT_TO_RATE: &str = "Hand out to ";
/// The seq of that operation.
const HANDING_OUT: i64 = 1;

#[derive(Default)]
pub(crate) struct HeldEdits {
    /// For each item, the packet's operations whose changes to its content stay out.
    operations: HashMap<RawId, HashSet<i64>>,
    pub suggestions: Vec<Suggestion>,
}

impl HeldEdits {
    pub fn includes(&self, record: RawId, field: &str, operation: i64) -> bool {
        self.operations.get(&record).is_some_and(|held| held.contains(&operation))
            && Content::has_field(field)
    }
}

impl Edit<'_> {
    pub(crate) fn reviewers_edits(&self, other: &Connection) -> Result<HeldEdits> {
        let mut held = HeldEdits::default();
        let mut is_packet = other.prepare("SELECT 1 FROM operation WHERE seq = ? AND instr(label, ?) = 1")?;
        if !is_packet.exists((HANDING_OUT, HANDED_OUT_TO_RATE))? {
            return Ok(held);
        }
        let mut edited = other.prepare(
            "SELECT id, seq FROM record WHERE kind = ? AND live AND EXISTS
                 (SELECT 1 FROM change WHERE record = seq AND coalesce(arrived_with, operation) > ?)",
        )?;
        for row in
            edited.query_map((Kind::Item.name(), HANDING_OUT), |row| Ok((RawId(row.get(0)?), row.get(1)?)))?
        {
            let (id, seq) = row?;
            let (ours, theirs) = (self.read().log(id)?, RecordLog::read(other, Kind::Item, seq)?);
            let ours = ours.unwrap_or_else(|| RecordLog::empty(Kind::Item));
            let is_held = |field: &str, change: &Change| {
                Content::has_field(field)
                    && change.entered() > HANDING_OUT
                    && ours.change(field, change.operation).is_none()
                    && theirs.creations().all(|creation| creation.author != change.author)
            };
            let (mut rest, mut edits) = (theirs.clone(), Vec::new());
            for (field, changes) in &mut rest.changes {
                edits.extend(
                    changes
                        .extract_if(.., |change| is_held(field, change))
                        .map(|change| (field.clone(), change)),
                );
            }
            rest.changes.retain(|_, changes| !changes.is_empty());
            edits.sort_by_key(|(_, change)| change.operation_seq);
            held.operations.insert(id, edits.iter().map(|(_, change)| change.operation_seq).collect());
            held.suggestions.extend(suggestions(other, id, rest.outcome().present, &edits)?);
        }
        Ok(held)
    }
}

/// One for each turn that a person had at the item. `edits` are in order, each with its field.
fn suggestions(
    packet: &Connection,
    id: RawId,
    mut item: Fields,
    edits: &[(String, Change)],
) -> Result<Vec<Suggestion>> {
    let content = |item: &Fields| fields::join::<Item>(id, item).map(|item| Content::of(&item));
    let mut suggestions = Vec::new();
    for turn in edits.chunk_by(|(_, one), (_, next)| one.author == next.author) {
        let (before, Change { author, operation_seq, .. }) = (content(&item)?, &turn[turn.len() - 1].1);
        item.extend(turn.iter().map(|(field, change)| (field.clone(), change.value.clone())));
        let after = content(&item)?;
        let (author_name, time_ms) = packet.query_row(
            "SELECT name, time_ms FROM operation JOIN person ON person.id = author WHERE seq = ?",
            [operation_seq],
            |row| row.try_into(),
        )?;
        suggestions.extend((before != after).then(|| Suggestion {
            id: Suggestion::id_for(id.into(), *author, &before, &after),
            item: id.into(),
            author: *author,
            author_name,
            time_ms,
            before,
            after,
            ..Suggestion::default()
        }));
    }
    Ok(suggestions)
}
