//! Tables and plots of results, each described once, for the window, the terminal and files.

pub mod html;
mod plot;
mod table;

use serde::Serialize;

pub use self::{
    plot::{Anchor, Area, Ink, Plot, Shape, Target},
    table::{Cell, Column, Line, Table},
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Figure {
    pub title: String,
    /// How to read it; for an empty figure, what it would take to fill it.
    pub notes: Vec<String>,
    pub body: FigureBody,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum FigureBody {
    Empty,
    Table(Table),
    /// With its numbers, for those who cannot use a picture.
    Plot(Plot, Table),
}

impl Figure {
    pub fn table(&self) -> Option<&Table> {
        match &self.body {
            FigureBody::Empty => None,
            FigureBody::Table(table) | FigureBody::Plot(_, table) => Some(table),
        }
    }
}

/// Text inside HTML or SVG. XML has no way to write control characters.
fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            '\u{fffe}' | '\u{ffff}' => out.push(' '),
            _ if c.is_control() => out.push(' '),
            _ => out.push(c),
        }
    }
    out
}
