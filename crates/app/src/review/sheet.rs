//! Rating one item. The key, and what others said, leave this module only when the reviewer may see them.

use clipwright_core::{
    id::{ChoiceId, DimensionId, ItemId, SourceId, TagId},
    item::Item,
    review::{
        BlindAnswer, Content, Opinion, Rating, RatingState, Score, Stage, TOP_SCORE, score_on, stages_for,
    },
    text::excerpt,
};
use serde::{Deserialize, Serialize};

use super::{
    Difference, QueueScope, RatingView, ReviewError, Reviewing, SuggestionView, Thread, changes::differences,
    queue::entries, sight::Sight,
};
use crate::{Project, Result, project::Snapshot};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ReviewSheet {
    pub item: ItemId,
    /// Names the version, so that a step taken on another is refused.
    pub version: String,
    pub source: Option<SourceId>,
    /// Why its media cannot be judged here.
    pub obstacle: Option<String>,
    /// Nobody has said who speaks in it, so it is watched without sound.
    pub is_sound_withheld: bool,
    pub category: String,
    pub stem: String,
    pub options: Vec<(ChoiceId, String)>,
    pub multi_select: bool,
    /// Absent until the blind stages are over.
    pub keys: Option<Vec<ChoiceId>>,
    pub stages: Vec<Stage>,
    /// The one to answer now.
    pub stage: Option<Stage>,
    /// Whether each answer was right is absent until the keys show.
    pub answers: Vec<(BlindAnswer, Option<bool>)>,
    pub scores: Vec<Score>,
    pub tags: Vec<TagId>,
    /// What counts, where they have changed their mind since finishing.
    pub first: Option<Opinion>,
    pub state: RatingState,
    /// Which of how many.
    pub calibration: Option<(usize, usize)>,
    /// The lead's scores, once one's own are in.
    pub reference: Vec<Score>,
    /// Since this person last rated the item.
    pub changes: Vec<Difference>,
    pub others: Vec<RatingView>,
    pub threads: Vec<Thread>,
    pub suggestions: Vec<SuggestionView>,
}

#[derive(Clone, Debug, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum RatingStep {
    Answer(Stage, Vec<ChoiceId>),
    Score(DimensionId, u8),
    ToggleTag(TagId),
    Finish,
}

/// A person's rating of an item as it now stands, begun or not.
pub(super) struct Draft<'a> {
    rating: Rating,
    earlier: Option<&'a Rating>,
    stages: Vec<Stage>,
}

impl Draft<'_> {
    pub fn stage(&self) -> Option<Stage> {
        let last = self.rating.blind.last().map(|answer| answer.stage);
        self.stages.iter().copied().find(|&stage| Some(stage) > last)
    }
}

impl<'a> Reviewing<'a> {
    pub(super) fn draft(&self, item: &Item) -> Draft<'a> {
        let Self { snapshot, review, me, .. } = *self;
        let (judged, earlier) = (Content::of(item), review.stale(item, me.id));
        let met = || review.ratings.of(item.id).iter().filter(|rating| rating.rater == me.id);
        let mut rating = review.own(item, me.id).cloned().unwrap_or_else(|| Rating {
            id: Rating::id_for(item.id, me.id, &judged),
            item: item.id,
            rater: me.id,
            judged,
            turn: met().count() as u32,
            scores: earlier.map(|earlier| earlier.scores.clone()).unwrap_or_default(),
            ..Rating::default()
        });
        // Undo takes scores back, but not that they were given.
        let mut undone = rating.first_scores().to_vec();
        undone.retain(|first| score_on(&rating.scores, first.id).is_none());
        rating.scores.extend(undone);
        // Someone who has seen the key, in any version, cannot answer blind.
        let stages = match met().any(Rating::is_past_blind) {
            true => rating.blind.iter().map(|answer| answer.stage).collect(),
            false => stages_for(&review.rubric, snapshot.source_of(item), snapshot.withholds_sound(item)),
        };
        Draft { rating: Rating { rater_name: me.name.clone(), ..rating }, earlier, stages }
    }

    fn calibration(&self, scope: QueueScope, item: ItemId) -> Option<(usize, usize)> {
        entries(self, scope).into_iter().find(|entry| entry.item.id == item)?.calibration
    }
}

