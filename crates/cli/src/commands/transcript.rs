//! `transcript …`

use std::path::{Path, PathBuf};

use clap::Subcommand;
use clipwright_app::{Result, transcripts};
use clipwright_core::text::count;
use serde_json::{Value, json};

use crate::{
    Context,
    output::{Output, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// Print the cues of an SRT or WebVTT file as plain text
    Read { file: PathBuf },
    /// Give a project's media a transcript, in place of any that it has
    Attach {
        /// The project file
        project: PathBuf,
        /// The media file, which is added to the project if need be
        media: PathBuf,
        /// The transcript
        file: PathBuf,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Output> {
        match self {
            Self::Read { file } => read(&file),
            Self::Attach { project, media, file } => {
                let report = context.open(&project)?.attach_transcript_to_file(&media, &file)?;
                Ok(Output::new(&report, format!("Attached {}", count(report.cues, "cue")))
                    .warnings(&report.warnings))
            }
        }
    }
}

fn read(file: &Path) -> Result<Output> {
    let read = transcripts::read(file)?;
    let described = read.content.iter().map(|cue| {
        json!({ "start_ms": cue.span.start_ms(), "end_ms": cue.span.end_ms(), "text": cue.text, "speaker": cue.speaker })
    });
    let json = json!({ "cues": described.collect::<Value>(), "warnings": read.warnings });
    let rows = read
        .content
        .iter()
        .map(|cue| [clock(cue.span.start_ms()), clock(cue.span.end_ms()), cue.text.clone()]);
    Ok(Output::new(&json, table(["start", "end", "text"], rows)).warnings(&read.warnings))
}

fn clock(ms: i64) -> String {
    format!("{:02}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}
