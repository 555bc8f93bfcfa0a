//! A job opens the project a second time, as the command line would, so the window never waits for a model.

use clipwright_app::{
    Project, Result,
    assistant::{
        Connection, Endpoint, EndpointCard, Job, Outcome, PromptCard, Proposal, SourceWork, Suggestions,
        Unfinished,
    },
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
use crate::{assistant::Activity, error::Reply, session::Session};

async fn apart<T: Send + 'static>(
    session: &Session,
    work: impl FnOnce(&mut Project, Endpoint) -> Result<T> + Send + 'static,
) -> Reply<T> {
    let path = session.with(|project| Ok(project.path().to_owned())).await?;
    session
        .run(move |Session { profile, .. }| {
            Ok(work(&mut Project::open(&path, profile, None)?, profile.required_endpoint()?.endpoint)?)
        })
        .await
}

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
pub async fn endpoint_models(session: Open<'_>, endpoint: Endpoint) -> Reply<Vec<String>> {
    let errand = session.assistant.errand.begin("");
    session.run(move |session| Ok(session.profile.models(&endpoint, &*errand)?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn test_endpoint(session: Open<'_>, endpoint: Endpoint) -> Reply<Connection> {
    let errand = session.assistant.errand.begin("");
    session.run(move |session| Ok(session.profile.test_endpoint(&endpoint, &*errand)?)).await
}

/// `model` stands in for the endpoint's own.
#[tauri::command]
#[specta::specta]
pub async fn assist(session: Open<'_>, job: Job, model: Option<String>) -> Reply<Outcome> {
    let watched = session.assistant.job.begin(&job.title());
    apart(&session, move |project, endpoint| project.assist(&job, &endpoint.with_model(model), &*watched))
        .await
}

#[tauri::command]
#[specta::specta]
pub fn assistant_activity(session: Open<'_>) -> Activity {
    session.assistant.job.activity()
}

#[tauri::command]
#[specta::specta]
pub fn cancel_assistant(session: Open<'_>) {
    session.assistant.job.cancel();
}

#[tauri::command]
#[specta::specta]
pub fn cancel_errand(session: Open<'_>) {
    session.assistant.errand.cancel();
}

#[tauri::command]
#[specta::specta]
pub async fn unfinished_jobs(session: Open<'_>) -> Reply<Vec<Unfinished>> {
    session.with(|project| Ok(project.unfinished_jobs())).await
}

#[tauri::command]
#[specta::specta]
pub async fn discard_job(session: Open<'_>, id: String) -> Reply<()> {
    session.with(move |project| project.discard_job(&id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn suggest_distractors(session: Open<'_>, item: Item) -> Reply<Suggestions> {
    let errand = session.assistant.errand.begin("");
    apart(&session, move |project, endpoint| project.suggest_distractors(&item, &endpoint, &*errand)).await
}

#[tauri::command]
#[specta::specta]
pub fn with_suggestions(item: Item, chosen: Suggestions) -> Item {
    chosen.added_to(&item)
}

#[tauri::command]
#[specta::specta]
pub async fn source_work(session: Open<'_>, id: SourceId) -> Reply<Option<SourceWork>> {
    session.with(move |project| project.source_work(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn keywords(session: Open<'_>) -> Reply<Vec<Keywords>> {
    session.with(|project| project.keywords()).await
}

#[tauri::command]
#[specta::specta]
pub async fn proposal_ids(session: Open<'_>) -> Reply<Vec<ItemId>> {
    session.with(|project| project.proposal_ids()).await
}

#[tauri::command]
#[specta::specta]
pub async fn proposal(session: Open<'_>, id: ItemId) -> Reply<Option<Proposal>> {
    session.with(move |project| project.proposal(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn accept_proposals(session: Open<'_>, ids: Vec<ItemId>) -> Reply<()> {
    session.with(move |project| project.accept_proposals(&ids)).await
}

#[tauri::command]
#[specta::specta]
pub async fn reject_proposals(session: Open<'_>, ids: Vec<ItemId>) -> Reply<()> {
    session.with(move |project| project.reject_proposals(&ids)).await
}

#[tauri::command]
#[specta::specta]
pub async fn items_to_regenerate(session: Open<'_>) -> Reply<usize> {
    session.with(|project| Ok(project.items_to_regenerate()?.len())).await
}

#[tauri::command]
#[specta::specta]
pub async fn prompt_cards(session: Open<'_>) -> Reply<Vec<PromptCard>> {
    session.with(|project| project.prompt_cards()).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_prompt(session: Open<'_>, task: PromptTask, text: String) -> Reply<()> {
    session.with(move |project| project.save_prompt(task, &text)).await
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
        .with(|project| Ok(EvaluationChoices { releases: project.releases()?, runs: project.runs()? }))
        .await
}
