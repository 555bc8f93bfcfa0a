//! A record as separate fields, the unit of history, undo and conflict.
//!
//! A list whose entries have ids, such as an item's options, becomes `options/order` and one
//! `options/ID/NAME` for each part of each entry. So reordering and retyping never collide.

use std::collections::BTreeMap;

use clipwright_core::id::RawId;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Kind, Record, Result};

pub type Fields = BTreeMap<String, Value>;

/// `true` while the record is in the project. Removal changes this field alone.
pub const EXISTS: &str = "exists";
pub const ORDER: &str = "/order";

pub fn split(record: &impl Serialize) -> Result<Fields> {
    let mut fields = Fields::new();
    for (name, value) in members(serde_json::to_value(record)?) {
        match value {
            Value::Array(entries)
                if entries.iter().all(|entry| entry["id"].is_string()) && !entries.is_empty() =>
            {
                let order = entries.iter().map(|entry| entry["id"].clone()).collect();
                fields.insert(format!("{name}{ORDER}"), order);
                for entry in entries {
                    let prefix = format!("{name}/{}/", entry["id"].as_str().unwrap_or_default());
                    fields.extend(members(entry).map(|(part, value)| (format!("{prefix}{part}"), value)));
                }
            }
            // An empty list does not show which sort it is, so it stands for both.
            Value::Array(entries) if entries.is_empty() => {
                fields.insert(format!("{name}{ORDER}"), Value::Array(vec![]));
                fields.insert(name, Value::Array(entries));
            }
            value => {
                fields.insert(name, value);
            }
        }
    }
    Ok(fields)
}

/// The list and the id, if the field is a part of an entry.
pub fn entry_of(field: &str) -> Option<(&str, &str)> {
    let (list, rest) = field.split_once('/')?;
    Some((list, rest.split_once('/')?.0))
}

/// The fields of `wanted` that `present`, or failing that the defaults, do not hold already.
pub fn differences(wanted: Fields, present: &Fields, defaults: &Fields) -> Fields {
    let differs =
        |(name, value): &(String, Value)| present.get(name).or_else(|| defaults.get(name)) != Some(value);
    wanted.into_iter().filter(differs).collect()
}

pub fn join<R: Record>(id: RawId, fields: &Fields) -> Result<R> {
    Ok(R::deserialize(&assemble(R::KIND, id, fields))?)
}

/// The record as JSON, with any fields that this version does not know.
pub fn assemble(kind: Kind, id: RawId, fields: &Fields) -> Value {
    let mut object = Map::new();
    let is_member = |(name, _): &(&String, &Value)| !name.contains('/') && *name != EXISTS;
    for (name, value) in kind.defaults().iter().chain(fields).filter(is_member) {
        object.insert(name.clone(), value.clone());
    }
    for (name, order) in fields {
        if let (Some(list), Some(order)) = (name.strip_suffix(ORDER), order.as_array())
            && !order.is_empty()
        {
            let entries = order.iter().filter_map(Value::as_str).map(|id| entry(fields, list, id));
            object.insert(list.to_owned(), entries.collect());
        }
    }
    object.insert("id".into(), id.to_string().into());
    object.into()
}

/// Reads a stored record, giving their defaults to fields that were added after it was written.
pub fn parse<R: Record>(json: &str) -> Result<R> {
    serde_json::from_str(json).or_else(|_| {
        let mut object: Map<String, Value> = serde_json::from_str(json)?;
        for (name, value) in R::KIND.defaults() {
            object.entry(name).or_insert_with(|| value.clone());
        }
        Ok(serde_json::from_value(object.into())?)
    })
}

fn entry(fields: &Fields, list: &str, id: &str) -> Value {
    let prefix = format!("{list}/{id}/");
    let parts =
        fields.range(prefix.clone()..).map_while(|(name, value)| Some((name.strip_prefix(&prefix)?, value)));
    let mut entry: Map<_, _> = parts.map(|(part, value)| (part.to_owned(), value.clone())).collect();
    entry.insert("id".into(), id.into());
    entry.into()
}

fn members(value: Value) -> impl Iterator<Item = (String, Value)> {
    let object = if let Value::Object(object) = value { object } else { Map::new() };
    object.into_iter().filter(|(name, _)| name != "id")
}

#[cfg(test)]
mod tests {
    use clipwright_core::item::Item;

    #[test]
    fn a_record_from_before_a_field_existed_gets_its_default() {
        let item: Item =
            super::parse(r#"{"id": "000102030405060708090a0b0c0d0e0f", "stem": "Why?"}"#).unwrap();
        assert_eq!(item, Item { id: item.id, stem: "Why?".into(), ..Item::default() });
    }
}
