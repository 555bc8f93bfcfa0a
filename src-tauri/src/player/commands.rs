use std::path::PathBuf;

use clipwright_app::{
    diagnostic::Diagnostic,
    evidence::{CutRequest, cut_file},
    jobs::JobId,
    library::playback::save_player_frame,
    media::{Opened, Player, PlayerProgress, Sampled, Sampling},
};
use clipwright_core::{
    cuts::Transition,
    id::SourceId,
    shots::ShotList,
    time::{Nanos, Span},
};

use super::Open as Players;
use crate::{commands::Open, error::Reply};

#[tauri::command]
#[specta::specta]
pub async fn open_player(
    session: Open<'_>,
    players: Players<'_>,
    source: SourceId,
    stream: Option<u32>,
) -> Reply<(u32, Opened)> {
    players.open(&session, session.vetted_media(source).await?, stream).await
}

#[tauri::command]
#[specta::specta]
pub async fn close_player(players: Players<'_>, player: u32) -> Reply<()> {
    if let Some(player) = players.remove(player) {
        tauri::async_runtime::spawn_blocking(move || player.close());
    }
    Ok(())
}

#[tauri::command]
#[specta::specta]
pub async fn player_progress(players: Players<'_>, player: u32) -> Reply<PlayerProgress> {
    players.with(player, |player| Ok(player.progress())).await
}

#[tauri::command]
#[specta::specta]
pub async fn stop_survey(players: Players<'_>, player: u32) -> Reply<()> {
    players.get(player).map(|player| player.stop_survey())
}

#[tauri::command]
#[specta::specta]
pub async fn waveform(players: Players<'_>, player: u32, span: Span, columns: u32) -> Reply<Vec<[i8; 2]>> {
    players.with(player, move |player| Ok(player.waveform(span, columns))).await
}

/// False if the file has no sound, or the machine no sound device.
#[tauri::command]
#[specta::specta]
pub async fn play_sound(
    players: Players<'_>,
    player: u32,
    from: Nanos,
    until: Option<Nanos>,
    speed_percent: u32,
) -> Reply<bool> {
    players.with(player, move |player| player.play_sound(from, until, f64::from(speed_percent) / 100.0)).await
}

#[tauri::command]
#[specta::specta]
pub async fn pause_sound(players: Players<'_>, player: u32) -> Reply<()> {
    players.with(player, |player| player.pause_sound()).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_volume(players: Players<'_>, player: u32, percent: u32) -> Reply<()> {
    let set = move |player: &Player| {
        player.set_volume(f64::from(percent) / 100.0);
        Ok(())
    };
    players.with(player, set).await
}

#[tauri::command]
#[specta::specta]
pub async fn sound_position(players: Players<'_>, player: u32) -> Reply<Option<Nanos>> {
    players.with(player, |player| Ok(player.sound_position())).await
}

#[tauri::command]
#[specta::specta]
pub async fn sample_frames(
    players: Players<'_>,
    player: u32,
    span: Span,
    sampling: Sampling,
) -> Reply<Sampled> {
    players.with(player, move |player| Ok(player.sample(span, sampling))).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_frame(
    session: Open<'_>,
    players: Players<'_>,
    player: u32,
    frame: u32,
    path: PathBuf,
    may_replace: bool,
) -> Reply<()> {
    let (player, guard) =
        (players.get(player)?, session.read(move |snapshot| Ok(snapshot.guard(may_replace))).await?);
    session.run(move |_| Ok(save_player_frame(&player, frame, &path, guard)?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_frames_as_clip(
    session: Open<'_>,
    job: JobId,
    source: SourceId,
    stream: Option<u32>,
    frames: (u32, u32),
    out: PathBuf,
    replace: bool,
) -> Reply<Vec<Diagnostic>> {
    let file = session.vetted_media(source).await?;
    let request =
        CutRequest { file, stream, frames: frames.0..=frames.1, silence: None, shift_ms: None, out };
    session
        .job(job, move |project, job| {
            let guard = project.snapshot()?.guard(replace);
            Ok(cut_file(&request, guard, job)?.warnings)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn shots_so_far(
    session: Open<'_>,
    players: Players<'_>,
    source: Option<SourceId>,
    player: u32,
) -> Reply<ShotList> {
    // The page may ask about a player that it has just left.
    let Ok(player) = players.get(player) else { return Ok(ShotList::default()) };
    // A clip that was cut from a source has times of its own, which the source's corrections do not fit.
    let Some(source) = source else { return session.run(move |_| Ok(player.shots(&[]))).await };
    session.read(move |snapshot| snapshot.shots_so_far(source, &player)).await
}

#[tauri::command]
#[specta::specta]
pub async fn source_shots(
    session: Open<'_>,
    job: JobId,
    source: SourceId,
    stream: Option<u32>,
) -> Reply<ShotList> {
    session.job(job, move |project, job| project.snapshot()?.shots(source, stream, job)).await
}

#[tauri::command]
#[specta::specta]
pub async fn change_cut(
    session: Open<'_>,
    source: SourceId,
    stream: u32,
    from: Option<Transition>,
    to: Option<Transition>,
) -> Reply<()> {
    session.write(move |project| project.change_cut(source, stream, from, to)).await
}
