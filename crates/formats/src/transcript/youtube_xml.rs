//! YouTube's srv1 (`<text start dur>` in seconds), srv2 (`<text t d>`) and srv3 (`<p t d>`, in milliseconds).

use clipwright_core::time::Span;

use super::{TimedText, markup, timing};
use crate::{
    FormatError,
    error::Warnings,
    xml::{self, Element, Step},
};

/// For a cue with no duration, which lasts until the next.
const OPEN_END_MS: f64 = 2000.0;

pub fn recognises(text: &str) -> bool {
    xml::has_root(text, &["transcript", "timedtext"])
}

pub fn read(text: &str, warnings: &mut Warnings) -> Result<Vec<TimedText>, FormatError> {
    let mut cues = Vec::new();
    let mut open: Option<(Span, String)> = None;
    let mut rolling = false;
    xml::walk(text, |step| match (step, &mut open) {
        (Step::Open(element), None) if matches!(element.name, "text" | "p") => {
            rolling |= element.get("a").or(element.get("append")).is_some() || length_ms(&element).is_none();
            let span = timing::checked(span(&element), format_args!("line {}", element.line), warnings);
            open = span.map(|span| (span, String::new()));
        }
        (Step::Open(element), Some((_, text))) if element.name == "br" => text.push('\n'),
        (Step::Text(more), Some((_, text))) => *text += more,
        // srv1 and srv2 hold HTML, escaped once more.
        (Step::Close("text"), _) => cues.extend(open.take().map(|(span, text)| markup::plain(span, &text))),
        (Step::Close("p"), _) => {
            cues.extend(open.take().map(|(span, text)| markup::verbatim(span, &text, None)))
        }
        _ => {}
    })?;
    if rolling {
        end_at_next(&mut cues);
    }
    Ok(cues)
}

/// Automatic captions stay on screen while the next line is spoken. A transcript wants when each is said.
pub fn end_at_next(cues: &mut Vec<TimedText>) {
    cues.retain(|cue| !cue.text.is_empty());
    for at in 1..cues.len() {
        let next = cues[at].span.start_ns;
        let span = &mut cues[at - 1].span;
        span.end_ns = span.end_ns.min(next.max(span.start_ns));
    }
}

fn length_ms(element: &Element<'_>) -> Option<f64> {
    element.number("d").or(element.number("dur").map(|seconds| seconds * 1000.0))
}

fn span(element: &Element<'_>) -> Option<Span> {
    let start = element.number("t").or(element.number("start").map(|seconds| seconds * 1000.0))?;
    timing::span(start, start + length_ms(element).unwrap_or(OPEN_END_MS))
}
