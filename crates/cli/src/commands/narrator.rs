//! `narrator` and `transcript mark`

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use clipwright_app::{Result, transcript::CueChoice};
use clipwright_core::{cue::Voice, time::Span};

use super::seconds;
use crate::{Context, output::Output};

#[derive(Args)]
#[command(group(ArgGroup::new("what").required(true)))]
pub struct Narrator {
    /// The project file
    project: PathBuf,
    /// The media file [default: every source]
    media: Option<PathBuf>,
    /// It has no narrator, so all that is not marked as narration is the work's own sound
    #[arg(long, group = "what")]
    none: bool,
    /// Take that back
    #[arg(long, group = "what")]
    unknown: bool,
}

impl Narrator {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let source = self.media.map(|media| project.snapshot()?.source_named(&media)).transpose()?;
        let report = project.set_no_narrator(source, self.none)?;
        Ok(Output::new(&report, &report.summary))
    }
}

#[derive(Args)]
#[command(group(ArgGroup::new("cues").required(true)))]
pub struct Mark {
    /// The project file
    project: PathBuf,
    /// The media file
    media: PathBuf,
    voice: Whose,
    /// Every cue, but for those that have the other mark
    #[arg(long, group = "cues")]
    all: bool,
    /// This speaker's cues, but for those that have the other mark
    #[arg(long, value_name = "NAME", group = "cues")]
    speaker: Option<String>,
    /// The cues that start from this second on, whatever mark they have
    #[arg(long, value_name = "S", value_parser = seconds, group = "cues", requires = "to")]
    from: Option<i64>,
    /// …and before this second
    #[arg(long, value_name = "S", value_parser = seconds, conflicts_with_all = ["all", "speaker"])]
    to: Option<i64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Whose {
    /// Silenced in evidence
    Narrator,
    /// Dialogue, song or anything else of the work itself
    Work,
    /// Takes the mark off
    None,
}

impl Mark {
    pub fn run(self, context: &Context) -> Result<Output> {
        let voice = match self.voice {
            Whose::Narrator => Some(Voice::Narrator),
            Whose::Work => Some(Voice::Work),
            Whose::None => None,
        };
        let choice = match (self.speaker, self.from.zip(self.to)) {
            (Some(name), _) => CueChoice::Speaker(name),
            (_, Some((from, to))) => CueChoice::StartingIn(Span::from_ms(from, to)),
            _ => CueChoice::All,
        };
        let project = context.open(&self.project)?;
        let source = project.snapshot()?.source_named(&self.media)?;
        let report = project.mark_cues(source, &choice, voice)?;
        Ok(Output::new(&report, &report.summary))
    }
}
