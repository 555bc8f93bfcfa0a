//! Bringing the guessers that go by a single cue to chance.
//!
//! A cue (an option text, a position, being the longest) leaks when it marks the key more or less often than
//! chance. The search drops the items that do most to skew their cues, a batch at a time, until the
//! cross-validated guessers find nothing; then it takes back what it can. Evening out the cues, instead of
//! dropping whatever one guesser got right, is what keeps a freshly trained guesser at chance too.

use super::{
    Guesser, guess,
    sample::{BY_WORDING, REMEMBERING, Row, Sample},
};

/// How far above chance a guesser may stay. Those that remember texts get no more than this; the others also get
/// one standard error, since the best of them would otherwise chase noise.
const SLACK: f64 = 0.005;
/// A handful of items cannot show a leak.
pub const TOO_FEW: usize = 5;
/// Less is an error of rounding.
const TINY: f64 = 1e-6;

#[derive(Clone, Copy, Default)]
struct Cue {
    /// How many more keys it marks than chance would.
    surplus: f64,
    variance: f64,
}

impl Cue {
    /// A chi-squared term less what luck gives, so that an item whose cues no other has counts for nothing.
    fn skew(self) -> f64 {
        (self.surplus * self.surplus - self.variance) / (self.variance + 1.0)
    }

    fn plus(self, other: Self, times: f64) -> Self {
        Self {
            surplus: self.surplus + times * other.surplus,
            variance: self.variance + times * other.variance,
        }
    }
}

pub struct Search<'a> {
    sample: &'a Sample<'a>,
    /// The remembered ones, then one for each guesser that goes by wording.
    cues: Vec<Cue>,
    /// By place.
    pub is_dropped: Vec<bool>,
    seed: u32,
}

type Rows<'a> = Vec<&'a Row<'a>>;

impl<'a> Search<'a> {
    pub fn new(sample: &'a Sample<'a>, seed: u32) -> Self {
        let cues = vec![Cue::default(); sample.cues + BY_WORDING.len()];
        Self { sample, cues, is_dropped: vec![false; sample.rows().count()], seed }
    }

    /// Says whether it dropped anything.
    pub fn even_out_all(&mut self) -> bool {
        let (groups, mut has_dropped) = (self.groups(), false);
        // Small categories can each pass and still leak together, and mending that can upset one of them again.
        loop {
            groups.iter().for_each(|rows| has_dropped |= self.even_out(std::slice::from_ref(rows)));
            if !self.even_out(&groups) {
                return has_dropped;
            }
            has_dropped = true;
        }
    }

    pub fn take_back_all(&mut self) {
        let (groups, before) = (self.groups(), self.is_dropped.clone());
        groups.iter().for_each(|rows| self.take_back(rows));
        if !self.leaks(&groups).is_empty() {
            self.is_dropped = before;
        }
    }

