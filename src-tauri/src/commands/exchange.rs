use std::path::PathBuf;

use clipwright_app::{
    export::{ExportOptions, ExportPreview, Exported},
    import::{ImportOptions, ImportPreview, Imported, load},
    release::{ReleaseChanges, Selection},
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
    path: PathBuf,
    options: ImportOptions,
) -> Reply<ImportPreview> {
    let (loaded, options) = session.run(move |_| Ok((load(&path, &options, &())?, options))).await?;
    session.with(move |project| project.preview_import(loaded, &options)).await
}

#[tauri::command]
#[specta::specta]
pub async fn import_benchmark(session: Open<'_>, path: PathBuf, options: ImportOptions) -> Reply<Imported> {
    let task = session.task.begin();
    let (loaded, options, task) = session
        .run(move |session| {
            let loaded = load(&path, &options, &*task)?.probed(&session.profile.media_cache(), &*task)?;
            Ok((loaded, options, task))
        })
        .await?;
    session.with(move |project| project.import(loaded, &options, &*task)).await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_export(session: Open<'_>, options: ExportOptions) -> Reply<ExportPreview> {
    session.with(move |project| project.preview_export(&options)).await
}

/// The project stays free for other commands while the files are made. Closing it cancels them.
#[tauri::command]
#[specta::specta]
pub async fn export_benchmark(session: Open<'_>, path: PathBuf, options: ExportOptions) -> Reply<Exported> {
    let task = session.task.begin();
    loop {
        let (path, options, task) = (path.clone(), options.clone(), task.clone());
        let plan = session.with(move |project| project.plan_export(&path, &options)).await?;
        match session.run(move |_| Ok(plan.write(&*task))).await? {
            Ok(written) => return session.with(move |project| Ok(project.record_export(written))).await,
            Err(error) => session.with(move |project| project.learn_from(error)).await?,
        }
    }
}

#[tauri::command]
#[specta::specta]
pub async fn allow_folder(session: Open<'_>, folder: PathBuf) -> Reply<usize> {
    session.with(move |project| project.allow_folder(&folder)).await
}

#[tauri::command]
#[specta::specta]
pub async fn outside_folders(session: Open<'_>) -> Reply<Vec<(PathBuf, usize)>> {
    session.with(|project| project.outside_folders()).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_aside(session: Open<'_>, items: Vec<ItemId>, is_set_aside: bool) -> Reply<()> {
    session.with(move |project| project.set_aside(&items, is_set_aside)).await
}

#[tauri::command]
#[specta::specta]
pub async fn list_releases(session: Open<'_>) -> Reply<Vec<Release>> {
    session.with(|project| project.releases()).await
}

#[tauri::command]
#[specta::specta]
pub async fn freeze_items(
    session: Open<'_>,
    name: Option<String>,
    selection: Selection,
    arrangement: Arrangement,
) -> Reply<Release> {
    let (task, chosen) = (session.task.begin(), selection.clone());
    let trial = session.with(move |project| project.plan_cut_trial(&chosen)).await?;
    let failed = session.run(move |_| Ok(trial.run(&*task)?)).await?;
    session
        .with(move |project| {
            project.note_failed_cuts(failed)?;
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
    session.with(move |project| project.compare_releases((before, after), only, most)).await
}
