use std::path::PathBuf;

use clipwright_app::{
    export::{ExportOptions, Exported},
    import::{ImportOptions, Imported},
};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn import_benchmark(session: Open<'_>, path: PathBuf, options: ImportOptions) -> Reply<Imported> {
    let task = session.task.begin();
    session.with(move |project| project.import(&path, &options, &*task)).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_benchmark(session: Open<'_>, path: PathBuf, options: ExportOptions) -> Reply<Exported> {
    session.with(move |project| project.export(&path, &options)).await
}
