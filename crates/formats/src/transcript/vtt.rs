//! WebVTT (.vtt), and YouTube's rolling automatic captions in it.

use clipwright_core::time::Span;

use super::{
    TimedText,
    blocks::{self, Dialect, is_number},
    highlights, markup, rolling, timing,
};
use crate::error::Warnings;

const NOT_CUES: [&str; 4] = ["WEBVTT", "NOTE", "STYLE", "REGION"];

pub(super) fn recognises(text: &str) -> bool {
    starts_with(text, "WEBVTT")
}

pub(super) fn read(text: &str, warnings: &mut Warnings) -> Vec<TimedText> {
    let mut texts: Vec<(Span, Vec<&str>)> = Vec::new();
    let names_cue = |line: &str| is_number(line) || line.contains(timing::ARROW);
    let dialect = Dialect { is_times: timing::is_attempt, times: timing::parse, names_cue };
    // Some writers leave an empty line under the times, and then under each line of text.
    let mut is_spaced = false;
    for block in blocks::split(text, &dialect, warnings) {
        match (block.span, texts.last_mut()) {
            (Some(span), _) => {
                is_spaced = block.lines.is_empty();
                texts.push((span, block.lines));
            }
            // Before the first cue, it is all header, unless it is numbered like a cue.
            (None, None) if !is_number(block.lines[0]) || block.lines.len() == 1 => {}
            _ if NOT_CUES.iter().any(|word| block.lines[0].split_whitespace().next() == Some(word)) => {}
            (None, Some((_, lines))) if is_spaced => {
                let is_next_number =
                    !lines.is_empty() && matches!(block.lines[..], [line] if is_number(line));
                lines.extend(block.lines.into_iter().filter(|_| !is_next_number));
            }
            _ if NOT_CUES.iter().any(|word| starts_with(block.lines[0], word)) => {}
            _ => warnings.at(block.line, "this text has no times and was left out"),
        }
    }
    let marked = texts.into_iter().map(|(span, lines)| (span, lines.join("\n")));
    let mut cues = highlights::merged(
        marked.map(|(span, text)| (markup::plain(span, without_unclosed_tag(&text)), text)),
    );
    if is_rolling(text) {
        rolling::unroll(&mut cues);
    }
    cues
}

pub fn write(cues: &[TimedText]) -> String {
    let block = |cue: &TimedText| {
        let voice =
            cue.speaker.as_ref().map(|name| format!("<v {}>", markup::escaped(name).replace('\n', " ")));
        let text = markup::escaped(&markup::tidy(&cue.text));
        format!("\n{}\n{}{text}\n", timing::line(cue.span, '.'), voice.unwrap_or_default())
    };
    std::iter::once("WEBVTT\n".to_owned())
        .chain(cues.iter().filter(|cue| !cue.text.trim().is_empty()).map(block))
        .collect()
}

fn starts_with(text: &str, word: &str) -> bool {
    text.trim_start().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// WebVTT drops everything after an unclosed `<`. We drop only a last word, so that "a < b" survives.
fn without_unclosed_tag(text: &str) -> &str {
    let last_word = text.trim_end().rsplit(['>', ' ', '\n']).next().unwrap_or_default();
    let tag = last_word
        .find('<')
        .map(|at| &last_word[at..])
        .filter(|tag| !tag[1..].starts_with(|c: char| c.is_ascii_digit()));
    tag.and_then(|tag| text.trim_end().strip_suffix(tag)).unwrap_or(text)
}

/// YouTube's header, and a time on each word.
fn is_rolling(text: &str) -> bool {
    text.lines().take(4).any(|line| starts_with(line, "Kind:")) && text.contains("><c")
}
