use std::path::PathBuf;

use clipwright_app::{
    Result,
    diagnostic::Diagnostic,
    evaluation::{
        results::{
            Board, Figure, FigureSpec, Overview, Scoring,
            replies::{QuestionReplies, ReplyList},
            suspects::{Doubt, SignGroup},
        },
        runs::{Added, RunOptions},
    },
    jobs::JobId,
};
use clipwright_core::{
    id::{ItemId, ReleaseId, RunId},
    scoring::{Aspect, Reader, Run, selection::Selection, suspects::Sign},
};

use super::Open;
use crate::error::Reply;

async fn on_board<T: Send + 'static>(
    session: Open<'_>,
    scoring: Scoring,
    work: impl FnOnce(&Board) -> Result<T> + Send + 'static,
) -> Reply<T> {
    session.read(move |snapshot| work(snapshot.results(scoring)?.board()?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn add_runs(
    session: Open<'_>,
    job: JobId,
    paths: Vec<PathBuf>,
    release: Option<ReleaseId>,
) -> Reply<Added> {
    session
        .job(job, move |project, job| {
            let banks = project.snapshot()?.banks(release)?;
            project.keep_runs(banks.read(&paths, &RunOptions::default(), job)?)
        })
        .await
}

/// Gives the warnings about the verdicts.
#[tauri::command]
#[specta::specta]
pub async fn revise_run(
    session: Open<'_>,
    run: Run,
    verdicts: Vec<PathBuf>,
    dropped: Vec<Aspect>,
) -> Reply<Vec<Diagnostic>> {
    session.write(move |project| project.revise_run_from_files(run, &verdicts, &dropped)).await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_run(session: Open<'_>, run: RunId) -> Reply<()> {
    session.write(move |project| project.remove_run(run)).await
}

#[tauri::command]
#[specta::specta]
pub async fn correct_reading(
    session: Open<'_>,
    run: RunId,
    row: usize,
    letters: Option<String>,
) -> Reply<()> {
    session.write(move |project| project.correct_reading(run, row, letters.as_deref())).await
}

#[tauri::command]
#[specta::specta]
pub async fn results_overview(session: Open<'_>, scoring: Scoring) -> Reply<Overview> {
    on_board(session, scoring, |board| Ok(board.overview())).await
}

/// Nothing once a run that it names has been removed.
#[tauri::command]
#[specta::specta]
pub async fn results_figure(session: Open<'_>, scoring: Scoring, spec: FigureSpec) -> Reply<Option<Figure>> {
    on_board(session, scoring, move |board| Ok(board.figure(&spec).ok())).await
}

/// Nothing once a run that it names has been removed.
#[tauri::command]
#[specta::specta]
pub async fn list_replies(
    session: Open<'_>,
    scoring: Scoring,
    selection: Selection,
) -> Reply<Option<ReplyList>> {
    on_board(session, scoring, move |board| Ok(board.replies(&selection).ok())).await
}

/// Nothing once the run has been removed.
#[tauri::command]
#[specta::specta]
pub async fn question_replies(
    session: Open<'_>,
    scoring: Scoring,
    run: RunId,
    row: usize,
) -> Reply<Option<QuestionReplies>> {
    on_board(session, scoring, move |board| Ok(board.question(run, row).ok())).await
}

#[tauri::command]
#[specta::specta]
pub async fn suspects(
    session: Open<'_>,
    scoring: Scoring,
    sign: Sign,
) -> Reply<(Vec<SignGroup>, Vec<Doubt>)> {
    on_board(session, scoring, move |board| Ok((board.sign_groups(), board.doubts(Some(sign), &[])))).await
}

#[tauri::command]
#[specta::specta]
pub async fn take_models_answer(session: Open<'_>, reader: Reader, item: ItemId) -> Reply<()> {
    session.write(move |project| project.take_models_answers(&[item], reader)).await
}

#[tauri::command]
#[specta::specta]
pub async fn keep_key(session: Open<'_>, item: ItemId) -> Reply<()> {
    session.write(move |project| project.keep_keys(&[item])).await
}

#[tauri::command]
#[specta::specta]
pub async fn send_to_review(session: Open<'_>, reasons: Vec<(ItemId, String)>) -> Reply<()> {
    session.write(move |project| project.send_to_review(&reasons)).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_figure(
    session: Open<'_>,
    scoring: Scoring,
    spec: FigureSpec,
    path: PathBuf,
    replace: bool,
) -> Reply<()> {
    let guard = session.read(move |snapshot| Ok(snapshot.guard(replace))).await?;
    on_board(session, scoring, move |board| board.save_figure(&spec, &path, &guard)).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_report(
    session: Open<'_>,
    job: JobId,
    scoring: Scoring,
    path: PathBuf,
    replace: bool,
) -> Reply<()> {
    session
        .job(job, move |project, job| {
            let snapshot = project.snapshot()?;
            snapshot.results(scoring)?.board()?.save_report(&path, &snapshot.guard(replace), job)
        })
        .await
}
