use clipwright_app::{AppError, quality::Blocked};
use serde::Serialize;

pub type Reply<T> = Result<T, Failure>;

/// An error as the page gets it.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
    /// The items that stopped the work, if that is what did.
    pub blocked: Option<Box<Blocked>>,
}

/// The failures that the page answers with something other than their message.
#[derive(Clone, Copy, Debug, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    Cancelled,
    IdsTaken,
    MediaMissing,
    MediaOutside,
    Other,
}

impl Failure {
    pub fn other(message: impl ToString) -> Self {
        Self { kind: FailureKind::Other, message: message.to_string(), blocked: None }
    }
}

impl From<AppError> for Failure {
    fn from(error: AppError) -> Self {
        let kind = match error {
            AppError::Cancelled => FailureKind::Cancelled,
            AppError::IdsTaken { .. } => FailureKind::IdsTaken,
            AppError::MediaMissing(_) => FailureKind::MediaMissing,
            AppError::MediaOutside { .. } => FailureKind::MediaOutside,
            _ => FailureKind::Other,
        };
        let message = error.to_string();
        Self {
            kind,
            message,
            blocked: if let AppError::Blocked(blocked) = error { Some(blocked) } else { None },
        }
    }
}
