//! Some runs, marked by one reader.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, Mutex, OnceLock},
};

use clipwright_core::{
    audit::Audit,
    id::RunId,
    review::Comment,
    scoring::{
        Facet, Graded, Judge, Letters, Marking, ReadRun, Reader, Row, Run,
        bank::Bank,
        blind,
        figures::{Figures, Sample},
        selection::{Only, Selection},
        suspects::{Known, Suspects},
    },
    text::{count, fold},
};
use serde::Serialize;

use super::Keys;
use crate::{
    AppError, Result,
    evaluation::runs::{Banks, LoadedRun},
    project::locked,
    quality::SEED,
};

pub struct Board {
    pub(super) title: String,
    pub(super) reader: Reader,
    pub keys: Keys,
    pub entries: Vec<Entry>,
    pub(super) benchmark: Benchmark,
    pub(super) suspects: OnceLock<Suspects>,
}

/// What the results need to know of the items as they stand.
#[derive(Default)]
pub(super) struct Benchmark {
    pub items: Bank,
    pub known: Known,
    /// Those that are still open.
    pub comments: Vec<Comment>,
}

pub struct Entry {
    pub run: Run,
    pub graded: Graded,
    /// Reviewers' blind answers, not a model's run.
    pub is_human: bool,
    kept: Arc<Kept>,
    figures: OnceLock<Figures>,
}

/// What depends on a run's rows alone.
pub(super) struct Kept {
    pub read: Arc<ReadRun>,
    /// With the keys that it was made for.
    blind: Mutex<Option<(Vec<Letters>, Arc<Audit>)>>,
    question_set: OnceLock<u64>,
}

impl Kept {
    pub fn new(rows: Vec<Row>) -> Arc<Self> {
        Arc::new(Self {
            read: Arc::new(ReadRun::new(rows)),
            blind: Mutex::default(),
            question_set: OnceLock::new(),
        })
    }
}

impl Entry {
    pub(super) fn new(graded: Graded, run: Run, kept: Arc<Kept>) -> Self {
        Self { run, graded, is_human: false, kept, figures: OnceLock::new() }
    }

    pub(super) fn of_people(run: Run, rows: Vec<Row>, marking: Marking<'_>) -> Self {
        let kept = Kept::new(rows);
        Self { is_human: true, ..Self::new(Graded::new(kept.read.clone(), marking), run, kept) }
    }

    pub fn figures(&self) -> &Figures {
        self.figures.get_or_init(|| Sample::of(&self.graded.answers()).figures())
    }

    /// As tables and plots of all runs show it.
    pub fn ranked_name(&self) -> String {
        self.run.name.clone() + if self.figures().is_incomplete() { " (incomplete)" } else { "" }
    }

    pub(super) fn blind(&self) -> Arc<Audit> {
        let keys: Vec<_> = self.graded.marks().iter().map(|mark| mark.keys).collect();
        let mut kept = locked(&self.kept.blind);
        kept.take_if(|(earlier, _)| *earlier != keys);
        kept.get_or_insert_with(|| (keys, Arc::new(blind::guess(&self.graded, SEED)))).1.clone()
    }

    /// Equal for runs that were offered the same options, in whatever order.
    pub(super) fn question_set(&self) -> u64 {
        let hash = |row: &Row| {
            let mut hasher = DefaultHasher::new();
            (&row.name, row.option_set()).hash(&mut hasher);
            hasher.finish()
        };
        *self
            .kept
            .question_set
            .get_or_init(|| self.kept.read.rows.iter().map(hash).fold(0, u64::wrapping_add))
    }

    pub(super) fn select(&self, only: Only) -> Selection {
        Selection::of(self.run.id, only)
    }

    /// The ids of the rows of a kind.
    pub fn ids(&self, only: Only) -> Vec<&str> {
        self.select(only).pick(&self.graded, None).iter().map(|answer| answer.row.name.as_str()).collect()
    }

    /// Who gave the verdicts on consistency, and on adherence.
    pub fn judges(&self) -> [Option<String>; 2] {
        let name = |judge: &Judge| match judge {
            Judge::OurRule => "Clipwright's rule".to_owned(),
            Judge::Named(name) => name.clone(),
        };
        [&self.graded.consistency_judge, &self.graded.adherence_judge].map(|judge| judge.as_ref().map(name))
    }

    /// What is amiss with its rows, with the first few ids.
    pub fn problems(&self) -> Vec<String> {
        const NAMED: usize = 5;
        let lists = [
            ("missing id", self.graded.missing.iter().map(String::as_str).collect()),
            ("repeated id", self.ids(Only::Repeated)),
            ("unknown id", self.ids(Only::Unknown)),
            ("failed call", self.ids(Only::Failed)),
            ("cut-off reply", self.ids(Only::CutOff)),
        ];
        let line = |(what, ids): (&str, Vec<&str>)| {
            let more = if ids.len() > NAMED { ", …" } else { "" };
            (!ids.is_empty()).then(|| {
                format!("{}: {}{more}", count(ids.len(), what), ids[..ids.len().min(NAMED)].join(", "))
            })
        };
        // Several people answer one item, and none answers all.
        lists.into_iter().filter(|_| !self.is_human).filter_map(line).collect()
    }
}

