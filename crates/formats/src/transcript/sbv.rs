//! YouTube's SubViewer files (.sbv): `0:00:01.000,0:00:02.500`, then text.

use clipwright_core::time::Span;

use super::{
    TimedText,
    blocks::{self, Dialect},
    clock::Clock,
    markup,
};
use crate::error::Warnings;

pub fn recognises(text: &str) -> bool {
    text.lines().any(|line| times(line, Clock::default()).is_some())
}

pub fn read(text: &str, warnings: &mut Warnings) -> Vec<TimedText> {
    let cues = blocks::cues(text, &Dialect { is_times, times, names_cue: |_| false }, warnings).into_iter();
    cues.map(|(span, text)| markup::plain(span, &text.replace("[br]", "\n"))).collect()
}

fn is_times(line: &str) -> bool {
    let is_clock = |text: &str| {
        text.trim().starts_with(|c: char| c.is_ascii_digit())
            && text.matches(':').count() == 2
            && !text.trim().contains(' ')
    };
    line.split_once(',').is_some_and(|(start, end)| is_clock(start) && is_clock(end))
}

fn times(line: &str, clock: Clock) -> Option<Span> {
    let (start, end) = line.split_once(',').filter(|_| is_times(line))?;
    Some(Span::from_ms(clock.milliseconds(start.trim())?, clock.milliseconds(end.trim())?))
}
