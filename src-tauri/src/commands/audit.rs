use clipwright_app::{
    audit::{BalancePreview, Leak, SEED},
    item_table::ItemPage,
};
use clipwright_core::audit::Audit;

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn audit(session: Open<'_>) -> Reply<Audit> {
    session.with(move |project| project.audit(SEED)).await
}

#[tauri::command]
#[specta::specta]
pub async fn leaking_items(session: Open<'_>, category: String, leak: Leak, most: usize) -> Reply<ItemPage> {
    session.with(move |project| project.leaking_items(&category, &leak, most)).await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_balance(session: Open<'_>) -> Reply<BalancePreview> {
    session.with(move |project| project.preview_balance()).await
}
