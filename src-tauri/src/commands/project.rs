use std::path::PathBuf;

use clipwright_app::{
    Project,
    diagnostic::Diagnostic,
    fs::Guard,
    library::dropped::{self, Dropped},
    project::{Backup, LogEntry, Replacement, Sample, Status, Stepped},
};
use serde::{Deserialize, Serialize};

use super::Open;
use crate::{error::Reply, state::Startup};

#[derive(Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    New(PathBuf),
    Existing(PathBuf),
    Untitled,
    Demo,
    Tour,
}

#[tauri::command]
#[specta::specta]
pub async fn startup(session: Open<'_>) -> Reply<Startup> {
    session.run(|session| Ok(session.await_startup())).await
}

/// If it fails, the project that was open stays open.
#[tauri::command]
#[specta::specta]
pub async fn open_project(session: Open<'_>, opening: Opening) -> Reply<()> {
    session
        .run(move |session| {
            let profile = &session.profile;
            let project = match opening {
                Opening::New(path) => Project::create(&path, profile, None),
                Opening::Existing(path) => Project::open(&path, profile, None),
                Opening::Untitled => Project::untitled(profile),
                Opening::Demo => Project::sample(Sample::Demo, profile),
                Opening::Tour => Project::sample(Sample::Tour, profile),
            };
            Ok(session.adopt(project?)?)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn close_project(session: Open<'_>) -> Reply<()> {
    session
        .run(|session| {
            session.close();
            Ok(())
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn recent_projects(session: Open<'_>) -> Reply<Vec<PathBuf>> {
    session.run(|session| Ok(session.profile.recent())).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_copy(session: Open<'_>, path: PathBuf, with_history: bool) -> Reply<()> {
    let save = if with_history { Project::save_copy } else { Project::save_copy_without_history };
    // The dialog gives a project's name, and no file with such a name is ever replaced.
    session.write(move |project| save(project, &path, &Guard::new(false))).await
}

#[tauri::command]
#[specta::specta]
pub async fn backups(session: Open<'_>, project: PathBuf) -> Reply<Vec<Backup>> {
    session.run(move |session| Ok(session.profile.backups(&project))).await
}

#[tauri::command]
#[specta::specta]
pub async fn restore_backup(session: Open<'_>, project: PathBuf, time_ms: i64) -> Reply<Backup> {
    session.run(move |session| Ok(session.profile.restore(&project, Some(time_ms))?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_as(session: Open<'_>, path: PathBuf) -> Reply<()> {
    // Its journal is filed under the project's present name.
    if session.assistant_at_work.try_write().is_err() {
        return Err(crate::error::Failure::other(
            "The assistant is at work on this project. Wait for it, or cancel it and resume it afterwards.",
        ));
    }
    session.write(move |project| project.save_as(&path)).await
}

#[tauri::command]
#[specta::specta]
pub async fn check_project(session: Open<'_>) -> Reply<Vec<Diagnostic>> {
    session.write(move |project| project.check()).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_author(session: Open<'_>, name: String, is_same_person: bool) -> Reply<()> {
    session.write(move |project| project.set_own_name(&name, is_same_person)).await
}

#[tauri::command]
#[specta::specta]
pub async fn sort_dropped(session: Open<'_>, paths: Vec<PathBuf>) -> Reply<Dropped> {
    session.run(|_| Ok(dropped::sort(paths))).await
}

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
            let Some(project) = session.project() else { return Ok(None) };
            let snapshot = project.snapshot()?;
            let status = project.status(&snapshot);
            Ok(Some(Changes {
                kinds: snapshot.kinds_changed_since(since.unwrap_or(status.revision)),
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
    session.write(move |project| project.undo()).await
}

#[tauri::command]
#[specta::specta]
pub async fn redo(session: Open<'_>) -> Reply<Stepped> {
    session.write(move |project| project.redo()).await
}

#[tauri::command]
#[specta::specta]
pub async fn log(session: Open<'_>, most: u32) -> Reply<Vec<LogEntry>> {
    session.write(move |project| project.log(most)).await
}
