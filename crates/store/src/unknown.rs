//! Keeping the fields that a later version wrote and this one does not know.
//!
//! They are whatever a stored value loses when it is read into this version's types and written again.

use clipwright_core::id::RawId;
use serde_json::Value;

use crate::{Kind, Result, fields::Fields};

/// Gives `edited` the members that `stored` has and `known` lacks, at any depth. Says whether there were any.
pub fn carry(stored: &Value, known: &Value, edited: &mut Value) -> bool {
    let mut carried = false;
    match (stored, known, edited) {
        (Value::Object(stored), Value::Object(known), Value::Object(edited)) => {
            for (name, value) in stored {
                match (known.get(name), edited.get_mut(name)) {
                    (Some(known), Some(edited)) => carried |= carry(value, known, edited),
                    (None, None) => carried |= edited.insert(name.clone(), value.clone()).is_none(),
                    _ => {}
                }
            }
        }
        (Value::Array(stored), Value::Array(known), Value::Array(edited))
            if stored.len() == known.len() && has_unknown_entries(stored, known) =>
        {
            for (from, to) in pair_entries(known, edited) {
                carried |= carry(&stored[from], &known[from], &mut edited[to]);
            }
        }
        _ => {}
    }
    carried
}

/// Whether `stored` has a member that `known` lacks, at any depth.
pub fn has_unknown(stored: &Value, known: &Value) -> bool {
    match (stored, known) {
        (Value::Object(stored), Value::Object(known)) => {
            stored.iter().any(|(name, value)| known.get(name).is_none_or(|known| has_unknown(value, known)))
        }
        (Value::Array(stored), Value::Array(known)) => has_unknown_entries(stored, known),
        _ => false,
    }
}

fn has_unknown_entries(stored: &[Value], known: &[Value]) -> bool {
    stored.iter().zip(known).any(|(stored, known)| has_unknown(stored, known))
}

/// The place of each entry before and after an edit. An entry is known by its id, or else by being unchanged, or
/// else by its first member, which usually names it. As many left over on both sides were edited in place.
fn pair_entries(before: &[Value], after: &[Value]) -> Vec<(usize, usize)> {
    fn first(entry: &Value) -> Option<&Value> {
        entry.as_object()?.values().next()
    }
    let tests: [fn(&Value, &Value) -> bool; 2] =
        [|one, other| one == other, |one, other| first(one).is_some() && first(one) == first(other)];
    let (mut old, mut new): (Vec<_>, Vec<_>) = ((0..before.len()).collect(), (0..after.len()).collect());
    let mut pairs = Vec::new();
    for is_same in tests {
        old.retain(|&from| {
            let found = new.iter().position(|&to| match before[from].get("id") {
                Some(id) => after[to].get("id") == Some(id),
                None => is_same(&before[from], &after[to]),
            });
            pairs.extend(found.map(|at| (from, new.remove(at))));
            found.is_none()
        });
    }
    if old.len() == new.len() {
        pairs.extend(old.into_iter().zip(new).filter(|&(from, _)| before[from].get("id").is_none()));
    }
    pairs
}

/// An object is logged as one value, so a change to it must bring along what is unknown inside it. Drops the
/// changes that then turn out to be none, and says whether anything was carried.
pub fn carry_into_changes(kind: Kind, id: RawId, present: &Fields, changes: &mut Fields) -> Result<bool> {
    fn holds_object(value: &Value) -> bool {
        value.is_object() || value.as_array().is_some_and(|entries| entries.iter().any(holds_object))
    }
    if !changes.keys().filter_map(|field| present.get(field)).any(holds_object) {
        return Ok(false);
    }
    let (known, mut carried) = (kind.known_fields(id, present)?, false);
    changes.retain(|field, edited| {
        let Some((stored, known)) = present.get(field).zip(known.get(field)) else { return true };
        carried |= carry(stored, known, edited);
        edited != stored
    });
    Ok(carried)
}
