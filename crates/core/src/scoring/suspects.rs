//! Items that the runs put in doubt.
//!
//! Only answers to an item as it now stands count: the same key, and every option that it has now. So an item that
//! has been mended leaves the list.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::{Given, Graded, Letters, Row, Run, bank::Bank};
use crate::{
    id::{ItemId, RawId, RunId},
    text::{count, excerpt, fold, quoted_list},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    SharedMistake,
    WeakBeatStrong,
    UnusedDistractor,
    NoPictureNeeded,
}

const FEWEST_AGREEING: usize = 2;
const FEWEST_RANKED: usize = 3;
const ANSWERS_A_DISTRACTOR: usize = 2;

impl Sign {
    pub const ALL: [Self; 4] =
        [Self::SharedMistake, Self::WeakBeatStrong, Self::UnusedDistractor, Self::NoPictureNeeded];

    pub fn title(self) -> &'static str {
        match self {
            Self::SharedMistake => "Same wrong option",
            Self::WeakBeatStrong => "Weak beat strong",
            Self::UnusedDistractor => "Unused distractor",
            Self::NoPictureNeeded => "Solved without the picture",
        }
    }

    pub fn rule(self) -> &'static str {
        match self {
            Self::SharedMistake => {
                "More than half of the models, and at least two, pick the same wrong option. The key may be wrong."
            }
            Self::WeakBeatStrong => {
                "Most of the weaker half of the models are right, and none of the stronger half. This takes three models."
            }
            Self::UnusedDistractor => {
                "No run picks it, though the item has at least two answers for each of its distractors."
            }
            Self::NoPictureNeeded => {
                "Most runs that had only the sound or the question are right. Say of a run what it was given."
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, specta::Type)]
pub struct Suspect {
    pub sign: Sign,
    /// Absent where the project does not have the question.
    pub item: Option<ItemId>,
    pub name: String,
    pub stem: String,
    pub category: String,
    pub reason: String,
    /// One of the replies to it.
    pub run: RunId,
    pub row: usize,
    /// The more answers point at it, the earlier it is listed.
    pub weight: usize,
}

struct Vote {
    model: usize,
    given: Given,
    /// In the letters of the question as it stands; empty for an option that it does not have.
    picked: Letters,
    correct: bool,
}

struct Case<'a> {
    question: &'a Row,
    item: Option<ItemId>,
    first: (RunId, usize),
    votes: Vec<Vote>,
}

/// By sign, the weightiest first. `is_by_ear` says which items are meant to be answered from the sound.
pub fn find(runs: &[(&Run, &Graded)], items: &Bank, is_by_ear: impl Fn(ItemId) -> bool) -> Vec<Suspect> {
    let (cases, models) = cases(runs, items);
    let ranks = ranks(&cases, models);
    let mut suspects = Vec::new();
    for case in &cases {
        let by_ear = case.item.is_some_and(&is_by_ear);
        let found = [
            case.shared_mistake(),
            case.weak_beat_strong(&ranks),
            case.unused_distractors(),
            case.no_picture_needed(by_ear),
        ];
        for (sign, (weight, reason)) in
            Sign::ALL.into_iter().zip(found).filter_map(|(sign, found)| Some((sign, found?)))
        {
            let (question, (run, row)) = (case.question, case.first);
            let (name, stem, category) =
                (question.name.clone(), question.stem.clone(), question.category().to_owned());
            suspects.push(Suspect { sign, item: case.item, name, stem, category, reason, run, row, weight });
        }
    }
    suspects.sort_by_key(|suspect| (suspect.sign, std::cmp::Reverse(suspect.weight)));
    suspects
}

