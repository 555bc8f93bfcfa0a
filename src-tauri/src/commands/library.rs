use std::path::PathBuf;

use clipwright_app::{
    jobs::JobId,
    library::{self, Clip, MediaAdded, Relinked, SourceCard},
    project::Revision,
};
use clipwright_core::{clips::ClipSettings, id::SourceId, source::Vetting};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn add_media(session: Open<'_>, job: JobId, paths: Vec<PathBuf>) -> Reply<MediaAdded> {
    session
        .job(job, move |project, job| {
            project.add_media(library::inspect(&paths, &project.media_cache(), job)?)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn source_ids(session: Open<'_>, search: String, vetting: Option<Vetting>) -> Reply<Vec<SourceId>> {
    session.read(move |snapshot| Ok(snapshot.source_ids(&search, vetting))).await
}

#[tauri::command]
#[specta::specta]
pub async fn source_card(session: Open<'_>, id: SourceId) -> Reply<Option<SourceCard>> {
    session.read(move |snapshot| snapshot.source_card(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_source(session: Open<'_>, id: SourceId) -> Reply<()> {
    session.write(move |project| project.remove_source(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn relink(session: Open<'_>, job: JobId, folder: PathBuf) -> Reply<Relinked> {
    session
        .job(job, move |project, job| {
            project.relink(&library::search(&folder, &project.snapshot()?.sought(), job)?)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn accept_replacement(session: Open<'_>, id: SourceId) -> Reply<()> {
    session.write(move |project| project.accept_replacement(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_revision(session: Open<'_>, revision: Revision) -> Reply<()> {
    session.write(move |project| project.save_revision(&revision)).await
}

#[tauri::command]
#[specta::specta]
pub async fn keep_revising(session: Open<'_>, revision: Revision) -> Reply<()> {
    session.write(move |project| project.keep_revising(&revision)).await
}

#[tauri::command]
#[specta::specta]
pub async fn clips(session: Open<'_>, source: SourceId) -> Reply<Vec<Clip>> {
    session.read(move |snapshot| snapshot.clips(source)).await
}

#[tauri::command]
#[specta::specta]
pub async fn clip_settings(session: Open<'_>) -> Reply<ClipSettings> {
    session.read(move |snapshot| Ok(snapshot.clip_settings())).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_frame_rate(session: Open<'_>, per_second: Option<f64>, at_least: Option<u32>) -> Reply<()> {
    session.write(move |project| project.set_frame_rate(per_second, at_least)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_clip_settings(session: Open<'_>, clip_seconds: u32, most_seconds: u32) -> Reply<()> {
    session.write(move |project| project.set_clip_settings(clip_seconds, most_seconds)).await
}
