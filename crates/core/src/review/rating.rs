//! What one person said of one version of an item.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Content, Rubric, Stage, TagSeverity};
use crate::{
    id::{ChoiceId, DimensionId, ItemId, PersonId, RatingId, RawId, RoundId, SettlementId, TagId},
    item::Item,
    source::{MediaKind, Source},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Rating {
    pub id: RatingId,
    pub item: ItemId,
    pub rater: PersonId,
    pub rater_name: String,
    /// Once the item differs from this, the rating is stale.
    pub judged: Content,
    /// How many versions of the item the rater had met before this one. No clock orders them.
    pub turn: u32,
    pub round: Option<RoundId>,
    pub blind: Vec<BlindAnswer>,
    /// As the rater has them now. What counts is [`Self::first_scores`].
    pub scores: Vec<Score>,
    pub tags: Vec<TagId>,
    pub state: RatingState,
    /// What they were on finishing, before the rater saw anyone else's.
    pub first: Option<Opinion>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Opinion {
    pub scores: Vec<Score>,
    pub tags: Vec<TagId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum RatingState {
    #[default]
    Open,
    /// Finished as calibration. Its scores do not count.
    Practice,
    Given,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct BlindAnswer {
    pub stage: Stage,
    /// None for “I can't tell”.
    pub chosen: Vec<ChoiceId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Score {
    pub id: DimensionId,
    pub value: u8,
}

pub fn score_on(scores: &[Score], dimension: DimensionId) -> Option<u8> {
    scores.iter().find(|score| score.id == dimension).map(|score| score.value)
}

/// What the ratings of an item call for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passed,
    Fix,
    Replace,
}

impl TagSeverity {
    pub const WORST_FIRST: [Self; 4] = [Self::Critical, Self::High, Self::Medium, Self::Low];

    pub fn verdict(self) -> Verdict {
        match self {
            Self::Low | Self::Medium => Verdict::Fix,
            Self::High | Self::Critical => Verdict::Replace,
        }
    }
}

impl Rating {
    /// One for each person and content, so a version that comes back brings its rating with it.
    pub fn id_for(item: ItemId, rater: PersonId, judged: &Content) -> RatingId {
        RawId::derive(&[b"rating", &item.0.0, &rater.0.0, judged.digest().as_bytes()]).into()
    }

    pub fn is_right(&self, answer: &BlindAnswer) -> bool {
        self.judged.is_answered_by(&answer.chosen)
    }

    pub fn first_scores(&self) -> &[Score] {
        self.first.as_ref().map_or(&self.scores, |first| &first.scores)
    }

    pub fn first_tags(&self) -> &[TagId] {
        self.first.as_ref().map_or(&self.tags, |first| &first.tags)
    }

    /// Keeps what has been said so far as the first word, unless there is one.
    pub fn hold_first(&mut self) {
        self.first.get_or_insert_with(|| Opinion { scores: self.scores.clone(), tags: self.tags.clone() });
    }

    /// Absent unless the rater has changed their mind since finishing.
    pub fn second_opinion(&self) -> Option<Opinion> {
        let first = self.first.as_ref()?;
        let is_rescored = self.scores.iter().any(|score| !first.scores.contains(score));
        let is_retagged = BTreeSet::from_iter(&self.tags) != BTreeSet::from_iter(&first.tags);
        (is_rescored || is_retagged).then(|| Opinion { scores: self.scores.clone(), tags: self.tags.clone() })
    }

    /// Whether the key has been shown, so that no more blind answers will come.
    pub fn is_past_blind(&self) -> bool {
        self.state != RatingState::Open
            || !self.scores.is_empty()
            || self.blind.last().is_some_and(|answer| answer.stage == Stage::Full)
    }

    /// The stage from which on every answer was right, so that one lucky guess does not count.
    pub fn solved_at(&self) -> Option<Stage> {
        self.blind.iter().rev().take_while(|answer| self.is_right(answer)).last().map(|answer| answer.stage)
    }
}

/// The rubric's stages that show something new of this media. If its sound is withheld, none shows everything.
pub fn stages_for(rubric: &Rubric, source: Option<&Source>, is_withheld: bool) -> Vec<Stage> {
    let has_sound = source.and_then(|source| source.facts.as_ref()).is_none_or(|facts| facts.has_sound);
    let applies = |stage: &Stage| match (stage, source.map(|source| source.kind)) {
        (Stage::Full, _) | (Stage::Text, Some(_)) | (Stage::Frame, Some(MediaKind::Video)) => true,
        (Stage::Silent, Some(MediaKind::Video)) => has_sound,
        _ => false,
    };
    let stages = Stage::ALL.into_iter().filter(|stage| rubric.stages.contains(stage)).filter(applies);
    let mut stages: Vec<_> =
        stages.map(|stage| if is_withheld { stage.min(Stage::Silent) } else { stage }).collect();
    stages.dedup();
    stages
}

/// What the blind answers show that an item needs. Each is absent where no answer bears on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, specta::Type)]
pub struct MeasuredNeeds {
    pub picture: Option<bool>,
    pub motion: Option<bool>,
    pub sound: Option<bool>,
}

impl MeasuredNeeds {
    /// A part is needed if most of those who solved the item had been wrong at the stage that lacks it.
    pub fn of(ratings: &[&Rating]) -> Self {
        let needed = |without: Stage| {
            let tried =
                ratings.iter().filter(|rating| rating.blind.iter().any(|answer| answer.stage == without));
            let solved: Vec<Stage> = tried.filter_map(|rating| rating.solved_at()).collect();
            (!solved.is_empty()).then(|| solved.iter().filter(|&&at| at > without).count() * 2 > solved.len())
        };
        Self { picture: needed(Stage::Text), motion: needed(Stage::Frame), sound: needed(Stage::Silent) }
    }
}

/// A lead's own scores for an item. They stand for it in the means; agreement still measures the raters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Settlement {
    pub id: SettlementId,
    pub item: ItemId,
    /// The [`Content::digest`] that the scores are about.
    pub judged: String,
    pub scores: Vec<Score>,
    /// Reviewers of its category calibrate on it.
    pub example: bool,
}

impl Settlement {
    pub fn new(item: &Item, scores: Vec<Score>, example: bool) -> Self {
        let id = RawId::derive(&[b"settlement", &item.id.0.0]).into();
        Self { id, item: item.id, judged: Content::of(item).digest(), scores, example }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// One letter for each stage: right or wrong.
    pub fn answered(outcomes: &str) -> Rating {
        let key = ChoiceId::default();
        let answer =
            |(stage, outcome)| BlindAnswer { stage, chosen: if outcome == 'r' { vec![key] } else { vec![] } };
        Rating {
            judged: Content { options: vec![(key, "a".into(), true)], ..Content::default() },
            blind: Stage::ALL.into_iter().zip(outcomes.chars()).map(answer).collect(),
            ..Rating::default()
        }
    }

    #[test]
    fn needs_follow_the_stage_from_which_answers_stay_right() {
        let needs = |outcomes| {
            let MeasuredNeeds { picture, motion, sound } = MeasuredNeeds::of(&[&answered(outcomes)]);
            [picture, motion, sound]
        };
        assert_eq!(needs("rrrr"), [Some(false); 3]);
        assert_eq!(needs("wwrr"), [Some(true), Some(true), Some(false)]);
        assert_eq!(needs("rwwr"), [Some(true); 3]);
        assert_eq!(needs("rrrw"), [None; 3]);
    }
}