    fn groups(&self) -> Vec<Rows<'a>> {
        self.sample.categories.iter().map(|category| category.rows.iter().collect()).collect()
    }

    fn kept(&self, rows: &[&'a Row<'a>]) -> Rows<'a> {
        rows.iter().copied().filter(|row| !self.is_dropped[row.place]).collect()
    }

    /// The guessers that beat chance on what is kept of these categories, and by how many items.
    fn leaks(&self, groups: &[Rows<'a>]) -> Vec<(Guesser, f64)> {
        let scores: Vec<_> =
            groups.iter().flat_map(|rows| guess::score(&self.kept(rows), self.seed)).collect();
        let slack = SLACK * scores.len() as f64;
        let error = guess::luck(scores.iter().map(|score| score.chance));
        let few = groups.iter().map(Vec::len).sum::<usize>() < TOO_FEW;
        let excesses = REMEMBERING.into_iter().chain(BY_WORDING).map(|guesser| {
            let remembers_texts = REMEMBERING.contains(&guesser) && guesser != Guesser::Position;
            let allowed = if remembers_texts { slack } else { slack.max(error) };
            (guesser, scores.iter().map(|score| score.hit(guesser) - score.chance).sum::<f64>() - allowed)
        });
        excesses.filter(|(_, excess)| *excess > TINY && !few).collect()
    }

    fn even_out(&mut self, groups: &[Rows<'a>]) -> bool {
        let mut has_dropped = false;
        loop {
            let leaks = self.leaks(groups);
            let Some(excess) = leaks.iter().map(|(_, excess)| *excess).max_by(f64::total_cmp) else {
                return has_dropped;
            };
            has_dropped = true;
            let guessers: Vec<_> = leaks.into_iter().map(|(guesser, _)| guesser).collect();
            let kept: Vec<_> = groups.iter().flat_map(|rows| self.kept(rows)).collect();
            groups.iter().for_each(|rows| self.clear(rows));
            kept.iter().for_each(|row| self.shift(row, &guessers, 1.0));
            let mut ranked: Vec<_> =
                kept.iter().map(|&row| (self.change(row, &guessers, -1.0), row)).collect();
            ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
            let mut batch = (excess / 4.0).ceil() as usize;
            for (at, (expected, row)) in ranked.into_iter().enumerate() {
                // Earlier drops of this batch may have done this one's work. The first always goes, so the search ends.
                if at == 0 || expected < -TINY && self.change(row, &guessers, -1.0) <= expected * 0.8 {
                    self.shift(row, &guessers, -1.0);
                    self.is_dropped[row.place] = true;
                    batch -= 1;
                }
                if batch == 0 {
                    break;
                }
            }
        }
    }

    /// Tries the most harmless of the dropped items, in ever smaller batches.
    fn take_back(&mut self, rows: &[&'a Row<'a>]) {
        const TRIES: usize = 40;
        let group = [rows.to_vec()];
        let mut dropped: Vec<_> = rows.iter().copied().filter(|row| self.is_dropped[row.place]).collect();
        let mut batch = dropped.len().div_ceil(8);
        for _ in 0..TRIES {
            if dropped.is_empty() {
                return;
            }
            self.clear(rows);
            self.kept(rows).iter().for_each(|row| self.shift(row, &Guesser::ALL, 1.0));
            let mut ranked: Vec<_> =
                dropped.iter().map(|&row| (self.change(row, &Guesser::ALL, 1.0), row)).collect();
            ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
            // Only what leaves the cues no more skewed: anything else would pass by the luck of these folds.
            let mut tried = Vec::new();
            for (_, row) in ranked {
                if tried.len() < batch && self.change(row, &Guesser::ALL, 1.0) <= TINY {
                    self.shift(row, &Guesser::ALL, 1.0);
                    self.is_dropped[row.place] = false;
                    tried.push(row.place);
                }
            }
            if tried.is_empty() {
                return;
            }
            if self.leaks(&group).is_empty() {
                dropped.retain(|row| self.is_dropped[row.place]);
            } else {
                dropped.retain(|row| batch > 1 || row.place != tried[0]);
                batch = tried.len().div_ceil(2);
                tried.into_iter().for_each(|place| self.is_dropped[place] = true);
            }
        }
    }

    fn clear(&mut self, rows: &[&Row<'_>]) {
        for row in rows {
            shares(row, &Guesser::ALL, self.sample.cues, |at, _| self.cues[at] = Cue::default());
        }
    }

    fn shift(&mut self, row: &Row<'_>, guessers: &[Guesser], times: f64) {
        shares(row, guessers, self.sample.cues, |at, own| self.cues[at] = self.cues[at].plus(own, times));
    }

    /// What adding (1) or dropping (-1) an item would do to the skew of its cues.
    fn change(&self, row: &Row<'_>, guessers: &[Guesser], times: f64) -> f64 {
        let mut change = 0.0;
        shares(row, guessers, self.sample.cues, |at, own| {
            change += self.cues[at].plus(own, times).skew() - self.cues[at].skew();
        });
        change
    }
}

/// Visits an item's share in each cue that these guessers go by.
fn shares(row: &Row<'_>, guessers: &[Guesser], first_by_wording: usize, mut visit: impl FnMut(usize, Cue)) {
    let chance = row.question.chance;
    let share = |hit: f64| Cue { surplus: hit - chance, variance: chance * (1.0 - chance) };
    for (kind, guesser) in REMEMBERING.iter().enumerate() {
        if guessers.contains(guesser) {
            row.options.iter().for_each(|offer| visit(offer.cues[kind], share(offer.key.into())));
        }
    }
    for (kind, guesser) in BY_WORDING.iter().enumerate() {
        if guessers.contains(guesser) {
            visit(first_by_wording + kind, share(row.by_wording[kind]));
        }
    }
}
