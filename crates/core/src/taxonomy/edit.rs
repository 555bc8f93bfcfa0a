//! The changes that a person can make to a taxonomy.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{
    Category, ExampleFrame, Relation, Subclass, Taxonomy, Term, follow,
    merge::{add_new, unused},
    spelling,
};
use crate::{
    id::{CategoryId, SubclassId, TermId},
    item::Item,
    text::fold,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum TaxonomyEdit {
    AddCategory { name: String },
    RenameCategory { category: CategoryId, name: String },
    DefineCategory { category: CategoryId, definition: String },
    WordCategory { category: CategoryId, question: String },
    RemoveCategory { category: CategoryId },
    AddSubclass { category: CategoryId, name: String },
    RenameSubclass { subclass: SubclassId, name: String },
    DefineSubclass { subclass: SubclassId, definition: String },
    SetExclusive { subclass: SubclassId, exclusive: bool },
    SetMixable { subclass: SubclassId, mixable: bool },
    SetScale { subclass: SubclassId, ordered: bool, close_neighbours: bool },
    WordSubclass { subclass: SubclassId, question: String },
    RemoveSubclass { subclass: SubclassId },
    AddTerm { subclass: SubclassId, name: String },
    RenameTerm { term: TermId, name: String },
    DefineTerm { term: TermId, definition: String },
    WordTerm { term: TermId, question: String },
    SwapTerms { term: TermId, other: TermId },
    SetAliases { term: TermId, aliases: Vec<String> },
    SetExamples { term: TermId, examples: Vec<ExampleFrame> },
    MoveTerm { term: TermId, to: SubclassId },
    MergeTerm { term: TermId, into: TermId },
    RemoveTerm { term: TermId },
    Relate { term: TermId, other: TermId, relation: Relation },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TaxonomyError {
    #[error("A name cannot be empty.")]
    EmptyName,
    #[error("“{0}” is there already. Choose another name.")]
    NameTaken(String),
    #[error("“{text}” already means the term “{term}”. Choose another spelling, or merge the two terms.")]
    SpellingTaken { text: String, term: String },
    #[error("That question already asks about “{0}”. Word this one differently.")]
    QuestionTaken(String),
    #[error("That part of the taxonomy has been removed.")]
    Gone,
    #[error("Choose another term or subclass of the same category.")]
    NotAPair,
    #[error(
        "“{0}” would imply both “{1}” and “{2}”, which exclude each other. Mark those two as overlapping first."
    )]
    Contradiction(String, String, String),
    #[error("“{0}” already implies “{1}”. If each implies the other, merge them.")]
    Circular(String, String),
}

/// A taxonomy after an edit.
pub struct Edited {
    pub taxonomy: Taxonomy,
    /// What the history calls it.
    pub label: String,
}

type Result<T> = std::result::Result<T, TaxonomyError>;

impl TaxonomyEdit {
    pub fn apply(&self, before: &Taxonomy) -> Result<Edited> {
        let mut draft = Draft {
            before,
            categories: before.categories.clone(),
            subclasses: before.subclasses.clone(),
            terms: before.terms.clone(),
        };
        let label = draft.edit(self)?;
        let Draft { categories, subclasses, terms, .. } = draft;
        let mut taxonomy = before.with(categories, subclasses, terms);
        for term in &mut taxonomy.terms {
            let id = term.id;
            for list in term.links_mut() {
                list.retain(|other| *other != id && taxonomy.term_by_id.contains_key(other));
            }
        }
        if matches!(
            self,
            Self::Relate { relation: Relation::Implies | Relation::ImpliedBy | Relation::Excludes, .. }
        ) {
            let sound = |term: &&Term| {
                before.term_by_id(term.id).is_some_and(|old| before.contradiction(&[old]).is_none())
            };
            for term in taxonomy.terms.iter().filter(sound) {
                if let Some((one, other)) = taxonomy.contradiction(&[term]) {
                    return Err(TaxonomyError::Contradiction(
                        term.name.clone(),
                        one.name.clone(),
                        other.name.clone(),
                    ));
                }
            }
        }
        Ok(Edited { taxonomy, label })
    }

