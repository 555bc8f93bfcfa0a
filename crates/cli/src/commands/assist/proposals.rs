//! The `assist` commands with which a person looks at the model's work, and decides.

use std::{fmt::Write, path::PathBuf};

use clap::{Args, Subcommand};
use clipwright_app::{
    AppError, Project, Result,
    assistant::{Proposal, SourceWork},
};
use clipwright_core::{id::ItemId, text::count};
use serde_json::{Value, json};

use super::terminal::{StatusLine, announced};
use crate::{
    Context, ProjectArg,
    output::{Output, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// List the sources with their screening, captions and proposals
    Sources(ProjectArg),
    /// List a source's clips with their captions
    Captions {
        /// The project file
        project: PathBuf,
        /// The source's file or name
        media: PathBuf,
    },
    /// Suggest more distractors for an item
    Distractors {
        /// The project file
        project: PathBuf,
        /// The item's id
        item: String,
        /// Add them to the item, as far as there is room
        #[arg(long)]
        add: bool,
    },
    /// List the drafts that wait for a decision
    Proposals(ProjectArg),
    /// Accept proposals
    Accept(Chosen),
    /// Reject proposals
    Reject(Chosen),
}

#[derive(Args)]
pub struct Chosen {
    /// The project file
    project: PathBuf,
    /// Ids of proposals
    #[arg(required_unless_present = "all")]
    items: Vec<String>,
    /// Every proposal
    #[arg(long, conflicts_with = "items")]
    all: bool,
}

impl Chosen {
    fn decide(
        self,
        context: &Context,
        verb: &str,
        act: fn(&Project, &[ItemId]) -> Result<()>,
    ) -> Result<Output> {
        let project = context.open(&self.project)?;
        let ids = if self.all {
            Ok(project.snapshot()?.proposal_ids())
        } else {
            project.snapshot()?.items_named(&self.items)
        }?;
        act(&project, &ids)?;
        Ok(Output::new(
            &json!({ verb.to_lowercase(): ids.len() }),
            format!("{verb} {}.", count(ids.len(), "proposal")),
        ))
    }
}

impl Command {
    pub fn run(self, context: &Context, model: Option<String>) -> Result<Output> {
        match self {
            Self::Sources(ProjectArg { project }) => list_sources(&context.open(&project)?),
            Self::Captions { project, media } => {
                let project = context.open(&project)?;
                let source = project.snapshot()?.source_meant(&media).ok_or(AppError::NotInLibrary(media))?;
                let captions: Vec<_> =
                    project.snapshot()?.clips(source)?.into_iter().map(|clip| clip.caption).collect();
                let rows = captions.iter().map(|caption| [caption.clip.to_string(), caption.in_words()]);
                Ok(Output::new(&captions, table(["clip", "caption"], rows)))
            }
            Self::Distractors { project, item, add } => {
                let project = context.open(&project)?;
                let id = project.snapshot()?.item_named(&item)?;
                let item = project.snapshot()?.item(id)?.clone();
                let mut found = project.suggest_distractors(
                    &item,
                    &announced(context, model)?,
                    &StatusLine::default(),
                )?;
                if add {
                    found.distractors.truncate(item.room_for_distractors());
                    project.save_item(&item, &found.added_to(&item))?;
                }
                let rows =
                    found.distractors.iter().map(|new| [new.strategy.title().into(), new.text.clone()]);
                Ok(Output::new(&found, table(["strategy", if add { "added" } else { "distractor" }], rows)))
            }
            Self::Proposals(ProjectArg { project }) => {
                let (project, mut proposals) = (context.open(&project)?, Vec::new());
                for id in project.snapshot()?.proposal_ids() {
                    proposals.extend(project.snapshot()?.proposal(id)?);
                }
                let text =
                    proposals.iter().map(describe).collect::<String>() + &count(proposals.len(), "proposal");
                Ok(Output::new(&proposals.iter().map(entry).collect::<Vec<_>>(), text))
            }
            Self::Accept(chosen) => chosen.decide(context, "Accepted", Project::accept_proposals),
            Self::Reject(chosen) => chosen.decide(context, "Rejected", Project::reject_proposals),
        }
    }
}

fn entry(Proposal { item, source_name, findings, replaces }: &Proposal) -> Value {
    let options = item
        .options
        .iter()
        .map(|option| json!({ "text": option.text, "key": option.key, "strategy": option.strategy }));
    json!({
        "id": item.public_id(),
        "source": source_name,
        "start_ms": item.evidence.map(|evidence| evidence.span.start_ms()),
        "end_ms": item.evidence.map(|evidence| evidence.span.end_ms()),
        "stem": item.stem,
        "multi_select": item.multi_select,
        "options": options.collect::<Vec<_>>(),
        "drafted_by": item.drafted_by,
        "solved_blind": item.current_blind_trial().map(|trial| trial.right),
        "findings": findings.iter().map(|finding| json!({ "rule": finding.rule, "message": finding.message })).collect::<Vec<_>>(),
        "replaces": replaces,
    })
}

fn describe(Proposal { item, source_name, findings, .. }: &Proposal) -> String {
    let span = item.evidence.map(|evidence| {
        format!(", {} to {} s", evidence.span.start_ms() / 1000, evidence.span.end_ms() / 1000)
    });
    let mut text =
        format!("{}  {source_name}{}\n{}\n", item.public_id(), span.unwrap_or_default(), item.stem);
    for (letter, option) in item.lettered() {
        let note =
            if option.key { "right" } else { option.strategy.map_or("wrong", |strategy| strategy.title()) };
        let _ = writeln!(text, "  {letter}. {}  [{note}]", option.text);
    }
    for finding in findings {
        let _ = writeln!(text, "  ! {}", finding.message);
    }
    let by = item.drafted_by.clone().unwrap_or_default();
    text + &format!("  Drafted by {} with {}\n\n", by.model, by.prompt)
}

fn list_sources(project: &Project) -> Result<Output> {
    let mut sources = Vec::new();
    for id in project.snapshot()?.source_ids("", None) {
        sources.extend(project.snapshot()?.source_work(id)?);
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
