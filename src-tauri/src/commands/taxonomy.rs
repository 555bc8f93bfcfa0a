use std::path::PathBuf;

use clipwright_app::taxonomy::{
    CategoryNode, Completion, EditPreview, MatrixCell, Preset, TaxonomyFormat, TaxonomyImported,
};
use clipwright_core::{id::CategoryId, item::Item, taxonomy::TaxonomyEdit};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn import_taxonomy(session: Open<'_>, path: PathBuf) -> Reply<TaxonomyImported> {
    session.write(move |project| project.import_taxonomy(&path)).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_taxonomy(
    session: Open<'_>,
    path: PathBuf,
    format: TaxonomyFormat,
    replace: bool,
) -> Reply<TaxonomyImported> {
    session.read(move |snapshot| snapshot.export_taxonomy(&path, format, replace)).await
}

#[tauri::command]
#[specta::specta]
pub async fn add_preset(session: Open<'_>, preset: Preset) -> Reply<TaxonomyImported> {
    session.write(move |project| project.add_preset(preset)).await
}

#[tauri::command]
#[specta::specta]
pub async fn propose_taxonomy(session: Open<'_>) -> Reply<TaxonomyImported> {
    session.write(move |project| project.propose_taxonomy()).await
}

#[tauri::command]
#[specta::specta]
pub async fn taxonomy_tree(session: Open<'_>) -> Reply<Vec<CategoryNode>> {
    session.read(move |snapshot| Ok(snapshot.taxonomy_tree())).await
}

#[tauri::command]
#[specta::specta]
pub async fn relation_matrix(session: Open<'_>, category: CategoryId) -> Reply<Option<Vec<Vec<MatrixCell>>>> {
    session.read(move |snapshot| Ok(snapshot.relation_matrix(category))).await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_taxonomy_edit(session: Open<'_>, change: TaxonomyEdit) -> Reply<EditPreview> {
    session.read(move |snapshot| snapshot.preview_taxonomy_edit(&change)).await
}

#[tauri::command]
#[specta::specta]
pub async fn edit_taxonomy(session: Open<'_>, change: TaxonomyEdit) -> Reply<String> {
    session.write(move |project| project.edit_taxonomy(&change)).await
}

#[tauri::command]
#[specta::specta]
pub async fn complete_option(session: Open<'_>, item: Item, place: usize) -> Reply<Vec<Completion>> {
    session.read(move |snapshot| Ok(snapshot.complete_option(&item, place))).await
}
