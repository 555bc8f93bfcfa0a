//! Label Studio's tasks. The answer is the one in a task's data, or else the one that its annotators agree on.

use serde_json::{Map, Value, value::RawValue};

use super::cell;

pub fn is_task(members: &[(String, &RawValue)]) -> bool {
    let has = |wanted: &str| members.iter().any(|(name, _)| name == wanted);
    let has_data = members.iter().any(|(name, value)| name == "data" && value.get().starts_with('{'));
    has_data && (members.len() == 1 || ["id", "annotations", "predictions"].into_iter().any(has))
}

pub fn record(mut task: Map<String, Value>, mut warn: impl FnMut(&str)) -> Map<String, Value> {
    let Some(Value::Object(mut record)) = task.shift_remove("data") else { return task };
    if let Some(id) = task.shift_remove("id") {
        record.entry("id").or_insert(id);
    }
    // What our own tasks have for the labelling screen alone.
    if record.shift_remove("instruction").is_some() && record.contains_key("media") {
        record.retain(|name, _| !["video", "image", "audio", "player"].contains(&name.as_str()));
    }
    for name in ["video", "image", "audio"] {
        if let Some(Value::String(address)) = record.get_mut(name) {
            *address = local_path(address);
        }
    }
    if record.get("answer").is_none_or(|answer| cell::list(answer).is_empty()) {
        let mut answers = chosen(task.get("annotations").unwrap_or(&Value::Null));
        answers.dedup();
        if answers.len() > 1 {
            warn("the annotators chose different answers, so none was taken");
            answers.clear();
        }
        record.insert("answer".into(), answers.pop().unwrap_or_default().into());
    }
    record
}

/// Each annotator's choices, in one order.
fn chosen(annotations: &Value) -> Vec<Vec<String>> {
    let done =
        annotations.as_array().into_iter().flatten().filter(|annotation| annotation["was_cancelled"] != true);
    let choices = |annotation: &Value| {
        let mut results = annotation["result"].as_array()?.iter();
        let mut choices = cell::list(results.find_map(|result| result["value"].get("choices"))?);
        choices.sort();
        Some(choices)
    };
    done.filter_map(choices).collect()
}

/// Label Studio serves files from its own computer as `/data/local-files/?d=PATH`.
fn local_path(address: &str) -> String {
    let Some((_, escaped)) = address.split_once("/data/local-files/?d=") else { return address.to_owned() };
    percent_encoding::percent_decode_str(escaped).decode_utf8_lossy().into_owned()
}
