//! A plot as shapes at their places, and its SVG. The window draws the same shapes in its theme's colours.

use std::fmt::Write;

use clipwright_core::scoring::selection::Selection;
use serde::Serialize;

use super::escaped;

const TITLE_HEIGHT: i32 = 34;
const MARGIN: i32 = 16;

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Plot {
    pub width: i32,
    pub height: i32,
    pub shapes: Vec<Shape>,
    pub targets: Vec<Target>,
}

#[derive(Clone, Copy, Debug, Serialize, specta::Type)]
#[serde(rename = "PlotArea")]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
#[serde(rename = "PlotShape", tag = "shape", rename_all = "lowercase")]
pub enum Shape {
    /// `strength` is per cent.
    Box { area: Area, ink: Ink, strength: u8 },
    /// `y` is the middle of the letters. `slanted` text rises to the right.
    Text { x: i32, y: i32, text: String, ink: Ink, anchor: Anchor, bold: bool, slanted: bool },
}

#[derive(Clone, Copy, Debug, Serialize, specta::Type)]
#[serde(rename = "PlotInk", rename_all = "kebab-case")]
pub enum Ink {
    Text,
    Soft,
    Line,
    Accent,
    /// Text on a strong accent.
    OnAccent,
}

#[derive(Clone, Copy, Debug, Serialize, specta::Type)]
#[serde(rename = "PlotAnchor", rename_all = "lowercase")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A bar or a cell that leads to its replies.
#[derive(Clone, Debug, Serialize, specta::Type)]
#[serde(rename = "PlotTarget")]
pub struct Target {
    pub area: Area,
    pub title: String,
    pub opens: Selection,
}

impl Ink {
    fn on_paper(self) -> &'static str {
        match self {
            Self::Text | Self::OnAccent => "#1c1c1c",
            Self::Soft => "#5c5c5c",
            Self::Line => "#bdbdbd",
            Self::Accent => "#f0a93b",
        }
    }
}

impl Plot {
    /// Dark on white, under its title, `scale` pixels to the unit.
    pub fn svg(&self, title: &str, scale: i32) -> String {
        const TITLE_LETTER: i32 = 9;
        let width = self.width.max(title.chars().count() as i32 * TITLE_LETTER) + 2 * MARGIN;
        let height = self.height + TITLE_HEIGHT + 2 * MARGIN;
        let mut out = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}" role="img" font-family="Inter, Helvetica, Arial, sans-serif" font-size="11.5">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
<text x="{MARGIN}" y="{}" font-size="14" font-weight="600" fill="#1c1c1c">{title}</text>
<g transform="translate({MARGIN} {})">
"##,
            width * scale,
            height * scale,
            MARGIN + 12,
            MARGIN + TITLE_HEIGHT,
            title = escaped(title),
        );
        for shape in &self.shapes {
            let _ = match shape {
                Shape::Box { area, ink, strength } => {
                    writeln!(
                        out,
                        r#"<rect {} fill="{}" fill-opacity="{}"/>"#,
                        area.attributes(),
                        ink.on_paper(),
                        f64::from(*strength) / 100.0
                    )
                }
                Shape::Text { x, y, text, ink, anchor, bold, slanted } => writeln!(
                    out,
                    r#"<text transform="translate({x} {y}){}" y="4" fill="{}" text-anchor="{}"{}>{}</text>"#,
                    if *slanted { " rotate(-40)" } else { "" },
                    ink.on_paper(),
                    ["start", "middle", "end"][*anchor as usize],
                    if *bold { r#" font-weight="600""# } else { "" },
                    escaped(text),
                ),
            };
        }
        for Target { area, title, .. } in &self.targets {
            let _ = writeln!(
                out,
                r#"<rect {} fill-opacity="0"><title>{}</title></rect>"#,
                area.attributes(),
                escaped(title)
            );
        }
        out + "</g>\n</svg>\n"
    }
}

impl Area {
    fn attributes(self) -> String {
        let Self { x, y, width, height } = self;
        format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}
