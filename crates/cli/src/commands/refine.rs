//! `refine`

use std::path::PathBuf;

use clap::Args;
use clipwright_app::{
    Result,
    quality::{BlindScore, CategoryRefinement, RefineOptions, Refinement},
};
use clipwright_core::refine::Policy;

use super::by_name;
use crate::{
    Context,
    output::{Output, table},
};

/// The JSON has them all.
const MOST_WAITING: usize = 20;

#[derive(Args)]
pub struct Refine {
    /// The project file
    project: PathBuf,
    /// strict: sets of questions in which each option is the key once, so that they cannot be guessed. paper:
    /// RefineShot's method
    #[arg(long, value_parser = by_name::<Policy>, default_value = "strict")]
    policy: Policy,
    /// Only the items of this category
    #[arg(long)]
    category: Option<String>,
    /// Decides which items become partners, and the order of their options
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Refine {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let options = RefineOptions { policy: self.policy, seed: self.seed, category: self.category };
        let report = if self.dry_run {
            project.snapshot()?.preview_refinement(&options)?.report
        } else {
            project.refine(&options)?
        };
        let text = if report.by_category.is_empty() {
            "No item is in a category of the taxonomy. Import one with `clipwright taxonomy import`.".into()
        } else {
            described(&report, self.dry_run)
        };
        Ok(Output::report(&report, text).warnings(&report.warnings))
    }
}

fn described(report: &Refinement, is_dry_run: bool) -> String {
    let score = |score: Option<BlindScore>| {
        score
            .map(|score| format!("{:.1} ({:.1})", score.blind * 100.0, score.chance * 100.0))
            .unwrap_or_default()
    };
    let row = |name: &str, tally: &CategoryRefinement| {
        let [changed, added, asked, held_back, proposed, expert] =
            [tally.changed, tally.added, tally.asked, tally.held_back, tally.proposed, tally.needs_expert]
                .map(|items| items.to_string());
        [
            name.to_owned(),
            changed,
            added,
            asked,
            held_back,
            proposed,
            expert,
            score(tally.before),
            score(tally.after),
        ]
    };
    let rows = report.by_category.iter().map(|(name, tally)| row(name, tally));
    let changed = if is_dry_run { "would change" } else { "changed" };
    let titles = [
        "category",
        changed,
        "split off",
        "asked",
        "held back",
        "proposed",
        "needs an expert",
        "blind % (chance)",
        "after",
    ];
    let mut text = table(titles, rows.chain([row("all", &report.all)]));
    if !report.waiting.is_empty() {
        let rows = report.waiting.iter().take(MOST_WAITING);
        let rows = rows.map(|group| [group.category.clone(), group.subject.clone(), group.needs.clone()]);
        text = format!("{text}\n{}", table(["category", "held back", "until there are"], rows));
    }
    if report.waiting.len() > MOST_WAITING {
        text += &format!("and {} more, which --json lists\n", report.waiting.len() - MOST_WAITING);
    }
    if report.all.needs_expert + report.all.proposed > 0 && !is_dry_run {
        text += "\nWhat is left for a person is in the window's Refine queue, and in `clipwright lint`.";
    }
    text
}
