//! Two runs, question by question.

use std::collections::HashMap;

use super::{
    Answer, Graded,
    estimate::{Estimate, Part, mcnemar, ratio, share},
    graded::by_question,
};
use crate::id::RawId;

/// Over the questions that both runs have a reply to.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub shared: usize,
    pub accuracy: Option<Estimate>,
    pub baseline_accuracy: Option<Estimate>,
    /// This run's accuracy less the baseline's.
    pub difference: Option<Estimate>,
    /// The questions on which this run did better, and worse.
    pub gained: usize,
    pub lost: usize,
    /// McNemar's exact test.
    pub p: Option<f64>,
    /// RefineShot's instruction adherence score: answers that are right and adherent ÷ the baseline's right answers.
    pub ias: Option<Estimate>,
}

/// How the questions of a run differ from its baseline's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    SameOptions,
    /// Options were added, and none removed.
    Perturbed,
    Refined,
}

impl Departure {
    pub fn title(self) -> &'static str {
        match self {
            Self::SameOptions => "same options",
            Self::Perturbed => "perturbed",
            Self::Refined => "refined",
        }
    }
}

/// A run, ready for others to be held against it.
pub struct Baseline<'a>(HashMap<RawId, Vec<Answer<'a>>>);

impl<'a> Baseline<'a> {
    pub fn of(run: &'a Graded) -> Self {
        Self(
            scored_by_question(&run.answers())
                .into_iter()
                .map(|answers| (answers[0].mark.question, answers))
                .collect(),
        )
    }

    /// The baseline's answers to the same question.
    pub fn beside(&self, answer: &Answer<'_>) -> Option<&[Answer<'a>]> {
        self.0.get(&answer.mark.question).map(Vec::as_slice)
    }

    pub fn compare(&self, answers: &[Answer<'_>]) -> Comparison {
        let mut pairs = Vec::new();
        let mut adherent: Vec<Part> = Vec::new();
        for own in scored_by_question(answers) {
            let Some(theirs) = self.beside(&own[0]).map(right_share) else { continue };
            pairs.push((right_share(&own), theirs));
            let judged: Vec<_> =
                own.iter().filter_map(|Answer { mark, .. }| Some(mark.adherent? && mark.correct)).collect();
            if !judged.is_empty() {
                adherent.push((
                    judged.iter().filter(|&&passed| passed).count() as f64 / judged.len() as f64,
                    theirs,
                ));
            }
        }
        let each = |value: fn(&Part) -> f64| pairs.iter().map(|pair| (value(pair), 1.0)).collect::<Vec<_>>();
        let gained = pairs.iter().filter(|(own, theirs)| own > theirs).count();
        let lost = pairs.iter().filter(|(own, theirs)| own < theirs).count();
        Comparison {
            shared: pairs.len(),
            accuracy: share(&each(|pair| pair.0)),
            baseline_accuracy: share(&each(|pair| pair.1)),
            difference: ratio(&each(|pair| pair.0 - pair.1), -1.0, 1.0),
            gained,
            lost,
            p: (!pairs.is_empty()).then(|| mcnemar(gained, lost)),
            ias: ratio(&adherent, 0.0, f64::INFINITY),
        }
    }

    /// Whether the question was put with other options than in the baseline. Their order does not count.
    pub fn has_other_options(&self, answer: &Answer<'_>) -> bool {
        let has_texts = |answer: &Answer<'_>| answer.row.option_texts().next().is_some();
        self.beside(answer).is_some_and(|theirs| {
            let (own, other) = (answer.row, theirs[0].row);
            own.options != other.options
                && has_texts(answer)
                && has_texts(&theirs[0])
                && own.option_set() != other.option_set()
        })
    }

    /// With the answers to the questions that changed.
    pub fn departure<'b>(&self, answers: &[Answer<'b>]) -> (Departure, Vec<Answer<'b>>) {
        let changed: Vec<_> =
            answers.iter().copied().filter(|answer| self.has_other_options(answer)).collect();
        let keeps_all = |answer: &Answer<'_>| {
            self.beside(answer).is_some_and(|theirs| {
                theirs[0].row.option_texts().all(|(_, text)| answer.row.letter_of(text).is_some())
            })
        };
        let departure = match () {
            () if changed.is_empty() => Departure::SameOptions,
            () if changed.iter().all(keeps_all) => Departure::Perturbed,
            () => Departure::Refined,
        };
        (departure, changed)
    }
}

fn scored_by_question<'a>(answers: &[Answer<'a>]) -> Vec<Vec<Answer<'a>>> {
    by_question(&Vec::from_iter(answers.iter().copied().filter(|answer| answer.mark.is_scored())))
}

/// Of one question's rotations and repeats.
pub fn right_share(answers: &[Answer<'_>]) -> f64 {
    answers.iter().filter(|answer| answer.mark.correct).count() as f64 / answers.len() as f64
}
