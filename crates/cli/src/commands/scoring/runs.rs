//! `runs`

use std::path::PathBuf;

use clap::{Args, Subcommand};
use clipwright_app::{
    AppError, Project, Result,
    results::replies::{PassageRole, ReplyList, ShownReply},
    runs::{RunOptions, VerdictFile},
};
use clipwright_core::{
    id::RunId,
    scoring::{
        Aspect, Facet, Given, Reader, Run,
        picks::Pick,
        selection::{Only, Selection},
    },
};
use serde_json::json;

use super::{Judging, ReaderArg, score::scores};
use crate::{
    Context,
    commands::by_name,
    output::{Output, table},
};

#[derive(Args)]
pub struct Runs {
    #[command(subcommand)]
    command: Command,
}

#[derive(Args)]
struct Named {
    /// The project file
    project: PathBuf,
    /// The run's name
    run: String,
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
        reader: ReaderArg,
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
    Correct {
        #[command(flatten)]
        named: Named,
        /// The row's id; ID#2 for the second row that has it
        id: String,
        /// Such as C or A,C; "" for no answer. Without it, the readers decide again
        letters: Option<String>,
    },
    /// Remove a run
    Remove(Named),
}

#[derive(Args)]
struct Replies {
    #[command(flatten)]
    named: Named,
    /// Show every run's whole reply to this question
    #[arg(long, conflicts_with_all = ["only", "category", "key"])]
    id: Option<String>,
    /// right, wrong, unparsed, failed, repeated, unknown, multi-select, inconsistent, not-adherent, readers-differ or corrected
    #[arg(long, value_parser = by_name::<Only>, conflicts_with = "key")]
    only: Option<Only>,
    /// Those in this category
    #[arg(long)]
    category: Option<String>,
    /// With --picked, a cell of the confusion matrix
    #[arg(long, value_name = "TEXT", requires = "picked")]
    key: Option<String>,
    /// The option that was picked instead
    #[arg(long, value_name = "TEXT", requires = "key")]
    picked: Option<String>,
    #[command(flatten)]
    reader: ReaderArg,
}

impl Runs {
    pub fn run(self, context: &Context) -> Result<Output> {
        match self.command {
            Command::Add { project, files, release, description } => {
                add(&mut context.open(&project)?, &files, release, description)
            }
            Command::List { project } => Ok(list(&context.open(&project)?.runs()?)),
            Command::Show { named, reader, per_item } => {
                let results = context.open(&named.project)?.results(reader.reader)?;
                let board = results.board()?;
                scores(board, board.named(&named.run)?, per_item, context.json, Vec::new())
            }
            Command::Set { named, description, drop_verdicts } => {
                set(&mut context.open(&named.project)?, &named.run, description, &drop_verdicts)
            }
            Command::Replies(replies) => replies.run(context),
            Command::Correct { named, id, letters } => {
                let mut project = context.open(&named.project)?;
                let run = project.run_named(&named.run)?.id;
                let row =
                    row_named(project.run_rows(run)?.iter().map(|row| row.name.as_str()).collect(), &id)?;
                project.correct_reading(run, row, letters.as_deref())?;
                let results = project.results(Reader::default())?;
                let reply = results.board()?.question(run, row)?.replies.remove(0);
                Ok(Output::new(&reply, in_full(&reply)))
            }
            Command::Remove(named) => {
                let mut project = context.open(&named.project)?;
                let run = project.run_named(&named.run)?;
                project.remove_run(run.id)?;
                Ok(Output::new(&json!({ "removed": run.name }), format!("Removed “{}”.", run.name)))
            }
        }
    }
}

impl Description {
    /// The outer None leaves it as it is.
    fn baseline(&self, project: &Project) -> Result<Option<Option<RunId>>> {
        let id =
            |name: &String| (!name.is_empty()).then(|| project.run_named(name).map(|run| run.id)).transpose();
        self.baseline.as_ref().map(id).transpose()
    }
}

