//! `transcript …`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use clipwright_app::{
    Result,
    transcript::{self, CueEdit, Reading, SubtitleFormat, clock},
};
use clipwright_core::{cue::Retiming, text::count};
use serde::Serialize;
use serde_json::{Value, json};

use super::{by_name, seconds};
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
        /// Move the cues this many seconds later (-3600 for a timeline that starts at 01:00:00), and leave out those
        /// that then lie outside the media
        #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
        shift: Option<i64>,
    },
    /// Say whose voice cues are: the narrator's, which evidence leaves out, or the work's own
    Mark(super::narrator::Mark),
    /// Move all cues of a project's media later, or earlier
    Shift {
        /// The project file
        project: PathBuf,
        /// The media file
        media: PathBuf,
        /// Seconds; negative for earlier
        #[arg(value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
        shift: i64,
    },
    /// Find words in the transcripts and replace them, as one undo step
    Replace(super::replace::Replace),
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
    /// Subtitles (SRT, WebVTT, ASS, SBV, TTML, YouTube's), ELAN, JSON, a table, Word, text, or a video with subtitles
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
        Reading { tiers: self.tier.clone(), encoding: self.encoding.clone(), shift_ms: None }
    }
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Output> {
        match self {
            Self::Read(transcript) => read(&transcript.file, &transcript.reading()),
            Self::Attach { project, media, transcript, shift } => {
                let report = context.open(&project)?.attach_transcript_to_file(
                    &media,
                    &transcript.file,
                    &Reading { shift_ms: shift, ..transcript.reading() },
                )?;
                Ok(Output::report(&report, format!("Attached {}", count(report.cues, "cue")))
                    .warnings(&report.warnings))
            }
            Self::Mark(mark) => mark.run(context),
            Self::Shift { project, media, shift } => {
                let project = context.open(&project)?;
                let source = project.snapshot()?.source_named(&media)?;
                let before = project.snapshot()?.cues(source).len();
                project.edit_cues(source, CueEdit::RetimeAll(Retiming { shift_ms: shift, stretch: 1.0 }))?;
                let cues = project.snapshot()?.cues(source).len();
                let mut text = format!("Shifted {}", count(cues, "cue"));
                if cues < before {
                    text += &format!(", and removed {} outside the media", before - cues);
                }
                Ok(Output::new(&json!({ "cues": cues, "removed": before - cues }), text))
            }
            Self::Replace(replace) => replace.run(context),
            Self::Make(make) => make.run(context),
            Self::Export { project, media, out, format, force } => {
                let project = context.open(&project)?;
                let source = project.snapshot()?.source_named(&media)?;
                let is_vtt = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vtt"));
                let format = format.unwrap_or(if is_vtt { SubtitleFormat::Vtt } else { SubtitleFormat::Srt });
                let cues = project.snapshot()?.export_transcript(source, &out, format, force)?;
                Ok(Output::new(&json!({ "cues": cues }), format!("Exported {}", count(cues, "cue"))))
            }
        }
    }
}

fn read(file: &Path, reading: &Reading) -> Result<Output> {
    let read = transcript::read(file, reading)?;
    Ok(listed(&read.content.cues, &read.warnings))
}

pub fn listed(cues: &[transcript::TimedText], warnings: &[impl Serialize + ToString]) -> Output {
    let described = cues.iter().map(|cue| {
        json!({ "start_ms": cue.span.start_ms(), "end_ms": cue.span.end_ms(), "text": cue.text, "speaker": cue.speaker })
    });
    let json = json!({ "cues": described.collect::<Value>(), "warnings": warnings });
    let rows = cues
        .iter()
        .map(|cue| [clock(cue.span.start_ms(), '.'), clock(cue.span.end_ms(), '.'), cue.text.clone()]);
    Output::report(&json, table(["start", "end", "text"], rows)).warnings(warnings)
}
