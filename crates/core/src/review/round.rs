//! Rounds of review (MuseBench C.7): a sample, two raters an item, and a rule for each new kind of failure.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    id::{ItemId, RawId, RoundId, RuleId, TagId},
    item::Item,
    text::fold,
};

pub const RATERS_AN_ITEM: usize = 2;
/// A category is done after this many finished rounds in a row with no new kind of failure.
pub const QUIET_ROUNDS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Round {
    pub id: RoundId,
    pub number: u32,
    pub seed: u32,
    pub picks: Vec<Pick>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Pick {
    pub item: ItemId,
    pub category: String,
    /// By name, since a lead assigns work to people whose files have never met this one.
    pub raters: Vec<String>,
}

/// What a failure taught, for the authors and the prompts of a category.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Rule {
    pub id: RuleId,
    pub round: RoundId,
    pub category: String,
    pub tag: TagId,
    pub text: String,
}

impl Rule {
    pub fn new(round: RoundId, category: &str, tag: TagId, text: &str) -> Self {
        let id = RawId::derive(&[b"rule", &round.0.0, fold(category).as_bytes(), &tag.0.0]).into();
        Self { id, round, category: category.into(), tag, text: text.trim().into() }
    }
}

impl Pick {
    pub fn is_for(&self, name: &str) -> bool {
        self.raters.iter().any(|rater| fold(rater) == fold(name))
    }
}

/// An item that a round may draw.
pub struct Candidate<'a> {
    pub item: &'a Item,
    /// It failed or was rated, and has been edited since. It comes back whatever the sample.
    pub is_mended: bool,
    /// The places, among the raters, of those who may rate it: all but its authors.
    pub raters: Vec<usize>,
    /// Of those who know its key from an earlier round.
    pub met_by: Vec<usize>,
}

/// The mended items, and up to `each` others of every category. Raters who can still answer an item blind come
/// first, and otherwise pairs take turns, so that each meets every other equally.
pub fn draw(candidates: &[Candidate], each: usize, seed: u32, raters: &[String]) -> Vec<Pick> {
    let mut categories: BTreeMap<String, Vec<&Candidate>> = BTreeMap::new();
    for candidate in candidates.iter().filter(|one| one.raters.len() >= RATERS_AN_ITEM) {
        categories.entry(fold(&candidate.item.category)).or_default().push(candidate);
    }
    let (mut load, mut met) = (vec![0; raters.len()], BTreeMap::<(usize, usize), usize>::new());
    let mut picks = Vec::new();
    for mut candidates in categories.into_values() {
        candidates
            .sort_by_cached_key(|one| RawId::derive(&[b"sample", &one.item.id.0.0, &seed.to_le_bytes()]));
        let (mended, new): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|one| one.is_mended);
        for Candidate { item, raters: able, met_by, .. } in
            mended.into_iter().chain(new.into_iter().take(each))
        {
            let pairs = (0..able.len()).flat_map(|other| (0..other).map(move |one| (able[one], able[other])));
            let knows = |rater| usize::from(met_by.contains(&rater));
            let best = pairs.min_by_key(|&(one, other)| {
                (knows(one) + knows(other), load[one] + load[other], met.get(&(one, other)).copied())
            });
            let Some((one, other)) = best else { continue };
            (load[one], load[other]) = (load[one] + 1, load[other] + 1);
            *met.entry((one, other)).or_default() += 1;
            let raters = vec![raters[one].clone(), raters[other].clone()];
            picks.push(Pick { item: item.id, category: item.category.clone(), raters });
        }
    }
    picks
}

/// How many of a category's last finished rounds found no kind of failure that an earlier one had not.
/// `rounds` are in order, each with its tags and whether all of its ratings are in.
pub fn quiet_rounds(rounds: impl IntoIterator<Item = (BTreeSet<TagId>, bool)>) -> usize {
    let (mut known, mut quiet) = (BTreeSet::new(), 0);
    for (tags, finished) in rounds {
        quiet = if tags.is_subset(&known) { quiet + usize::from(finished) } else { 0 };
        known.extend(tags);
    }
    quiet
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_follows_its_seed_and_shares_the_work_evenly() {
        let item = |at: u8| Item {
            id: RawId([at; 16]).into(),
            category: ["a", "B", "b"][at as usize % 3].into(),
            ..Item::default()
        };
        let items: Vec<Item> = (0..60).map(item).collect();
        let candidate = |item| Candidate { item, is_mended: false, raters: vec![0, 1, 2, 3], met_by: vec![] };
        let (mut items, raters) =
            (Vec::from_iter(items.iter().map(candidate)), ["p", "q", "r", "s"].map(String::from));
        let picks = draw(&items, 6, 1, &raters);
        items.reverse();
        assert_eq!(picks, draw(&items, 6, 1, &raters));
        assert_ne!(picks, draw(&items, 6, 2, &raters));
        assert_eq!(picks.iter().filter(|pick| pick.category == "a").count(), 6);
        assert_eq!(
            raters.each_ref().map(|rater| picks.iter().filter(|pick| pick.is_for(rater)).count()),
            [6; 4]
        );
        assert_eq!(picks.iter().map(|pick| &pick.raters).collect::<BTreeSet<_>>().len(), 6);

        (items[7].is_mended, items[7].met_by) = (true, vec![0, 2]);
        let [mended] = &draw(&items, 0, 1, &raters)[..] else { panic!("only the mended item is due") };
        assert_eq!((mended.item, &mended.raters[..]), (items[7].item.id, &["q", "s"].map(String::from)[..]));
    }

    #[test]
    fn a_new_kind_of_failure_starts_the_count_again() {
        let (old, new) = (BTreeSet::from([TagId::random()]), BTreeSet::from([TagId::random()]));
        let rounds =
            [(old.clone(), true), (old.clone(), true), (BTreeSet::new(), true), (old, false), (new, false)];
        assert_eq!([1, 3, 4, 5].map(|length| quiet_rounds(rounds[..length].to_vec())), [0, 2, 2, 0]);
    }
}
