//! Parquet, as Hugging Face keeps data sets. A row's number stands for its line.

use std::panic::{AssertUnwindSafe, catch_unwind};

use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::{
    file::reader::{FileReader, SerializedFileReader},
    record::Field,
};
use serde_json::Value;

use super::{Doubt, by_content, cell, collector::Collector};
use crate::{
    FormatError,
    benchmark::columns::Columns,
    sheet::{MAX_BYTES, MAX_COLUMNS, too_large},
};

pub fn read(bytes: &[u8], rows: &mut Collector<'_>) -> Result<(), FormatError> {
    // The library panics at types that it lacks, and at some damage.
    catch_unwind(AssertUnwindSafe(|| read_rows(bytes, rows)))
        .unwrap_or_else(|_| Err(damaged("a column of an unusual type")))
}

fn read_rows(bytes: &[u8], rows: &mut Collector<'_>) -> Result<(), FormatError> {
    let file = SerializedFileReader::new(bytes::Bytes::copy_from_slice(bytes)).map_err(damaged)?;
    let chunks = file.metadata().row_groups().iter().flat_map(|group| group.columns());
    let stated = chunks
        .map(|chunk| chunk.uncompressed_size().max(chunk.num_values().saturating_mul(8)).unsigned_abs());
    if stated.fold(0, u64::saturating_add) > MAX_BYTES {
        return Err(too_large());
    }
    let fields = file.metadata().file_metadata().schema().get_fields();
    if fields.len() > MAX_COLUMNS {
        return Err(FormatError::new(format!("the file has more than {MAX_COLUMNS} columns. Remove some.")));
    }
    let names: Vec<String> = fields.iter().map(|field| field.name().to_owned()).collect();
    let mut columns = Columns::new(&names, &rows.reading.columns);

    // A dictionary lets one long text stand in every row.
    let mut unpacked = 0;
    let mut table = file.get_row_iter(None).map_err(damaged)?.map(|row| {
        let cells: Vec<Value> =
            row.map_err(damaged)?.get_column_iter().map(|(_, field)| value(field, &mut unpacked)).collect();
        if unpacked as u64 > MAX_BYTES { Err(too_large()) } else { Ok(cells) }
    });
    let first: Vec<_> = table.by_ref().take(by_content::ROWS).collect::<Result<_, _>>()?;
    by_content::correct(&mut columns, &first.iter().map(Vec::as_slice).collect::<Vec<_>>());
    rows.doubt = columns.fault().map(|fault| Doubt::Columns(FormatError::new(fault)));
    let mut table = first.into_iter().map(Ok).chain(table).zip(1..);
    table.try_for_each(|(cells, line)| rows.add(line, &columns, &cells?))
}

fn value(field: &Field, unpacked: &mut usize) -> Value {
    match field {
        Field::Null => Value::Null,
        Field::Bool(truth) => (*truth).into(),
        Field::Str(text) => {
            *unpacked += text.len();
            text.as_str().into()
        }
        Field::Bytes(bytes) => {
            *unpacked += bytes.len();
            let embedded = |_| format!("data:;base64,{}", BASE64_STANDARD.encode(bytes.data()));
            std::str::from_utf8(bytes.data()).map_or_else(embedded, String::from).into()
        }
        Field::ListInternal(list) => list.elements().iter().map(|element| value(element, unpacked)).collect(),
        Field::MapInternal(map) => {
            let entries = map.entries().iter();
            entries
                .map(|(name, field)| {
                    (cell::plain(&value(name, unpacked)).into_owned(), value(field, unpacked))
                })
                .collect()
        }
        Field::Group(group) => {
            let mut group: Value =
                group.get_column_iter().map(|(name, field)| (name.clone(), value(field, unpacked))).collect();
            // Hugging Face's pictures, videos and sounds: the file itself, or else its path.
            match (group.get("bytes"), group.get("path")) {
                (Some(Value::Null), Some(_)) => group["path"].take(),
                (Some(_), Some(_)) => group["bytes"].take(),
                _ => group,
            }
        }
        Field::Float(number) => number.to_string().parse::<f64>().ok().into(),
        Field::Double(number) => (*number).into(),
        other => {
            let text = other.to_string();
            text.parse::<i64>().map_or_else(|_| text.into(), Value::from)
        }
    }
}

fn damaged(cause: impl std::fmt::Display) -> FormatError {
    FormatError::new(format!(
        "this Parquet file cannot be read ({cause}). Download it again, or save it as JSON Lines."
    ))
}
