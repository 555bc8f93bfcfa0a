//! Which term is picked when which is the key.

use clipwright_core::{
    scoring::{
        Facet,
        picks::{Confusion, Pick},
        selection::{Only, Selection},
    },
    text::count,
};
use clipwright_formats::figure::{Anchor, Figure, FigureBody, Ink};

use super::{Canvas, area, fitted, width_of};
use crate::evaluation::results::{
    Entry,
    cells::{self, percent, rows, text},
};

const WIDEST_TERM: i32 = 190;
const CELL_WIDTH: i32 = 42;
const CELL_HEIGHT: i32 = 28;

pub fn confusion(entry: &Entry, category: Option<&str>) -> Figure {
    let all = Selection {
        label: category.map(|name| (Facet::Category, name.to_owned())),
        ..entry.select(Only::All)
    };
    let within =
        category.map(|name| format!(" in {}", cells::label(Facet::Category, name))).unwrap_or_default();
    let title = format!("Confusion{within}: {}", entry.run.name);
    let confusion = Confusion::of(&all.pick(&entry.graded, None));
    if confusion.terms.is_empty() {
        return cells::empty(
            title,
            "No option is the key of several questions here, so there are no terms to confuse.",
        );
    }
    let picks = &confusion.picks;
    let names: Vec<_> = picks.iter().map(name_of).collect();
    let labels: Vec<_> = names.iter().map(|name| fitted(name, WIDEST_TERM)).collect();
    let widest = labels.iter().map(|label| width_of(label)).max().unwrap_or(0);
    // The slanted labels rise by the sine of 40°.
    let (left, top) = (widest + 10, widest * 13 / 20 + 32);

    let mut canvas = Canvas::default();
    canvas.heading((left - 10, top - 10), "Key", Anchor::End);
    canvas.heading((left, 8), "Picked", Anchor::Start);
    for (column, label) in (0..).zip(&labels) {
        canvas.slanted((left + CELL_WIDTH * column + CELL_WIDTH / 2 - 4, top - 9), label.clone());
    }
    let mut lines = Vec::new();
    for ((row, key), counts) in (0..).zip(&confusion.terms).zip(&confusion.counts) {
        let (y, total) = (top + CELL_HEIGHT * row, counts.iter().sum::<usize>());
        canvas.write((left - 10, y + CELL_HEIGHT / 2), &labels[row as usize], Ink::Soft, Anchor::End);
        let mut line = vec![text(key)];
        for ((column, pick), &times) in (0..).zip(picks).zip(counts) {
            let opens = Selection { only: Only::Confused(key.clone(), pick.clone()), ..all.clone() };
            let (cell, share) = (
                area(left + CELL_WIDTH * column, y, CELL_WIDTH - 2, CELL_HEIGHT - 2),
                times as f64 / total as f64,
            );
            line.push(rows(times, opens.clone()));
            canvas.fill(cell, Ink::Line, 22);
            if times == 0 {
                continue;
            }
            // No text reads well on the middle of the scale in both themes, so the scale steps over it.
            let (strength, ink) = if share < 0.5 {
                (8.0 + share * 70.0, Ink::Text)
            } else {
                (50.0 + share * 50.0, Ink::OnAccent)
            };
            canvas.fill(cell, Ink::Accent, strength as u8);
            canvas.write(
                (cell.x + cell.width / 2, y + cell.height / 2),
                times.to_string(),
                ink,
                Anchor::Middle,
            );
            canvas.target(
                cell,
                format!(
                    "Key {key}, picked {}: {times} of {total} ({}%)",
                    names[column as usize],
                    percent(share)
                ),
                opens,
            );
        }
        let x = left + CELL_WIDTH * row;
        canvas.fill(area(x, y + CELL_HEIGHT - 4, CELL_WIDTH - 2, 2), Ink::Text, 100);
        lines.push(line);
    }
    let reach = (0..)
        .zip(&labels)
        .map(|(column, label)| CELL_WIDTH * column + CELL_WIDTH / 2 + width_of(label) * 4 / 5)
        .max()
        .unwrap_or(0);
    let plot = canvas
        .sized(left + reach.max(CELL_WIDTH * picks.len() as i32), top + CELL_HEIGHT * lines.len() as i32);
    let mut note = "Single-select replies. A cell is the stronger the more of its row it holds; underlined cells are right.".to_owned();
    if confusion.left_out > 0 {
        note += &format!(" Not shown: {} whose key is rarer than these.", count(confusion.left_out, "reply"));
    }
    let table = cells::table(["Key"].into_iter().chain(names), 1, lines);
    Figure { title, notes: vec![note], body: FigureBody::Plot(plot, table) }
}

fn name_of(pick: &Pick) -> &str {
    match pick {
        Pick::Term(term) => term,
        Pick::Other => "(another)",
        Pick::Unparsed => "(unparsed)",
    }
}
