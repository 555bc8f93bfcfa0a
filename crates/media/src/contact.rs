//! A file's first contact: what it is, and a poster for it.

use std::{collections::BTreeMap, path::Path};

use clipwright_core::source::{MediaFacts, MediaKind};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::{
    cache::Cache,
    error::{MediaError, Problem, Result},
    fingerprint::fingerprint,
    media::Media,
    picture::{JpegEncoder, Size},
    worker,
};

const POSTER: &str = "poster.jpg";
const POSTER_SIZE: Size = Size { width: 320, height: 320 };
/// Films often open on black, so the poster comes from a little way in: from a keyframe this early if there
/// is one, since that decodes alone.
const POSTER_WITHIN: u32 = 300;
const POSTER_FRAME: u32 = 12;

/// The files that crashed or hung a worker, by fingerprint, so that each costs that wait once.
static DANGEROUS: Mutex<BTreeMap<String, Problem>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    pub kind: MediaKind,
    pub facts: MediaFacts,
}

/// Probes the file in a worker process, so a decoder that crashes or hangs costs this file alone.
pub fn first_contact(path: &Path, cache: &Cache) -> Result<Contact, MediaError> {
    let (contact, poster) = worker::examine(path).map_err(|problem| problem.at(path))?;
    cache.write(&contact.facts.fingerprint, POSTER, &poster);
    Ok(contact)
}

/// A JPEG of up to 320 pixels a side; none for sound.
pub fn poster(path: &Path, fingerprint: &str, cache: &Cache) -> Result<Option<Vec<u8>>, MediaError> {
    let jpeg = match cache.read(fingerprint, POSTER) {
        Some(jpeg) => jpeg,
        None => {
            if let Some(problem) = DANGEROUS.lock().get(fingerprint) {
                return Err(problem.clone().at(path));
            }
            let (contact, jpeg) = worker::examine(path).map_err(|problem| {
                if matches!(problem, Problem::Crashed(_) | Problem::TimedOut(_)) {
                    DANGEROUS.lock().insert(fingerprint.to_owned(), problem.clone());
                }
                problem.at(path)
            })?;
            cache.write(&contact.facts.fingerprint, POSTER, &jpeg);
            jpeg
        }
    };
    Ok(Some(jpeg).filter(|jpeg| !jpeg.is_empty()))
}

/// Whether [`poster`] would answer at once.
pub fn has_poster(fingerprint: &str, cache: &Cache) -> bool {
    cache.read(fingerprint, POSTER).is_some()
}

/// What the worker does. The poster is empty for sound.
pub(crate) fn examine(path: &Path) -> Result<(Contact, Vec<u8>)> {
    let fingerprint = fingerprint(path).map_err(Problem::from)?;
    let media = Media::open(path, None).map_err(|error| error.problem)?;
    let frame = |number| media.frame(path, number, Some(POSTER_SIZE)).map_err(|error| error.problem);
    let poster = match &media {
        Media::Sound(_) => None,
        Media::Still(_) => Some(frame(0)?),
        Media::Video(video) => {
            video.index().has_frame(2 * POSTER_WITHIN);
            let latest = POSTER_WITHIN.min(video.index().progress().0 / 2);
            let keyframe = video.index().keyframes().into_iter().find(|frame| (24..=latest).contains(frame));
            Some(frame(keyframe.unwrap_or(POSTER_FRAME.min(latest))).or_else(|_| frame(0))?)
        }
    };
    let poster = poster.map(|picture| JpegEncoder::new(85).encode(picture)).transpose()?;
    let Size { width, height } = media.size();
    let facts = MediaFacts {
        fingerprint,
        width,
        height,
        duration_ns: media.duration(),
        has_sound: media.sound().is_some(),
        unfinished: None,
    };
    Ok((Contact { kind: media.kind(), facts }, poster.unwrap_or_default()))
}
