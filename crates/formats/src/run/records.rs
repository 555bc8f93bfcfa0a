//! Replies in JSON: one record a line, a list of them, or an object of them by id, as NExT-QA has it.

use clipwright_core::scoring::{Letters, Reply, Row};
use serde_json::{Map, Value};

use super::{
    columns::{Columns, Role},
    fields, lmms_eval,
};
use crate::{FormatError, json};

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

pub fn read(values: Vec<(usize, Value)>) -> Result<Vec<Row>, FormatError> {
    let (is_alone, mut rows) = (values.len() == 1, Vec::new());
    for (line, value) in values {
        let added = match value {
            Value::Object(by_id) if is_alone && !is_record(&by_id) => {
                by_id.into_iter().try_for_each(|(id, value)| add_by_id(&mut rows, id, value))
            }
            value => add(&mut rows, value, &[]),
        };
        added.map_err(|message| match is_alone {
            true => FormatError::new(format!("record {}: {message}", rows.len() + 1)),
            false => FormatError::at(line, message),
        })?;
    }
    Ok(rows)
}

fn is_record(members: &Map<String, Value>) -> bool {
    let columns = Columns::new(members.keys().map(String::as_str).take(crate::sheet::MAX_COLUMNS));
    lmms_eval::recognises(members)
        || [Role::Reply, Role::Stem, Role::Answer].into_iter().any(|role| columns.has(role))
}

/// `shared` is what a Video-MME result says of the video that its questions are listed under.
fn add(rows: &mut Vec<Row>, value: Value, shared: &[(String, Value)]) -> Result<(), String> {
    match value {
        Value::Array(records) => records.into_iter().try_for_each(|record| add(rows, record, shared)),
        Value::Object(members) if lmms_eval::recognises(&members) => {
            rows.push(lmms_eval::row(members, rows.len())?);
            Ok(())
        }
        Value::Object(mut members) => match members.shift_remove("questions").filter(Value::is_array) {
            Some(questions) => {
                let labels = members
                    .into_iter()
                    .filter(|(name, _)| clipwright_core::scoring::Facet::of_column(name).is_some());
                add(rows, questions, &labels.collect::<Vec<_>>())
            }
            None => {
                rows.push(fields::row_of(
                    members.into_iter().chain(shared.iter().cloned()).collect(),
                    rows.len(),
                    false,
                )?);
                Ok(())
            }
        },
        _ => {
            Err("this is not a record with an id and a prediction. Check that it is the file you meant."
                .into())
        }
    }
}

fn add_by_id(rows: &mut Vec<Row>, id: String, value: Value) -> Result<(), String> {
    let members = match value {
        // A list under a name such as "results".
        Value::Array(records) if records.first().is_some_and(Value::is_object) => {
            return add(rows, records.into(), &[]);
        }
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
            Row { name: id, offered, keys: Letters::at(key), reply, ..Row::default() }
        }
        _ => fields::row_of(
            [("id".to_owned(), id.into())].into_iter().chain(members).collect(),
            rows.len(),
            false,
        )?,
    };
    rows.push(row);
    Ok(())
}
