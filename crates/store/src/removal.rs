//! Telling an edit against a removal. A removal holds a digest of what it removed; if a merge makes the content
//! differ from that, someone edited it meanwhile.
//!
//! For a record the digest is the value of `exists`. For an entry of a list it is that of `LIST/ID/removed`.

use clipwright_core::id::RawId;
use serde_json::Value;

use crate::{
    Kind,
    fields::{EXISTS, Fields, ORDER, entry_of},
    log::LiveValues,
};

pub const REMOVED: &str = "/removed";

fn is_listed(live: &LiveValues, list: &str, id: &str) -> bool {
    let mut orders = live.get(&*format!("{list}{ORDER}")).into_iter().flatten();
    orders.any(|order| order.value.as_array().is_some_and(|ids| ids.iter().any(|listed| listed == id)))
}

/// The `removed` fields of the entries that `changes` takes out of their lists.
pub fn entries_dropped(present: &Fields, changes: &Fields) -> Vec<String> {
    let mut dropped = Vec::new();
    for (field, order) in changes {
        let before = present.get(field).and_then(Value::as_array);
        if let (Some(list), Some(before), Some(after)) = (field.strip_suffix(ORDER), before, order.as_array())
        {
            let gone = before.iter().filter(|id| !after.contains(id)).filter_map(Value::as_str);
            dropped.extend(gone.map(|id| format!("{list}/{id}{REMOVED}")));
        }
    }
    dropped
}

/// Whether the field is part of what people see, and the same for all of them.
pub fn is_content(kind: Kind, live: &LiveValues, field: &str) -> bool {
    field != EXISTS
        && !field.ends_with(REMOVED)
        && !kind.is_local(field)
        && entry_of(field).is_none_or(|(list, id)| is_listed(live, list, id))
}

/// What removing writes to `field`, which is `exists` or an entry's `removed`. Files hold these digests, so the
/// recipe must never change. Defaults are left out, so that a new field does not change them either.
pub fn digest(kind: Kind, live: &LiveValues, field: &str) -> Value {
    // An edit to an entry that had been removed is still an edit to the record.
    let is_edited_though_removed =
        |(list, id): (&str, &str)| is_contested(kind, live, &format!("{list}/{id}{REMOVED}"));
    let covers = |other: &str| match entry_of(field) {
        _ if other.ends_with(REMOVED) => false,
        None => is_content(kind, live, other) || entry_of(other).is_some_and(is_edited_though_removed),
        entry => entry == entry_of(other),
    };
    let mut parts = Vec::new();
    for (&name, values) in live.iter().filter(|(name, _)| covers(name)) {
        let default = kind.defaults().get(name).unwrap_or(&Value::Null);
        let set = values.iter().filter(|one| *one.value != *default);
        parts.extend(set.map(|one| format!("{name}={}", one.value)));
    }
    parts.sort();
    RawId::derive(&parts.iter().map(String::as_bytes).collect::<Vec<_>>()).to_string().into()
}

/// Whether someone edited against the removal that `field` holds, or took it back.
fn is_contested(kind: Kind, live: &LiveValues, field: &str) -> bool {
    let Some(values) = live.get(field) else { return false };
    // Format 1 wrote `false`, which says nothing of the content.
    let was_edited = || {
        values.iter().all(|one| one.value.is_string()) && {
            let now = digest(kind, live, field);
            values.iter().all(|one| *one.value != now)
        }
    };
    match entry_of(field) {
        None => values.len() > 1 && values.iter().any(|one| *one.value == true) || was_edited(),
        Some((list, id)) => !is_listed(live, list, id) && was_edited(),
    }
}

/// The fields of the removals that are in conflict.
pub fn contested(kind: Kind, live: &LiveValues) -> Vec<String> {
    let removals = live
        .keys()
        .filter(|field| **field == EXISTS || field.ends_with(REMOVED) && entry_of(field).is_some());
    removals.filter(|field| is_contested(kind, live, field)).map(|field| (*field).to_owned()).collect()
}
