//! What each round found, and the rules that came of it.

use std::collections::{BTreeMap, BTreeSet};

use clipwright_core::{
    id::{RoundId, TagId},
    review::{
        RatingState,
        round::{self, Pick, QUIET_ROUNDS, Round, Rule},
    },
    text::fold,
};
use serde::Serialize;

use super::ReviewIndex;
use crate::{Project, Result, project::Snapshot};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct RoundsOverview {
    pub rounds: usize,
    /// Those of the last round.
    pub raters: Vec<String>,
    pub categories: Vec<CategoryRounds>,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct CategoryRounds {
    pub name: String,
    pub rounds: Vec<RoundFindings>,
    /// The last finished rounds in a row with no new kind of failure.
    pub quiet: usize,
    pub done: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct RoundFindings {
    pub round: RoundId,
    pub number: u32,
    pub seed: u32,
    pub items: usize,
    /// Those that wait for no more ratings.
    pub rated: usize,
    pub ratings: usize,
    pub tags: Vec<TagFinding>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct TagFinding {
    pub tag: TagId,
    pub name: String,
    pub items: usize,
    /// No earlier round of the category found it.
    pub new: bool,
    pub rule: String,
}

/// Ratings count here even when stale: mending an item does not unsay what the round found.
fn findings(
    snapshot: &Snapshot,
    review: &ReviewIndex,
    round: &Round,
    picks: &[&Pick],
) -> (usize, usize, BTreeMap<TagId, usize>) {
    let (mut rated, mut ratings, mut tags) = (0, 0, BTreeMap::new());
    for pick in picks {
        let given = || {
            review
                .ratings
                .of(pick.item)
                .iter()
                .filter(|rating| rating.round == Some(round.id) && rating.state == RatingState::Given)
        };
        let raters: BTreeSet<_> = given().map(|rating| rating.rater).collect();
        let is_redrawn = review.pick(pick.item).is_some_and(|(last, _)| last.id != round.id);
        let is_awaited = snapshot.find_item(pick.item).is_some_and(|item| !review.waits_for(item).is_empty());
        rated += usize::from(raters.len() >= pick.raters.len() || is_redrawn || !is_awaited);
        ratings += raters.len();
        for &tag in given().flat_map(|rating| rating.first_tags()).collect::<BTreeSet<_>>() {
            *tags.entry(tag).or_default() += 1;
        }
    }
    (rated, ratings, tags)
}

impl Snapshot {
    pub fn rounds(&self) -> Result<RoundsOverview> {
        let rules: BTreeMap<_, _> =
            self.review_rules().into_iter().map(|rule| (rule.id, rule.text)).collect();
        let review = self.review();
        let mut categories = BTreeMap::<String, CategoryRounds>::new();
        for round in review.rounds.iter() {
            let mut picks = BTreeMap::<String, Vec<&Pick>>::new();
            round.picks.iter().for_each(|pick| picks.entry(fold(&pick.category)).or_default().push(pick));
            for (folded, picks) in picks {
                let category = categories.entry(folded).or_default();
                category.name = picks[0].category.clone();
                let (rated, ratings, found) = findings(self, review, round, &picks);
                let tags = review.rubric.tags.iter().filter_map(|tag| {
                    Some(TagFinding {
                        items: *found.get(&tag.id)?,
                        tag: tag.id,
                        name: tag.name.clone(),
                        new: category
                            .rounds
                            .iter()
                            .flat_map(|earlier| &earlier.tags)
                            .all(|earlier| earlier.tag != tag.id),
                        rule: rules
                            .get(&Rule::new(round.id, &category.name, tag.id, "").id)
                            .cloned()
                            .unwrap_or_default(),
                    })
                });
                let Round { id, number, seed, .. } = *round;
                let findings = RoundFindings {
                    round: id,
                    number,
                    seed,
                    items: picks.len(),
                    rated,
                    ratings,
                    tags: tags.collect(),
                };
                category.rounds.push(findings);
            }
        }
        for category in categories.values_mut() {
            let found = |round: &RoundFindings| {
                (
                    round.tags.iter().map(|found| found.tag).collect(),
                    round.rated == round.items && round.ratings > 0,
                )
            };
            category.quiet = round::quiet_rounds(category.rounds.iter().map(found));
            category.done = category.quiet >= QUIET_ROUNDS;
        }
        let last = review.rounds.last().into_iter().flat_map(|round| &round.picks);
        let raters: BTreeSet<_> = last.flat_map(|pick| pick.raters.clone()).collect();
        Ok(RoundsOverview {
            rounds: review.rounds.len(),
            raters: raters.into_iter().collect(),
            categories: categories.into_values().collect(),
        })
    }

    /// In the same order in every copy.
    pub fn review_rules(&self) -> Vec<Rule> {
        let mut rules = self.records.review_rules.to_vec();
        rules.sort_by_key(|rule| rule.id);
        rules
    }
}

impl Project {
    /// An empty text removes the rule.
    pub fn write_rule(&self, round: RoundId, category: &str, tag: TagId, text: &str) -> Result<()> {
        let rule = Rule::new(round, category, tag, text);
        self.edit("Write a rule", |_, edit| {
            edit.read().get::<Round>(round)?.ok_or(crate::AppError::Gone("round"))?;
            Ok(if rule.text.is_empty() { edit.remove::<Rule>(rule.id) } else { edit.put(&rule) }.map(drop)?)
        })
    }
}
