//! The commands that answer in bytes. Bindings can't be generated for them; `ui/src/backend/pictures.ts` is
//! their other half.

use clipwright_app::media::{Focus, FrameFormat, ServedFrame, Size};
use tauri::{
    Wry,
    ipc::{Invoke, Response},
};

use super::Open as Players;
use crate::error::Reply;

/// Answers these commands, and leaves the others to `typed`.
pub fn before(
    typed: impl Fn(Invoke<Wry>) -> bool + Send + Sync + 'static,
) -> impl Fn(Invoke<Wry>) -> bool + Send + Sync + 'static {
    let own: fn(Invoke<Wry>) -> bool = tauri::generate_handler![
        bytes_frame,
        bytes_thumbnails,
        bytes_exact_frames,
        bytes_png,
        bytes_boundaries
    ];
    move |invoke| if invoke.message.command().starts_with("bytes_") { own(invoke) } else { typed(invoke) }
}

#[tauri::command]
async fn bytes_frame(
    players: Players<'_>,
    player: u32,
    frame: u32,
    focus: Focus,
    format: FrameFormat,
) -> Reply<Response> {
    players.with(player, move |player| player.frame(frame, focus, format).map(pack)).await
}

/// One for each frame, or none at all while there are none.
#[tauri::command]
async fn bytes_thumbnails(players: Players<'_>, player: u32, frames: Vec<u32>) -> Reply<Response> {
    let thumbnails = move |player: &clipwright_app::media::Player| {
        frames.iter().map(|&frame| player.thumbnail(frame)).collect::<Option<Vec<_>>>()
    };
    players.with(player, move |player| Ok(pack(thumbnails(player).unwrap_or_default()))).await
}

#[tauri::command]
async fn bytes_exact_frames(
    players: Players<'_>,
    player: u32,
    frames: Vec<u32>,
    within: Size,
) -> Reply<Response> {
    players.with(player, move |player| player.exact_frames(&frames, within).map(pack)).await
}

#[tauri::command]
async fn bytes_png(players: Players<'_>, player: u32, frame: u32) -> Reply<Response> {
    players.with(player, move |player| player.frame_as_png(frame).map(Response::new)).await
}

/// As little-endian 64-bit floats, which is what the page counts in.
#[tauri::command]
async fn bytes_boundaries(players: Players<'_>, player: u32, first: u32) -> Reply<Response> {
    let times = players.with(player, move |player| Ok(player.boundaries_from(first))).await?;
    Ok(Response::new(times.iter().flat_map(|&time| (time as f64).to_le_bytes()).collect::<Vec<u8>>()))
}

/// Each picture follows five little-endian 32-bit numbers: frame, width, height, flags, length.
/// The flags are 1 for a damaged frame and 2 for a draft.
fn pack(frames: impl IntoIterator<Item = ServedFrame>) -> Response {
    let mut packed = Vec::new();
    for ServedFrame { number, size, damaged, draft, bytes } in frames {
        packed.extend(
            [number, size.width, size.height, u32::from(damaged) | u32::from(draft) << 1, bytes.len() as u32]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        packed.extend(bytes);
    }
    Response::new(packed)
}
