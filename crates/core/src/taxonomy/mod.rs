//! Categories, their subclasses (the dimensions along which terms differ), and terms.
//!
//! Items name categories and terms by their text, as benchmark files do.

mod complete;
mod edit;
mod follow;
mod merge;
mod misspelt;
mod propose;
mod reading;
mod relations;
mod wording;

use std::{collections::HashMap, sync::OnceLock};

use serde::{Deserialize, Serialize};

pub use self::{
    edit::{Edited, TaxonomyEdit, TaxonomyError},
    propose::propose,
    reading::{Part, Reading, yes_no_key},
    relations::Relation,
    wording::{is_negated, yes_no_stem},
};
use crate::{
    id::{CategoryId, RawId, SourceId, SubclassId, TermId},
    text::fold,
    time::Nanos,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Category {
    pub id: CategoryId,
    pub position: u32,
    pub name: String,
    pub definition: String,
    /// How to ask for a choice among terms of several subclasses. See [`Taxonomy::category_question`].
    pub question: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Subclass {
    pub id: SubclassId,
    pub category: CategoryId,
    pub position: u32,
    pub name: String,
    pub definition: String,
    /// Whether a shot has at most one of its terms, but for pairs that are marked as overlapping.
    pub exclusive: bool,
    /// Of an exclusive one: a shot can mix its terms, as it can mix sources of light, but one is usually the main one.
    pub mixable: bool,
    /// Its terms are steps on a scale, in their order. A shot may lie between two neighbours.
    pub ordered: bool,
    /// Of a scale: neighbours are too close to tell apart, so they are never offered together.
    pub close_neighbours: bool,
    /// How to ask for a choice among its terms. See [`Taxonomy::subclass_question`].
    pub question: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Term {
    pub id: TermId,
    pub subclass: SubclassId,
    pub position: u32,
    pub name: String,
    pub definition: String,
    /// Other spellings that mean this term.
    pub aliases: Vec<String>,
    pub examples: Vec<ExampleFrame>,
    /// Terms of the same category that are true whenever this one is.
    pub implies: Vec<TermId>,
    /// Terms of the same category that can be true together with this one. Either term may list the other.
    pub overlaps: Vec<TermId>,
    /// Terms of the same category that are never true together with this one. Either term may list the other.
    pub excludes: Vec<TermId>,
    /// How to ask whether it is true of a shot. See [`Taxonomy::term_question`].
    pub question: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct ExampleFrame {
    pub source: SourceId,
    pub at_ns: Nanos,
}

// Ids derive from names, so two people who import one taxonomy have the same one.

impl Category {
    pub fn named(name: &str, position: u32) -> Self {
        let id = RawId::derive(&[b"category", fold(name).as_bytes()]).into();
        Self { id, position, name: name.to_owned(), ..Self::default() }
    }
}

impl Subclass {
    pub fn named(category: CategoryId, name: &str, position: u32) -> Self {
        let id = RawId::derive(&[b"subclass", &category.0.0, fold(name).as_bytes()]).into();
        Self { id, category, position, name: name.to_owned(), exclusive: true, ..Self::default() }
    }
}

impl Term {
    pub fn named(subclass: &Subclass, name: &str, position: u32) -> Self {
        let id = RawId::derive(&[b"term", &subclass.category.0.0, fold(name).as_bytes()]).into();
        Self { id, subclass: subclass.id, position, name: name.to_owned(), ..Self::default() }
    }

    fn links_mut(&mut self) -> [&mut Vec<TermId>; 3] {
        [&mut self.implies, &mut self.overlaps, &mut self.excludes]
    }
}

impl Subclass {
    /// The name as it reads in a sentence: `light_source` is "light source".
    pub fn label(&self) -> String {
        self.name.replace('_', " ")
    }
}

/// The whole taxonomy, each list in its order, with look-ups by name.
#[derive(Clone, Debug, Default)]
pub struct Taxonomy {
    categories: Vec<Category>,
    subclasses: Vec<Subclass>,
    terms: Vec<Term>,
    category_by_name: HashMap<String, usize>,
    category_by_id: HashMap<CategoryId, usize>,
    subclass_by_id: HashMap<SubclassId, usize>,
    term_by_id: HashMap<TermId, usize>,
    term_by_name: HashMap<(CategoryId, String), usize>,
    term_by_question: OnceLock<HashMap<(CategoryId, String), usize>>,
    lender: Option<&'static Taxonomy>,
}

impl Taxonomy {
    /// Leaves out whatever has lost its parent.
    pub fn new(mut categories: Vec<Category>, mut subclasses: Vec<Subclass>, mut terms: Vec<Term>) -> Self {
        categories.sort_by_key(|category| (category.position, category.id));
        let category_by_id: HashMap<_, usize> =
            categories.iter().map(|category| category.id).zip(0..).collect();
        subclasses.retain(|subclass| category_by_id.contains_key(&subclass.category));
        subclasses.sort_by_key(|subclass| (subclass.category, subclass.position, subclass.id));
        let subclass_by_id: HashMap<_, usize> =
            subclasses.iter().map(|subclass| subclass.id).zip(0..).collect();
        terms.retain(|term| subclass_by_id.contains_key(&term.subclass));
        terms.sort_by_key(|term| (term.subclass, term.position, term.id));

        let category_by_name = categories.iter().map(|category| fold(&category.name)).zip(0..).collect();
        let term_by_id = terms.iter().map(|term| term.id).zip(0..).collect();
        let aliases =
            terms.iter().zip(0..).flat_map(|(term, at)| term.aliases.iter().map(move |alias| (alias, at)));
        // Names come last, so that they win over another term's alias.
        let term_by_name = aliases
            .chain(terms.iter().map(|term| &term.name).zip(0..))
            .map(|(name, at): (_, usize)| {
                ((subclasses[subclass_by_id[&terms[at].subclass]].category, spelling(name)), at)
            })
            .collect();
        Self {
            categories,
            subclasses,
            terms,
            category_by_name,
            category_by_id,
            subclass_by_id,
            term_by_id,
            term_by_name,
            ..Self::default()
        }
    }

    /// What this one becomes, with the same wording to fall back on.
    fn with(&self, categories: Vec<Category>, subclasses: Vec<Subclass>, terms: Vec<Term>) -> Self {
        Self { lender: self.lender, ..Self::new(categories, subclasses, terms) }
    }

    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    pub fn subclasses(&self) -> &[Subclass] {
        &self.subclasses
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub fn category(&self, name: &str) -> Option<&Category> {
        self.category_by_name.get(&fold(name)).map(|&at| &self.categories[at])
    }

    pub fn subclasses_of(&self, category: CategoryId) -> &[Subclass] {
        run_of(&self.subclasses, category, |subclass| subclass.category)
    }

    pub fn terms_of(&self, subclass: SubclassId) -> &[Term] {
        run_of(&self.terms, subclass, |term| term.subclass)
    }

    pub fn terms_in(&self, category: CategoryId) -> impl Iterator<Item = &Term> {
        self.subclasses_of(category).iter().flat_map(|subclass| self.terms_of(subclass.id))
    }

    /// Whether the category of this name has any term, without which its options cannot be checked.
    pub fn covers(&self, category: &str) -> bool {
        self.category(category).is_some_and(|category| self.terms_in(category.id).next().is_some())
    }

    /// `subclass` must come from this taxonomy.
    pub fn category_of(&self, subclass: &Subclass) -> &Category {
        &self.categories[self.category_by_id[&subclass.category]]
    }

    /// `term` must come from this taxonomy.
    pub fn subclass_of(&self, term: &Term) -> &Subclass {
        &self.subclasses[self.subclass_by_id[&term.subclass]]
    }

    pub fn subclass_by_id(&self, id: SubclassId) -> Option<&Subclass> {
        self.subclass_by_id.get(&id).map(|&at| &self.subclasses[at])
    }

    pub fn term_by_id(&self, id: TermId) -> Option<&Term> {
        self.term_by_id.get(&id).map(|&at| &self.terms[at])
    }

    /// The term with this name or alias.
    pub fn term(&self, category: CategoryId, text: &str) -> Option<&Term> {
        self.term_by_name.get(&(category, spelling(text))).map(|&at| &self.terms[at])
    }
}

/// The form in which a term is looked up. An option may end in a full stop.
pub fn spelling(text: &str) -> String {
    fold(text.trim_end().trim_end_matches(['.', '。']))
}

fn run_of<T, K: Ord>(sorted: &[T], wanted: K, key: impl Fn(&T) -> K) -> &[T] {
    &sorted[sorted.partition_point(|one| key(one) < wanted)..sorted.partition_point(|one| key(one) <= wanted)]
}
