//! A judge's verdicts: a table with ids, and a column `consistency`, `adherence` or both.

use clipwright_core::scoring::Aspect;

use super::{
    columns::{Columns, Role},
    fields::truth,
};
use crate::{FormatError, Read, bare, sheet};

/// One column: each row's id, and whether its reply passed.
pub struct Column {
    pub aspect: Aspect,
    pub passed: Vec<(String, Option<bool>)>,
}

pub fn read(bytes: &[u8]) -> Result<Read<Vec<Column>>, FormatError> {
    let id_in = |names: &[String]| Columns::new(names.iter().map(String::as_str)).of(Role::Id);
    let fit = |names: &[String]| {
        usize::from(id_in(names).is_some() && names.iter().any(|name| aspect_of(name).is_some()))
    };
    let Read { content, warnings } = sheet::read(bytes, fit)?;
    let Some((Some(id), table)) = content.map(|table| (id_in(&table.header.cells), table)) else {
        return Err(FormatError::new(
            "no header row was found. Verdicts are a table with a column “index” or “id”, and “consistency” or “adherence”.",
        ));
    };
    fn cell(row: &sheet::Row, at: usize) -> &str {
        row.cells.get(at).map_or("", |cell| cell.trim())
    }
    let mut columns: Vec<Column> = Vec::new();
    for (at, name) in table.header.cells.iter().enumerate() {
        let Some(aspect) = aspect_of(name) else { continue };
        if columns.iter().any(|column| column.aspect == aspect) {
            return Err(FormatError::at(
                table.header.line,
                format!("two columns mean “{name}”. Rename or remove one."),
            ));
        }
        let verdict = |row: &sheet::Row| match truth(cell(row, at)) {
            Ok(passed) => Ok((cell(row, id).to_owned(), passed)),
            Err(found) => Err(FormatError::at(
                row.line,
                format!("{name} is “{found}”. Write true or false, or 1 or 0."),
            )),
        };
        let is_rule = |row: &&sheet::Row| {
            row.cells.iter().all(|cell| cell.chars().all(|c| matches!(c, '-' | '=' | ' ')))
        };
        let mut passed: Vec<_> =
            table.rows.iter().filter(|row| !is_rule(row)).map(verdict).collect::<Result<_, _>>()?;
        passed.retain(|(id, passed)| passed.is_some() || !id.is_empty());
        crate::benchmark::ids::restore_whole_numbers(passed.iter_mut().map(|(id, _)| id).collect());
        columns.push(Column { aspect, passed });
    }
    Ok(Read { content: columns, warnings })
}

fn aspect_of(name: &str) -> Option<Aspect> {
    match bare(name).as_str() {
        "consistency" | "consistent" => Some(Aspect::Consistency),
        "adherence" | "adherent" => Some(Aspect::Adherence),
        _ => None,
    }
}
