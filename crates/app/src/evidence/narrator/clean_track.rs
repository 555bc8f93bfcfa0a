//! Naming a source's music-and-effects track.

use std::path::PathBuf;

use clipwright_core::{
    id::SourceId,
    source::{CleanTrack, Source},
    time::{NANOS_PER_SECOND, Nanos, Span},
};
use clipwright_media::{
    Media, Problem, Sound,
    cut::{Pcm, Share},
    probe,
};
use serde::{Deserialize, Serialize};

use super::means::Clean;
use crate::{AppError, Project, Result, Snapshot, fs, library};

/// A track is tried in this many places, for this long in each.
const PLACES: usize = 5;
const TRIED_FOR: Nanos = 10 * NANOS_PER_SECOND;

#[derive(Clone, Debug, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum CleanTrackChoice {
    File(PathBuf),
    /// Of the source's own file.
    Stream(u32),
    None,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct CleanTrackOffer {
    /// The source's sound streams, but for the one that is heard.
    pub streams: Vec<u32>,
    /// It names a file that is gone, or that this person has not allowed.
    pub is_out_of_reach: bool,
}

impl Snapshot {
    pub fn clean_track_offer(&self, id: SourceId) -> Result<CleanTrackOffer> {
        let source = self.source(id)?;
        let is_out_of_reach = source.clean_track.is_some() && super::Means::of(self, source).clean.is_none();
        Ok(CleanTrackOffer { streams: self.usual_sound(id)?.0.other_streams()?, is_out_of_reach })
    }

    fn usual_sound(&self, id: SourceId) -> Result<(Sound, Nanos)> {
        let path = library::vetted(self.media_path(id)?, &self.media_cache())?;
        let media = Media::open(&path, None)?;
        Ok((media.sound().ok_or_else(|| Problem::NoSound.at(&path))?, media.duration()))
    }
}

impl Project {
    /// Refuses a track that is no part of the source's sound, or all of it. One undo step.
    pub fn set_clean_track(&self, id: SourceId, choice: CleanTrackChoice) -> Result<()> {
        let snapshot = self.snapshot()?;
        let (file, stream) = match choice {
            CleanTrackChoice::File(file) => (Some(fs::absolute(&file)), None),
            CleanTrackChoice::Stream(stream) => (None, Some(stream)),
            CleanTrackChoice::None => return self.put_clean_track(id, None),
        };
        let (mixed, duration) = snapshot.usual_sound(id)?;
        let name = file.as_deref().map_or_else(|| format!("Stream {}", stream.unwrap_or(0)), fs::name_of);
        let refused = |why: String| AppError::NotACleanTrack { name: name.clone(), why };
        let streams = mixed.other_streams()?;
        if stream.is_some_and(|stream| !streams.contains(&stream)) {
            let others = streams.iter().map(u32::to_string).reduce(|list, next| format!("{list}, {next}"));
            return Err(refused(format!(
                "the file's other sound streams are {}",
                others.unwrap_or("none".into())
            )));
        }
        let clean = Clean { file: file.clone(), stream }.open(&mixed, &snapshot.media_cache())?;
        let mut shares = Vec::new();
        for place in 0..PLACES {
            let start_ns = Span { start_ns: 0, end_ns: duration }.part_way(place, PLACES);
            let span = Span { start_ns, end_ns: duration.min(start_ns + TRIED_FOR) };
            if let Some(mix) = Pcm::read(&mixed, span, usize::MAX, &|_| true)? {
                shares.push(mix.find(&clean, &|_| true)?.1);
            }
        }
        shares.retain(|&share| share != Share::Unknown);
        if 2 * shares.iter().filter(|&&share| share != Share::Nothing).count() <= shares.len() {
            return Err(refused("it does not line up with the source's sound".into()));
        }
        if shares.iter().all(|&share| share == Share::All) {
            return Err(refused("it sounds the same as the source, narrator and all".into()));
        }
        let mut track = CleanTrack { file: None, stream };
        if let Some(file) = file {
            let facts = probe(&file, &snapshot.media_cache())?.facts;
            track.file = Some((library::locate::location(&self.folder(), &file), facts));
            snapshot.permission().allow_files(&[(id, file)])?;
        }
        self.put_clean_track(id, Some(track))
    }

    fn put_clean_track(&self, id: SourceId, clean_track: Option<CleanTrack>) -> Result<()> {
        let label = if clean_track.is_some() { "Name the clean track" } else { "Take the clean track away" };
        self.edit(label, |snapshot, edit| {
            Ok(edit.put(&Source { clean_track, ..snapshot.source(id)?.clone() }).map(drop)?)
        })
    }
}
