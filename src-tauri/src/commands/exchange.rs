use std::path::PathBuf;

use clipwright_app::{
    exchange::{
        export::{ExportOptions, ExportPreview, Exported},
        import::{ImportOptions, ImportPreview, Imported, load},
        release::{ReleaseChanges, Selection},
    },
    jobs::JobId,
};
use clipwright_core::{
    id::{ItemId, ReleaseId},
    release::{Arrangement, Difference, Release},
};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn preview_import(
    session: Open<'_>,
    job: JobId,
    path: PathBuf,
    options: ImportOptions,
) -> Reply<ImportPreview> {
    session
        .job(job, move |project, job| {
            let loaded = load(&path, &options, job)?;
            project.snapshot()?.preview_import(loaded, &options)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn import_benchmark(
    session: Open<'_>,
    job: JobId,
    path: PathBuf,
    options: ImportOptions,
) -> Reply<Imported> {
    session
        .job(job, move |project, job| {
            project.import(load(&path, &options, job)?.probed(&project.media_cache(), job)?, &options, job)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_export(session: Open<'_>, options: ExportOptions) -> Reply<ExportPreview> {
    session.read(move |snapshot| snapshot.preview_export(&options)).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_benchmark(
    session: Open<'_>,
    job: JobId,
    path: PathBuf,
    options: ExportOptions,
) -> Reply<Exported> {
    session.job(job, move |project, job| project.export(&path, &options, job)).await
}

#[tauri::command]
#[specta::specta]
pub async fn allow_folder(session: Open<'_>, folder: PathBuf) -> Reply<usize> {
    session.write(move |project| project.allow_folder(&folder)).await
}

#[tauri::command]
#[specta::specta]
pub async fn outside_folders(session: Open<'_>) -> Reply<Vec<(PathBuf, usize)>> {
    session.read(|snapshot| Ok(snapshot.outside_folders())).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_aside(session: Open<'_>, items: Vec<ItemId>, is_set_aside: bool) -> Reply<()> {
    session.write(move |project| project.set_aside(&items, is_set_aside)).await
}

#[tauri::command]
#[specta::specta]
pub async fn list_releases(session: Open<'_>) -> Reply<Vec<Release>> {
    session.read(|snapshot| Ok(snapshot.releases())).await
}

#[tauri::command]
#[specta::specta]
pub async fn freeze_items(
    session: Open<'_>,
    job: JobId,
    name: Option<String>,
    selection: Selection,
    arrangement: Arrangement,
) -> Reply<Release> {
    session
        .job(job, move |project, job| {
            project.try_cuts(&selection, job)?;
            selection.prepare_to_balance(&*project.snapshot()?, job)?;
            project.freeze_release(name.as_deref(), &selection, arrangement)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn compare_releases(
    session: Open<'_>,
    before: ReleaseId,
    after: ReleaseId,
    only: Option<Difference>,
    most: usize,
) -> Reply<ReleaseChanges> {
    session.read(move |snapshot| snapshot.compare_releases((before, after), only, most)).await
}
