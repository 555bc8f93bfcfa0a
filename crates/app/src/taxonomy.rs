//! Bringing a taxonomy into the project.

use std::{collections::HashSet, path::Path};

use clipwright_core::{
    taxonomy::{Subclass, Taxonomy, Term},
    text::count,
};
use clipwright_formats::{Read, category_json};
use serde::Serialize;

use crate::{Project, Result, files};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct TaxonomyImported {
    pub categories: usize,
    pub subclasses: usize,
    pub terms: usize,
    pub warnings: Vec<String>,
    pub summary: String,
}

impl Project {
    /// One undo step. The file's categories replace those of the same names; others stay.
    pub fn import_taxonomy(&mut self, path: &Path) -> Result<TaxonomyImported> {
        let Read { content, warnings } = files::read(path, category_json::MAX_BYTES, category_json::read)?;
        self.put_taxonomy(&content, &format!("Import {}", files::name_of(path)))?;
        let (categories, subclasses, terms) =
            (content.categories().len(), content.subclasses().len(), content.terms().len());
        let summary = format!(
            "Imported {}, {} and {}",
            count(categories, "category"),
            count(subclasses, "subclass"),
            count(terms, "term")
        );
        Ok(TaxonomyImported { categories, subclasses, terms, warnings, summary })
    }

    pub(crate) fn put_taxonomy(&mut self, incoming: &Taxonomy, label: &str) -> Result<()> {
        self.edit(label, |catalog, edit| {
            let present = catalog.taxonomy();
            let subclasses: HashSet<_> = incoming.subclasses().iter().map(|subclass| subclass.id).collect();
            let terms: HashSet<_> = incoming.terms().iter().map(|term| term.id).collect();
            for category in incoming.categories() {
                edit.put(category)?;
                for subclass in present.subclasses_of(category.id) {
                    for term in present.terms_of(subclass.id).iter().filter(|term| !terms.contains(&term.id))
                    {
                        edit.remove::<Term>(term.id)?;
                    }
                    if !subclasses.contains(&subclass.id) {
                        edit.remove::<Subclass>(subclass.id)?;
                    }
                }
            }
            for subclass in incoming.subclasses() {
                edit.put(subclass)?;
            }
            for term in incoming.terms() {
                // A file without definitions does not wipe them.
                let known = edit.read().get::<Term>(term.id)?.filter(|_| term.definition.is_empty());
                edit.put(&Term {
                    definition: known.map_or(term.definition.clone(), |known| known.definition),
                    ..term.clone()
                })?;
            }
            Ok(())
        })
    }
}
