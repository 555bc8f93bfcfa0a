//! Subtitle streams inside a video, from the packets that a demuxer gives.

use clipwright_core::time::Span;

use super::{TimedText, Transcript, ass, choose_tiers, finish, markup};
use crate::{FormatError, Read, error::Warnings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payload {
    Plain,
    Markup,
    /// WebVTT as WebM has it: a line with the cue's name, a line of settings, and the text.
    Webm,
    /// `ReadOrder,Layer,Style,Name,MarginL,MarginR,MarginV,Effect,Text`
    Ass,
}

/// Which streams to read. A stream is named "NUMBER: description", and can be asked for by its number.
pub fn choose(names: Vec<String>, asked: &[String]) -> Result<Read<Vec<(String, bool)>>, FormatError> {
    if names.is_empty() {
        return Err(FormatError::new(
            "it has no subtitle stream in text. Attach a transcript file, or transcribe the sound.",
        ));
    }
    let mut warnings = Warnings::default();
    let tiers = choose_tiers(names, asked, 0, &mut warnings)?;
    Ok(warnings.with(tiers))
}

pub fn cue(payload: Payload, span: Span, packet: &[u8]) -> TimedText {
    let text = String::from_utf8_lossy(packet).replace('\0', "");
    match payload {
        Payload::Plain => markup::verbatim(span, &text, None),
        Payload::Markup => markup::plain(span, &text),
        Payload::Webm => markup::plain(span, text.splitn(3, '\n').last().unwrap_or_default()),
        Payload::Ass => {
            let cells: Vec<&str> = text.splitn(9, ',').collect();
            ass::cue(span, cells.last().unwrap_or(&""), cells.get(3).copied())
        }
    }
}

pub fn transcript(chosen: Read<Vec<(String, bool)>>, cues: Vec<TimedText>) -> Read<Transcript> {
    let read =
        finish(Transcript { cues, tiers: chosen.content, ..Transcript::default() }, Warnings::default());
    Read { warnings: chosen.warnings, ..read }
}
