use std::path::PathBuf;

use clipwright_app::{
    jobs::JobId,
    media::Opened,
    review::{
        ItemReview, Measured, NewComment, NewSuggestion, OutcomeFilter, OutcomeList, Overview,
        PersonProgress, QueuePlace, QueueScope, RatingStep, ReviewSheet, RoundRequest, RoundsOverview,
        agreement_of_table,
    },
};
use clipwright_core::{
    agreement::{Scale, Weights},
    id::{CommentId, ItemId, RoundId, SuggestionId, TagId},
    review::{Rubric, Score, Status},
    time::Nanos,
};

use super::Open;
use crate::{
    error::{Failure, Reply},
    player::Open as Players,
};

/// Also gives the time in the source at which the clip starts.
#[tauri::command]
#[specta::specta]
pub async fn open_review_player(
    session: Open<'_>,
    players: Players<'_>,
    job: JobId,
    item: ItemId,
    earlier: bool,
) -> Reply<((u32, Opened), Nanos)> {
    let made = session.job(job, move |project, job| {
        let snapshot = project.snapshot()?;
        let item = snapshot.item(item)?;
        let earlier = if earlier { snapshot.earlier_version(item)? } else { None };
        snapshot.review_clip(earlier.as_ref().unwrap_or(item))?.make(job)
    });
    let (file, start_ns) = made.await?;
    Ok((players.open(&session, file, None).await?, start_ns))
}

#[tauri::command]
#[specta::specta]
pub async fn queue_place(
    session: Open<'_>,
    scope: Option<QueueScope>,
    item: Option<ItemId>,
) -> Reply<QueuePlace> {
    session.read(move |snapshot| snapshot.queue_place(scope, item)).await
}

#[tauri::command]
#[specta::specta]
pub async fn review_sheet(session: Open<'_>, scope: QueueScope, item: ItemId) -> Reply<Option<ReviewSheet>> {
    session.read(move |snapshot| snapshot.review_sheet(scope, item)).await
}

#[tauri::command]
#[specta::specta]
pub async fn rate(
    session: Open<'_>,
    scope: QueueScope,
    item: ItemId,
    version: String,
    step: RatingStep,
) -> Reply<()> {
    session.write(move |project| project.rate(scope, item, &version, step)).await
}

#[tauri::command]
#[specta::specta]
pub async fn rubric(session: Open<'_>) -> Reply<Rubric> {
    session.read(|snapshot| Ok(snapshot.rubric())).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_rubric(session: Open<'_>, rubric: Rubric) -> Reply<()> {
    session.write(move |project| project.save_rubric(&rubric)).await
}

#[tauri::command]
#[specta::specta]
pub async fn add_comment(session: Open<'_>, comment: NewComment) -> Reply<()> {
    session.write(move |project| project.add_comment(comment)).await
}

#[tauri::command]
#[specta::specta]
pub async fn resolve_comment(session: Open<'_>, id: CommentId, resolved: bool) -> Reply<()> {
    session.write(move |project| project.resolve_comment(id, resolved)).await
}

#[tauri::command]
#[specta::specta]
pub async fn outcomes(session: Open<'_>, filter: OutcomeFilter, most: usize) -> Reply<OutcomeList> {
    session.read(move |snapshot| snapshot.outcomes(filter, most)).await
}

#[tauri::command]
#[specta::specta]
pub async fn item_review(session: Open<'_>, item: ItemId) -> Reply<Option<ItemReview>> {
    session.read(move |snapshot| snapshot.item_review(item)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_status(session: Open<'_>, items: Vec<ItemId>, status: Status) -> Reply<usize> {
    session.write(move |project| project.set_status(&items, status)).await
}

#[tauri::command]
#[specta::specta]
pub async fn accept_passed_items(session: Open<'_>) -> Reply<usize> {
    session.write(|project| project.accept_passed_items()).await
}

#[tauri::command]
#[specta::specta]
pub async fn settle_scores(session: Open<'_>, item: ItemId, scores: Vec<Score>, example: bool) -> Reply<()> {
    session.write(move |project| project.settle_scores(item, scores, example)).await
}

#[tauri::command]
#[specta::specta]
pub async fn people(session: Open<'_>) -> Reply<Vec<PersonProgress>> {
    session.read(|snapshot| snapshot.people()).await
}

#[tauri::command]
#[specta::specta]
pub async fn rounds(session: Open<'_>) -> Reply<RoundsOverview> {
    session.read(|snapshot| snapshot.rounds()).await
}

#[tauri::command]
#[specta::specta]
pub async fn draw_round(session: Open<'_>, request: RoundRequest) -> Reply<String> {
    session.write(move |project| project.draw_round(&request)).await
}

#[tauri::command]
#[specta::specta]
pub async fn write_rule(
    session: Open<'_>,
    round: RoundId,
    category: String,
    tag: TagId,
    text: String,
) -> Reply<()> {
    session.write(move |project| project.write_rule(round, &category, tag, &text)).await
}

/// Of the project, or of a `table`. An empty `scale` declares none.
#[tauri::command]
#[specta::specta]
pub async fn agreement(
    session: Open<'_>,
    table: Option<PathBuf>,
    scale: String,
    weights: Option<Weights>,
) -> Reply<Measured> {
    let scale = Some(scale.trim())
        .filter(|scale| !scale.is_empty())
        .map(str::parse::<Scale>)
        .transpose()
        .map_err(Failure::other)?;
    match table {
        Some(path) => session.run(move |_| Ok(agreement_of_table(&path, scale, weights)?)).await,
        None => session.read(move |snapshot| snapshot.agreement(scale, weights)).await,
    }
}

#[tauri::command]
#[specta::specta]
pub async fn mark_read(session: Open<'_>, item: ItemId) -> Reply<()> {
    session.write(move |project| project.mark_read(item)).await
}

#[tauri::command]
#[specta::specta]
pub async fn suggest(session: Open<'_>, suggestion: NewSuggestion) -> Reply<()> {
    session.write(move |project| project.suggest(suggestion)).await
}

#[tauri::command]
#[specta::specta]
pub async fn decide_suggestion(session: Open<'_>, id: SuggestionId, accept: bool) -> Reply<()> {
    session.write(move |project| project.decide_suggestion(id, accept)).await
}

#[tauri::command]
#[specta::specta]
pub async fn accept_anyway(session: Open<'_>, item: ItemId, reason: String) -> Reply<()> {
    session.write(move |project| project.accept_anyway(item, &reason)).await
}

#[tauri::command]
#[specta::specta]
pub async fn drop_out(session: Open<'_>, name: String, successor: String) -> Reply<String> {
    session.write(move |project| project.drop_out(&name, Some(&successor))).await
}

#[tauri::command]
#[specta::specta]
pub async fn overview(session: Open<'_>) -> Reply<Overview> {
    session.read(|snapshot| snapshot.overview()).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_target(session: Open<'_>, category: String, items: u32) -> Reply<()> {
    session.write(move |project| project.set_target(&category, items)).await
}
