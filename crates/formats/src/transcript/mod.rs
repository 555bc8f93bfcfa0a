//! Transcripts and subtitles. A new format is one file here and one line in `by_content`.

mod ass;
mod blocks;
mod clock;
mod elan;
pub mod embedded;
mod fields;
mod gaps;
mod highlights;
mod markup;
mod rolling;
mod sbv;
mod segments;
mod speakers;
pub mod srt;
mod stamp;
mod stamped;
mod table;
pub(crate) mod timing;
mod ttml;
mod untimed;
pub mod vtt;
mod word;
mod youtube_panel;
mod youtube_xml;

use std::cell::LazyCell;

use clipwright_core::{
    text::{excerpt, excess},
    time::Span,
};
pub(crate) use gaps::Gaps;
pub use timing::clock;
pub use untimed::spread;

use crate::{FormatError, Read, encoding, error::Warnings, sheet};

/// A two-hour film's subtitles are about 0.2 MB.
pub const MAX_BYTES: u64 = 64 << 20;
/// What file dialogs offer and what to look for beside a video, best first. All but the last two promise times.
pub const EXTENSIONS: [&str; 19] = [
    "vtt", "srt", "ass", "ssa", "sbv", "ttml", "dfxp", "itt", "json3", "srv3", "srv2", "srv1", "eaf", "json",
    "tsv", "csv", "xml", "txt", "docx",
];

/// A cue as a file has it, in plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimedText {
    pub span: Span,
    pub text: String,
    pub speaker: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    /// Which of a file's tiers to read; by default, its first.
    pub tiers: &'a [String],
    /// Overrides detection: "windows-1251", "shift_jis" and so on.
    pub encoding: Option<&'a str>,
    /// Refuse a file with no times instead of taking it as untimed text.
    pub must_be_timed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    /// Those that have any text, by start time.
    pub cues: Vec<TimedText>,
    /// Plain text, whose cues all have the span 0 to 0.
    pub untimed: bool,
    /// Where something is said whose times are broken. One after the last good cue has no end.
    pub gaps: Vec<Span>,
    /// An ELAN file's tiers or a video's subtitle streams, each with whether it was read.
    pub tiers: Vec<(String, bool)>,
    /// The encoding, where it had to be guessed.
    pub guessed_encoding: Option<&'static str>,
}

impl From<Vec<TimedText>> for Transcript {
    fn from(cues: Vec<TimedText>) -> Self {
        Self { cues, ..Self::default() }
    }
}

/// A broken cue costs that cue and a warning.
pub fn read(bytes: &[u8]) -> Result<Read<Transcript>, FormatError> {
    read_with(bytes, &Options::default())
}

pub fn read_with(bytes: &[u8], options: &Options<'_>) -> Result<Read<Transcript>, FormatError> {
    let mut warnings = Warnings::default();
    let (transcript, guessed_encoding) = if bytes.starts_with(b"PK\x03\x04") {
        (zipped(bytes, options, &mut warnings)?, None)
    } else {
        let decoded = encoding::decode(bytes, options.encoding, &mut warnings)?;
        let guessed = decoded.guessed;
        (by_content(&decoded.normalized(), options, &mut warnings)?, guessed)
    };
    refuse_long_cues(&transcript)?;
    if transcript.tiers.is_empty() && !options.tiers.is_empty() {
        return Err(FormatError::new(
            "a tier was named, but this kind of file has none. Leave the tier out.",
        ));
    }
    Ok(finish(Transcript { guessed_encoding, ..transcript }, warnings))
}

/// A Word document or a workbook.
fn zipped(bytes: &[u8], options: &Options<'_>, warnings: &mut Warnings) -> Result<Transcript, FormatError> {
    if let Some(text) = word::text(bytes)? {
        return by_content(&text, options, warnings);
    }
    let table =
        sheet::read(bytes, |names| usize::from(table::is_header(names)))?.content.ok_or_else(|| {
            FormatError::new("no sheet has the columns “start” and “text”. Add or rename them.")
        })?;
    Ok(table::read(&table.header, &table.rows, warnings).into())
}

