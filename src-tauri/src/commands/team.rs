use std::path::PathBuf;

use clipwright_app::team::{ConflictList, MergeReport, PacketMade, PacketRequest};

use super::Open;
use crate::error::Reply;

/// The project stays free for other commands while the media is packed.
#[tauri::command]
#[specta::specta]
pub async fn make_packet(session: Open<'_>, request: PacketRequest, parent: PathBuf) -> Reply<PacketMade> {
    let task = session.task.begin();
    let plan = session
        .with(move |project| project.plan_packet(&request, &project.packet_folder(&parent, &request.name)))
        .await?;
    session.run(move |_| Ok(plan.finish(&*task)?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn merge(session: Open<'_>, others: Vec<PathBuf>, preview: bool) -> Reply<MergeReport> {
    session.with(move |project| project.merge(&others, preview)).await
}

#[tauri::command]
#[specta::specta]
pub async fn conflicts(session: Open<'_>) -> Reply<ConflictList> {
    session.with(|project| project.conflicts()).await
}

#[tauri::command]
#[specta::specta]
pub async fn settle_conflicts(session: Open<'_>, choices: Vec<(String, usize)>) -> Reply<()> {
    session.with(move |project| project.settle_conflicts(&choices)).await
}

/// Settles each conflict in which this person has a side, their way.
#[tauri::command]
#[specta::specta]
pub async fn prefer_author(session: Open<'_>, name: String) -> Reply<()> {
    session
        .with(move |project| {
            let choices = project.conflicts()?.sides_of(&name);
            project.settle_conflicts(&choices)
        })
        .await
}
