use std::path::PathBuf;

use clipwright_app::{
    library::{self, MediaAdded},
    sources::{self, Relinked, SourceCard},
};
use clipwright_core::{id::SourceId, source::Vetting};

use super::Open;
use crate::error::Reply;

/// The project stays free for other commands while the files are probed.
#[tauri::command]
#[specta::specta]
pub async fn add_media(session: Open<'_>, paths: Vec<PathBuf>) -> Reply<MediaAdded> {
    let task = session.task.begin();
    let inspected = session
        .run(move |session| Ok(library::inspect(&paths, &session.profile.media_cache(), &*task)?))
        .await?;
    session.with(move |project| project.add_media(inspected)).await
}

#[tauri::command]
#[specta::specta]
pub async fn source_ids(session: Open<'_>, search: String, vetting: Option<Vetting>) -> Reply<Vec<SourceId>> {
    session.with(move |project| project.source_ids(&search, vetting)).await
}

#[tauri::command]
#[specta::specta]
pub async fn source_card(session: Open<'_>, id: SourceId) -> Reply<Option<SourceCard>> {
    session.with(move |project| project.source_card(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_source(session: Open<'_>, id: SourceId) -> Reply<()> {
    session.with(move |project| project.remove_source(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn relink(session: Open<'_>, folder: PathBuf) -> Reply<Relinked> {
    let task = session.task.begin();
    let sought = session.with(|project| project.sought()).await?;
    let searched = session.run(move |_| Ok(sources::search(&folder, &sought, &*task)?)).await?;
    session.with(move |project| project.relink(&searched)).await
}

#[tauri::command]
#[specta::specta]
pub async fn accept_replacement(session: Open<'_>, id: SourceId) -> Reply<()> {
    session.with(move |project| project.accept_replacement(id)).await
}
