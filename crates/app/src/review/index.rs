//! The records of review, by item.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, OnceLock},
};

use clipwright_core::{
    id::{ItemId, PersonId},
    item::Item,
    review::{
        Comment, Content, Failing, Packet, Rating, RatingState, Rubric, Seen, Settlement, Status, Suggestion,
        SuggestionState,
        round::{Pick, Round},
    },
    text::{count, fold, told_apart},
};

use crate::{
    Result,
    project::{Changes, Grouped, Kind, Person},
};

#[derive(Clone, Default)]
pub struct ReviewIndex {
    pub rubric: Arc<Rubric>,
    /// In order.
    pub rounds: Arc<Vec<Round>>,
    /// Each item's place in the last round that drew it.
    picks: Arc<HashMap<ItemId, (usize, usize)>>,
    pub ratings: Grouped<Rating>,
    pub comments: Grouped<Comment>,
    pub suggestions: Grouped<Suggestion>,
    pub seen: Grouped<Seen>,
    settlements: Grouped<Settlement>,
    /// Absent unless the file was handed out.
    pub packet: Option<Arc<Packet>>,
    /// Read from the log when first asked for.
    pub(super) authors: Arc<OnceLock<Arc<Authors>>>,
}

/// Who wrote or imported each item.
pub type Authors = HashMap<ItemId, Vec<Person>>;

impl ReviewIndex {
    /// Gives the items of which something else is said now.
    pub fn follow(&mut self, changes: &Changes<'_>, edited: &[ItemId]) -> Result<Vec<ItemId>> {
        let judged = [
            self.ratings.follow(changes, |rating| rating.item.0, |rating| rating.id)?,
            self.suggestions.follow(changes, |one| one.item.0, |one| (one.time_ms, one.id))?,
            self.settlements.follow(changes, |settlement| settlement.item.0, |settlement| settlement.id)?,
        ];
        self.comments.follow(changes, |comment| comment.item.0, |comment| (comment.time_ms, comment.id))?;
        self.seen.follow(changes, |seen| seen.item.0, |seen| seen.id)?;
        if changes.touch(&[Kind::Packet]) {
            self.packet = changes.all()?.pop().map(Arc::new);
        }
        let is_known = |item| self.authors.get().is_some_and(|authors| authors.contains_key(item));
        if edited.len() > 1 || !edited.iter().all(is_known) {
            self.authors = Arc::default();
        }
        if changes.touch(&[Kind::Round, Kind::Rubric]) {
            self.rubric = Arc::new(changes.all()?.pop().unwrap_or_else(Rubric::standard));
            let mut rounds: Vec<Round> = changes.all()?;
            rounds.sort_by_key(|round| (round.number, round.id));
            let picks = rounds.iter().enumerate().flat_map(|(number, round)| {
                round.picks.iter().enumerate().map(move |(at, pick)| (pick.item, (number, at)))
            });
            self.picks = Arc::new(picks.collect());
            self.rounds = Arc::new(rounds);
        }
        Ok(judged.into_iter().flatten().map(ItemId).collect())
    }

    pub fn packet_for_rating(&self) -> Option<&Packet> {
        self.packet.as_deref().filter(|packet| !packet.for_editing)
    }

    /// Whether a round has been drawn, or a rating finished.
    pub fn has_begun(&self) -> bool {
        !self.rounds.is_empty() || self.ratings.all().any(|rating| rating.state != RatingState::Open)
    }

    pub fn pick(&self, item: ItemId) -> Option<(&Round, &Pick)> {
        self.picks.get(&item).map(|&(round, at)| (&self.rounds[round], &self.rounds[round].picks[at]))
    }

    /// Nobody need rate what has been decided, has left the benchmark, or serves for practice.
    pub fn needs_raters(&self, item: &Item) -> bool {
        item.is_askable() && !item.set_aside && item.status() != Status::Accepted && !self.is_example(item)
    }

    pub fn open_pick(&self, item: &Item) -> Option<&Pick> {
        self.pick(item.id).filter(|_| self.needs_raters(item)).map(|(_, pick)| pick)
    }

