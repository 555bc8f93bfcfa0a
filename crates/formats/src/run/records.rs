//! Replies in JSON: one record a line, lists of them under any names, or an object of them by id.

use clipwright_core::scoring::{Facet, Letters, Reply, Row};
use serde_json::{Map, Value};

use super::{
    columns::{Columns, Role},
    fields,
    keys::Unread,
    lmms_eval,
};
use crate::{FormatError, error::Warnings, json};

/// NExT-QA's predictions do not list their options, of which there are always this many.
const NEXT_QA_OPTIONS: usize = 5;

/// The file's outermost values, each with its line.
pub fn parse(text: &str) -> Result<Vec<(usize, Value)>, FormatError> {
    let (mut values, mut rest, mut line) = (Vec::new(), text, 1);
    loop {
        let start = rest.trim_start();
        line += rest[..rest.len() - start.len()].matches('\n').count();
        if start.is_empty() {
            return Ok(values);
        }
        // Python writes NaN, in one line of many or anywhere in a whole file.
        let (value, length) = json::parse_first(start, line).or_else(|error| {
            let ends = [start.find('\n'), Some(start.len())].into_iter().flatten();
            ends.into_iter()
                .find_map(|end| Some((json::parse_from_python(&start[..end]).ok()?, end)))
                .ok_or(error)
        })?;
        values.push((line, value));
        line += start[..length].matches('\n').count();
        rest = &start[length..];
    }
}

pub fn read(values: Vec<(usize, Value)>, warnings: &mut Warnings) -> Result<Vec<Row>, FormatError> {
    let (is_alone, mut records, mut lines) = (values.len() == 1, Records::default(), Vec::new());
    let error = |row: usize, line: usize, message: String| match is_alone {
        true => FormatError::new(format!("record {}: {message}", row + 1)),
        false => FormatError::at(line, message),
    };
    for (line, value) in values {
        let added = match value {
            Value::Object(by_id) if is_alone && !is_record(&by_id) && !by_id.values().any(holds_lists) => {
                by_id.into_iter().try_for_each(|(id, value)| records.add_by_id(id, value))
            }
            value => records.add(value, &[]),
        };
        added.map_err(|message| error(records.rows.len(), line, message))?;
        lines.resize(records.rows.len(), line);
    }
    let Records { mut rows, unread } = records;
    unread.settle(&mut rows, warnings).map_err(|(row, cause)| error(row, lines[row], cause))?;
    Ok(rows)
}

/// Whether it is a list of records, or a group with one somewhere inside.
fn holds_lists(value: &Value) -> bool {
    match value {
        Value::Array(records) => records.first().is_some_and(Value::is_object),
        Value::Object(members) => !is_record(members) && members.values().any(holds_lists),
        _ => false,
    }
}

fn is_record(members: &Map<String, Value>) -> bool {
    let columns = Columns::new(members.keys().map(String::as_str).take(crate::sheet::MAX_COLUMNS));
    lmms_eval::recognises(members)
        || [Role::Reply, Role::Stem, Role::Answer].into_iter().any(|role| columns.has(role))
}

#[derive(Default)]
struct Records {
    rows: Vec<Row>,
    unread: Unread,
}

impl Records {
    /// `shared` is what a Video-MME result says of the video that its questions are listed under.
    fn add(&mut self, value: Value, shared: &[(String, Value)]) -> Result<(), String> {
        let (place, unread) = (self.rows.len(), &mut self.unread);
        let row = match value {
            Value::Array(records) => {
                return records.into_iter().try_for_each(|record| self.add(record, shared));
            }
            Value::Object(members) if lmms_eval::recognises(&members) => {
                lmms_eval::row(members, place, unread)?
            }
            Value::Object(members) if !is_record(&members) && members.values().any(holds_lists) => {
                let (groups, mut labels): (Vec<_>, Vec<_>) =
                    members.into_iter().partition(|(_, value)| holds_lists(value));
                labels.retain(|(name, _)| Facet::of_column(name).is_some());
                labels.extend_from_slice(shared);
                return groups.into_iter().try_for_each(|(_, group)| self.add(group, &labels));
            }
            Value::Object(members)
                if members.get("questions").is_some_and(|list| *list == Value::Array(Vec::new())) =>
            {
                return Ok(());
            }
            Value::Object(members) => {
                fields::row_of(members.into_iter().chain(shared.iter().cloned()).collect(), place, unread)?
            }
            _ => {
                return Err(
                    "this is not a record with an id and a prediction. Check that it is the file you meant."
                        .into(),
                );
            }
        };
        self.rows.push(row);
        Ok(())
    }

    fn add_by_id(&mut self, id: String, value: Value) -> Result<(), String> {
        let members = match value {
            Value::Object(members) => members,
            reply => Map::from_iter([("prediction".to_owned(), reply)]),
        };
        let number = |name| fields::whole_number(&fields::plain(members.get(name)?.clone()));
        let row = match (members.get("prediction").filter(|_| members.len() == 2), number("answer")) {
            (Some(prediction), Some(key)) => {
                let offered = Letters::first(NEXT_QA_OPTIONS);
                if !offered.has(key) {
                    return Err(format!(
                        "the answer {key} is not one of NExT-QA's, which run from 0 to 4. Correct it."
                    ));
                }
                let letter = number("prediction")
                    .filter(|&picked| offered.has(picked))
                    .map(|picked| Letters::at(picked).to_string());
                let reply = Reply::Text(letter.unwrap_or_else(|| fields::plain(prediction.clone())));
                self.unread.add_keyed();
                Row { name: id, offered, keys: Letters::at(key), reply, ..Row::default() }
            }
            _ => fields::row_of(
                [("id".to_owned(), id.into())].into_iter().chain(members).collect(),
                self.rows.len(),
                &mut self.unread,
            )?,
        };
        self.rows.push(row);
        Ok(())
    }
}
