//! What came of the ratings, for the author who mends an item and the lead who decides on it.

use clipwright_core::{
    id::{ChoiceId, CommentId, ItemId, PersonId, TagId},
    item::Item,
    review::{
        Comment, Content, MeasuredNeeds, RatingState, Score, Settlement, Stage, Status, TOP_SCORE, Verdict,
    },
    text::count,
    time::Nanos,
};
use serde::{Deserialize, Serialize};

use super::{ReviewError, ReviewIndex};
use crate::{
    AppError, Project, Result,
    project::{Person, Snapshot, now_ms},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum OutcomeFilter {
    /// One's own items that came back.
    Inbox,
    /// In review, or rated and still a draft.
    Undecided,
    Accepted,
    Rejected,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct OutcomeList {
    pub total: usize,
    /// How many of them have all their ratings, and no failure tag or open comment.
    pub passed: usize,
    /// The first of them: those to replace, then to fix.
    pub rows: Vec<OutcomeRow>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct OutcomeRow {
    pub item: ItemId,
    pub id: String,
    pub stem: String,
    pub status: Status,
    pub ratings: usize,
    /// Absent with no rating, or while the ratings are hidden.
    pub verdict: Option<Verdict>,
    pub has_passed: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct RatingView {
    pub rater: PersonId,
    pub name: String,
    pub stale: bool,
    pub scores: Vec<Score>,
    pub tags: Vec<TagId>,
    /// Each blind answer's stage, and whether it was right.
    pub answers: Vec<(Stage, bool)>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ItemReview {
    pub row: OutcomeRow,
    /// Absent, like all below, until this person has given the rating that they owe.
    pub item: Option<Item>,
    pub ratings: Vec<RatingView>,
    pub needs: MeasuredNeeds,
    pub comments: Vec<Comment>,
    pub settlement: Option<Settlement>,
}

impl ReviewIndex {
    /// Each rater's present rating, or else their last.
    pub(super) fn shown_ratings(&self, item: &Item) -> Vec<RatingView> {
        let (names, content) = (self.rater_names(), Content::of(item));
        let mut ratings: Vec<_> =
            self.ratings.of(item.id).iter().filter(|rating| rating.state == RatingState::Given).collect();
        ratings.sort_by_key(|rating| {
            (&names[&rating.rater], rating.judged != content, std::cmp::Reverse(rating.turn))
        });
        ratings.dedup_by_key(|rating| rating.rater);
        let shown = ratings.into_iter().map(|rating| RatingView {
            rater: rating.rater,
            name: names[&rating.rater].clone(),
            stale: rating.judged != content,
            scores: rating.scores.clone(),
            tags: rating.tags.clone(),
            answers: rating.blind.iter().map(|answer| (answer.stage, rating.is_right(answer))).collect(),
        });
        shown.collect()
    }

    pub(super) fn comments_on(&self, item: ItemId) -> Vec<Comment> {
        let mut comments: Vec<_> = self.comments.of(item).to_vec();
        comments.sort_by_key(|comment| comment.time_ms);
        comments
    }

    fn verdict(&self, item: &Item) -> Option<Verdict> {
        self.given(item).iter().map(|rating| rating.verdict(&self.rubric)).max()
    }

    pub(super) fn came_back(&self, item: &Item, author: PersonId) -> bool {
        let is_open = |comment: &Comment| !comment.resolved && comment.author != author;
        match item.status() {
            Status::Accepted => false,
            Status::Rejected => true,
            _ => self.verdict(item) > Some(Verdict::Passed) || self.comments.of(item.id).iter().any(is_open),
        }
    }

    fn row(&self, item: &Item, me: &Person) -> OutcomeRow {
        let (ratings, verdict) =
            (self.given(item).len(), self.verdict(item).filter(|_| self.may_see(item, me)));
        let has_passed = verdict == Some(Verdict::Passed)
            && ratings >= self.pick(item.id).map_or(1, |(_, pick)| pick.raters.len())
            && self.comments.of(item.id).iter().all(|comment| comment.resolved);
        OutcomeRow {
            item: item.id,
            id: item.public_id(),
            stem: item.stem.clone(),
            status: item.status(),
            ratings,
            verdict,
            has_passed,
        }
    }
}

impl Snapshot {
    pub fn outcomes(&self, filter: OutcomeFilter, most: usize) -> Result<OutcomeList> {
        let mut rows = self.outcome_rows(filter)?;
        let (total, passed) = (rows.len(), rows.iter().filter(|row| row.has_passed).count());
        rows.truncate(most);
        Ok(OutcomeList { total, passed, rows })
    }

    pub fn outcome_rows(&self, filter: OutcomeFilter) -> Result<Vec<OutcomeRow>> {
        let me = self.author().clone();
        let review = self.review();
        let is_listed = |item: &&Item| match (filter, item.status()) {
            (OutcomeFilter::Inbox, _) => review.came_back(item, me.id) && review.may_see(item, &me),
            (OutcomeFilter::Undecided, Status::Draft) => !review.given(item).is_empty(),
            (OutcomeFilter::Undecided, Status::InReview)
            | (OutcomeFilter::Accepted, Status::Accepted)
            | (OutcomeFilter::Rejected, Status::Rejected) => true,
            _ => false,
        };
        let mut rows: Vec<_> =
            self.items().iter().filter(is_listed).map(|item| review.row(item, &me)).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.verdict));
        if filter != OutcomeFilter::Inbox || rows.is_empty() {
            return Ok(rows);
        }
        self.read_file(|file| {
            let own = rows.into_iter().map(|row| Ok(file.is_made_by(row.item.0, me.id)?.then_some(row)));
            own.filter_map(Result::transpose).collect()
        })
    }

    /// Absent if the item has been deleted.
    pub fn item_review(&self, id: ItemId) -> Result<Option<ItemReview>> {
        let me = self.author().clone();
        let review = self.review();
        let Some(item) = self.find_item(id) else { return Ok(None) };
        let shown = Some(item).filter(|item| review.may_see(item, &me));
        Ok(Some(ItemReview {
            row: review.row(item, &me),
            item: shown.cloned(),
            ratings: shown.map(|item| review.shown_ratings(item)).unwrap_or_default(),
            needs: shown.map(|item| MeasuredNeeds::of(&review.fresh(item))).unwrap_or_default(),
            comments: shown.map(|item| review.comments_on(item.id)).unwrap_or_default(),
            settlement: shown.and_then(|item| review.settlement(item)).cloned(),
        }))
    }

    /// The failure tags and open comments on the item as it now stands, in words.
    pub fn review_faults(&self, item: &Item) -> Vec<String> {
        let review = self.review();
        let ratings = review.given(item);
        let tags = review
            .rubric
            .tags
            .iter()
            .filter(|tag| ratings.iter().any(|rating| rating.tags.contains(&tag.id)));
        let comments = review.comments_on(item.id).into_iter().filter(|comment| !comment.resolved);
        tags.map(|tag| tag.name.clone()).chain(comments.map(|comment| comment.text)).collect()
    }

    fn new_comment(&self, item: ItemId, text: &str) -> Comment {
        let Person { id: author, name: author_name } = self.author().clone();
        Comment {
            id: CommentId::random(),
            item,
            author,
            author_name,
            time_ms: now_ms(),
            text: text.trim().into(),
            ..Comment::default()
        }
    }
}

impl Project {
    /// One undo step. Says how many items changed; unfinished ones can only be drafts or rejected.
    pub fn set_status(&self, ids: &[ItemId], status: Status) -> Result<usize> {
        self.edit("", |snapshot, edit| {
            let mut changed = 0;
            for id in edit.paced(ids) {
                let item = snapshot.item(*id?)?.with_status(status);
                if item.is_askable() || matches!(status, Status::Draft | Status::Rejected) {
                    changed += usize::from(edit.put(&item)?);
                }
            }
            edit.label = format!("Mark {} as {}", count(changed, "item"), status.title().to_lowercase());
            Ok(changed)
        })
    }

    pub fn accept_passed_items(&self) -> Result<usize> {
        let rows =
            self.snapshot()?.outcome_rows(OutcomeFilter::Undecided)?.into_iter().filter(|row| row.has_passed);
        self.set_status(&rows.map(|row| row.item).collect::<Vec<_>>(), Status::Accepted)
    }

    /// One undo step. Each reason becomes a comment, unless the item has that one open already.
    pub fn send_to_review(&self, reasons: &[(ItemId, String)]) -> Result<()> {
        let snapshot = self.snapshot()?;
        let mut comments: Vec<_> =
            reasons.iter().map(|(item, reason)| snapshot.new_comment(*item, reason)).collect();
        let review = snapshot.review();
        comments.retain(|new| {
            !new.text.is_empty()
                && review.comments.of(new.item).iter().all(|old| old.resolved || old.text != new.text)
        });
        self.edit(&format!("Send {} to review", count(reasons.len(), "item")), |snapshot, edit| {
            for (id, _) in reasons {
                edit.put(&snapshot.item(*id)?.with_status(Status::InReview))?;
            }
            Ok(comments.iter().try_for_each(|comment| edit.put(comment).map(drop))?)
        })
    }

    /// `frame_ns` counts from the start of the evidence.
    pub fn add_comment(
        &self,
        item: ItemId,
        text: &str,
        frame_ns: Option<Nanos>,
        option: Option<ChoiceId>,
    ) -> Result<()> {
        let comment = self.snapshot()?.new_comment(item, text);
        if comment.text.is_empty() {
            return Err(ReviewError::EmptyComment.into());
        }
        self.edit("Add a comment", |snapshot, edit| {
            let start = snapshot.item(item)?.evidence.map_or(0, |evidence| evidence.span.start_ns);
            Ok(edit
                .put(&Comment { frame_ns: frame_ns.map(|ns| ns.saturating_add(start)), option, ..comment })
                .map(drop)?)
        })
    }

    pub fn resolve_comment(&self, id: CommentId, resolved: bool) -> Result<()> {
        self.edit(if resolved { "Resolve a comment" } else { "Reopen a comment" }, |_, edit| {
            let comment: Comment = edit.read().get(id)?.ok_or(AppError::Gone("comment"))?;
            Ok(edit.put(&Comment { resolved, ..comment }).map(drop)?)
        })
    }

    pub fn settle_scores(&self, item: ItemId, scores: Vec<Score>, example: bool) -> Result<()> {
        if scores.iter().any(|score| score.value > TOP_SCORE) {
            return Err(ReviewError::OffScale.into());
        }
        self.edit("Settle an item's scores", |snapshot, edit| {
            Ok(edit.put(&Settlement::new(snapshot.item(item)?, scores, example)).map(drop)?)
        })
    }
}
