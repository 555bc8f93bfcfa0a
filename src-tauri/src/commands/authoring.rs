use clipwright_app::{clips::Clip, revisions::Revision};
use clipwright_core::{clips::ClipSettings, id::SourceId};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn save_revision(session: Open<'_>, revision: Revision) -> Reply<()> {
    session.with(move |project| project.save_revision(&revision)).await
}

#[tauri::command]
#[specta::specta]
pub async fn keep_revising(session: Open<'_>, revision: Revision) -> Reply<()> {
    session.with(move |project| project.keep_revising(&revision)).await
}

#[tauri::command]
#[specta::specta]
pub async fn clips(session: Open<'_>, source: SourceId) -> Reply<Vec<Clip>> {
    session.with(move |project| project.clips(source)).await
}

#[tauri::command]
#[specta::specta]
pub async fn clip_settings(session: Open<'_>) -> Reply<ClipSettings> {
    session.with(move |project| project.clip_settings()).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_clip_settings(session: Open<'_>, clip_seconds: u32, most_seconds: u32) -> Reply<()> {
    session.with(move |project| project.set_clip_settings(clip_seconds, most_seconds)).await
}
