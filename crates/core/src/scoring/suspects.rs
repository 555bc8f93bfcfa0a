//! Items that the runs put in doubt.
//!
//! Only answers to an item as it now stands count: the same question, and every option that it has now. They are held
//! against today's key. So an item that has been mended leaves the list.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{
    Given, Graded, Letters, Row, Run,
    bank::{Bank, has_stem_of},
};
use crate::{
    id::{ItemId, RawId, RunId},
    item::{Item, Waiver},
    labels::Needs,
    text::{count, excerpt, fold, quoted_list},
};

/// From the one that most often points at a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    SharedMistake,
    WeakBeatStrong,
    NoPictureNeeded,
    UnusedDistractor,
}

const FEWEST_AGREEING: usize = 2;
const FEWEST_RANKED: usize = 3;
const WRONG_ANSWERS_A_DISTRACTOR: usize = 2;
/// A list has a fifth of the questions at most, but a small benchmark may have this many.
const SHORTEST_LIST: usize = 10;
/// The waiver of an item whose key a person has upheld against the models.
const KEY_KEPT: &str = "key-kept";

impl Sign {
    pub const ALL: [Self; 4] =
        [Self::SharedMistake, Self::WeakBeatStrong, Self::NoPictureNeeded, Self::UnusedDistractor];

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
                "More than half of the models that answer, and at least two, pick the same wrong option. The key may be wrong."
            }
            Self::WeakBeatStrong => {
                "Most of the weaker half of the models are right, and none of the stronger half. This takes three models."
            }
            Self::UnusedDistractor => {
                "No run picks it, though the item has at least two wrong answers for each of its distractors."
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
    /// Where most models agree on another answer than the key: the place and text of each option in it.
    pub answer: Vec<(usize, String)>,
    /// The more there is, the earlier it is listed among those with its sign.
    #[serde(skip)]
    evidence: f64,
    #[serde(skip)]
    case: usize,
}

/// Every sign that any item shows, the likeliest faults first.
pub struct Suspects {
    found: Vec<Suspect>,
    questions: usize,
}

/// What the runs cannot tell of the items.
#[derive(Default)]
pub struct Known {
    /// Those that are meant to be answered from the sound.
    by_ear: HashSet<ItemId>,
    kept: HashSet<ItemId>,
}

impl Known {
    pub fn of<'a>(items: impl IntoIterator<Item = &'a Item>) -> Self {
        let mut known = Self::default();
        for item in items {
            known.by_ear.extend((item.needs == Some(Needs::Sound)).then_some(item.id));
            known
                .kept
                .extend(item.waiver(KEY_KEPT).filter(|&kept| *kept == upholding(item)).map(|_| item.id));
        }
        known
    }
}

/// The item is never suspect again, for as long as it has this key.
pub fn keep_key(item: &mut Item) {
    item.waivers.retain(|waiver| waiver.rule != KEY_KEPT);
    item.waivers.push(upholding(item));
}

fn upholding(item: &Item) -> Waiver {
    let mut keys: Vec<_> = item.keys().map(|key| key.text.as_str()).collect();
    keys.sort_unstable();
    Waiver {
        rule: KEY_KEPT.into(),
        reason: format!("The key is {}, whatever the models say.", quoted_list(keys)),
    }
}

struct Vote {
    model: usize,
    given: Given,
    /// In the letters of the question as it stands; empty for an option that it does not have, and absent for no
    /// answer.
    picked: Option<Letters>,
}

struct Case<'a> {
    question: &'a Row,
    item: Option<ItemId>,
    first: (RunId, usize),
    votes: Vec<Vote>,
}

struct Finding {
    evidence: f64,
    reason: String,
    answer: Letters,
}

impl Suspects {
    pub fn find(runs: &[(&Run, &Graded)], items: &Bank, known: &Known) -> Self {
        let (cases, models) = cases(runs, items);
        let skills = skills(&cases, models);
        let is_among =
            |items: &HashSet<ItemId>, case: &Case<'_>| case.item.is_some_and(|item| items.contains(&item));
        let mut found = Vec::new();
        for (place, case) in cases.iter().enumerate().filter(|(_, case)| !is_among(&known.kept, case)) {
            let findings = [
                case.shared_mistake(&skills),
                case.weak_beat_strong(&skills),
                case.no_picture_needed(is_among(&known.by_ear, case)),
                case.unused_distractors(),
            ];
            let (question, (run, row)) = (case.question, case.first);
            for (sign, finding) in Sign::ALL.into_iter().zip(findings) {
                found.extend(finding.map(|Finding { evidence, reason, answer }| Suspect {
                    sign,
                    item: case.item,
                    name: question.name.clone(),
                    stem: question.stem.clone(),
                    category: question.category().to_owned(),
                    reason,
                    run,
                    row,
                    answer: answer.positions().map(|at| (at, question.option(at).to_owned())).collect(),
                    evidence,
                    case: place,
                }));
            }
        }
        found.sort_by(|a, b| a.sign.cmp(&b.sign).then(b.evidence.total_cmp(&a.evidence)));
        Self { found, questions: cases.len() }
    }

