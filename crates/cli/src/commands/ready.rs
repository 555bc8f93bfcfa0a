//! `ready` and `set-aside`, and the ways past blocked items that other commands offer.

use std::{collections::BTreeMap, path::PathBuf};

use clap::Args;
use clipwright_app::{
    Result,
    exchange::{export::ExportFormat, release::Selection},
    quality::{IfBlocked, Purpose},
};
use clipwright_core::text::count;
use serde_json::json;

use super::{by_name, evidence::Percent};
use crate::{
    Context,
    output::{Output, table},
};

#[derive(Args)]
pub struct WaysOn {
    /// Leave out the items that are blocked
    #[arg(long, conflicts_with = "as_is")]
    ready_only: bool,
    /// Take blocked items too, as when converting someone else's benchmark; a dataset card says so
    #[arg(long)]
    as_is: bool,
}

impl WaysOn {
    pub fn chosen(&self) -> IfBlocked {
        match self {
            Self { ready_only: true, .. } => IfBlocked::ReadyOnly,
            Self { as_is: true, .. } => IfBlocked::AsIs,
            _ => IfBlocked::Stop,
        }
    }
}

#[derive(Args)]
pub struct Ready {
    /// The project file
    project: PathBuf,
    /// Also what this export format needs, such as the media itself
    #[arg(long, value_parser = by_name::<ExportFormat>)]
    format: Option<ExportFormat>,
}

impl Ready {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        project.try_cuts(&Selection::default(), &Percent::default())?;
        let report = project
            .snapshot()?
            .ready(self.format.map_or(Purpose::ANY, |format| Purpose::export(format, None)));
        let mut text = format!("Ready: {}.", count(report.ready, "item"));
        if !report.blocked.is_empty() {
            let mut totals = BTreeMap::new();
            report.blocked.iter().for_each(|line| *totals.entry(line.code).or_insert(0) += 1);
            let totals =
                totals.into_iter().map(|(code, items)| [code.name().into(), items.to_string(), code.title()]);
            let lines = report
                .blocked
                .iter()
                .map(|line| [line.item.clone(), line.code.name().into(), line.message.clone()]);
            text = format!(
                "{}\n{}\n{text}",
                table(["item", "blocked by", ""], lines),
                table(["blocked by", "items", ""], totals)
            );
        }
        Ok(Output::report(&report, text).warnings(&report.warnings).findings(!report.blocked.is_empty()))
    }
}

#[derive(Args)]
pub struct SetAside {
    /// The project file
    project: PathBuf,
    /// Ids of items
    #[arg(required = true)]
    items: Vec<String>,
    /// Let them stop exports again
    #[arg(long)]
    revoke: bool,
}

impl SetAside {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let ids = project.snapshot()?.items_named(&self.items)?;
        project.set_aside(&ids, !self.revoke)?;
        let text = match self.revoke {
            true => format!("Took back {}.", count(ids.len(), "item")),
            false => format!(
                "Set aside {}. Each stays out of exports until it is ready.",
                count(ids.len(), "item")
            ),
        };
        Ok(Output::new(&json!({ "items": ids.len(), "set_aside": !self.revoke }), text))
    }
}
