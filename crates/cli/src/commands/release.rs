//! `release`, and the choice of items that it shares with `export`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use clipwright_app::{Result, exchange::release::Selection, items::ItemQuery};
use clipwright_core::{
    asked::Asked,
    release::{Arrangement, Release},
    text::count,
};

use super::{evidence::Percent, ready::WaysOn};
use crate::{
    Context,
    output::{Output, table},
};

#[derive(Args)]
#[command(next_help_heading = "Items and their options")]
pub struct Choice {
    /// Only items in which all of these words occur
    #[arg(long, value_name = "WORDS")]
    search: Option<String>,
    /// Only this category
    #[arg(long, value_name = "NAME")]
    category: Option<String>,
    /// Only this imported collection
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    /// Only items that review has accepted
    #[arg(long)]
    accepted_only: bool,
    /// Include unfinished items, in formats that are not for a harness
    #[arg(long)]
    with_drafts: bool,
    /// Include items that review has rejected
    #[arg(long)]
    with_rejected: bool,
    /// Only the largest subset found on which blind guessing is at chance
    #[arg(long)]
    balanced: bool,
    /// Shuffle the options, with the keys spread evenly over the letters
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// CircularEval: each question in every rotation of its options
    #[arg(long)]
    circular: bool,
    /// Add an irrelevant option to each question and shuffle, as RefineShot does
    #[arg(long)]
    irrelevant_option: bool,
    /// Do not shuffle the options of items that were written here
    #[arg(long, conflicts_with_all = ["seed", "irrelevant_option"])]
    keep_order: bool,
    #[command(flatten)]
    ways_on: WaysOn,
}

impl Choice {
    pub fn into_parts(self) -> (Selection, Arrangement) {
        let Self {
            search,
            category,
            collection,
            accepted_only,
            with_drafts,
            with_rejected,
            balanced,
            seed,
            circular,
            irrelevant_option,
            keep_order,
            ways_on,
        } = self;
        let is_filtered = search.is_some() || category.is_some() || collection.is_some();
        let matching = is_filtered.then(|| ItemQuery {
            search: search.unwrap_or_default(),
            category,
            collection,
            ..ItemQuery::default()
        });
        (
            Selection {
                matching,
                accepted_only,
                with_drafts,
                with_rejected,
                balanced,
                if_blocked: ways_on.chosen(),
            },
            Arrangement { seed, keep_order, circular, irrelevant_option },
        )
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// List the releases, oldest first
    List { project: PathBuf },
    /// List a release's questions as they went out
    Show { project: PathBuf, release: String },
    /// Show what changed from one release to another
    Diff { project: PathBuf, before: String, after: String },
    /// Record a release without writing files
    Freeze {
        project: PathBuf,
        /// [default: the next number]
        name: Option<String>,
        #[command(flatten)]
        choice: Choice,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Output> {
        match self {
            Self::List { project } => {
                let releases = context.open(&project)?.snapshot()?.releases();
                let header =
                    ["name", "when", "format", "evidence", "items", "questions", "seed", "fingerprint"];
                Ok(Output::new(&releases, table(header, releases.iter().map(described))))
            }
            Self::Show { project, release } => {
                let project = context.open(&project)?;
                let questions =
                    project.snapshot()?.release_questions(project.snapshot()?.release_named(&release)?.id)?;
                let rows =
                    questions.iter().map(|asked| [asked.name.clone(), asked.stem.clone(), keys(asked)]);
                Ok(Output::new(&questions, table(["id", "question", "answer"], rows)))
            }
            Self::Diff { project, before, after } => {
                let project = context.open(&project)?;
                let pair = (
                    project.snapshot()?.release_named(&before)?.id,
                    project.snapshot()?.release_named(&after)?.id,
                );
                let report = project.snapshot()?.compare_releases(pair, None, usize::MAX)?;
                let rows = report.changes.iter().map(|change| {
                    let what: Vec<_> =
                        change.differences.iter().map(|difference| difference.title()).collect();
                    let stem =
                        change.after.as_ref().or(change.before.as_ref()).map(|asked| asked.stem.clone());
                    [change.name.clone(), what.join(", "), stem.unwrap_or_default()]
                });
                let listed =
                    (!report.changes.is_empty()).then(|| table(["id", "what changed", "question"], rows));
                let lines: Vec<_> = listed
                    .into_iter()
                    .chain(report.settings.clone())
                    .chain([report.summary.clone()])
                    .collect();
                Ok(Output::new(&report, lines.join("\n")))
            }
            Self::Freeze { project, name, choice } => {
                let (selection, arrangement) = choice.into_parts();
                let project = context.open(&project)?;
                project.try_cuts(&selection, &Percent::default())?;
                selection.prepare_to_balance(&*project.snapshot()?, &Percent::default())?;
                let release = project.freeze_release(name.as_deref(), &selection, arrangement)?;
                Ok(Output::new(
                    &release,
                    format!("Froze {} as “{}”", count(release.items, "item"), release.name),
                ))
            }
        }
    }
}

fn described(release: &Release) -> [String; 8] {
    let time = jiff::Timestamp::from_millisecond(release.time_ms).unwrap_or_default();
    [
        release.name.clone(),
        if release.is_import {
            String::new()
        } else {
            time.to_zoned(jiff::tz::TimeZone::system()).strftime("%F %R").to_string()
        },
        if release.is_import { "imported".into() } else { release.format.clone().unwrap_or_default() },
        release.evidence.clone().unwrap_or_default(),
        release.items.to_string(),
        release.questions.to_string(),
        release.arrangement.seed.map(|seed| seed.to_string()).unwrap_or_default(),
        release.fingerprint.clone(),
    ]
}

fn keys(asked: &Asked) -> String {
    let keys = ('A'..='Z').zip(&asked.options).filter(|(_, option)| option.key);
    keys.map(|(letter, option)| format!("{letter}. {}", option.text)).collect::<Vec<_>>().join("; ")
}
