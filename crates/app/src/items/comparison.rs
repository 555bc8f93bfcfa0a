//! An item as a before-and-after view shows it.

use clipwright_core::{
    id::ItemId,
    item::Item,
    taxonomy::{Taxonomy, spelling},
};
use serde::Serialize;

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Comparison {
    pub id: ItemId,
    /// The id that the imported file gave it.
    pub imported_id: Option<String>,
    pub before: QuestionView,
    /// The item itself first, then any questions split from it.
    pub after: Vec<QuestionView>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct QuestionView {
    pub stem: String,
    pub category: String,
    pub multi_select: bool,
    pub options: Vec<OptionView>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct OptionView {
    pub text: String,
    pub key: bool,
    /// Not on the other side of the comparison: it goes, or it is new.
    pub differs: bool,
    /// The subclasses of its terms, each with whether it belongs beside the key.
    pub subclasses: Vec<(String, bool)>,
    pub definition: String,
}

/// With no `after`, nothing is marked as going.
pub(crate) fn compare(
    item: &Item,
    after: &[Item],
    taxonomy_before: &Taxonomy,
    taxonomy_after: &Taxonomy,
) -> Comparison {
    let before = std::slice::from_ref(item);
    Comparison {
        id: item.id,
        imported_id: item.imported_id().map(String::from),
        before: show(item, if after.is_empty() { before } else { after }, taxonomy_before),
        after: after.iter().map(|question| show(question, before, taxonomy_after)).collect(),
    }
}

fn show(item: &Item, others: &[Item], taxonomy: &Taxonomy) -> QuestionView {
    let reading = taxonomy.read(item);
    let labels = reading.as_ref().map(|reading| reading.labels()).unwrap_or_default();
    let is_mixed = reading.as_ref().is_some_and(|reading| taxonomy.is_mixed(reading));
    let options = item.options.iter().enumerate().map(|(at, option)| {
        let parts = reading.iter().flat_map(|reading| &reading.options[at].1);
        let terms: Vec<_> = parts.filter_map(|part| part.term).collect();
        let mut subclasses = Vec::new();
        for term in &terms {
            let entry = (
                taxonomy.subclass_of(term).label(),
                !is_mixed || labels.iter().any(|label| label.subclass == term.subclass),
            );
            if !subclasses.contains(&entry) {
                subclasses.push(entry);
            }
        }
        let mut elsewhere = others.iter().flat_map(|other| &other.options);
        OptionView {
            text: option.text.clone(),
            key: option.key,
            differs: !elsewhere
                .any(|other| other.id == option.id && spelling(&other.text) == spelling(&option.text)),
            subclasses,
            definition: if let [term] = terms[..] { term.definition.clone() } else { String::new() },
        }
    });
    QuestionView {
        stem: item.stem.clone(),
        category: item.category.clone(),
        multi_select: item.multi_select,
        options: options.collect(),
    }
}