fn by_content(text: &str, options: &Options<'_>, warnings: &mut Warnings) -> Result<Transcript, FormatError> {
    // Text that is copied from a page has no-break spaces among its times.
    let plainly_spaced = LazyCell::new(|| text.replace('\u{a0}', " "));
    Ok(match text {
        _ if vtt::recognises(text) => vtt::read(text, warnings).into(),
        _ if segments::recognises(text) => segments::read(text, warnings)?,
        _ if elan::recognises(text) => elan::read(text, options.tiers, warnings)?,
        _ if youtube_xml::recognises(text) => youtube_xml::read(text, warnings)?.into(),
        _ if ttml::recognises(text) => ttml::read(text, warnings)?.into(),
        _ if ass::recognises(text) => ass::read(text, warnings).into(),
        _ if srt::recognises(text) => srt::read(text, warnings).into(),
        _ if let Some((header, rows)) = table::in_text(text) => table::read(&header, &rows, warnings).into(),
        _ if table::is_benchmark(text) => {
            return Err(FormatError::new(
                "this is a table of questions, with no timed cues. Import it as a benchmark.",
            ));
        }
        _ if sbv::recognises(text) => sbv::read(text, warnings).into(),
        _ if let Some(stamped) = stamped::parse(&plainly_spaced) => stamped.cues(warnings).into(),
        _ if !options.must_be_timed && untimed::recognises(text) => untimed::read(text, warnings),
        _ if stamp::pervade(text) => {
            return Err(FormatError::new(
                "the text has times, but they are out of order or do not open its passages. Start each passage with its \
                 time, as “[0:07] words”, or save the transcript as SRT or WebVTT.",
            ));
        }
        _ => {
            return Err(FormatError::new(
                "no timed cues were found. Save the transcript as SRT or WebVTT, or, if it has no times, as a .txt file.",
            ));
        }
    })
}

fn refuse_long_cues(transcript: &Transcript) -> Result<(), FormatError> {
    let too_long = |cue: &TimedText| {
        let excess = excess(cue.text.len().max(cue.speaker.as_ref().map_or(0, String::len)))?;
        let place = match transcript.untimed {
            true => format!("the line that starts “{}”", excerpt(&cue.text, 40)),
            false => format!("the cue at {}", clock(cue.span.start_ms(), '.')),
        };
        Some(FormatError::new(format!("{place} {excess}. Shorten it, or split it.")))
    };
    transcript.cues.iter().find_map(too_long).map_or(Ok(()), Err)
}

fn finish(mut transcript: Transcript, mut warnings: Warnings) -> Read<Transcript> {
    transcript.gaps = std::mem::take(&mut warnings.gaps).into_spans();
    if rolling::has_bridges(&transcript.cues) {
        rolling::unroll(&mut transcript.cues);
    }
    transcript.cues.retain(|cue| !cue.text.is_empty());
    if !transcript.untimed {
        speakers::lift_prefixes(&mut transcript.cues);
        transcript.cues.retain(|cue| !cue.text.is_empty());
    }
    transcript.cues.sort_by_key(|cue| cue.span.start_ns);
    warnings.with(transcript)
}

/// Which of the named tiers to read: those asked for, or else `usual`, with a word about the others.
fn choose_tiers(
    names: Vec<String>,
    asked: &[String],
    usual: usize,
    warnings: &mut Warnings,
) -> Result<Vec<(String, bool)>, FormatError> {
    let listed = || names.iter().take(20).map(|name| format!("“{name}”")).collect::<Vec<_>>().join(", ");
    let mut chosen = vec![false; names.len()];
    for wanted in asked {
        let alike = |name: &String| {
            name.eq_ignore_ascii_case(wanted)
                || name.split_once(": ").is_some_and(|(number, _)| number == wanted)
        };
        let at = names.iter().position(|name| name == wanted).or_else(|| names.iter().position(alike));
        chosen[at.ok_or_else(|| {
            FormatError::new(format!("there is no tier “{wanted}”. Choose from {}.", listed()))
        })?] = true;
    }
    if let Some(first) = chosen.get_mut(usual).filter(|_| asked.is_empty()) {
        *first = true;
        if names.len() > 1 {
            warnings.add(format!("only “{}” was read; the file has {}", names[usual], listed()));
        }
    }
    Ok(names.into_iter().zip(chosen).collect())
}