fn add(
    project: &mut Project,
    files: &[PathBuf],
    release: Option<String>,
    description: Description,
) -> Result<Output> {
    let release = release.map(|name| project.release_named(&name)).transpose()?;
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
    let ready = project.banks(release.map(|release| release.id))?.read(files, &options, &())?;
    let added = project.keep_runs(ready)?;
    Ok(Output::new(&added, format!("{}\n{}", added.summary, listed(&added.runs))).warnings(&added.warnings))
}

fn set(project: &mut Project, name: &str, description: Description, dropped: &[Aspect]) -> Result<Output> {
    let (old, baseline) = (project.run_named(name)?, description.baseline(project)?);
    let Description { name, model, given, judging, .. } = description;
    let rows = if judging.verdicts.is_empty() { Vec::new() } else { project.run_rows(old.id)? };
    let files: Vec<_> =
        judging.verdicts.iter().map(|path| VerdictFile::read(path, old.id, &rows)).collect::<Result<_>>()?;
    let warnings: Vec<_> = files.iter().flat_map(|file| file.warnings.clone()).collect();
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
    project.revise_run(wanted, files.into_iter().flat_map(|file| file.verdicts).collect(), dropped)?;
    let run = project.run(old.id)?;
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

fn row_named(names: Vec<&str>, id: &str) -> Result<usize> {
    let nth = |id: &str, skipped: usize| {
        names.iter().enumerate().filter(|(_, name)| **name == id).nth(skipped).map(|(row, _)| row)
    };
    let repeat = || {
        id.rsplit_once('#').and_then(|(id, number)| nth(id, number.parse::<usize>().ok()?.checked_sub(1)?))
    };
    nth(id, 0).or_else(repeat).ok_or_else(|| AppError::NoSuch { what: "row", name: id.to_owned() })
}

impl Replies {
    fn run(self, context: &Context) -> Result<Output> {
        let results = context.open(&self.named.project)?.results(self.reader.reader)?;
        let board = results.board()?;
        let entry = board.named(&self.named.run)?;
        if let Some(id) = self.id {
            let question = board.question(entry.run.id, row_named(entry.ids(Only::All), &id)?)?;
            let replies: Vec<_> = question.replies.iter().map(in_full).collect();
            return Ok(Output::new(&question, format!("{}\n\n{}", question.stem, replies.join("\n"))));
        }
        let cell = self.key.zip(self.picked).map(|(key, picked)| Only::Confused(key, Pick::Term(picked)));
        let label = self.category.map(|name| (Facet::Category, name));
        let list = board.replies(&Selection {
            run: entry.run.id,
            label,
            only: cell.or(self.only).unwrap_or_default(),
        })?;
        Ok(Output::new(&list.replies, reply_table(&list)))
    }
}

pub fn reply_table(list: &ReplyList) -> String {
    let lines = list.replies.iter().map(|line| {
        let read = line.read.clone().unwrap_or_else(|| "unparsed".into());
        [
            line.id.clone(),
            if line.correct { "right" } else { "wrong" }.into(),
            line.key.clone(),
            read,
            line.taken.clone(),
        ]
    });
    format!("{}\n{}", list.title, table(["id", "", "key", "read", "from the words"], lines))
}

/// What was taken as the answer stands in ⟦ ⟧.
fn in_full(reply: &ShownReply) -> String {
    let passages = reply.text.iter().map(|passage| match passage.role {
        Some(PassageRole::Answer) => format!("⟦{}⟧", passage.text),
        _ => passage.text.clone(),
    });
    format!(
        "{}: {}, {}{}\n{}\n",
        reply.run_name,
        reply.read.as_deref().unwrap_or("unparsed"),
        if reply.correct { "right" } else { "wrong" },
        if reply.is_corrected { ", corrected" } else { "" },
        reply.failure.clone().unwrap_or_else(|| passages.collect()),
    )
}
