//! When each token was spoken, from where the decoder was listening as it wrote it.
//!
//! Whisper's own timestamps are often a second or more out, and only come between sentences.

/// Places on either side that smooth an attention.
const SMOOTHING: usize = 2;

/// The place at which each step begins. `attention` is by step, then head, then place.
pub fn starts(attention: &[Vec<Vec<f32>>], places: usize) -> Vec<usize> {
    best_path(&affinity(attention, places), places)
}

/// How much more than the other steps each step attends to each place.
fn affinity(attention: &[Vec<Vec<f32>>], places: usize) -> Vec<Vec<f32>> {
    let steps = attention.len() as f32;
    let mut affinity = vec![vec![0.0; places]; attention.len()];
    for head in 0..attention.first().map_or(0, Vec::len) {
        let (mut sums, mut squares) = (vec![0.0; places], vec![0.0; places]);
        for step in attention {
            for ((sum, square), share) in sums.iter_mut().zip(&mut squares).zip(&step[head]) {
                *sum += share;
                *square += share * share;
            }
        }
        for (affinity, step) in affinity.iter_mut().zip(attention) {
            for (((affinity, share), sum), square) in
                affinity.iter_mut().zip(&step[head]).zip(&sums).zip(&squares)
            {
                let mean = sum / steps;
                *affinity += (share - mean) / (square / steps - mean * mean).max(1e-12).sqrt();
            }
        }
    }
    let smoothed = |row: &Vec<f32>| {
        let around = |at: usize| &row[at.saturating_sub(SMOOTHING)..places.min(at + SMOOTHING + 1)];
        (0..places).map(|at| around(at).iter().sum()).collect()
    };
    affinity.iter().map(smoothed).collect()
}

/// Gives every place to one step, in order, for the greatest total. A step may get none.
fn best_path(affinity: &[Vec<f32>], places: usize) -> Vec<usize> {
    // The best total for the first so many places, with the steps so far.
    let mut best = vec![f32::NEG_INFINITY; places + 1];
    best[0] = 0.0;
    let mut takes_place = vec![vec![false; places]; affinity.len()];
    for (row, takes_place) in affinity.iter().zip(&mut takes_place) {
        for place in 0..places {
            let taking = best[place] + row[place];
            takes_place[place] = taking > best[place + 1];
            best[place + 1] = best[place + 1].max(taking);
        }
    }
    let mut starts = vec![0; affinity.len()];
    let mut place = places;
    for (start, takes_place) in starts.iter_mut().zip(&takes_place).rev() {
        while place > 0 && takes_place[place - 1] {
            place -= 1;
        }
        *start = place;
    }
    starts
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_step_that_also_hears_a_later_repeat_stays_in_order() {
        let hearing = |spans: &[std::ops::Range<usize>]| {
            vec![(0..100).map(|at| f32::from(spans.iter().any(|span| span.contains(&at)))).collect()]
        };
        let attention = [hearing(&[0..20, 80..90]), hearing(&[20..40, 40..60]), hearing(&[60..80, 80..100])];
        assert_eq!(super::starts(&attention, 100), [0, 20, 60]);
    }
}