/// What the window needs to offer its choices.
#[derive(Clone, Debug, Serialize, specta::Type)]
#[serde(rename = "ResultsOverview")]
pub struct Overview {
    pub runs: Vec<RunCard>,
    /// Those that some row has a label of, with their titles.
    pub facets: Vec<(Facet, &'static str)>,
    pub categories: Vec<String>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct RunCard {
    pub run: Run,
    pub is_human: bool,
    pub accuracy: String,
    /// The rows that it is of.
    pub scored: usize,
    pub problems: Vec<String>,
    pub missing: Vec<String>,
    /// Of verdicts that came from outside: on consistency, and on adherence.
    pub judges: [Option<String>; 2],
}

impl Board {
    pub(super) fn new(
        title: String,
        reader: Reader,
        keys: Keys,
        entries: Vec<Entry>,
        benchmark: Benchmark,
    ) -> Self {
        Self { title, reader, keys, entries, benchmark, suspects: OnceLock::new() }
    }

    /// A run that is scored without being stored, then its baseline.
    pub fn of_files(
        mut run: LoadedRun,
        baseline: Option<LoadedRun>,
        reader: Reader,
        banks: Option<&Banks>,
    ) -> Self {
        run.run.baseline = baseline.as_ref().map(|baseline| baseline.run.id);
        let entry = |LoadedRun { run, rows, verdicts, .. }| {
            let (kept, bank) = (Kept::new(rows), banks.and_then(|banks| banks.of(&run)));
            let marking = Marking {
                reader,
                verdicts: &verdicts,
                format: Some(&run.format),
                bank,
                keys: banks.and_then(Banks::keys),
                taxonomy: banks.map(|banks| &banks.taxonomy),
                ..Marking::default()
            };
            Entry::new(Graded::new(kept.read.clone(), marking), run, kept)
        };
        let entries = [run].into_iter().chain(baseline).map(entry).collect();
        let keys = banks.map_or(Keys::OfTheFile, |banks| {
            banks.named().map_or(Keys::Today, |(release, _)| Keys::Release(release.name.clone()))
        });
        Self::new(String::new(), reader, keys, entries, Benchmark::default())
    }

    pub fn entry(&self, id: RunId) -> Result<&Entry> {
        self.entries.iter().find(|entry| entry.run.id == id).ok_or(AppError::Gone("run"))
    }

    pub fn named(&self, name: &str) -> Result<&Entry> {
        let found = self
            .entries
            .iter()
            .find(|entry| fold(&entry.run.name) == fold(name) || entry.run.id.to_string() == name);
        found.ok_or_else(|| AppError::NoSuch { what: "run", name: name.to_owned() })
    }

    pub fn baseline_of(&self, entry: &Entry) -> Option<&Entry> {
        self.entry(entry.run.baseline?).ok()
    }

    pub(super) fn models(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.is_human)
    }

    /// The most accurate first, but whole runs before incomplete ones.
    pub(super) fn ranked(&self) -> Vec<&Entry> {
        let accuracy = |entry: &Entry| entry.figures().accuracy.map_or(0.0, |estimate| estimate.value);
        let mut entries: Vec<_> = self.entries.iter().collect();
        let class = |entry: &Entry| (entry.is_human, entry.figures().is_incomplete());
        entries.sort_by(|a, b| class(a).cmp(&class(b)).then(accuracy(b).total_cmp(&accuracy(a))));
        entries
    }

    pub(super) fn ranked_models(&self) -> impl Iterator<Item = &Entry> {
        self.ranked().into_iter().filter(|entry| !entry.is_human)
    }

    /// Every run's labels of this kind, in the order in which they first occur.
    pub(super) fn labels(&self, facet: Facet) -> Vec<&str> {
        let mut seen = HashSet::new();
        let groups = self.entries.iter().flat_map(|entry| entry.graded.by(facet));
        groups.map(|(label, _)| label).filter(|label| seen.insert(fold(label))).collect()
    }

    pub fn facets(&self) -> Vec<Facet> {
        Facet::ALL
            .into_iter()
            .filter(|&facet| self.entries.iter().any(|entry| entry.graded.has_labels(facet)))
            .collect()
    }

    pub fn overview(&self) -> Overview {
        let named = |judge: &Option<Judge>| {
            if let Some(Judge::Named(name)) = judge { Some(name.clone()) } else { None }
        };
        let card = |entry: &Entry| RunCard {
            run: entry.run.clone(),
            is_human: entry.is_human,
            accuracy: super::cells::rate(entry.figures().accuracy).text,
            scored: entry.figures().scored(),
            problems: entry.problems(),
            missing: entry.graded.missing.clone(),
            judges: [&entry.graded.consistency_judge, &entry.graded.adherence_judge].map(named),
        };
        Overview {
            runs: self.entries.iter().map(card).collect(),
            facets: self.facets().into_iter().map(|facet| (facet, facet.title())).collect(),
            categories: self.labels(Facet::Category).into_iter().map(str::to_owned).collect(),
        }
    }
}
