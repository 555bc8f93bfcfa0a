use std::path::PathBuf;

use clipwright_app::{
    AppError, Progress,
    transcript::{
        self, Attached, CueEdit, CueHits, NarratorSaid, Reading, SubtitleFormat, TranscriptPreview,
        speech::{self, Model, Options, Recording, SpeechChoices},
    },
};
use clipwright_core::{
    cue::Cue,
    id::{CueId, SourceId},
};
use serde::Serialize;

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
    session.run(move |_| Ok(media.as_deref().map(transcript::offers).unwrap_or_default())).await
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
    session.run(move |_| Ok(transcript::preview(&path, &reading, length)?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn attach_transcript(
    session: Open<'_>,
    source: SourceId,
    path: PathBuf,
    reading: Reading,
) -> Reply<Attached> {
    let loaded = session.run(move |_| Ok(transcript::load(&path, &reading)?)).await?;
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

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct TranscriptMade {
    /// Absent if nothing was said, and so nothing changed.
    pub summary: Option<String>,
    pub warnings: Vec<String>,
}

#[tauri::command]
#[specta::specta]
pub async fn speech_choices(session: Open<'_>) -> Reply<SpeechChoices> {
    session.run(|_| Ok(speech::choices())).await
}

/// Refuses a source without sound or a model that is none. Gives the size of the download, if one is needed.
#[tauri::command]
#[specta::specta]
pub async fn prepare_transcription(
    session: Open<'_>,
    source: SourceId,
    model: String,
) -> Reply<Option<String>> {
    let path = session.with(move |project| project.media_path(source)).await?;
    session
        .run(move |_| {
            Recording::open(&path, Options::default())?;
            Ok(Model::size_to_download(&model)?)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn download_speech_model(session: Open<'_>, model: String) -> Reply<()> {
    let task = session.speech.begin();
    session
        .run(move |_| {
            if let Model::Elsewhere(download) = Model::find(&model)? {
                download.run(&*task)?;
            }
            Ok(())
        })
        .await
}

/// Never downloads. The project stays free for other commands until the cues are put in.
#[tauri::command]
#[specta::specta]
pub async fn transcribe(
    session: Open<'_>,
    source: SourceId,
    model: String,
    language: Option<String>,
) -> Reply<TranscriptMade> {
    let task = session.speech.begin();
    let path = session.with(move |project| project.media_path(source)).await?;
    let watcher = task.clone();
    let mut made = session
        .run(move |_| {
            let folder = Model::here(&model)?.ok_or(AppError::ModelNotHere(model))?;
            Ok(Recording::open(&path, Options { language, background: true })?
                .transcribe(&folder, &*watcher)?)
        })
        .await?;
    session
        .with(move |project| {
            // Closing a project cancels, so the cues cannot go into the next one.
            task.step(1, 1)?;
            project.put_transcribed(source, &mut made)?;
            Ok(TranscriptMade { summary: made.summary(), warnings: made.warnings })
        })
        .await
}

/// Megabytes of a download, or seconds of sound: done, and in all.
#[tauri::command]
#[specta::specta]
pub fn speech_progress(session: Open<'_>) -> (usize, usize) {
    session.speech.progress()
}

#[tauri::command]
#[specta::specta]
pub fn cancel_speech(session: Open<'_>) {
    session.speech.cancel();
}
