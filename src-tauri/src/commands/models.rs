use std::path::PathBuf;

use clipwright_app::{
    AppError, Profile,
    jobs::{Job, JobId},
    models::{Model, ModelCard, titles},
};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn models(session: Open<'_>) -> Reply<Vec<ModelCard>> {
    session.run(|session| Ok(session.profile.model_cards())).await
}

/// Its progress is in megabytes.
#[tauri::command]
#[specta::specta]
pub async fn get_model(session: Open<'_>, job: JobId, name: String) -> Reply<()> {
    change(session, job, move |profile, job| profile.plan_download(Model::named(&name)?)?.run(job).map(drop))
        .await
}

/// Gives their titles.
#[tauri::command]
#[specta::specta]
pub async fn add_models(session: Open<'_>, job: JobId, path: PathBuf) -> Reply<String> {
    change(session, job, move |profile, job| Ok(titles(&profile.add_models(&path, job)?))).await
}

/// Gives their titles.
#[tauri::command]
#[specta::specta]
pub async fn copy_models(session: Open<'_>, job: JobId, to: PathBuf) -> Reply<String> {
    session.errand(job, move |profile, job| Ok(titles(&profile.copy_models(&to, job)?))).await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_model(session: Open<'_>, job: JobId, name: String) -> Reply<()> {
    change(session, job, move |profile, _| profile.remove_model(Model::named(&name)?).map(drop)).await
}

/// Which items are ready depends on which models there are.
async fn change<T: Send + 'static>(
    session: Open<'_>,
    job: JobId,
    work: impl FnOnce(&Profile, &Job) -> Result<T, AppError> + Send + 'static,
) -> Reply<T> {
    let outcome = session.errand(job, work).await;
    if let Some(snapshot) = session.project().and_then(|project| project.snapshot().ok()) {
        snapshot.notice_models();
    }
    outcome
}
