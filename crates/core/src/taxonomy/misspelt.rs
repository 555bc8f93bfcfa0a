//! Guessing what was meant by a text that is not a term.

use super::{Taxonomy, Term, spelling};
use crate::id::CategoryId;

/// A longer text is a sentence.
const LONGEST_RUN: usize = 80;
const JOINTS: [char; 5] = [' ', '/', '|', '-', '_'];

impl Taxonomy {
    /// The term that is a slip or two of the hand away.
    pub fn nearest(&self, category: CategoryId, text: &str) -> Option<&Term> {
        let text = spelling(text);
        let letters = text.chars().count();
        let distances = self
            .terms_in(category)
            .filter(|term| term.name.chars().count().abs_diff(letters) <= 2)
            .map(|term| (strsim::osa_distance(&text, &spelling(&term.name)), term));
        distances
            .filter(|(distance, _)| *distance <= (letters / 4).min(2))
            .min_by_key(|(distance, _)| *distance)
            .map(|(_, term)| term)
    }

    /// The fewest terms that make up a text such as "Hard lightTop light", if it takes more than one.
    pub fn run_together(&self, category: CategoryId, text: &str) -> Option<Vec<&Term>> {
        if text.len() > LONGEST_RUN || self.terms_in(category).next().is_none() {
            return None;
        }
        let text = spelling(text);
        // The terms that spell the text up to each byte.
        let mut spelt: Vec<Option<Vec<&Term>>> = vec![None; text.len() + 1];
        spelt[0] = Some(Vec::new());
        for start in 0..text.len() {
            let Some(so_far) = spelt[start].clone() else { continue };
            for end in (start + 1..=text.len()).filter(|&end| text.is_char_boundary(end)) {
                let piece = text[start..end].trim_start_matches(JOINTS).to_owned();
                let Some(&at) = self.term_by_name.get(&(category, piece)) else { continue };
                if spelt[end].as_ref().is_none_or(|known| known.len() > so_far.len() + 1) {
                    spelt[end] = Some([&so_far[..], &[&self.terms[at]]].concat());
                }
            }
        }
        spelt.pop()?.filter(|terms| terms.len() > 1)
    }
}
