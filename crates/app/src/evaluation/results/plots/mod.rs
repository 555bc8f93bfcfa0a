//! The plots, laid out as shapes.

mod categories;
mod confusion;
mod positions;

use clipwright_core::{scoring::selection::Selection, text::excerpt};
use clipwright_formats::figure::{Anchor, Area, Ink, Plot, Shape, Target};

pub use self::{categories::categories, confusion::confusion, positions::positions};

#[derive(Default)]
struct Canvas(Plot);

fn area(x: i32, y: i32, width: i32, height: i32) -> Area {
    Area { x, y, width, height }
}

/// A share of a length.
fn along(share: f64, length: i32) -> i32 {
    (share * f64::from(length)).round() as i32
}

/// About how wide the text is drawn. No font is at hand, so this errs on the wide side.
fn width_of(text: &str) -> i32 {
    text.chars().map(|c| if c >= '\u{2e80}' { 24 } else { 13 }).sum::<i32>() / 2
}

fn fitted(text: &str, width: i32) -> String {
    let lengths = (1..=width as usize / 6).rev();
    lengths.map(|length| excerpt(text, length)).find(|start| width_of(start) <= width).unwrap_or_default()
}

impl Canvas {
    fn fill(&mut self, area: Area, ink: Ink, strength: u8) {
        self.0.shapes.push(Shape::Box { area, ink, strength });
    }

    fn write(&mut self, (x, y): (i32, i32), text: impl Into<String>, ink: Ink, anchor: Anchor) {
        self.0.shapes.push(Shape::Text { x, y, text: text.into(), ink, anchor, bold: false, slanted: false });
    }

    fn heading(&mut self, (x, y): (i32, i32), text: impl Into<String>, anchor: Anchor) {
        self.0.shapes.push(Shape::Text {
            x,
            y,
            text: text.into(),
            ink: Ink::Text,
            anchor,
            bold: true,
            slanted: false,
        });
    }

    fn slanted(&mut self, (x, y): (i32, i32), text: String) {
        self.0.shapes.push(Shape::Text {
            x,
            y,
            text,
            ink: Ink::Soft,
            anchor: Anchor::Start,
            bold: false,
            slanted: true,
        });
    }

    fn target(&mut self, area: Area, title: String, opens: Selection) {
        self.0.targets.push(Target { area, title, opens });
    }

    fn sized(self, width: i32, height: i32) -> Plot {
        Plot { width, height, ..self.0 }
    }
}
