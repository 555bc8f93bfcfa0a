//! SubStation Alpha (.ssa) and Advanced SubStation (.ass).

use clipwright_core::time::Span;

use super::{TimedText, markup, timing};
use crate::error::Warnings;

const USUAL_COLUMNS: &str = "Layer,Start,End,Style,Name,MarginL,MarginR,MarginV,Effect,Text";

pub fn recognises(text: &str) -> bool {
    text.lines().any(|line| {
        ["[Script Info]", "[Events]"].iter().any(|header| line.trim().eq_ignore_ascii_case(header))
    })
}

pub fn read(text: &str, warnings: &mut Warnings) -> Vec<TimedText> {
    let mut cues = Vec::new();
    let mut columns = Columns::of(USUAL_COLUMNS);
    let mut in_events = false;
    for (text, line) in text.lines().map(str::trim).zip(1..) {
        if text.starts_with('[') {
            in_events = text.eq_ignore_ascii_case("[Events]");
        }
        match text.split_once(':').filter(|_| in_events) {
            Some((kind, names)) if kind.eq_ignore_ascii_case("Format") => columns = Columns::of(names),
            Some((kind, event)) if kind.eq_ignore_ascii_case("Dialogue") => {
                // The text comes last, and may hold commas.
                let cells: Vec<&str> = event.splitn(columns.count, ',').collect();
                let cell = |at: Option<usize>| cells.get(at?).copied();
                let time = |at| timing::milliseconds(cell(at)?.trim());
                let span =
                    time(columns.start).zip(time(columns.end)).map(|(start, end)| Span::from_ms(start, end));
                match cells.get(columns.count - 1) {
                    None => warnings.at(line, "this line has too few commas and was left out"),
                    Some(text) => {
                        let span = timing::checked(span, format_args!("line {line}"), warnings);
                        cues.extend(span.map(|span| cue(span, text, cell(columns.speaker))));
                    }
                }
            }
            _ => {}
        }
    }
    cues
}

struct Columns {
    count: usize,
    start: Option<usize>,
    end: Option<usize>,
    speaker: Option<usize>,
}

impl Columns {
    fn of(names: &str) -> Self {
        let place = |wanted: &str| names.split(',').position(|name| name.trim().eq_ignore_ascii_case(wanted));
        Self {
            count: names.split(',').count(),
            start: place("Start"),
            end: place("End"),
            speaker: place("Name").or(place("Actor")),
        }
    }
}

/// Drops `{…}`, and the vector drawings that `{\p1}` starts and `{\p0}` ends.
pub fn cue(span: Span, text: &str, speaker: Option<&str>) -> TimedText {
    let mut pieces = text.split('{');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    let mut drawing = false;
    for piece in pieces {
        let Some((overrides, after)) = piece.split_once('}') else {
            kept.extend(["{", piece]);
            continue;
        };
        let scales = overrides.split('\\').filter_map(|tag| tag.trim().strip_prefix('p')?.parse::<u8>().ok());
        drawing = scales.fold(drawing, |_, scale| scale > 0);
        if !drawing {
            kept += after;
        }
    }
    markup::verbatim(span, &kept.replace("\\N", "\n").replace("\\n", "\n").replace("\\h", " "), speaker)
}
