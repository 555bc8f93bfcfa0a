use std::path::PathBuf;

use clipwright_app::{refine::Refinement, taxonomy::TaxonomyImported};
use clipwright_core::refine::Policy;

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn import_taxonomy(session: Open<'_>, path: PathBuf) -> Reply<TaxonomyImported> {
    session.with(move |project| project.import_taxonomy(&path)).await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_refinement(session: Open<'_>, policy: Policy, seed: u32) -> Reply<Refinement> {
    session.with(move |project| project.preview_refinement(policy, seed)).await
}

#[tauri::command]
#[specta::specta]
pub async fn refine(session: Open<'_>, policy: Policy, seed: u32) -> Reply<Refinement> {
    session.with(move |project| project.refine(policy, seed)).await
}
