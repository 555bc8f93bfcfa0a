//! Where evidence is silent: around the narrator's cues, and on while the voice is heard running on.

use std::{path::Path, time::Duration};

use clipwright_core::{
    cue::{Cue, Voice},
    narration::{MARGIN, OVERHANG, REACH, RUN_ON, Silences},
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

/// All that the cues say about the sound of one span.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Narration {
    span: Span,
    silences: Silences,
    /// The work's own cues that a running voice could reach.
    dialogue: Vec<Span>,
}

impl Narration {
    pub fn around(span: Span, cues: &[Cue]) -> Self {
        let near: Vec<_> =
            cues.iter().filter(|cue| cue.span.overlaps(span.widened(REACH))).cloned().collect();
        // An edge further away can't move into the evidence, so where it lies must not change the digest.
        let bounds = span.widened(REACH - MARGIN - OVERHANG);
        let clipped = |span: &Span| Span {
            start_ns: span.start_ns.max(bounds.start_ns),
            end_ns: span.end_ns.min(bounds.end_ns),
        };
        let silences = Silences::new(Silences::of_narrator(&near).spans().iter().map(clipped));
        let is_reached = |cue: &&Cue| {
            cue.span.overlaps(span.widened(RUN_ON))
                && !silences.around(cue.span.widened(RUN_ON)).spans().is_empty()
        };
        let dialogue = near.iter().filter(|cue| cue.voice == Some(Voice::Work)).filter(is_reached);
        Self { span, dialogue: dialogue.map(|cue| cue.span).collect(), silences }
    }

    pub fn is_empty(&self) -> bool {
        self.silences.spans().is_empty()
    }

    pub fn silences(&self, path: &Path, sound: &Sound, watch: Watcher) -> Result<Silences, MediaError> {
        let kept = self.span.widened(OVERHANG);
        let followed = follow(&self.silences, kept, (path, sound), watch, |edge, direction| {
            let ahead = |cue: &Span| match direction {
                1 => (cue.end_ns > edge + MARGIN / 2).then_some(cue.start_ns - edge),
                _ => (cue.start_ns < edge - MARGIN / 2).then_some(edge - cue.end_ns),
            };
            self.dialogue.iter().filter_map(ahead).fold(RUN_ON, Nanos::min).max(INTO_THE_WORK)
        })?;
        // A frame that is held for long takes a cut beyond the cues that were looked at.
        let beyond = [
            Span { start_ns: Nanos::MIN, end_ns: kept.start_ns },
            Span { start_ns: kept.end_ns, end_ns: Nanos::MAX },
        ];
        Ok(Silences::new(followed.without_blips().spans().iter().copied().chain(beyond)))
    }
}

/// `silences` as they are, but for the edges near `span` that a voice runs across.
pub(super) fn with_running_voices(
    silences: &Silences,
    span: Span,
    path: &Path,
    sound: &Sound,
    watch: Watcher,
) -> Result<Silences, MediaError> {
    follow(silences, span, (path, sound), watch, |_, _| MARGIN + RUN_ON)
}

/// `bound` says how far an edge may move: earlier for a direction of -1, and later for 1.
fn follow(
    silences: &Silences,
    span: Span,
    (path, sound): (&Path, &Sound),
    watch: Watcher,
    bound: impl Fn(Nanos, i64) -> Nanos,
) -> Result<Silences, MediaError> {
    let near = silences.around(span.widened(MARGIN + RUN_ON));
    let (Some(first), Some(last)) = (near.spans().first(), near.spans().last()) else { return Ok(near) };
    let context = RUN_ON_CONTEXT.as_nanos() as Nanos;
    let (edges, reach) =
        (Span { start_ns: first.start_ns, end_ns: last.end_ns }, span.widened(MARGIN + RUN_ON));
    let heard = Span {
        start_ns: (edges.start_ns.max(reach.start_ns) - context).max(0),
        end_ns: edges.end_ns.min(reach.end_ns).saturating_add(context),
    };
    let mut meter = VoiceMeter::default();
    sample::listen(path, sound, (heard, RATE), watch, |samples| meter.push(samples))?;
    let moment = |time: Nanos| Duration::from_nanos((time - heard.start_ns).max(0) as u64);
    Ok(Silences::new(near.spans().iter().map(|&Span { start_ns, end_ns }| Span {
        start_ns: start_ns - bound(start_ns, -1).min(meter.before(moment(start_ns)).as_nanos() as Nanos),
        end_ns: end_ns + bound(end_ns, 1).min(meter.after(moment(end_ns)).as_nanos() as Nanos),
    })))
}
