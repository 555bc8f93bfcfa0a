//! A run's rows, read and marked. Every figure is counted from these.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, OnceLock},
};

use super::{
    Aspect, Correction, Facet, Letters, Reader, Reading, Row, Verdicts,
    adherence::Format,
    bank::Bank,
    consistency::{self, Conclusion},
    groups::Groups,
    reading::{Text, careful::parts::Parts},
    subclasses,
};
use crate::{
    id::{ItemId, RawId},
    taxonomy::Taxonomy,
    text::fold,
};

/// What depends on the replies alone, and so is worked out once.
#[derive(Debug, Default)]
pub struct ReadRun {
    pub rows: Vec<Row>,
    found: Vec<Found>,
}

#[derive(Debug)]
pub struct Found {
    readings: [Reading; Reader::ALL.len()],
    pub conclusion: Option<Conclusion>,
    /// It has reasoning that never ends, and so no answer.
    stops_short: bool,
}

/// Why a row says nothing of what the model knows. Such a row is neither right nor wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Failed,
    /// Before it gave an answer.
    CutOff,
}

impl Loss {
    pub fn title(self) -> &'static str {
        match self {
            Self::Failed => "The call failed",
            Self::CutOff => "Cut off",
        }
    }
}

impl ReadRun {
    pub fn new(rows: Vec<Row>) -> Self {
        const FEWEST_FOR_A_THREAD: usize = 256;
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let found = std::thread::scope(|scope| {
            let shares = rows.chunks(rows.len().div_ceil(threads).max(FEWEST_FOR_A_THREAD));
            let workers: Vec<_> =
                shares.map(|rows| scope.spawn(|| rows.iter().map(Found::new).collect::<Vec<_>>())).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        Self { rows, found }
    }
}

impl Found {
    fn new(row: &Row) -> Self {
        let reply = Text::new(row.text());
        let readings = Reader::ALL.map(|reader| reader.read_text(row, &reply));
        let careful = &readings[Reader::Careful as usize];
        let has_only_reasoning = || row.text().trim().is_empty() && !row.reasoning.trim().is_empty();
        Self {
            conclusion: consistency::conclusion(row, &reply, careful),
            stops_short: careful.picked.is_empty() && (has_only_reasoning() || Parts::of(&reply).stops_short),
            readings,
        }
    }

    /// The other readers are there to give the papers' figures, so they go by what the log says alone.
    pub fn loss(&self, row: &Row, reader: Reader) -> Option<Loss> {
        let is_cut_off = row.cut_off && self.by(Reader::Careful).picked.is_empty()
            || self.stops_short && reader == Reader::Careful;
        if row.has_failed() { Some(Loss::Failed) } else { is_cut_off.then_some(Loss::CutOff) }
    }

    pub fn by(&self, reader: Reader) -> &Reading {
        &self.readings[reader as usize]
    }
}

/// All that decides the marks, besides the replies.
#[derive(Clone, Copy, Default)]
pub struct Marking<'a> {
    pub reader: Reader,
    pub corrections: &'a [Correction],
    /// These take the place of our own rules.
    pub verdicts: &'a [Verdicts],
    pub format: Option<&'a Format>,
    /// What the run was asked from.
    pub bank: Option<&'a Bank>,
    /// Whose keys count, where it has a question as that was asked.
    pub keys: Option<&'a Bank>,
    pub taxonomy: Option<&'a Arc<Taxonomy>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// The same for a question's rotations and repeats, and across runs.
    pub question: RawId,
    pub item: Option<ItemId>,
    pub groups: Groups,
    /// Those that it is scored by.
    pub keys: Letters,
    /// The keys that count are for another version of the question, so the row keeps its own.
    pub is_outdated: bool,
    /// Empty if unparsed or lost.
    pub picked: Letters,
    pub loss: Option<Loss>,
    pub correct: bool,
    pub is_corrected: bool,
    pub consistent: Option<bool>,
    pub adherent: Option<bool>,
    /// An earlier row has its id.
    pub is_repeat: bool,
    /// The bank does not have it, or nothing says what its key is.
    pub is_unknown: bool,
}

impl Mark {
    pub fn is_scored(&self) -> bool {
        self.loss.is_none()
    }

    pub fn is_unparsed(&self) -> bool {
        self.is_scored() && self.picked.is_empty()
    }
}

/// Who gave a kind of verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judge {
    OurRule,
    Named(String),
}

pub struct Graded {
    pub read: Arc<ReadRun>,
    pub reader: Reader,
    marks: Vec<Mark>,
    /// The names of the bank's questions that have no row.
    pub missing: Vec<String>,
    pub consistency_judge: Option<Judge>,
    pub adherence_judge: Option<Judge>,
    taxonomy: Option<Arc<Taxonomy>>,
    /// Beside the rows. The taxonomy can change after a run, so the rows do not hold these.
    subclasses: OnceLock<Vec<Vec<String>>>,
}

/// One row, with all that is known of it.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub at: usize,
    pub row: &'a Row,
    pub found: &'a Found,
    pub mark: &'a Mark,
}

