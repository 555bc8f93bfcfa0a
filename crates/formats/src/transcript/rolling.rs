//! YouTube's automatic captions, in which each cue repeats the line before it.

use clipwright_core::time::Nanos;

use super::TimedText;

/// How long YouTube shows a finished line by itself before the next one joins it.
const BRIDGE_NS: Nanos = 10_000_000;

/// Converted to another format, or put inside a video, they lose their header and word times but not these cues,
/// which are up to half of all.
pub(super) fn has_bridges(cues: &[TimedText]) -> bool {
    let is_bridge = |pair: &&[TimedText]| {
        pair[1].span.end_ns - pair[1].span.start_ns == BRIDGE_NS
            && pair[0].text.lines().last() == Some(&pair[1].text)
    };
    cues.windows(2).filter(is_bridge).count() * 4 >= cues.len()
}

/// Keeps every line once.
pub(super) fn unroll(cues: &mut [TimedText]) {
    let mut shown = String::new();
    for cue in cues {
        let last = cue.text.lines().last().unwrap_or_default().to_owned();
        let repeats = usize::from(cue.text.lines().next() == Some(&shown));
        cue.text = cue.text.lines().skip(repeats).collect::<Vec<_>>().join("\n");
        shown = last;
    }
}
