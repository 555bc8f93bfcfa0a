//! `transcript make`

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use clap::Args;
use clipwright_app::{
    AppError, Profile, Progress, Result,
    transcript::speech::{DEFAULT_MODEL, Model, Options, Recording},
};

use super::transcript::listed;
use crate::{Context, interrupt::Interrupt, output::Output};

#[derive(Args)]
pub struct Make {
    /// A video or a sound file
    media: PathBuf,
    /// A Whisper model's name on Hugging Face, or its folder [default: openai/whisper-small]
    #[arg(long, value_name = "NAME_OR_DIR")]
    model: Option<String>,
    /// The spoken language, such as French or fr [default: detected]
    #[arg(long)]
    language: Option<String>,
    /// Also make it the media's transcript in this project, adding the media if need be
    #[arg(long, value_name = "P")]
    project: Option<PathBuf>,
    /// Download the model without asking
    #[arg(long, short)]
    yes: bool,
}

impl Make {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = self.project.as_ref().map(|path| context.open(path)).transpose()?;
        let recording =
            Recording::open(&self.media, Options { language: self.language.clone(), background: false })?;
        let mut made =
            recording.transcribe(&self.model_folder(&context.profile)?, &Meter::new("Transcribing"))?;
        if let Some(project) = project {
            project.put_transcribed_for_file(&self.media, &mut made)?;
        }
        if let Some(summary) = made.summary() {
            eprintln!("Transcribed {summary}");
        }
        Ok(listed(&made.cues, &made.warnings))
    }

    fn model_folder(&self, profile: &Profile) -> Result<PathBuf> {
        let name = self.model.as_deref().unwrap_or(DEFAULT_MODEL);
        let can_ask = io::stdin().is_terminal() && io::stderr().is_terminal();
        // In a script, naming a model is asking for it. The default has not been asked for.
        if !can_ask && !self.yes && self.model.is_none() {
            return Model::here(name, profile)?.ok_or_else(|| AppError::ModelNotHere(name.to_owned()));
        }
        let download = match Model::find(name, profile)? {
            Model::Here(folder) => return Ok(folder),
            Model::Elsewhere(download) => download,
        };
        if can_ask && !self.yes {
            eprint!("{name} is not on this computer. Download it ({})? [y/N] ", download.size());
            let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
            if !["y", "yes"].contains(&answer.trim().to_lowercase().as_str()) {
                return Err(AppError::Cancelled);
            }
        } else {
            eprintln!("Downloading {name} ({})", download.size());
        }
        download.run(&Meter::new("Downloading"))
    }
}

/// A percentage on a terminal's last line, gone when the work is.
pub struct Meter {
    label: Option<&'static str>,
    shown: AtomicUsize,
}

impl Meter {
    pub fn new(label: &'static str) -> Self {
        Self { label: io::stderr().is_terminal().then_some(label), shown: usize::MAX.into() }
    }
}

impl Progress for Meter {
    fn report(&self, done: usize, total: usize) {
        let percent = 100 * done / total.max(1);
        if let Some(label) = self.label.filter(|_| self.shown.swap(percent, Relaxed) != percent) {
            write!(io::stderr(), "\r{label}… {percent}%").ok();
        }
    }

    fn is_cancelled(&self) -> bool {
        Interrupt.is_cancelled()
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.label.is_some() {
            write!(io::stderr(), "\r\x1b[K").ok();
        }
    }
}
