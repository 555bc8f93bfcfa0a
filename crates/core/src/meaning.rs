//! What an entailment model is asked about people's text, and what its answers amount to.

use std::{collections::HashSet, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::{id::RawId, words};

/// Of a question or an option. The model was trained on sentences, and its time grows faster than their length.
pub const MOST_CHARACTERS: usize = 1000;
/// Chosen on `scripts/meaning/tuning.tsv`, as were the two wordings.
const SURE: f32 = 0.9;
const SURELY_OPPOSED: f32 = 0.99;

/// Does the hypothesis follow from the premise?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inference {
    pub premise: String,
    pub hypothesis: String,
}

/// Probabilities. What they leave is for “neither”.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub follows: f32,
    pub contradicts: f32,
}

/// What the model has said so far.
pub trait Judgements: Sync {
    fn of(&self, inference: RawId) -> Option<Judgement>;
}

/// No model has been asked.
impl Judgements for () {
    fn of(&self, _: RawId) -> Option<Judgement> {
        None
    }
}

/// How far the model has got with an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Also of an item with nothing to compare.
    Checked,
    /// Until this inference has been judged, nothing more can be said.
    Awaits(RawId),
    TooLong,
    NotEnglish,
}

impl Coverage {
    /// What follows “Meaning not checked:”.
    pub fn why_not(self) -> Option<String> {
        match self {
            Self::Checked => None,
            Self::Awaits(_) => Some("the model has not read it yet".into()),
            Self::TooLong => Some(format!("its question or an option has over {MOST_CHARACTERS} characters")),
            Self::NotEnglish => Some("the model reads only English".into()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    Same,
    FirstImpliesSecond,
    SecondImpliesFirst,
}

impl Inference {
    /// By the texts alone, so that a judgement serves every item and project that has them.
    pub fn id(&self) -> RawId {
        RawId::derive(&[self.premise.as_bytes(), self.hypothesis.as_bytes()])
    }
}

/// Reasons from what has been judged, and notes what it would have to know to go on. What to ask next depends on
/// the answers, so an item takes a few rounds.
pub struct Inquiry<'a> {
    known: &'a dyn Judgements,
    pub unjudged: Vec<Inference>,
}

impl<'a> Inquiry<'a> {
    pub fn new(known: &'a dyn Judgements) -> Self {
        Self { known, unjudged: Vec::new() }
    }

    pub fn overlap(&mut self, first: &Sentence, second: &Sentence) -> Option<Overlap> {
        // Over half of all pairs plainly contradict each other, and then the other way need not be asked. They are
        // put in one order, so that shuffled options get the same verdict.
        if self.judgement(first.min(second), first.max(second))?.contradicts > SURELY_OPPOSED {
            return None;
        }
        match (self.implies(first, second), self.implies(second, first)) {
            (Some(true), Some(true)) => Some(Overlap::Same),
            (Some(true), Some(false)) => Some(Overlap::FirstImpliesSecond),
            (Some(false), Some(true)) => Some(Overlap::SecondImpliesFirst),
            _ => None,
        }
    }

    /// Absent until it has been judged.
    pub fn follows(&mut self, premise: &Sentence, hypothesis: &Sentence) -> Option<bool> {
        Some(self.judgement(premise, hypothesis)?.follows > SURE)
    }

    /// The model's slips on fragments depend on the wording, so it must say yes to two.
    fn implies(&mut self, one: &Sentence, other: &Sentence) -> Option<bool> {
        Some(self.follows(one, other)? && self.follows(&one.as_answer(), &other.as_answer())?)
    }

    fn judgement(&mut self, premise: &Sentence, hypothesis: &Sentence) -> Option<Judgement> {
        let inference = Inference { premise: premise.0.clone(), hypothesis: hypothesis.0.clone() };
        let judgement = self.known.of(inference.id());
        self.unjudged.extend(judgement.is_none().then_some(inference));
        judgement
    }
}

/// With a capital and a full stop, like those that the model learned from. It misses more without them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Sentence(String);

impl Sentence {
    pub fn of(text: &str) -> Self {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let (initial, rest) = split_initial(&text);
        let stop = if text.ends_with(['.', '?', '!']) { "" } else { "." };
        Self(format!("{}{rest}{stop}", initial.to_uppercase()))
    }

    pub fn is_spelt_like(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }

    fn as_answer(&self) -> Self {
        let (initial, rest) = split_initial(&self.0);
        Self(format!("The answer is {}{rest}", initial.to_lowercase()))
    }
}

fn split_initial(text: &str) -> (&str, &str) {
    text.split_at(text.ceil_char_boundary(1))
}

/// Takes signs of another language, since English as terse as “Mood?” has no signs of its own.
pub fn is_foreign(text: &str) -> bool {
    const TELLING: &str = "le les des une du est que qui pourquoi quel quelle pour dans el los las qué por para cuál \
        cómo del una der das und ist warum wie welche ein eine um zu il che perché della di não uma het een waarom";
    let letters = || text.chars().filter(|letter| letter.is_alphabetic());
    if !text.is_ascii() && letters().filter(|letter| !letter.is_ascii()).count() * 4 > letters().count() {
        return true;
    }
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| TELLING.split(' ').collect());
    let is_telling = |word: &&String| WORDS.contains(word.as_str());
    !words::looks_english(text) && words::split(text).iter().filter(is_telling).count() >= 2
}
