//! Replies in a table: VLMEvalKit's and ShotBench's workbooks, or anyone's CSV.

use clipwright_core::text::excerpt;
use serde_json::Value;

use super::{
    RunFile,
    columns::{Columns, Role},
    keys::Unread,
};
use crate::{FormatError, Read, error::Warnings, sheet};

/// A row that has none of these filled is a section's title or a total.
const CONTENT: [Role; 7] =
    [Role::Stem, Role::Prompt, Role::Options, Role::Option(0), Role::Answer, Role::Reply, Role::Error];

pub fn read(bytes: &[u8]) -> Result<Read<RunFile>, FormatError> {
    let columns_of = |names: &[String]| Columns::new(names.iter().map(String::as_str));
    let fit = |names: &[String]| match columns_of(names) {
        columns if columns.known() < 2 => 0,
        columns => columns.known() + if columns.has(Role::Reply) { sheet::MAX_COLUMNS } else { 0 },
    };
    let Read { content, warnings: earlier } = sheet::read(bytes, fit)?;
    let sheet::Table { header, rows } = content.ok_or_else(|| {
        FormatError::new(
            "no header row was found. A run is a table with the columns id, question, A, B, …, answer and prediction, \
             or a log of lmms-eval or Inspect.",
        )
    })?;
    let columns = columns_of(&header.cells);
    if !columns.has(Role::Reply) {
        let found = excerpt(&header.cells.join(", "), 120);
        return Err(FormatError::at(
            header.line,
            format!("there is no column “prediction” among: {found}. Add or rename one."),
        ));
    }
    if let Some(name) = &columns.twice {
        return Err(FormatError::at(
            header.line,
            format!("two columns are called “{name}”. Rename or remove one."),
        ));
    }
    let mut warnings = Warnings::default();
    earlier.into_iter().for_each(|warning| warnings.add(warning));
    let (mut run, mut unread, mut lines) = (RunFile::default(), Unread::default(), Vec::new());
    for row in rows {
        let line = row.line;
        if is_aside(&row, &columns) {
            warnings.at(line, "this row holds no question and was passed over");
            continue;
        }
        check_width(&row, header.cells.len())?;
        let cells = row.cells.into_iter().map(Value::String).collect();
        run.rows.push(
            columns
                .row(cells, run.rows.len(), &mut unread)
                .map_err(|message| FormatError::at(line, message))?,
        );
        lines.push(line);
    }
    unread.settle(&mut run.rows, &mut warnings).map_err(|(row, cause)| FormatError::at(lines[row], cause))?;
    Ok(warnings.with(run))
}

fn is_aside(row: &sheet::Row, columns: &Columns) -> bool {
    let is_rule = |cell: &String| cell.chars().all(|c| matches!(c, '-' | '=' | ' '));
    let is_filled =
        |role| columns.of(role).and_then(|at| row.cells.get(at)).is_some_and(|cell| !is_rule(cell));
    // Where a table has only ids and replies, a lone id is an empty reply.
    let has_questions =
        CONTENT.iter().any(|&role| !matches!(role, Role::Reply | Role::Error) && columns.has(role));
    row.cells.iter().all(is_rule)
        || has_questions && (row.cells.len() == 1 || !CONTENT.into_iter().any(is_filled))
}

/// An empty last cell may be left off. Any other difference means that the row has shifted.
fn check_width(row: &sheet::Row, expected: usize) -> Result<(), FormatError> {
    let found = row.cells.len();
    if found + 1 >= expected && row.cells.iter().skip(expected).all(String::is_empty) {
        return Ok(());
    }
    let message = format!(
        "this row has {found} cells, and the header has {expected}. Put quotation marks round any cell that holds a \
         separator or a line break."
    );
    Err(FormatError::at(row.line, message))
}
