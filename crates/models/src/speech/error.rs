use std::{
    io,
    path::{Path, PathBuf},
};

pub(crate) type Result<T, E = SpeechError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum SpeechError {
    #[error(
        "{0}: there is no such folder, and it is not a model's name. Choose a model's folder, or give a name \
         such as openai/whisper-small."
    )]
    NotAModel(String),
    #[error(
        "{folder}: this folder has no {file}. Choose the folder of a Whisper model in Hugging Face's format, \
         with config.json, tokenizer.json and model.safetensors."
    )]
    MissingFile { folder: PathBuf, file: &'static str },
    #[error("{path}: this is damaged, or not part of a Whisper model ({why}). Delete it and get it again.")]
    Damaged { path: PathBuf, why: String },
    #[error("{0}: Hugging Face has no public model of this name. Check the spelling.")]
    NoSuchModel(String),
    #[error("{model}: this is not a Whisper model that can be run here ({why}). Try openai/whisper-small.")]
    Unsuitable { model: String, why: String },
    #[error(
        "{model} could not be downloaded ({why}). Check the connection and try again: a download carries on \
         where it stopped. Or choose a folder that holds the model."
    )]
    Download { model: String, why: String },
    #[error("{path}: {source}. Check the permissions and the free space.")]
    Io { path: PathBuf, source: io::Error },
    #[error(
        "This model does not know the language “{0}”. Give a name or a code, such as French or fr, or let \
         the language be detected."
    )]
    UnknownLanguage(String),
    #[error("The work could not be started ({0}). Close other programs and try again.")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("Cancelled.")]
    Cancelled,
}

impl SpeechError {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    pub(crate) fn damaged(path: &Path, why: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), why: why.to_string() }
    }
}

pub(crate) fn stop_if(cancelled: super::IsCancelled<'_>) -> Result<()> {
    if cancelled() { Err(SpeechError::Cancelled) } else { Ok(()) }
}
