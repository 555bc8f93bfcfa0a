//! What a guesser that never sees the media can score, and why.

mod balance;
mod guess;
mod sample;
mod wording;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::balance::{Balanced, LeftOut, balanced};
use self::{guess::Scores, sample::Sample};
use crate::{
    id::ItemId,
    item::Item,
    taxonomy::{Taxonomy, spelling, yes_no_key},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum Guesser {
    /// Picks the text that was most often the key, of the times that it was offered in the other folds.
    OptionText,
    /// Picks the letter that was most often the key in the other folds.
    Position,
    Longest,
    /// Picks the option that shares the most words with the stem.
    StemOverlap,
    /// Picks the option that is least like the others, in words and length.
    OddOneOut,
}

impl Guesser {
    pub const ALL: [Self; 5] =
        [Self::OptionText, Self::Position, Self::Longest, Self::StemOverlap, Self::OddOneOut];

    pub fn title(self) -> &'static str {
        match self {
            Self::OptionText => "option text",
            Self::Position => "position",
            Self::Longest => "longest option",
            Self::StemOverlap => "overlap with the stem",
            Self::OddOneOut => "odd one out",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, specta::Type)]
pub struct Audit {
    /// Absent without items.
    pub overall: Option<Figures>,
    pub yes_no: YesNo,
    pub categories: Vec<CategoryAudit>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, specta::Type)]
pub struct YesNo {
    pub items: u32,
    pub yes: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, specta::Type)]
pub struct Figures {
    pub items: u32,
    /// How often one option picked at random is a key.
    pub chance: f64,
    /// The best guesser's accuracy.
    pub blind: f64,
    pub best: Guesser,
    pub guessers: Vec<Accuracy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, specta::Type)]
pub struct Accuracy {
    pub guesser: Guesser,
    pub accuracy: f64,
    /// Wilson's 95% interval.
    pub low: f64,
    pub high: f64,
    /// Whether the whole interval is above chance.
    pub leaks: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, specta::Type)]
pub struct CategoryAudit {
    pub name: String,
    pub figures: Figures,
    /// The option texts that recur, and the category's terms; the most overused as a key first.
    pub terms: Vec<TermUse>,
}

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
const Z95: f64 = 1.96;

/// Drafts and proposals are no part of the benchmark, and are passed over.
pub fn audit(items: &[&Item], taxonomy: &Taxonomy, seed: u32) -> Audit {
    let sample = Sample::of(items);
    let mut all = Vec::new();
    let mut categories = Vec::new();
    for category in &sample.categories {
        let rows: Vec<_> = category.rows.iter().collect();
        let scores = guess::score(&rows, seed);
        let terms = term_uses(category, taxonomy);
        categories.extend(figures(&scores).map(|figures| CategoryAudit {
            name: category.name.into(),
            figures,
            terms,
        }));
        all.extend(scores);
    }
    let mut yes_no = YesNo::default();
    for yes in items.iter().filter(|item| item.is_askable()).filter_map(|item| yes_no_key(item)) {
        yes_no.items += 1;
        yes_no.yes += u32::from(yes);
    }
    Audit { overall: figures(&all), yes_no, categories }
}

/// Of one category's items, those that a guesser gets right more often than not, the surest first.
pub fn guessed_items(items: &[&Item], guesser: Guesser, seed: u32) -> Vec<ItemId> {
    let sample = Sample::of(items);
    let rows: Vec<_> = sample.categories.iter().flat_map(|category| &category.rows).collect();
    let scores = guess::score(&rows, seed);
    let mut guessed: Vec<_> =
        rows.iter().zip(&scores).filter(|(_, score)| score.hit(guesser) > score.chance.max(0.5)).collect();
    guessed.sort_by(|(_, a), (_, b)| b.hit(guesser).total_cmp(&a.hit(guesser)));
    guessed.into_iter().map(|(row, _)| row.id).collect()
}

fn figures(scores: &[Scores]) -> Option<Figures> {
    let items = Some(scores.len() as f64).filter(|&items| items > 0.0)?;
    let chance = scores.iter().map(|score| score.chance).sum::<f64>() / items;
    let guessers = Guesser::ALL.map(|guesser| {
        let accuracy = scores.iter().map(|score| score.hit(guesser)).sum::<f64>() / items;
        let (low, high) = wilson(accuracy, items);
        Accuracy { guesser, accuracy, low, high, leaks: low > chance }
    });
    let best = guessers.iter().rev().max_by(|a, b| a.accuracy.total_cmp(&b.accuracy))?;
    Some(Figures {
        items: scores.len() as u32,
        chance,
        blind: best.accuracy,
        best: best.guesser,
        guessers: guessers.into(),
    })
}

/// The 95% interval of a share.
pub fn wilson(share: f64, trials: f64) -> (f64, f64) {
    let pull = Z95 * Z95 / trials;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach =
        Z95 * ((share * (1.0 - share)).max(0.0) / trials + pull / (4.0 * trials)).sqrt() / (1.0 + pull);
    ((centre - reach).max(0.0), (centre + reach).min(1.0))
}

fn term_uses(category: &sample::Category<'_>, taxonomy: &Taxonomy) -> Vec<TermUse> {
    let mut uses: Vec<_> = category.texts.iter().map(|&text| (text, 0, 0, 0.0)).collect();
    for row in &category.rows {
        for option in &row.options {
            let (_, offered, key, expected) = &mut uses[option.text - category.first_text];
            *offered += 1;
            *key += u32::from(option.key);
            *expected += row.chance;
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
    for term in known.into_iter().flat_map(|known| taxonomy.terms_in(known.id)) {
        let entry = listed
            .entry(spelling(&term.name))
            .or_insert_with(|| TermUse { text: term.name.clone(), ..TermUse::default() });
        let affirmed = category
            .affirmed
            .iter()
            .filter(|item| taxonomy.asked_term(item).is_some_and(|(asked, _)| asked.id == term.id));
        entry.needed = FEWEST_EXAMPLES
            .saturating_sub(entry.key + affirmed.take(FEWEST_EXAMPLES as usize).count() as u32);
    }
    let mut uses: Vec<_> = listed.into_values().collect();
    for entry in uses.iter_mut().filter(|entry| entry.offered > 0) {
        let (offered, share) = (f64::from(entry.offered), entry.expected / f64::from(entry.offered));
        let (low, high) = wilson(f64::from(entry.key) / offered, offered);
        entry.leaks = low > share;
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
