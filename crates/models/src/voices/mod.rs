//! Where anyone speaks, and a voiceprint of every second or so of it. Whose voice each is, `core` decides.

mod checkpoint;
mod detector;
mod filter_bank;
mod network;

use std::{ops::Range, path::PathBuf};

use clipwright_core::{
    time::{NANOS_PER_SECOND, Nanos, Span},
    voices::{Hearing, Voiceprint},
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::{
    detector::{Detector, MAYBE, PLAIN},
    network::Network,
};
use crate::{Task, error::Result, helper::Loaded, speech::RATE};

/// In samples. A shorter window tells voices apart badly, and a longer one blurs where they change.
const WINDOW: usize = RATE as usize * 3 / 2;
const HOP: usize = WINDOW / 2;
/// A part of a stream is ended at a pause, if there is one this near its end.
const PAUSE_WITHIN: usize = 10 * RATE as usize;

/// Where someone plainly speaks, timed from the first sample.
#[derive(Serialize, Deserialize)]
pub struct DetectSpeech {
    pub detector: PathBuf,
}

/// Hears the next part of a stream, and leaves the samples that belong with the part after it.
#[derive(Serialize, Deserialize)]
pub struct HearVoices {
    pub detector: PathBuf,
    pub voiceprints: PathBuf,
    /// How many samples came before these.
    pub offset: usize,
    pub is_last: bool,
}

impl Task for DetectSpeech {
    type Answer = Vec<Span>;

    fn run(self, samples: &mut Vec<f32>, loaded: &mut Loaded) -> Result<Vec<Span>> {
        let speech =
            loaded.get(&self.detector, Detector::load)?.speech_in(&std::mem::take(samples), PLAIN)?;
        Ok(speech.iter().map(|stretch| span_of(stretch, 0)).collect())
    }
}

impl Task for HearVoices {
    type Answer = Hearing;

    fn run(self, samples: &mut Vec<f32>, loaded: &mut Loaded) -> Result<Hearing> {
        let mut speech = loaded.get(&self.detector, Detector::load)?.speech_in(samples, MAYBE)?;
        let mut used = samples.len();
        if !self.is_last {
            // The last stretch may go on, and one may be just beginning.
            let last = speech
                .iter()
                .rposition(|stretch| stretch.start + PAUSE_WITHIN > used && stretch.start > WINDOW);
            used = match last {
                Some(0) => speech[0].start - HOP,
                Some(last) => speech[last - 1].end.midpoint(speech[last].start).max(speech[last].start - HOP),
                None => speech.last().map_or(0, |stretch| stretch.end).max(used.saturating_sub(HOP)),
            };
            speech.retain(|stretch| stretch.start < used);
        }
        let network = &*loaded.get(&self.voiceprints, Network::load)?;
        let windows: Vec<_> = speech.iter().flat_map(windows).collect();
        let voiceprint = |window: &Range<usize>| {
            let values = network.embed(&filter_bank::of(&samples[window.clone()]))?;
            Ok(Voiceprint::new(span_of(window, self.offset), &values))
        };
        let prints = windows.par_iter().map(voiceprint).collect::<Result<_>>()?;
        samples.drain(..used);
        Ok(Hearing { speech: speech.iter().map(|stretch| span_of(stretch, self.offset)).collect(), prints })
    }
}

/// Evenly spaced, and none outside the stretch, since another voice may be there.
fn windows(stretch: &Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
    let (start, length) =
        (stretch.start, if stretch.len() < WINDOW + HOP / 2 { stretch.len() } else { WINDOW });
    let slack = stretch.len() - length;
    let steps = (slack + HOP / 2) / HOP;
    (0..=steps).map(move |step| start + slack * step / steps.max(1)).map(move |start| start..start + length)
}

fn span_of(samples: &Range<usize>, offset: usize) -> Span {
    let time = |sample: usize| (offset + sample) as Nanos * (NANOS_PER_SECOND / Nanos::from(RATE));
    Span { start_ns: time(samples.start), end_ns: time(samples.end) }
}
