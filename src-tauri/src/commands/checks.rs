use clipwright_app::{
    lint::RuleList,
    queue::{GroupFixes, Queue, QueueEntry},
};
use clipwright_core::{checks::Profile, id::ItemId};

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
