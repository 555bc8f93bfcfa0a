//! `labels …`

mod giving;
mod listing;

use std::path::{Path, PathBuf};

use clap::Subcommand;
use clipwright_app::{
    Project, Result,
    labels::{AskOptions, LabelError, LabelFormat, LabelQuestions, ShotChoice},
};
use clipwright_core::{id::SourceId, text::count};
use serde_json::json;

use super::by_name;
use crate::{Context, interrupt::Interrupt, output::Output};

#[derive(Subcommand)]
pub enum Command {
    /// Label a shot, in place of your earlier label of that subclass
    Set(giving::Set),
    /// Take your labels of a shot away
    Remove(giving::Remove),
    /// List everyone's labels
    List {
        /// The project file
        project: PathBuf,
        /// Only this media file's
        media: Option<PathBuf>,
    },
    /// List a video's shots, with their labels and the camera moves that are proposed
    Shots {
        /// The project file
        project: PathBuf,
        /// The media file
        media: PathBuf,
    },
    /// Make questions of the labels, in sets that cannot be guessed
    Ask {
        /// The project file
        project: PathBuf,
        /// Only about this category or subclass; may be repeated
        #[arg(long, visible_alias = "category", value_name = "NAME")]
        about: Vec<String>,
        /// Say that the videos have no narrator, where nobody has said who speaks
        #[arg(long)]
        no_narrator: bool,
        /// Only say what would be done
        #[arg(long)]
        dry_run: bool,
    },
    /// Show which terms need more shots, and how far people agree
    Coverage {
        /// The project file
        project: PathBuf,
    },
    /// Add the labels of a table or of an ELAN file
    Import {
        /// The project file
        project: PathBuf,
        /// An .eaf file, or a table with the columns media, start, end and label
        file: PathBuf,
        /// The media that the whole file is about, whatever it says itself
        #[arg(long, value_name = "MEDIA")]
        media: Option<PathBuf>,
    },
    /// Write the labels as a CSV table, or one video's as ELAN tiers
    Export {
        /// The project file
        project: PathBuf,
        /// The file to write
        out: PathBuf,
        /// csv or elan [default: elan if OUT ends in .eaf, else csv]
        #[arg(long, value_parser = by_name::<LabelFormat>)]
        format: Option<LabelFormat>,
        /// Only this media file's
        #[arg(long, value_name = "MEDIA")]
        media: Option<PathBuf>,
        /// Replace OUT if it exists
        #[arg(long)]
        force: bool,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Output> {
        match self {
            Self::Set(set) => set.run(context),
            Self::Remove(remove) => remove.run(context),
            Self::List { project, media } => {
                let project = context.open(&project)?;
                Ok(listing::labels(&project.snapshot()?.label_rows(source(&project, media.as_deref())?)))
            }
            Self::Shots { project, media } => {
                let snapshot = context.open(&project)?.snapshot()?;
                let shots =
                    snapshot.shots_chosen(snapshot.source_named(&media)?, ShotChoice::All, &Interrupt)?;
                Ok(listing::shots(&shots, snapshot.taxonomy()))
            }
            Self::Ask { project, about, no_narrator, dry_run } => {
                let (project, options) = (context.open(&project)?, AskOptions { about, no_narrator });
                Ok(match dry_run {
                    true => asked(
                        &project.snapshot()?.preview_label_questions(&options)?,
                        "A dry run, which changed nothing: ",
                    ),
                    false => asked(&project.ask_labels(&options)?, ""),
                })
            }
            Self::Coverage { project } => {
                Ok(listing::coverage(&context.open(&project)?.snapshot()?.label_coverage()?))
            }
            Self::Import { project, file, media } => {
                let project = context.open(&project)?;
                let report = project.import_labels(&file, source(&project, media.as_deref())?)?;
                Ok(Output::report(&report, &report.summary).warnings(&report.warnings))
            }
            Self::Export { project, out, format, media, force } => {
                let (project, format) =
                    (context.open(&project)?, format.unwrap_or(LabelFormat::usual_for(&out)));
                let labels = project.snapshot()?.export_labels(
                    &out,
                    format,
                    source(&project, media.as_deref())?,
                    force,
                )?;
                Ok(Output::new(&json!({ "labels": labels }), format!("Exported {}", count(labels, "label"))))
            }
        }
    }
}

fn source(project: &Project, media: Option<&Path>) -> Result<Option<SourceId>> {
    media.map(|media| project.snapshot()?.source_named(media)).transpose()
}

fn asked(asked: &LabelQuestions, preface: &str) -> Output {
    let mut text = format!("{preface}{}", asked.summary);
    if asked.waiting > 0 {
        text += "\n`clipwright labels coverage P` shows which terms need more shots.";
    }
    if !asked.unheard.is_empty() {
        text += &format!(
            "\nNobody has said who speaks in {}. Run `clipwright narrator P MEDIA`, or add --no-narrator.",
            count(asked.unheard.len(), "video")
        );
    }
    Output::report(asked, text).warnings(&asked.warnings)
}

pub fn flags_that_help(error: &LabelError) -> &'static str {
    match error {
        LabelError::NoTerms => " `clipwright taxonomy preset P cinematography` adds the preset.",
        LabelError::NoSuchTerm { .. } | LabelError::NoSuchHeading(_) => {
            " `clipwright taxonomy show P` lists the terms."
        }
        LabelError::WhichShot { .. } => " Add --at S, --shot N, --from S --to S, or --all.",
        LabelError::NoShot { .. } | LabelError::NoProposal => {
            " `clipwright labels shots P MEDIA` lists the shots."
        }
        LabelError::NotOneVideo | LabelError::NoMedia | LabelError::NoSuchMedia(_) => {
            " --media MEDIA names it."
        }
        LabelError::InFile { source, .. } => flags_that_help(source),
        _ => "",
    }
}
