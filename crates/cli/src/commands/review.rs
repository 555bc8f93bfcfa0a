//! `review`: the lead's part. Rating needs the player, so it is done in the window.

use std::path::PathBuf;

use clap::Subcommand;
use clipwright_app::{
    Project, Result,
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
        /// Let people rate items that they only imported
        #[arg(long)]
        imported_too: bool,
    },
    /// Pass on the ratings that someone still owes, so that their rounds can finish
    DropOut {
        /// The project file
        project: PathBuf,
        /// Who is leaving
        name: String,
        /// Who takes their items [default: the round's other raters]
        #[arg(long, value_name = "NAME")]
        to: Option<String>,
    },
    /// List reviewers' suggested edits, or accept or decline some
    Suggestions {
        /// The project file
        project: PathBuf,
        /// Make this edit; can be given many times
        #[arg(long, value_name = "ID")]
        accept: Vec<String>,
        /// Turn this one down; can be given many times
        #[arg(long, value_name = "ID")]
        decline: Vec<String>,
    },
    /// Accept every item that meets the rubric's rule for passing
    AcceptPassed(ProjectArg),
    /// Show what each round found, and which categories are done
    Rounds(ProjectArg),
    /// Show each person's progress
    People(ProjectArg),
    /// List items with what their ratings call for
    List {
        /// The project file
        project: PathBuf,
        /// undecided, accepted, rejected, or inbox for what came back or is new for you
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
            Self::Draw { project, raters, each, seed, category, imported_too } => {
                let summary = context.open(&project)?.draw_round(&RoundRequest {
                    each,
                    seed,
                    raters,
                    category,
                    imported_too,
                })?;
                Ok(Output::new(&json!({ "summary": summary }), &summary))
            }
            Self::DropOut { project, name, to } => {
                let summary = context.open(&project)?.drop_out(&name, to.as_deref())?;
                Ok(Output::new(&json!({ "summary": summary }), &summary))
            }
            Self::Suggestions { project, accept, decline } => {
                suggestions(&context.open(&project)?, [accept, decline])
            }
            Self::AcceptPassed(ProjectArg { project }) => {
                let changed = context.open(&project)?.accept_passed_items()?;
                Ok(Output::new(
                    &json!({ "changed": changed }),
                    format!("Accepted {}.", count(changed, "item")),
                ))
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
                        row.reasons.join(" "),
                    ]
                });
                Ok(Output::new(&listed, table(["id", "status", "ratings", "verdict", "question", ""], rows)))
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

fn suggestions(project: &Project, [accept, decline]: [Vec<String>; 2]) -> Result<Output> {
    let snapshot = project.snapshot()?;
    let named = accept.iter().map(|name| (name, true)).chain(decline.iter().map(|name| (name, false)));
    let decisions = named.map(|(name, accept)| Ok((snapshot.suggestion_named(name)?, accept)));
    for (id, accept) in decisions.collect::<Result<Vec<_>>>()? {
        project.decide_suggestion(id, accept)?;
    }
    let open = project.snapshot()?.open_suggestions()?;
    let rows = open.iter().flat_map(|one| {
        one.differences.iter().map(|edit| {
            let id = one.id.0.to_string()[..8].to_owned();
            [
                id,
                one.item.clone(),
                one.author.clone(),
                edit.about.into(),
                edit.before.clone(),
                edit.after.clone(),
                one.reason.clone(),
            ]
        })
    });
    let listed = table(["id", "item", "by", "", "before", "after", "reason"], rows);
    Ok(Output::new(&open, format!("{listed}{} to accept or decline.", count(open.len(), "suggestion"))))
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
