//! `packet`, `merge` and `conflicts`.

use std::path::PathBuf;

use clap::Args;
use clipwright_app::{
    AppError, Result,
    review::QueueScope,
    team::{ConflictList, PacketMedia, PacketPurpose, PacketRequest, PersonWork},
};
use clipwright_core::text::count;
use serde_json::json;

use super::{by_name, history::local_time};
use crate::{
    Context,
    interrupt::Interrupt,
    output::{Output, table},
};

#[derive(Args)]
pub struct Packet {
    /// The project file
    project: PathBuf,
    /// The folder to make
    out: PathBuf,
    /// Whom it is for
    #[arg(long = "for", value_name = "NAME")]
    name: String,
    /// rate, which hides the keys and makes edits suggestions, or edit
    #[arg(long, default_value = "rate", value_parser = by_name::<PacketPurpose>)]
    to: PacketPurpose,
    /// assigned, in-review or all [default: their own to rate or to edit]
    #[arg(long, value_parser = by_name::<QueueScope>)]
    items: Option<QueueScope>,
    /// Only this category
    #[arg(long)]
    category: Option<String>,
    /// evidence, full or none [default: evidence to rate, full to edit]
    #[arg(long, value_parser = by_name::<PacketMedia>)]
    media: Option<PacketMedia>,
}

impl Packet {
    pub fn run(self, context: &Context) -> Result<Output> {
        let Self { project, out, name, to: purpose, items: scope, category, media } = self;
        let made = context
            .open(&project)?
            .plan_packet(&PacketRequest { name, purpose, scope, category, media }, &out)?
            .finish(&Interrupt)?;
        Ok(Output::report(&made, &made.summary).warnings(&made.warnings))
    }
}

#[derive(Args)]
pub struct Merge {
    /// The project file
    project: PathBuf,
    /// Other copies or packets; they are only read
    #[arg(required = true)]
    others: Vec<PathBuf>,
    /// List each person's edits and decisions, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Merge {
    pub fn run(self, context: &Context) -> Result<Output> {
        let report = context.open(&self.project)?.merge(&self.others, self.dry_run)?;
        let mut text = report.summary.clone();
        if report.conflicts > 0 && !self.dry_run {
            text += " `clipwright conflicts` lists them, as does Review in the window.";
        }
        if !report.by_kind.is_empty() {
            let rows = report.by_kind.iter().map(|kind| {
                [
                    kind.kind.clone(),
                    kind.added.to_string(),
                    kind.changed.to_string(),
                    kind.removed.to_string(),
                ]
            });
            text = format!("{text}\n\n{}", table(["", "added", "changed", "removed"], rows));
        }
        text.extend(report.work.iter().map(work_of));
        Ok(Output::new(&report, text).findings(report.conflicts > 0))
    }
}

fn work_of(person: &PersonWork) -> String {
    let mut text = format!("\n{}: {}\n", person.name, count(person.ratings, "rating"));
    for line in &person.lines {
        let item = if line.item.is_empty() { String::new() } else { format!(" (item {})", line.item) };
        text += &format!("  {}: {}{item}\n", json!(line.kind).as_str().unwrap_or_default(), line.about);
        for (side, said) in [("before", &line.before), ("after", &line.after)]
            .into_iter()
            .filter(|(_, said)| !said.is_empty())
        {
            text += &format!("    {side:6}  {said}\n");
        }
    }
    text
}

#[derive(Args)]
pub struct Conflicts {
    /// The project file
    project: PathBuf,
    /// Settle one, as ID=SIDE; can be given many times
    #[arg(long, value_name = "ID=SIDE", value_parser = choice)]
    settle: Vec<(String, usize)>,
    /// Settle all in which this person has a side, their way
    #[arg(long, value_name = "NAME", conflicts_with = "settle")]
    prefer: Option<String>,
}

fn choice(text: &str) -> Result<(String, usize), String> {
    let parts = text
        .split_once('=')
        .and_then(|(id, side)| Some((id.into(), side.parse::<usize>().ok()?.checked_sub(1)?)));
    parts.ok_or_else(|| "write the conflict's id, =, and the number of the side".into())
}

impl Conflicts {
    pub fn run(self, context: &Context) -> Result<Output> {
        let (project, mut choices) = (context.open(&self.project)?, self.settle);
        if let Some(name) = self.prefer {
            choices = project.snapshot()?.conflicts()?.sides_of(&name);
            if choices.is_empty() {
                return Err(AppError::NoSuch { what: "side in a conflict", name });
            }
        }
        if !choices.is_empty() {
            project.settle_conflicts(&choices)?;
        }
        let list = project.snapshot()?.conflicts()?;
        let left = list.conflicts.len() + list.invalid.len();
        Ok(Output::new(&list, described(&list) + &count(left, "conflict") + " to settle.").findings(left > 0))
    }
}

fn described(list: &ConflictList) -> String {
    let mut text = String::new();
    for conflict in &list.conflicts {
        let rows = conflict.sides.iter().zip(1..).map(|(side, number)| {
            [format!("{number}"), side.author.clone(), local_time(side.time_ms), side.text.clone()]
        });
        text += &format!(
            "{}  {}\n{}\n{}\n",
            conflict.id,
            conflict.subject,
            conflict.about,
            table(["side", "by", "time", ""], rows)
        );
    }
    for item in &list.invalid {
        text += &format!("Item {} is incomplete since a merge. {}.\n\n", item.id, item.advice.join(". "));
    }
    text
}
