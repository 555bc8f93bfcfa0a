//! The papers' measures of some answers. One over no answers is absent.

use std::collections::HashMap;

use super::{
    Answer, Loss, Reader,
    estimate::{Estimate, Part, ratio, share},
    graded::by_question,
    groups::{Group, Groups},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    /// Rows, whatever became of them.
    pub items: usize,
    pub correct: usize,
    /// Replies with no answer. They count as wrong.
    pub unparsed: usize,
    /// These two are outside every measure but FRS.
    pub failed: usize,
    pub cut_off: usize,
    /// For multi-select, the whole set must be right.
    pub accuracy: Option<Estimate>,
    pub chance: Option<f64>,
    pub single_accuracy: Option<Estimate>,
    /// MuseBench's chance-adjusted accuracy, of the single-select rows: 1 if right, −1/(K−1) if wrong.
    pub caa: Option<Estimate>,
    pub multi: Multi,
    /// RefineShot's faithful reasoning score: the share of all rows that were judged consistent.
    pub frs: Option<Estimate>,
    pub judged: usize,
    /// Accuracy, where an inconsistent reply is wrong.
    pub consistent_accuracy: Option<Estimate>,
    pub adherence: Option<Estimate>,
    /// Of the replies judged for adherence, those that are also right.
    pub adherent_accuracy: Option<Estimate>,
    /// The share of questions that are right in every rotation.
    pub circular_accuracy: Option<Estimate>,
    /// Of the items that were split into several questions, the share with all of them right.
    pub split_accuracy: Option<Estimate>,
    /// Of the sets of questions that share their options, the share with all of them right.
    pub set_accuracy: Option<Estimate>,
}

impl Figures {
    /// The rows that the accuracy is of.
    pub fn scored(&self) -> usize {
        self.items - self.failed - self.cut_off
    }

    /// More than a quarter of the rows are lost. Those may well be the hard ones, so the rest cannot stand for all.
    pub fn is_incomplete(&self) -> bool {
        (self.failed + self.cut_off) * 4 > self.items
    }
}

/// Of the multi-select rows. Macro averages the rows, where an empty pick has precision 0; micro pools their counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Multi {
    pub items: usize,
    pub exact_match: Option<Estimate>,
    pub macro_precision: Option<Estimate>,
    pub macro_recall: Option<Estimate>,
    pub macro_f1: Option<Estimate>,
    pub micro_precision: Option<Estimate>,
    pub micro_recall: Option<Estimate>,
    pub micro_f1: Option<Estimate>,
}

/// Answers by question, ready to be summed.
pub struct Sample<'a>(Vec<Vec<Answer<'a>>>);

