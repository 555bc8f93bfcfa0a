//! `audit`

use std::{fmt::Write, path::PathBuf};

use clap::Args;
use clipwright_app::{Result, quality::SEED};
use clipwright_core::audit::{Audit as Report, Figures, TermUse};
use serde_json::{Value, json};

use crate::{
    Context,
    output::{Output, table},
};

/// How many texts a line names.
const NAMED: usize = 5;

#[derive(Args)]
pub struct Audit {
    /// The project file
    project: PathBuf,
    /// Decides the folds
    #[arg(long, default_value_t = SEED)]
    seed: u32,
}

impl Audit {
    pub fn run(self, context: &Context) -> Result<Output> {
        let report = context.open(&self.project)?.snapshot()?.audit(self.seed);
        let by_category = report.categories.iter().map(|category| {
            let mut entry = json!(category.figures);
            entry["terms"] = json!(category.terms);
            (category.name.clone(), entry)
        });
        let json = json!({
            "overall": report.overall.as_ref().map_or(json!({ "items": 0, "chance": null, "blind": null }), |overall| json!(overall)),
            "yes_no": report.yes_no,
            "by_category": by_category.collect::<Value>(),
        });
        Ok(Output::new(&json, described(&report)))
    }
}

fn described(report: &Report) -> String {
    let Some(overall) = &report.overall else { return "There is no finished item to audit.".into() };
    let rows = report.categories.iter().map(|category| row(&category.name, &category.figures));
    let header = [
        "category",
        "items",
        "chance",
        "option text",
        "position",
        "longest",
        "stem overlap",
        "odd one out",
        "best, 95% interval",
    ];
    let mut text = table(header, rows.chain([row("all", overall)]));
    text += "\nPer cent right without the media; * marks a guesser whose whole interval is above chance.\n";
    if report.yes_no.items > 0 {
        let _ = writeln!(
            text,
            "Yes/no questions: {} of {} are answered yes.",
            report.yes_no.yes, report.yes_no.items
        );
    }
    for category in &report.categories {
        let leaking = category.terms.iter().filter(|term| term.leaks);
        let mut wanting: Vec<_> = category.terms.iter().filter(|term| term.needed > 0).collect();
        wanting.sort_by_key(|term| std::cmp::Reverse(term.needed));
        let lists: [(&str, Vec<String>); 2] = [
            (
                "too often the key",
                leaking
                    .take(NAMED)
                    .map(|TermUse { text, key, offered, .. }| format!("{text} ({key} of {offered})"))
                    .collect(),
            ),
            (
                "need more examples",
                wanting.iter().take(NAMED).map(|term| format!("{} (+{})", term.text, term.needed)).collect(),
            ),
        ];
        for (what, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            let _ = write!(text, "\n{}, {what}: {}", category.name, list.join("; "));
        }
    }
    text
}

fn row(name: &str, figures: &Figures) -> [String; 9] {
    let percent = |rate: f64| format!("{:.1}", rate * 100.0);
    let guesser = |at: usize| {
        percent(figures.guessers[at].accuracy) + if figures.guessers[at].leaks { "*" } else { "" }
    };
    let best = figures.guessers[figures.best as usize];
    let interval = format!("{} to {}", percent(best.low), percent(best.high));
    [
        name.into(),
        figures.items.to_string(),
        percent(figures.chance),
        guesser(0),
        guesser(1),
        guesser(2),
        guesser(3),
        guesser(4),
        interval,
    ]
}
