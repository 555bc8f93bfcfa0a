//! Text in which a time opens each passage: what Whisper prints, and what people copy from YouTube's transcript panel.

use super::{TimedText, markup, timing};
use crate::error::Warnings;

/// Prose that happens to open a line with a time of day has far fewer.
const MOST_LINES_A_STAMP: usize = 4;

struct Passage<'a> {
    line: usize,
    start_ms: f64,
    end_ms: Option<f64>,
    lines: Vec<&'a str>,
}

pub fn recognises(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let stamped: Vec<_> = lines().filter_map(|line| opened(line, 0)).collect();
    let has_ends = stamped.iter().any(|passage| passage.end_ms.is_some());
    stamped.len() * MOST_LINES_A_STAMP >= lines().count()
        && (has_ends || stamped.len() > 1 && stamped.is_sorted_by_key(|passage| passage.start_ms))
}

pub fn read(text: &str, warnings: &mut Warnings) -> Vec<TimedText> {
    let (mut passages, mut goes_on) = (Vec::new(), false);
    for (text, line) in text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()) {
        if let Some(passage) = opened(text, line) {
            passages.push(passage);
            goes_on = true;
        } else if timing::is_attempt(text) {
            timing::checked(None, format_args!("line {line}"), warnings);
            goes_on = false;
        } else if let Some(passage) = passages.last_mut().filter(|_| goes_on) {
            passage.lines.push(text);
        } else {
            warnings.at(line, "this text has no times and was left out");
        }
    }
    if passages.iter().any(|passage| passage.end_ms.is_none()) {
        warnings.add("the text says only when each passage starts, so each lasts until the next");
    }
    let cue = |(at, passage): (usize, &Passage<'_>)| {
        let next_start = passages.get(at + 1).map(|next| next.start_ms);
        let end_ms = passage.end_ms.or(next_start).unwrap_or(passage.start_ms + timing::OPEN_END_MS);
        let span = timing::span(passage.start_ms, end_ms);
        let span = timing::checked(span, format_args!("line {}", passage.line), warnings)?;
        Some(markup::verbatim(span, &passage.lines.join("\n"), None))
    };
    passages.iter().enumerate().filter_map(cue).collect()
}

/// `0:07 words`, `[00:07.60] words`, `[00:07.600 --> 00:10.000] words` or `[7.60s -> 10.00s] words`.
fn opened(text: &str, line: usize) -> Option<Passage<'_>> {
    let text = text.trim();
    let (start_ms, end_ms, words) = match text.strip_prefix(['[', '(']) {
        Some(inside) => {
            let (times, words) = inside.split_once([']', ')'])?;
            match times.split_once("->") {
                Some((start, end)) => (time(start.trim_end_matches('-'))?, Some(time(end)?), words),
                None => (clock(times)?, None, words),
            }
        }
        None => {
            let (start, words) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            // A second time means another format, or a broken line of one.
            let next_word =
                words.trim_start_matches(|c: char| !c.is_alphanumeric()).split_whitespace().next();
            if timing::is_attempt(text) || next_word.and_then(clock).is_some() {
                return None;
            }
            (clock(start)?, None, words)
        }
    };
    Some(Passage { line, start_ms, end_ms, lines: vec![words] })
}

fn time(text: &str) -> Option<f64> {
    clock(text).or_else(|| Some(text.trim().strip_suffix('s')?.parse::<f64>().ok()? * 1000.0))
}

/// Not a timecode, whose last part counts frames at a rate that is not given.
fn clock(text: &str) -> Option<f64> {
    timing::milliseconds(text.trim()).filter(|_| text.matches(':').count() < 3).map(|ms| ms as f64)
}
