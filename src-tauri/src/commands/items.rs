use clipwright_app::items::{Assessment, BulkEdit, Facets, ItemPage, ItemQuery, ItemVersion};
use clipwright_core::{
    id::{ItemId, SourceId},
    item::{Evidence, Item},
    statistics::Chart,
};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn new_item(
    session: Open<'_>,
    source: Option<SourceId>,
    evidence: Option<Evidence>,
    from_cues: bool,
) -> Reply<Item> {
    session.write(move |project| project.new_item(source, evidence, from_cues)).await
}

#[tauri::command]
#[specta::specta]
pub async fn item(session: Open<'_>, id: ItemId) -> Reply<Option<Item>> {
    session.read(move |snapshot| Ok(snapshot.find_item(id).cloned())).await
}

#[tauri::command]
#[specta::specta]
pub async fn assess(session: Open<'_>, item: Item) -> Reply<Assessment> {
    session.read(move |snapshot| snapshot.assess(&item)).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_item(session: Open<'_>, before: Item, after: Item) -> Reply<()> {
    session.write(move |project| project.save_item(&before, &after)).await
}

#[tauri::command]
#[specta::specta]
pub async fn keep_typing(session: Open<'_>, before: Item, after: Item) -> Reply<()> {
    session.write(move |project| project.keep_typing(&before, &after)).await
}

#[tauri::command]
#[specta::specta]
pub async fn finish_item(session: Open<'_>, id: ItemId) -> Reply<()> {
    session.write(move |project| project.finish_item(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn delete_items(session: Open<'_>, ids: Vec<ItemId>) -> Reply<()> {
    session.write(move |project| project.delete_items(&ids)).await
}

#[tauri::command]
#[specta::specta]
pub async fn item_page(session: Open<'_>, query: ItemQuery, offset: usize, length: usize) -> Reply<ItemPage> {
    session.read(move |snapshot| Ok(snapshot.item_page(&query, offset, length))).await
}

#[tauri::command]
#[specta::specta]
pub async fn item_place(session: Open<'_>, query: ItemQuery, id: ItemId) -> Reply<Option<usize>> {
    session.read(move |snapshot| Ok(snapshot.item_place(&query, id))).await
}

#[tauri::command]
#[specta::specta]
pub async fn facets(session: Open<'_>) -> Reply<Facets> {
    session.read(move |snapshot| Ok(snapshot.facets())).await
}

#[tauri::command]
#[specta::specta]
pub async fn item_ids(session: Open<'_>, query: ItemQuery) -> Reply<Vec<ItemId>> {
    session.read(move |snapshot| Ok(snapshot.item_ids(&query))).await
}

#[tauri::command]
#[specta::specta]
pub async fn statistics(session: Open<'_>, query: ItemQuery) -> Reply<Vec<Chart>> {
    session.read(move |snapshot| Ok(snapshot.statistics(&query))).await
}

#[tauri::command]
#[specta::specta]
pub async fn duplicate_item(session: Open<'_>, id: ItemId) -> Reply<Item> {
    session.write(move |project| project.duplicate_item(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn bulk_edit(session: Open<'_>, ids: Vec<ItemId>, change: BulkEdit) -> Reply<usize> {
    session.write(move |project| project.bulk_edit(&ids, &change)).await
}

#[tauri::command]
#[specta::specta]
pub async fn item_versions(session: Open<'_>, id: ItemId) -> Reply<Vec<ItemVersion>> {
    session.read(move |snapshot| snapshot.item_versions(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn restore_item(session: Open<'_>, id: ItemId, change: String) -> Reply<()> {
    session.write(move |project| project.restore_item(id, &change)).await
}
