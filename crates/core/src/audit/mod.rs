//! What a guesser that never sees the media can score, and why.

mod balance;
mod cues;
mod even_out;
mod guess;
mod prune;
mod reasons;
mod sample;
mod signs;
mod terms;
mod wording;

use std::collections::{BTreeSet, HashMap};

use clipwright_learn::Training;
use serde::{Deserialize, Serialize};

pub use self::{
    balance::{Balanced, LeftOut, balanced},
    reasons::{Guess, Trace},
    terms::TermUse,
};
use self::{
    cues::{Boilerplate, View},
    sample::Sample,
};
use crate::{
    item::Item,
    taxonomy::{Taxonomy, yes_no_key},
};

/// A vector of length 1 for each of [`texts_to_embed`]. A text that is missing counts as meaning nothing.
pub type Embeddings = HashMap<String, Vec<f32>>;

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
    /// Picks the text that was most often the key among these very options, in the other folds.
    OptionSet,
    /// Likewise, among the items that have this stem too.
    StemAndSet,
    /// A linear model over words, word pairs and all that the other guessers go by.
    Learned,
    /// That model with the texts' embeddings as well. It runs only where there are some.
    Embeddings,
}

impl Guesser {
    pub const ALL: [Self; 9] = [
        Self::OptionText,
        Self::Position,
        Self::Longest,
        Self::StemOverlap,
        Self::OddOneOut,
        Self::OptionSet,
        Self::StemAndSet,
        Self::Learned,
        Self::Embeddings,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::OptionText => "option text",
            Self::Position => "position",
            Self::Longest => "longest option",
            Self::StemOverlap => "overlap with the stem",
            Self::OddOneOut => "odd one out",
            Self::OptionSet => "option set",
            Self::StemAndSet => "stem and set",
            Self::Learned => "learned words",
            Self::Embeddings => "learned meaning",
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
    /// In the order of [`Guesser::ALL`], without the last unless there were embeddings.
    pub guessers: Vec<Accuracy>,
}

impl Figures {
    pub fn has_embeddings(&self) -> bool {
        self.guessers.len() > Guesser::Embeddings as usize
    }

    fn leaks(&self, guesser: Guesser) -> bool {
        self.guessers.get(guesser as usize).is_some_and(|accuracy| accuracy.leaks)
    }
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

const Z95: f64 = 1.96;

/// An audit, and the items behind its figures.
#[derive(Clone, Debug)]
pub struct Examination {
    pub audit: Audit,
    traces: Vec<Trace>,
    /// By category.
    boilerplates: Vec<Boilerplate>,
}

impl Examination {
    /// The one whose key the learned guesser is surest of comes first.
    pub fn traces(&self) -> impl Iterator<Item = &Trace> {
        let mut traces = Vec::from_iter(&self.traces);
        traces.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        traces.into_iter()
    }

    /// Whether a guesser that beats chance by more than luck gets the item right.
    pub fn is_leaking(&self, trace: &Trace) -> bool {
        Guesser::ALL.into_iter().any(|guesser| self.leaks_to(trace, guesser))
    }

    /// Why `first` got the trace's item, then why each other guesser that leaks did. The rest were only lucky.
    pub fn guesses(&self, trace: &Trace, item: &Item, first: Option<Guesser>) -> Vec<Guess> {
        let others = Guesser::ALL.into_iter().filter(|&one| Some(one) != first && self.leaks_to(trace, one));
        let guessers = first.filter(|&first| trace.is_guessed_by(first)).into_iter().chain(others);
        guessers.map(|guesser| trace.guess(guesser, item, &self.boilerplates[trace.category])).collect()
    }

