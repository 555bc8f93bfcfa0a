//! Chooses the likeliest token at each step, within the grammar of Whisper's timestamps.

use rten_simd::SimdOp;
use rten_vecmath::{MaxNum, SumExpSub};

use super::vocabulary::Vocabulary;

const NEVER: f32 = f32::NEG_INFINITY;
/// In places. Speech starts within a second of the window, or is taken to.
const LATEST_FIRST_TIMESTAMP: usize = 50;
/// Text that ends in this many copies of something, over this many tokens, is a loop.
const LOOP_COPIES: usize = 4;
const LOOP_TOKENS: usize = 16;

/// The next token and its log-probability. A segment is a timestamp, text, and a later timestamp.
pub fn choose(scores: &mut [f32], written: &[usize], vocabulary: &Vocabulary) -> (usize, f32) {
    let &Vocabulary { end, first_timestamp, .. } = vocabulary;
    let is_timestamp = |token: &usize| *token >= first_timestamp;
    scores[end + 1..first_timestamp].fill(NEVER);
    let mut earliest = written.iter().copied().rfind(is_timestamp).map_or(first_timestamp, |last| last + 1);
    match written {
        [] => {
            scores[..=end].fill(NEVER);
            scores
                .iter_mut()
                .skip(first_timestamp + LATEST_FIRST_TIMESTAMP + 1)
                .for_each(|late| *late = NEVER);
        }
        [.., last] if !is_timestamp(last) => {}
        [.., before, _] if !is_timestamp(before) => {
            scores[..end].fill(NEVER);
            earliest -= 1;
        }
        _ => earliest = scores.len(),
    }
    scores[first_timestamp..earliest].fill(NEVER);
    // The chance of a timestamp is spread over many tokens, so it is their sum that text has to beat.
    let (text, timestamps) = scores.split_at_mut(first_timestamp);
    if log_sum(timestamps) > highest(text) {
        text.fill(NEVER);
    }
    let best = highest(scores);
    (scores.iter().position(|&score| score == best).unwrap_or(end), best - log_sum(scores))
}

fn highest(scores: &[f32]) -> f32 {
    MaxNum::new(scores).dispatch()
}

/// The logarithm of the sum of the exponentials.
pub fn log_sum(scores: &[f32]) -> f32 {
    match highest(scores) {
        ..=f32::MIN => NEVER,
        top => top + SumExpSub::new(scores, top).dispatch().ln(),
    }
}

/// If `text` ends in a loop, how many tokens at its end are mere copies.
pub fn looped_tokens(text: &[usize]) -> Option<usize> {
    (1..=text.len() / LOOP_COPIES).find_map(|period| {
        let copied =
            text.iter().rev().zip(text.iter().rev().skip(period)).take_while(|(a, b)| a == b).count();
        (copied + period >= LOOP_TOKENS.max(LOOP_COPIES * period)).then_some(copied)
    })
}

#[cfg(test)]
mod tests {
    use super::looped_tokens;

    #[test]
    fn a_loop_is_told_from_emphasis() {
        assert_eq!(looped_tokens(&[&[9, 8][..], &[1, 2].repeat(8)].concat()), Some(14));
        assert_eq!(looped_tokens(&[1, 2].repeat(5)), None);
        assert_eq!(looped_tokens(&[1, 2, 3, 4, 5, 6, 7].repeat(3)), None);
    }
}
