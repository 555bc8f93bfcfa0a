//! Inspect's logs: one JSON object, or an `.eval` archive with a file for each sample.

use std::io::{Read, Seek, SeekFrom};

use clipwright_core::scoring::{Reply, Row};
use serde_json::Value;
use zip::ZipArchive;

use super::{MAX_BYTES, RunFile, fields, keys};
use crate::{FormatError, bare, error::Warnings, json};

/// A log that was interrupted has only the second.
const HEADERS: [&str; 2] = ["header.json", "_journal/start.json"];
/// Clips hardly compress, so a log that holds them unpacks to a few times its size.
const MOST_UNPACKED_A_BYTE: u64 = 20;

pub fn recognises(log: &Value) -> bool {
    log["eval"].is_object() && log["plan"].is_object()
}

pub fn read(log: &Value, warnings: &mut Warnings) -> Result<RunFile, FormatError> {
    let samples = log["samples"].as_array().into_iter().flatten().enumerate();
    let rows = samples.map(|(place, sample)| row(log, sample, place)).collect::<Result<_, _>>()?;
    Ok(run(log, rows, warnings))
}

/// None for anything but an `.eval` archive.
pub fn read_archive(
    mut file: impl Read + Seek,
    warnings: &mut Warnings,
) -> Result<Option<RunFile>, FormatError> {
    let mut start = [0; 2];
    let size = file.read_exact(&mut start).and_then(|()| file.seek(SeekFrom::End(0))).unwrap_or(0);
    let Some(Ok(mut archive)) = (&start == b"PK").then(|| ZipArchive::new(file)) else { return Ok(None) };
    let Some(header) = HEADERS.iter().find_map(|name| archive.index_for_name(name)) else { return Ok(None) };
    let (parts, mut left) = (archive.len(), MAX_BYTES.max(size.saturating_mul(MOST_UNPACKED_A_BYTE)));
    let too_large = || {
        FormatError::new(format!(
            "the log unpacks to more than the limit of {} MB for one sample, or for all questions and replies. Run \
             Inspect with --no-log-images, or on fewer samples.",
            MAX_BYTES >> 20
        ))
    };
    let mut part = |at: usize, is_wanted: fn(&str) -> bool| -> Result<Option<Value>, FormatError> {
        let damaged = |cause: String| {
            FormatError::new(format!("this Inspect log is damaged ({cause}). Copy it again."))
        };
        let file = archive.by_index(at).map_err(|error| damaged(error.to_string()))?;
        if !file.enclosed_name().is_some_and(|name| is_wanted(&name.to_string_lossy())) {
            return Ok(None);
        }
        left = left.checked_sub(file.size()).filter(|_| file.size() <= MAX_BYTES).ok_or_else(too_large)?;
        let (size, mut text) = (file.size(), String::new());
        file.take(size).read_to_string(&mut text).map_err(|error| damaged(error.to_string()))?;
        json::parse_from_python(&text).map(Some).map_err(|error| damaged(error.message))
    };
    let log = part(header, |_| true)?.unwrap_or_default();
    let (mut rows, mut room) = (Vec::new(), MAX_BYTES);
    for at in 0..parts {
        if let Some(sample) = part(at, |name| name.starts_with("samples") && name.ends_with(".json"))? {
            let row = row(&log, &sample, rows.len())?;
            let texts = row.options.iter().chain([&row.stem, &row.reasoning]).map(String::len);
            room =
                room.checked_sub((texts.sum::<usize>() + row.text().len()) as u64).ok_or_else(too_large)?;
            rows.push((sample["epoch"].as_u64(), row));
        }
    }
    // The archive has them in the order in which they finished.
    rows.sort_by(|(epoch, a), (other, b)| {
        (epoch, a.name.len(), &a.name).cmp(&(other, b.name.len(), &b.name))
    });
    Ok(Some(run(&log, rows.into_iter().map(|(_, row)| row).collect(), warnings)))
}

fn run(log: &Value, rows: Vec<Row>, warnings: &mut Warnings) -> RunFile {
    if log["status"] != "success" {
        warnings.add("Inspect did not finish this run, so it may lack questions");
    }
    let text = |value: &Value| value.as_str().filter(|text| !text.is_empty()).map(str::to_owned);
    let period = text(&log["stats"]["started_at"]).zip(text(&log["stats"]["completed_at"]));
    RunFile { rows, model: text(&log["eval"]["model"]), period }
}

fn row(log: &Value, sample: &Value, place: usize) -> Result<Row, FormatError> {
    let content = &sample["output"]["choices"][0]["message"]["content"];
    let last_question = |messages: &Value| {
        let asked = messages
            .as_array()
            .and_then(|messages| messages.iter().rfind(|message| message["role"] == "user"));
        text_of(asked.map_or(messages, |message| &message["content"]), "text", sample)
    };
    let reply = Some(text_of(content, "text", sample)).filter(|text| !text.is_empty());
    let mut members: Vec<(String, Value)> = [
        ("id", sample["id"].clone()),
        ("question", last_question(&sample["input"]).into()),
        ("choices", sample["choices"].clone()),
        ("answer", sample["target"].clone()),
        (
            "prediction",
            reply.unwrap_or_else(|| text_of(&sample["output"]["completion"], "text", sample)).into(),
        ),
        (
            "thinking",
            if content.is_array() { text_of(content, "reasoning", sample).into() } else { Value::Null },
        ),
    ]
    .map(|(name, value)| (name.to_owned(), value))
    .into();
    members.extend(sample["metadata"].as_object().cloned().unwrap_or_default());
    let is_stated = members.iter().any(|(name, _)| bare(name) == "multiselect");
    let mut row = keys::alone(|unread| fields::row_of(members, place, unread))
        .map_err(|message| FormatError::new(format!("sample {}: {message}", sample["id"])))?;
    let asks_for_several = log["plan"]["steps"]
        .as_array()
        .into_iter()
        .flatten()
        .any(|step| step["params"]["multiple_correct"] == true);
    row.multi_select |= !is_stated && (asks_for_several || super::prompt::allows_several(&row.stem));
    let stop_reason = sample["output"]["choices"][0]["stop_reason"].as_str();
    let is_stopped = sample["limit"].is_object() && stop_reason.is_none();
    row.cut_off = is_stopped || matches!(stop_reason, Some("max_tokens" | "model_length"));
    let error = sample["error"]["message"].as_str().or(sample["output"]["error"].as_str());
    if let Some(error) = error.filter(|_| row.text().trim().is_empty()) {
        row.reply = Reply::Failed(error.to_owned());
    }
    Ok(row)
}

/// A message's content is a text, or a list of parts of several kinds. Long ones may be kept apart, as attachments.
fn text_of(content: &Value, kind: &str, sample: &Value) -> String {
    match content {
        Value::String(text) => {
            let attached =
                text.strip_prefix("attachment://").and_then(|hash| sample["attachments"][hash].as_str());
            attached.unwrap_or(text).to_owned()
        }
        Value::Array(parts) => {
            let of_kind = parts.iter().filter(|part| part["type"] == kind && part["redacted"] != true);
            of_kind.map(|part| text_of(&part[kind], kind, sample)).collect::<Vec<_>>().join("\n")
        }
        _ => String::new(),
    }
}