impl Graded {
    pub fn new(read: Arc<ReadRun>, marking: Marking<'_>) -> Self {
        let Marking { reader, corrections, verdicts, format, bank, keys, taxonomy } = marking;
        let corrected: HashMap<_, _> =
            corrections.iter().map(|correction| (correction.row, correction.picked)).collect();
        let given = |aspect| verdicts.iter().rfind(|verdicts| verdicts.aspect == aspect);
        let (consistency, adherence) = (given(Aspect::Consistency), given(Aspect::Adherence));
        let format = format.filter(|format| format.is_stated());
        let linked =
            bank.filter(|bank| !bank.questions().is_empty()).map(|bank| (bank, bank.link(&read.rows)));
        let mut seen = HashSet::new();

        let mark = |(at, (row, found)): (usize, (&Row, &Found))| {
            let correction = corrected.get(&at).copied();
            let loss = found.loss(row, reader).filter(|_| correction.is_none());
            let picked =
                correction.unwrap_or(if loss.is_none() { found.by(reader).picked } else { Letters::NONE });
            let known = linked.as_ref().map(|(bank, links)| bank.question(links, at));
            let item = known.flatten().and_then(|question| question.item).or(row.item);
            let current = keys.zip(item).map(|(bank, item)| bank.keys_for(item, row, known.flatten()));
            let keys = current.flatten().unwrap_or(row.keys);
            let by_rule = || {
                let answer = Some(correction.unwrap_or(found.by(Reader::Careful).picked))
                    .filter(|answer| !answer.is_empty())?;
                Some(found.conclusion.as_ref()?.admits(answer, row.multi_select))
            };
            let verdict = |verdicts: &Verdicts| verdicts.passed.get(at).copied().flatten();
            Mark {
                question: item.map_or_else(
                    || RawId::derive(&[row.rotation_of.as_ref().unwrap_or(&row.name).as_bytes()]),
                    RawId::from,
                ),
                item,
                groups: bank.zip(item).map(|(bank, item)| bank.groups(item)).unwrap_or_default(),
                picked,
                correct: !picked.is_empty() && picked == keys,
                keys,
                is_outdated: current == Some(None),
                loss,
                is_corrected: correction.is_some(),
                consistent: consistency.map_or_else(by_rule, verdict).filter(|_| loss.is_none()),
                adherent: adherence
                    .map_or_else(|| format.map(|format| format.is_followed_by(row.text())), verdict)
                    .filter(|_| loss.is_none()),
                is_repeat: !seen.insert((item, row.name.clone())),
                is_unknown: matches!(known, Some(None)) || keys.is_empty(),
            }
        };
        let marks: Vec<_> = read.rows.iter().zip(&read.found).enumerate().map(mark).collect();
        let judge = |verdicts: Option<&Verdicts>, by_rule: bool| {
            verdicts
                .map(|verdicts| Judge::Named(verdicts.judge.clone()))
                .or(by_rule.then_some(Judge::OurRule))
        };
        Self {
            missing: linked.map(|(bank, links)| bank.missing(&links)).unwrap_or_default(),
            consistency_judge: judge(consistency, marks.iter().any(|mark| mark.consistent.is_some())),
            adherence_judge: judge(adherence, format.is_some()),
            read,
            reader,
            marks,
            taxonomy: taxonomy.filter(|taxonomy| !taxonomy.terms().is_empty()).cloned(),
            subclasses: OnceLock::new(),
        }
    }

    pub fn answer(&self, at: usize) -> Option<Answer<'_>> {
        Some(Answer { at, row: self.read.rows.get(at)?, found: &self.read.found[at], mark: &self.marks[at] })
    }

    pub fn answers(&self) -> Vec<Answer<'_>> {
        (0..self.marks.len()).filter_map(|at| self.answer(at)).collect()
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The row's own, or else the subclasses that the taxonomy gives it.
    fn labels(&self, at: usize, facet: Facet) -> impl Iterator<Item = &str> {
        let row = &self.read.rows[at];
        let taxonomy = self.taxonomy.as_ref().filter(|_| facet == Facet::Subclass && !row.has_label(facet));
        let found = taxonomy.map(|taxonomy| {
            let of_row = |(row, mark): (&Row, &Mark)| subclasses::tested_by(row, mark.keys, taxonomy);
            &self.subclasses.get_or_init(|| self.read.rows.iter().zip(&self.marks).map(of_row).collect())[at]
        });
        row.labels_of(facet).chain(found.into_iter().flatten().map(String::as_str))
    }

    pub fn has_labels(&self, facet: Facet) -> bool {
        (0..self.marks.len()).any(|at| self.labels(at, facet).next().is_some())
    }

    /// The answers under each label, in the order in which the labels first occur. An answer with several labels
    /// counts under each, one with none under "". There are no groups where no row has such a label.
    pub fn by(&self, facet: Facet) -> Vec<(&str, Vec<Answer<'_>>)> {
        let mut groups: Vec<(&str, Vec<Answer<'_>>)> = Vec::new();
        let (mut by_spelling, mut by_meaning) = (HashMap::new(), HashMap::new());
        for answer in self.answers() {
            let mut labels = self.labels(answer.at, facet);
            for label in [labels.next().unwrap_or_default()].into_iter().chain(labels) {
                let place = *by_spelling
                    .entry(label)
                    .or_insert_with(|| *by_meaning.entry(fold(label)).or_insert(groups.len()));
                if place == groups.len() {
                    groups.push((label, Vec::new()));
                }
                groups[place].1.push(answer);
            }
        }
        if matches!(groups[..], [("", _)]) { Vec::new() } else { groups }
    }
}

/// Each question's answers together.
pub fn by_question<'a>(answers: &[Answer<'a>]) -> Vec<Vec<Answer<'a>>> {
    let mut sorted = answers.to_vec();
    sorted.sort_by_key(|answer| u128::from_be_bytes(answer.mark.question.0));
    sorted.chunk_by(|a, b| a.mark.question == b.mark.question).map(<[_]>::to_vec).collect()
}
