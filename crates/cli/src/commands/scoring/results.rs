//! `results`, `report` and `suspects`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use clipwright_app::{
    AppError, Project, Result,
    evaluation::{
        results::{Board, FigureSpec, suspects::Doubt},
        runs::RunError,
    },
};
use clipwright_core::{
    scoring::{Facet, suspects::Sign},
    text::count,
};
use serde_json::json;

use super::{ReaderArg, ScoringArgs, tables};
use crate::{
    Context,
    commands::by_name,
    interrupt::Interrupt,
    output::{Output, table},
};

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Leaderboard,
    Measures,
    MultiSelect,
    Readers,
    Coverage,
    Reliability,
    Baselines,
    Ablations,
    Breakdown,
    Comparison,
    Categories,
    Positions,
    Confusion,
    Suspects,
}

#[derive(Args)]
pub struct Results {
    /// The project file
    project: PathBuf,
    /// A table, or one of the plots: categories, positions, confusion
    #[arg(default_value = "leaderboard")]
    figure: Kind,
    /// category, subclass, sub-domain, domain, task-domain, task, duration or audio-class
    #[arg(long, default_value = "category", value_parser = by_name::<Facet>)]
    by: Facet,
    /// For breakdown, comparison, positions and confusion
    #[arg(long)]
    run: Option<String>,
    /// For comparison [default: the run's own]
    #[arg(long, value_name = "RUN")]
    baseline: Option<String>,
    /// For confusion
    #[arg(long)]
    category: Option<String>,
    #[command(flatten)]
    scoring: ScoringArgs,
    /// Save it as .csv, .md or .tex; a plot also as .svg or .png
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "out")]
    force: bool,
}

impl Results {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let results = self.scoring.results(&project)?;
        let board = results.board()?;
        let spec = self.spec(board)?;
        if let Some(path) = &self.out {
            board.save_figure(&spec, path, &project.snapshot()?.guard(self.force))?;
            return Ok(saved(path));
        }
        let figure = board.figure(&spec)?;
        Ok(Output::new(
            &json!({ "title": figure.title, "notes": figure.notes, "table": figure.table() }),
            tables::figure(&figure),
        ))
    }

    fn spec(&self, board: &Board) -> Result<FigureSpec> {
        let entry = || match (&self.run, &board.entries[..]) {
            (Some(name), _) => board.named(name),
            (None, [only]) => Ok(only),
            (None, []) => Err(RunError::NoRuns.into()),
            (None, _) => Err(RunError::Unnamed("a run (--run)").into()),
        };
        let (by, run) = (self.by, || entry().map(|entry| entry.run.id));
        Ok(match self.figure {
            Kind::Leaderboard => FigureSpec::Leaderboard { by },
            Kind::Measures => FigureSpec::Measures,
            Kind::MultiSelect => FigureSpec::MultiSelect,
            Kind::Readers => FigureSpec::Readers,
            Kind::Coverage => FigureSpec::Coverage,
            Kind::Reliability => FigureSpec::Reliability,
            Kind::Baselines => FigureSpec::Baselines,
            Kind::Ablations => FigureSpec::Ablations,
            Kind::Breakdown => FigureSpec::Breakdown { run: run()?, by },
            Kind::Comparison => {
                let baseline = match &self.baseline {
                    Some(name) => board.named(name)?,
                    None => board
                        .baseline_of(entry()?)
                        .ok_or(RunError::Unnamed("a run to compare with (--baseline)"))?,
                };
                FigureSpec::Comparison { run: run()?, baseline: baseline.run.id, by }
            }
            Kind::Categories => FigureSpec::Categories { by },
            Kind::Positions => FigureSpec::Positions { run: run()? },
            Kind::Confusion => FigureSpec::Confusion { run: run()?, category: self.category.clone() },
            Kind::Suspects => FigureSpec::Suspects,
        })
    }
}

fn saved(path: &std::path::Path) -> Output {
    Output::new(&json!({ "path": path.to_string_lossy() }), format!("Saved {}.", path.display()))
}

#[derive(Args)]
pub struct Report {
    /// The project file
    project: PathBuf,
    /// The HTML file to write
    out: PathBuf,
    #[command(flatten)]
    scoring: ScoringArgs,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Report {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let guard = project.snapshot()?.guard(self.force);
        self.scoring.results(&project)?.board()?.save_report(&self.out, &guard, &Interrupt)?;
        Ok(saved(&self.out))
    }
}

#[derive(Args)]
pub struct Suspects {
    /// The project file
    project: PathBuf,
    /// Only these items, by their ids
    ids: Vec<String>,
    /// Only shared-mistake, weak-beat-strong, unused-distractor or no-picture-needed
    #[arg(long, value_parser = by_name::<Sign>)]
    sign: Option<Sign>,
    /// Send them to review, each with its reason
    #[arg(long)]
    send: bool,
    /// Make the answer that the models agree on the key of these items
    #[arg(long, requires = "ids", conflicts_with_all = ["send", "keep"])]
    take: bool,
    /// Keep the keys of these items, and never list them again
    #[arg(long, requires = "ids", conflicts_with = "send")]
    keep: bool,
    #[command(flatten)]
    reader: ReaderArg,
}

impl Suspects {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let mut doubts =
            project.snapshot()?.results(self.reader.reader)?.board()?.doubts(self.sign, &self.ids);
        if let Some(id) = self.ids.iter().find(|&id| doubts.iter().all(|doubt| doubt.suspect.name != *id)) {
            return Err(AppError::NoSuch { what: "suspect item", name: id.clone() });
        }
        if self.take || self.keep {
            return self.settle(&project, &doubts);
        }
        if self.send && !doubts.is_empty() {
            let reasons: Vec<_> = doubts
                .iter()
                .filter_map(|doubt| Some((doubt.suspect.item?, doubt.comment.clone())))
                .collect();
            if reasons.is_empty() {
                return Err(RunError::NotItems.into());
            }
            project.send_to_review(&reasons)?;
            doubts.iter_mut().for_each(|doubt| doubt.is_sent = doubt.suspect.item.is_some());
        }
        let json = doubts.iter().map(|Doubt { suspect, is_sent, .. }| {
            json!({ "item": suspect.name, "sign": suspect.sign, "category": suspect.category, "reason": suspect.reason, "sent": is_sent })
        });
        let lines = doubts.iter().map(|Doubt { suspect, is_sent, .. }| {
            [suspect.name.as_str(), if *is_sent { "sent" } else { "" }, suspect.sign.title(), &suspect.reason]
                .map(String::from)
        });
        let text = match doubts.is_empty() {
            true => "The runs put no item in doubt.".into(),
            false => table(["item", "review", "sign", "reason"], lines),
        };
        Ok(Output::new(&json.collect::<Vec<_>>(), text))
    }

    fn settle(&self, project: &Project, doubts: &[Doubt]) -> Result<Output> {
        let items: Option<Vec<_>> = doubts.iter().map(|doubt| doubt.suspect.item).collect();
        let items = items.ok_or(RunError::NotItems)?;
        let (field, did) = match self.take {
            true => project.take_models_answers(&items, self.reader.reader).map(|()| ("taken", "Changed")),
            false => project.keep_keys(&items).map(|()| ("kept", "Kept")),
        }?;
        Ok(Output::new(
            &json!({ field: self.ids }),
            format!("{did} the key of {}.", count(items.len(), "item")),
        ))
    }
}
