//! `overview`

use std::path::PathBuf;

use clap::Args;
use clipwright_app::{Result, items::ItemState};
use serde_json::json;

use crate::{
    Context,
    output::{Output, table},
};

#[derive(Args)]
pub struct Overview {
    /// The project file
    project: PathBuf,
    /// Set how many ready items a category should have, or 0 for no target; can be given many times
    #[arg(long, value_name = "CATEGORY=N", value_parser = target)]
    target: Vec<(String, u32)>,
}

fn target(text: &str) -> Result<(String, u32), String> {
    let parts =
        text.rsplit_once('=').and_then(|(name, items)| Some((name.into(), items.trim().parse().ok()?)));
    parts.ok_or_else(|| "write the category, =, and a number of items".into())
}

impl Overview {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        self.target.iter().try_for_each(|(category, items)| project.set_target(category, *items))?;
        let overview = project.snapshot()?.overview()?;
        let categories = overview.categories.iter().map(|category| {
            let others = category.states.iter().filter(|(state, _)| **state != ItemState::Ready);
            let others =
                others.map(|(state, items)| format!("{items} {}", json!(state).as_str().unwrap_or_default()));
            [
                category.name.clone(),
                category.count(ItemState::Ready).to_string(),
                category.target.map(|target| target.to_string()).unwrap_or_default(),
                Vec::from_iter(others).join(", ").replace('_', " "),
            ]
        });
        let people = overview.people.iter().map(|one| {
            [one.name.clone(), one.written.to_string(), one.came_back.to_string(), one.waiting.to_string()]
        });
        let mut parts = vec![
            format!("Next: {}. {}\n", overview.next.title, overview.next.detail),
            table(
                ["sources", ""],
                overview.sources.iter().map(|(title, ids)| [title.clone(), ids.len().to_string()]),
            ),
            table(["category", "ready", "target", "others"], categories),
            table(["person", "written", "to mend", "to rate"], people),
            table(
                ["what blocks a release", "items"],
                overview.blocks.iter().map(|one| [one.title.clone(), one.items.to_string()]),
            ),
        ];
        parts.retain(|part| !part.is_empty());
        Ok(Output::new(&overview, parts.join("\n")))
    }
}
