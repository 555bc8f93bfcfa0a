use clipwright_app::{
    history::{LogEntry, Status, Stepped},
    upkeep::Replacement,
};
use serde::Serialize;

use super::Open;
use crate::error::Reply;

#[derive(Serialize, specta::Type)]
pub struct Changes {
    status: Status,
    /// The kinds of record that have changed.
    kinds: Vec<String>,
    replacement: Option<Replacement>,
    backup_failure: Option<String>,
}

/// Absent when no project is open.
#[tauri::command]
#[specta::specta]
pub async fn changes(session: Open<'_>, since: Option<i64>) -> Reply<Option<Changes>> {
    session
        .run(move |session| {
            let mut project = session.project();
            let Some(project) = project.as_mut() else { return Ok(None) };
            project.follow_file()?;
            let status = project.status()?;
            Ok(Some(Changes {
                kinds: project.kinds_changed_since(since.unwrap_or(status.revision))?,
                replacement: project.take_replacement(),
                backup_failure: session.profile.take_backup_failure(),
                status,
            }))
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn undo(session: Open<'_>) -> Reply<Stepped> {
    session.with(move |project| project.undo()).await
}

#[tauri::command]
#[specta::specta]
pub async fn redo(session: Open<'_>) -> Reply<Stepped> {
    session.with(move |project| project.redo()).await
}

#[tauri::command]
#[specta::specta]
pub async fn log(session: Open<'_>, most: u32) -> Reply<Vec<LogEntry>> {
    session.with(move |project| project.log(most)).await
}
