//! Moving one edge of a cue.

use serde::Deserialize;

use super::Cue;
use crate::time::{NANOS_PER_MS, Nanos, Span};

/// Moving an edge never leaves a cue shorter than this.
const SHORTEST: Nanos = 100 * NANOS_PER_MS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Edge {
    Start,
    End,
}

/// The cues that change when an edge of `cues[at]` goes as near to `to` as it can. A cue in its way gives ground,
/// but is never swallowed. One that overlapped the edge before is someone speaking at the same time, and stays.
pub fn moved(cues: &[Cue], at: usize, edge: Edge, to: Nanos) -> Vec<Cue> {
    // A start is an end on a clock that runs backwards.
    let facing = |span: Span| match edge {
        Edge::Start => Span { start_ns: -span.end_ns, end_ns: -span.start_ns },
        Edge::End => span,
    };
    let own = facing(cues[at].span);
    let others = cues.iter().filter(|cue| cue.id != cues[at].id).map(|cue| (cue, facing(cue.span)));
    let ahead = others.filter(|(_, span)| span.start_ns >= own.end_ns);
    let latest = ahead.clone().map(|(_, span)| span.start_ns.max(span.end_ns - SHORTEST)).min();
    let wanted = if edge == Edge::Start { -to.max(0) } else { to };
    let end_ns = wanted.max(own.end_ns.min(own.start_ns + SHORTEST)).min(latest.unwrap_or(Nanos::MAX));
    let pushed = ahead
        .filter(|(_, span)| span.start_ns < end_ns)
        .map(|(cue, span)| Cue { span: facing(Span { start_ns: end_ns, ..span }), ..cue.clone() });
    let moved = Cue { span: facing(Span { end_ns, ..own }), guessed_times: false, ..cues[at].clone() };
    [moved].into_iter().filter(|_| end_ns != own.end_ns).chain(pushed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::id::CueId;

    /// Moves an edge of the second cue.
    fn spans(before: &[(i64, i64)], edge: Edge, to_ms: i64) -> Vec<(i64, i64)> {
        let cue =
            |&(start, end)| Cue { id: CueId::random(), span: Span::from_ms(start, end), ..Cue::default() };
        let changed = moved(&before.iter().map(cue).collect::<Vec<_>>(), 1, edge, to_ms * NANOS_PER_MS);
        changed.iter().map(|cue| (cue.span.start_ms(), cue.span.end_ms())).collect()
    }

    #[test]
    fn a_neighbour_gives_ground_and_no_cue_is_swallowed() {
        let cues = [(0, 1000), (1000, 2000), (2500, 3000)];
        assert_eq!(spans(&cues, Edge::End, 2200), [(1000, 2200)]);
        assert_eq!(spans(&cues, Edge::End, 9000), [(1000, 2900), (2900, 3000)]);
        assert_eq!(spans(&cues, Edge::End, 0), [(1000, 1100)]);
        assert_eq!(spans(&cues, Edge::Start, 700), [(700, 2000), (0, 700)]);
        assert_eq!(spans(&cues, Edge::Start, 5000), [(1900, 2000)]);
        assert_eq!(spans(&cues, Edge::Start, 1000), []);
    }

    #[test]
    fn someone_who_speaks_at_the_same_time_stays_and_nothing_starts_before_the_media() {
        assert_eq!(spans(&[(500, 1500), (1000, 2000)], Edge::Start, -50), [(0, 2000)]);
    }
}
