//! Which option texts are the key too often, and which need more examples.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{sample::Category, wilson};
use crate::taxonomy::{Taxonomy, spelling, yes_no_key};

#[derive(Clone, Debug, Default, PartialEq, Serialize, specta::Type)]
pub struct TermUse {
    pub text: String,
    pub offered: u32,
    pub key: u32,
    /// How often chance would make it the key.
    pub expected: f64,
    /// It is the key more often than luck explains.
    pub leaks: bool,
    /// How many more items with this key it takes; 0 unless it falls short by more than luck explains, or is a
    /// term of the taxonomy with hardly an example.
    pub needed: u32,
}

/// Fewer examples of a term say nothing about whether a model knows it.
const FEWEST_EXAMPLES: u32 = 5;

pub fn term_uses(category: &Category<'_>, taxonomy: &Taxonomy) -> Vec<TermUse> {
    let mut uses: Vec<_> = category.texts.iter().map(|&text| (text, 0, 0, 0.0)).collect();
    for row in &category.rows {
        for option in &row.options {
            let (_, offered, key, expected) = &mut uses[option.text() - category.first_text];
            *offered += 1;
            *key += u32::from(option.key);
            *expected += row.question.chance;
        }
    }
    let known = taxonomy.category(category.name);
    let mut listed = BTreeMap::new();
    for (text, offered, key, expected) in uses {
        let term = known.and_then(|known| taxonomy.term(known.id, text));
        if term.is_some() || offered >= FEWEST_EXAMPLES {
            let text = term.map_or(text.trim(), |term| &term.name);
            let entry = listed
                .entry(spelling(text))
                .or_insert_with(|| TermUse { text: text.into(), ..TermUse::default() });
            (entry.offered, entry.key, entry.expected) =
                (entry.offered + offered, entry.key + key, entry.expected + expected);
        }
    }
    let items = category.rows.iter().map(|row| row.item);
    let affirmed: Vec<_> = items.filter(|item| yes_no_key(item) == Some(true)).collect();
    for term in known.into_iter().flat_map(|known| taxonomy.terms_in(known.id)) {
        let entry = listed
            .entry(spelling(&term.name))
            .or_insert_with(|| TermUse { text: term.name.clone(), ..TermUse::default() });
        let affirmed = affirmed
            .iter()
            .filter(|item| taxonomy.asked_term(item).is_some_and(|(asked, _)| asked.id == term.id));
        entry.needed = FEWEST_EXAMPLES
            .saturating_sub(entry.key + affirmed.take(FEWEST_EXAMPLES as usize).count() as u32);
    }
    let mut uses: Vec<_> = listed.into_values().collect();
    for entry in uses.iter_mut().filter(|entry| entry.offered > 0) {
        let (offered, share) = (f64::from(entry.offered), entry.expected / f64::from(entry.offered));
        let (low, high) = wilson(f64::from(entry.key) / offered, offered);
        // The interval is too narrow for a term that was the key only once or twice.
        entry.leaks = entry.key > 2 && low > share;
        // Nobody would write more of a rare combination of terms.
        if high < share && share < 1.0 && (entry.offered >= 4 * FEWEST_EXAMPLES || !entry.text.contains(','))
        {
            // Each new example is offered once more, too.
            entry.needed =
                entry.needed.max(((entry.expected - f64::from(entry.key)) / (1.0 - share)).ceil() as u32);
        }
    }
    uses.retain(|entry| entry.offered > 0 || entry.needed > 0);
    uses.sort_by(|a, b| (f64::from(b.key) - b.expected).total_cmp(&(f64::from(a.key) - a.expected)));
    uses
}
