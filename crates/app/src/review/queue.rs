//! The items that a reviewer goes through: a category at a time, each starting with its calibration.

use std::collections::{BTreeMap, BTreeSet};

use clipwright_core::{
    id::{ItemId, PersonId},
    item::Item,
    review::{RatingState, Status},
    text::fold,
};
use serde::{Deserialize, Serialize};

use super::Reviewing;
use crate::{
    Result,
    project::{Person, Snapshot},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum QueueScope {
    Assigned,
    InReview,
    All,
}

impl QueueScope {
    pub(crate) const ALL: [Self; 3] = [Self::Assigned, Self::InReview, Self::All];

    pub(crate) fn holds(self, reviewing: &Reviewing<'_>, item: &Item, rater: &Person) -> bool {
        let is_within = match self {
            Self::Assigned => reviewing.review.is_assigned(item, &rater.name),
            Self::InReview => item.status() == Status::InReview,
            Self::All => true,
        };
        is_within && item.is_askable() && !reviewing.is_written_by(item, rater)
    }
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct QueuePlace {
    pub scope: QueueScope,
    pub sizes: Vec<(QueueScope, usize)>,
    pub total: usize,
    pub done: usize,
    /// Absent when all is done.
    pub item: Option<ItemId>,
    /// From 1.
    pub number: usize,
    pub previous: Option<ItemId>,
    pub next: Option<ItemId>,
    /// Where finishing this one leads.
    pub next_waiting: Option<ItemId>,
    /// Those who have items assigned here, when this person has none.
    pub others_assigned: Vec<String>,
}

pub(super) struct Entry<'a> {
    pub item: &'a Item,
    /// While it is practice: which of how many.
    pub calibration: Option<(usize, usize)>,
    done: bool,
}

pub(super) fn entries<'a>(reviewing: &Reviewing<'a>, scope: QueueScope) -> Vec<Entry<'a>> {
    let Reviewing { snapshot, review, me, .. } = *reviewing;
    let mut categories: BTreeMap<String, (Vec<&Item>, Vec<&Item>)> = BTreeMap::new();
    for item in snapshot.items() {
        let is_example = review.is_example(item) && QueueScope::All.holds(reviewing, item, me);
        if is_example || scope.holds(reviewing, item, me) {
            let (examples, own) = categories.entry(fold(&item.category)).or_default();
            if is_example { examples } else { own }.push(item);
        }
    }
    let mut practised = snapshot.practised(me.id, |_| true);
    for (category, items) in
        review.packet.iter().filter(|packet| packet.person == me.id).flat_map(|one| &one.practised)
    {
        *practised.entry(category.clone()).or_default() += items;
    }

    let mut entries = Vec::new();
    for (category, (mut examples, own)) in categories.into_iter().filter(|(_, (_, own))| !own.is_empty()) {
        // The lead's examples, and then the reviewer's own first items, which come back to be rated in earnest.
        let steps = (review.rubric.calibration as usize).min(examples.len() + own.len());
        examples.truncate(steps);
        let is_calibrated = practised.get(&category).is_some_and(|&finished| finished >= steps);
        let shown_examples = examples.len();
        for (at, item) in examples.into_iter().chain(own).enumerate() {
            let state = review.own(item, me.id).map_or(RatingState::Open, |rating| rating.state);
            let is_example = at < shown_examples;
            let is_practice = at < steps && state != RatingState::Given && (is_example || !is_calibrated);
            let done = state == RatingState::Given
                || is_example && (is_calibrated || state == RatingState::Practice);
            entries.push(Entry { item, calibration: is_practice.then_some((at + 1, steps)), done });
        }
    }
    entries
}

impl Snapshot {
    /// How many ratings the person has finished of such items, by their folded category.
    pub(crate) fn practised(
        &self,
        person: PersonId,
        counts: impl Fn(ItemId) -> bool,
    ) -> BTreeMap<String, usize> {
        let finished =
            self.review().ratings.all().filter(|one| one.rater == person && one.state != RatingState::Open);
        let mut practised = BTreeMap::new();
        for item in
            finished.filter(|rating| counts(rating.item)).filter_map(|rating| self.find_item(rating.item))
        {
            *practised.entry(fold(&item.category)).or_default() += 1;
        }
        practised
    }

    /// With no `scope`, the narrowest that holds anything. With no `item`, the first that is waiting.
    pub fn queue_place(&self, scope: Option<QueueScope>, item: Option<ItemId>) -> Result<QueuePlace> {
        let (reviewing, review) = (self.reviewing()?, self.review());
        let size = |scope: QueueScope| {
            self.items().iter().filter(|item| scope.holds(&reviewing, item, self.author())).count()
        };
        let sizes = QueueScope::ALL.map(|scope| (scope, size(scope)));
        let narrowest = sizes.iter().find(|(_, size)| *size > 0).map(|&(scope, _)| scope);
        let scope = scope.or(narrowest).unwrap_or(QueueScope::All);

        let entries = entries(&reviewing, scope);
        let at = entries
            .iter()
            .position(|entry| Some(entry.item.id) == item)
            .or_else(|| entries.iter().position(|entry| !entry.done));
        let id_at = |at: usize| entries.get(at).map(|entry| entry.item.id);
        let onward = at.into_iter().flat_map(|at| entries[at + 1..].iter().chain(&entries[..at]));
        let may_be_another = sizes[0].1 == 0 && review.packet.is_none();
        let picks =
            self.items().iter().take_while(|_| may_be_another).filter_map(|item| review.open_pick(item));
        let others: BTreeSet<_> = picks.flat_map(|pick| &pick.raters).collect();
        Ok(QueuePlace {
            scope,
            sizes: sizes.into(),
            total: entries.len(),
            done: entries.iter().filter(|entry| entry.done).count(),
            item: at.and_then(id_at),
            number: at.map_or(0, |at| at + 1),
            previous: at.unwrap_or(entries.len()).checked_sub(1).and_then(id_at),
            next: at.and_then(|at| id_at(at + 1)),
            next_waiting: onward.into_iter().find(|entry| !entry.done).map(|entry| entry.item.id),
            others_assigned: others.into_iter().cloned().collect(),
        })
    }
}
