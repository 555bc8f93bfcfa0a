use std::{
    io,
    path::{Path, PathBuf},
};

pub(crate) type Result<T, E = ModelError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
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
    #[error(
        "{path}: this file fails its checksum, so it is damaged or another version of {model}. Get it again."
    )]
    Checksum { path: PathBuf, model: &'static str },
    #[error("There is no model called “{0}”. The models are {names}.", names = crate::catalogue::names())]
    NotInCatalogue(String),
    #[error(
        "{0} holds none of Clipwright's models. Choose a model's file, or a folder that models were copied to."
    )]
    NoModelThere(PathBuf),
    #[error("{0} holds too many files to search. Choose the folder that the models are in.")]
    TooManyFiles(PathBuf),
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
    #[error("The model needed more than 2 GB of memory, and was stopped. Choose a smaller model.")]
    OutOfMemory,
    #[error("The process that runs the models stopped ({0}). Nothing was changed. Try again.")]
    HelperStopped(String),
    #[error("The model could not be run ({0}).")]
    Inference(String),
    /// As the helper process worded it.
    #[error("{0}")]
    InHelper(String),
    #[error("Cancelled.")]
    Cancelled,
}

impl ModelError {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    pub(crate) fn inference(why: impl ToString) -> Self {
        Self::Inference(why.to_string())
    }

    pub(crate) fn damaged(path: &Path, why: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), why: why.to_string() }
    }
}

pub(crate) fn stop_if(cancelled: &dyn Fn() -> bool) -> Result<()> {
    if cancelled() { Err(ModelError::Cancelled) } else { Ok(()) }
}
