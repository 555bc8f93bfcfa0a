//! Text in which a time opens each passage: what Whisper prints, YouTube's panel, and the exports of Premiere,
//! Resolve, Otter, Teams and Descript.

use std::collections::HashSet;

use super::{
    TimedText,
    clock::Clock,
    markup, speakers,
    stamp::{self, Stamp},
    timing, youtube_panel,
};
use crate::error::Warnings;

/// Prose that happens to open a line with a time of day has far fewer.
const MOST_LINES_A_STAMP: usize = 4;
/// A longer line above the first time is speech, and no title.
const MOST_WORDS_IN_TITLE: usize = 15;

#[derive(Default)]
struct Passage<'a> {
    line: usize,
    start_ms: i64,
    end_ms: Option<i64>,
    speaker: Option<&'a str>,
    lines: Vec<&'a str>,
    /// Its time stands on a line of its own.
    is_headed: bool,
    /// Its time stands in the middle of a paragraph.
    goes_on: bool,
    /// The lines after it whose times are broken.
    broken: Vec<usize>,
}

pub struct Stamped<'a> {
    /// The lines above the first time, with their numbers.
    preamble: Vec<(usize, &'a str)>,
    passages: Vec<Passage<'a>>,
}

/// None for a text that only mentions times.
pub fn parse(text: &str) -> Option<Stamped<'_>> {
    let clock = Clock::of(text);
    let lines = text.lines().zip(1..).map(|(text, line)| (line, text.trim()));
    let lines: Vec<_> = lines.filter(|(_, text)| !text.is_empty() && !is_furniture(text)).collect();
    let mut stamps: Vec<_> = lines.iter().map(|(_, text)| stamp::opening(text, clock)).collect();
    let doubtful: Vec<_> = stamps.iter().flatten().filter(|stamp| stamp.may_be_prose).collect();
    let (all, starts) = (stamps.iter().flatten().count(), doubtful.iter().map(|stamp| stamp.start_ms));
    let are_stamps = doubtful.len() > 1
        && doubtful.len() * 2 >= all
        && (all * MOST_LINES_A_STAMP >= lines.len() || doubtful.len() > MOST_LINES_A_STAMP)
        && starts.is_sorted();
    if !are_stamps {
        // Many of them are times all the same, and would be swallowed by the passage above.
        if doubtful.len() * 2 > all {
            return None;
        }
        for stamp in &mut stamps {
            stamp.take_if(|stamp| stamp.may_be_prose);
        }
    }
    let mut stamped = Stamped { preamble: Vec::new(), passages: Vec::new() };
    for ((line, text), stamp) in lines.into_iter().zip(stamps) {
        stamped.add(line, text, stamp, clock);
    }
    let untimed: usize = stamped.preamble.iter().map(|(_, text)| text.len()).sum();
    let is_timed = match &stamped.passages[..] {
        [] => false,
        [only] => only.end_ms.is_some() || stamped.preamble.is_empty(),
        _ => untimed * 2 < text.len() || stamped.passages[0].start_ms < 60_000,
    };
    is_timed.then_some(stamped)
}

/// What the exporting program adds.
fn is_furniture(line: &str) -> bool {
    line.starts_with("Transcribed by http")
        || [" started transcription", " stopped transcription"].iter().any(|end| line.ends_with(end))
        || youtube_panel::is_chapter(line)
}

