//! Giving waiting questions their partners, and with them their final options.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap},
};

use fastrand::Rng;

use super::{
    matching::{Shot, form_sets},
    sets::without_partners,
    strict::{is_surely_wrong, other_labels},
};
use crate::{
    id::{RawId, SubclassId},
    item::Item,
    taxonomy::{Taxonomy, Term, spelling, yes_no_key},
    text::fold,
};

/// A guesser can learn which keys go with a stem that this many questions share.
const LEARNABLE: usize = 5;

/// Whether a question takes a smaller set than it could have once more shots have come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    TakeAnySet,
    /// For questions that come one at a time, which would otherwise all end up in pairs. Broken sets stay.
    WaitForFullSet,
}

/// Only questions that are asked alike can be partners, or the stem would tell the key.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Asking {
    YesOrNo(String),
    /// As the taxonomy words the set.
    Stock,
    /// An author's stem is about one subclass. It is named where it is shared.
    Own(SubclassId, Option<String>),
}

/// Each question comes with the item that it was made from, whose distractors it would like to keep. Gives the
/// questions that change, with their places: whole sets stay, and a question that finds none is held back.
pub fn find_partners(
    questions: &[(&Item, &Item)],
    taxonomy: &Taxonomy,
    seed: u32,
    patience: Patience,
) -> Vec<(usize, Item)> {
    let items: Vec<_> = questions.iter().map(|&(question, _)| question).collect();
    let open: Vec<_> = (0..items.len()).filter(|&at| items[at].is_finished()).collect();
    let lacking = without_partners(&open.iter().map(|&at| items[at]).collect::<Vec<_>>());
    let mut waiting: Vec<_> =
        open.into_iter().zip(lacking).filter_map(|(at, lacks)| lacks.then_some(at)).collect();
    waiting.retain(|&at| patience == Patience::TakeAnySet || items[at].held_back);
    // An item goes before the questions that were split from it.
    waiting.sort_by_cached_key(|&at| (items[at].made_from.is_some(), items[at].id.0.draw(b"partners", seed)));

    let mut uses: HashMap<_, usize> = HashMap::new();
    items.iter().for_each(|item| *uses.entry((&item.category, &item.stem)).or_default() += 1);
    let mut pools: BTreeMap<(String, Asking), Vec<usize>> = BTreeMap::new();
    for &at in &waiting {
        if let Some(asking) = asking(items[at], uses[&(&items[at].category, &items[at].stem)], taxonomy) {
            pools.entry((fold(&items[at].category), asking)).or_default().push(at);
        }
    }

    let mut changed = BTreeMap::new();
    for ((_, asking), pool) in pools {
        let sets = match asking {
            Asking::YesOrNo(_) => pair_yes_with_no(&pool, &items),
            _ => match_keys(&pool, questions, taxonomy, patience),
        };
        for set in sets {
            let members: Vec<_> = set.iter().map(|&at| items[at]).collect();
            changed.extend(set.into_iter().zip(as_set(&members, &asking, taxonomy, seed)));
        }
    }
    for at in waiting.into_iter().filter(|&at| !items[at].held_back || items[at].set.is_some()) {
        changed.entry(at).or_insert_with(|| Item { held_back: true, set: None, ..items[at].clone() });
    }
    changed.into_iter().collect()
}

fn key_term<'a>(item: &Item, taxonomy: &'a Taxonomy) -> Option<&'a Term> {
    let [key] = item.keys().collect::<Vec<_>>()[..] else { return None };
    taxonomy.term(taxonomy.category(&item.category)?.id, &key.text)
}

/// Absent for a question that has been edited into something else.
fn asking(item: &Item, uses_of_stem: usize, taxonomy: &Taxonomy) -> Option<Asking> {
    if yes_no_key(item).is_some() {
        return Some(Asking::YesOrNo(spelling(&item.stem)));
    }
    let key = key_term(item, taxonomy).filter(|_| super::is_open(item))?;
    Some(if taxonomy.is_stock_stem(taxonomy.category(&item.category)?, &item.stem) {
        Asking::Stock
    } else {
        Asking::Own(key.subclass, (uses_of_stem >= LEARNABLE).then(|| item.stem.clone()))
    })
}

