use std::path::PathBuf;

use clipwright_app::{
    cues::{CueEdit, CueHits},
    narrator::NarratorSaid,
    transcripts::{self, Attached, Reading, SubtitleFormat, TranscriptPreview},
};
use clipwright_core::{
    cue::Cue,
    id::{CueId, SourceId},
};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn cues(session: Open<'_>, source: SourceId) -> Reply<Vec<Cue>> {
    session.with(move |project| project.cues(source)).await
}

#[tauri::command]
#[specta::specta]
pub async fn edit_cues(session: Open<'_>, source: SourceId, change: CueEdit) -> Reply<Option<CueId>> {
    session.with(move |project| project.edit_cues(source, change)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_no_narrator(session: Open<'_>, source: Option<SourceId>, none: bool) -> Reply<NarratorSaid> {
    session.with(move |project| project.set_no_narrator(source, none)).await
}

#[tauri::command]
#[specta::specta]
pub async fn search_cues(session: Open<'_>, search: String) -> Reply<CueHits> {
    session.with(move |project| project.search_cues(&search)).await
}

#[tauri::command]
#[specta::specta]
pub async fn transcript_offers(session: Open<'_>, source: SourceId) -> Reply<Vec<PathBuf>> {
    let media = session.vetted_media(source).await.ok();
    session.run(move |_| Ok(media.as_deref().map(transcripts::offers).unwrap_or_default())).await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_transcript(
    session: Open<'_>,
    source: SourceId,
    path: PathBuf,
    reading: Reading,
) -> Reply<TranscriptPreview> {
    let length = session.with(move |project| project.source_as_it_is(source)).await?.length();
    session.run(move |_| Ok(transcripts::preview(&path, &reading, length)?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn attach_transcript(
    session: Open<'_>,
    source: SourceId,
    path: PathBuf,
    reading: Reading,
) -> Reply<Attached> {
    let loaded = session.run(move |_| Ok(transcripts::load(&path, &reading)?)).await?;
    session.with(move |project| project.attach_transcript(source, loaded)).await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_transcript(session: Open<'_>, source: SourceId) -> Reply<()> {
    session.with(move |project| project.remove_transcript(source)).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_transcript(
    session: Open<'_>,
    source: SourceId,
    path: PathBuf,
    format: SubtitleFormat,
    replace: bool,
) -> Reply<usize> {
    session.with(move |project| project.export_transcript(source, &path, format, replace)).await
}
