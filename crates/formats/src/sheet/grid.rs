//! A workbook's cells, gathered into rows. Shared and repeated cells let a small file stand for a huge table, so
//! every cell is counted against the limit as it is made.

use std::{collections::BTreeMap, ops::Range};

use super::{MAX_BYTES, MAX_COLUMNS, Row, archive::too_large};
use crate::FormatError;

pub struct Worksheet {
    pub name: String,
    pub rows: Vec<Row>,
}

/// Rows and columns count from 0.
#[derive(Default)]
pub struct Grid {
    sheets: Vec<Worksheet>,
    rows: BTreeMap<usize, Vec<String>>,
    bytes: u64,
}

impl Grid {
    pub fn put(&mut self, row: usize, column: usize, text: String) -> Result<(), FormatError> {
        if text.is_empty() {
            return Ok(());
        }
        if column >= MAX_COLUMNS {
            let message = format!("this row goes past the limit of {MAX_COLUMNS} columns. Remove some.");
            return Err(FormatError::at(row + 1, message));
        }
        let cells = self.rows.entry(row).or_default();
        let width = cells.len().max(column + 1);
        self.bytes += (text.len() + (1 + width - cells.len()) * size_of::<String>()) as u64;
        cells.resize(width, String::new());
        cells[column] = text;
        if self.bytes > MAX_BYTES { Err(too_large()) } else { Ok(()) }
    }

    /// Refuses at once what putting the cells one by one would refuse slowly.
    pub fn put_block(
        &mut self,
        rows: Range<usize>,
        columns: Range<usize>,
        text: &str,
    ) -> Result<(), FormatError> {
        if text.is_empty() {
            return Ok(());
        }
        let bytes =
            rows.len().saturating_mul(columns.len()).saturating_mul(text.len() + 2 * size_of::<String>());
        if self.bytes.saturating_add(bytes as u64) > MAX_BYTES {
            return Err(too_large());
        }
        rows.into_iter()
            .try_for_each(|row| columns.clone().try_for_each(|column| self.put(row, column, text.into())))
    }

    pub fn has_gaps(&self) -> bool {
        let width = self.rows.values().next().map_or(0, Vec::len);
        self.rows.values().any(|cells| cells.len() != width || cells.iter().any(String::is_empty))
    }

    pub fn is_empty_at(&self, row: usize, column: usize) -> bool {
        self.rows.get(&row).and_then(|cells| cells.get(column)).is_none_or(String::is_empty)
    }

    /// A cell that is merged downwards speaks for each row beside it.
    pub fn fill_down(&mut self, rows: Range<usize>, column: usize) -> Result<(), FormatError> {
        let top = self.rows.get(&rows.start).and_then(|cells| cells.get(column));
        let Some(text) = top.filter(|text| !text.is_empty() && !rows.is_empty()).cloned() else {
            return Ok(());
        };
        let below: Vec<usize> = self.rows.range(rows).skip(1).map(|(row, _)| *row).collect();
        below.into_iter().try_for_each(|row| self.put(row, column, text.clone()))
    }

    pub fn end_sheet(&mut self, name: String) {
        let rows =
            std::mem::take(&mut self.rows).into_iter().map(|(row, cells)| Row { line: row + 1, cells });
        let rows: Vec<_> = rows.filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty())).collect();
        if !rows.is_empty() {
            self.sheets.push(Worksheet { name, rows });
        }
    }

    pub fn into_sheets(self) -> Vec<Worksheet> {
        self.sheets
    }
}
