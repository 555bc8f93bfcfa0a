//! Proposing "no" questions, as partners for the "yes" questions that are held back.
//!
//! A label says what a shot has, never what it lacks, so each of these is a proposal for a person to confirm.
//! The best candidates are shots whose labellers were offered the term and passed it over.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{
    Outcome, question,
    strict::{is_surely_wrong, other_labels},
};
use crate::{
    id::{CategoryId, RawId, TermId},
    item::Item,
    taxonomy::{Taxonomy, Term, yes_no_key},
    text::quoted_list,
    time::Span,
};

/// What the items of one category say about one stretch of media.
struct Shot<'a> {
    /// The item that a proposal is made from.
    item: &'a Item,
    labels: Vec<&'a Term>,
    passed_over: HashSet<TermId>,
    /// Terms with a yes/no question already, or whose proposal was turned down.
    settled: HashSet<TermId>,
    proposals: usize,
}

type ShotKey = (CategoryId, RawId, Option<Span>);

pub fn propose(items: &[&Item], outcomes: &[Outcome], taxonomy: &Taxonomy, seed: u32) -> Vec<Item> {
    let mut shots: BTreeMap<ShotKey, Shot<'_>> = BTreeMap::new();
    let mut yes_surplus: HashMap<TermId, isize> = HashMap::new();
    for (&item, outcome) in items.iter().zip(outcomes) {
        let Some(category) = taxonomy.category(&item.category).filter(|_| !item.is_draft()) else { continue };
        // An item that names no media is its own shot, together with those made from it.
        let media = item.source.map_or(item.made_from.unwrap_or(item.id).0, RawId::from);
        let shot = shots
            .entry((category.id, media, item.evidence.map(|evidence| evidence.span)))
            .or_insert_with(|| Shot {
                item,
                labels: Vec::new(),
                passed_over: HashSet::new(),
                settled: HashSet::new(),
                proposals: 0,
            });
        if shot.item.made_from.is_some() && item.made_from.is_none() {
            shot.item = item;
        }
        shot.settled.extend(&item.declined);
        shot.labels.extend(other_labels(item, taxonomy));
        if let Some(reading) = taxonomy.read(item) {
            shot.labels.extend(reading.labels());
            shot.passed_over.extend(reading.terms().map(|term| term.id));
        }
        for question in outcome.questions(item) {
            let Some((term, _)) = taxonomy.asked_term(question) else { continue };
            let yes = yes_no_key(question) == Some(true);
            if question.is_held_back() || question.proposal.is_some() && !question.is_rejected() {
                *yes_surplus.entry(term.id).or_default() += if yes { 1 } else { -1 };
            }
            shot.settled.insert(term.id);
            shot.labels.extend(yes.then_some(term));
        }
    }

    let mut by_category: HashMap<CategoryId, Vec<Shot<'_>>> = HashMap::new();
    for ((category, ..), mut shot) in shots.into_iter().filter(|(_, shot)| !shot.labels.is_empty()) {
        shot.labels.sort_by_key(|term| &term.name);
        shot.labels.dedup_by_key(|term| term.id);
        by_category.entry(category).or_default().push(shot);
    }
    // A proposal that someone has reworded is no longer known by its stem, but it must not be written over.
    let questions = items.iter().zip(outcomes).flat_map(|(item, outcome)| outcome.questions(item));
    let taken: HashSet<_> = questions.map(|question| question.id).collect();
    let mut proposals = Vec::new();
    for term in taxonomy.terms() {
        let Some(wanted) = yes_surplus.get(&term.id).and_then(|&surplus| usize::try_from(surplus).ok())
        else {
            continue;
        };
        let Some(shots) = by_category.get_mut(&taxonomy.subclass_of(term).category) else { continue };
        let open =
            |shot: &&mut Shot<'_>| !shot.settled.contains(&term.id) && could_lack(shot, term, taxonomy);
        let mut candidates: Vec<_> = shots.iter_mut().filter(open).collect();
        candidates.sort_by_cached_key(|shot| {
            (!shot.passed_over.contains(&term.id), shot.proposals, shot.item.id.0.draw(&term.id.0.0, seed))
        });
        let questions = candidates.into_iter().map(|shot| (no_question(shot, term, taxonomy, seed), shot));
        for (question, shot) in questions.filter(|(question, _)| !taken.contains(&question.id)).take(wanted) {
            shot.proposals += 1;
            proposals.push(question);
        }
    }
    proposals
}

/// In a subclass that is not exclusive, a sibling label says nothing either way, which is enough for a proposal.
fn could_lack(shot: &Shot<'_>, term: &Term, taxonomy: &Taxonomy) -> bool {
    let telling = shot
        .labels
        .iter()
        .copied()
        .filter(|label| label.subclass != term.subclass || taxonomy.subclass_of(term).exclusive);
    !shot.labels.iter().any(|label| taxonomy.implies(label, term))
        && is_surely_wrong(term, &telling.collect::<Vec<_>>(), taxonomy)
}

fn no_question(shot: &Shot<'_>, term: &Term, taxonomy: &Taxonomy, seed: u32) -> Item {
    let labels = quoted_list(shot.labels.iter().map(|label| &label.name));
    let name = &term.name;
    let grounds = if shot.passed_over.contains(&term.id) {
        format!("The shot is labelled {labels}; “{name}” was offered there and was not the answer.")
    } else {
        format!("The shot is labelled {labels}; no label mentions “{name}”.")
    };
    // The id goes out with the question, so it is the one that a "yes" would have.
    let base =
        Item { also_true: Vec::new(), proposal: Some(grounds), ..question::made_from(shot.item, name) };
    question::waiting_yes_or_no(base, term, false, taxonomy, seed)
}
