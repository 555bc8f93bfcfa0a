//! Where evidence is treated: where the narrator was found, around their cues, and on while the voice runs on.

use std::time::Duration;

use clipwright_core::{
    cue::{Cue, Voice},
    narration::{BLIP, MARGIN, OVERHANG, REACH, RUN_ON, Search, Speech},
    spans::Spans,
    time::{NANOS_PER_MS, Nanos, Span},
};
use clipwright_media::{
    MediaError, Sound,
    cut::{Watcher, sample},
};
use clipwright_models::speech::{RATE, RUN_ON_CONTEXT, VoiceMeter};
use serde::Serialize;

/// In a cue of the work's own a voice is to be expected, so there it is followed no further than this.
const INTO_THE_WORK: Nanos = 400 * NANOS_PER_MS;

/// All that is known of the narrator around one span.
#[derive(Clone, Debug, Serialize)]
pub struct Narration {
    span: Span,
    known: Spans,
    /// The work's own cues that a running voice could reach. Absent where the sound has been searched for voices, so
    /// that none runs on unnoticed.
    dialogue: Option<Vec<Span>>,
}

impl Narration {
    pub fn around(span: Span, speech: Speech<'_>) -> Self {
        let reach = span.widened(REACH);
        let near: Vec<_> = speech.cues.iter().filter(|cue| cue.span.overlaps(reach)).cloned().collect();
        // An edge further away can't move into the evidence, so where it lies must not change the digest.
        let bounds = span.widened(REACH - MARGIN - OVERHANG);
        let known = Speech { cues: &near, ..speech.heard_during(reach) }.narration().within(bounds);
        let is_reached = |cue: &&Cue| {
            cue.span.overlaps(span.widened(RUN_ON)) && !known.overlapping(cue.span.widened(RUN_ON)).is_empty()
        };
        let dialogue = near.iter().filter(|cue| cue.voice == Some(Voice::Work)).filter(is_reached);
        let dialogue = (speech.search == Search::NotMade).then(|| dialogue.map(|cue| cue.span).collect());
        Self { span, dialogue, known }
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    pub fn stretches(&self, sound: &Sound, watch: Watcher) -> Result<Spans, MediaError> {
        let Some(dialogue) = &self.dialogue else { return Ok(self.known.clone()) };
        let followed = follow(&self.known, self.span.widened(OVERHANG), sound, watch, |edge, direction| {
            let ahead = |cue: &Span| match direction {
                1 => (cue.end_ns > edge + MARGIN / 2).then_some(cue.start_ns - edge),
                _ => (cue.start_ns < edge - MARGIN / 2).then_some(edge - cue.end_ns),
            };
            dialogue.iter().filter_map(ahead).fold(RUN_ON, Nanos::min).max(INTO_THE_WORK)
        })?;
        Ok(followed.joined(BLIP))
    }

    /// Always silent: a frame that is held for long takes a cut beyond what was looked at.
    pub fn beyond(&self) -> Spans {
        let all = Span { start_ns: Nanos::MIN, end_ns: Nanos::MAX };
        Spans::from_iter([self.span.widened(OVERHANG)]).gaps_in(all).collect()
    }
}

/// `silences` as they are, but for the edges near `span` that a voice runs across.
pub fn with_running_voices(
    silences: &Spans,
    span: Span,
    sound: &Sound,
    watch: Watcher,
) -> Result<Spans, MediaError> {
    follow(silences, span, sound, watch, |_, _| MARGIN + RUN_ON)
}

/// `bound` says how far an edge may move: earlier for a direction of -1, and later for 1.
fn follow(
    silences: &Spans,
    span: Span,
    sound: &Sound,
    watch: Watcher,
    bound: impl Fn(Nanos, i64) -> Nanos,
) -> Result<Spans, MediaError> {
    let near = silences.overlapping(span.widened(MARGIN + RUN_ON));
    let (Some(first), Some(last)) = (near.first(), near.last()) else { return Ok(Spans::default()) };
    let context = RUN_ON_CONTEXT.as_nanos() as Nanos;
    let (edges, reach) =
        (Span { start_ns: first.start_ns, end_ns: last.end_ns }, span.widened(MARGIN + RUN_ON));
    let heard = Span {
        start_ns: (edges.start_ns.max(reach.start_ns) - context).max(0),
        end_ns: edges.end_ns.min(reach.end_ns).saturating_add(context),
    };
    let mut meter = VoiceMeter::default();
    sample::listen(sound, (heard, RATE), watch, |samples| meter.push(samples))?;
    let moment = |time: Nanos| Duration::from_nanos((time - heard.start_ns).max(0) as u64);
    Ok(Spans::from_iter(near.iter().map(|&Span { start_ns, end_ns }| Span {
        start_ns: start_ns - bound(start_ns, -1).min(meter.before(moment(start_ns)).as_nanos() as Nanos),
        end_ns: end_ns + bound(end_ns, 1).min(meter.after(moment(end_ns)).as_nanos() as Nanos),
    })))
}
