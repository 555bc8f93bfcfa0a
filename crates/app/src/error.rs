use std::{
    io,
    path::{Path, PathBuf},
};

use clipwright_core::{cue::timing::Misfit, progress::Cancelled};
use clipwright_core::{refine::FillError, taxonomy::TaxonomyError, text::count};
use clipwright_formats::FormatError;
use clipwright_media::MediaError;

use crate::project::StoreError;

pub type Result<T, E = AppError> = std::result::Result<T, E>;

/// Each message names the file, the cause and what to do. After any of them, nothing has been changed.
#[derive(Debug, thiserror::Error)]
pub enum AppError {
    #[error(transparent)]
    Store(StoreError),
    #[error(transparent)]
    Media(#[from] MediaError),
    #[error(transparent)]
    Model(crate::models::ModelError),
    #[error(transparent)]
    Assistant(#[from] crate::assistant::AssistantError),
    #[error("The speech model {0} is not on this computer. Download it first.")]
    ModelNotHere(String),
    #[error("This needs models that are not on this computer: {}. Get them first.", crate::models::titles(.0))]
    ModelsMissing(Vec<&'static crate::models::Model>),
    #[error("Checking meaning needs the model DeBERTa NLI, which is not on this computer. Get it first.")]
    NoMeaningModel,
    #[error("The check “Same meaning” is switched off for this project. Switch it on first.")]
    MeaningSwitchedOff,
    #[error(
        "Nobody is heard speaking at {} of “{name}”. Point at a moment when the narrator speaks.",
        crate::evidence::seconds(*moment)
    )]
    NobodySpeaksAt { name: String, moment: clipwright_core::time::Nanos },
    #[error("A mark must end after it starts. Check the times.")]
    EmptyMark,
    #[error(
        "{name} can't be the clean track: {why}. Choose the music and effects of this very edit, from its start."
    )]
    NotACleanTrack { name: String, why: String },
    /// Listening found something that blocks the item.
    #[error("{message}")]
    Unfit { code: crate::diagnostic::Code, message: String },
    #[error("{path}: {source}")]
    Format { path: PathBuf, source: FormatError },
    #[error("{path}: {}", explain(source))]
    Io { path: PathBuf, source: io::Error },
    #[error("{path}: the file is larger than the limit of {} MB. Split it, or check that it is the file you meant.", limit >> 20)]
    TooLarge { path: PathBuf, limit: u64 },
    #[error("{0}: a file of this name exists already. Choose another name.")]
    Exists(PathBuf),
    #[error("{0}: this project file exists already, and would be lost. Choose another name.")]
    WouldReplaceProject(PathBuf),
    #[error("{0}: this is one of the files being read, and would be lost. Choose another name.")]
    WouldReplaceInput(PathBuf),
    #[error("{0}: this is media of the project, and would be lost. Choose another name.")]
    WouldReplaceMedia(PathBuf),
    #[error(
        "{0}: this is in the export's way, and no export of this project wrote it, or it has been changed since. \
         Move it away, or export to another place."
    )]
    InTheWay(PathBuf),
    #[error("{0}: another export in this folder needs this file as it is. Export to another folder.")]
    OfAnotherExport(PathBuf),
    #[error("{0}: another file has the name that this one needs. Move it away, and try again.")]
    NameTaken(PathBuf),
    #[error("{0}: this is a device or a pipe, not a file. Choose another name.")]
    NotAFile(PathBuf),
    #[error("{0}: this computer has no sound backup of it. Go back to a copy of your own.")]
    NoBackup(PathBuf),
    #[error("{0}: this is a file. Choose a folder.")]
    NotAFolder(PathBuf),
    #[error("{0}: another export is writing to this folder. Wait for it to finish.")]
    FolderBusy(PathBuf),
    #[error(
        "{0}: this is not the file that was added to the project, so spans and covers would not fit it. Put the original back."
    )]
    NotTheItemsMedia(PathBuf),
    #[error("This media has no {0}.")]
    MediaLacks(&'static str),
    #[error(
        "{path}: the collection “{collection}” already has {} with the same id and other content (the first is “{first}”). \
         Either update them from this file, or import it as a collection of its own.",
        count(*differing, "item")
    )]
    IdsTaken { path: PathBuf, collection: String, differing: usize, first: String },
    #[error("{0}: the transcript has no cues. Check that it is the file you meant.")]
    NoCues(PathBuf),
    #[error("{path}: {}", crate::transcript::explain(misfit))]
    CuesPastTheEnd { path: PathBuf, misfit: Misfit },
    #[error("With that shift no cue would lie within the media. Check its size and its sign.")]
    ShiftedAway,
    #[error("{0}: the transcript has no times, so it can't say what to silence. Use one with times.")]
    NoTimes(PathBuf),
    #[error("“{0}” has no transcript. Attach one, or transcribe its sound.")]
    NoTranscript(String),
    #[error("No cue of “{name}” {which}.")]
    NoCueChosen { name: String, which: String },
    #[error("{0}: the media file is not there. Add it, or its folder, to the library from where it is now.")]
    MediaMissing(PathBuf),
    #[error(
        "“{name}” is in {folder}, outside the project's folder. Allow that folder if its media may go out."
    )]
    MediaOutside { name: String, folder: PathBuf },
    #[error(
        "{0}\n\nNothing was written. Mend these items, waive one with a reason, or go on with those that are ready."
    )]
    Blocked(Box<crate::quality::Blocked>),
    #[error("“{name}” is the media of {}. Delete them first.", count(*items, "item"))]
    SourceInUse { name: String, items: usize },
    #[error("That {0} is no longer in the project. Someone may have removed it.")]
    Gone(&'static str),
    #[error("A cue cannot end before it starts. Choose another frame.")]
    BackwardsCue,
    #[error("Put the cursor between two words of the cue, and split again.")]
    NothingToSplit,
    #[error("There is nothing to find. Give the words that are to be replaced.")]
    NothingToFind,
    #[error("The text to find is too long. Give only the words that are to be replaced.")]
    TooMuchToFind,
    #[error("The shift must be within a day, and the stretch between 10% and 1,000%.")]
    OddRetiming,
    #[error(
        "A clip lasts at least a second and no longer than the limit, and a source has at most {0} clips."
    )]
    OddClips(u32),
    #[error("The rate must be from 0.1 to 60 frames a second, and the fewest frames from 1 to 64.")]
    OddFrameRate,
    #[error("{0}: this is not in the project's library. Add it first.")]
    NotInLibrary(PathBuf),
    #[error("A name cannot be empty. Type one.")]
    EmptyName,
    #[error(transparent)]
    Run(#[from] crate::evaluation::runs::RunError),
    #[error(transparent)]
    Taxonomy(#[from] TaxonomyError),
    #[error(transparent)]
    Label(#[from] crate::labels::LabelError),
    #[error(transparent)]
    Import(#[from] crate::exchange::import::ImportError),
    #[error(transparent)]
    Export(#[from] crate::exchange::export::ExportError),
    #[error(transparent)]
    Release(#[from] crate::exchange::release::ReleaseError),
    #[error(transparent)]
    Fill(#[from] FillError),
    #[error(transparent)]
    Review(#[from] crate::review::ReviewError),
    #[error(transparent)]
    Mismatch(Box<crate::team::Mismatch>),
    #[error("The project has no taxonomy yet. Import one, or add a preset.")]
    NoTaxonomy,
    #[error(
        "No category without terms has options that recur from item to item, so there is nothing to propose."
    )]
    NothingToPropose,
    #[error("There is no {what} called “{name}”. Check the spelling.")]
    NoSuch { what: &'static str, name: String },
    #[error("Several collections have an item “{0}”. Name it as COLLECTION/{0}.")]
    SeveralItems(String),
    #[error("Several items have the id “{id}”. Name one as {choices}.")]
    Namesakes { id: String, choices: String },
    #[error("That check has no fix to offer for this item. Edit the item instead.")]
    NoFix,
    #[error("A waiver needs a reason. Say why the check does not apply.")]
    NoReason,
    #[error("“{0}” cannot be waived. Mend it, or leave the item out.")]
    NotWaivable(String),
    #[error("Nothing blocks that item, so there is nothing to waive. Name a check to waive that.")]
    NothingToWaive,
    #[error("Cancelled. Nothing was changed.")]
    Cancelled,
}

impl From<Cancelled> for AppError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<StoreError> for AppError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Cancelled => Self::Cancelled,
            error => Self::Store(error),
        }
    }
}

impl AppError {
    /// Whether a backup of this project would help.
    pub fn is_damage_to(&self, project: &Path) -> bool {
        matches!(self, Self::Store(error) if error.is_damage_to(project))
    }

    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| match source.kind() {
            io::ErrorKind::AlreadyExists => Self::Exists(path.to_owned()),
            _ => Self::Io { path: path.to_owned(), source },
        }
    }
}

fn explain(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder. Check the name.".into(),
        io::ErrorKind::IsADirectory => "this is a folder. Choose a file.".into(),
        io::ErrorKind::InvalidFilename => {
            "this system allows no such name. Choose a shorter or a plainer one.".into()
        }
        // Windows gives "access is denied" for that too.
        _ if cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33)) => {
            format!("{error}. Close it in any program that has it open, and check the permissions.")
        }
        _ => format!("{error}. Check the permissions and the free space."),
    }
}
