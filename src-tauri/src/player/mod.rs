//! The open players, and the commands that reach them.

pub mod commands;
pub mod pictures;

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use clipwright_app::{
    AppError,
    media::{MediaError, Opened, Player},
    project::locked,
};

use crate::{
    error::{Failure, Reply},
    state::Session,
};

/// A page closes its players, but one that was reloaded can't.
const MOST_OPEN: usize = 6;

pub type Open<'a> = tauri::State<'a, Players>;

#[derive(Default)]
pub struct Players(Mutex<Held>);

#[derive(Default)]
struct Held {
    open: Vec<(u32, Arc<Player>)>,
    last_id: u32,
}

impl Players {
    pub async fn open(&self, session: &Session, file: PathBuf, stream: Option<u32>) -> Reply<(u32, Opened)> {
        let open = move |session: &Session| {
            let media = session.open_media(&file, stream);
            let player = media.and_then(|media| Player::of(media, &file, &session.profile.media_cache()));
            Ok(player.map_err(AppError::from)?)
        };
        let player = session.run(open).await?;
        let opened = player.opened();
        Ok((self.add(player), opened))
    }

    fn add(&self, player: Player) -> u32 {
        let mut held = locked(&self.0);
        held.last_id += 1;
        let id = held.last_id;
        held.open.push((id, Arc::new(player)));
        if held.open.len() > MOST_OPEN {
            let (_, oldest) = held.open.remove(0);
            tauri::async_runtime::spawn_blocking(move || oldest.close());
        }
        id
    }

    fn remove(&self, id: u32) -> Option<Arc<Player>> {
        locked(&self.0).open.extract_if(.., |(other, _)| *other == id).next().map(|(_, player)| player)
    }

    fn get(&self, id: u32) -> Reply<Arc<Player>> {
        let found =
            locked(&self.0).open.iter().find(|(other, _)| *other == id).map(|(_, player)| player.clone());
        found.ok_or_else(|| Failure::other("The player has been closed. Open the media again."))
    }

    /// Runs `work` on another thread. It never waits for the project, so the picture moves during long edits.
    async fn with<T: Send + 'static>(
        &self,
        id: u32,
        work: impl FnOnce(&Player) -> Result<T, MediaError> + Send + 'static,
    ) -> Reply<T> {
        let player = self.get(id)?;
        let done =
            tauri::async_runtime::spawn_blocking(move || work(&player)).await.map_err(Failure::other)?;
        Ok(done.map_err(AppError::from)?)
    }
}
