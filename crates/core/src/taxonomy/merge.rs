//! Bringing an imported taxonomy into a project's own.

use std::collections::{HashMap, HashSet};

use super::{Category, Subclass, Taxonomy, Term, spelling};
use crate::{
    id::{CategoryId, RawId},
    text::fold,
};

impl Taxonomy {
    /// As [`Self::merged_with`], but in the categories that `incoming` has, only its subclasses and terms remain.
    pub fn replaced_by(&self, incoming: &Taxonomy) -> Taxonomy {
        let (Taxonomy { categories, mut subclasses, mut terms, .. }, listed) = self.merge(incoming);
        subclasses
            .retain(|subclass| listed.contains(&subclass.id.0) || !listed.contains(&subclass.category.0));
        terms.retain(|term| listed.contains(&term.id.0) || !listed.contains(&term.subclass.0));
        self.with(categories, subclasses, terms).without_ambiguous_aliases()
    }

    /// Matches by name, and terms by alias too. Where `incoming` says something it wins; what it is silent about
    /// stays, so importing a bare list of terms keeps their definitions and relations.
    pub fn merged_with(&self, incoming: &Taxonomy) -> Taxonomy {
        self.merge(incoming).0.without_ambiguous_aliases()
    }

    /// The categories that `project` has no subclasses for, under their own names or as it has renamed them.
    pub fn new_to(&self, project: &Taxonomy) -> Taxonomy {
        let is_new = |theirs: &&Category| {
            let ids = [Some(theirs.id), project.category(&theirs.name).map(|ours| ours.id)];
            ids.into_iter().flatten().all(|id| project.subclasses_of(id).is_empty())
        };
        self.with(
            self.categories.iter().filter(is_new).cloned().collect(),
            self.subclasses.clone(),
            self.terms.clone(),
        )
    }

    /// Our term that is the same as one of theirs: by its name, or else by an alias on either side, unless they
    /// have another term of our term's name.
    fn counterpart(&self, category: CategoryId, theirs: &Term, incoming: &Taxonomy) -> Option<&Term> {
        let their_category = incoming.subclass_of(theirs).category;
        let mut ours =
            std::iter::once(&theirs.name).chain(&theirs.aliases).filter_map(|name| self.term(category, name));
        ours.find(|ours| {
            incoming.term(their_category, &ours.name).is_none_or(|namesake| namesake.id == theirs.id)
        })
    }

    fn without_ambiguous_aliases(self) -> Taxonomy {
        let mut terms = self.terms.clone();
        for term in &mut terms {
            let (id, category, name) = (term.id, self.subclass_of(term).category, spelling(&term.name));
            term.aliases.retain(|alias| {
                spelling(alias) != name && self.term(category, alias).is_some_and(|meant| meant.id == id)
            });
        }
        self.with(self.categories.clone(), self.subclasses.clone(), terms)
    }

