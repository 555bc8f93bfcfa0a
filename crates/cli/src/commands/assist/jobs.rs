//! The `assist` commands that give the model a job.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use clipwright_app::{
    AppError, Project, Result,
    assistant::{AssistantError, Outcome, RunRequest, Task},
};
use clipwright_core::{
    assistant::evaluation::Prompting,
    id::{ItemId, SourceId},
    scoring::Given,
    text::{count, fold},
};
use serde_json::json;

use super::terminal::{StatusLine, announced};
use crate::{
    Context, ProjectArg,
    commands::by_name,
    output::{Output, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// Suggest more search keywords for a category, and list them all
    Keywords {
        /// The project file
        project: PathBuf,
        category: String,
    },
    /// Judge how relevant sources are; 0.55 or more admits one for a person to vet
    Screen {
        #[command(flatten)]
        sources: Sources,
        /// What they should be about [default: each source's own category]
        #[arg(long)]
        category: Option<String>,
        /// Also those that have been screened
        #[arg(long)]
        again: bool,
    },
    /// Caption the clips that have no caption
    Caption(Sources),
    /// Draft 3 to 5 proposals for each source
    Draft {
        #[command(flatten)]
        sources: Sources,
        /// The items' category [default: their source's]
        #[arg(long)]
        category: Option<String>,
        /// Also for those that have drafts
        #[arg(long)]
        again: bool,
    },
    /// Draft replacements under the present prompts and rules; by default for the items that review rejected
    Regenerate(Items),
    /// Have the model answer with no picture, and flag what it gets right; by default for all items
    Blind(Items),
    /// Put a release's questions to the model, and store its replies as a run
    Run(RunRelease),
    /// Have the model judge a run's replies for consistency (FRS) and adherence (IAS)
    Judge {
        /// The project file
        project: PathBuf,
        /// The run's name
        run: String,
    },
    /// List the jobs that were stopped
    Jobs {
        /// The project file
        project: PathBuf,
        /// Give them up
        #[arg(long)]
        discard: bool,
    },
    /// Carry on with the jobs that were stopped
    Resume(ProjectArg),
}

#[derive(Args)]
pub struct Sources {
    /// The project file
    project: PathBuf,
    /// Files or names of sources [default: all but those that were rejected or screened out]
    media: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Items {
    /// The project file
    project: PathBuf,
    /// Ids of items
    items: Vec<String>,
}

#[derive(Args)]
pub struct RunRelease {
    /// The project file
    project: PathBuf,
    /// The release's name [default: the newest]
    release: Option<String>,
    /// What the model gets: frames, clip (frames and sound), subtitled (frames and subtitles), sound, or text
    #[arg(long, default_value = "frames", value_parser = by_name::<Given>)]
    given: Given,
    /// direct, reasoning or step-by-step
    #[arg(long, default_value = "direct", value_parser = by_name::<Prompting>)]
    prompt: Prompting,
    /// For a release that was frozen --as-is: take all that is not marked as narration for the work's own sound
    #[arg(long)]
    keep_unmarked: bool,
    /// The run's name [default: made from the model and these options]
    #[arg(long)]
    name: Option<String>,
}

impl RunRelease {
    fn open(self, context: &Context) -> Result<(Project, Task)> {
        let Self { project, release, given, prompt: prompting, keep_unmarked, name } = self;
        let project = context.open(&project)?;
        let release = match release {
            Some(name) => project.snapshot()?.release_named(&name)?.id,
            None => project.snapshot()?.own_releases().last().ok_or(AssistantError::NoRelease)?.id,
        };
        Ok((project, Task::Run(RunRequest { release, given, prompting, keep_unmarked, name })))
    }
}

impl Sources {
    fn open(&self, context: &Context) -> Result<(Project, Vec<SourceId>)> {
        let project = context.open(&self.project)?;
        let meant = |path: &PathBuf| {
            project.snapshot()?.source_meant(path).ok_or_else(|| AppError::NotInLibrary(path.clone()))
        };
        let sources = self.media.iter().map(meant).collect::<Result<_>>()?;
        Ok((project, sources))
    }
}

impl Items {
    fn open(&self, context: &Context) -> Result<(Project, Vec<ItemId>)> {
        let project = context.open(&self.project)?;
        let items = project.snapshot()?.items_named(&self.items)?;
        Ok((project, items))
    }
}

impl Command {
    pub fn run(self, context: &Context, model: Option<String>) -> Result<Output> {
        let (project, job) = match self {
            Self::Keywords { project, category } => (context.open(&project)?, Task::Keywords { category }),
            Self::Screen { sources, category, again } => sources
                .open(context)
                .map(|(project, sources)| (project, Task::Screen { sources, category, again }))?,
            Self::Caption(sources) => {
                sources.open(context).map(|(project, sources)| (project, Task::Caption { sources }))?
            }
            Self::Draft { sources, category, again } => sources
                .open(context)
                .map(|(project, sources)| (project, Task::Draft { sources, category, again }))?,
            Self::Regenerate(items) => {
                items.open(context).map(|(project, items)| (project, Task::Regenerate { items }))?
            }
            Self::Blind(items) => {
                items.open(context).map(|(project, items)| (project, Task::Blind { items }))?
            }
            Self::Run(run) => run.open(context)?,
            Self::Judge { project, run } => {
                let project = context.open(&project)?;
                project.snapshot()?.run_named(&run).map(|run| (project, Task::Judge { run: run.id }))?
            }
            Self::Jobs { project, discard } => return list_jobs(&context.open(&project)?, discard),
            Self::Resume(ProjectArg { project }) => return resume(&context.open(&project)?, context),
        };
        let outcome = project.assist(&job, &announced(context, model)?, &StatusLine::default())?;
        let (mut json, mut text) = (json!(outcome), outcome.summary.clone());
        if let Task::Keywords { category } = &job {
            let snapshot = project.snapshot()?;
            let list = snapshot.keywords().iter().find(|list| fold(&list.category) == fold(category));
            let phrases = list.map(|list| list.phrases.clone()).unwrap_or_default();
            text = format!("{}\n{text}", phrases.join("\n"));
            json["keywords"] = phrases.into();
        }
        Ok(judged(Output::report(&json, text), &[outcome]))
    }
}

/// Exit 1 if part of the work failed, and 2 if none of it reached the project.
fn judged(output: Output, outcomes: &[Outcome]) -> Output {
    let troubles = |outcome: &Outcome| {
        outcome.failures.iter().map(ToString::to_string).chain(outcome.stopped.clone()).collect::<Vec<_>>()
    };
    let troubles: Vec<_> = outcomes.iter().flat_map(troubles).collect();
    let warnings = outcomes.iter().flat_map(|outcome| &outcome.warnings).map(ToString::to_string);
    let output = output.warnings(&warnings.chain(troubles.clone()).collect::<Vec<_>>());
    match troubles.is_empty() {
        false if outcomes.iter().all(|outcome| outcome.done == 0) => output.refused(),
        whole => output.findings(!whole),
    }
}

fn resume(project: &Project, context: &Context) -> Result<Output> {
    let mut outcomes = Vec::new();
    for stopped in project.unfinished_jobs() {
        outcomes.push(project.assist(
            &stopped.job,
            &announced(context, Some(stopped.model))?,
            &StatusLine::default(),
        )?);
    }
    let summaries: Vec<_> = outcomes.iter().map(|outcome| outcome.summary.as_str()).collect();
    let text = if outcomes.is_empty() { "No job is unfinished.".into() } else { summaries.join("\n") };
    Ok(judged(Output::report(&outcomes, text), &outcomes))
}

fn list_jobs(project: &Project, discard: bool) -> Result<Output> {
    let jobs = project.unfinished_jobs();
    let text = match jobs.is_empty() {
        true => "No job is unfinished.".into(),
        false if discard => {
            jobs.iter().try_for_each(|job| project.discard_job(&job.id))?;
            format!("Gave up {}.", count(jobs.len(), "job"))
        }
        false => table(["model", "job"], jobs.iter().map(|job| [job.model.clone(), job.title.clone()])),
    };
    Ok(Output::new(&jobs, text))
}
