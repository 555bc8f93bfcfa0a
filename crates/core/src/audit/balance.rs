//! The largest subset that we can find on which blind guessing is at chance.
//!
//! A cue (an option text, a position, being the longest) leaks when it marks the key more or less often than
//! chance. The search drops the items that do most to skew their cues, a batch at a time, until the
//! cross-validated guessers find nothing; then it takes back what it can. Evening out the cues, instead of
//! dropping whatever one guesser got right, is what keeps a freshly trained guesser at chance too.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::{
    Guesser, guess,
    sample::{Row, Sample},
};
use crate::{id::ItemId, item::Item, text::excerpt};

/// How far above chance a guesser may stay. The option-text guesser gets no more than this; the others also get
/// one standard error, since the best of four would otherwise chase noise.
const SLACK: f64 = 0.005;
/// A handful of items cannot show a leak.
const TOO_FEW: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Balanced {
    pub dropped: HashSet<ItemId>,
    pub left_out: Vec<LeftOut>,
}

/// What one category lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct LeftOut {
    pub category: String,
    pub items: u32,
    pub of: u32,
    /// The keys of the items left out, with how many had each, the commonest first.
    pub keys: Vec<(String, u32)>,
}

pub fn balanced(items: &[&Item], seed: u32) -> Balanced {
    let sample = Sample::of(items);
    let mut search =
        Search { cues: vec![Cue::default(); sample.features + 3], dropped: HashSet::new(), seed };
    let groups: Vec<Vec<&Row>> =
        sample.categories.iter().map(|category| category.rows.iter().collect()).collect();
    // Small categories can each pass and still leak together, and mending that can upset one of them again.
    loop {
        groups.iter().for_each(|rows| search.even_out(std::slice::from_ref(rows)));
        let before = search.dropped.len();
        search.even_out(&groups);
        if search.dropped.len() == before {
            break;
        }
    }
    let strict = search.dropped.clone();
    groups.iter().for_each(|rows| search.take_back(rows));
    if !search.leaks(&groups).is_empty() {
        search.dropped = strict;
    }

    let left_out = sample.categories.iter().filter_map(|category| {
        let dropped: Vec<_> = category.rows.iter().filter(|row| search.dropped.contains(&row.id)).collect();
        let mut keys: BTreeMap<usize, u32> = BTreeMap::new();
        for key in dropped.iter().flat_map(|row| &row.options).filter(|offer| offer.key) {
            *keys.entry(key.text - category.first_text).or_default() += 1;
        }
        let mut keys: Vec<_> =
            keys.into_iter().map(|(text, items)| (excerpt(category.texts[text], 60), items)).collect();
        keys.sort_by_key(|(_, items)| std::cmp::Reverse(*items));
        let (items, of) = (dropped.len() as u32, category.rows.len() as u32);
        (items > 0).then(|| LeftOut { category: category.name.into(), items, of, keys })
    });
    Balanced { left_out: left_out.collect(), dropped: search.dropped }
}

#[derive(Clone, Copy, Default)]
struct Cue {
    /// How many more keys it marks than chance would.
    surplus: f64,
    variance: f64,
}

impl Cue {
    /// A chi-squared term, damped so that a text seen once or twice counts for little.
    fn skew(self) -> f64 {
        self.surplus * self.surplus / (self.variance + 1.0)
    }

    fn plus(self, other: Self, times: f64) -> Self {
        Self {
            surplus: self.surplus + times * other.surplus,
            variance: self.variance + times * other.variance,
        }
    }
}

struct Search {
    /// One for each text and position, then the three wording guessers.
    cues: Vec<Cue>,
    dropped: HashSet<ItemId>,
    seed: u32,
}

