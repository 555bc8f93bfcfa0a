//! Bringing a taxonomy into the project (from a file, a preset or the items themselves), and taking it out.

use std::{collections::HashMap, hash::Hash, path::Path, sync::LazyLock};

use clipwright_core::{
    item::Item,
    taxonomy::{self, Taxonomy},
    text::{count, quoted_list},
};
use clipwright_formats::{
    Read,
    taxonomy::{self as format, category_json, table},
};
use serde::{Deserialize, Serialize};

use crate::{
    AppError, Project, Result,
    diagnostic::{About, Code, Diagnostic, remarks_on},
    fs,
    project::{Edit, Record, Snapshot},
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct TaxonomyImported {
    pub categories: usize,
    pub subclasses: usize,
    pub terms: usize,
    pub warnings: Vec<Diagnostic>,
    pub summary: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Cinematography,
    MuseBench,
    WorldSense,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum TaxonomyFormat {
    Json,
    Csv,
}

impl TaxonomyFormat {
    pub fn usual_for(path: &Path) -> Self {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
            Self::Csv
        } else {
            Self::Json
        }
    }
}

impl Preset {
    fn read(self) -> Result<(&'static str, Taxonomy)> {
        let (name, bytes): (_, &[u8]) = match self {
            Self::Cinematography => {
                ("cinematography", include_bytes!("../../../../assets/presets/cinematography.csv"))
            }
            Self::MuseBench => ("MuseBench", include_bytes!("../../../../assets/presets/musebench.csv")),
            Self::WorldSense => ("WorldSense", include_bytes!("../../../../assets/presets/worldsense.csv")),
        };
        let read = format::read(bytes).map_err(|source| AppError::Format { path: name.into(), source })?;
        Ok((name, read.content))
    }
}

/// A taxonomy that is only a list of terms, as RefineShot's is, asks about the preset's terms in the preset's words.
pub(crate) fn with_stock_wording(taxonomy: Taxonomy) -> Taxonomy {
    static PRESET: LazyLock<Taxonomy> =
        LazyLock::new(|| Preset::Cinematography.read().map(|(_, preset)| preset).unwrap_or_default());
    if taxonomy.categories().is_empty() { taxonomy } else { taxonomy.with_wording_from(&PRESET) }
}

impl Snapshot {
    /// Says what was written. Example frames stay in the project, since they point at its media.
    pub fn export_taxonomy(
        &self,
        path: &Path,
        format: TaxonomyFormat,
        replace: bool,
    ) -> Result<TaxonomyImported> {
        let guard = self.guard(replace);
        let taxonomy = self.taxonomy();
        if taxonomy.categories().is_empty() {
            return Err(AppError::NoTaxonomy);
        }
        let text = match format {
            TaxonomyFormat::Json => category_json::write(taxonomy),
            TaxonomyFormat::Csv => table::write(taxonomy),
        };
        fs::write(path, text.as_bytes(), &guard)?;
        Ok(report("Exported", taxonomy, Vec::new()))
    }
}

impl Project {
    /// One undo step. The file's categories replace those of the same names; others stay. A term that remains
    /// keeps whatever the file does not mention, such as its definition.
    pub fn import_taxonomy(&self, path: &Path) -> Result<TaxonomyImported> {
        let Read { content, warnings } = fs::read(path, format::MAX_BYTES, format::read)?;
        let mut warnings = remarks_on(path, warnings);
        warnings.extend(self.put_taxonomy(&content, &format!("Import {}", fs::name_of(path)))?);
        Ok(report("Imported", &content, warnings))
    }

    /// Returns a warning if terms were removed.
    pub(crate) fn put_taxonomy(&self, incoming: &Taxonomy, label: &str) -> Result<Option<Diagnostic>> {
        self.edit(label, |snapshot, edit| {
            let (before, after) = (snapshot.taxonomy(), snapshot.taxonomy().replaced_by(incoming));
            write_taxonomy(edit, before, &after)?;
            for item in snapshot.items() {
                if let Some(stem) = before.reworded(item, &after) {
                    edit.put(&Item { stem, ..item.clone() })?;
                }
            }
            let gone: Vec<_> =
                before.terms().iter().filter(|term| after.term_by_id(term.id).is_none()).collect();
            let some = quoted_list(gone.iter().take(3).map(|term| &term.name));
            Ok((!gone.is_empty()).then(|| {
                let message =
                    format!("{} that the file does not list went, such as {some}", count(gone.len(), "term"));
                Code::TermsRemoved.about(About::Project, message)
            }))
        })
    }

    /// One undo step. Adds only the categories that the project has not set up, so it undoes nobody's work.
    pub fn add_preset(&self, preset: Preset) -> Result<TaxonomyImported> {
        let (name, incoming) = preset.read()?;
        self.edit(&format!("Add the {name} preset"), |snapshot, edit| {
            let (before, new) = (snapshot.taxonomy(), incoming.new_to(snapshot.taxonomy()));
            write_taxonomy(edit, before, &before.merged_with(&new))?;
            let names = incoming.categories().iter().map(|category| &category.name);
            let known: Vec<_> = names.filter(|name| new.category(name).is_none()).collect();
            let message = format!(
                "The project keeps its own {}. To get the preset's, remove the category and add the preset again.",
                quoted_list(&known)
            );
            let kept = (!known.is_empty()).then(|| Code::LeftAlone.about(About::Project, message));
            Ok(report("Added", &new, kept.into_iter().collect()))
        })
    }

    /// One undo step. Touches only categories that have no terms yet.
    pub fn propose_taxonomy(&self) -> Result<TaxonomyImported> {
        self.edit("Propose a taxonomy", |snapshot, edit| {
            let proposed =
                taxonomy::propose(&snapshot.items().iter().collect::<Vec<_>>(), snapshot.taxonomy());
            if proposed.terms().is_empty() {
                return Err(AppError::NothingToPropose);
            }
            write_taxonomy(edit, snapshot.taxonomy(), &snapshot.taxonomy().merged_with(&proposed))?;
            Ok(report("Proposed", &proposed, Vec::new()))
        })
    }
}

fn report(verb: &str, taxonomy: &Taxonomy, warnings: Vec<Diagnostic>) -> TaxonomyImported {
    let (categories, subclasses, terms) =
        (taxonomy.categories().len(), taxonomy.subclasses().len(), taxonomy.terms().len());
    let summary = format!(
        "{verb} {}, {} and {}",
        count(categories, "category"),
        count(subclasses, "subclass"),
        count(terms, "term")
    );
    TaxonomyImported { categories, subclasses, terms, warnings, summary }
}

pub(crate) fn write_taxonomy(edit: &mut Edit<'_>, before: &Taxonomy, after: &Taxonomy) -> Result<()> {
    write_differences(edit, before.categories(), after.categories())?;
    write_differences(edit, before.subclasses(), after.subclasses())?;
    write_differences(edit, before.terms(), after.terms())
}

fn write_differences<R: Record<Id: Eq + Hash> + PartialEq>(
    edit: &mut Edit<'_>,
    before: &[R],
    after: &[R],
) -> Result<()> {
    let mut left: HashMap<_, _> = before.iter().map(|record| (record.id(), record)).collect();
    for record in after {
        if left.remove(&record.id()) != Some(record) {
            edit.put(record)?;
        }
    }
    for id in left.into_keys() {
        edit.remove::<R>(id)?;
    }
    Ok(())
}
