//! `lint`, `checks`, `waive` and `fix`.

use std::{collections::BTreeMap, path::PathBuf};

use clap::Args;
use clipwright_app::{Result, Snapshot, models::Helper};
use clipwright_core::{
    checks::{Profile, SAME_MEANING},
    text::{count, quoted_list},
};
use serde_json::json;

use super::{by_name, speech::Meter};
use crate::{
    Context,
    output::{Output, table},
};

#[derive(Args)]
pub struct Lint {
    /// The project file
    project: PathBuf,
    /// Only this check
    #[arg(long)]
    rule: Option<String>,
    /// First have a local model read the items that it has not, for options that mean the same
    #[arg(long)]
    meaning: bool,
}

impl Lint {
    pub fn run(self, context: &Context) -> Result<Output> {
        let (snapshot, rule) = (context.open(&self.project)?.snapshot()?, self.rule.as_deref());
        let covers_meaning = rule.is_none_or(|rule| rule == SAME_MEANING);
        if self.meaning && covers_meaning {
            snapshot.check_meaning(Helper::default(), &Meter::new("Checking meaning"))?;
        }
        let (mut lines, unchecked) = (snapshot.lint(rule)?, unchecked_warnings(&snapshot));
        // Whoever asked for this check by name is told of each item.
        if covers_meaning && (self.meaning || rule.is_some()) {
            lines.extend(snapshot.meaning_unchecked_lines());
        }
        if lines.is_empty() {
            let text = if unchecked.is_empty() {
                "No faults found."
            } else {
                "No faults found in what could be checked."
            };
            return Ok(Output::new(&lines, text).warnings(&unchecked));
        }
        let mut totals: BTreeMap<&str, usize> = BTreeMap::new();
        lines.iter().for_each(|line| *totals.entry(&line.rule).or_default() += 1);
        let rows = lines.iter().map(|line| {
            [
                line.item.clone(),
                line.rule.clone(),
                format!("{:?}", line.severity).to_lowercase(),
                line.message.clone(),
            ]
        });
        let totals = table(
            ["rule", "items"],
            totals.into_iter().map(|(rule, items)| [rule.into(), items.to_string()]),
        );
        Ok(Output::new(&lines, format!("{}\n{totals}", table(["item", "rule", "severity", "message"], rows)))
            .warnings(&unchecked)
            .findings(true))
    }
}

fn unchecked_warnings(snapshot: &Snapshot) -> Vec<String> {
    let by_taxonomy = snapshot.unchecked_warning().map(|warning| warning.to_string());
    by_taxonomy.into_iter().chain(meaning_warning(snapshot)).collect()
}

fn meaning_warning(snapshot: &Snapshot) -> Option<String> {
    let unchecked = snapshot.meaning_unchecked(snapshot.items());
    let advice = match unchecked.items > unchecked.unreadable {
        true => "`clipwright lint P --meaning` has a local model look for options that mean the same.",
        false => "The model reads only short texts in English.",
    };
    (unchecked.items > 0 && snapshot.checks_meaning())
        .then(|| format!("Meaning not checked: {}. {advice}", count(unchecked.items, "item")))
}

#[derive(Args)]
pub struct Checks {
    /// The project file
    project: PathBuf,
    /// Whose conventions the items follow: general, musebench, worldsense or shotbench
    #[arg(long, value_parser = by_name::<Profile>)]
    profile: Option<Profile>,
    /// Switch a check off for the project
    #[arg(long, value_name = "RULE")]
    off: Vec<String>,
    /// Switch a check on again
    #[arg(long, value_name = "RULE")]
    on: Vec<String>,
}

impl Checks {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let switches: Vec<_> = self
            .off
            .into_iter()
            .map(|rule| (rule, false))
            .chain(self.on.into_iter().map(|rule| (rule, true)))
            .collect();
        if self.profile.is_some() || !switches.is_empty() {
            project.set_checks(self.profile, &switches)?;
        }
        let snapshot = project.snapshot()?;
        let list = snapshot.rules();
        let rows = list.rules.iter().map(|rule| {
            let state = if rule.runs {
                "on"
            } else if rule.off {
                "off"
            } else {
                "other profile"
            };
            [
                rule.name.clone(),
                state.into(),
                rule.open.to_string(),
                rule.waived.to_string(),
                rule.title.clone(),
            ]
        });
        let text = format!(
            "Profile: {}\n\n{}",
            list.profile.title(),
            table(["rule", "state", "items", "waived", ""], rows)
        );
        Ok(Output::new(&list, text).warnings(&unchecked_warnings(&snapshot)))
    }
}

#[derive(Args)]
pub struct Waive {
    /// The project file
    project: PathBuf,
    /// The item's id, as `lint` prints it
    item: String,
    /// The check or the block that does not apply to it [default: all that blocks it]
    rule: Option<String>,
    /// Why not
    #[arg(long, required_unless_present = "revoke")]
    reason: Option<String>,
    /// Take the waiver back
    #[arg(long, conflicts_with = "reason")]
    revoke: bool,
}

impl Waive {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let id = project.snapshot()?.item_named(&self.item)?;
        let codes = project.waive(id, self.rule.as_deref(), self.reason.as_deref())?;
        let titles = quoted_list(codes.iter().map(|code| code.title()));
        let text = format!(
            "{} on item {}: {titles}.",
            if self.revoke { "Checked again" } else { "Waived" },
            self.item
        );
        Ok(Output::new(&json!({ "waived": !self.revoke }), text))
    }
}

#[derive(Args)]
pub struct Fix {
    /// The project file
    project: PathBuf,
    /// The check whose fixes to accept
    rule: String,
    /// Only this item, even if its fix needs judgement; this is how a proposal is confirmed
    #[arg(long, conflicts_with_all = ["category", "unsafe_fixes"])]
    item: Option<String>,
    /// Only the items of this category
    #[arg(long)]
    category: Option<String>,
    /// Also accept the fixes that need a person's judgement
    #[arg(long)]
    unsafe_fixes: bool,
}

impl Fix {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let (fixed, left) = if let Some(item) = &self.item {
            let id = project.snapshot()?.item_named(item)?;
            project.accept_fix(&self.rule, id)?;
            (1, 0)
        } else {
            let group = project.accept_group(&self.rule, self.category.as_deref(), self.unsafe_fixes)?;
            let judged = if self.unsafe_fixes { group.need_judgement } else { 0 };
            (group.safe + judged, group.without_fix + group.need_judgement - judged)
        };
        Ok(Output::new(
            &json!({ "fixed": fixed, "left": left }),
            format!("Fixed {}; {left} left for a person.", count(fixed, "item")),
        ))
    }
}
