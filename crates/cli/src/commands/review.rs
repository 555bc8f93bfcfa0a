//! `review`: the lead's part. Rating needs the player, so it is done in the window.

use std::path::PathBuf;

use clap::Subcommand;
use clipwright_app::{
    Result,
    review::{OutcomeFilter, RoundRequest, RoundsOverview},
};
use clipwright_core::{review::Status, text::count};
use serde_json::json;

use super::by_name;
use crate::{
    Context, ProjectArg,
    output::{Output, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// Draw a sample from each category, and give each item two raters
    Draw {
        /// The project file
        project: PathBuf,
        /// Two or more names, with commas between them
        #[arg(long, required = true, value_delimiter = ',')]
        raters: Vec<String>,
        /// Items from each category
        #[arg(long, default_value_t = 10)]
        each: usize,
        /// The same seed draws the same items
        #[arg(long, default_value_t = 1)]
        seed: u32,
        /// Only this category [default: all that are not done]
        #[arg(long)]
        category: Option<String>,
    },
    /// Show what each round found, and which categories are done
    Rounds(ProjectArg),
    /// Show each person's progress
    People(ProjectArg),
    /// List items with what their ratings call for
    List {
        /// The project file
        project: PathBuf,
        /// undecided, accepted, rejected, or inbox for your own that came back
        #[arg(default_value = "undecided", value_parser = by_name::<OutcomeFilter>)]
        which: OutcomeFilter,
    },
    /// Give items a status
    Mark {
        /// The project file
        project: PathBuf,
        /// draft, in-review, accepted or rejected
        #[arg(value_parser = |name: &str| by_name::<Status>(&name.replace('-', "_")))]
        status: Status,
        /// The items' ids
        #[arg(required_unless_present = "all")]
        ids: Vec<String>,
        /// Every item
        #[arg(long, conflicts_with = "ids")]
        all: bool,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Output> {
        match self {
            Self::Draw { project, raters, each, seed, category } => {
                let summary =
                    context.open(&project)?.draw_round(&RoundRequest { each, seed, raters, category })?;
                Ok(Output::new(&json!({ "summary": summary }), &summary))
            }
            Self::Rounds(ProjectArg { project }) => {
                Ok(rounds(&context.open(&project)?.snapshot()?.rounds()?))
            }
            Self::People(ProjectArg { project }) => {
                let people = context.open(&project)?.snapshot()?.people()?;
                let rows = people.iter().map(|one| {
                    let [a, b, c, d, e, f, g] = [
                        one.written,
                        one.accepted,
                        one.came_back,
                        one.assigned,
                        one.waiting,
                        one.rated,
                        one.stale,
                    ]
                    .map(|number| number.to_string());
                    [one.name.clone(), a, b, c, d, e, f, g]
                });
                Ok(Output::new(
                    &people,
                    table(
                        ["", "written", "accepted", "came back", "assigned", "waiting", "rated", "stale"],
                        rows,
                    ),
                ))
            }
            Self::List { project, which } => {
                let listed = context.open(&project)?.snapshot()?.outcome_rows(which)?;
                let rows = listed.iter().map(|row| {
                    let verdict = json!(row.verdict).as_str().unwrap_or_default().to_owned();
                    [
                        row.id.clone(),
                        row.status.title().into(),
                        row.ratings.to_string(),
                        verdict,
                        row.stem.clone(),
                    ]
                });
                Ok(Output::new(&listed, table(["id", "status", "ratings", "verdict", "question"], rows)))
            }
            Self::Mark { project, status, ids, all } => {
                let project = context.open(&project)?;
                let items = if all {
                    project.snapshot()?.items().iter().map(|item| item.id).collect()
                } else {
                    project.snapshot()?.items_named(&ids)?
                };
                let changed = project.set_status(&items, status)?;
                Ok(Output::new(
                    &json!({ "changed": changed }),
                    format!("Changed {}.", count(changed, "item")),
                ))
            }
        }
    }
}

fn rounds(overview: &RoundsOverview) -> Output {
    let rows = overview.categories.iter().flat_map(|category| {
        category.rounds.iter().map(|round| {
            let tags: Vec<_> = round
                .tags
                .iter()
                .map(|tag| format!("{} {}{}", tag.name, tag.items, if tag.new { " (new)" } else { "" }))
                .collect();
            let name = format!("{}{}", category.name, if category.done { " (done)" } else { "" });
            [name, round.number.to_string(), format!("{} of {}", round.rated, round.items), tags.join(", ")]
        })
    });
    Output::new(overview, table(["category", "round", "rated", "failures"], rows))
}
