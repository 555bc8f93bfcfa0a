//! A table of figures, and its CSV, Markdown and LaTeX.

use clipwright_core::scoring::selection::Selection;
use serde::Serialize;

use super::Figure;
use crate::{delimited::write_row, formula::guarded, markdown};

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
#[serde(rename = "FigureTable")]
pub struct Table {
    pub columns: Vec<Column>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
#[serde(rename = "TableColumn")]
pub struct Column {
    pub title: String,
    pub is_numeric: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
#[serde(rename = "TableLine")]
pub struct Line {
    pub cells: Vec<Cell>,
    /// Something to hold the runs against, such as chance.
    pub is_reference: bool,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
#[serde(rename = "TableCell")]
pub struct Cell {
    pub text: String,
    pub interval: Option<(String, String)>,
    pub is_best: bool,
    pub opens: Option<Selection>,
}

impl Cell {
    /// "67.7 (66.2 to 69.3)".
    pub fn in_full(&self) -> String {
        match &self.interval {
            Some((low, high)) => format!("{} ({low} to {high})", self.text),
            None => self.text.clone(),
        }
    }
}

impl Table {
    /// An interval's ends get columns of their own.
    pub fn csv(&self) -> String {
        let has_interval = |at: usize| self.lines.iter().any(|line| line.cells[at].interval.is_some());
        let spread: Vec<_> = (0..self.columns.len()).map(has_interval).collect();
        let header = self.columns.iter().zip(&spread).flat_map(|(Column { title, .. }, &spread)| {
            let ends = spread.then(|| [format!("{title}, low"), format!("{title}, high")]);
            [title.clone()].into_iter().chain(ends.into_iter().flatten()).map(|title| guarded(&title))
        });
        // The mark tells Excel that this is UTF-8.
        let mut out = String::from('\u{feff}');
        write_row(&mut out, &header.collect::<Vec<_>>(), ',');
        for line in &self.lines {
            let cells =
                line.cells.iter().zip(&self.columns).zip(&spread).flat_map(|((cell, column), &spread)| {
                    let ends = spread.then(|| <[String; 2]>::from(cell.interval.clone().unwrap_or_default()));
                    let text = if column.is_numeric { cell.text.clone() } else { guarded(&cell.text) };
                    [text].into_iter().chain(ends.into_iter().flatten())
                });
            write_row(&mut out, &cells.collect::<Vec<_>>(), ',');
        }
        out
    }

    pub fn markdown(&self, figure: &Figure) -> String {
        let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut out = format!("**{}**\n\n", markdown::plain(&figure.title));
        out += &row(self.columns.iter().map(|column| markdown::plain(&column.title)).collect());
        out += &row(self
            .columns
            .iter()
            .map(|column| if column.is_numeric { "---:" } else { "---" }.into())
            .collect());
        for line in &self.lines {
            let cell = |cell: &Cell| {
                if cell.is_best {
                    format!("**{}**", markdown::plain(&cell.in_full()))
                } else {
                    markdown::plain(&cell.in_full())
                }
            };
            out += &row(line.cells.iter().map(cell).collect());
        }
        out.extend(figure.notes.iter().map(|note| format!("\n{}\n", markdown::plain(note))));
        out
    }

    pub fn latex(&self, figure: &Figure) -> String {
        let row = |cells: Vec<String>| format!("    {} \\\\\n", cells.join(" & "));
        let cell = |cell: &Cell| {
            let text =
                if cell.is_best { format!("\\textbf{{{}}}", latex(&cell.text)) } else { latex(&cell.text) };
            match &cell.interval {
                Some((low, high)) => format!("{text} {{\\scriptsize [{low}, {high}]}}"),
                None => text,
            }
        };
        let caption = latex(&format!("{}. {}", figure.title, figure.notes.join(" ")));
        let alignment: String =
            self.columns.iter().map(|column| if column.is_numeric { 'r' } else { 'l' }).collect();
        let mut out = format!(
            "% Needs \\usepackage{{booktabs}}.\n\\begin{{table}}\n  \\centering\n  \\caption{{{}}}\n  \\begin{{tabular}}{{{alignment}}}\n    \\toprule\n",
            caption.trim_end()
        );
        out += &row(self.columns.iter().map(|column| latex(&column.title)).collect());
        let mut was_reference = None;
        for line in &self.lines {
            if was_reference.replace(line.is_reference) != Some(line.is_reference) {
                out += "    \\midrule\n";
            }
            out += &row(line.cells.iter().map(cell).collect());
        }
        out + "    \\bottomrule\n  \\end{tabular}\n\\end{table}\n"
    }
}

fn latex(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => out.extend(['\\', c]),
            // After the \\ that ends a row, these two would be its arguments.
            '[' | '*' => out.extend(['{', c, '}']),
            '\\' => out += "\\textbackslash{}",
            '~' => out += "\\textasciitilde{}",
            '^' => out += "\\textasciicircum{}",
            '<' => out += "\\textless{}",
            '>' => out += "\\textgreater{}",
            '|' => out += "\\textbar{}",
            _ if c.is_control() => out.push(' '),
            _ => out.push(c),
        }
    }
    out
}
