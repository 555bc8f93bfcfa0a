use std::path::PathBuf;

use clipwright_app::{
    jobs::JobId,
    team::{ConflictList, MergeReport, PacketMade, PacketPreview, PacketRequest},
};

use super::Open;
use crate::error::Reply;

/// Of each person's work, in a merge's preview.
const MOST_LINES_SHOWN: usize = 500;

#[tauri::command]
#[specta::specta]
pub async fn make_packet(
    session: Open<'_>,
    job: JobId,
    request: PacketRequest,
    parent: PathBuf,
) -> Reply<PacketMade> {
    session
        .job(job, move |project, job| {
            project.plan_packet(&request, &project.packet_folder(&parent, &request.name))?.finish(job)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn merge(session: Open<'_>, others: Vec<PathBuf>, preview: bool) -> Reply<MergeReport> {
    let mut report = session.write(move |project| project.merge(&others, preview)).await?;
    report.work.iter_mut().for_each(|person| person.shorten(MOST_LINES_SHOWN));
    Ok(report)
}

#[tauri::command]
#[specta::specta]
pub async fn conflicts(session: Open<'_>) -> Reply<ConflictList> {
    session.read(|snapshot| snapshot.conflicts()).await
}

#[tauri::command]
#[specta::specta]
pub async fn settle_conflicts(session: Open<'_>, choices: Vec<(String, usize)>) -> Reply<()> {
    session.write(move |project| project.settle_conflicts(&choices)).await
}

/// Settles each conflict in which this person has a side, their way.
#[tauri::command]
#[specta::specta]
pub async fn prefer_author(session: Open<'_>, name: String) -> Reply<()> {
    session
        .write(move |project| {
            let choices = project.snapshot()?.conflicts()?.sides_of(&name);
            project.settle_conflicts(&choices)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_packet(session: Open<'_>, request: PacketRequest) -> Reply<PacketPreview> {
    session.read(move |snapshot| snapshot.packet_preview(&request)).await
}
