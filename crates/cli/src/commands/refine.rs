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
    /// paper: RefineShot's method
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
        let mut project = context.open(&self.project)?;
        let report = if self.dry_run {
            project.preview_refinement(self.policy, self.seed)?
        } else {
            project.refine(self.policy, self.seed)?
        };
        if report.by_category.is_empty() {
            return Ok(Output::new(
                &report,
                "No item is in a category of the taxonomy. Import one with `clipwright taxonomy import`.",
            ));
        }
        let row = |name: &str, changed: usize, needs_expert: usize| {
            [name.to_owned(), changed.to_string(), needs_expert.to_string()]
        };
        let rows =
            report.by_category.iter().map(|(name, tally)| row(name, tally.changed, tally.needs_expert));
        let header = ["category", if self.dry_run { "would change" } else { "changed" }, "needs an expert"];
        Ok(Output::new(&report, table(header, rows.chain([row("all", report.changed, report.needs_expert)]))))
    }
}
