use clipwright_app::{
    jobs::JobId,
    models::Helper,
    quality::{
        BalancePreview, GroupFixes, Guessing, Leak, LeakingItems, Queue, QueueEntry, RefineOptions,
        Refinement, RefinementPreview, RuleList, SEED,
    },
};
use clipwright_core::{audit::Audit, checks::Profile, id::ItemId, item::Item};

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn rules(session: Open<'_>) -> Reply<RuleList> {
    session.read(move |snapshot| Ok(snapshot.rules())).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_checks(
    session: Open<'_>,
    profile: Option<Profile>,
    switches: Vec<(String, bool)>,
) -> Reply<()> {
    session.write(move |project| project.set_checks(profile, &switches)).await
}

/// Its progress is in items.
#[tauri::command]
#[specta::specta]
pub async fn check_meaning(session: Open<'_>, job: JobId) -> Reply<()> {
    session
        .job(job, move |project, job| project.snapshot()?.check_meaning(Helper::in_background(), job))
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn check_meaning_of(session: Open<'_>, item: Item) -> Reply<()> {
    session.read(move |snapshot| snapshot.check_meaning_of(&item)).await
}

#[tauri::command]
#[specta::specta]
pub async fn waive(session: Open<'_>, id: ItemId, rule: String, reason: Option<String>) -> Reply<()> {
    session.write(move |project| project.waive(id, Some(&rule), reason.as_deref()).map(drop)).await
}

#[tauri::command]
#[specta::specta]
pub async fn queue(session: Open<'_>, rule: String, category: Option<String>) -> Reply<Queue> {
    session.read(move |snapshot| snapshot.queue(&rule, category.as_deref())).await
}

#[tauri::command]
#[specta::specta]
pub async fn queue_entry(session: Open<'_>, rule: String, id: ItemId) -> Reply<Option<QueueEntry>> {
    session.read(move |snapshot| snapshot.queue_entry(&rule, id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn accept_fix(session: Open<'_>, rule: String, id: ItemId) -> Reply<()> {
    session.write(move |project| project.accept_fix(&rule, id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn decide_fault(session: Open<'_>, rule: String, id: ItemId, choice: String) -> Reply<()> {
    session.write(move |project| project.decide_fault(&rule, id, &choice)).await
}

#[tauri::command]
#[specta::specta]
pub async fn group_fixes(session: Open<'_>, rule: String, category: Option<String>) -> Reply<GroupFixes> {
    session.read(move |snapshot| snapshot.group_fixes(&rule, category.as_deref())).await
}

#[tauri::command]
#[specta::specta]
pub async fn accept_group(
    session: Open<'_>,
    rule: String,
    category: Option<String>,
    with_judgement: bool,
) -> Reply<GroupFixes> {
    session.write(move |project| project.accept_group(&rule, category.as_deref(), with_judgement)).await
}

#[tauri::command]
#[specta::specta]
pub async fn reject_proposal(session: Open<'_>, id: ItemId) -> Reply<()> {
    session.write(move |project| project.reject_proposal(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn audit(session: Open<'_>, by_meaning: bool) -> Reply<Audit> {
    session.read(move |snapshot| snapshot.audit(Guessing { seed: SEED, by_meaning })).await
}

/// Says whether the embedding model is installed.
#[tauri::command]
#[specta::specta]
pub async fn embed(session: Open<'_>, job: JobId) -> Reply<bool> {
    session.job(job, move |project, job| project.snapshot()?.embed(job)).await
}

#[tauri::command]
#[specta::specta]
pub async fn leaking_items(
    session: Open<'_>,
    category: String,
    leak: Leak,
    by_meaning: bool,
    most: usize,
) -> Reply<LeakingItems> {
    session
        .read(move |snapshot| {
            snapshot.leaking_items(Some(&category), Some(&leak), Guessing { seed: SEED, by_meaning }, most)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_balance(session: Open<'_>) -> Reply<BalancePreview> {
    session.read(move |snapshot| snapshot.preview_balance()).await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_refinement(session: Open<'_>, options: RefineOptions) -> Reply<RefinementPreview> {
    session.read(move |snapshot| snapshot.preview_refinement(&options)).await
}

#[tauri::command]
#[specta::specta]
pub async fn refine(session: Open<'_>, job: JobId, options: RefineOptions) -> Reply<Refinement> {
    session.job(job, move |project, _| project.refine(&options)).await
}

#[tauri::command]
#[specta::specta]
pub async fn fill_distractors(session: Open<'_>, item: Item) -> Reply<Item> {
    session.read(move |snapshot| snapshot.fill_distractors(&item)).await
}
