//! A starting taxonomy from the options of an imported benchmark.
//!
//! Option texts that recur are terms. Terms that are never offered together go to different subclasses, and so
//! do terms that are often true together, as a compound key shows. Opposites stay together. The data tells no more
//! than that, so the subclasses are numbered for an expert to name and rearrange.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Category, Subclass, Taxonomy, Term, reading::pieces, spelling, yes_no_key};
use crate::{item::Item, text::fold, words};

/// A text is a term once this many items offer it.
const RECURS: usize = 3;
/// Longer texts are sentences, and a category with more terms than this is free text that happens to repeat.
const LONGEST_TERM: usize = 40;
const MOST_TERMS: usize = 80;
/// Two terms are true together "often" in this share of the rarer one's keys.
const OFTEN: f64 = 0.1;
const OPPOSITES: &str = "left/right up/down in/out push/pull high/low hard/soft front/back top/bottom near/far \
    forward/backward fast/slow warm/cool shallow/deep clockwise/counterclockwise clockwise/anticlockwise";

/// Proposes only for categories that have no terms in `known`.
pub fn propose(items: &[&Item], known: &Taxonomy) -> Taxonomy {
    let mut by_category: BTreeMap<String, Vec<&Item>> = BTreeMap::new();
    for &item in items.iter().filter(|item| item.is_askable() && yes_no_key(item).is_none()) {
        by_category.entry(fold(&item.category)).or_default().push(item);
    }
    let (mut categories, mut subclasses, mut terms) = (Vec::new(), Vec::new(), Vec::new());
    for (name, items) in by_category {
        if name.is_empty() || known.covers(&name) {
            continue;
        }
        let Some(vocabulary) = Vocabulary::of(&items) else { continue };
        let category = Category::named(items[0].category.trim(), categories.len() as u32);
        for (group, position) in vocabulary.groups(&items).into_iter().zip(0..) {
            let subclass = Subclass::named(category.id, &format!("group {}", position + 1), position);
            let names = group.into_iter().map(|term| vocabulary.names[term]);
            terms.extend(names.zip(0..).map(|(name, position)| Term::named(&subclass, name, position)));
            subclasses.push(subclass);
        }
        categories.push(category);
    }
    Taxonomy::new(categories, subclasses, terms)
}

/// A category's terms, the most offered first.
struct Vocabulary<'a> {
    names: Vec<&'a str>,
    by_spelling: HashMap<String, usize>,
}

impl<'a> Vocabulary<'a> {
    fn of(items: &[&'a Item]) -> Option<Self> {
        let mut counts: HashMap<String, (usize, &str)> = HashMap::new();
        for item in items {
            let mut seen = HashSet::new();
            for text in item.options.iter().flat_map(|option| pieces(&option.text)) {
                if seen.insert(spelling(text)) {
                    counts.entry(spelling(text)).or_insert((0, text.trim_end_matches(['.', '。']))).0 += 1;
                }
            }
        }
        let offered: usize = counts.values().map(|(count, _)| count).sum();
        counts
            .retain(|_, (count, name)| *count >= RECURS && (1..=LONGEST_TERM).contains(&words::length(name)));
        let joins_terms = |text: &str| {
            text.split(" and ").filter(|side| *side != text).any(|side| counts.contains_key(side))
        };
        // "Hard lightTop light", but not "Medium Wide".
        let is_run_together = |text: &str| {
            let mut sides = text.char_indices().map(|(at, _)| text.split_at(at));
            sides.any(|(start, end)| {
                text.contains(' ') && counts.contains_key(start) && counts.contains_key(end)
            })
        };
        let is_step =
            |text: &str| ["firstly ", "then ", "finally "].iter().any(|word| text.starts_with(word));
        let mut found: Vec<_> = counts
            .iter()
            .filter(|(text, _)| !joins_terms(text) && !is_run_together(text) && !is_step(text))
            .map(|(_, found)| *found)
            .collect();
        found.sort_by_key(|&(count, name)| (std::cmp::Reverse(count), name));
        let covered: usize = found.iter().map(|(count, _)| count).sum();
        let names: Vec<_> = found.into_iter().map(|(_, name)| name).collect();
        let by_spelling = names.iter().map(|name| spelling(name)).zip(0..).collect();
        (covered * 2 > offered && (2..=MOST_TERMS).contains(&names.len()))
            .then_some(Self { names, by_spelling })
    }

    fn terms_in(&self, text: &str) -> Vec<usize> {
        let sides = pieces(text).flat_map(|piece| piece.split(" and "));
        sides.filter_map(|side| self.by_spelling.get(&spelling(side)).copied()).collect()
    }

    fn groups(&self, items: &[&Item]) -> Vec<Vec<usize>> {
        let size = self.names.len();
        let mut rivals = vec![vec![0_usize; size]; size];
        let mut together = vec![vec![0_usize; size]; size];
        let tally = |table: &mut [Vec<usize>], terms: &[usize]| {
            terms.iter().for_each(|&one| terms.iter().for_each(|&other| table[one][other] += 1));
        };
        for item in items {
            let keys: Vec<_> = item.keys().flat_map(|key| self.terms_in(&key.text)).collect();
            tally(&mut together, &keys);
            let options = item.options.iter().map(|option| self.terms_in(&option.text));
            tally(&mut rivals, &options.filter(|terms| terms.len() == 1).flatten().collect::<Vec<_>>());
        }
        let co_occur = |one: usize, other: usize| {
            let rarer = together[one][one].min(together[other][other]);
            together[one][other] >= 2 && together[one][other] as f64 >= OFTEN * rarer as f64
        };
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut left: Vec<usize> = (0..size).collect();
        while let Some(&first) = left.first() {
            let goes_along =
                |term: &mut usize| *term == first || are_opposites(self.names[first], self.names[*term]);
            let terms: Vec<_> = left.extract_if(.., goes_along).collect();
            let pairs = |group: &[usize]| -> Vec<(usize, usize)> {
                group.iter().flat_map(|&other| terms.iter().map(move |&term| (term, other))).collect()
            };
            let rivalry = |group: &[usize]| {
                pairs(group).iter().map(|&(term, other)| rivals[term][other]).sum::<usize>()
            };
            let fitting = groups.iter_mut().filter(|group| {
                rivalry(group) > 0 && !pairs(group).iter().any(|&(term, other)| co_occur(term, other))
            });
            match fitting.max_by_key(|group| rivalry(group)) {
                Some(group) => group.extend(&terms),
                None => groups.push(terms.clone()),
            }
        }
        groups
    }
}

/// "Pan left" and "Pan right", or "Push in" and "Pull out": the words are the same, or opposite.
fn are_opposites(one: &str, other: &str) -> bool {
    let (ones, others) = (words::split(one), words::split(other));
    let mirror = |(a, b): (&String, &String)| {
        let mut pairs = OPPOSITES.split(' ').filter_map(|pair| pair.split_once('/'));
        a == b || pairs.any(|pair| pair == (a, b) || pair == (b, a))
    };
    ones != others && ones.len() == others.len() && ones.iter().zip(&others).all(mirror)
}
