//! Giving items to raters: drawing a round, and passing on the work of someone who drops out.

use std::collections::{BTreeMap, BTreeSet};

use clipwright_core::{
    id::RoundId,
    item::Item,
    review::{
        RatingState, Status,
        round::{self, Candidate, RATERS_AN_ITEM, Round},
    },
    text::{count, fold},
};
use serde::Deserialize;

use super::{ReviewError, ReviewIndex, Reviewing};
use crate::{Project, Result};

#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
pub struct RoundRequest {
    /// Items from each category, beside those that were mended.
    pub each: usize,
    pub seed: u32,
    pub raters: Vec<String>,
    /// Absent for every category that is not done.
    pub category: Option<String>,
    /// People may get items that they only imported.
    pub imported_too: bool,
}

impl ReviewIndex {
    /// Whether it needs raters, and has none at work.
    pub(super) fn can_be_drawn(&self, item: &Item) -> bool {
        let is_with_raters = self.pick(item.id).is_some_and(|(round, pick)| {
            !pick.raters.is_empty() && self.ratings.of(item.id).iter().all(|one| one.round != Some(round.id))
        });
        self.needs_raters(item)
            && !is_with_raters
            && self.given(item).is_empty()
            && (self.pick(item.id).is_none() || self.fresh(item).is_empty())
    }

    /// For an item that can be drawn.
    pub(super) fn is_mended(&self, item: &Item) -> bool {
        self.ratings.of(item.id).iter().any(|rating| rating.state == RatingState::Given)
    }
}

impl Reviewing<'_> {
    fn candidate<'a>(&self, item: &'a Item, raters: &[String], imported_too: bool) -> Candidate<'a> {
        let places =
            |test: &dyn Fn(&str) -> bool| (0..raters.len()).filter(|&at| test(&raters[at])).collect();
        let ratings = self.review.ratings.of(item.id);
        Candidate {
            item,
            is_mended: self.review.is_mended(item),
            raters: places(&|name| imported_too && item.origin.is_some() || !self.is_by_name(item, name)),
            met_by: places(&|name| ratings.iter().any(|rating| fold(&rating.rater_name) == fold(name))),
        }
    }
}

impl Project {
    /// Puts the sample in review. Says what was drawn.
    pub fn draw_round(&self, request: &RoundRequest) -> Result<String> {
        let mut seen = BTreeSet::from([String::new()]);
        let raters = request.raters.iter().filter(|name| seen.insert(fold(name)));
        let raters: Vec<String> = raters.map(|name| name.trim().into()).collect();
        if raters.len() < RATERS_AN_ITEM {
            return Err(ReviewError::TooFewRaters.into());
        }
        let snapshot = self.snapshot()?;
        let (reviewing, review) = (snapshot.reviewing()?, snapshot.review());
        let done = snapshot.rounds()?.categories.into_iter().filter(|one| one.done);
        let done: BTreeSet<_> = done.map(|one| fold(&one.name)).collect();
        let is_wanted = |item: &&Item| match &request.category {
            Some(name) => fold(name) == fold(&item.category),
            None => !done.contains(&fold(&item.category)) || review.is_mended(item),
        };
        let open = snapshot.items().iter().filter(is_wanted).filter(|item| review.can_be_drawn(item));
        let candidates: Vec<_> =
            open.map(|item| reviewing.candidate(item, &raters, request.imported_too)).collect();
        let passed_over = candidates.iter().filter(|one| one.raters.len() < RATERS_AN_ITEM).count();
        let picks = round::draw(&candidates, request.each, request.seed, &raters);
        match (picks.len(), passed_over) {
            (0, 0) => return Err(ReviewError::NothingToDraw.into()),
            (0, _) => return Err(ReviewError::OnlyAuthors(count(passed_over, "item")).into()),
            _ => {}
        }

        let number = review.rounds.last().map_or(1, |last| last.number.saturating_add(1));
        let mut summary = format!(
            "Drew round {number}: {} for {}",
            count(picks.len(), "item"),
            count(raters.len(), "rater")
        );
        let mended =
            candidates.iter().filter(|one| one.is_mended && one.raters.len() >= RATERS_AN_ITEM).count();
        if mended > 0 {
            summary += &format!(", with {mended} that came back mended");
        }
        if passed_over > 0 {
            summary += &format!(
                ". Passed over {}, for lack of two raters beside their authors",
                count(passed_over, "item")
            );
        }
        let round = Round { id: RoundId::random(), number, seed: request.seed, picks };
        self.edit(&format!("Draw round {number}"), |snapshot, edit| {
            for pick in &round.picks {
                edit.put(&snapshot.item(pick.item)?.with_status(Status::InReview))?;
            }
            edit.put(&round)?;
            Ok(summary)
        })
    }

    /// Gives each rating that they owe to `successor`, or else to the least busy rater of its round. Where nobody
    /// can take it, the item does with the ratings that are left. Says what was done.
    pub fn drop_out(&self, name: &str, successor: Option<&str>) -> Result<String> {
        let snapshot = self.snapshot()?;
        let (reviewing, review) = (snapshot.reviewing()?, snapshot.review());
        let (mut rounds, mut taken, mut left) = (review.rounds.to_vec(), BTreeMap::<String, usize>::new(), 0);
        let is_leaving = |other: &str| fold(other) == fold(name);
        for round in &mut rounds {
            let mut loads = BTreeMap::<String, usize>::new();
            match successor.map(str::trim).filter(|successor| !successor.is_empty()) {
                Some(successor) => drop(loads.insert(successor.into(), 0)),
                None => round
                    .picks
                    .iter()
                    .flat_map(|pick| &pick.raters)
                    .for_each(|rater| *loads.entry(rater.clone()).or_default() += 1),
            }
            for pick in &mut round.picks {
                let is_last = review.pick(pick.item).is_some_and(|(last, _)| last.id == round.id);
                let is_owed =
                    |item: &&Item| review.waits_for(item).into_iter().any(|rater| is_leaving(rater));
                let Some(item) = snapshot.find_item(pick.item).filter(|_| is_last).filter(is_owed) else {
                    continue;
                };
                let able = loads
                    .iter_mut()
                    .filter(|(other, _)| !pick.is_for(other) && !reviewing.is_by_name(item, other));
                match able.min_by_key(|(_, load)| **load) {
                    Some((other, load)) => {
                        *load += 1;
                        *taken.entry(other.clone()).or_default() += 1;
                        pick.raters.push(other.clone());
                    }
                    None => left += 1,
                }
                pick.raters.retain(|rater| !is_leaving(rater));
            }
        }
        if taken.is_empty() && left == 0 {
            return Err(ReviewError::OwesNothing(name.into()).into());
        }
        let taken = taken.iter().map(|(other, &items)| {
            format!("{other} takes {}, and needs a new packet.", count(items, "item"))
        });
        let left = (left > 0)
            .then(|| format!("Nobody else can rate {}, so fewer ratings will decide.", count(left, "item")));
        let summary = Vec::from_iter(taken.chain(left)).join(" ");
        self.edit(&format!("Take {} off the rounds", name.trim()), |_, edit| {
            rounds.iter().try_for_each(|round| edit.put(round).map(drop))?;
            Ok(summary)
        })
    }
}
