//! `narrator` and `transcript mark`

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use clipwright_app::{
    Project, Result,
    evidence::CleanTrackChoice,
    transcript::{CueChoice, VoicesView},
};
use clipwright_core::{
    cue::Voice,
    id::SourceId,
    time::{NANOS_PER_MS, Span},
};
use serde_json::json;

use super::{seconds, speech::Meter};
use crate::{
    Context,
    output::{Output, table},
};

#[derive(Args)]
#[command(group(ArgGroup::new("what")))]
pub struct Narrator {
    /// The project file
    project: PathBuf,
    /// The media file [with --none and --unknown, the default is every source]
    #[arg(required_unless_present_any = ["none", "unknown"])]
    media: Option<PathBuf>,
    /// A second at which the narrator speaks; may be repeated [default: the voice that is heard most is proposed]
    #[arg(long, value_name = "S", value_parser = seconds, group = "what")]
    like: Vec<i64>,
    /// Only list who speaks when
    #[arg(long, group = "what")]
    list: bool,
    /// It has no narrator, so all that is not marked as narration is the work's own sound
    #[arg(long, group = "what")]
    none: bool,
    /// Take that back
    #[arg(long, group = "what")]
    unknown: bool,
    /// A file with its music and effects alone, to put in the narrator's place
    #[arg(long, value_name = "FILE", group = "what")]
    clean_track: Option<PathBuf>,
    /// …or another sound stream of its own file, numbered as ffmpeg numbers them
    #[arg(long, value_name = "N", group = "what")]
    clean_stream: Option<u32>,
    /// Use neither
    #[arg(long, group = "what")]
    no_clean_track: bool,
}

impl Narrator {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let source = self.media.map(|media| project.snapshot()?.source_named(&media)).transpose()?;
        let Some(source) = source.filter(|_| !self.none && !self.unknown) else {
            let report = project.set_no_narrator(source, self.none)?;
            return Ok(Output::new(&report, &report.summary));
        };
        let clean =
            self.clean_track.map(CleanTrackChoice::File).or(self.clean_stream.map(CleanTrackChoice::Stream));
        if let Some(choice) = clean.or(self.no_clean_track.then_some(CleanTrackChoice::None)) {
            return name_clean_track(&project, source, choice);
        }
        let like: Vec<_> = self.like.iter().map(|ms| ms * NANOS_PER_MS).collect();
        Ok(listed(match self.list {
            true => project.snapshot()?.voices_view(source),
            false => project.find_narrator(source, &like, &Meter::new("Listening"))?,
        }))
    }
}

fn name_clean_track(project: &Project, source: SourceId, choice: CleanTrackChoice) -> Result<Output> {
    project.set_clean_track(source, choice)?;
    let track = project.snapshot()?.source(source)?.clean_track.clone();
    let text = if track.is_some() {
        "Evidence will have it in the narrator's place."
    } else {
        "It has no clean track."
    };
    Ok(Output::new(&json!({ "clean_track": track }), text))
}

fn listed(view: VoicesView) -> Output {
    let name = |voice| match voice {
        Some(Voice::Narrator) => "narrator",
        Some(Voice::Work) => "work",
        None => "unsure",
    };
    let second = |ms: i64| format!("{:.1}", ms as f64 / 1000.0);
    let spans =
        view.spans.iter().map(|one| (one.span.start_ms(), one.span.end_ms(), name(one.voice), one.by_person));
    let rows = spans.clone().map(|(start, end, voice, by_person)| {
        [second(start), second(end), voice.into(), if by_person { "a person" } else { "the model" }.into()]
    });
    let spans = spans.map(|(start, end, voice, by_person)| {
        json!({ "start_ms": start, "end_ms": end, "voice": voice, "by_person": by_person })
    });
    let proposed = view.proposal.map(|span| span.middle() / NANOS_PER_MS);
    let advice = proposed
        .map(second)
        .map(|at| format!(" The narrator is a proposal: listen at {at} s, and confirm with --like {at}."));
    let text = match view.is_searched || !view.spans.is_empty() {
        true => format!(
            "{}\n{}{}",
            table(["from", "to", "voice", "said by"], rows),
            view.summary,
            advice.unwrap_or_default()
        ),
        false => "The narrator has not been searched for.".into(),
    };
    Output::new(
        &json!({ "spans": spans.collect::<Vec<_>>(), "proposed_ms": proposed, "summary": view.summary }),
        text,
    )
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
    /// The cues that start from this second on, whatever mark they have; where none does, the sound itself
    #[arg(long, value_name = "S", value_parser = seconds, group = "cues", requires = "to")]
    from: Option<i64>,
    /// …and before this second
    #[arg(long, value_name = "S", value_parser = seconds, conflicts_with_all = ["all", "speaker"])]
    to: Option<i64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Whose {
    /// Taken out of evidence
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