    /// The items with this sign, or each item once, under its gravest.
    pub fn all(&self, sign: Option<Sign>) -> impl Iterator<Item = &Suspect> {
        let mut seen = HashSet::new();
        self.found
            .iter()
            .filter(move |suspect| sign.is_none_or(|sign| sign == suspect.sign) && seen.insert(suspect.case))
    }

    /// As many of [`Self::all`] as are worth a person's time.
    pub fn listed(&self, sign: Option<Sign>) -> impl Iterator<Item = &Suspect> {
        self.all(sign).take((self.questions / 5).max(SHORTEST_LIST))
    }
}

/// With the number of models.
fn cases<'a>(runs: &[(&Run, &'a Graded)], items: &'a Bank) -> (Vec<Case<'a>>, usize) {
    let (mut cases, mut places, mut models) = (Vec::new(), HashMap::<RawId, usize>::new(), HashMap::new());
    let mut absent: HashMap<&str, Vec<(usize, Given)>> = HashMap::new();
    for (run, graded) in runs {
        let next = models.len();
        let model = *models.entry(fold(&run.model)).or_insert(next);
        graded.missing.iter().for_each(|name| absent.entry(name).or_default().push((model, run.given)));
        for answer in graded.answers() {
            let (row, mark) = (answer.row, answer.mark);
            let current = mark.item.and_then(|item| items.of_any_item(item));
            let known =
                places.get(&mark.question).map(|&place| &cases[place]).map(|case: &Case<'_>| case.question);
            let question = current.or(known).unwrap_or(row);
            let has_its_key = question.translated(row.keys, row) == Some(question.keys)
                || current.is_some() && row.keys_by(question).is_some();
            let is_as_it_stands = row.translated(question.offered, question).is_some()
                && current.is_none_or(|current| has_stem_of(row, current));
            if !has_its_key || !is_as_it_stands || question.keys.is_empty() {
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
            let picked =
                (!mark.picked.is_empty()).then(|| question.translated(mark.picked, row).unwrap_or_default());
            cases[place].votes.push(Vote { model, given: run.given, picked });
        }
    }
    for case in &mut cases {
        let without_row = absent.get(case.question.name.as_str()).into_iter().flatten();
        case.votes.extend(without_row.map(|&(model, given)| Vote { model, given, picked: None }));
    }
    (cases, models.len())
}

/// Each model's accuracy with the picture, drawn a little towards a half so that none is taken to be infallible.
fn skills(cases: &[Case<'_>], models: usize) -> Vec<f64> {
    let mut tallies = vec![(1.0, 2.0); models];
    for case in cases {
        for (vote, picked) in case.answers().filter(|(vote, _)| vote.given.has_picture()) {
            tallies[vote.model].0 += f64::from(picked == case.question.keys);
            tallies[vote.model].1 += 1.0;
        }
    }
    tallies.into_iter().map(|(right, all): (f64, f64)| right / all).collect()
}

impl Case<'_> {
    fn answers(&self) -> impl Iterator<Item = (&Vote, Letters)> {
        self.votes.iter().filter_map(|vote| Some((vote, vote.picked?)))
    }

    /// What each model that saw the picture and answered picks more often than not; empty if it wavers.
    fn by_model(&self) -> Vec<(usize, Letters)> {
        let mut picks: BTreeMap<usize, Vec<Letters>> = BTreeMap::new();
        for (vote, picked) in self.answers().filter(|(vote, _)| vote.given.has_picture()) {
            picks.entry(vote.model).or_default().push(picked);
        }
        picks
            .into_iter()
            .map(|(model, picks)| (model, majority(&picks).map_or(Letters::NONE, |(picked, _)| picked)))
            .collect()
    }

    /// How many models were to see the picture, whether or not they answered.
    fn models_asked(&self) -> usize {
        let asked = self.votes.iter().filter(|vote| vote.given.has_picture());
        asked.map(|vote| vote.model).collect::<HashSet<_>>().len()
    }

    /// The log of how much likelier a model of this skill is to pick an option if that is the true answer. A model
    /// that is no better than chance still counts for a little.
    fn weight(&self, skill: f64) -> f64 {
        const LEAST: f64 = 0.1;
        let wrong_answers = self.question.chance().map_or(1.0, |chance| 1.0 / chance - 1.0);
        (skill / (1.0 - skill) * wrong_answers).ln().max(LEAST)
    }

    fn named(&self, letters: Letters) -> String {
        let text = |position| match self.question.option(position) {
            "" => Letters::at(position).to_string(),
            text => excerpt(text, 60),
        };
        quoted_list(letters.positions().map(text))
    }

    /// The evidence is the log of the odds of the models' answer against the key.
    fn shared_mistake(&self, skills: &[f64]) -> Option<Finding> {
        let (models, keys) = (self.by_model(), self.question.keys);
        let (answer, agreeing) = majority(&Vec::from_iter(models.iter().map(|&(_, picked)| picked)))?;
        let support = |letters: Letters| -> f64 {
            let backers = models.iter().filter(|(_, picked)| *picked == letters);
            backers.map(|&(model, _)| self.weight(skills[model])).sum()
        };
        (agreeing >= FEWEST_AGREEING && !answer.is_empty() && answer != keys).then(|| {
            let (asked, picked, key) = (self.models_asked(), self.named(answer), self.named(keys));
            let (all, silent) = (count(asked, "model"), without_answer(asked - models.len()));
            let reason = format!("{agreeing} of {all} pick {picked}{silent}; the key is {key}.");
            Finding { evidence: support(answer) - support(keys), reason, answer }
        })
    }

    fn weak_beat_strong(&self, skills: &[f64]) -> Option<Finding> {
        let mut models = Some(self.by_model()).filter(|models| models.len() >= FEWEST_RANKED)?;
        models.sort_by(|a, b| skills[a.0].total_cmp(&skills[b.0]));
        let half = models.len() / 2;
        let (weak, strong) = (&models[..half], &models[models.len() - half..]);
        let right = |models: &[(usize, Letters)]| {
            models.iter().filter(|(_, picked)| *picked == self.question.keys).count()
        };
        let is_ranked = skills[weak[half - 1].0] < skills[strong[0].0];
        (is_ranked && right(strong) == 0 && right(weak) * 2 > half).then(|| {
            let reason = match half {
                1 => "The weakest model is right, and the strongest is wrong".into(),
                _ => format!(
                    "{} of the {half} weakest models are right, and none of the {half} strongest",
                    right(weak)
                ),
            };
            let silent = without_answer(self.models_asked() - models.len());
            Finding::of(right(weak) as f64, format!("{reason}{silent}."))
        })
    }

    /// The evidence is the right answers beyond those that guessing would give.
    fn no_picture_needed(&self, is_by_ear: bool) -> Option<Finding> {
        let is_blind = |vote: &&Vote| vote.given == Given::Text || vote.given == Given::Sound && !is_by_ear;
        let blind = || self.votes.iter().filter(is_blind);
        let (all, right) =
            (blind().count(), blind().filter(|vote| vote.picked == Some(self.question.keys)).count());
        (right * 2 > all).then(|| {
            let evidence = right as f64 - all as f64 * self.question.chance().unwrap_or(0.0);
            let silent = without_answer(blind().filter(|vote| vote.picked.is_none()).count());
            Finding::of(
                evidence,
                format!("Right in {right} of {} without the picture{silent}.", count(all, "attempt")),
            )
        })
    }

    /// Right answers say nothing of the distractors, so an easy item does not show this sign.
    fn unused_distractors(&self) -> Option<Finding> {
        let distractors = self.question.offered.without(self.question.keys);
        let unused = distractors.without(self.answers().map(|(_, picked)| picked).collect());
        let wrong = self.answers().filter(|(_, picked)| *picked != self.question.keys).count();
        (!unused.is_empty() && wrong >= WRONG_ANSWERS_A_DISTRACTOR * distractors.len().max(2)).then(|| {
            let (unused, answers) = (self.named(unused), count(self.answers().count(), "answer"));
            Finding::of(wrong as f64, format!("Nobody picks {unused} in {answers}, {wrong} of them wrong."))
        })
    }
}

impl Finding {
    fn of(evidence: f64, reason: String) -> Self {
        Self { evidence, reason, answer: Letters::NONE }
    }
}

fn without_answer(models: usize) -> String {
    if models == 0 { String::new() } else { format!(", and {models} gave no answer") }
}

/// What more than half are, and how many.
fn majority(picks: &[Letters]) -> Option<(Letters, usize)> {
    let mut tally: HashMap<Letters, usize> = HashMap::new();
    picks.iter().for_each(|&picked| *tally.entry(picked).or_default() += 1);
    tally.into_iter().find(|(_, times)| times * 2 > picks.len())
}