/// With the number of models.
fn cases<'a>(runs: &[(&Run, &'a Graded)], items: &'a Bank) -> (Vec<Case<'a>>, usize) {
    let (mut cases, mut places, mut models) = (Vec::new(), HashMap::<RawId, usize>::new(), HashMap::new());
    for (run, graded) in runs {
        let next = models.len();
        let model = *models.entry(fold(&run.model)).or_insert(next);
        for answer in graded.answers().into_iter().filter(|answer| !answer.mark.picked.is_empty()) {
            let (row, mark) = (answer.row, answer.mark);
            let current = mark.item.and_then(|item| items.of_item(item));
            let known =
                places.get(&mark.question).map(|&place| &cases[place]).map(|case: &Case<'_>| case.question);
            let question = current.or(known).unwrap_or(row);
            let is_as_it_stands = row.translated(question.offered, question).is_some()
                && question.translated(row.keys, row) == Some(question.keys);
            if !is_as_it_stands || row.keys.is_empty() {
                continue;
            }
            let place = *places.entry(mark.question).or_insert(cases.len());
            if place == cases.len() {
                cases.push(Case {
                    question,
                    item: current.and(mark.item),
                    first: (run.id, answer.at),
                    votes: Vec::new(),
                });
            }
            let picked = question.translated(mark.picked, row).unwrap_or_default();
            cases[place].votes.push(Vote { model, given: run.given, picked, correct: mark.correct });
        }
    }
    (cases, models.len())
}

/// Each model's accuracy with the picture.
fn ranks(cases: &[Case<'_>], models: usize) -> Vec<f64> {
    let mut tallies = vec![(0.0, 0.0); models];
    for vote in cases.iter().flat_map(|case| &case.votes).filter(|vote| vote.given.has_picture()) {
        tallies[vote.model].0 += f64::from(vote.correct);
        tallies[vote.model].1 += 1.0;
    }
    tallies.into_iter().map(|(right, all): (f64, f64)| right / all.max(1.0)).collect()
}

type Finding = Option<(usize, String)>;

impl Case<'_> {
    /// What each model that saw the picture picks more often than not; empty if it wavers.
    fn by_model(&self) -> Vec<(usize, Letters)> {
        let mut picks: BTreeMap<usize, Vec<Letters>> = BTreeMap::new();
        for vote in self.votes.iter().filter(|vote| vote.given.has_picture()) {
            picks.entry(vote.model).or_default().push(vote.picked);
        }
        picks
            .into_iter()
            .map(|(model, picks)| (model, majority(&picks).map_or(Letters::NONE, |(picked, _)| picked)))
            .collect()
    }

    fn named(&self, letters: Letters) -> String {
        let text = |position| match self.question.option(position) {
            "" => Letters::at(position).to_string(),
            text => excerpt(text, 60),
        };
        quoted_list(letters.positions().map(text))
    }

    fn shared_mistake(&self) -> Finding {
        let picks: Vec<_> = self.by_model().into_iter().map(|(_, picked)| picked).collect();
        let (picked, agreeing) = majority(&picks)?;
        (agreeing >= FEWEST_AGREEING && !picked.is_empty() && picked != self.question.keys).then(|| {
            let (models, picked, key) =
                (count(picks.len(), "model"), self.named(picked), self.named(self.question.keys));
            (agreeing, format!("{agreeing} of {models} pick {picked}; the key is {key}."))
        })
    }

    fn weak_beat_strong(&self, ranks: &[f64]) -> Finding {
        let mut models = Some(self.by_model()).filter(|models| models.len() >= FEWEST_RANKED)?;
        models.sort_by(|a, b| ranks[a.0].total_cmp(&ranks[b.0]));
        let half = models.len() / 2;
        let (weak, strong) = (&models[..half], &models[models.len() - half..]);
        let right = |models: &[(usize, Letters)]| {
            models.iter().filter(|(_, picked)| *picked == self.question.keys).count()
        };
        let is_ranked = ranks[weak[half - 1].0] < ranks[strong[0].0];
        (is_ranked && right(strong) == 0 && right(weak) * 2 > half).then(|| {
            let reason = match half {
                1 => "The weakest model is right, and the strongest is wrong.".into(),
                _ => format!(
                    "{} of the {half} weakest models are right, and none of the {half} strongest.",
                    right(weak)
                ),
            };
            (right(weak), reason)
        })
    }

    fn unused_distractors(&self) -> Finding {
        let distractors = self.question.offered.without(self.question.keys);
        let unused = distractors.without(self.votes.iter().map(|vote| vote.picked).collect());
        let wrong = self.votes.iter().filter(|vote| !vote.correct).count();
        (!unused.is_empty() && self.votes.len() >= ANSWERS_A_DISTRACTOR * distractors.len().max(2)).then(
            || {
                let answers = count(self.votes.len(), "answer");
                (wrong, format!("Nobody picks {} in {answers}, {wrong} of them wrong.", self.named(unused)))
            },
        )
    }

    fn no_picture_needed(&self, is_by_ear: bool) -> Finding {
        let is_blind = |vote: &&Vote| vote.given == Given::Text || vote.given == Given::Sound && !is_by_ear;
        let (all, right) = (
            self.votes.iter().filter(is_blind).count(),
            self.votes.iter().filter(is_blind).filter(|vote| vote.correct).count(),
        );
        (right * 2 > all).then(|| {
            (right, format!("Right in {right} of {} given without the picture.", count(all, "answer")))
        })
    }
}

/// What more than half are, and how many.
fn majority(picks: &[Letters]) -> Option<(Letters, usize)> {
    let mut tally: HashMap<Letters, usize> = HashMap::new();
    picks.iter().for_each(|&picked| *tally.entry(picked).or_default() += 1);
    tally.into_iter().find(|(_, times)| times * 2 > picks.len())
}
