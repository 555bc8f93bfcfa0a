//! CSV and TSV, to cells and back.
//!
//! Not the `csv` crate, which never refuses: it lets an unclosed quote swallow the rest of the file, and drops
//! the quotes of `"Rosebud" is what?`.

use crate::FormatError;

pub const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// Counted from 1, as an editor or a spreadsheet shows it.
    pub line: usize,
    pub cells: Vec<String>,
}

/// The rows that hold anything. Cells are trimmed, except inside quotes. After an error, the next line follows.
pub struct Rows<'a> {
    rest: &'a str,
    separator: char,
    line: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, line: 1 }
    }

    fn row(&mut self) -> Result<Row, FormatError> {
        let mut row = Row { line: self.line, cells: Vec::new() };
        loop {
            row.cells.push(self.cell()?);
            let mut after = self.rest.chars();
            let ended_by = after.next();
            self.rest = after.as_str();
            if ended_by != Some(self.separator) {
                self.line += 1;
                return Ok(row);
            }
        }
    }

    /// Stops at the separator or line end that follows the cell.
    fn cell(&mut self) -> Result<String, FormatError> {
        let ends = [self.separator, '\n'];
        if let Some(quoted) = self.rest.trim_start_matches(' ').strip_prefix('"') {
            let closed = closing_quote(quoted)
                .map(|at| (&quoted[..at], quoted[at + 1..].trim_start_matches([' ', '\r'])));
            match closed {
                Some((inside, after)) if after.is_empty() || after.starts_with(ends) => {
                    self.line += inside.matches('\n').count();
                    self.rest = after;
                    return Ok(inside.replace("\"\"", "\""));
                }
                // Quoted words at the start of a plain cell.
                Some((inside, _)) if !inside.contains(ends) => {}
                _ => {
                    let message = "a cell opens a quotation mark and does not close it. Close it, or double the marks inside it.";
                    return Err(FormatError::at(self.line, message));
                }
            }
        }
        let (cell, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        Ok(cell.trim().to_owned())
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, FormatError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.row() {
                Ok(row) if row.cells.iter().all(|cell| cell.trim().is_empty()) => {}
                Ok(row) => return Some(Ok(row)),
                Err(error) => {
                    self.rest = self.rest.split_once('\n').map_or("", |(_, after)| after);
                    self.line += 1;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

fn closing_quote(quoted: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + quoted[from..].find('"')?;
        if !quoted[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// Quotes only the cells that need it, as Python's `csv` does, and those with spaces that reading would trim.
pub fn write_row(out: &mut String, cells: &[String], separator: char) {
    for (at, cell) in cells.iter().enumerate() {
        if at > 0 {
            out.push(separator);
        }
        if cell.contains([separator, '"', '\n', '\r']) || cell.trim() != cell {
            out.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        } else {
            out.push_str(cell);
        }
    }
    out.push('\n');
}
