//! Looking at the taxonomy and changing it, with the items that follow.

use std::collections::{HashMap, HashSet};

use clipwright_core::{
    id::{CategoryId, TermId},
    item::Item,
    taxonomy::{Category, Edited, Relation, Subclass, Taxonomy, TaxonomyEdit, Term},
    text::count,
};
use serde::Serialize;

use crate::{
    Project, Result,
    items::{Comparison, compare},
    project::Snapshot,
    taxonomy::files::write_taxonomy,
};

const MOST_EXAMPLES: usize = 30;
/// A matrix of more terms than this can be neither drawn nor read.
const LARGEST_MATRIX: usize = 80;

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct CategoryNode {
    pub category: Category,
    /// As it is asked, whether or not it has wording of its own. So too for subclasses and terms.
    pub question: String,
    pub items: usize,
    pub subclasses: Vec<SubclassNode>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct SubclassNode {
    pub subclass: Subclass,
    pub question: String,
    pub terms: Vec<TermNode>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct TermNode {
    pub term: Term,
    pub question: String,
    /// How many items name it, and in how many it is part of the answer.
    pub offered: usize,
    pub key: usize,
}

/// A pair of terms, read from the row to the column.
#[derive(Clone, Copy, Debug, Serialize, specta::Type)]
pub struct MatrixCell {
    pub stated: Relation,
    /// What follows from everything that has been stated.
    pub derived: Relation,
    /// They exclude each other as options, but a shot may be labelled with both.
    pub can_mix: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct EditPreview {
    pub label: String,
    /// Items that would be rewritten.
    pub changed: usize,
    /// How many of those would be left with too few options.
    pub become_drafts: usize,
    /// Items that name a term which would no longer be one.
    pub orphaned: usize,
    pub examples: Vec<Comparison>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Completion {
    /// The whole option, completed.
    pub text: String,
    pub subclass: String,
    pub definition: String,
}

impl Snapshot {
    pub fn taxonomy_tree(&self) -> Vec<CategoryNode> {
        let taxonomy = self.taxonomy();
        let mut uses: HashMap<TermId, (usize, usize)> = HashMap::new();
        let mut sizes: HashMap<CategoryId, usize> = HashMap::new();
        for item in self.items().iter().filter(|item| item.proposal.is_none()) {
            let Some(category) = taxonomy.category(&item.category) else { continue };
            *sizes.entry(category.id).or_default() += 1;
            for (term, key) in taxonomy.mentions(item) {
                let (offered, keys) = uses.entry(term).or_default();
                *offered += 1;
                *keys += usize::from(key);
            }
        }
        let term = |term: &Term| {
            let (offered, key) = uses.get(&term.id).copied().unwrap_or_default();
            TermNode { term: term.clone(), question: taxonomy.term_question(term), offered, key }
        };
        let subclass = |subclass: &Subclass| SubclassNode {
            subclass: subclass.clone(),
            question: taxonomy.subclass_question(subclass),
            terms: taxonomy.terms_of(subclass.id).iter().map(term).collect(),
        };
        let category = |category: &Category| CategoryNode {
            category: category.clone(),
            question: taxonomy.category_question(category),
            items: sizes.get(&category.id).copied().unwrap_or_default(),
            subclasses: taxonomy.subclasses_of(category.id).iter().map(subclass).collect(),
        };
        taxonomy.categories().iter().map(category).collect()
    }

    /// Rows and columns are the category's terms in the tree's order. Absent if there are too many.
    pub fn relation_matrix(&self, category: CategoryId) -> Option<Vec<Vec<MatrixCell>>> {
        let taxonomy = self.taxonomy();
        let terms: Vec<_> = taxonomy.terms_in(category).collect();
        let cell = |row: &Term, column: &Term| MatrixCell {
            stated: Relation::between(row, column),
            derived: taxonomy.relation(row, column),
            can_mix: taxonomy.excludes(row, column) && taxonomy.contradiction(&[row, column]).is_none(),
        };
        let rows = terms.iter().map(|row| terms.iter().map(|column| cell(row, column)).collect());
        (terms.len() <= LARGEST_MATRIX).then(|| rows.collect())
    }

    pub fn preview_taxonomy_edit(&self, change: &TaxonomyEdit) -> Result<EditPreview> {
        let (before, Edited { taxonomy: after, label }) = (self.taxonomy(), change.apply(self.taxonomy())?);
        let followers = followers(self, change, &after);
        let merged = matches!(change, TaxonomyEdit::MergeTerm { .. });
        let gone: HashSet<_> = before
            .terms()
            .iter()
            .map(|term| term.id)
            .filter(|&id| !merged && after.term_by_id(id).is_none())
            .collect();
        let is_orphaned = |item: &&Item| {
            !gone.is_empty() && before.mentions(item).iter().any(|(term, _)| gone.contains(term))
        };
        let examples = followers
            .iter()
            .take(MOST_EXAMPLES)
            .map(|(item, followed)| compare(item, std::slice::from_ref(followed), before, &after));
        Ok(EditPreview {
            label,
            changed: followers.len(),
            become_drafts: followers
                .iter()
                .filter(|(item, followed)| followed.is_draft() && !item.is_draft())
                .count(),
            orphaned: self.items().iter().filter(is_orphaned).count(),
            examples: examples.collect(),
        })
    }

    /// Terms that the option at this place of `item` could be the start of.
    pub fn complete_option(&self, item: &Item, place: usize) -> Vec<Completion> {
        let taxonomy = self.taxonomy();
        let completion = |(text, term): (String, &Term)| Completion {
            text,
            subclass: taxonomy.subclass_of(term).label(),
            definition: term.definition.clone(),
        };
        taxonomy.completions(item, place).into_iter().map(completion).collect()
    }
}

impl Project {
    /// One undo step, items included. Says what was done.
    pub fn edit_taxonomy(&self, change: &TaxonomyEdit) -> Result<String> {
        self.edit("", |snapshot, edit| {
            let Edited { taxonomy: after, label } = change.apply(snapshot.taxonomy())?;
            write_taxonomy(edit, snapshot.taxonomy(), &after)?;
            if let TaxonomyEdit::MergeTerm { term, into } = *change {
                for label in
                    snapshot.records.labels.all().filter_map(|label| label.with_term_merged(term, into))
                {
                    edit.put(&label)?;
                }
            }
            let followers = followers(snapshot, change, &after);
            for follower in edit.paced(&followers) {
                let (_, followed) = follower?;
                edit.put(followed)?;
            }
            edit.label = if followers.is_empty() {
                label
            } else {
                format!("{label} in {}", count(followers.len(), "item"))
            };
            Ok(edit.label.clone())
        })
    }
}

fn followers<'a>(snapshot: &'a Snapshot, change: &TaxonomyEdit, after: &Taxonomy) -> Vec<(&'a Item, Item)> {
    snapshot
        .items()
        .iter()
        .filter_map(|item| Some((item, change.follow(item, snapshot.taxonomy(), after)?)))
        .collect()
}
