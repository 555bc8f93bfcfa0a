//! Excel's workbooks.

use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use super::{
    archive::damaged,
    grid::{Grid, Worksheet},
};
use crate::FormatError;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The sheets that are in view.
pub fn read(bytes: &[u8]) -> Result<Vec<Worksheet>, FormatError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut grid = Grid::default();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible {
            read_sheet(&mut workbook, &sheet.name, &mut grid)?;
            grid.end_sheet(sheet.name);
        }
    }
    Ok(grid.into_sheets())
}

fn read_sheet(workbook: &mut Workbook<'_>, name: &str, grid: &mut Grid) -> Result<(), FormatError> {
    let mut has_blanks = false;
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let text = shown(cell.get_value(), format.map_or("", |format| &format.format_code));
        has_blanks |= text.is_empty();
        let (row, column) = cell.get_position();
        grid.put(row as usize, column as usize, text)?;
    }
    drop(cells);
    if has_blanks {
        // Scripts store text that starts with = as a formula, which then has no result.
        let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
            let (row, column) = (cell.pos.0 as usize, cell.pos.1 as usize);
            if let Some(formula) = cell.formula.filter(|_| cell.value == DataRef::Empty)
                && grid.is_empty_at(row, column)
            {
                grid.put(row, column, format!("={formula}"))?;
            }
        }
    }
    if grid.has_gaps() {
        for merged in workbook.merge_cells_by_sheet_name(name).map_err(damaged)? {
            grid.fill_down(merged.start.0 as usize..merged.end.0 as usize + 1, merged.start.1 as usize)?;
        }
    }
    Ok(())
}

fn shown(value: &DataRef<'_>, format: &str) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => shown_number(*number as f64, format),
        DataRef::Float(number) => shown_number(*number, format),
        DataRef::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.to_owned(),
        DataRef::DateTime(moment) => shown_moment(moment),
        DataRef::Error(error) => error.to_string(),
    }
}

/// Keeps the formats that change what a number says: 007, 2.40 and 50%. None rounds a digit away.
fn shown_number(number: f64, format: &str) -> String {
    // Excel keeps 15 digits; the rest is the noise of binary fractions.
    let rounded = |number: f64| match number.fract() == 0.0 {
        true => number,
        false => format!("{number:.14e}").parse().unwrap_or(number),
    };
    if format.ends_with('%') {
        format!("{}%", rounded(number * 100.0))
    } else if number.fract() == 0.0 && format.len() < 32 && format.bytes().all(|digit| digit == b'0') {
        format!("{number:0width$}", width = format.len())
    } else {
        let plain = rounded(number).to_string();
        let places = format
            .strip_prefix("0.")
            .filter(|zeros| zeros.len() < 15 && zeros.bytes().all(|digit| digit == b'0'));
        let padded = places.map(|zeros| format!("{number:.places$}", places = zeros.len()));
        padded.filter(|padded| padded.starts_with(&plain)).unwrap_or(plain)
    }
}

fn shown_moment(moment: &ExcelDateTime) -> String {
    let clock = |seconds: u64| match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (hours, minutes, 0) => format!("{hours}:{minutes:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    };
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        return clock((days * 86_400.0).round() as u64);
    }
    // Past the year 9999 a spreadsheet shows no date either.
    if days >= 2_958_466.0 {
        return days.to_string();
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    match (days.fract() * 86_400.0).round() as u64 {
        0 => format!("{year}-{month:02}-{day:02}"),
        seconds => format!("{year}-{month:02}-{day:02} {}", clock(seconds)),
    }
}
