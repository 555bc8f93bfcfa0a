//! Timed transcripts.

mod blocks;
mod markup;
mod srt;
mod timing;
mod vtt;

use clipwright_core::time::Span;

use crate::{FormatError, Read, encoding, error::Warnings};

/// A two-hour film's subtitles are about 0.2 MB.
pub const MAX_BYTES: u64 = 64 << 20;
/// What to look for beside a video, best first.
pub const EXTENSIONS: [&str; 2] = ["vtt", "srt"];

/// A cue as a file has it, in plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimedText {
    pub span: Span,
    pub text: String,
    pub speaker: Option<String>,
}

/// The cues that have any text, by start time. A broken cue costs that cue and a warning.
pub fn read(bytes: &[u8]) -> Result<Read<Vec<TimedText>>, FormatError> {
    let mut warnings = Warnings::default();
    let text = encoding::decode(bytes, &mut warnings)?;
    let mut cues = if vtt::recognises(&text) {
        vtt::read(&text, &mut warnings)
    } else if srt::recognises(&text) {
        srt::read(&text, &mut warnings)
    } else {
        return Err(FormatError::new(
            "no line has times such as “00:00:01,000 --> 00:00:02,500”. Save the transcript as SRT or WebVTT.",
        ));
    };
    cues.retain(|cue| !cue.text.is_empty());
    cues.sort_by_key(|cue| cue.span.start_ns);
    Ok(warnings.with(cues))
}
