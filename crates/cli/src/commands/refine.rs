//! `refine`

use std::path::PathBuf;

use clap::Args;
use clipwright_app::Result;
use clipwright_core::refine::Policy;

use super::by_name;
use crate::{
    Context,
    output::{Output, table},
};

#[derive(Args)]
pub struct Refine {
    /// The project file
    project: PathBuf,
    /// paper: RefineShot's method. strict: also splits compound keys, avoids overlaps, proposes “no” questions
    /// and balances key positions
    #[arg(long, value_parser = by_name::<Policy>)]
    policy: Policy,
    /// Decides the order of the new options
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Refine {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let report = if self.dry_run {
            project.snapshot()?.preview_refinement(self.policy, self.seed).report
        } else {
            project.refine(self.policy, self.seed)?
        };
        if report.by_category.is_empty() {
            return Ok(Output::new(
                &report,
                "No item is in a category of the taxonomy. Import one with `clipwright taxonomy import`.",
            ));
        }
        let row = |name: &str, [changed, added, proposed, expert]: [usize; 4]| {
            [
                name.to_owned(),
                changed.to_string(),
                added.to_string(),
                proposed.to_string(),
                expert.to_string(),
            ]
        };
        let rows = report
            .by_category
            .iter()
            .map(|(name, tally)| row(name, [tally.changed, tally.added, tally.proposed, tally.needs_expert]));
        let all = row("all", [report.changed, report.added, report.proposed, report.needs_expert]);
        let changed = if self.dry_run { "would change" } else { "changed" };
        let mut text =
            table(["category", changed, "split off", "proposed", "needs an expert"], rows.chain([all]));
        if report.needs_expert + report.proposed > 0 && !self.dry_run {
            text += "\nWhat is left for a person is in the window's Refine queue, and in `clipwright lint`.";
        }
        Ok(Output::new(&report, text))
    }
}
