//! `runs`

use std::path::PathBuf;

use clap::{Args, Subcommand};
use clipwright_app::{Project, Result, evaluation::runs::RunOptions};
use clipwright_core::{
    id::RunId,
    scoring::{Aspect, Given, Run},
};
use serde_json::json;

use super::{
    Judging, Named, ScoringArgs,
    replies::{Correct, Replies},
    score::scores,
};
use crate::{
    Context,
    commands::by_name,
    interrupt::Interrupt,
    output::{Output, table},
};

#[derive(Args)]
pub struct Runs {
    #[command(subcommand)]
    command: Command,
}

#[derive(Args)]
struct Description {
    /// What to call the run [default: its model, else its file]
    #[arg(long)]
    name: Option<String>,
    /// Runs of one model are compared across ablations
    #[arg(long)]
    model: Option<String>,
    /// What the model had: clip, picture, frames, subtitled, sound or text [default: clip]
    #[arg(long, value_parser = by_name::<Given>)]
    given: Option<Given>,
    /// The run that this one departs from; "" for none
    #[arg(long, value_name = "RUN")]
    baseline: Option<String>,
    #[command(flatten)]
    judging: Judging,
}

#[derive(Subcommand)]
enum Command {
    /// Keep runs in the project
    Add {
        /// The project file
        project: PathBuf,
        /// Workbooks or tables with a `prediction` column, logs of lmms-eval or Inspect, or NExT-QA's JSON
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The release that was asked [default: the newest that fits, else the items]
        #[arg(long, value_name = "NAME")]
        release: Option<String>,
        #[command(flatten)]
        description: Description,
    },
    /// List the project's runs
    List {
        /// The project file
        project: PathBuf,
    },
    /// Give a run's scores, as `score` does
    Show {
        #[command(flatten)]
        named: Named,
        #[command(flatten)]
        scoring: ScoringArgs,
        /// List every row too
        #[arg(long)]
        per_item: bool,
    },
    /// Change what is said of a run, or attach verdicts
    Set {
        #[command(flatten)]
        named: Named,
        #[command(flatten)]
        description: Description,
        /// Go back to our own rule for consistency or adherence
        #[arg(long, value_name = "ASPECT", value_parser = by_name::<Aspect>)]
        drop_verdicts: Vec<Aspect>,
    },
    /// List replies, with what was taken as the answer
    Replies(Replies),
    /// Say what a reply means
    Correct(Correct),
    /// Remove a run
    Remove(Named),
}

impl Runs {
    pub fn run(self, context: &Context) -> Result<Output> {
        match self.command {
            Command::Add { project, files, release, description } => {
                add(&context.open(&project)?, &files, release, description)
            }
            Command::List { project } => Ok(list(context.open(&project)?.snapshot()?.runs())),
            Command::Show { named, scoring, per_item } => {
                let results = scoring.results(&context.open(&named.project)?)?;
                let board = results.board()?;
                scores(board, board.named(&named.run)?, per_item, context.json, Vec::new())
            }
            Command::Set { named, description, drop_verdicts } => {
                set(&context.open(&named.project)?, &named.run, description, &drop_verdicts)
            }
            Command::Replies(replies) => replies.run(context),
            Command::Correct(correct) => correct.run(context),
            Command::Remove(named) => {
                let project = context.open(&named.project)?;
                let run = project.snapshot()?.run_named(&named.run)?;
                project.remove_run(run.id)?;
                Ok(Output::new(&json!({ "removed": run.name }), format!("Removed “{}”.", run.name)))
            }
        }
    }
}

impl Description {
    /// The outer None leaves it as it is.
    fn baseline(&self, project: &Project) -> Result<Option<Option<RunId>>> {
        let id = |name: &String| {
            (!name.is_empty()).then(|| project.snapshot()?.run_named(name).map(|run| run.id)).transpose()
        };
        self.baseline.as_ref().map(id).transpose()
    }
}

fn add(
    project: &Project,
    files: &[PathBuf],
    release: Option<String>,
    description: Description,
) -> Result<Output> {
    let release = release.map(|name| project.snapshot()?.release_named(&name)).transpose()?;
    let baseline = description.baseline(project)?.flatten();
    let Description { name, model, given, judging, .. } = description;
    let options = RunOptions {
        name,
        model,
        given: given.unwrap_or_default(),
        baseline,
        format: judging.format(),
        verdicts: judging.verdicts,
    };
    let ready =
        project.snapshot()?.banks(release.map(|release| release.id))?.read(files, &options, &Interrupt)?;
    let added = project.keep_runs(ready)?;
    Ok(Output::report(&added, format!("{}\n{}", added.summary, listed(&added.runs)))
        .warnings(&added.warnings))
}

fn set(project: &Project, name: &str, description: Description, dropped: &[Aspect]) -> Result<Output> {
    let (old, baseline) = (project.snapshot()?.run_named(name)?, description.baseline(project)?);
    let Description { name, model, given, judging, .. } = description;
    let wanted = Run {
        name: name.unwrap_or(old.name),
        model: model.unwrap_or(old.model),
        given: given.unwrap_or(old.given),
        baseline: baseline.unwrap_or(old.baseline),
        format: if judging.steps.is_empty() && judging.tags.is_empty() {
            old.format
        } else {
            judging.format()
        },
        ..old
    };
    let warnings = project.revise_run_from_files(wanted, &judging.verdicts, dropped)?;
    let run = project.snapshot()?.run(old.id)?;
    Ok(Output::new(&run, listed(std::slice::from_ref(&run))).warnings(&warnings))
}

fn list(runs: &[Run]) -> Output {
    Output::new(
        &runs,
        if runs.is_empty() {
            "There are no runs. Add one with `clipwright runs add`.".into()
        } else {
            listed(runs)
        },
    )
}

fn listed(runs: &[Run]) -> String {
    let line = |run: &Run| {
        [
            run.name.clone(),
            run.model.clone(),
            run.given.title().into(),
            run.rows.to_string(),
            run.origin.clone(),
        ]
    };
    table(["run", "model", "given", "rows", "from"], runs.iter().map(line))
}
