//! What is said in a source, and who says it.

mod cues;
mod files;
mod narrator;
mod replace;
pub mod speech;
mod voices;

pub(crate) use self::files::{Loaded, explain};
pub use self::{
    cues::{CueEdit, CueHits},
    files::{
        Attached, Reading, SubtitleFormat, TimedText, TranscriptPreview, clock, load, offers, preview, read,
    },
    narrator::{CueChoice, NarratorSaid},
    replace::{CueReplacement, MatchedCue, ReplacePreview},
    voices::VoicesView,
};
