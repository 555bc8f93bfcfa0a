//! OpenDocument spreadsheets, with each cell as it is shown.
//!
//! Not calamine's reader, which expands repeated cells before anything can count them, and gives 7 for 007.

use std::ops::Range;

use super::grid::{Grid, Worksheet};
use crate::{
    FormatError,
    xml::{self, Element, Step},
};

/// As many as a cell of Excel's holds.
const MOST_SPACES: usize = 32_767;

#[derive(Default)]
struct Reader {
    grid: Grid,
    sheet: String,
    rows: Range<usize>,
    columns: Range<usize>,
    text: String,
    /// A number's exact value.
    value: Option<String>,
    paragraphs: usize,
    in_paragraph: bool,
    /// How deep we are in comments and drawings, whose text is not the cell's.
    aside: usize,
    merged: Vec<(Range<usize>, usize)>,
}

pub fn read(content: &str) -> Result<Vec<Worksheet>, FormatError> {
    let (mut reader, mut outcome) = (Reader::default(), Ok(()));
    xml::walk(content, |step| {
        if outcome.is_ok() {
            outcome = reader.step(step);
        }
    })?;
    outcome.map(|()| reader.grid.into_sheets())
}

fn is_aside(name: &str) -> bool {
    name == "office:annotation" || name.starts_with("draw:")
}

impl Reader {
    fn step(&mut self, step: Step<'_>) -> Result<(), FormatError> {
        match step {
            Step::Open(element) if is_aside(element.name) => self.aside += 1,
            Step::Close(name) if is_aside(name) => self.aside = self.aside.saturating_sub(1),
            _ if self.aside > 0 => {}
            Step::Open(element) => self.open(&element),
            Step::Text(text) if self.in_paragraph => self.text += text,
            Step::Close("text:p") => self.in_paragraph = false,
            Step::Close("table:table-cell") => {
                // A narrow column shows a long number as 1.4E+10.
                let exact = self.value.as_ref().filter(|_| self.text.is_empty() || self.text.contains("E+"));
                self.grid.put_block(self.rows.clone(), self.columns.clone(), exact.unwrap_or(&self.text))?;
            }
            Step::Close("table:table") => {
                for (rows, column) in self.merged.drain(..) {
                    self.grid.fill_down(rows, column)?;
                }
                self.grid.end_sheet(std::mem::take(&mut self.sheet));
            }
            Step::Text(_) | Step::Close(_) => {}
        }
        Ok(())
    }

    fn open(&mut self, element: &Element<'_>) {
        let times = |name: &str| element.number(name).map_or(1, |times| times.clamp(1.0, 1e9) as usize);
        let next = |last: &Range<usize>, name: &str| last.end..last.end.saturating_add(times(name));
        match element.name {
            "table:table" => (self.sheet, self.rows) = (element.get("table:name").unwrap_or("").into(), 0..0),
            "table:table-row" => {
                (self.rows, self.columns) = (next(&self.rows, "table:number-rows-repeated"), 0..0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.columns = next(&self.columns, "table:number-columns-repeated");
                self.value =
                    element.get("office:value").or(element.get("office:string-value")).map(String::from);
                (self.text, self.paragraphs) = (String::new(), 0);
                let spanned = times("table:number-rows-spanned");
                if spanned > 1 {
                    self.merged.push((self.rows.start..self.rows.start + spanned, self.columns.start));
                }
            }
            "text:p" => {
                self.text.extend((self.paragraphs > 0).then_some('\n'));
                (self.paragraphs, self.in_paragraph) = (self.paragraphs + 1, true);
            }
            "text:s" => {
                let room = MOST_SPACES.saturating_sub(self.text.len()).max(1);
                self.text += &" ".repeat(times("text:c").min(room));
            }
            "text:tab" => self.text.push('\t'),
            "text:line-break" => self.text.push('\n'),
            _ => {}
        }
    }
}
