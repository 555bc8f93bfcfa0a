use std::path::PathBuf;

use clipwright_app::{
    AppError, Progress,
    diagnostic::Diagnostic,
    jobs::JobId,
    transcript::{
        self, Attached, CueEdit, CueHits, CueReplacement, NarratorSaid, Reading, ReplacePreview,
        SubtitleFormat, TranscriptPreview, VoicesView,
        speech::{Model, Options, Recording, SpeechChoices},
    },
};
use clipwright_core::{
    cue::{Cue, Voice},
    id::{CueId, SourceId},
    time::{Nanos, Span},
};
use serde::Serialize;

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn cues(session: Open<'_>, source: SourceId) -> Reply<Vec<Cue>> {
    session.read(move |snapshot| Ok(snapshot.cues(source).to_vec())).await
}

#[tauri::command]
#[specta::specta]
pub async fn edit_cues(session: Open<'_>, source: SourceId, change: CueEdit) -> Reply<Option<CueId>> {
    session.write(move |project| project.edit_cues(source, change)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_no_narrator(session: Open<'_>, source: Option<SourceId>, none: bool) -> Reply<NarratorSaid> {
    session.write(move |project| project.set_no_narrator(source, none)).await
}

#[tauri::command]
#[specta::specta]
pub async fn voices(session: Open<'_>, source: SourceId) -> Reply<VoicesView> {
    session.read(move |snapshot| Ok(snapshot.voices_view(source))).await
}

/// Its progress is in seconds of sound.
#[tauri::command]
#[specta::specta]
pub async fn find_narrator(
    session: Open<'_>,
    job: JobId,
    source: SourceId,
    like: Vec<Nanos>,
) -> Reply<VoicesView> {
    session.job(job, move |project, job| project.find_narrator(source, &like, job)).await
}

#[tauri::command]
#[specta::specta]
pub async fn mark_voice(session: Open<'_>, source: SourceId, span: Span, voice: Option<Voice>) -> Reply<()> {
    session.write(move |project| project.mark_voice(source, span, voice)).await
}

#[tauri::command]
#[specta::specta]
pub async fn search_cues(session: Open<'_>, search: String) -> Reply<CueHits> {
    session.read(move |snapshot| snapshot.search_cues(&search)).await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_replacement(
    session: Open<'_>,
    replacement: CueReplacement,
    most_listed: usize,
) -> Reply<ReplacePreview> {
    session.read(move |snapshot| snapshot.preview_replacement(&replacement, most_listed)).await
}

/// Gives the number of matches that it replaced.
#[tauri::command]
#[specta::specta]
pub async fn replace_in_cues(session: Open<'_>, replacement: CueReplacement) -> Reply<usize> {
    session.write(move |project| Ok(project.replace_in_cues(&replacement)?.matches)).await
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
    let length = session.read(move |snapshot| snapshot.source_as_it_is(source)).await?.length();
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
    session.write(move |project| project.attach_transcript(source, loaded)).await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_transcript(session: Open<'_>, source: SourceId) -> Reply<()> {
    session.write(move |project| project.remove_transcript(source)).await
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
    session.read(move |snapshot| snapshot.export_transcript(source, &path, format, replace)).await
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct TranscriptMade {
    /// Absent if nothing was said, and so nothing changed.
    pub summary: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

#[tauri::command]
#[specta::specta]
pub async fn speech_choices(session: Open<'_>) -> Reply<SpeechChoices> {
    session.run(|session| Ok(session.profile.speech_choices())).await
}

/// Refuses a source without sound or a model that is none. Gives the size of the download, if one is needed.
#[tauri::command]
#[specta::specta]
pub async fn prepare_transcription(
    session: Open<'_>,
    source: SourceId,
    model: String,
) -> Reply<Option<String>> {
    let path = session.read(move |snapshot| snapshot.media_path(source)).await?;
    session
        .run(move |session| {
            Recording::open(&path, Options::default())?;
            let found = Model::find(&model, &session.profile)?;
            Ok(if let Model::Elsewhere(download) = found { Some(download.size()) } else { None })
        })
        .await
}

/// Its progress is in megabytes.
#[tauri::command]
#[specta::specta]
pub async fn download_speech_model(session: Open<'_>, job: JobId, model: String) -> Reply<()> {
    session
        .errand(job, move |profile, job| {
            if let Model::Elsewhere(download) = Model::find(&model, profile)? {
                download.run(job)?;
            }
            Ok(())
        })
        .await
}

/// Never downloads. Its progress is in seconds of sound.
#[tauri::command]
#[specta::specta]
pub async fn transcribe(
    session: Open<'_>,
    job: JobId,
    source: SourceId,
    model: String,
    language: Option<String>,
) -> Reply<TranscriptMade> {
    session
        .job(job, move |project, job| {
            let path = project.snapshot()?.media_path(source)?;
            let folder = Model::here(&model, &project.profile())?.ok_or(AppError::ModelNotHere(model))?;
            let mut made =
                Recording::open(&path, Options { language, background: true })?.transcribe(&folder, job)?;
            job.step(1, 1)?;
            project.put_transcribed(source, &mut made)?;
            Ok(TranscriptMade { summary: made.summary(), warnings: made.warnings })
        })
        .await
}
