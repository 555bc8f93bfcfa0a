use std::{
    path::PathBuf,
    sync::{Arc, LazyLock, Mutex},
};

use clipwright_app::{
    evidence::{EvidenceExported, EvidenceScope, NarrationSummary, Variant},
    media::Opened,
    quality::IfBlocked,
};
use clipwright_core::item::Item;

use super::Open;
use crate::{
    error::Reply,
    player::Open as Players,
    session::{Task, locked},
};

/// The newest preview's task. It is not the session's, so that previews work while an export runs.
static PREVIEW: LazyLock<Mutex<Arc<Task>>> = LazyLock::new(Mutex::default);

#[tauri::command]
#[specta::specta]
pub async fn narration_summary(session: Open<'_>, item: Item) -> Reply<NarrationSummary> {
    session.with(move |project| project.narration_summary(&item)).await
}

/// Makes the evidence and opens a player on it. Any earlier preview that is still being made is given up.
#[tauri::command]
#[specta::specta]
pub async fn open_evidence_preview(
    session: Open<'_>,
    players: Players<'_>,
    item: Item,
    variant: Variant,
) -> Reply<(u32, Opened)> {
    let task = Arc::<Task>::default();
    std::mem::replace(&mut *locked(&PREVIEW), task.clone()).cancel();
    let recipe = session.with(move |project| project.evidence_recipe(&item)).await?;
    let file = session.run(move |session| Ok(recipe.preview(variant, &session.profile, &*task)?)).await?;
    players.open(&session, file, None).await
}

#[tauri::command]
#[specta::specta]
pub fn evidence_preview_progress() -> (usize, usize) {
    locked(&PREVIEW).progress()
}

#[tauri::command]
#[specta::specta]
pub fn cancel_evidence_preview() {
    locked(&PREVIEW).cancel();
}

#[tauri::command]
#[specta::specta]
pub async fn usual_evidence_folder(session: Open<'_>) -> Reply<PathBuf> {
    session.with(|project| Ok(project.usual_evidence_folder())).await
}

/// The project stays free for other commands while the files are made.
#[tauri::command]
#[specta::specta]
pub async fn export_evidence(
    session: Open<'_>,
    scope: EvidenceScope,
    variants: Vec<Variant>,
    folder: String,
    replace: bool,
    if_blocked: IfBlocked,
) -> Reply<EvidenceExported> {
    let task = session.task.begin();
    let (plan, folder) = session
        .with(move |project| {
            Ok((project.plan_evidence(&scope, &variants, if_blocked)?, project.typed_folder(&folder)))
        })
        .await?;
    session.run(move |_| Ok(plan.export(&folder, replace, &*task)?)).await
}
