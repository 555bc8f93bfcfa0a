use clipwright_app::{
    items::ItemPage,
    quality::{
        BalancePreview, GroupFixes, Leak, Queue, QueueEntry, Refinement, RefinementPreview, RuleList, SEED,
    },
};
use clipwright_core::{audit::Audit, checks::Profile, id::ItemId, item::Item, refine::Policy};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn rules(session: Open<'_>) -> Reply<RuleList> {
    session.with(move |project| project.rules()).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_checks(
    session: Open<'_>,
    profile: Option<Profile>,
    switches: Vec<(String, bool)>,
) -> Reply<()> {
    session.with(move |project| project.set_checks(profile, &switches)).await
}

#[tauri::command]
#[specta::specta]
pub async fn waive(session: Open<'_>, id: ItemId, rule: String, reason: Option<String>) -> Reply<()> {
    session.with(move |project| project.waive(id, Some(&rule), reason.as_deref()).map(drop)).await
}

#[tauri::command]
#[specta::specta]
pub async fn queue(session: Open<'_>, rule: String, category: Option<String>) -> Reply<Queue> {
    session.with(move |project| project.queue(&rule, category.as_deref())).await
}

#[tauri::command]
#[specta::specta]
pub async fn queue_entry(session: Open<'_>, rule: String, id: ItemId) -> Reply<Option<QueueEntry>> {
    session.with(move |project| project.queue_entry(&rule, id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn accept_fix(session: Open<'_>, rule: String, id: ItemId) -> Reply<()> {
    session.with(move |project| project.accept_fix(&rule, id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn group_fixes(session: Open<'_>, rule: String, category: Option<String>) -> Reply<GroupFixes> {
    session.with(move |project| project.group_fixes(&rule, category.as_deref())).await
}

#[tauri::command]
#[specta::specta]
pub async fn accept_group(
    session: Open<'_>,
    rule: String,
    category: Option<String>,
    with_judgement: bool,
) -> Reply<GroupFixes> {
    session.with(move |project| project.accept_group(&rule, category.as_deref(), with_judgement)).await
}

#[tauri::command]
#[specta::specta]
pub async fn reject_proposal(session: Open<'_>, id: ItemId) -> Reply<()> {
    session.with(move |project| project.reject_proposal(id)).await
}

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
