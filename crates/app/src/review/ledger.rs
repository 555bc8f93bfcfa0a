//! The records of review in memory, by item. Loaded at first use; after that only what changed is read again.

use std::collections::{BTreeMap, HashMap};

use clipwright_core::{
    id::{ItemId, PersonId, RawId},
    item::Item,
    review::{
        Comment, Content, Rating, RatingState, Rubric, Settlement,
        round::{Pick, Round},
    },
};
use clipwright_store::{Kind, Person, Reader, Record, Result};

#[derive(Default)]
pub struct Ledger {
    revision: Option<i64>,
    pub rubric: Rubric,
    /// In order.
    pub rounds: Vec<Round>,
    /// Each item's place in the last round that drew it.
    picks: HashMap<ItemId, (usize, usize)>,
    pub ratings: ByItem<Rating>,
    pub comments: ByItem<Comment>,
    settlements: ByItem<Settlement>,
}

#[derive(Default)]
pub struct ByItem<R> {
    records: BTreeMap<(ItemId, RawId), R>,
    items: HashMap<RawId, ItemId>,
}

impl<R: Record> ByItem<R> {
    pub fn of(&self, item: ItemId) -> impl Iterator<Item = &R> {
        self.records.range((item, RawId::default())..=(item, RawId([u8::MAX; 16]))).map(|(_, record)| record)
    }

    pub fn all(&self) -> impl Iterator<Item = &R> {
        self.records.values()
    }

    fn reread(
        &mut self,
        reader: Reader<'_>,
        touched: Option<&[(Kind, RawId)]>,
        item: fn(&R) -> ItemId,
    ) -> Result<()> {
        let mut fresh = if touched.is_none() { reader.all()? } else { Vec::new() };
        for &(_, id) in touched.into_iter().flatten().filter(|(kind, _)| *kind == R::KIND) {
            if let Some(item) = self.items.remove(&id) {
                self.records.remove(&(item, id));
            }
            fresh.extend(reader.get::<R>(id.into())?);
        }
        for record in fresh {
            self.items.insert(record.id().into(), item(&record));
            self.records.insert((item(&record), record.id().into()), record);
        }
        Ok(())
    }
}

impl Ledger {
    pub fn refresh(&mut self, reader: Reader<'_>) -> Result<()> {
        let revision = reader.revision()?;
        // Taken, so that a failure half-way leads to a full load next time.
        let touched = self
            .revision
            .take()
            .filter(|&known| known <= revision)
            .map(|known| reader.touched_since(known))
            .transpose()?;
        let touched = touched.as_deref();
        if touched.is_none() {
            *self = Self::default();
        }
        self.ratings.reread(reader, touched, |rating| rating.item)?;
        self.comments.reread(reader, touched, |comment| comment.item)?;
        self.settlements.reread(reader, touched, |settlement| settlement.item)?;
        if touched
            .is_none_or(|touched| touched.iter().any(|(kind, _)| matches!(kind, Kind::Round | Kind::Rubric)))
        {
            self.rubric = reader.all()?.pop().unwrap_or_else(Rubric::standard);
            self.rounds = reader.all()?;
            self.rounds.sort_by_key(|round| (round.number, round.id));
            self.picks.clear();
            for (number, round) in self.rounds.iter().enumerate() {
                self.picks.extend(round.picks.iter().enumerate().map(|(at, pick)| (pick.item, (number, at))));
            }
        }
        self.revision = Some(revision);
        Ok(())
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
        self.ratings.of(item.id).filter(|rating| rating.judged == *content).collect()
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
        self.settlements.of(item.id).find(|settlement| settlement.judged == Content::of(item).digest())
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
