//! Making a transcript from a file's sound. The slow parts need no project, so editing goes on meanwhile.

mod models;

use std::path::{Path, PathBuf};

use clipwright_core::{
    id::SourceId,
    text::count,
    time::{NANOS_PER_MS, Nanos, Span},
};
use clipwright_media::{Media, Problem, Sound};
use clipwright_models::{
    Helper,
    speech::{FinishTranscript, RATE, Transcribe, Transcript, languages},
};
pub use models::{DEFAULT_MODEL, Language, Model, SpeechChoices, SpeechModel};

use crate::{
    Progress, Project, Result,
    diagnostic::{Code, Diagnostic},
    fs,
    transcript::files::TimedText,
};

/// More places than this are counted, not listed.
const MOST_PLACES_NAMED: usize = 8;

/// Handed to the helper process at once.
const SAMPLES_A_PART: usize = 5 * RATE as usize;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A name or a code; detected if absent.
    pub language: Option<String>,
    /// Gives way to everything else on the computer.
    pub background: bool,
}

/// A file that is known to have sound, and what is asked of it. Checked first, so that nobody waits for a
/// download only to hear that the file is silent or the language misspelt.
pub struct Recording {
    path: PathBuf,
    sound: Sound,
    duration: Nanos,
    options: Options,
}

pub struct Transcribed {
    pub cues: Vec<TimedText>,
    language: Option<String>,
    pub warnings: Vec<Diagnostic>,
    name: String,
}

impl Recording {
    pub fn open(path: &Path, options: Options) -> Result<Self> {
        options.language.as_deref().map(languages::code_of).transpose()?;
        let media = Media::open(path, None)?;
        let sound = media.sound().ok_or_else(|| Problem::NoSound.at(path))?;
        Ok(Self { path: path.to_owned(), sound, duration: media.duration(), options })
    }

    /// Progress is in seconds of sound.
    pub fn transcribe(&self, model: &Path, progress: &impl Progress) -> Result<Transcribed> {
        let seconds = |time: Nanos| (time / (1000 * NANOS_PER_MS)) as usize;
        let (total, cancelled) = (seconds(self.duration).max(1), || progress.is_cancelled());
        progress.step(0, total)?;
        let mut helper = if self.options.background { Helper::in_background() } else { Helper::default() };
        let (mut samples, mut heard) = (self.sound.mono(RATE)?, 0);
        loop {
            let mut part = Vec::new();
            while part.len() < SAMPLES_A_PART
                && let Some(more) = samples.next()
            {
                part.extend(more);
            }
            heard += part.len();
            let task = Transcribe { model: model.to_owned(), language: self.options.language.clone() };
            progress.report(seconds(helper.ask(task, &part, &cancelled)?).min(total), total);
            if part.len() < SAMPLES_A_PART {
                break;
            }
        }
        let mut warnings = Vec::new();
        match samples.broke_off {
            Some(error) if heard == 0 => return Err(error.into()),
            Some(error) => {
                warnings.push(format!("{error}. The transcript ends at {}.", clock(heard / RATE as usize)))
            }
            None => {}
        }
        let Transcript { cues, language, doubtful } =
            helper.ask(FinishTranscript { model: model.to_owned() }, &[], &cancelled)?;
        progress.step(total, total)?;
        let name = fs::name_of(&self.path);
        if cues.is_empty() {
            warnings.push(format!("No speech was heard in {name}."));
        }
        if !doubtful.is_empty() {
            let place = |span: &Span| {
                format!("{}–{}", clock(seconds(span.start_ns)), clock(seconds(span.end_ns) + 1))
            };
            let mut places: Vec<_> = doubtful.iter().take(MOST_PLACES_NAMED).map(place).collect();
            if doubtful.len() > places.len() {
                places.push(format!("and {}", count(doubtful.len() - places.len(), "other place")));
            }
            warnings.push(format!("The model was unsure at {}. Check the words there.", places.join(", ")));
        }
        let cues = cues.into_iter().map(|(span, text)| TimedText { span, text, speaker: None });
        let warnings =
            warnings.iter().map(|doubt| Code::CheckTranscript.about_file(&self.path, doubt)).collect();
        Ok(Transcribed { cues: cues.collect(), language, warnings, name })
    }
}

impl Transcribed {
    /// "12 cues in French"; absent if nothing was said.
    pub fn summary(&self) -> Option<String> {
        Some(format!(
            "{} in {}",
            count(self.cues.len(), "cue"),
            languages::name_of(self.language.as_deref()?)
        ))
    }
}

impl Project {
    /// Replaces the source's transcript, as one undo step. Hearing nothing leaves it as it is.
    pub fn put_transcribed(&self, source: SourceId, made: &mut Transcribed) -> Result<()> {
        if made.cues.is_empty() {
            return Ok(());
        }
        let attached =
            self.put_transcript(source, made.cues.clone().into(), &format!("Transcribe {}", made.name))?;
        made.warnings.extend(attached.warnings);
        Ok(())
    }

    /// As [`Self::put_transcribed`], adding the media to the library first if it is not there.
    pub fn put_transcribed_for_file(&self, media: &Path, made: &mut Transcribed) -> Result<()> {
        if made.cues.is_empty() {
            return Ok(());
        }
        let source = self.snapshot()?.source_meant(media).map_or_else(|| self.add_one(media), Ok)?;
        self.put_transcribed(source, made)
    }
}

pub(super) fn clock(seconds: usize) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
