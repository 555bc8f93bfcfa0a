//! How often each letter is picked, beside how often it is the key.

use clipwright_core::scoring::{Letters, picks, selection::Only};
use clipwright_formats::figure::{Anchor, Figure, FigureBody, Ink};

use super::{Canvas, along, area};
use crate::evaluation::results::{
    Entry,
    cells::{self, percent, rate, rows, text},
};

const LEFT: i32 = 36;
const TOP: i32 = 44;
const HEIGHT: i32 = 170;
const BAR: i32 = 34;
const PAIR: i32 = 2 * BAR + 28;

pub fn positions(entry: &Entry) -> Figure {
    let title = format!("Position bias of {}", entry.run.name);
    let positions = picks::positions(&entry.graded.answers());
    if positions.is_empty() {
        return cells::empty(title, "This run has no single-select questions.");
    }
    let shares =
        positions.iter().flat_map(|position| [position.predicted_share, position.key_share]).flatten();
    let tenths = (shares.map(|share| share.high).fold(0.1, f64::max) * 10.0).ceil() as i32;
    let (width, floor) = (LEFT + PAIR * positions.len().max(3) as i32, TOP + HEIGHT);
    let level = |share: f64| floor - along(share * 10.0 / f64::from(tenths), HEIGHT);

    let mut canvas = Canvas::default();
    for tenth in 0..=tenths {
        let y = level(f64::from(tenth) / 10.0);
        canvas.fill(area(LEFT, y, width - LEFT, 1), Ink::Line, if tenth == 0 { 100 } else { 35 });
        canvas.write((LEFT - 6, y), format!("{}%", tenth * 10), Ink::Soft, Anchor::End);
    }
    let sides = [("Picked (left)", Ink::Accent, 85), ("The key (right)", Ink::Soft, 45)];
    for (side, (name, ink, strength)) in (0..).zip(sides) {
        canvas.fill(area(LEFT + 110 * side, 3, 10, 10), ink, strength);
        canvas.write((LEFT + 110 * side + 16, 8), name, Ink::Soft, Anchor::Start);
    }
    let mut lines = Vec::new();
    for (place, position) in (0..).zip(&positions) {
        let (letter, start) = (Letters::at(position.position), LEFT + PAIR * place + 13);
        canvas.heading((start + BAR + 1, floor + 14), letter.to_string(), Anchor::Middle);
        let bars = [
            (position.predicted, position.predicted_share, Only::Picked(position.position), "picked"),
            (position.key, position.key_share, Only::Keyed(position.position), "the key"),
        ];
        let mut line = vec![text(letter.to_string())];
        for ((side, (_, ink, strength)), (times, share, only, what)) in (0..).zip(sides).zip(bars) {
            line.extend([rows(times, entry.select(only.clone())), rate(share)]);
            let Some(share) = share else { continue };
            let (x, [top, low, high]) =
                (start + (BAR + 2) * side, [share.value, share.low, share.high].map(level));
            canvas.fill(area(x, top, BAR, floor - top), ink, strength);
            canvas.fill(area(x + BAR / 2 - 1, high, 2, low - high), Ink::Text, 100);
            canvas.write((x + BAR / 2, high - 9), percent(share.value), Ink::Text, Anchor::Middle);
            canvas.target(
                area(x, high - 18, BAR, floor - high + 18),
                format!("{letter} is {what}: {}", rate(Some(share)).in_full()),
                entry.select(only),
            );
        }
        lines.push(line);
    }
    let table = cells::table(["Letter", "Picked", "Share of picks", "The key", "Share of keys"], 1, lines);
    let note = "Per cent of the single-select questions, with 95% intervals. A model with no bias picks a letter as often as it is the key.";
    Figure { title, notes: vec![note.into()], body: FigureBody::Plot(canvas.sized(width, floor + 24), table) }
}