    /// The item as it must read after this edit, if that differs.
    pub fn follow(&self, item: &Item, before: &Taxonomy, after: &Taxonomy) -> Option<Item> {
        follow::follow(self, item, before, after).filter(|followed| followed != item)
    }
}

struct Draft<'a> {
    before: &'a Taxonomy,
    categories: Vec<Category>,
    subclasses: Vec<Subclass>,
    terms: Vec<Term>,
}

impl Draft<'_> {
    fn edit(&mut self, edit: &TaxonomyEdit) -> Result<String> {
        use TaxonomyEdit::*;
        Ok(match edit {
            AddCategory { name } => {
                let position = self.categories.last().map_or(0, |last| last.position + 1);
                let mut category = Category::named(&self.category_name(name, None)?, position);
                category.id = unused(category.id, |id| self.categories.iter().any(|one| one.id == *id));
                self.categories.push(category);
                format!("Add the category “{}”", name.trim())
            }
            RenameCategory { category, name } => {
                let name = self.category_name(name, Some(*category))?;
                renamed(&mut self.category(*category)?.name, name)
            }
            DefineCategory { category, definition } => {
                let category = self.category(*category)?;
                defined(&category.name, &mut category.definition, definition)
            }
            WordCategory { category, question } => {
                let category = self.category(*category)?;
                worded(&category.name, &mut category.question, question)
            }
            RemoveCategory { category } => {
                let label = format!("Remove the category “{}”", self.category(*category)?.name);
                self.categories.retain(|one| one.id != *category);
                label
            }
            AddSubclass { category, name } => {
                self.category(*category)?;
                let position =
                    self.before.subclasses_of(*category).last().map_or(0, |last| last.position + 1);
                let mut subclass =
                    Subclass::named(*category, &self.subclass_name(*category, name, None)?, position);
                subclass.id = unused(subclass.id, |id| self.before.subclass_by_id(*id).is_some());
                self.subclasses.push(subclass);
                format!("Add the subclass “{}”", name.trim())
            }
            RenameSubclass { subclass, name } => {
                let category = self.subclass(*subclass)?.category;
                let name = self.subclass_name(category, name, Some(*subclass))?;
                renamed(&mut self.subclass(*subclass)?.name, name)
            }
            DefineSubclass { subclass, definition } => {
                let subclass = self.subclass(*subclass)?;
                defined(&subclass.name, &mut subclass.definition, definition)
            }
            SetExclusive { subclass, exclusive } => {
                let subclass = self.subclass(*subclass)?;
                subclass.exclusive = *exclusive;
                format!("Make “{}” {}exclusive", subclass.name, if *exclusive { "" } else { "not " })
            }
            SetMixable { subclass, mixable } => {
                let subclass = self.subclass(*subclass)?;
                subclass.mixable = *mixable;
                format!("Let {} shot mix the terms of “{}”", if *mixable { "a" } else { "no" }, subclass.name)
            }
            SetScale { subclass, ordered, close_neighbours } => {
                let subclass = self.subclass(*subclass)?;
                (subclass.ordered, subclass.close_neighbours) = (*ordered, *ordered && *close_neighbours);
                format!("Change whether “{}” is a scale, and how fine", subclass.name)
            }
            WordSubclass { subclass, question } => {
                let subclass = self.subclass(*subclass)?;
                worded(&subclass.name, &mut subclass.question, question)
            }
            RemoveSubclass { subclass } => {
                let label = format!("Remove the subclass “{}”", self.subclass(*subclass)?.name);
                self.subclasses.retain(|one| one.id != *subclass);
                label
            }
            AddTerm { subclass, name } => {
                let subclass = self.subclass(*subclass)?.clone();
                let name = self.term_spelling(subclass.category, name, None)?;
                let mut term = Term::named(&subclass, &name, self.end_of(subclass.id));
                term.id = unused(term.id, |id| self.before.term_by_id(*id).is_some());
                self.terms.push(term);
                format!("Add the term “{name}”")
            }
            RenameTerm { term, name } => {
                let name = self.term_spelling(self.category_of(*term)?, name, Some(*term))?;
                let term = self.term(*term)?;
                term.aliases.retain(|alias| spelling(alias) != spelling(&name));
                renamed(&mut term.name, name)
            }
            DefineTerm { term, definition } => {
                let term = self.term(*term)?;
                defined(&term.name, &mut term.definition, definition)
            }
            WordTerm { term, question } => {
                let asked = self.before.term_asked_by(self.category_of(*term)?, question);
                if let Some(other) = asked.filter(|other| other.id != *term) {
                    return Err(TaxonomyError::QuestionTaken(other.name.clone()));
                }
                let term = self.term(*term)?;
                worded(&term.name, &mut term.question, question)
            }
            SwapTerms { term, other } => self.swap(*term, *other)?,
            SetAliases { term, aliases } => {
                let category = self.category_of(*term)?;
                let aliases = aliases.iter().filter(|alias| !spelling(alias).is_empty());
                let aliases: Vec<_> = aliases
                    .map(|alias| self.term_spelling(category, alias, Some(*term)))
                    .collect::<Result<_>>()?;
                let term = self.term(*term)?;
                term.aliases.clear();
                add_new(
                    &mut term.aliases,
                    aliases.into_iter().filter(|alias| spelling(alias) != spelling(&term.name)),
                );
                format!("Change the aliases of “{}”", term.name)
            }
            SetExamples { term, examples } => {
                let term = self.term(*term)?;
                term.examples.clear();
                add_new(&mut term.examples, examples.iter().copied());
                format!("Change the example frames of “{}”", term.name)
            }
            MoveTerm { term, to } => {
                let (home, position) = (self.subclass(*to)?.clone(), self.end_of(*to));
                if home.category != self.category_of(*term)? || self.term(*term)?.subclass == *to {
                    return Err(TaxonomyError::NotAPair);
                }
                let term = self.term(*term)?;
                (term.subclass, term.position) = (*to, position);
                format!("Move “{}” to “{}”", term.name, home.name)
            }
            MergeTerm { term, into } => self.merge(*term, *into)?,
            RemoveTerm { term } => {
                let label = format!("Remove the term “{}”", self.term(*term)?.name);
                self.terms.retain(|one| one.id != *term);
                label
            }
            Relate { term, other, relation } => self.relate(*term, *other, *relation)?,
        })
    }

    /// Numbers the whole subclass afresh, since a merge can leave two terms with one position.
    fn swap(&mut self, first: TermId, second: TermId) -> Result<String> {
        let mut order: Vec<_> =
            self.before.terms_of(self.term(first)?.subclass).iter().map(|term| term.id).collect();
        let place = |wanted| order.iter().position(|&id| id == wanted).ok_or(TaxonomyError::NotAPair);
        let (one, other) = (place(first)?, place(second)?);
        order.swap(one, other);
        let positions: HashMap<_, _> = order.into_iter().zip(0..).collect();
        for term in &mut self.terms {
            term.position = positions.get(&term.id).copied().unwrap_or(term.position);
        }
        Ok(format!("Move “{}” along its scale", self.term(first)?.name))
    }

    /// The merged term lives on as an alias, so a later import of the old spelling still reads.
    fn merge(&mut self, term: TermId, into: TermId) -> Result<String> {
        self.pair(term, into)?;
        let gone = self.term(term)?.clone();
        self.terms.retain(|one| one.id != term);
        for list in self.terms.iter_mut().flat_map(Term::links_mut) {
            if list.contains(&term) {
                add_new(list, [into]);
            }
        }
        let kept = self.term(into)?;
        let label = format!("Merge “{}” into “{}”", gone.name, kept.name);
        add_new(&mut kept.aliases, std::iter::once(gone.name).chain(gone.aliases));
        add_new(&mut kept.examples, gone.examples);
        add_new(&mut kept.implies, gone.implies);
        add_new(&mut kept.overlaps, gone.overlaps);
        add_new(&mut kept.excludes, gone.excludes);
        if kept.definition.is_empty() {
            kept.definition = gone.definition;
        }
        Ok(label)
    }

    fn relate(&mut self, first: TermId, second: TermId, relation: Relation) -> Result<String> {
        self.pair(first, second)?;
        let (from, to) = if relation == Relation::ImpliedBy { (second, first) } else { (first, second) };
        for (one, other) in [(from, to), (to, from)] {
            self.term(one)?.links_mut().into_iter().for_each(|list| list.retain(|id| *id != other));
        }
        let (from_name, to_name) = (self.term(from)?.name.clone(), self.term(to)?.name.clone());
        Ok(match relation {
            Relation::None => format!("Unlink “{from_name}” and “{to_name}”"),
            Relation::Overlaps => {
                self.term(from)?.overlaps.push(to);
                format!("Let “{from_name}” overlap “{to_name}”")
            }
            Relation::Excludes => {
                self.term(from)?.excludes.push(to);
                format!("Let “{from_name}” exclude “{to_name}”")
            }
            Relation::Implies | Relation::ImpliedBy => {
                let onward: Vec<_> = self
                    .term(to)?
                    .implies
                    .clone()
                    .into_iter()
                    .filter_map(|id| self.before.term_by_id(id))
                    .collect();
                if self.before.entailed(&onward).iter().any(|term| term.id == from) {
                    return Err(TaxonomyError::Circular(to_name, from_name));
                }
                self.term(from)?.implies.push(to);
                format!("Let “{from_name}” imply “{to_name}”")
            }
        })
    }

    fn pair(&self, first: TermId, second: TermId) -> Result<()> {
        let is_pair = first != second && self.category_of(first)? == self.category_of(second)?;
        is_pair.then_some(()).ok_or(TaxonomyError::NotAPair)
    }

    fn category(&mut self, id: CategoryId) -> Result<&mut Category> {
        self.categories.iter_mut().find(|one| one.id == id).ok_or(TaxonomyError::Gone)
    }

    fn subclass(&mut self, id: SubclassId) -> Result<&mut Subclass> {
        self.subclasses.iter_mut().find(|one| one.id == id).ok_or(TaxonomyError::Gone)
    }

    fn term(&mut self, id: TermId) -> Result<&mut Term> {
        self.terms.iter_mut().find(|one| one.id == id).ok_or(TaxonomyError::Gone)
    }

    fn category_of(&self, term: TermId) -> Result<CategoryId> {
        Ok(self.before.subclass_of(self.before.term_by_id(term).ok_or(TaxonomyError::Gone)?).category)
    }

    fn end_of(&self, subclass: SubclassId) -> u32 {
        self.before.terms_of(subclass).last().map_or(0, |last| last.position + 1)
    }

    fn category_name(&self, name: &str, own: Option<CategoryId>) -> Result<String> {
        match self.before.category(name).filter(|other| Some(other.id) != own) {
            Some(other) => Err(TaxonomyError::NameTaken(other.name.clone())),
            None => tidy(name),
        }
    }

    fn subclass_name(&self, category: CategoryId, name: &str, own: Option<SubclassId>) -> Result<String> {
        let same = |other: &&Subclass| {
            Some(other.id) != own && fold(&other.label()) == fold(&name.replace('_', " "))
        };
        match self.before.subclasses_of(category).iter().find(same) {
            Some(other) => Err(TaxonomyError::NameTaken(other.name.clone())),
            None => tidy(name),
        }
    }

    fn term_spelling(&self, category: CategoryId, text: &str, own: Option<TermId>) -> Result<String> {
        match self.before.term(category, text).filter(|other| Some(other.id) != own) {
            Some(other) => {
                Err(TaxonomyError::SpellingTaken { text: text.trim().into(), term: other.name.clone() })
            }
            None => tidy(text),
        }
    }
}

fn tidy(name: &str) -> Result<String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if spelling(&name).is_empty() { Err(TaxonomyError::EmptyName) } else { Ok(name) }
}

fn renamed(name: &mut String, new: String) -> String {
    let old = std::mem::replace(name, new);
    format!("Rename “{old}” to “{name}”")
}

fn worded(name: &str, question: &mut String, new: &str) -> String {
    *question = new.split_whitespace().collect::<Vec<_>>().join(" ");
    format!("Word the question about “{name}”")
}

fn defined(name: &str, definition: &mut String, new: &str) -> String {
    new.trim().clone_into(definition);
    format!("Define “{name}”")
}