impl Search {
    fn kept<'a>(&self, rows: &[&'a Row]) -> Vec<&'a Row> {
        rows.iter().copied().filter(|row| !self.dropped.contains(&row.id)).collect()
    }

    /// The guessers that beat chance on what is kept of these categories, and by how many items.
    fn leaks(&self, groups: &[Vec<&Row>]) -> Vec<(Guesser, f64)> {
        let scores: Vec<_> =
            groups.iter().flat_map(|rows| guess::score(&self.kept(rows), self.seed)).collect();
        let slack = SLACK * scores.len() as f64;
        let error = scores.iter().map(|score| score.chance * (1.0 - score.chance)).sum::<f64>().sqrt();
        let few = groups.iter().map(Vec::len).sum::<usize>() < TOO_FEW;
        let excesses = Guesser::ALL.into_iter().map(|guesser| {
            let allowed = if guesser == Guesser::OptionText { slack } else { slack.max(error) };
            (guesser, scores.iter().map(|score| score.hit(guesser) - score.chance).sum::<f64>() - allowed)
        });
        excesses.filter(|(_, excess)| *excess > 1e-6 && !few).collect()
    }

    fn even_out(&mut self, groups: &[Vec<&Row>]) {
        loop {
            let leaks = self.leaks(groups);
            let Some(excess) = leaks.iter().map(|(_, excess)| *excess).max_by(f64::total_cmp) else { return };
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
                if at == 0 || expected < 0.0 && self.change(row, &guessers, -1.0) <= expected * 0.8 {
                    self.shift(row, &guessers, -1.0);
                    self.dropped.insert(row.id);
                    batch -= 1;
                }
                if batch == 0 {
                    break;
                }
            }
        }
    }

    /// Tries the most harmless of the dropped items, in ever smaller batches.
    fn take_back(&mut self, rows: &[&Row]) {
        const TRIES: usize = 40;
        let group = [rows.to_vec()];
        let mut dropped: Vec<_> = rows.iter().copied().filter(|row| self.dropped.contains(&row.id)).collect();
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
                if tried.len() < batch && self.change(row, &Guesser::ALL, 1.0) <= 0.0 {
                    self.shift(row, &Guesser::ALL, 1.0);
                    self.dropped.remove(&row.id);
                    tried.push(row.id);
                }
            }
            if tried.is_empty() {
                return;
            }
            if self.leaks(&group).is_empty() {
                dropped.retain(|row| self.dropped.contains(&row.id));
            } else {
                dropped.retain(|row| batch > 1 || row.id != tried[0]);
                batch = tried.len().div_ceil(2);
                self.dropped.extend(tried);
            }
        }
    }

    fn clear(&mut self, rows: &[&Row]) {
        let size = self.cues.len();
        rows.iter()
            .flat_map(|row| cues(row, &Guesser::ALL, size))
            .for_each(|(at, _)| self.cues[at] = Cue::default());
    }

    fn shift(&mut self, row: &Row, guessers: &[Guesser], times: f64) {
        for (at, own) in cues(row, guessers, self.cues.len()) {
            self.cues[at] = self.cues[at].plus(own, times);
        }
    }

    /// What adding (1) or dropping (-1) an item would do to the skew of its cues.
    fn change(&self, row: &Row, guessers: &[Guesser], times: f64) -> f64 {
        cues(row, guessers, self.cues.len())
            .map(|(at, own)| self.cues[at].plus(own, times).skew() - self.cues[at].skew())
            .sum()
    }
}

/// An item's share in each cue that these guessers go by.
fn cues<'a>(row: &'a Row, guessers: &'a [Guesser], size: usize) -> impl Iterator<Item = (usize, Cue)> + 'a {
    let share = |hit: f64| Cue { surplus: hit - row.chance, variance: row.chance * (1.0 - row.chance) };
    let offers = row.options.iter().flat_map(move |offer| {
        [(Guesser::OptionText, offer.text), (Guesser::Position, offer.position)]
            .map(|(guesser, at)| (guesser, at, share(offer.key.into())))
    });
    let wording = Guesser::ALL[2..]
        .iter()
        .zip(size - 3..)
        .zip(row.by_wording)
        .map(move |((&guesser, at), hit)| (guesser, at, share(hit)));
    offers.chain(wording).filter(|(guesser, ..)| guessers.contains(guesser)).map(|(_, at, cue)| (at, cue))
}