impl<'a> Sample<'a> {
    pub fn of(answers: &[Answer<'a>]) -> Self {
        Self(by_question(answers))
    }

    fn parts(&self, part: impl Fn(&Answer<'a>) -> Option<Part>) -> Vec<Part> {
        self.parts_with_lost(|answer| answer.mark.is_scored().then(|| part(answer))?)
    }

    fn parts_with_lost(&self, part: impl Fn(&Answer<'a>) -> Option<Part>) -> Vec<Part> {
        let sum = |answers: &Vec<Answer<'a>>| {
            answers.iter().filter_map(&part).reduce(|(y, x), (b, a)| (y + b, x + a))
        };
        self.0.iter().filter_map(sum).collect()
    }

    /// Of the answers that `test` has a verdict on.
    fn share(&self, test: impl Fn(&Answer<'a>) -> Option<bool>) -> Option<Estimate> {
        share(&self.parts(|answer| test(answer).map(|passed| (passed.into(), 1.0))))
    }

    fn count(&self, test: impl Fn(&Answer<'a>) -> bool) -> usize {
        self.0.iter().flatten().filter(|answer| test(answer)).count()
    }

    pub fn accuracy(&self) -> Option<Estimate> {
        self.share(|answer| Some(answer.mark.correct))
    }

    pub fn chance(&self) -> Option<f64> {
        let parts = self.parts_with_lost(|answer| Some((answer.row.chance()?, 1.0)));
        share(&parts).map(|estimate| estimate.value)
    }

    pub fn figures(&self) -> Figures {
        let judged = self.count(|answer| answer.mark.consistent.is_some());
        Figures {
            items: self.count(|_| true),
            correct: self.count(|answer| answer.mark.correct),
            unparsed: self.count(|answer| answer.mark.is_unparsed()),
            failed: self.count(|answer| answer.mark.loss == Some(Loss::Failed)),
            cut_off: self.count(|answer| answer.mark.loss == Some(Loss::CutOff)),
            accuracy: self.accuracy(),
            chance: self.chance(),
            single_accuracy: self.share(|answer| (!answer.row.multi_select).then_some(answer.mark.correct)),
            caa: self.caa(),
            multi: self.multi(),
            frs: share(&self.parts_with_lost(|answer| {
                (judged > 0).then_some(((answer.mark.consistent == Some(true)).into(), 1.0))
            })),
            judged,
            consistent_accuracy: self.share(|Answer { mark, .. }| {
                (judged > 0).then_some(mark.correct && mark.consistent != Some(false))
            }),
            adherence: self.share(|answer| answer.mark.adherent),
            adherent_accuracy: self.share(|Answer { mark, .. }| Some(mark.adherent? && mark.correct)),
            circular_accuracy: self.circular(),
            split_accuracy: self.all_right(|groups| groups.split),
            set_accuracy: self.all_right(|groups| groups.set),
        }
    }

    fn caa(&self) -> Option<Estimate> {
        let miss = |answer: &Answer<'_>| {
            let options = answer.row.offered.len();
            (options > 1 && !answer.row.multi_select).then(|| -1.0 / (options - 1) as f64)
        };
        let least = self.0.iter().flatten().filter_map(miss).fold(0.0, f64::min);
        ratio(
            &self
                .parts(|answer| miss(answer).map(|miss| (if answer.mark.correct { 1.0 } else { miss }, 1.0))),
            least,
            1.0,
        )
    }

    fn multi(&self) -> Multi {
        type Counted = fn(f64, f64, f64) -> Part;
        let parts = |of_counts: Counted, is_macro: bool| {
            let parts = self.parts(|Answer { row, mark, .. }| {
                let hits = mark.picked.shared(mark.keys).len();
                let (above, below) = of_counts(hits as f64, mark.picked.len() as f64, mark.keys.len() as f64);
                row.multi_select
                    .then(|| if is_macro { (above / below.max(1.0), 1.0) } else { (above, below) })
            });
            ratio(&parts, 0.0, 1.0)
        };
        let precision: Counted = |hits, picked, _| (hits, picked);
        let recall: Counted = |hits, _, keys| (hits, keys);
        let f1: Counted = |hits, picked, keys| (2.0 * hits, picked + keys);
        Multi {
            items: self.count(|answer| answer.row.multi_select),
            exact_match: self.share(|answer| answer.row.multi_select.then_some(answer.mark.correct)),
            macro_precision: parts(precision, true),
            macro_recall: parts(recall, true),
            macro_f1: parts(f1, true),
            micro_precision: parts(precision, false),
            micro_recall: parts(recall, false),
            micro_f1: parts(f1, false),
        }
    }

    fn circular(&self) -> Option<Estimate> {
        self.0.iter().flatten().find(|answer| answer.row.rotation_of.is_some())?;
        let all_right =
            |answers: &Vec<Answer<'_>>| (answers.iter().all(|answer| answer.mark.correct).into(), 1.0);
        let whole = self.0.iter().filter(|answers| answers.iter().all(|answer| answer.mark.is_scored()));
        share(&whole.map(all_right).collect::<Vec<_>>())
    }

    /// A question counts as it was first asked, so that rotations do not make its group harder.
    fn all_right(&self, group_of: fn(Groups) -> Option<Group>) -> Option<Estimate> {
        let mut tallies: HashMap<Group, (usize, usize)> = HashMap::new();
        for answers in &self.0 {
            let first =
                answers.iter().find(|answer| answer.row.rotation_of.is_none() && answer.mark.is_scored());
            if let Some((group, mark)) =
                first.and_then(|first| Some((group_of(first.mark.groups)?, first.mark)))
            {
                let (answered, right) = tallies.entry(group).or_default();
                (*answered, *right) = (*answered + 1, *right + usize::from(mark.correct));
            }
        }
        let whole = tallies.into_iter().filter(|(group, (answered, _))| *answered == group.size);
        share(&whole.map(|(group, (_, right))| ((right == group.size).into(), 1.0)).collect::<Vec<_>>())
    }

    /// The score under one reader. People's corrections stand under all.
    pub fn under(&self, reader: Reader) -> UnderReader {
        let picked = |Answer { row, mark, found, .. }: &Answer<'_>| match mark.is_corrected {
            true => Some(mark.picked),
            false => found.loss(row, reader).is_none().then_some(found.by(reader).picked),
        };
        let is_right = |answer: &Answer<'_>| {
            picked(answer).map(|picked| !picked.is_empty() && picked == answer.mark.keys)
        };
        UnderReader {
            correct: self.count(|answer| is_right(answer) == Some(true)),
            unparsed: self.count(|answer| picked(answer).is_some_and(|picked| picked.is_empty())),
            accuracy: share(&self.parts_with_lost(|answer| Some((is_right(answer)?.into(), 1.0)))),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnderReader {
    pub correct: usize,
    pub unparsed: usize,
    pub accuracy: Option<Estimate>,
}
