//! `transcript …`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use clipwright_app::{
    AppError, Result,
    transcripts::{self, Reading, SubtitleFormat, clock},
};
use clipwright_core::text::count;
use serde_json::{Value, json};

use super::by_name;
use crate::{
    Context,
    output::{Output, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// Print a transcript's cues as plain text
    Read(TranscriptFile),
    /// Give a project's media a transcript, in place of any that it has
    Attach {
        /// The project file
        project: PathBuf,
        /// The media file, which is added to the project if need be
        media: PathBuf,
        #[command(flatten)]
        transcript: TranscriptFile,
    },
    /// Write down what is said in a video or a sound file, with Whisper, on this computer
    Make(super::speech::Make),
    /// Write the transcript of a project's media as subtitles
    Export {
        /// The project file
        project: PathBuf,
        /// The media file
        media: PathBuf,
        /// The file to write
        out: PathBuf,
        /// srt or vtt [default: vtt if OUT ends in .vtt, else srt]
        #[arg(long, value_parser = by_name::<SubtitleFormat>)]
        format: Option<SubtitleFormat>,
        /// Replace OUT if it exists
        #[arg(long)]
        force: bool,
    },
}

#[derive(Args)]
pub struct TranscriptFile {
    /// SRT, WebVTT, ASS, SBV, Whisper's JSON or TSV, YouTube's json3 or srv, ELAN, plain text, or a video with subtitles
    file: PathBuf,
    /// An ELAN tier's name or a subtitle stream's number; repeat it to read several
    #[arg(long, value_name = "NAME")]
    tier: Vec<String>,
    /// The file's encoding, such as windows-1251 or shift_jis [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl TranscriptFile {
    fn reading(&self) -> Reading {
        Reading { tiers: self.tier.clone(), encoding: self.encoding.clone() }
    }
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Output> {
        match self {
            Self::Read(transcript) => read(&transcript.file, &transcript.reading()),
            Self::Attach { project, media, transcript } => {
                let report = context.open(&project)?.attach_transcript_to_file(
                    &media,
                    &transcript.file,
                    &transcript.reading(),
                )?;
                Ok(Output::new(&report, format!("Attached {}", count(report.cues, "cue")))
                    .warnings(&report.warnings))
            }
            Self::Make(make) => make.run(context),
            Self::Export { project, media, out, format, force } => {
                let mut project = context.open(&project)?;
                let source = project.source_meant(&media)?.ok_or(AppError::NotInLibrary(media))?;
                let is_vtt = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vtt"));
                let format = format.unwrap_or(if is_vtt { SubtitleFormat::Vtt } else { SubtitleFormat::Srt });
                let cues = project.export_transcript(source, &out, format, force)?;
                Ok(Output::new(&json!({ "cues": cues }), format!("Exported {}", count(cues, "cue"))))
            }
        }
    }
}

fn read(file: &Path, reading: &Reading) -> Result<Output> {
    let read = transcripts::read(file, reading)?;
    Ok(listed(&read.content.cues, &read.warnings))
}

pub fn listed(cues: &[transcripts::TimedText], warnings: &[String]) -> Output {
    let described = cues.iter().map(|cue| {
        json!({ "start_ms": cue.span.start_ms(), "end_ms": cue.span.end_ms(), "text": cue.text, "speaker": cue.speaker })
    });
    let json = json!({ "cues": described.collect::<Value>(), "warnings": warnings });
    let rows = cues
        .iter()
        .map(|cue| [clock(cue.span.start_ms(), '.'), clock(cue.span.end_ms(), '.'), cue.text.clone()]);
    Output::new(&json, table(["start", "end", "text"], rows)).warnings(warnings)
}
