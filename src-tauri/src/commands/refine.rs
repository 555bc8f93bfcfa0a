use clipwright_app::refine::{Refinement, RefinementPreview};
use clipwright_core::{item::Item, refine::Policy};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn preview_refinement(session: Open<'_>, policy: Policy, seed: u32) -> Reply<RefinementPreview> {
    session.with(move |project| project.preview_refinement(policy, seed)).await
}

#[tauri::command]
#[specta::specta]
pub async fn refine(session: Open<'_>, policy: Policy, seed: u32) -> Reply<Refinement> {
    session.with(move |project| project.refine(policy, seed)).await
}

#[tauri::command]
#[specta::specta]
pub async fn fill_distractors(session: Open<'_>, item: Item) -> Reply<Item> {
    session.with(move |project| project.fill_distractors(&item)).await
}
