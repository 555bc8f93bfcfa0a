//! What came of the ratings, for the author who mends an item and the lead who decides on it.

use clipwright_core::{
    id::{ItemId, PersonId, TagId},
    item::{Item, Waiver},
    review::{
        Content, FAILED_REVIEW, MeasuredNeeds, Opinion, RatingState, Score, Settlement, Stage, Status,
        TOP_SCORE, Verdict,
    },
    text::count,
};
use serde::{Deserialize, Serialize};

use super::{
    Difference, ReviewError, ReviewIndex, Reviewing, SuggestionView, Thread, differences, sight::Sight,
};
use crate::{
    AppError, Project, Result,
    project::{Edit, Snapshot},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum OutcomeFilter {
    /// One's own items that came back, and any with news for one.
    Inbox,
    /// In review, rated and still a draft, or accepted and objected to.
    Undecided,
    Accepted,
    Rejected,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct OutcomeList {
    pub total: usize,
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
    /// Absent while it waits for ratings and none has failed it, or while the ratings are hidden.
    pub verdict: Option<Verdict>,
    /// It has all its ratings, meets the rubric's rule, and has no open thread or suggestion.
    pub has_passed: bool,
    /// Why it has not, a sentence each.
    pub reasons: Vec<String>,
    /// How much of what was said of it is new for this person.
    pub news: usize,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct RatingView {
    pub rater: PersonId,
    pub name: String,
    pub stale: bool,
    /// As they were first given.
    pub scores: Vec<Score>,
    pub tags: Vec<TagId>,
    pub second_opinion: Option<Opinion>,
    /// Each blind answer's stage, and whether it was right.
    pub answers: Vec<(Stage, bool)>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ItemReview {
    pub row: OutcomeRow,
    /// Absent, like all below, until this person has given the blind answers that they owe.
    pub item: Option<Item>,
    /// The version that was last rated or saved before this one, and how this one differs.
    pub earlier: Option<(Item, Vec<Difference>)>,
    /// Whether the source itself is on this computer.
    pub has_source: bool,
    /// Accepting it takes a reason, since it would not be ready otherwise.
    pub objections: Vec<String>,
    pub ratings: Vec<RatingView>,
    pub needs: MeasuredNeeds,
    pub threads: Vec<Thread>,
    pub suggestions: Vec<SuggestionView>,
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
            scores: rating.first_scores().to_vec(),
            tags: rating.first_tags().to_vec(),
            second_opinion: rating.second_opinion(),
            answers: rating.blind.iter().map(|answer| (answer.stage, rating.is_right(answer))).collect(),
        });
        shown.collect()
    }

    /// Of an accepted item, unless someone has given a reason to let it go all the same.
    fn is_objected_to(&self, item: &Item) -> bool {
        item.waiver(FAILED_REVIEW).is_none() && !self.objections(item).is_empty()
    }

    fn is_undecided(&self, item: &Item) -> bool {
        match item.status() {
            Status::Draft => !self.given(item).is_empty() || self.open_suggestions(item.id) > 0,
            Status::InReview => true,
            Status::Accepted => self.is_objected_to(item),
            Status::Rejected => false,
        }
    }
}

impl Reviewing<'_> {
    /// Whether its author has something to mend or answer.
    pub(super) fn came_back(&self, item: &Item) -> bool {
        let is_by_others = |author| self.authors_of(item).iter().all(|own| own.id != author);
        let is_asked = || self.review.open_threads(item.id).any(|comment| is_by_others(comment.author));
        match item.status() {
            Status::Accepted => self.review.is_objected_to(item),
            Status::Rejected => true,
            _ => !self.review.faults(item).is_empty() || is_asked(),
        }
    }

    fn row(&self, item: &Item) -> OutcomeRow {
        let (review, ratings) = (self.review, self.review.given(item).len());
        let (mut verdict, mut reasons) = (None, Vec::new());
        // A packet has only its own person's ratings, which decide nothing.
        if self.sight(item) == Sight::All && review.packet_for_rating().is_none() {
            reasons =
                if item.status() == Status::Accepted { review.objections(item) } else { review.faults(item) };
            let threads = review.open_threads(item.id).count();
            reasons
                .extend((threads > 0).then(|| format!("It has {} to resolve.", count(threads, "comment"))));
            let failed = review.failings(item).iter().map(|failing| failing.calls_for).max();
            let awaited: Vec<&str> = review.waits_for(item).into_iter().map(String::as_str).collect();
            let is_rated = ratings > 0 && awaited.is_empty();
            verdict = failed
                .or((!reasons.is_empty()).then_some(Verdict::Fix))
                .or(is_rated.then_some(Verdict::Passed));
            reasons.extend((!awaited.is_empty()).then(|| format!("It waits for {}.", awaited.join(" and "))));
        }
        OutcomeRow {
            item: item.id,
            id: item.public_id(),
            stem: item.stem.clone(),
            status: item.status(),
            ratings,
            verdict,
            has_passed: verdict == Some(Verdict::Passed),
            reasons,
            news: self.news(item).len(),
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
        let reviewing = self.reviewing()?;
        let is_mine = |item| reviewing.is_by(item, self.author()) && reviewing.sight(item) == Sight::All;
        let mut items: Vec<&Item> = self.items().iter().collect();
        items.retain(|&item| match filter {
            OutcomeFilter::Inbox => {
                reviewing.came_back(item) && is_mine(item) || !reviewing.news(item).is_empty()
            }
            OutcomeFilter::Undecided => self.review().is_undecided(item),
            OutcomeFilter::Accepted => item.status() == Status::Accepted,
            OutcomeFilter::Rejected => item.status() == Status::Rejected,
        });
        let mut rows: Vec<_> = items.into_iter().map(|item| reviewing.row(item)).collect();
        // The inbox keeps its order, so that answering an item does not move it.
        if filter != OutcomeFilter::Inbox {
            rows.sort_by_key(|row| std::cmp::Reverse(row.verdict));
        }
        Ok(rows)
    }

    /// Absent if the item has been deleted.
    pub fn item_review(&self, id: ItemId) -> Result<Option<ItemReview>> {
        let (reviewing, review) = (self.reviewing()?, self.review());
        let Some(item) = self.find_item(id) else { return Ok(None) };
        let sight = reviewing.sight(item);
        let [shown, judged] = [Sight::Own, Sight::All].map(|least| Some(item).filter(|_| sight >= least));
        let earlier = shown.map(|item| self.earlier_version(item)).transpose()?.flatten();
        let changes = |earlier: &Item| differences(&Content::of(earlier), &Content::of(item));
        Ok(Some(ItemReview {
            row: reviewing.row(item),
            item: shown.map(|item| Item {
                options: item.options_for_raters().into_iter().cloned().collect(),
                ..item.clone()
            }),
            earlier: earlier.map(|earlier| (earlier.clone(), changes(&earlier))),
            has_source: item.source.is_some_and(|source| self.media_path(source).is_ok()),
            objections: judged.map(|item| review.objections(item)).unwrap_or_default(),
            ratings: judged.map(|item| review.shown_ratings(item)).unwrap_or_default(),
            needs: judged.map(|item| MeasuredNeeds::of(&review.given(item))).unwrap_or_default(),
            threads: reviewing.threads(item, sight),
            suggestions: reviewing.suggestions(item, sight),
            settlement: judged.and_then(|item| review.settlement(item)).cloned(),
        }))
    }

    pub fn earlier_version(&self, item: &Item) -> Result<Option<Item>> {
        let now = Content::of(item);
        let rated: Vec<_> =
            self.review().ratings.of(item.id).iter().filter(|one| one.judged != now).collect();
        let history = self.read_file(|file| Ok(file.versions::<Item>(item.id)?))?;
        let mut past: Vec<_> = history.into_iter().filter_map(|(_, version)| version).collect();
        past.retain(|version| !version.is_draft() && Content::of(version) != now);
        let last_rated =
            past.iter().rfind(|version| rated.iter().any(|one| one.judged == Content::of(version)));
        // A packet has no history, but its ratings know what they judged.
        let judged = || rated.iter().max_by_key(|one| one.turn).map(|one| item.edited_as(&now, &one.judged));
        Ok(last_rated.cloned().or_else(judged).or_else(|| past.pop()))
    }
}

/// Says whether anything changed.
fn decide(snapshot: &Snapshot, edit: &mut Edit<'_>, item: &Item, status: Status) -> Result<bool> {
    let decided = match status == Status::Rejected && !snapshot.review().given(item).is_empty() {
        true => item.rejected_as_it_stands(),
        false => item.with_status(status),
    };
    Ok((decided.is_askable() || matches!(status, Status::Draft | Status::Rejected)) && edit.put(&decided)?)
}

impl Project {
    /// One undo step. Says how many items changed; unfinished ones can only be drafts or rejected.
    pub fn set_status(&self, ids: &[ItemId], status: Status) -> Result<usize> {
        self.edit("", |snapshot, edit| {
            let mut changed = 0;
            for id in edit.paced(ids) {
                changed += usize::from(decide(snapshot, edit, snapshot.item(*id?)?, status)?);
            }
            edit.label = format!("Mark {} as {}", count(changed, "item"), status.title().to_lowercase());
            Ok(changed)
        })
    }

    /// For an item that did not pass. The reason is a waiver, which the dataset card counts.
    pub fn accept_anyway(&self, id: ItemId, reason: &str) -> Result<()> {
        let waiver = Waiver { rule: FAILED_REVIEW.into(), reason: reason.trim().into() };
        if waiver.reason.is_empty() {
            return Err(AppError::NoReason);
        }
        self.edit("Accept an item that did not pass", |snapshot, edit| {
            let mut item = snapshot.item(id)?.with_status(Status::Accepted);
            item.waivers.retain(|old| old.rule != waiver.rule);
            item.waivers.push(waiver);
            Ok(edit.put(&item).map(drop)?)
        })
    }

    pub fn accept_passed_items(&self) -> Result<usize> {
        let rows =
            self.snapshot()?.outcome_rows(OutcomeFilter::Undecided)?.into_iter().filter(|row| row.has_passed);
        self.set_status(&rows.map(|row| row.item).collect::<Vec<_>>(), Status::Accepted)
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