    pub fn is_assigned(&self, item: &Item, name: &str) -> bool {
        self.open_pick(item).is_some_and(|pick| pick.is_for(name))
    }

    /// The names of those whose ratings it still lacks. Anyone's rating stands in for one of theirs.
    pub fn waits_for(&self, item: &Item) -> Vec<&String> {
        let Some(pick) = self.open_pick(item) else { return Vec::new() };
        let given = self.given(item);
        let is_owed = |name: &&String| given.iter().all(|rating| fold(&rating.rater_name) != fold(name));
        pick.raters.iter().filter(|_| given.len() < pick.raters.len()).filter(is_owed).collect()
    }

    /// How its ratings break the rubric's rule for passing.
    pub fn failings(&self, item: &Item) -> Vec<Failing> {
        let ratings = self.ratings.of(item.id);
        if ratings.is_empty() {
            return Vec::new();
        }
        let settled = self.settlement(item).map_or(&[][..], |settlement| &settlement.scores);
        self.rubric.failings(&Content::of(item), ratings, settled)
    }

    pub fn open_suggestions(&self, item: ItemId) -> usize {
        self.suggestions.of(item).iter().filter(|one| one.state == SuggestionState::Open).count()
    }

    /// The comments that start threads which nobody has resolved.
    pub fn open_threads(&self, item: ItemId) -> impl Iterator<Item = &Comment> {
        self.comments.of(item).iter().filter(|comment| comment.reply_to.is_none() && !comment.resolved)
    }

    /// What keeps it from being ready even if it is accepted, a sentence each.
    pub fn objections(&self, item: &Item) -> Vec<String> {
        let ratings = self.ratings.of(item.id);
        let has_failed = |rating: &Rating| !self.rubric.failings(&rating.judged, ratings, &[]).is_empty();
        let mut objections = self.faults(item);
        if objections.is_empty() && self.given(item).is_empty() && ratings.iter().any(has_failed) {
            objections.push("It failed before it was edited, and nobody has rated it since.".into());
        }
        objections
    }

    /// What its author has to mend or answer, but for comments.
    pub fn faults(&self, item: &Item) -> Vec<String> {
        let open = self.open_suggestions(item.id);
        let open = (open > 0).then(|| format!("It has {} to accept or decline.", count(open, "suggestion")));
        self.failings(item).into_iter().map(|failing| failing.reason).chain(open).collect()
    }

    /// Those of the item as it now stands, finished or not.
    pub fn fresh(&self, item: &Item) -> Vec<&Rating> {
        let content = std::cell::LazyCell::new(|| Content::of(item));
        self.ratings.of(item.id).iter().filter(|rating| rating.judged == *content).collect()
    }

    /// Those that count.
    pub fn given(&self, item: &Item) -> Vec<&Rating> {
        let mut ratings = self.fresh(item);
        ratings.retain(|rating| rating.state == RatingState::Given);
        ratings
    }

    pub fn own(&self, item: &Item, rater: PersonId) -> Option<&Rating> {
        self.fresh(item).into_iter().find(|rating| rating.rater == rater)
    }

    /// The rater's last finished rating of another version.
    pub fn stale(&self, item: &Item, rater: PersonId) -> Option<&Rating> {
        let finished = self
            .ratings
            .of(item.id)
            .iter()
            .filter(|rating| rating.rater == rater && rating.state != RatingState::Open);
        finished.filter(|rating| rating.judged != Content::of(item)).max_by_key(|rating| rating.turn)
    }

    pub fn settlement(&self, item: &Item) -> Option<&Settlement> {
        self.settlements.of(item.id).iter().find(|settlement| settlement.judged == Content::of(item).digest())
    }

    pub fn is_example(&self, item: &Item) -> bool {
        self.settlement(item).is_some_and(|settlement| settlement.example)
    }

    /// A name for each rater. Namesakes are told apart by a number.
    pub fn rater_names(&self) -> BTreeMap<PersonId, String> {
        let names: BTreeMap<_, _> =
            self.ratings.all().map(|rating| (rating.rater, &rating.rater_name)).collect();
        told_apart(names.into_iter()).collect()
    }
}
