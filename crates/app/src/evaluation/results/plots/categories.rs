//! A panel for each category, with a bar for each run.

use clipwright_core::scoring::{Facet, figures::Sample};
use clipwright_formats::figure::{Anchor, Figure, FigureBody, Ink};

use super::{Canvas, along, area, fitted, width_of};
use crate::evaluation::results::{
    Board,
    cells::{self, percent, rate},
    leaderboard::{Group, groups, leaderboard},
};

const MOST_PANELS: usize = 71;
const PANELS_ACROSS: usize = 3;
const WIDEST_NAME: i32 = 190;
const TRACK: i32 = 180;
const PANEL: i32 = TRACK + 56;
const LINE: i32 = 20;
const HEAD: i32 = 24;
const GAP: i32 = 14;

pub fn categories(board: &Board, facet: Facet) -> Figure {
    let numbers = leaderboard(board, facet);
    let FigureBody::Table(table) = numbers.body else { return numbers };
    let (entries, mut labels) = (board.ranked(), board.labels(facet));
    let left_out = cells::first_labels(&mut labels, MOST_PANELS);
    let names: Vec<_> = entries.iter().map(|entry| fitted(&entry.ranked_name(), WIDEST_NAME)).collect();
    let left = names.iter().map(|name| width_of(name)).max().unwrap_or(0) + 10;
    let band = HEAD + LINE * entries.len() as i32 + GAP;
    let corner =
        |panel: usize| (left + PANEL * (panel % PANELS_ACROSS) as i32, band * (panel / PANELS_ACROSS) as i32);
    let titles: Vec<_> =
        ["All".to_owned()].into_iter().chain(labels.iter().map(|label| cells::label(facet, label))).collect();

    let mut canvas = Canvas::default();
    for (panel, title) in titles.iter().enumerate() {
        let (x, y) = corner(panel);
        canvas.heading((x, y + HEAD / 2), fitted(title, PANEL - 12), Anchor::Start);
    }
    for (place, (entry, name)) in entries.iter().zip(&names).enumerate() {
        for (panel, group) in groups(entry, facet, &labels).into_iter().enumerate() {
            let (x, y) = corner(panel);
            let top = y + HEAD + LINE * place as i32;
            if panel % PANELS_ACROSS == 0 {
                canvas.write((left - 10, top + LINE / 2), name, Ink::Soft, Anchor::End);
            }
            bar(&mut canvas, (x, top), group, &format!("{}, {}", entry.run.name, titles[panel]));
        }
    }
    let plot = canvas.sized(
        left + PANEL * titles.len().min(PANELS_ACROSS) as i32 - 20,
        corner(titles.len() - 1).1 + band - GAP,
    );
    let note =
        "Per cent right, from 0 to 100. The thin line is the 95% interval, and the upright stroke is chance.";
    Figure {
        title: numbers.title,
        notes: [note.into()].into_iter().chain(left_out).collect(),
        body: FigureBody::Plot(plot, table),
    }
}

fn bar(canvas: &mut Canvas, (x, y): (i32, i32), group: Group<'_>, title: &str) {
    let sample = Sample::of(&group.answers);
    let (accuracy, middle) = (sample.accuracy(), y + LINE / 2);
    canvas.fill(area(x, middle - 6, TRACK, 12), Ink::Line, 30);
    canvas.write((x + TRACK + 34, middle), rate(accuracy).text, Ink::Text, Anchor::End);
    let Some(accuracy) = accuracy else { return };
    let [value, low, high] = [accuracy.value, accuracy.low, accuracy.high].map(|share| along(share, TRACK));
    canvas.fill(area(x, middle - 6, value, 12), Ink::Accent, 85);
    canvas.fill(area(x + low, middle - 1, (high - low).max(1), 2), Ink::Text, 100);
    let mut title = format!("{title}: {}", rate(Some(accuracy)).in_full());
    if let Some(chance) = sample.chance() {
        canvas.fill(area(x + along(chance, TRACK), middle - 8, 1, 16), Ink::Text, 100);
        title += &format!("; chance is {}", percent(chance));
    }
    canvas.target(area(x - 3, y, TRACK + 41, LINE), title, group.selection);
}
