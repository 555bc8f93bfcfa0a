//! Figures in the terminal.

use clipwright_app::evaluation::results::{Cell, Figure};
use clipwright_core::text::excerpt;
use unicode_width::UnicodeWidthStr;

const WIDEST_CELL: usize = 100;
/// More columns than this leave no room for intervals.
const MOST_WITH_INTERVALS: usize = 9;

pub fn figure(figure: &Figure) -> String {
    let mut out = format!("{}\n", figure.title);
    if let Some(table) = figure.table() {
        let shown = |cell: &Cell| {
            if table.columns.len() > MOST_WITH_INTERVALS { cell.text.clone() } else { cell.in_full() }
        };
        let titles = table.columns.iter().map(|column| column.title.clone()).collect();
        let lines = table.lines.iter().map(|line| line.cells.iter().map(shown).collect());
        out += &aligned([titles].into_iter().chain(lines).collect(), |at| table.columns[at].is_numeric);
    }
    out + &figure.notes.join("\n") + "\n"
}

/// The line of one run, as a list of the figures that it has.
pub fn line_of(figure: &Figure, run: &str, skipped: &[&str]) -> Vec<Vec<String>> {
    let Some(table) = figure.table() else { return Vec::new() };
    let cells = table.lines.iter().find(|line| line.cells[0].text == run).map_or(&[][..], |line| &line.cells);
    let known = table
        .columns
        .iter()
        .zip(cells)
        .skip(1)
        .filter(|(column, cell)| cell.text != "n/a" && !skipped.contains(&column.title.as_str()));
    known.map(|(column, cell)| vec![column.title.clone(), cell.in_full()]).collect()
}

pub fn aligned(lines: Vec<Vec<String>>, is_numeric: impl Fn(usize) -> bool) -> String {
    let lines: Vec<Vec<_>> =
        lines.iter().map(|line| line.iter().map(|cell| excerpt(cell, WIDEST_CELL)).collect()).collect();
    let width = |at: usize| lines.iter().map(|line| line[at].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..lines.first().map_or(0, Vec::len)).map(width).collect();
    let padded = |(at, cell): (usize, &String)| {
        let space = " ".repeat(widths[at] - cell.width());
        if is_numeric(at) { space + cell } else { format!("{cell}{space}") }
    };
    lines
        .iter()
        .map(|line| {
            line.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
        })
        .collect()
}