fn pair_yes_with_no(pool: &[usize], items: &[&Item]) -> Vec<Vec<usize>> {
    let (yes, no): (Vec<usize>, Vec<usize>) =
        pool.iter().partition(|&&at| yes_no_key(items[at]) == Some(true));
    yes.into_iter().zip(no).map(|(yes, no)| vec![yes, no]).collect()
}

fn match_keys(
    pool: &[usize],
    questions: &[(&Item, &Item)],
    taxonomy: &Taxonomy,
    patience: Patience,
) -> Vec<Vec<usize>> {
    let keyed: Vec<_> =
        pool.iter().filter_map(|&at| Some((at, key_term(questions[at].0, taxonomy)?))).collect();
    let mut terms: Vec<_> = keyed.iter().map(|&(_, key)| key).collect();
    terms.sort_by_key(|term| term.id);
    terms.dedup_by_key(|term| term.id);
    let number = |term: &Term| terms.binary_search_by_key(&term.id, |known| known.id);

    let known = RefCell::new(HashMap::new());
    let excludes = |one: usize, other: usize| {
        let pair = (one.min(other), one.max(other));
        *known.borrow_mut().entry(pair).or_insert_with(|| taxonomy.excludes(terms[one], terms[other]))
    };
    let mut barred_by = HashMap::new();
    let shot = |&(at, key): &(usize, &Term)| {
        let ((question, original), key) = (questions[at], number(key).unwrap_or_default());
        let barred = barred_by.entry((key, &question.also_true)).or_insert_with(|| {
            let labels = other_labels(question, taxonomy);
            let is_barred =
                |&term: &usize| !is_surely_wrong(terms[term], &labels, taxonomy) && excludes(key, term);
            if labels.is_empty() { Vec::new() } else { (0..terms.len()).filter(is_barred).collect() }
        });
        let offered = taxonomy.read(original).map(|reading| reading.terms().collect::<Vec<_>>());
        let mut wanted: Vec<_> = offered.into_iter().flatten().filter_map(|term| number(term).ok()).collect();
        wanted.retain(|&term| excludes(key, term));
        wanted.sort_unstable();
        wanted.dedup();
        let fewest_options = if patience == Patience::WaitForFullSet { question.options.len() } else { 0 };
        Shot { key, barred: barred.clone(), wanted, fewest_options }
    };
    let shots: Vec<_> = keyed.iter().map(shot).collect();
    let sets = form_sets(&shots, terms.len(), &excludes);
    sets.into_iter().map(|set| set.into_iter().map(|place| keyed[place].0).collect()).collect()
}

/// All get the options in one order, so each letter is the key once, too.
fn as_set(members: &[&Item], asking: &Asking, taxonomy: &Taxonomy, seed: u32) -> Vec<Item> {
    let id = RawId::derive(&members.iter().map(|member| &member.id.0.0[..]).collect::<Vec<_>>());
    let terms: Vec<_> = members.iter().filter_map(|member| key_term(member, taxonomy)).collect();
    let mut keys: Vec<(usize, &String)> = match asking {
        Asking::YesOrNo(_) => {
            members.iter().flat_map(|member| member.keys()).map(|key| &key.text).enumerate().collect()
        }
        _ => terms.iter().map(|term| &term.name).enumerate().collect(),
    };
    Rng::with_seed(id.draw(b"order", seed)).shuffle(&mut keys);
    let stock_stem = (*asking == Asking::Stock).then(|| taxonomy.choice_question(&terms));
    let member = |(nth, &member): (usize, &&Item)| {
        let stem = stock_stem.as_ref().unwrap_or(&member.stem).clone();
        let mut member =
            Item { stem, set: Some(id.into()), held_back: false, multi_select: false, ..member.clone() };
        member.set_options(keys.iter().map(|&(owner, text)| (text.clone(), owner == nth)));
        if let Some(from) = &mut member.from_label {
            from.note_offered(terms.iter().map(|term| term.id));
        }
        member
    };
    members.iter().enumerate().map(member).collect()
}
