use std::path::PathBuf;

use clipwright_app::{
    jobs::JobId,
    labels::{
        AskOptions, FoundShot, LabelFormat, LabelQuestions, Labelled, Labelling, Reel, SheetShot,
        SubclassCoverage,
    },
};
use clipwright_core::id::SourceId;

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn reels(session: Open<'_>) -> Reply<Vec<Reel>> {
    session.read(move |snapshot| Ok(snapshot.reels())).await
}

#[tauri::command]
#[specta::specta]
pub async fn found_shots(session: Open<'_>, job: JobId, source: SourceId) -> Reply<Vec<FoundShot>> {
    session.job(job, move |project, job| project.snapshot()?.found_shots(source, job)).await
}

#[tauri::command]
#[specta::specta]
pub async fn label_sheet(
    session: Open<'_>,
    video: Option<SourceId>,
    found: Vec<FoundShot>,
) -> Reply<Vec<SheetShot>> {
    session.read(move |snapshot| Ok(snapshot.label_sheet(video, &found))).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_labels(session: Open<'_>, labellings: Vec<Labelling>, settle: bool) -> Reply<Labelled> {
    session.write(move |project| project.set_labels(&labellings, settle)).await
}

#[tauri::command]
#[specta::specta]
pub async fn label_coverage(session: Open<'_>) -> Reply<Vec<SubclassCoverage>> {
    session.read(move |snapshot| snapshot.label_coverage()).await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_label_questions(session: Open<'_>, options: AskOptions) -> Reply<LabelQuestions> {
    session.read(move |snapshot| snapshot.preview_label_questions(&options)).await
}

#[tauri::command]
#[specta::specta]
pub async fn ask_labels(session: Open<'_>, options: AskOptions) -> Reply<LabelQuestions> {
    session.write(move |project| project.ask_labels(&options)).await
}

#[tauri::command]
#[specta::specta]
pub async fn import_labels(session: Open<'_>, path: PathBuf, media: Option<SourceId>) -> Reply<Labelled> {
    session.write(move |project| project.import_labels(&path, media)).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_labels(
    session: Open<'_>,
    path: PathBuf,
    format: LabelFormat,
    only: Option<SourceId>,
    replace: bool,
) -> Reply<usize> {
    session.read(move |snapshot| snapshot.export_labels(&path, format, only, replace)).await
}
