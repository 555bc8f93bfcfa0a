//! Categories, their subclasses (the dimensions along which terms differ), and terms.
//!
//! Items name categories and terms by their text, as benchmark files do.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::{
    id::{CategoryId, RawId, SourceId, SubclassId, TermId},
    item::Item,
    text::fold,
    time::Nanos,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Category {
    pub id: CategoryId,
    pub position: u32,
    pub name: String,
    pub definition: String,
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
}

/// The whole taxonomy, each list in its order, with look-ups by name.
#[derive(Clone, Debug, Default)]
pub struct Taxonomy {
    categories: Vec<Category>,
    subclasses: Vec<Subclass>,
    terms: Vec<Term>,
    category_by_name: HashMap<String, usize>,
    subclass_by_id: HashMap<SubclassId, usize>,
    term_by_name: HashMap<(CategoryId, String), usize>,
}

impl Taxonomy {
    pub fn new(mut categories: Vec<Category>, mut subclasses: Vec<Subclass>, mut terms: Vec<Term>) -> Self {
        categories.sort_by_key(|category| (category.position, category.id));
        subclasses.sort_by_key(|subclass| (subclass.category, subclass.position, subclass.id));
        terms.sort_by_key(|term| (term.subclass, term.position, term.id));
        let category_by_name = categories.iter().map(|category| fold(&category.name)).zip(0..).collect();
        let subclass_by_id: HashMap<_, usize> =
            subclasses.iter().map(|subclass| subclass.id).zip(0..).collect();
        terms.retain(|term| subclass_by_id.contains_key(&term.subclass));
        let names =
            terms.iter().map(|term| (subclasses[subclass_by_id[&term.subclass]].category, fold(&term.name)));
        let term_by_name = names.zip(0..).collect();
        Self { categories, subclasses, terms, category_by_name, subclass_by_id, term_by_name }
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

    /// `term` must come from this taxonomy.
    pub fn subclass_of(&self, term: &Term) -> &Subclass {
        &self.subclasses[self.subclass_by_id[&term.subclass]]
    }

    pub fn term(&self, category: CategoryId, text: &str) -> Option<&Term> {
        self.term_by_name.get(&(category, fold(text))).map(|&at| &self.terms[at])
    }

    /// An option's parts: the one term that it is, or else each piece of "Hard light, Top light".
    pub fn parts<'a>(&'a self, category: CategoryId, option: &'a str) -> Vec<Part<'a>> {
        if let Some(term) = self.term(category, option) {
            return vec![Part { text: option.trim(), term: Some(term) }];
        }
        let pieces = option.split([',', '，', '、', '،']).map(str::trim).filter(|text| !text.is_empty());
        pieces.map(|text| Part { text, term: self.term(category, text) }).collect()
    }

    /// Whether the terms of an item's options span more than one subclass, so that several can be true at once.
    pub fn mixes_dimensions(&self, item: &Item) -> bool {
        let Some(category) = self.category(&item.category) else { return false };
        let parts = item.options.iter().flat_map(|option| self.parts(category.id, &option.text));
        let mut subclasses = parts.filter_map(|part| Some(part.term?.subclass));
        subclasses.next().is_some_and(|first| subclasses.any(|other| other != first))
    }
}

/// A piece of an option's text, and the term that it names, if any.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    pub text: &'a str,
    pub term: Option<&'a Term>,
}

fn run_of<T, K: Ord>(sorted: &[T], wanted: K, key: impl Fn(&T) -> K) -> &[T] {
    &sorted[sorted.partition_point(|one| key(one) < wanted)..sorted.partition_point(|one| key(one) <= wanted)]
}
