//! What an entry says beyond the columns that a format has itself.

use std::collections::HashSet;

use clipwright_core::text::fold;
use serde_json::{Map, Value};

use crate::benchmark::{
    Entry,
    columns::{Columns, Role},
};

/// The further columns of a whole file, in the order of their first use.
pub struct Extras(Vec<Extra>);

struct Extra {
    name: String,
    heading: String,
}

impl Extras {
    /// `own` are the format's columns. Those in `taken` it writes in its own way, or not at all.
    pub fn new<T: AsRef<str>>(entries: &[Entry], own: &[T], taken: &[&str]) -> Self {
        let own: Vec<String> = own.iter().map(|name| name.as_ref().to_owned()).collect();
        let mut seen: HashSet<&str> = taken.iter().copied().collect();
        let parts = PARTS.into_iter().filter(|name| entries.iter().any(|entry| part(entry, name).is_some()));
        let parts = parts.filter(|name| !own.iter().any(|own| own == name) && !taken.contains(name));
        let parts: Vec<_> = parts.map(|name| Extra { name: name.into(), heading: name.into() }).collect();
        let names = entries.iter().flat_map(|entry| &entry.extra).map(|column| column.name.as_str());
        let imported = names
            .filter(|name| seen.insert(name))
            .map(|name| Extra { name: name.into(), heading: heading(name, &own) });
        Self(parts.into_iter().chain(imported).collect())
    }

    pub fn headings(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|extra| extra.heading.clone())
    }

    /// All of a format's columns, for one that takes nothing apart.
    pub fn after<T: AsRef<str>>(own: &[T], entries: &[Entry]) -> Vec<String> {
        let further = Self::new(entries, own, &[]);
        own.iter().map(|name| name.as_ref().to_owned()).chain(further.headings()).collect()
    }

    /// One text for each column.
    pub fn cells(&self, entry: &Entry) -> impl Iterator<Item = String> {
        self.0.iter().map(|extra| {
            let imported = entry.column(&extra.name).map(String::from);
            imported.or_else(|| part(entry, &extra.name).map(text_of)).unwrap_or_default()
        })
    }

    /// Those that the entry has, in the types that they came in.
    pub fn add_to(&self, object: &mut Map<String, Value>, entry: &Entry) {
        for extra in &self.0 {
            let imported = entry.extra.iter().find(|column| column.name == extra.name).map(|column| {
                let typed = column.is_json.then(|| serde_json::from_str(&column.text).ok()).flatten();
                typed.unwrap_or_else(|| column.text.as_str().into())
            });
            object.extend(
                imported.or_else(|| part(entry, &extra.name)).map(|value| (extra.heading.clone(), value)),
            );
        }
    }
}

const PARTS: [&str; 4] = ["stream", "start_ns", "end_ns", "notes"];

fn part(entry: &Entry, name: &str) -> Option<Value> {
    Some(match name {
        "stream" => entry.evidence?.stream?.into(),
        "start_ns" => entry.evidence?.span.start_ns.into(),
        "end_ns" => entry.evidence?.span.end_ns.into(),
        "notes" => entry.notes.as_deref()?.into(),
        _ => return None,
    })
}

pub fn text_of(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// An imported column must not pass for one of the format's own, with us or with a harness.
fn heading(name: &str, own: &[String]) -> String {
    let columns = Columns::new(&[own, &[name.to_owned()]].concat(), &[]);
    let without = Columns::new(own, &[]);
    let is_mistaken = columns.roles[..own.len()] != without.roles
        || columns.fault() != without.fault()
        || !matches!(columns.roles[own.len()], Role::Keep | Role::MediaKind);
    match is_mistaken || own.iter().any(|own| fold(own) == fold(name)) {
        true => format!("{name} (imported)"),
        false => name.to_owned(),
    }
}
