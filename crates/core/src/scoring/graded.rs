//! A run's rows, read and marked. Every figure is counted from these.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{
    Aspect, Correction, Facet, Letters, Reader, Reading, Row, Verdicts,
    adherence::Format,
    bank::Bank,
    consistency::{self, Conclusion},
    groups::Groups,
    reading::Text,
};
use crate::{
    id::{ItemId, RawId},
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
        Self {
            conclusion: consistency::conclusion(row, &reply, &readings[Reader::Careful as usize]),
            readings,
        }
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
    pub bank: Option<&'a Bank>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// The same for a question's rotations and repeats, and across runs.
    pub question: RawId,
    pub item: Option<ItemId>,
    pub groups: Groups,
    /// Empty if unparsed.
    pub picked: Letters,
    pub correct: bool,
    pub is_corrected: bool,
    pub consistent: Option<bool>,
    pub adherent: Option<bool>,
    /// An earlier row has its id.
    pub is_repeat: bool,
    /// The bank does not have it, or nothing says what its key is.
    pub is_unknown: bool,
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
        let Marking { reader, corrections, verdicts, format, bank } = marking;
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
            let picked = correction.unwrap_or(found.by(reader).picked);
            let known = linked.as_ref().map(|(bank, links)| bank.question(links, at));
            let item = known.flatten().and_then(|question| question.item).or(row.item);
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
                correct: !picked.is_empty() && picked == row.keys,
                is_corrected: correction.is_some(),
                consistent: consistency.map_or_else(by_rule, verdict),
                adherent: adherence
                    .map_or_else(|| format.map(|format| format.is_followed_by(row.text())), verdict),
                is_repeat: !seen.insert((item, row.name.clone())),
                is_unknown: matches!(known, Some(None)) || row.keys.is_empty(),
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
        }
    }

    pub fn answer(&self, at: usize) -> Option<Answer<'_>> {
        Some(Answer { at, row: self.read.rows.get(at)?, found: &self.read.found[at], mark: &self.marks[at] })
    }

    pub fn answers(&self) -> Vec<Answer<'_>> {
        (0..self.marks.len()).filter_map(|at| self.answer(at)).collect()
    }

    /// The answers under each label, in the order in which the labels first occur. An answer with several labels
    /// counts under each, one with none under "". There are no groups where no row has such a label.
    pub fn by(&self, facet: Facet) -> Vec<(&str, Vec<Answer<'_>>)> {
        let mut groups: Vec<(&str, Vec<Answer<'_>>)> = Vec::new();
        let (mut by_spelling, mut by_meaning) = (HashMap::new(), HashMap::new());
        for answer in self.answers() {
            for label in answer.row.labels_of(facet).chain((!answer.row.has_label(facet)).then_some("")) {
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
