//! Which terms can be true of one shot together.

use serde::{Deserialize, Serialize};

use super::{Taxonomy, Term};

/// What has been stated about a pair of terms, read from the first to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    None,
    Overlaps,
    Implies,
    ImpliedBy,
    Excludes,
}

impl Relation {
    pub fn between(first: &Term, second: &Term) -> Self {
        if first.implies.contains(&second.id) {
            Self::Implies
        } else if second.implies.contains(&first.id) {
            Self::ImpliedBy
        } else if first.overlaps.contains(&second.id) || second.overlaps.contains(&first.id) {
            Self::Overlaps
        } else if first.excludes.contains(&second.id) || second.excludes.contains(&first.id) {
            Self::Excludes
        } else {
            Self::None
        }
    }
}

impl Taxonomy {
    /// The terms themselves, and all that follow from them.
    pub fn entailed<'a>(&'a self, terms: &[&'a Term]) -> Vec<&'a Term> {
        let mut found = terms.to_vec();
        let mut next = 0;
        while let Some(&term) = found.get(next) {
            for implied in term.implies.iter().filter_map(|&id| self.term_by_id(id)) {
                if !found.iter().any(|known| known.id == implied.id) {
                    found.push(implied);
                }
            }
            next += 1;
        }
        found
    }

    pub fn implies(&self, first: &Term, second: &Term) -> bool {
        self.entailed(&[first]).iter().any(|term| term.id == second.id)
    }

    /// Whether one being true says that the other is, or may well be, true too. Terms of different subclasses
    /// overlap only where the taxonomy says so.
    pub fn overlap(&self, first: &Term, second: &Term) -> bool {
        let reaches = |from: &Term, to: &Term| {
            let linked = |term: &&Term| term.id == to.id || Relation::between(term, to) == Relation::Overlaps;
            self.entailed(&[from]).iter().any(linked)
        };
        let subclass = self.subclass_of(first);
        let by_subclass = first.subclass == second.subclass
            && (!subclass.exclusive || subclass.close_neighbours && self.are_neighbours(first, second));
        by_subclass && Relation::between(first, second) != Relation::Excludes
            || reaches(first, second)
            || reaches(second, first)
    }

    /// Whether the two can be offered together, since a shot that is labelled with one is not the other.
    pub fn excludes(&self, first: &Term, second: &Term) -> bool {
        let across = || {
            if first.implies.is_empty() && second.implies.is_empty() {
                return self.clash(first, second);
            }
            let others = self.entailed(&[second]);
            self.entailed(&[first]).iter().any(|one| others.iter().any(|other| self.clash(one, other)))
        };
        (first.subclass == second.subclass || across()) && !self.overlap(first, second)
    }

    pub fn all_exclude(&self, terms: &[&Term]) -> bool {
        (1..terms.len()).all(|at| terms[..at].iter().all(|other| self.excludes(other, terms[at])))
    }

    fn are_neighbours(&self, first: &Term, second: &Term) -> bool {
        let is_pair = |pair: &[Term]| {
            [[first.id, second.id], [second.id, first.id]].contains(&[pair[0].id, pair[1].id])
        };
        self.subclass_of(first).ordered && self.terms_of(first.subclass).windows(2).any(is_pair)
    }

    /// Whether no shot can have both labels, whatever else they imply.
    fn clash(&self, first: &Term, second: &Term) -> bool {
        Relation::between(first, second) == Relation::Excludes
            || first.subclass == second.subclass
                && !self.subclass_of(first).mixable
                && !self.are_neighbours(first, second)
                && !self.overlap(first, second)
    }

    /// What follows for a pair from everything that has been stated.
    pub fn relation(&self, first: &Term, second: &Term) -> Relation {
        match (self.implies(first, second), self.implies(second, first)) {
            (true, _) => Relation::Implies,
            (_, true) => Relation::ImpliedBy,
            _ if self.overlap(first, second) => Relation::Overlaps,
            _ if self.excludes(first, second) => Relation::Excludes,
            _ => Relation::None,
        }
    }

    /// Two of these terms, or of those that they imply, that cannot both be true.
    pub fn contradiction<'a>(&'a self, terms: &[&'a Term]) -> Option<(&'a Term, &'a Term)> {
        let all = self.entailed(terms);
        all.iter().enumerate().find_map(|(at, &first)| {
            Some((first, *all[at + 1..].iter().find(|second| self.clash(first, second))?))
        })
    }
}
