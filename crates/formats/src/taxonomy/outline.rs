//! A taxonomy while a file is being read, when terms still refer to each other by name.

use std::collections::HashMap;

use clipwright_core::{
    id::{CategoryId, SubclassId, TermId},
    taxonomy::{Category, Subclass, Taxonomy, Term, spelling},
    text::{excerpt, excess},
};

use crate::{FormatError, error::Warnings};

#[derive(Default)]
pub struct Outline {
    categories: HashMap<CategoryId, Category>,
    subclasses: HashMap<SubclassId, Subclass>,
    terms: Vec<TermEntry>,
    by_name: HashMap<(CategoryId, String), usize>,
}

pub struct TermEntry {
    pub term: Term,
    pub implies: Vec<String>,
    pub overlaps: Vec<String>,
    pub excludes: Vec<String>,
    category: CategoryId,
    line: Option<usize>,
}

impl Outline {
    pub fn has_category(&self, name: &str) -> bool {
        self.categories.contains_key(&Category::named(name, 0).id)
    }

    /// Finds or adds it.
    pub fn category(&mut self, name: &str) -> &mut Category {
        let category = Category::named(name.trim(), self.categories.len() as u32);
        self.categories.entry(category.id).or_insert(category)
    }

    pub fn find_subclass(&mut self, category: CategoryId, name: &str) -> Option<&mut Subclass> {
        self.subclasses.get_mut(&Subclass::named(category, name, 0).id)
    }

    /// Finds or adds it.
    pub fn subclass(&mut self, category: CategoryId, name: &str) -> &mut Subclass {
        let subclass = Subclass::named(category, name.trim(), self.subclasses.len() as u32);
        self.subclasses.entry(subclass.id).or_insert(subclass)
    }

    pub fn find_term(&mut self, category: CategoryId, name: &str) -> Option<&mut TermEntry> {
        self.by_name.get(&(category, spelling(name))).map(|&at| &mut self.terms[at])
    }

    /// A term has one subclass: with two, nothing would say which options it excludes.
    pub fn term(
        &mut self,
        subclass: SubclassId,
        name: &str,
        line: Option<usize>,
        warnings: &mut Warnings,
    ) -> Result<&mut TermEntry, FormatError> {
        let home = &self.subclasses[&subclass];
        let (category, place, name) = (home.category, &self.categories[&home.category].name, name.trim());
        let at = *self.by_name.entry((category, spelling(name))).or_insert(self.terms.len());
        match self.terms.get(at).map(|known| &self.subclasses[&known.term.subclass]) {
            None => {
                let term = Term::named(home, name, at as u32);
                self.terms.push(TermEntry {
                    term,
                    implies: Vec::new(),
                    overlaps: Vec::new(),
                    excludes: Vec::new(),
                    category,
                    line,
                });
            }
            Some(first) if first.id == subclass => {
                warnings.add(format!("“{}” in “{place}” lists “{name}” twice", home.name))
            }
            Some(first) => {
                let message = format!(
                    "in “{place}”, “{name}” is under both “{}” and “{}”. Keep it in one.",
                    first.name, home.name
                );
                return Err(FormatError { line, message });
            }
        }
        Ok(&mut self.terms[at])
    }

    fn refuse_long_texts(&self) -> Result<(), FormatError> {
        let categories =
            self.categories.values().map(|own| (None, [&own.name, &own.definition, &own.question], &[][..]));
        let subclasses =
            self.subclasses.values().map(|own| (None, [&own.name, &own.definition, &own.question], &[][..]));
        let terms = self.terms.iter().map(|TermEntry { term, line, .. }| {
            (*line, [&term.name, &term.definition, &term.question], &term.aliases[..])
        });
        for (line, [name, definition, question], aliases) in terms.chain(subclasses).chain(categories) {
            let texts =
                [("the name", name), ("the definition of", definition), ("the question about", question)];
            for (part, text) in texts.into_iter().chain(aliases.iter().map(|alias| ("an alias of", alias))) {
                if let Some(excess) = excess(text.len()) {
                    let message = format!("{part} “{}” {excess}. Shorten it.", excerpt(name, 40));
                    return Err(FormatError { line, message });
                }
            }
        }
        Ok(())
    }

    pub fn finish(mut self, warnings: &mut Warnings) -> Result<Taxonomy, FormatError> {
        self.refuse_long_texts()?;
        for (at, entry) in self.terms.iter().enumerate() {
            for alias in &entry.term.aliases {
                let meant = *self.by_name.entry((entry.category, spelling(alias))).or_insert(at);
                if meant != at {
                    let (one, other) = (&self.terms[meant].term.name, &entry.term.name);
                    let message =
                        format!("“{alias}” would mean both “{one}” and “{other}”. Keep it for one.");
                    return Err(FormatError { line: entry.line, message });
                }
            }
        }
        let mut terms = Vec::new();
        for entry in &self.terms {
            let mut resolve = |names: &[String]| -> Vec<TermId> {
                let found = names.iter().filter_map(|name| {
                    let at = self.by_name.get(&(entry.category, spelling(name)));
                    if at.is_none() {
                        let term = &entry.term.name;
                        warnings.add(format!("“{term}” is linked to “{name}”, which is not a term of its category; the link was left out"));
                    }
                    Some(self.terms[*at?].term.id).filter(|id| *id != entry.term.id)
                });
                found.collect()
            };
            terms.push(Term {
                implies: resolve(&entry.implies),
                overlaps: resolve(&entry.overlaps),
                excludes: resolve(&entry.excludes),
                ..entry.term.clone()
            });
        }
        let taxonomy = Taxonomy::new(
            self.categories.into_values().collect(),
            self.subclasses.into_values().collect(),
            terms,
        );
        for (entry, term) in
            self.terms.iter().filter_map(|entry| Some((entry, taxonomy.term_by_id(entry.term.id)?)))
        {
            if let Some(message) = ambiguity(term, &taxonomy) {
                return Err(FormatError { line: entry.line, message });
            }
        }
        Ok(taxonomy)
    }
}

fn ambiguity(term: &Term, taxonomy: &Taxonomy) -> Option<String> {
    let name = &term.name;
    let mut excluded = term.excludes.iter().filter_map(|&id| taxonomy.term_by_id(id));
    if let Some(other) = excluded.find(|other| taxonomy.overlap(term, other)) {
        return Some(format!(
            "“{name}” excludes “{}”, but other links let both be true. Keep one link.",
            other.name
        ));
    }
    let category = taxonomy.subclass_of(term).category;
    let asked = (!term.question.is_empty()).then(|| taxonomy.term_asked_by(category, &term.question))??;
    (asked.id != term.id)
        .then(|| format!("“{name}” and “{}” have the same question. Word each differently.", asked.name))
}

pub fn names(taxonomy: &Taxonomy, ids: &[TermId]) -> Vec<String> {
    ids.iter().filter_map(|&id| Some(taxonomy.term_by_id(id)?.name.clone())).collect()
}
