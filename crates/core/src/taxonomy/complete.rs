//! Completing an option from the taxonomy as it is typed.

use super::{Taxonomy, Term, reading::COMMAS, spelling};
use crate::item::Item;

const MOST: usize = 8;

impl Taxonomy {
    /// Whole texts for the option at `place`, each with the term that ends it. Any word of a term's name or of an
    /// alias may be begun. Terms of the subclass that the other options use come first.
    pub fn completions(&self, item: &Item, place: usize) -> Vec<(String, &Term)> {
        let Some(option) = item.options.get(place) else { return Vec::new() };
        let last = option.text.rsplit(COMMAS).next().unwrap_or_default().trim_start();
        let (start, typed) = (&option.text[..option.text.len() - last.len()], spelling(last));
        let candidates: Vec<&Term> = match self.category(&item.category) {
            Some(category)
                if start.is_empty()
                    || self.parts(category.id, start).iter().all(|part| part.term.is_some()) =>
            {
                self.terms_in(category.id).collect()
            }
            None if start.is_empty() && item.category.trim().is_empty() => self.terms.iter().collect(),
            _ => return Vec::new(),
        };
        if typed.is_empty() || candidates.iter().any(|term| term.name == last) {
            return Vec::new();
        }
        let others = self
            .read(item)
            .into_iter()
            .flat_map(|reading| reading.options)
            .filter(|(other, _)| other.id != option.id);
        let offered: Vec<&Term> =
            others.filter_map(|(_, parts)| parts.first()?.term.filter(|_| parts.len() == 1)).collect();
        let closeness = |term: &Term| {
            let spellings =
                std::iter::once(&term.name).chain(&term.aliases).map(|name| spelling(name)).zip(0..);
            let begun = spellings.filter_map(|(name, nth): (_, usize)| {
                let at = name
                    .match_indices(&typed)
                    .map(|(at, _)| at)
                    .find(|&at| at == 0 || name[..at].ends_with([' ', '-']))?;
                Some((nth > 0, at > 0))
            });
            begun.min()
        };
        let fresh = candidates
            .into_iter()
            .filter(|term| !start.is_empty() || !offered.iter().any(|other| other.id == term.id));
        let mut found: Vec<_> = fresh.filter_map(|term| Some((closeness(term)?, term))).collect();
        found.sort_by_key(|&(closeness, term)| {
            (!offered.iter().any(|other| other.subclass == term.subclass), closeness)
        });
        found.into_iter().take(MOST).map(|(_, term)| (format!("{start}{}", term.name), term)).collect()
    }
}