impl<'a> Stamped<'a> {
    fn add(&mut self, line: usize, text: &'a str, stamp: Option<Stamp<'a>>, clock: Clock) {
        let words = match (stamp, self.passages.last_mut()) {
            (Some(Stamp { start_ms, end_ms, speaker, words, .. }), _) => {
                let is_headed = words.is_empty() && speaker.is_none();
                self.passages.push(Passage {
                    line,
                    start_ms,
                    end_ms,
                    speaker,
                    is_headed,
                    ..Passage::default()
                });
                words
            }
            (None, Some(last)) if timing::is_attempt(text) => return last.broken.push(line),
            (None, Some(last)) if last.is_headed && last.lines.is_empty() => {
                youtube_panel::after_label(text, last.start_ms / 1000)
                    .filter(|rest| rest.is_empty())
                    .unwrap_or(text)
            }
            (None, _) => text,
        };
        let (before, later) = stamp::inside(words, clock);
        match self.passages.last_mut() {
            _ if before.trim().is_empty() => {}
            Some(last) if last.broken.is_empty() => last.lines.push(before),
            Some(_) => {}
            None => self.preamble.push((line, before)),
        }
        let passage = |(start_ms, words): (i64, &'a str)| {
            let lines = Vec::from_iter(Some(words).filter(|words| !words.trim().is_empty()));
            Passage { line, start_ms, lines, goes_on: true, ..Passage::default() }
        };
        self.passages.extend(later.into_iter().map(passage));
    }

    /// Where each time has its speaker on the line above, that line is no part of the passage before.
    fn take_names_above(&mut self) {
        let earlier = self
            .passages
            .iter()
            .map(|passage| passage.lines.last().copied().filter(|_| passage.lines.len() > 1));
        let first = self.preamble.last().map(|(_, text)| *text);
        let above: Vec<_> = [first].into_iter().chain(earlier).take(self.passages.len()).collect();
        if self.passages.iter().all(|passage| passage.is_headed) && speakers::are_names(&above) {
            self.preamble.pop();
            let last = self.passages.len() - 1;
            for (at, (passage, name)) in self.passages.iter_mut().zip(above).enumerate() {
                passage.speaker = name;
                passage.lines.truncate(passage.lines.len() - usize::from(at < last));
            }
        }
    }

    /// A speaker who is named with a time goes on until another is named. A passage in which that happens is nobody's.
    fn carry_speakers_on(&mut self) {
        let known: HashSet<_> = self.passages.iter().filter_map(|passage| passage.speaker).collect();
        let is_flowing = self.passages.iter().any(|passage| passage.goes_on);
        let mut current = None;
        for passage in self.passages.iter_mut().filter(|_| !known.is_empty()) {
            current = passage.speaker.or(current);
            passage.speaker = current;
            let named = passage.lines.iter().filter_map(|line| speakers::prefix(line.trim_start()));
            for (name, ..) in named.filter(|(name, ..)| is_flowing || known.contains(name)) {
                passage.speaker = passage.speaker.filter(|own| *own == name);
                current = Some(name);
            }
        }
    }

    pub fn cues(mut self, warnings: &mut Warnings) -> Vec<TimedText> {
        self.take_names_above();
        self.carry_speakers_on();
        for (line, text) in &self.preamble {
            warnings.at(*line, "this text has no times and was left out");
            if timing::is_attempt(text) || text.split_whitespace().count() > MOST_WORDS_IN_TITLE {
                warnings.gaps.note_broken_cue();
            }
        }
        if self.passages.iter().any(|passage| passage.end_ms.is_none()) {
            warnings.add("the text says only when each passage starts, so each lasts until the next");
        }
        let starts: Vec<_> = self.passages.iter().map(|passage| Some(passage.start_ms as f64)).collect();
        let mut cues = Vec::new();
        for (passage, next_start) in self.passages.iter().zip(timing::next_starts(&starts)) {
            let (text, start_ms) = (passage.lines.join("\n"), passage.start_ms as f64);
            let end_ms = passage.end_ms.map(|ms| ms as f64).or(next_start);
            let span = timing::span(start_ms, end_ms.unwrap_or(start_ms + timing::time_to_say_ms(&text)));
            let span = timing::checked(span, format_args!("line {}", passage.line), warnings);
            cues.extend(span.map(|span| markup::verbatim(span, &text, passage.speaker)));
            for line in &passage.broken {
                timing::checked(None, format_args!("line {line}"), warnings);
            }
        }
        if self.passages.iter().all(|passage| passage.is_headed) {
            speakers::lift_first_lines(&mut cues);
        }
        cues
    }
}
