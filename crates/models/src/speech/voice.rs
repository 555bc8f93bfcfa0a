//! Leaves out sound that is far from any voice. Whisper makes up words for silence, and it costs time too.

use std::{collections::VecDeque, ops::Range};

use earshot::Detector;

use super::{RATE, level::Booster};

/// 16 ms, as the detector wants it.
pub const FRAME_SAMPLES: usize = 256;

const THRESHOLD: f32 = 0.5;
/// Anything shorter is a click or a knock.
const SHORTEST_VOICE: usize = frames(120);
/// Kept on either side of a voice, so that soft beginnings and endings survive, and a pause stays a pause.
const MARGIN: usize = frames(500);

pub const fn frames(ms: usize) -> usize {
    ms * RATE as usize / 1000 / FRAME_SAMPLES
}

pub struct Frame {
    /// Counts every frame of the stream, kept or not.
    pub number: usize,
    pub voiced: bool,
    pub samples: [f32; FRAME_SAMPLES],
}

pub struct Gate {
    detector: Box<Detector>,
    booster: Booster,
    partial: Vec<f32>,
    /// The newest frames, whose fate depends on what follows.
    waiting: VecDeque<Frame>,
    seen: usize,
    voice_so_far: usize,
    keep_before: usize,
}

impl Gate {
    pub fn new() -> Self {
        let (partial, waiting) = Default::default();
        Self {
            detector: Detector::default_boxed(),
            booster: Booster::default(),
            partial,
            waiting,
            seen: 0,
            voice_so_far: 0,
            keep_before: 0,
        }
    }

    pub fn frames_seen(&self) -> usize {
        self.seen
    }

    pub fn push(&mut self, samples: &[f32], kept: &mut Vec<Frame>) {
        for &sample in samples {
            self.partial.push(if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 });
            if let Some(&samples) = self.partial.first_chunk() {
                self.partial.clear();
                self.judge(samples, kept);
            }
        }
    }

    pub fn finish(&mut self, kept: &mut Vec<Frame>) {
        kept.extend(self.waiting.drain(..).filter(|frame| frame.number < self.keep_before));
    }

    fn judge(&mut self, samples: [f32; FRAME_SAMPLES], kept: &mut Vec<Frame>) {
        self.waiting.push_back(Frame { number: self.seen, voiced: false, samples });
        self.seen += 1;
        let is_voice = self.detector.predict_f32(&self.booster.boost(&samples)) >= THRESHOLD;
        self.voice_so_far = if is_voice { self.voice_so_far + 1 } else { 0 };
        if self.voice_so_far >= SHORTEST_VOICE {
            self.waiting.iter_mut().rev().take(SHORTEST_VOICE).for_each(|frame| frame.voiced = true);
            self.keep_before = self.seen + MARGIN;
        }
        if self.waiting.len() >= MARGIN + SHORTEST_VOICE {
            kept.extend(self.waiting.pop_front().filter(|frame| frame.number < self.keep_before));
        }
    }
}

/// The runs of voiced frames, as places in `tape`.
pub fn stretches(tape: &[Frame]) -> Vec<Range<usize>> {
    let mut start = 0;
    let runs = tape.chunk_by(|a, b| a.voiced == b.voiced).filter_map(|run| {
        start += run.len();
        run[0].voiced.then(|| start - run.len()..start)
    });
    runs.collect()
}

/// Where `within` the tape a cut does least harm: in the longest pause, or with none, at the quietest frame.
/// Of pauses about as long as each other, it takes the last.
pub fn best_cut(tape: &[Frame], within: Range<usize>) -> usize {
    let stretches = stretches(tape);
    let pauses = stretches.windows(2).map(|pair| {
        let length = tape[pair[1].start].number - tape[pair[0].end - 1].number;
        (length.min(frames(3000)) / frames(100), pair[0].end.midpoint(pair[1].start))
    });
    let loudness = |&at: &usize| tape[at].samples.iter().map(|sample| sample * sample).sum::<f32>().to_bits();
    let in_a_pause = pauses.filter(|(_, middle)| within.contains(middle)).max().map(|(_, middle)| middle);
    in_a_pause.or_else(|| within.clone().min_by_key(loudness)).unwrap_or(within.start)
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Runs of frames, each given as its first number, the number after its last, and whether it is voiced.
    pub fn tape(runs: &[(usize, usize, bool)]) -> Vec<Frame> {
        let frames = |&(start, end, voiced)| {
            (start..end).map(move |number| Frame { number, voiced, samples: [0.1; FRAME_SAMPLES] })
        };
        runs.iter().flat_map(frames).collect()
    }

    #[test]
    fn a_pause_counts_with_what_was_left_out_of_it() {
        let long = [(0, 10, true), (10, 20, false), (500, 510, false), (510, 520, true)];
        let tape = tape(&[&long[..], &[(520, 560, false), (560, 570, true)]].concat());
        assert_eq!(best_cut(&tape, 1..90), 20);
        assert_eq!(best_cut(&tape, 30..90), 60);
    }

    #[test]
    fn silence_and_values_that_are_not_sound_pass_nothing() {
        let (mut gate, mut kept) = (Gate::new(), Vec::new());
        gate.push(&[0.0, f32::NAN, f32::INFINITY].repeat(RATE as usize), &mut kept);
        gate.finish(&mut kept);
        assert!(kept.is_empty());
    }
}
