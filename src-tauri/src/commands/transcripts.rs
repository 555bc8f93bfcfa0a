use std::path::PathBuf;

use clipwright_app::transcripts::Attached;
use clipwright_core::{cue::Cue, id::SourceId};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn cues(session: Open<'_>, source: SourceId) -> Reply<Vec<Cue>> {
    session.with(move |project| project.cues(source)).await
}

#[tauri::command]
#[specta::specta]
pub async fn transcripts_beside(session: Open<'_>, source: SourceId) -> Reply<Vec<PathBuf>> {
    session.with(move |project| Ok(project.transcripts_beside(source))).await
}

#[tauri::command]
#[specta::specta]
pub async fn attach_transcript(session: Open<'_>, source: SourceId, path: PathBuf) -> Reply<Attached> {
    session.with(move |project| project.attach_transcript(source, &path)).await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_transcript(session: Open<'_>, source: SourceId) -> Reply<()> {
    session.with(move |project| project.remove_transcript(source)).await
}
