//! The part of the dataset card that the reviewers' ratings give.

use clipwright_core::{
    agreement::{Agreement, Estimate},
    text::count,
};
use clipwright_formats::markdown::plain;

use super::markdown::{paragraphs, percent, table};
use crate::review::Measured;

pub fn described(measured: &Measured, with_names: bool) -> String {
    let overall = &measured.report.overall;
    let agreement = if overall.items_rated_twice == 0 {
        "Agreement has not been measured: no item has been rated by two people.".to_owned()
    } else if !overall.is_enough {
        overall.reading.clone()
    } else {
        let row = |name: String, agreement: &Agreement| {
            [name, estimate(&agreement.gwet), estimate(&agreement.krippendorff)]
        };
        let rows = measured.report.by_dimension.iter().map(|(name, agreement)| row(plain(name), agreement));
        let header = ["rated on", overall.names[0], overall.names[1]];
        format!(
            "Agreement among {}, over all of the project's rated items, with {} weights and 95% intervals that take the item as the unit:\n\n{}\n\n{}",
            count(overall.raters, "reviewer"),
            overall.weights.name(),
            table(header, rows.chain([row("**all**".into(), overall)])),
            overall.reading
        )
    };
    let blind = measured.blind.iter().map(|at| {
        let interval = format!("{} to {}", percent(at.ci95.0), percent(at.ci95.1));
        [at.stage.title().into(), at.answers.to_string(), percent(at.accuracy), interval]
    });
    let names: Vec<_> = measured.raters.iter().filter(|_| with_names).map(|name| plain(name)).collect();
    let names = if names.is_empty() { String::new() } else { format!("Reviewers: {}.", names.join(", ")) };
    paragraphs([agreement, table(["reviewers were given", "answers", "right", "95% interval"], blind), names])
}

fn estimate(estimate: &Estimate) -> String {
    match (estimate.coefficient, estimate.ci95) {
        (Some(value), Some((low, high))) => format!("{value:.3} ({low:.3} to {high:.3})"),
        (Some(value), None) => format!("{value:.3}"),
        (None, _) => "undefined".into(),
    }
}