impl Snapshot {
    /// Absent if the item has been deleted.
    pub fn review_sheet(&self, scope: QueueScope, id: ItemId) -> Result<Option<ReviewSheet>> {
        let (reviewing, review) = (self.reviewing()?, self.review());
        let Some(item) = self.find_item(id) else { return Ok(None) };
        let draft = reviewing.draft(item);
        let (stage, Draft { rating, earlier, stages }) = (draft.stage(), draft);
        let sight = match (stage, rating.state) {
            (Some(_), _) => Sight::Nothing,
            (None, RatingState::Given) => Sight::All,
            (None, _) => Sight::Own,
        };
        let is_scored = review.rubric.dimensions.iter().all(|one| score_on(&rating.scores, one.id).is_some());
        let reference = review
            .settlement(item)
            .filter(|settlement| sight == Sight::All || settlement.example && is_scored);
        let mut others = if sight == Sight::All { review.shown_ratings(item) } else { Vec::new() };
        others.retain(|other| other.rater != rating.rater);
        Ok(Some(ReviewSheet {
            item: id,
            version: rating.judged.digest(),
            source: item.source,
            obstacle: self.obstacle_to_rating(item).map(|obstacle| obstacle.to_string()),
            is_sound_withheld: self.withholds_sound(item),
            category: item.category.clone(),
            stem: item.stem.clone(),
            options: item
                .options_for_raters()
                .iter()
                .map(|option| (option.id, option.text.clone()))
                .collect(),
            multi_select: item.multi_select,
            keys: stage.is_none().then(|| item.keys().map(|key| key.id).collect()),
            stages,
            stage,
            answers: rating
                .blind
                .iter()
                .map(|answer| (answer.clone(), stage.is_none().then(|| rating.is_right(answer))))
                .collect(),
            calibration: reviewing.calibration(scope, id),
            reference: reference.map(|settlement| settlement.scores.clone()).unwrap_or_default(),
            changes: earlier.map(|earlier| differences(&earlier.judged, &rating.judged)).unwrap_or_default(),
            state: rating.state,
            first: rating.second_opinion().and(rating.first),
            scores: rating.scores,
            tags: rating.tags,
            others,
            threads: reviewing.threads(item, sight),
            suggestions: reviewing.suggestions(item, sight),
        }))
    }
}

impl Project {
    /// Saved at once. A blind answer and finishing cannot be undone, since each shows what was hidden.
    pub fn rate(&self, scope: QueueScope, id: ItemId, version: &str, step: RatingStep) -> Result<()> {
        let snapshot = self.snapshot()?;
        let (reviewing, review, item) = (snapshot.reviewing()?, snapshot.review(), snapshot.item(id)?);
        let draft = reviewing.draft(item);
        let (stage, mut rating) = (draft.stage(), draft.rating);
        if rating.judged.digest() != version {
            return Err(ReviewError::Edited.into());
        }
        if let Some(obstacle) = snapshot.obstacle_to_rating(item).filter(|_| stage != Some(Stage::Text)) {
            return Err(obstacle.into());
        }
        rating.round = rating.round.or(review.pick(id).map(|(round, _)| round.id));
        let is_final = matches!(step, RatingStep::Answer(..) | RatingStep::Finish);
        let begun = rating.clone();
        if rating.state == RatingState::Given {
            rating.hold_first();
        }
        let verb = match (step, stage) {
            (RatingStep::Answer(answered, mut chosen), Some(stage)) if answered == stage => {
                chosen.retain(|id| item.options.iter().any(|option| option.id == *id));
                rating.blind.push(BlindAnswer { stage, chosen });
                "Answer"
            }
            // A key that was pressed twice must not answer the next stage unseen.
            (RatingStep::Answer(..), _) => return Ok(()),
            (_, Some(_)) => return Err(ReviewError::BlindFirst.into()),
            (RatingStep::Score(_, value), None) if value > TOP_SCORE => {
                return Err(ReviewError::OffScale.into());
            }
            (RatingStep::Score(id, value), None) => {
                match rating.scores.iter_mut().find(|score| score.id == id) {
                    Some(score) => score.value = value,
                    None => rating.scores.push(Score { id, value }),
                }
                "Score"
            }
            (RatingStep::ToggleTag(tag), None) => {
                if rating.tags.extract_if(.., |own| *own == tag).count() == 0 {
                    rating.tags.push(tag);
                }
                "Tag"
            }
            (RatingStep::Finish, None) => {
                if let Some(open) =
                    review.rubric.dimensions.iter().find(|one| score_on(&rating.scores, one.id).is_none())
                {
                    return Err(ReviewError::Unscored(open.name.clone()).into());
                }
                if reviewing.calibration(scope, id).is_some() {
                    rating.state = RatingState::Practice;
                } else {
                    rating.state = RatingState::Given;
                    rating.hold_first();
                }
                "Finish rating"
            }
        };
        let save = |verb: &str, rating: &Rating, is_final: bool| {
            self.edit(&format!("{verb} “{}”", excerpt(&rating.judged.stem, 40)), |_, edit| {
                if is_final {
                    edit.outside_undo();
                }
                Ok(edit.put(rating).map(drop)?)
            })
        };
        // Or undoing its first score would take the whole rating away.
        if !is_final && review.own(item, rating.rater).is_none() {
            save("Begin rating", &begun, true)?;
        }
        save(verb, &rating, is_final)
    }
}
