//! The `assist` commands that give the model a job.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use clipwright_app::{
    AppError, Project, Result,
    assistant::{Job, Outcome, SourceWork},
};
use clipwright_core::{
    id::{ItemId, SourceId},
    text::{count, fold},
};
use serde_json::json;

use super::terminal::{StatusLine, announced};
use crate::{
    Context, ProjectArg,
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
        /// Also for those that have drafts
        #[arg(long)]
        again: bool,
    },
    /// Draft replacements under the present prompts and rules; by default for the items that review rejected
    Regenerate(Items),
    /// Have the model answer with no picture, and flag what it gets right; by default for all items
    Blind(Items),
    /// List the sources with their screening, captions and proposals
    Sources(ProjectArg),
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

impl Sources {
    fn open(&self, context: &Context) -> Result<(Project, Vec<SourceId>)> {
        let mut project = context.open(&self.project)?;
        let meant =
            |path: &PathBuf| project.source_meant(path)?.ok_or_else(|| AppError::NotInLibrary(path.clone()));
        let sources = self.media.iter().map(meant).collect::<Result<_>>()?;
        Ok((project, sources))
    }
}

impl Items {
    fn open(&self, context: &Context) -> Result<(Project, Vec<ItemId>)> {
        let mut project = context.open(&self.project)?;
        let items = project.items_known_as(&self.items)?;
        Ok((project, items))
    }
}

impl Command {
    pub fn run(self, context: &Context, model: Option<String>) -> Result<Output> {
        let (mut project, job) = match self {
            Self::Keywords { project, category } => (context.open(&project)?, Job::Keywords { category }),
            Self::Screen { sources, category, again } => sources
                .open(context)
                .map(|(project, sources)| (project, Job::Screen { sources, category, again }))?,
            Self::Caption(sources) => {
                sources.open(context).map(|(project, sources)| (project, Job::Caption { sources }))?
            }
            Self::Draft { sources, again } => {
                sources.open(context).map(|(project, sources)| (project, Job::Draft { sources, again }))?
            }
            Self::Regenerate(items) => {
                items.open(context).map(|(project, items)| (project, Job::Regenerate { items }))?
            }
            Self::Blind(items) => {
                items.open(context).map(|(project, items)| (project, Job::Blind { items }))?
            }
            Self::Sources(ProjectArg { project }) => return list_sources(&mut context.open(&project)?),
            Self::Jobs { project, discard } => return list_jobs(&context.open(&project)?, discard),
            Self::Resume(ProjectArg { project }) => return resume(&mut context.open(&project)?, context),
        };
        let outcome = project.assist(&job, &announced(context, model)?, &StatusLine::default())?;
        let (mut json, mut text) = (json!(outcome), outcome.summary.clone());
        if let Job::Keywords { category } = &job {
            let list = project.keywords()?.into_iter().find(|list| fold(&list.category) == fold(category));
            let phrases = list.map(|list| list.phrases).unwrap_or_default();
            text = format!("{}\n{text}", phrases.join("\n"));
            json["keywords"] = phrases.into();
        }
        Ok(judged(Output::new(&json, text), &[outcome]))
    }
}

/// Exit 1 if part of the work failed, and 2 if none of it reached the project.
fn judged(output: Output, outcomes: &[Outcome]) -> Output {
    let troubles =
        |outcome: &Outcome| outcome.failures.iter().chain(&outcome.stopped).cloned().collect::<Vec<_>>();
    let troubles: Vec<_> = outcomes.iter().flat_map(troubles).collect();
    let warnings = outcomes.iter().flat_map(|outcome| outcome.warnings.clone());
    let output = output.warnings(&warnings.chain(troubles.clone()).collect::<Vec<_>>());
    match troubles.is_empty() {
        false if outcomes.iter().all(|outcome| outcome.done == 0) => output.refused(),
        whole => output.findings(!whole),
    }
}

fn resume(project: &mut Project, context: &Context) -> Result<Output> {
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
    Ok(judged(Output::new(&outcomes, text), &outcomes))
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

fn list_sources(project: &mut Project) -> Result<Output> {
    let mut sources = Vec::new();
    for id in project.source_ids("", None)? {
        sources.extend(project.source_work(id)?);
    }
    let confidence =
        |source: &SourceWork| source.screening.as_ref().map(|found| f64::from(found.confidence) / 1000.0);
    let row = |source: &SourceWork| {
        let verdict = source.admitted.map_or("", |admitted| if admitted { "to vet" } else { "screened out" });
        [
            source.name.clone(),
            source.vetting.title().into(),
            confidence(source).map(|confidence| format!("{confidence} {verdict}")).unwrap_or_default(),
            format!("{} of {}", source.captions, source.clips),
            source.proposals.to_string(),
            source.items.to_string(),
            source.screening.as_ref().map(|found| found.reason.clone()).unwrap_or_default(),
        ]
    };
    let entry = |source: &SourceWork| {
        let mut json = json!(source);
        if let Some(confidence) = confidence(source) {
            json["screening"]["confidence"] = confidence.into();
        }
        json
    };
    let header = ["source", "vetting", "screening", "captions", "proposals", "items", "the model's reason"];
    Ok(Output::new(&sources.iter().map(entry).collect::<Vec<_>>(), table(header, sources.iter().map(row))))
}
