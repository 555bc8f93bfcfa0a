use clipwright_app::{
    assistant::{
        Connection, Endpoint, EndpointCard, Outcome, PromptCard, Proposal, SourceWork, Suggestions, Task,
        Unfinished,
    },
    jobs::JobId,
};
use clipwright_core::{
    assistant::{prompts::PromptTask, sourcing::Keywords},
    id::{ItemId, SourceId},
    item::Item,
    release::Release,
    scoring::Run,
};
use serde::Serialize;

use super::Open;
use crate::error::Reply;

#[tauri::command]
#[specta::specta]
pub async fn endpoint(session: Open<'_>) -> Reply<Option<EndpointCard>> {
    session.run(|session| Ok(session.profile.endpoint()?)).await
}

#[tauri::command]
#[specta::specta]
pub fn endpoint_notice(endpoint: Endpoint) -> Reply<Option<String>> {
    Ok(endpoint.notice()?)
}

#[tauri::command]
#[specta::specta]
pub async fn set_endpoint(session: Open<'_>, endpoint: Option<Endpoint>) -> Reply<()> {
    session.run(move |session| Ok(session.profile.set_endpoint(endpoint.as_ref())?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_api_key(session: Open<'_>, key: Option<String>) -> Reply<()> {
    session.run(move |session| Ok(session.profile.set_api_key(key.as_deref())?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn move_environment_key(session: Open<'_>) -> Reply<()> {
    session.run(|session| Ok(session.profile.move_environment_key()?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn endpoint_models(session: Open<'_>, job: JobId, endpoint: Endpoint) -> Reply<Vec<String>> {
    session.errand(job, move |profile, job| profile.models(&endpoint, job)).await
}

#[tauri::command]
#[specta::specta]
pub async fn test_endpoint(session: Open<'_>, job: JobId, endpoint: Endpoint) -> Reply<Connection> {
    session.errand(job, move |profile, job| profile.test_endpoint(&endpoint, job)).await
}

/// `model` stands in for the endpoint's own.
#[tauri::command]
#[specta::specta]
pub async fn assist(session: Open<'_>, job: JobId, task: Task, model: Option<String>) -> Reply<Outcome> {
    let at_work = session.assistant_at_work.clone();
    session
        .job(job, move |project, job| {
            let _held = at_work.read();
            project.assist(&task, &project.profile().required_endpoint()?.endpoint.with_model(model), job)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub fn assistant_task_title(task: Task) -> String {
    task.title()
}

#[tauri::command]
#[specta::specta]
pub async fn unfinished_jobs(session: Open<'_>) -> Reply<Vec<Unfinished>> {
    session.write(|project| Ok(project.unfinished_jobs())).await
}

#[tauri::command]
#[specta::specta]
pub async fn discard_job(session: Open<'_>, id: String) -> Reply<()> {
    session.write(move |project| project.discard_job(&id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn suggest_distractors(session: Open<'_>, job: JobId, item: Item) -> Reply<Suggestions> {
    session
        .job(job, move |project, job| {
            project.suggest_distractors(&item, &project.profile().required_endpoint()?.endpoint, job)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub fn with_suggestions(item: Item, chosen: Suggestions) -> Item {
    chosen.added_to(&item)
}

#[tauri::command]
#[specta::specta]
pub async fn source_work(session: Open<'_>, id: SourceId) -> Reply<Option<SourceWork>> {
    session.read(move |snapshot| snapshot.source_work(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn keywords(session: Open<'_>) -> Reply<Vec<Keywords>> {
    session.read(|snapshot| Ok(snapshot.keywords().to_vec())).await
}

#[tauri::command]
#[specta::specta]
pub async fn proposal_ids(session: Open<'_>) -> Reply<Vec<ItemId>> {
    session.read(|snapshot| Ok(snapshot.proposal_ids())).await
}

#[tauri::command]
#[specta::specta]
pub async fn proposal(session: Open<'_>, id: ItemId) -> Reply<Option<Proposal>> {
    session.read(move |snapshot| snapshot.proposal(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn accept_proposals(session: Open<'_>, ids: Vec<ItemId>) -> Reply<()> {
    session.write(move |project| project.accept_proposals(&ids)).await
}

#[tauri::command]
#[specta::specta]
pub async fn reject_proposals(session: Open<'_>, ids: Vec<ItemId>) -> Reply<()> {
    session.write(move |project| project.reject_proposals(&ids)).await
}

#[tauri::command]
#[specta::specta]
pub async fn items_to_regenerate(session: Open<'_>) -> Reply<usize> {
    session.read(|snapshot| Ok(snapshot.items_to_regenerate().len())).await
}

#[tauri::command]
#[specta::specta]
pub async fn prompt_cards(session: Open<'_>) -> Reply<Vec<PromptCard>> {
    session.read(|snapshot| snapshot.prompt_cards()).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_prompt(session: Open<'_>, task: PromptTask, text: String) -> Reply<()> {
    session.write(move |project| project.save_prompt(task, &text)).await
}

#[derive(Serialize, specta::Type)]
pub struct EvaluationChoices {
    releases: Vec<Release>,
    runs: Vec<Run>,
}

#[tauri::command]
#[specta::specta]
pub async fn evaluation_choices(session: Open<'_>) -> Reply<EvaluationChoices> {
    session
        .read(|snapshot| {
            Ok(EvaluationChoices { releases: snapshot.own_releases(), runs: snapshot.runs().to_vec() })
        })
        .await
}
