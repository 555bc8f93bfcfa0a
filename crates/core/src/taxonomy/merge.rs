//! Bringing an imported taxonomy into a project's own.

use std::collections::{HashMap, HashSet};

use super::{Category, Subclass, Taxonomy, Term, spelling};
use crate::{id::RawId, text::fold};

impl Taxonomy {
    /// As [`Self::merged_with`], but in the categories that `incoming` has, only its subclasses and terms remain.
    pub fn replaced_by(&self, incoming: &Taxonomy) -> Taxonomy {
        let merged = self.merged_with(incoming);
        let theirs = |subclass: &Subclass| {
            let category = merged.categories.iter().find(|category| category.id == subclass.category)?;
            Some(incoming.category(&category.name)?.id)
        };
        let listed = |subclass: &&Subclass| {
            theirs(subclass).is_none_or(|category| {
                incoming
                    .subclasses_of(category)
                    .iter()
                    .any(|one| fold(&one.label()) == fold(&subclass.label()))
            })
        };
        let named = |term: &&Term| {
            theirs(merged.subclass_of(term)).is_none_or(|category| {
                incoming
                    .term(category, &term.name)
                    .is_some_and(|one| spelling(&one.name) == spelling(&term.name))
            })
        };
        let subclasses = merged.subclasses.iter().filter(listed).cloned().collect();
        Taxonomy::new(
            merged.categories.clone(),
            subclasses,
            merged.terms.iter().filter(named).cloned().collect(),
        )
    }

    /// Matches by name. Where `incoming` says something it wins; what it is silent about stays, so importing
    /// a bare list of terms keeps their definitions and relations.
    pub fn merged_with(&self, incoming: &Taxonomy) -> Taxonomy {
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
                subclass.exclusive = theirs.exclusive;
                let end = self.terms_of(subclass.id).last().map_or(0, |last| last.position + 1);
                for theirs in incoming.terms_of(theirs.id) {
                    let named = self
                        .term(category.id, &theirs.name)
                        .filter(|ours| spelling(&ours.name) == spelling(&theirs.name));
                    let mut term = named.cloned().unwrap_or_else(|| Term {
                        id: unused(theirs.id, |id| terms.contains_key(id)),
                        name: theirs.name.clone(),
                        ..Term::default()
                    });
                    if term.subclass != subclass.id {
                        vacated.insert(term.subclass);
                        (term.subclass, term.position) = (subclass.id, end + theirs.position);
                    }
                    prefer(&mut term.definition, &theirs.definition);
                    add_new(&mut term.aliases, theirs.aliases.iter().cloned());
                    local_ids.insert(theirs.id, term.id);
                    terms.insert(term.id, term);
                }
                subclasses.insert(subclass.id, subclass);
            }
            categories.insert(category.id, category);
        }
        for theirs in &incoming.terms {
            let Some(term) = local_ids.get(&theirs.id).and_then(|id| terms.get_mut(id)) else { continue };
            add_new(&mut term.implies, theirs.implies.iter().filter_map(|id| local_ids.get(id).copied()));
            add_new(&mut term.overlaps, theirs.overlaps.iter().filter_map(|id| local_ids.get(id).copied()));
        }
        let inhabited: HashSet<_> = terms.values().map(|term| term.subclass).collect();
        subclasses.retain(|id, _| inhabited.contains(id) || !vacated.contains(id));
        Taxonomy::new(
            categories.into_values().collect(),
            subclasses.into_values().collect(),
            terms.into_values().collect(),
        )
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
