//! Timed Text Markup Language (.ttml, .dfxp, .itt), as YouTube, Premiere and Final Cut write it.

use std::collections::HashMap;

use super::{TimedText, clock::Clock, markup, timing};
use crate::{
    FormatError,
    error::Warnings,
    xml::{self, Element, Step},
};

pub fn recognises(text: &str) -> bool {
    xml::has_root(text, &["tt", "tt:tt"])
}

/// In milliseconds from the start of the media. A time that is given and cannot be read is not a number.
#[derive(Clone, Copy, Default)]
struct Interval {
    begin: f64,
    end: Option<f64>,
}

#[derive(Default)]
struct Paragraph {
    line: usize,
    /// That of its first timed word and that of its last, for a paragraph without times of its own.
    of_words: Option<Interval>,
    text: String,
    agent: Option<String>,
}

#[derive(Default)]
struct Reader {
    frames_a_second: f64,
    /// Such as 1000/1001.
    speed: f64,
    ticks_a_second: f64,
    /// Its times are timecodes, so their seconds pass at that speed too.
    is_timecode: bool,
    /// Of each open element.
    open: Vec<Interval>,
    paragraph: Option<Paragraph>,
    /// By id, with the one whose name is being read.
    agents: HashMap<String, String>,
    agent: Option<String>,
    cues: Vec<TimedText>,
}

pub fn read(text: &str, warnings: &mut Warnings) -> Result<Vec<TimedText>, FormatError> {
    let mut reader = Reader::default();
    xml::walk(text, |step| match step {
        Step::Open(element) => reader.open(&element),
        Step::Text(text) => match (&mut reader.paragraph, &reader.agent) {
            (Some(paragraph), _) => paragraph.text += &text.replace('\n', " "),
            (None, Some(id)) => *reader.agents.entry(id.clone()).or_default() += text,
            (None, None) => {}
        },
        Step::Close(name) => reader.close(xml::local(name), warnings),
    })?;
    Ok(reader.cues)
}

impl Reader {
    fn open(&mut self, element: &Element<'_>) {
        let name = xml::local(element.name);
        if name == "tt" {
            self.take_rates(element);
        }
        let around = self.open.last().copied().unwrap_or_default();
        let time = |name| element.get(name).map(|text| self.milliseconds(text.trim()).unwrap_or(f64::NAN));
        let begin = around.begin + time("begin").unwrap_or(0.0);
        let end = time("end").map(|end| around.begin + end).or(time("dur").map(|length| begin + length));
        self.open.push(Interval { begin, end: end.or(around.end) });
        let agent = element.get_local("agent").map(String::from);
        match (name, &mut self.paragraph) {
            ("p", _) => {
                self.paragraph = Some(Paragraph { line: element.line, agent, ..Paragraph::default() })
            }
            ("agent", _) => self.agent = element.get_local("id").map(String::from),
            ("br", Some(paragraph)) => paragraph.text.push(' '),
            ("span", Some(paragraph)) if end.is_some() => {
                paragraph.of_words.get_or_insert(Interval { begin, end }).end = end;
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &str, warnings: &mut Warnings) {
        let own = self.open.pop().unwrap_or_default();
        self.agent.take_if(|_| ["agent", "name"].contains(&name));
        let Some(Paragraph { line, of_words, text, agent }) = self.paragraph.take_if(|_| name == "p") else {
            return;
        };
        let Interval { begin, end } = of_words.filter(|_| own.end.is_none()).unwrap_or(own);
        let end = end.or((begin > 0.0).then(|| begin + timing::time_to_say_ms(&text)));
        let span = timing::checked(
            end.and_then(|end| timing::span(begin, end)),
            format_args!("line {line}"),
            warnings,
        );
        let named = |id: &String| self.agents.get(id).filter(|name| !name.trim().is_empty());
        let speaker = agent.as_ref().map(|id| named(id).unwrap_or(id).as_str());
        self.cues.extend(span.map(|span| markup::verbatim(span, &text, speaker)));
    }

    fn take_rates(&mut self, root: &Element<'_>) {
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| *number >= 1.0);
        let stated = root.get_local("frameRate").and_then(number);
        let ratio = root.get_local("frameRateMultiplier").and_then(|text| text.trim().split_once([' ', ':']));
        self.frames_a_second = stated.unwrap_or(30.0);
        self.speed = ratio.and_then(|(over, under)| Some(number(over)? / number(under)?)).unwrap_or(1.0);
        self.ticks_a_second = root.get_local("tickRate").and_then(number).or(stated).unwrap_or(1.0);
        // Dropping frame numbers keeps a timecode in step with the clock.
        self.is_timecode = root.get_local("timeBase") == Some("smpte")
            && root.get_local("dropMode").is_none_or(|mode| mode == "nonDrop");
    }

    /// `00:00:01.200`, `00:00:01:05`, `1.2s`, `1200ms`, `36f` or `12000000t`.
    fn milliseconds(&self, time: &str) -> Option<f64> {
        let (frame, tick) = (1e3 / (self.frames_a_second * self.speed), 1e3 / self.ticks_a_second);
        let units = [("ms", 1.0), ("s", 1e3), ("m", 6e4), ("h", 3.6e6), ("f", frame), ("t", tick)];
        let counted =
            units.iter().find_map(|(unit, ms)| Some(time.strip_suffix(unit)?.parse::<f64>().ok()? * ms));
        counted.or_else(|| {
            let ms = Clock::at_rate(self.frames_a_second as i64).loose_milliseconds(time)? as f64;
            Some(if self.is_timecode { ms / self.speed } else { ms })
        })
    }
}
