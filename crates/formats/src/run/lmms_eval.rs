//! lmms-eval's `DATE_samples_TASK.jsonl`, and the `DATE_results.json` beside it.

use clipwright_core::scoring::{Facet, Row};
use serde_json::{Map, Value};

use super::{fields, keys::Unread};
use crate::{bare, json};

pub(super) fn recognises(sample: &Map<String, Value>) -> bool {
    sample.contains_key("filtered_resps") || sample.contains_key("resps") && sample.contains_key("doc_id")
}

/// From version 0.4 a sample has no `doc`, so its options come from its prompt and its id from a metric.
pub(super) fn row(mut sample: Map<String, Value>, place: usize, unread: &mut Unread) -> Result<Row, String> {
    let mut take = |name: &str| sample.shift_remove(name).unwrap_or_default();
    // `resps` is there only where a filter changed it, and is what the model wrote.
    let (raw, filtered) = (take("resps"), take("filtered_resps"));
    let reply = only_text(if raw.is_null() { filtered } else { raw })?;
    let prompt = first_text(&take("input")).or_else(|| first_text(&take("arguments"))).unwrap_or_default();
    let place = take("doc_id").as_u64().map_or(place, |number| number as usize);
    let mut members = vec![("prediction".to_owned(), reply), ("prompt".to_owned(), prompt.into())];
    let (target, reply_tokens) = (take("target"), take("token_counts")[0]["output_tokens"].as_u64());
    // WorldSense's task lacks a `!function`, so its logs have the function's name where the key should be.
    let lacks_key = target.as_str().is_some_and(|text| text.contains("doc_to_"));
    if let Value::Object(doc) = take("doc") {
        members.extend(doc);
    }
    members.extend((!lacks_key).then(|| ("target".to_owned(), target)));
    for (metric, value) in sample {
        let Value::Object(parts) = value else { continue };
        let is_wanted = |name: &str| {
            matches!(bare(name).as_str(), "questionid" | "id" | "index" | "multiselect" | "gtanswer")
                || Facet::of_column(name).is_some()
        };
        members.extend(
            parts
                .into_iter()
                .filter(|(name, _)| is_wanted(name))
                .map(|(name, part)| (label_name(&metric, name), part)),
        );
    }
    unread.counts_from_zero = true;
    let mut row = Row { reply_tokens, ..fields::row_of(members, place, unread)? };
    // Its ids are row numbers too, which a project need not share, so the wording has to find the key.
    if lacks_key && row.key_text.is_none() && !row.options.is_empty() {
        row.place = Some(place);
    }
    Ok(row)
}

/// WorldSense's metric files the task under "category", and the task's domain under "domain".
fn label_name(metric: &str, name: String) -> String {
    match (metric, name.as_str()) {
        ("worldsense_score", "category") => "task_type".into(),
        ("worldsense_score", "domain") => "task_domain".into(),
        _ => name,
    }
}

/// A text, however many one-item lists it is in. Of repeated generations, the first.
fn only_text(value: Value) -> Result<Value, String> {
    match value {
        Value::Array(parts) if parts.len() > 1 && parts.iter().any(|part| !part.is_string()) => Err(
            "this sample holds the options' likelihoods, not a reply. Run the task with output_type generate_until.".into(),
        ),
        Value::Array(parts) => only_text(parts.into_iter().next().unwrap_or_default()),
        text => Ok(text),
    }
}

fn first_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Array(parts) => parts.iter().find_map(first_text),
        Value::Object(parts) => parts.values().find_map(first_text),
        _ => None,
    }
}

/// The name of the results file that belongs to a samples file.
pub fn results_name(samples_name: &str) -> Option<String> {
    samples_name.split_once("_samples_").map(|(date, _)| format!("{date}_results.json"))
}

#[derive(Default)]
pub struct Summary {
    pub model: Option<String>,
    /// Of the whole evaluation.
    pub seconds: Option<f64>,
    most_tokens: Option<u64>,
}

impl Summary {
    pub fn mark_cut_off(&self, rows: &mut [Row]) {
        for row in rows {
            row.cut_off |= row.reply_tokens.zip(self.most_tokens).is_some_and(|(used, most)| used >= most);
        }
    }
}

pub fn summary(results: &[u8], samples_name: &str) -> Summary {
    let results = json::parse_from_python(&String::from_utf8_lossy(results)).unwrap_or_default();
    let text = |name: &str| Some(fields::plain(results[name].clone())).filter(|text| !text.is_empty());
    let seconds = text("total_evaluation_time_seconds").and_then(|text| text.parse().ok());
    let task = samples_name.split_once("_samples_").map_or("", |(_, task)| task.trim_end_matches(".jsonl"));
    Summary {
        model: text("model_name"),
        seconds: seconds.filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0),
        most_tokens: results["configs"][task]["generation_kwargs"]["max_new_tokens"].as_u64(),
    }
}
