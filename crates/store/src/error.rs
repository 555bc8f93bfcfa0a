use std::{
    io,
    path::{Path, PathBuf},
};

use rusqlite::ErrorCode;

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}: there is no such project. Check the name, or make a new project.")]
    Missing(PathBuf),
    #[error("{0}: a file of this name exists already. Choose another name.")]
    Exists(PathBuf),
    #[error("{0}: this is not a Clipwright project. Choose a .clipwright file. It was left untouched.")]
    NotAProject(PathBuf),
    #[error(
        "{path}: this project was saved by a newer Clipwright (format {found}; this one reads up to {known}). \
         Update Clipwright to open it. It was left untouched."
    )]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error("{path}: {source}. Check the name, the folder's permissions and the free space.")]
    Io { path: PathBuf, source: io::Error },
    #[error("{path}: {source}")]
    Opening { path: PathBuf, source: Box<StoreError> },
    #[error("The project file is damaged ({0}). Go back to a copy of it.")]
    Damaged(String),
    #[error("The text in this {kind}'s {field} {excess}. Shorten it. Nothing was changed.")]
    TooLong { kind: &'static str, field: String, excess: String },
    #[error("Cancelled. Nothing was changed.")]
    Cancelled,
    #[error("{}", explain(.0))]
    Sqlite(#[from] rusqlite::Error),
}

impl StoreError {
    /// Names the file that could not be read.
    pub(crate) fn opening(path: &Path) -> impl Fn(Self) -> Self {
        move |source| match source {
            Self::Cancelled => source,
            source => Self::Opening { path: path.to_owned(), source: Box::new(source) },
        }
    }

    /// Another program has the file, which says nothing about its content.
    pub fn is_busy(&self) -> bool {
        match self {
            Self::Opening { source, .. } => source.is_busy(),
            Self::Sqlite(error) => error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy),
            _ => false,
        }
    }

    /// Whether the project at this path is damaged or gone. An error that names no path is about the open one.
    pub fn is_damage_to(&self, project: &Path) -> bool {
        match self {
            Self::Missing(path) | Self::NotAProject(path) => path == project,
            Self::Opening { path, source } => path == project && source.is_damage_to(project),
            Self::Damaged(_) => true,
            Self::Sqlite(error) => matches!(
                error.sqlite_error_code(),
                Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
            ),
            _ => false,
        }
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

fn explain(error: &rusqlite::Error) -> String {
    let (cause, advice) = match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            ("is being written by another program", "Try again when that has finished")
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => (
            "cannot be written, or was moved while open",
            "Save a copy in a folder of your own and work there",
        ),
        Some(ErrorCode::DiskFull) => ("is on a full disk", "Free some space and try again"),
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            ("is damaged", "Go back to a copy of it")
        }
        _ => ("could not be used", "Check the project for damage"),
    };
    format!("The project file {cause} ({error}). Nothing was changed. {advice}.")
}
