//! The records of review, by item.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use clipwright_core::{
    id::{ItemId, PersonId},
    item::Item,
    review::{
        Comment, Content, Rating, RatingState, Rubric, Settlement,
        round::{Pick, Round},
    },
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
    settlements: Grouped<Settlement>,
}

impl ReviewIndex {
    pub fn follow(&mut self, changes: &Changes<'_>) -> Result<()> {
        self.ratings.follow(changes, |rating| rating.item.0, |rating| rating.id)?;
        self.comments.follow(changes, |comment| comment.item.0, |comment| comment.id)?;
        self.settlements.follow(changes, |settlement| settlement.item.0, |settlement| settlement.id)?;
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
        Ok(())
    }

    /// Whether a round has been drawn, or a rating finished.
    pub fn has_begun(&self) -> bool {
        !self.rounds.is_empty() || self.ratings.all().any(|rating| rating.state != RatingState::Open)
    }

    pub fn pick(&self, item: ItemId) -> Option<(&Round, &Pick)> {
        self.picks.get(&item).map(|&(round, at)| (&self.rounds[round], &self.rounds[round].picks[at]))
    }

    pub fn is_assigned(&self, item: ItemId, name: &str) -> bool {
        self.pick(item).is_some_and(|(_, pick)| pick.is_for(name))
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

    /// Others' ratings are hidden from someone who is to rate the item, or has begun to, until they have finished.
    pub fn may_see(&self, item: &Item, person: &Person) -> bool {
        match self.own(item, person.id) {
            Some(own) => own.state == RatingState::Given,
            None => !self.is_assigned(item.id, &person.name),
        }
    }

    pub fn settlement(&self, item: &Item) -> Option<&Settlement> {
        self.settlements.of(item.id).iter().find(|settlement| settlement.judged == Content::of(item).digest())
    }

    pub fn is_example(&self, item: &Item) -> bool {
        self.settlement(item).is_some_and(|settlement| settlement.example)
    }

    /// A name for each rater. Namesakes are told apart by a number.
    pub fn rater_names(&self) -> BTreeMap<PersonId, String> {
        distinct_names(self.ratings.all().map(|rating| (rating.rater, rating.rater_name.clone())).collect())
    }
}

pub fn distinct_names(mut names: BTreeMap<PersonId, String>) -> BTreeMap<PersonId, String> {
    let mut uses = HashMap::<String, usize>::new();
    for name in names.values_mut() {
        let earlier = uses.entry(name.clone()).or_default();
        *earlier += 1;
        if *earlier > 1 {
            *name += &format!(" ({earlier})");
        }
    }
    names
}
