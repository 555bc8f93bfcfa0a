//! Filling in an item's distractors while it is being written.

use super::{
    question,
    strict::{is_surely_wrong, other_labels},
};
use crate::{
    item::{Item, MAX_OPTIONS},
    taxonomy::{Part, Taxonomy, Term},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FillError {
    #[error("Type a term of the taxonomy as an option, and mark it as the answer.")]
    NoTerm,
    #[error("The answer spans several subclasses. Ask about one at a time.")]
    SeveralSubclasses,
    #[error("No other term of {0} excludes “{1}”. Ask a yes/no question instead.")]
    NoRival(String, String),
}

/// Replaces the distractors with the rest of the key's subclass. The only option typed so far counts as the key,
/// and an item without a category takes the one that has its key.
pub fn fill_distractors(item: &Item, taxonomy: &Taxonomy) -> Result<Item, FillError> {
    let mut item = item.clone();
    item.options.retain(|option| !option.text.trim().is_empty());
    if let [only] = &mut item.options[..] {
        only.key = true;
    }
    if item.category.trim().is_empty() {
        let key = item.keys().next().ok_or(FillError::NoTerm)?;
        let mut homes =
            taxonomy.categories().iter().filter(|category| taxonomy.term(category.id, &key.text).is_some());
        item.category = homes.next().ok_or(FillError::NoTerm)?.name.clone();
    }
    let reading = taxonomy.read(&item).ok_or(FillError::NoTerm)?;
    let keys = reading.labels();
    let first = keys
        .first()
        .filter(|_| reading.key_parts().all(|part| part.term.is_some()))
        .ok_or(FillError::NoTerm)?;
    if keys.iter().any(|key| key.subclass != first.subclass) {
        return Err(FillError::SeveralSubclasses);
    }
    let labels = [keys.clone(), other_labels(&item, taxonomy)].concat();
    let rivals = taxonomy.terms_of(first.subclass).iter();
    let mut distractors: Vec<_> = rivals.filter(|term| is_surely_wrong(term, &labels, taxonomy)).collect();
    if distractors.is_empty() {
        return Err(FillError::NoRival(taxonomy.subclass_of(first).label(), first.name.clone()));
    }
    // Where not all fit, those that the author has typed stay.
    let typed = |term: &Term| {
        let names_it =
            |parts: &[Part<'_>]| matches!(parts, [Part { term: Some(named), .. }] if named.id == term.id);
        reading.options.iter().any(|(_, parts)| names_it(parts))
    };
    question::rng_for(&item, 0).shuffle(&mut distractors);
    distractors.sort_by_key(|term| !typed(term));
    distractors.truncate(MAX_OPTIONS.saturating_sub(keys.len()));
    // Filling in is no way out of a set.
    Ok(Item {
        set: item.set,
        held_back: item.held_back,
        ..question::choose_among(item.clone(), &keys, distractors, 0)
    })
}
