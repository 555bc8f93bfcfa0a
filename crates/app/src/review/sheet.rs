//! Rating one item. The key, and what others said, leave this module only when the reviewer may see them.

use clipwright_core::{
    id::{ChoiceId, DimensionId, ItemId, SourceId, TagId},
    item::Item,
    review::{
        BlindAnswer, Comment, Content, Rating, RatingState, Score, Stage, TOP_SCORE, score_on, stages_for,
    },
    text::excerpt,
    time::Nanos,
};
use serde::{Deserialize, Serialize};

use super::{
    Difference, QueueScope, RatingView, ReviewError, ReviewIndex, changes::differences, queue::entries,
};
use crate::{
    Project, Result,
    project::{Person, Snapshot},
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ReviewSheet {
    pub item: ItemId,
    /// Names the version, so that a step taken on another is refused.
    pub version: String,
    pub source: Option<SourceId>,
    /// Where the evidence starts in it.
    pub start_ns: Nanos,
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
    pub state: RatingState,
    /// Which of how many.
    pub calibration: Option<(usize, usize)>,
    /// The lead's scores, once one's own are in.
    pub reference: Vec<Score>,
    /// Since this person last rated the item.
    pub changes: Vec<Difference>,
    pub others: Vec<RatingView>,
    pub comments: Vec<Comment>,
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
struct Draft<'a> {
    rating: Rating,
    earlier: Option<&'a Rating>,
    stages: Vec<Stage>,
}

impl<'a> Draft<'a> {
    fn new(snapshot: &Snapshot, review: &'a ReviewIndex, item: &Item, me: &Person) -> Self {
        let (judged, earlier) = (Content::of(item), review.stale(item, me.id));
        let rating = review.own(item, me.id).cloned().unwrap_or_else(|| Rating {
            id: Rating::id_for(item.id, me.id, &judged),
            item: item.id,
            rater: me.id,
            judged,
            turn: review.ratings.of(item.id).iter().filter(|rating| rating.rater == me.id).count() as u32,
            scores: earlier.map(|earlier| earlier.scores.clone()).unwrap_or_default(),
            ..Rating::default()
        });
        // Someone who has seen the key cannot answer blind.
        let knows_key = earlier.is_some() || rating.state != RatingState::Open || !rating.scores.is_empty();
        let stages = match knows_key {
            true => rating.blind.iter().map(|answer| answer.stage).collect(),
            false => stages_for(&review.rubric, snapshot.source_of(item)),
        };
        Self { rating: Rating { rater_name: me.name.clone(), ..rating }, earlier, stages }
    }

    fn stage(&self) -> Option<Stage> {
        let last = self.rating.blind.last().map(|answer| answer.stage);
        self.stages.iter().copied().find(|&stage| Some(stage) > last)
    }
}

fn calibration(
    snapshot: &Snapshot,
    review: &ReviewIndex,
    me: &Person,
    scope: QueueScope,
    item: ItemId,
) -> Option<(usize, usize)> {
    entries(snapshot, review, me, scope).into_iter().find(|entry| entry.item.id == item)?.calibration
}

impl Snapshot {
    /// Absent if the item has been deleted.
    pub fn review_sheet(&self, scope: QueueScope, id: ItemId) -> Result<Option<ReviewSheet>> {
        let me = self.author().clone();
        let review = self.review();
        let Some(item) = self.find_item(id) else { return Ok(None) };
        let draft = Draft::new(self, review, item, &me);
        let (stage, Draft { rating, earlier, stages }) = (draft.stage(), draft);
        let is_given = rating.state == RatingState::Given;
        let calibration = calibration(self, review, &me, scope, id);
        let is_scored = review.rubric.dimensions.iter().all(|one| score_on(&rating.scores, one.id).is_some());
        let reference =
            review.settlement(item).filter(|settlement| is_given || settlement.example && is_scored);
        let mut comments = review.comments_on(id);
        comments.retain(|comment| is_given || stage.is_none() && comment.author == me.id);
        let mut others = if is_given { review.shown_ratings(item) } else { Vec::new() };
        others.retain(|other| other.rater != me.id);
        Ok(Some(ReviewSheet {
            item: id,
            version: rating.judged.digest(),
            source: item.source,
            start_ns: item.evidence.map_or(0, |evidence| evidence.span.start_ns),
            category: item.category.clone(),
            stem: item.stem.clone(),
            options: item.options.iter().map(|option| (option.id, option.text.clone())).collect(),
            multi_select: item.multi_select,
            keys: stage.is_none().then(|| item.keys().map(|key| key.id).collect()),
            stages,
            stage,
            answers: rating
                .blind
                .iter()
                .map(|answer| (answer.clone(), stage.is_none().then(|| rating.is_right(answer))))
                .collect(),
            calibration,
            reference: reference.map(|settlement| settlement.scores.clone()).unwrap_or_default(),
            changes: earlier.map(|earlier| differences(&earlier.judged, &rating.judged)).unwrap_or_default(),
            state: rating.state,
            scores: rating.scores,
            tags: rating.tags,
            others,
            comments,
        }))
    }
}

impl Project {
    /// Saved at once, as one undo step.
    pub fn rate(&self, scope: QueueScope, id: ItemId, version: &str, step: RatingStep) -> Result<()> {
        let me = self.author().clone();
        let snapshot = self.snapshot()?;
        let review = snapshot.review();
        let item = snapshot.item(id)?;
        let draft = Draft::new(&snapshot, review, item, &me);
        let (stage, mut rating) = (draft.stage(), draft.rating);
        if rating.judged.digest() != version {
            return Err(ReviewError::Edited.into());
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
                let is_practice = calibration(&snapshot, review, &me, scope, id).is_some();
                rating.state = if is_practice { RatingState::Practice } else { RatingState::Given };
                "Finish rating"
            }
        };
        rating.round = rating.round.or(review.pick(id).map(|(round, _)| round.id));
        self.edit(&format!("{verb} “{}”", excerpt(&rating.judged.stem, 40)), |_, edit| {
            Ok(edit.put(&rating).map(drop)?)
        })
    }
}
