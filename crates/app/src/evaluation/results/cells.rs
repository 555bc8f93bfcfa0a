//! How figures are written in tables.

use clipwright_core::{
    scoring::{Facet, estimate::Estimate, selection::Selection},
    text::count,
};
use clipwright_formats::figure::{Cell, Column, Figure, FigureBody, Line, Table};

pub const NOT_APPLICABLE: &str = "n/a";

pub fn text(text: impl Into<String>) -> Cell {
    Cell { text: text.into(), ..Cell::default() }
}

pub fn optional(known: Option<String>) -> Cell {
    text(known.unwrap_or_else(|| NOT_APPLICABLE.into()))
}

pub fn percent(rate: f64) -> String {
    // Adding 0 turns −0 into 0.
    format!("{:.1}", (rate * 1000.0).round() / 10.0 + 0.0)
}

/// Per cent, with its interval.
pub fn rate(estimate: Option<Estimate>) -> Cell {
    Cell {
        interval: estimate.map(|Estimate { low, high, .. }| (percent(low), percent(high))),
        ..optional(estimate.map(|estimate| percent(estimate.value)))
    }
}

/// Points, with their sign.
pub fn change(estimate: Option<Estimate>) -> Cell {
    let mut cell = rate(estimate);
    if estimate.is_some_and(|estimate| estimate.value >= 0.0005) {
        cell.text.insert(0, '+');
    }
    cell
}

pub fn p_value(p: Option<f64>) -> Cell {
    optional(p.map(|p| if p < 0.001 { "<0.001".into() } else { format!("{p:.3}") }))
}

/// A count, which opens its rows if there are any.
pub fn rows(number: usize, selection: Selection) -> Cell {
    Cell { opens: (number > 0).then_some(selection), ..text(number.to_string()) }
}

pub fn opening(cell: Cell, selection: Selection) -> Cell {
    Cell { opens: (cell.text != NOT_APPLICABLE).then_some(selection), ..cell }
}

/// "2:05:09".
pub fn duration(seconds: Option<f64>) -> Cell {
    let whole = seconds.map(|seconds| seconds.round() as u64);
    optional(whole.map(|whole| format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60)))
}

pub fn label(facet: Facet, label: &str) -> String {
    if label.is_empty() { format!("No {}", facet.title()) } else { label.to_owned() }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// The first `words` columns hold text, the others numbers.
pub fn table<T: Into<String>>(
    titles: impl IntoIterator<Item = T>,
    words: usize,
    lines: impl IntoIterator<Item = Vec<Cell>>,
) -> Table {
    Table {
        columns: titles
            .into_iter()
            .enumerate()
            .map(|(at, title)| Column { title: title.into(), is_numeric: at >= words })
            .collect(),
        lines: lines.into_iter().map(|cells| Line { cells, is_reference: false }).collect(),
    }
}

/// A table with no lines is an empty figure, whose one note is `wanting`.
pub fn figure(title: impl Into<String>, table: Table, notes: Vec<String>, wanting: &str) -> Figure {
    match table.lines.is_empty() {
        true => empty(title, wanting),
        false => Figure { title: title.into(), notes, body: FigureBody::Table(table) },
    }
}

pub fn empty(title: impl Into<String>, wanting: &str) -> Figure {
    Figure { title: title.into(), notes: vec![wanting.to_owned()], body: FigureBody::Empty }
}

/// Keeps the first `most` labels, and says so if there were more.
pub fn first_labels(labels: &mut Vec<&str>, most: usize) -> Option<String> {
    let left_out = labels.len().checked_sub(most).filter(|&left_out| left_out > 0)?;
    labels.truncate(most);
    Some(format!("Not shown: {}. A run's own breakdown lists them all.", count(left_out, "further label")))
}
