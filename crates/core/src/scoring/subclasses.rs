//! Which of the taxonomy's subclasses a question tests: those of the terms that its key names.

use super::{Letters, Row};
use crate::{
    taxonomy::{Subclass, Taxonomy},
    text::fold,
};

/// A yes/no question tests the term that it asks about. Prose that happens to hold a term tests none.
pub fn tested_by(row: &Row, keys: Letters, taxonomy: &Taxonomy) -> Vec<String> {
    if !taxonomy.covers(row.category()) {
        return Vec::new();
    }
    let item = row.as_item(keys);
    let terms = match taxonomy.asked_term(&item) {
        Some((term, _)) => vec![term],
        None => {
            let reading = taxonomy.read(&item).filter(|reading| reading.is_mostly_terms());
            reading.map(|reading| reading.labels()).unwrap_or_default()
        }
    };
    let mut names: Vec<_> = terms.iter().map(|term| name_of(taxonomy.subclass_of(term), taxonomy)).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// With its category, where another has a subclass of that name.
fn name_of(subclass: &Subclass, taxonomy: &Taxonomy) -> String {
    let name = fold(&subclass.name);
    match taxonomy.subclasses().iter().any(|other| other.id != subclass.id && fold(&other.name) == name) {
        true => format!("{} ({})", subclass.name, taxonomy.category_of(subclass).name),
        false => subclass.name.clone(),
    }
}