    fn leaks_to(&self, trace: &Trace, guesser: Guesser) -> bool {
        let own = &self.audit.categories[trace.category].figures;
        let is_above_chance = || own.guessers[guesser as usize].accuracy > own.chance;
        let leaks_overall = self.audit.overall.as_ref().is_some_and(|overall| overall.leaks(guesser));
        trace.is_guessed_by(guesser) && (own.leaks(guesser) || leaks_overall && is_above_chance())
    }
}

/// Without embeddings. Drafts and proposals are no part of the benchmark, and are passed over.
pub fn audit(items: &[&Item], taxonomy: &Taxonomy, seed: u32) -> Audit {
    examine(items, taxonomy, None, seed).audit
}

pub fn examine(
    items: &[&Item],
    taxonomy: &Taxonomy,
    embeddings: Option<&Embeddings>,
    seed: u32,
) -> Examination {
    let sample = Sample::of(items);
    let scores =
        sample.categories.iter().flat_map(|category| guess::score(&Vec::from_iter(&category.rows), seed));
    let mut traces = Trace::of_all(&sample, scores.collect());

    // Categories share their language, so one model learns from all of them.
    let ([examples], boilerplates) = cues::examples(&sample, [View::Everything]);
    let places: Vec<_> = (0..traces.len()).collect();
    let vectors = embeddings.map(|embeddings| cues::vectors(&sample, embeddings));
    let models = [(Guesser::Learned, Some(&[][..])), (Guesser::Embeddings, vectors.as_deref())];
    for (model, (guesser, vectors)) in models.into_iter().enumerate() {
        let Some(vectors) = vectors else { continue };
        let outcomes = examples.cross_validate(
            &places,
            Training { seed: seed.into(), vectors, is_eager: false, keeps_weights: true },
        );
        for (trace, outcome) in traces.iter_mut().zip(outcomes) {
            trace.scores.set(guesser, outcome.hit);
            (trace.confidence, trace.weights[model]) = (outcome.confidence, outcome.weights);
        }
        for ((trace, row), vectors) in traces.iter_mut().zip(sample.rows()).zip(vectors) {
            trace.key_is_nearest_to_stem = reasons::key_is_nearest_to_stem(row, vectors);
        }
    }

    let guessers = &Guesser::ALL[..Guesser::ALL.len() - usize::from(embeddings.is_none())];
    let by_category = traces.chunk_by(|a, b| a.category == b.category);
    let categories = sample.categories.iter().zip(by_category).filter_map(|(category, traces)| {
        let terms = terms::term_uses(category, taxonomy);
        Some(CategoryAudit { name: category.name.into(), figures: figures(traces, guessers)?, terms })
    });
    let mut yes_no = YesNo::default();
    for yes in sample.rows().filter_map(|row| yes_no_key(row.item)) {
        yes_no.items += 1;
        yes_no.yes += u32::from(yes);
    }
    let audit = Audit { overall: figures(&traces, guessers), yes_no, categories: categories.collect() };
    Examination { audit, traces, boilerplates }
}

/// Of every finished item, since an export may take in rejected ones.
pub fn texts_to_embed<'a>(items: &[&'a Item]) -> BTreeSet<&'a str> {
    let texts = |item: &'a Item| item.options.iter().map(|option| &option.text).chain([&item.stem]);
    items.iter().copied().filter(|item| !item.is_draft()).flat_map(texts).map(String::as_str).collect()
}

fn figures(traces: &[Trace], guessers: &[Guesser]) -> Option<Figures> {
    let items = Some(traces.len() as f64).filter(|&items| items > 0.0)?;
    let chance = traces.iter().map(|trace| trace.scores.chance).sum::<f64>() / items;
    let accuracy = |&guesser: &Guesser| {
        let accuracy = traces.iter().map(|trace| trace.scores.hit(guesser)).sum::<f64>() / items;
        let (low, high) = wilson(accuracy, items);
        Accuracy { guesser, accuracy, low, high, leaks: low > chance }
    };
    let guessers: Vec<_> = guessers.iter().map(accuracy).collect();
    let best = guessers.iter().rev().max_by(|a, b| a.accuracy.total_cmp(&b.accuracy))?;
    Some(Figures { items: traces.len() as u32, chance, blind: best.accuracy, best: best.guesser, guessers })
}

/// The 95% interval of a share.
pub fn wilson(share: f64, trials: f64) -> (f64, f64) {
    let pull = Z95 * Z95 / trials;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach =
        Z95 * ((share * (1.0 - share)).max(0.0) / trials + pull / (4.0 * trials)).sqrt() / (1.0 + pull);
    ((centre - reach).max(0.0), (centre + reach).min(1.0))
}
