use std::path::PathBuf;

use clipwright_app::{
    evidence::{
        CleanTrackChoice, CleanTrackOffer, EvidenceExported, EvidenceScope, NarrationSummary, Variant,
    },
    jobs::JobId,
    media::Opened,
    quality::IfBlocked,
};
use clipwright_core::{id::SourceId, item::Item};

use super::Open;
use crate::{error::Reply, player::Open as Players};

#[tauri::command]
#[specta::specta]
pub async fn narration_summary(session: Open<'_>, item: Item) -> Reply<NarrationSummary> {
    session.read(move |snapshot| snapshot.narration_summary(&item)).await
}

#[tauri::command]
#[specta::specta]
pub async fn clean_track_offer(session: Open<'_>, source: SourceId) -> Reply<CleanTrackOffer> {
    session.read(move |snapshot| snapshot.clean_track_offer(source)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_clean_track(session: Open<'_>, source: SourceId, choice: CleanTrackChoice) -> Reply<()> {
    session.write(move |project| project.set_clean_track(source, choice)).await
}

/// Makes the evidence and opens a player on it. `with_narrator` leaves the source's sound as it is, to compare with.
#[tauri::command]
#[specta::specta]
pub async fn open_evidence_preview(
    session: Open<'_>,
    players: Players<'_>,
    job: JobId,
    item: Item,
    variant: Variant,
    with_narrator: bool,
) -> Reply<(u32, Opened)> {
    let file = session.job(job, move |project, job| {
        let recipe = project.snapshot()?.evidence_recipe(&item)?;
        if with_narrator { recipe.with_narrator() } else { recipe }.preview(variant, &project.profile(), job)
    });
    players.open(&session, file.await?, None).await
}

#[tauri::command]
#[specta::specta]
pub async fn usual_evidence_folder(session: Open<'_>) -> Reply<PathBuf> {
    session.read(|snapshot| Ok(snapshot.usual_evidence_folder())).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_evidence(
    session: Open<'_>,
    job: JobId,
    scope: EvidenceScope,
    variants: Vec<Variant>,
    folder: String,
    replace: bool,
    if_blocked: IfBlocked,
) -> Reply<EvidenceExported> {
    session
        .job(job, move |project, job| {
            let snapshot = project.snapshot()?;
            snapshot.plan_evidence(&scope, &variants, if_blocked)?.export(
                &snapshot.typed_folder(&folder),
                replace,
                job,
            )
        })
        .await
}
