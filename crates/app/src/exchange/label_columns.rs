//! An item's labels as columns of a benchmark file. A column that does not fit its label stays an unknown one.

use clipwright_core::{
    asked::AskedOption,
    item::{ExtraColumn, Item},
    labels::Strategy,
};
use clipwright_formats::benchmark::literal;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Only those that are set. `for_authors` adds the narration, which gives the answer away.
pub fn of(item: &Item, as_asked: &[AskedOption], for_authors: bool) -> Vec<ExtraColumn> {
    let strategy =
        |asked: &AskedOption| item.options.iter().find(|option| Some(option.id) == asked.choice)?.strategy;
    let strategies: Vec<_> = as_asked.iter().map(strategy).collect();
    let by = item.drafted_by.clone().unwrap_or_default();
    let columns = [
        column("tags", &item.tags, !item.tags.is_empty()),
        column("task_type", &item.task_type, !item.task_type.is_empty()),
        column("audio_class", &item.audio_classes, !item.audio_classes.is_empty()),
        column("needs", &item.needs, item.needs.is_some()),
        column("strategies", &strategies, strategies.iter().any(Option::is_some)),
        column("drafted_by", &by.model, item.drafted_by.is_some()),
        column("drafted_with", &by.prompt, item.drafted_by.is_some()),
        column("narration", &item.narration, for_authors && !item.narration.is_empty()),
    ];
    columns.into_iter().flatten().collect()
}

/// Says whether the column was one of ours.
pub fn take(item: &mut Item, column: &ExtraColumn) -> bool {
    let text = || Some(column.text.clone()).filter(|_| !column.is_json);
    let taken = match column.name.as_str() {
        "tags" => list(column).map(|tags| item.tags = tags),
        "task_type" => text().map(|text| item.task_type = text),
        "audio_class" => list(column).map(|classes| item.audio_classes = classes),
        "needs" => serde_json::from_value(Some(column.text.as_str()).filter(|text| !text.is_empty()).into())
            .ok()
            .map(|needs| item.needs = needs),
        "strategies" => list::<Option<Strategy>>(column)
            .filter(|list| list.is_empty() || list.len() == item.options.len())
            .map(|list| {
                item.options.iter_mut().zip(list).for_each(|(option, strategy)| option.strategy = strategy);
            }),
        "drafted_by" | "drafted_with" if column.text.is_empty() => Some(()),
        "drafted_by" => text().map(|model| item.drafted_by.get_or_insert_default().model = model),
        "drafted_with" => text().map(|prompt| item.drafted_by.get_or_insert_default().prompt = prompt),
        "narration" => text().map(|text| item.narration = text),
        _ => None,
    };
    taken.is_some()
}

fn column(name: &str, value: &impl Serialize, is_set: bool) -> Option<ExtraColumn> {
    let (text, is_json) = match serde_json::to_value(value).ok().filter(|_| is_set)? {
        Value::String(text) => (text, false),
        other => (other.to_string(), true),
    };
    Some(ExtraColumn { name: name.to_owned(), text, is_json })
}

fn list<T: DeserializeOwned>(column: &ExtraColumn) -> Option<Vec<T>> {
    let as_python = || serde_json::from_value(literal::parse(&column.text)?).ok();
    if column.text.is_empty() {
        Some(Vec::new())
    } else {
        serde_json::from_str(&column.text).ok().or_else(as_python)
    }
}
