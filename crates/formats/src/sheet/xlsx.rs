//! Excel's workbooks.

use std::io::Cursor;

use calamine::{DataRef, NumberFormat, Reader, SheetType, SheetVisible, Xlsx};

use super::{
    archive::damaged,
    grid::{Grid, Worksheet},
    number_format::NumberFormats,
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
    let mut formats = NumberFormats::new(workbook.has_1904_epoch());
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let text = shown(cell.get_value(), format, &mut formats);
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

fn shown(value: &DataRef<'_>, format: Option<&NumberFormat>, formats: &mut NumberFormats) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => formats.number(*number as f64, format),
        DataRef::Float(number) => formats.number(*number, format),
        DataRef::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.to_owned(),
        DataRef::DateTime(moment) => formats.moment(moment, format),
        DataRef::Error(error) => error.to_string(),
    }
}