    /// Also gives the ids, as they are afterwards, of all that `incoming` lists.
    fn merge(&self, incoming: &Taxonomy) -> (Taxonomy, HashSet<RawId>) {
        let mut listed = HashSet::new();
        let mut categories: HashMap<_, _> = self.categories.iter().map(|one| (one.id, one.clone())).collect();
        let mut subclasses: HashMap<_, _> = self.subclasses.iter().map(|one| (one.id, one.clone())).collect();
        let mut terms: HashMap<_, _> = self.terms.iter().map(|one| (one.id, one.clone())).collect();
        let mut local_ids = HashMap::new();
        let mut vacated = HashSet::new();
        let end = self.categories.last().map_or(0, |last| last.position + 1);

        for theirs in &incoming.categories {
            let mut category = self.category(&theirs.name).cloned().unwrap_or_else(|| Category {
                id: unused(theirs.id, |id| categories.contains_key(id)),
                position: end + theirs.position,
                ..theirs.clone()
            });
            prefer(&mut category.definition, &theirs.definition);
            prefer(&mut category.question, &theirs.question);
            let known: HashMap<_, _> =
                self.subclasses_of(category.id).iter().map(|one| (fold(&one.label()), one)).collect();
            let end = self.subclasses_of(category.id).last().map_or(0, |last| last.position + 1);
            for theirs in incoming.subclasses_of(theirs.id) {
                let mut subclass =
                    known.get(&fold(&theirs.label())).copied().cloned().unwrap_or_else(|| Subclass {
                        id: unused(theirs.id, |id| subclasses.contains_key(id)),
                        category: category.id,
                        position: end + theirs.position,
                        ..theirs.clone()
                    });
                prefer(&mut subclass.definition, &theirs.definition);
                prefer(&mut subclass.question, &theirs.question);
                (subclass.exclusive, subclass.mixable) = (theirs.exclusive, theirs.mixable);
                let is_scale = theirs.ordered;
                if is_scale {
                    (subclass.ordered, subclass.close_neighbours) = (true, theirs.close_neighbours);
                }
                // A scale takes the file's order.
                let last = self.terms_of(subclass.id).last().filter(|_| !is_scale);
                let end = last.map_or(0, |last| last.position + 1);
                for theirs in incoming.terms_of(theirs.id) {
                    let named = self
                        .counterpart(category.id, theirs, incoming)
                        .filter(|ours| !listed.contains(&ours.id.0));
                    let mut term = named.cloned().unwrap_or_else(|| Term {
                        id: unused(theirs.id, |id| terms.contains_key(id)),
                        name: theirs.name.clone(),
                        ..Term::default()
                    });
                    if term.subclass != subclass.id || is_scale {
                        vacated.insert(term.subclass);
                        (term.subclass, term.position) = (subclass.id, end + theirs.position);
                    }
                    prefer(&mut term.question, &theirs.question);
                    prefer(&mut term.definition, &theirs.definition);
                    add_new(&mut term.aliases, std::iter::once(&theirs.name).chain(&theirs.aliases).cloned());
                    listed.insert(term.id.0);
                    local_ids.insert(theirs.id, term.id);
                    terms.insert(term.id, term);
                }
                listed.insert(subclass.id.0);
                subclasses.insert(subclass.id, subclass);
            }
            listed.insert(category.id.0);
            categories.insert(category.id, category);
        }
        // What the file says of a pair replaces what we said.
        for theirs in &incoming.terms {
            let linked = theirs.implies.iter().chain(&theirs.overlaps).chain(&theirs.excludes);
            for (&one, &other) in linked.filter_map(|id| local_ids.get(&theirs.id).zip(local_ids.get(id))) {
                for (from, to) in [(one, other), (other, one)] {
                    terms
                        .get_mut(&from)
                        .into_iter()
                        .flat_map(Term::links_mut)
                        .for_each(|list| list.retain(|id| *id != to));
                }
            }
        }
        for theirs in &incoming.terms {
            let Some(term) = local_ids.get(&theirs.id).and_then(|id| terms.get_mut(id)) else { continue };
            for (ours, theirs) in
                term.links_mut().into_iter().zip([&theirs.implies, &theirs.overlaps, &theirs.excludes])
            {
                add_new(ours, theirs.iter().filter_map(|id| local_ids.get(id).copied()));
            }
        }
        let inhabited: HashSet<_> = terms.values().map(|term| term.subclass).collect();
        subclasses.retain(|id, _| inhabited.contains(id) || !vacated.contains(id));
        let (categories, subclasses) =
            (categories.into_values().collect(), subclasses.into_values().collect());
        (self.with(categories, subclasses, terms.into_values().collect()), listed)
    }
}

/// A renamed record keeps the id that its old name gave it, so a newcomer of that name needs another.
pub(super) fn unused<Id: Copy + From<RawId> + Into<RawId>>(mut id: Id, taken: impl Fn(&Id) -> bool) -> Id {
    while taken(&id) {
        id = RawId::derive(&[&id.into().0]).into();
    }
    id
}

fn prefer(ours: &mut String, theirs: &str) {
    if !theirs.is_empty() {
        theirs.clone_into(ours);
    }
}

pub(super) fn add_new<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for one in more {
        if !list.contains(&one) {
            list.push(one);
        }
    }
}
