//! What can be asked of a shot, going by its labels.

use super::{Verdict, is_asked_term_by_term};
use crate::{
    id::{RawId, TermId},
    taxonomy::{Taxonomy, Term},
};

/// The answer to one question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim<'a> {
    pub term: &'a Term,
    /// The answer to the term's yes/no question. Absent where the term is the key among its rivals.
    pub holds: Option<bool>,
}

impl Claim<'_> {
    /// What the question is about, which stays the same when its answer changes.
    pub(super) fn topic(&self) -> RawId {
        if self.holds.is_some() { self.term.id.0 } else { self.term.subclass.0 }
    }

    pub fn in_words(&self) -> String {
        let not = if self.holds == Some(false) { "not " } else { "" };
        format!("{not}“{}”", self.term.name)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Claims<'a> {
    pub all: Vec<Claim<'a>>,
    /// Two labels that cannot both be true. Nothing is asked about either.
    pub contradiction: Option<[Claim<'a>; 2]>,
    /// The terms that stand, and those that are in dispute.
    possible: Vec<&'a Term>,
}

impl<'a> Claims<'a> {
    pub fn of(verdicts: &[Verdict<'_>], taxonomy: &'a Taxonomy) -> Self {
        let (mut stated, mut possible) = (Vec::new(), Vec::new());
        for verdict in verdicts {
            let Some(answer) = &verdict.answer else {
                possible.extend(verdict.labels.iter().flat_map(|(_, answer)| answer.terms(taxonomy)));
                continue;
            };
            possible.extend(answer.terms(taxonomy));
            if is_asked_term_by_term(verdict.subclass, taxonomy) {
                stated.extend(taxonomy.terms_of(verdict.subclass.id).iter().filter_map(|term| {
                    let holds = answer.term_ids().contains(&term.id);
                    (holds || verdict.rules_out(term.id)).then_some(Claim { term, holds: Some(holds) })
                }));
            } else {
                // Of two neighbours on a scale, one is asked for and the other is not offered.
                stated.extend(answer.terms(taxonomy).take(1).map(|term| Claim { term, holds: None }));
            }
        }
        possible.sort_by_key(|term| term.id);
        possible.dedup_by_key(|term| term.id);

        let (mut all, mut contradiction) = (Vec::new(), None);
        for &claim in &stated {
            match stated.iter().find(|&&other| clash(claim, other, taxonomy)) {
                Some(&other) => contradiction = contradiction.or(Some([claim, other])),
                None => all.push(claim),
            }
        }
        Self { all, contradiction, possible }
    }

    pub(super) fn about(&self, topic: RawId) -> Option<Claim<'a>> {
        self.all.iter().copied().find(|claim| claim.topic() == topic)
    }

    /// The shot's other terms in the same category, which must not be offered as wrong.
    pub(super) fn beside(&self, term: &Term, taxonomy: &Taxonomy) -> Vec<TermId> {
        let category = |term: &Term| taxonomy.subclass_of(term).category;
        let others = self.possible.iter().filter(|other| other.id != term.id);
        others.filter(|other| category(other) == category(term)).map(|other| other.id).collect()
    }
}

fn clash(one: Claim<'_>, other: Claim<'_>, taxonomy: &Taxonomy) -> bool {
    let category = |claim: Claim<'_>| taxonomy.subclass_of(claim.term).category;
    if one.term.id == other.term.id || category(one) != category(other) {
        return false;
    }
    match [one, other].map(|claim| claim.holds != Some(false)) {
        [true, true] => taxonomy.contradiction(&[one.term, other.term]).is_some(),
        [true, false] => taxonomy.implies(one.term, other.term),
        [false, true] => taxonomy.implies(other.term, one.term),
        [false, false] => false,
    }
}
