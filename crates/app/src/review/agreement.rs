//! Agreement and the human baseline, of a project's ratings or of a table.

use std::{collections::BTreeMap, path::Path};

use clipwright_core::{
    agreement::{AgreementReport, Scale, Subject, Weights},
    audit::wilson,
    id::{ChoiceId, ItemId},
    review::{Stage, TOP_SCORE, score_on},
};
use clipwright_formats::{ratings, sheet};
use serde::Serialize;

use super::{ReviewError, sight::Sight};
use crate::{
    AppError, Result,
    diagnostic::{Diagnostic, remarks_on},
    fs,
    project::Snapshot,
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Measured {
    pub report: AgreementReport,
    /// By the numbers that the report gives them.
    pub raters: Vec<String>,
    pub blind: Vec<StageAccuracy>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct StageAccuracy {
    pub stage: Stage,
    pub answers: usize,
    pub accuracy: f64,
    pub ci95: (f64, f64),
}

/// A reviewer's answer to an item as it now stands.
#[derive(Clone, Debug, Serialize)]
pub struct BlindReply {
    pub item: ItemId,
    pub rater: String,
    pub stage: Stage,
    /// None for “I can't tell”.
    pub chosen: Vec<ChoiceId>,
    pub right: bool,
}

pub fn agreement_of_table(path: &Path, scale: Option<Scale>, weights: Option<Weights>) -> Result<Measured> {
    let read = fs::read(path, sheet::MAX_BYTES, ratings::read)?;
    let report =
        AgreementReport::of(&read.content.subjects, scale, weights).map_err(|error| AppError::Format {
            path: path.to_owned(),
            source: clipwright_formats::FormatError { line: None, message: error.to_string() },
        })?;
    Ok(Measured {
        report,
        raters: read.content.raters,
        blind: Vec::new(),
        warnings: remarks_on(path, read.warnings),
    })
}

/// How many independent answers these are worth, since people tend to get the same items right.
fn worth(replies: &[&BlindReply], accuracy: f64) -> f64 {
    let mut by_item = BTreeMap::<ItemId, f64>::new();
    for reply in replies {
        *by_item.entry(reply.item).or_default() += f64::from(reply.right) - accuracy;
    }
    let (answers, spread) = (replies.len() as f64, by_item.values().map(|sum| sum * sum).sum::<f64>());
    match accuracy * (1.0 - accuracy) {
        0.0 => by_item.len() as f64,
        variance => (answers * answers * variance / spread).clamp(by_item.len() as f64, answers),
    }
}

impl Snapshot {
    /// Of the finished ratings of items as they now stand, as they were first given. With no `scale`, the rubric's.
    pub fn agreement(&self, scale: Option<Scale>, weights: Option<Weights>) -> Result<Measured> {
        let (review, replies) = (self.review(), self.blind_answers());
        let names = review.rater_names();
        let numbers: BTreeMap<_, usize> = names.keys().copied().zip(0..).collect();
        let mut subjects = Vec::new();
        for (unit, item) in self.items().iter().enumerate() {
            let given = review.given(item);
            for dimension in review.rubric.dimensions.iter().filter(|_| !given.is_empty()) {
                let scores = given.iter().filter_map(|rating| {
                    Some((numbers[&rating.rater], score_on(rating.first_scores(), dimension.id)?.to_string()))
                });
                subjects.push(Subject {
                    name: item.stem.clone(),
                    item: Some(item.id),
                    unit,
                    category: item.category.clone(),
                    dimension: dimension.name.clone(),
                    ratings: scores.collect(),
                    settled: review
                        .settlement(item)
                        .and_then(|settlement| score_on(&settlement.scores, dimension.id)),
                });
            }
        }
        let scale = scale.unwrap_or_else(|| Scale::whole_numbers(0..=TOP_SCORE.into()));
        let mut report = AgreementReport::of(&subjects, Some(scale), weights).map_err(ReviewError::from)?;
        // Finding out who wrote what reads the log.
        if !report.disputed.is_empty() {
            let reviewing = self.reviewing()?;
            report.disputed.retain(|subject| {
                subject
                    .item
                    .and_then(|id| self.find_item(id))
                    .is_some_and(|item| reviewing.sight(item) == Sight::All)
            });
        }

        let accuracy = |stage| {
            let at_stage: Vec<_> = replies.iter().filter(|reply| reply.stage == stage).collect();
            let answers = at_stage.len();
            let accuracy = at_stage.iter().filter(|reply| reply.right).count() as f64 / answers as f64;
            (answers > 0).then(|| StageAccuracy {
                stage,
                answers,
                accuracy,
                ci95: wilson(accuracy, worth(&at_stage, accuracy)),
            })
        };
        let blind = Stage::ALL.into_iter().filter_map(accuracy).collect();
        Ok(Measured { report, raters: names.into_values().collect(), blind, warnings: Vec::new() })
    }

    /// At every stage. [`Stage::Full`] is the human baseline. Those of a rater who has more to give are left out,
    /// since a figure would tell them whether they were right.
    pub fn blind_answers(&self) -> Vec<BlindReply> {
        let review = self.review();
        let names = review.rater_names();
        let mut replies = Vec::new();
        for rating in
            self.items().iter().flat_map(|item| review.fresh(item)).filter(|one| one.is_past_blind())
        {
            replies.extend(rating.blind.iter().map(|answer| BlindReply {
                item: rating.item,
                rater: names[&rating.rater].clone(),
                stage: answer.stage,
                chosen: answer.chosen.clone(),
                right: rating.is_right(answer),
            }));
        }
        replies
    }
}
