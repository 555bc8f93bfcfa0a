//! Finding sets of shots whose keys exclude each other. Terms are numbers here.
//!
//! The search is greedy: it takes a shot with the commonest remaining key, and gives it the largest set that it can,
//! from the commonest keys and those that the shot was offered before.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, VecDeque},
};

pub const PREFERRED_OPTIONS: usize = 4;
/// How many terms are tried as a key's partners, and how many shots for each place. More gain little.
const TERMS_TRIED: usize = 6;
const SHOTS_TRIED: usize = 64;

pub struct Shot {
    pub key: usize,
    /// Terms that may be true of it too, sorted.
    pub barred: Vec<usize>,
    /// Its original distractors, sorted.
    pub wanted: Vec<usize>,
    /// It starts no set that is smaller than this.
    pub fewest_options: usize,
}

/// The places of each set's shots. Among equals, earlier shots are served first.
pub fn form_sets(shots: &[Shot], terms: usize, excludes: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut sets = sets_as_they_were(shots, excludes);
    let mut is_free = vec![true; shots.len()];
    sets.iter().flatten().for_each(|&at| is_free[at] = false);

    let mut pool = Pool { shots, excludes, piles: vec![Pile::default(); terms], commonest: BTreeSet::new() };
    for (at, shot) in shots.iter().enumerate().filter(|&(at, _)| is_free[at]) {
        let pile = &mut pool.piles[shot.key];
        pile.size += 1;
        pile.by_barred.entry(&shot.barred).or_default().push_back(at);
    }
    let sizes = pool.piles.iter().enumerate().map(|(term, pile)| (Reverse(pile.size), term));
    pool.commonest = sizes.filter(|(size, _)| size.0 > 0).collect();

    while let Some(&(_, key)) = pool.commonest.first() {
        let Some(first) = pool.take(key, &[]) else { break };
        let options = pool.best_options(&shots[first]);
        if options.len() >= shots[first].fewest_options.max(2) {
            let partners = options[1..].iter().filter_map(|&term| pool.take(term, &options));
            sets.push(std::iter::once(first).chain(partners).collect());
        }
    }
    sets
}

/// Shots that already have the same four fair options, each with another key, keep them.
fn sets_as_they_were(shots: &[Shot], excludes: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut by_options: BTreeMap<Vec<usize>, BTreeMap<usize, Vec<usize>>> = BTreeMap::new();
    for (at, shot) in shots.iter().enumerate() {
        let mut options = [&shot.wanted[..], &[shot.key]].concat();
        options.sort_unstable();
        if options.len() == PREFERRED_OPTIONS && allows(&shot.barred, &options) {
            by_options.entry(options).or_default().entry(shot.key).or_default().push(at);
        }
    }
    let mut sets = Vec::new();
    for (options, by_key) in by_options.iter().filter(|(_, by_key)| by_key.len() == PREFERRED_OPTIONS) {
        if (1..options.len()).all(|at| options[..at].iter().all(|&other| excludes(other, options[at]))) {
            let fewest = by_key.values().map(Vec::len).min().unwrap_or(0);
            sets.extend((0..fewest).map(|nth| by_key.values().map(|places| places[nth]).collect()));
        }
    }
    sets
}

fn allows(barred: &[usize], options: &[usize]) -> bool {
    options.iter().all(|term| barred.binary_search(term).is_err())
}

/// The free shots with one key.
#[derive(Clone, Default)]
struct Pile<'a> {
    size: usize,
    by_barred: BTreeMap<&'a [usize], VecDeque<usize>>,
}

struct Pool<'a> {
    shots: &'a [Shot],
    excludes: &'a dyn Fn(usize, usize) -> bool,
    piles: Vec<Pile<'a>>,
    commonest: BTreeSet<(Reverse<usize>, usize)>,
}

impl Pool<'_> {
    fn has_shot(&self, key: usize, options: &[usize]) -> bool {
        self.piles[key].by_barred.keys().any(|barred| allows(barred, options))
    }

    /// A shot that few sets suit goes first, then the one that keeps the most of its distractors.
    fn take(&mut self, key: usize, options: &[usize]) -> Option<usize> {
        let pile = &mut self.piles[key];
        let fitting = pile.by_barred.iter_mut().filter(|(barred, _)| allows(barred, options));
        let (&barred, queue) = fitting.max_by_key(|(barred, _)| barred.len())?;
        let kept = |at: usize| options.iter().filter(|term| self.shots[at].wanted.contains(term)).count();
        let place = (0..queue.len().min(SHOTS_TRIED)).min_by_key(|&place| Reverse(kept(queue[place])))?;
        let taken = queue.remove(place);
        if queue.is_empty() {
            pile.by_barred.remove(barred);
        }
        self.commonest.remove(&(Reverse(pile.size), key));
        pile.size -= 1;
        self.commonest.extend((pile.size > 0).then_some((Reverse(pile.size), key)));
        taken
    }

    /// The shot's key, then its partners' keys.
    fn best_options(&self, shot: &Shot) -> Vec<usize> {
        let suits = |&term: &usize| {
            (self.excludes)(shot.key, term)
                && allows(&shot.barred, &[term])
                && self.has_shot(term, &[shot.key])
        };
        let wanted = shot.wanted.iter().copied().filter(suits).take(TERMS_TRIED);
        let common = self.commonest.iter().map(|&(_, term)| term).filter(|term| !shot.wanted.contains(term));
        let candidates: Vec<_> = wanted.chain(common.filter(suits).take(TERMS_TRIED)).collect();
        let mut best = (0, vec![shot.key]);
        self.extend(shot, &mut vec![shot.key], &candidates, &mut best);
        best.1
    }

    fn extend(
        &self,
        shot: &Shot,
        options: &mut Vec<usize>,
        candidates: &[usize],
        best: &mut (usize, Vec<usize>),
    ) {
        // Using up the common keys first leaves the fewest shots over. An original distractor counts half again.
        let worth = |term: &usize| self.piles[*term].size * (2 + usize::from(shot.wanted.contains(term)));
        for (at, &term) in candidates.iter().enumerate() {
            if !options[1..].iter().all(|&other| (self.excludes)(other, term)) {
                continue;
            }
            options.push(term);
            if options[1..].iter().all(|&key| self.has_shot(key, options)) {
                let score = options[1..].iter().map(worth).sum();
                if (options.len(), score) > (best.1.len(), best.0) {
                    *best = (score, options.clone());
                }
                if options.len() < PREFERRED_OPTIONS {
                    self.extend(shot, options, &candidates[at + 1..], best);
                }
            }
            options.pop();
        }
    }
}
