//! What a file is, and a poster for it.

use std::{collections::BTreeMap, path::Path};

use clipwright_core::source::{MediaFacts, MediaKind};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::{
    cache::{Cache, CacheKey},
    error::{MediaError, Problem, Result},
    fingerprint::fingerprint,
    media::Media,
    picture::{JpegEncoder, Size},
    still, unfinished, worker,
};

const PROBE: &str = "probe.json";
const POSTER: &str = "poster.jpg";
const POSTER_SIZE: Size = Size { width: 320, height: 320 };
/// Films often open on black, so the poster comes from a little way in: from a keyframe this early if there
/// is one, since that decodes alone.
const POSTER_WITHIN: u32 = 300;
const POSTER_FRAME: u32 = 12;

/// The files that crashed or hung a worker, so that each costs that wait once.
static DANGEROUS: Mutex<BTreeMap<CacheKey, Problem>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Probe {
    pub kind: MediaKind,
    pub facts: MediaFacts,
}

/// Probes the file in a worker process, so a decoder that crashes or hangs costs this file alone.
pub fn probe_afresh(path: &Path, cache: &Cache) -> Result<Probe, MediaError> {
    let (probed, poster) = worker::examine(path).map_err(|problem| problem.at(path))?;
    let key = CacheKey::new(path, &probed.facts.fingerprint);
    cache.write(&key, POSTER, &poster);
    cache.write(&key, PROBE, &serde_json::to_vec(&probed).unwrap_or_default());
    Ok(probed)
}

/// As [`probe_afresh`], but quick for a file that has been probed before, and for a still, of which only the header is read.
pub fn probe(path: &Path, cache: &Cache) -> Result<Probe, MediaError> {
    if let Some(Size { width, height }) = still::size(path).map_err(|problem| problem.at(path))? {
        let fingerprint = fingerprint(path).map_err(|error| Problem::from(error).at(path))?;
        let unfinished = unfinished::of_still(path);
        let facts = MediaFacts { fingerprint, width, height, unfinished, ..MediaFacts::default() };
        return Ok(Probe { kind: MediaKind::Still, facts });
    }
    probe_once(path, cache)
}

/// As [`probe_afresh`], unless that has been done to the file as it is now.
pub fn probe_once(path: &Path, cache: &Cache) -> Result<Probe, MediaError> {
    let known = fingerprint(path).ok().and_then(|print| cache.read(&CacheKey::new(path, &print), PROBE));
    known.and_then(|json| serde_json::from_slice(&json).ok()).map_or_else(|| probe_afresh(path, cache), Ok)
}

/// A JPEG of up to 320 pixels a side; none for sound.
pub fn poster(path: &Path, fingerprint: &str, cache: &Cache) -> Result<Option<Vec<u8>>, MediaError> {
    let key = CacheKey::new(path, fingerprint);
    let jpeg = match cache.read(&key, POSTER) {
        Some(jpeg) => jpeg,
        None => {
            if let Some(problem) = DANGEROUS.lock().get(&key) {
                return Err(problem.clone().at(path));
            }
            let (_, jpeg) = worker::examine(path).map_err(|problem| {
                if matches!(problem, Problem::Crashed(_) | Problem::TimedOut(_)) {
                    DANGEROUS.lock().insert(key.clone(), problem.clone());
                }
                problem.at(path)
            })?;
            cache.write(&key, POSTER, &jpeg);
            jpeg
        }
    };
    Ok(Some(jpeg).filter(|jpeg| !jpeg.is_empty()))
}

/// Whether [`poster`] would answer at once.
pub fn has_poster(path: &Path, fingerprint: &str, cache: &Cache) -> bool {
    cache.read(&CacheKey::new(path, fingerprint), POSTER).is_some()
}

/// What the worker does. The poster is empty for sound.
pub(crate) fn examine(path: &Path) -> Result<(Probe, Vec<u8>)> {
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
    let cut_short = media.is_cut_short(path);
    // What a cut-off file claims is what it will have.
    let claimed = media.video().filter(|_| cut_short).and_then(|video| video.claimed_duration);
    let facts = MediaFacts {
        fingerprint,
        width,
        height,
        duration_ns: media.duration().max(claimed.unwrap_or(0)),
        has_sound: media.sound().is_some(),
        unfinished: match media {
            Media::Still(_) => unfinished::of_still(path),
            _ => unfinished::describe(path, cut_short)?,
        },
    };
    Ok((Probe { kind: media.kind(), facts }, poster.unwrap_or_default()))
}
