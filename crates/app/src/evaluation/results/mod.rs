//! The results of a project's runs: figures, the replies behind them, and suspect items.
//!
//! [`Snapshot::results`] only gathers records. Unpacking, reading and counting happen in [`Results::board`], which
//! needs no project, and is done once for each state of the file.

mod board;
mod cells;
mod comparisons;
mod export;
mod keys;
mod leaderboard;
mod measures;
mod people;
mod plots;
pub mod replies;
pub mod suspects;

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, Mutex},
};

use clipwright_core::{
    id::{ReleaseId, RunId},
    scoring::{Facet, Graded, Marking, Reader, Run, Verdicts, suspects::Known},
};
pub use clipwright_formats::figure::{Cell, Figure};
use serde::{Deserialize, Serialize};

use self::board::{Benchmark, Kept};
pub use self::{
    board::{Board, Entry, Overview},
    keys::Keys,
};
use crate::{
    Result,
    evaluation::runs::{RunError, unpack},
    project::{Snapshot, locked},
};

/// How replies become scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Scoring {
    pub reader: Reader,
    /// The release whose keys count in place of today's.
    pub release: Option<ReleaseId>,
}

impl From<Reader> for Scoring {
    fn from(reader: Reader) -> Self {
        Self { reader, release: None }
    }
}

/// One table or plot.
#[derive(Clone, Debug, Serialize, Deserialize, specta::Type)]
#[serde(tag = "figure", rename_all = "kebab-case")]
pub enum FigureSpec {
    Leaderboard { by: Facet },
    Measures,
    MultiSelect,
    Readers,
    Coverage,
    Reliability,
    Baselines,
    Ablations,
    Breakdown { run: RunId, by: Facet },
    Comparison { run: RunId, baseline: RunId, by: Facet },
    Categories { by: Facet },
    Positions { run: RunId },
    Confusion { run: RunId, category: Option<String> },
    Suspects,
}

impl Board {
    pub fn figure(&self, spec: &FigureSpec) -> Result<Figure> {
        let figure = match spec {
            FigureSpec::Leaderboard { by } => leaderboard::leaderboard(self, *by),
            FigureSpec::Measures => measures::measures(self),
            FigureSpec::MultiSelect => measures::multi_select(self),
            FigureSpec::Readers => measures::readers(self),
            FigureSpec::Coverage => measures::coverage(self),
            FigureSpec::Reliability => comparisons::reliability(self),
            FigureSpec::Baselines => comparisons::baselines(self),
            FigureSpec::Ablations => comparisons::ablations(self),
            FigureSpec::Breakdown { run, by } => leaderboard::breakdown(self.entry(*run)?, *by),
            FigureSpec::Comparison { run, baseline, by } => {
                comparisons::paired(self.entry(*run)?, self.entry(*baseline)?, *by)
            }
            FigureSpec::Categories { by } => plots::categories(self, *by),
            FigureSpec::Positions { run } => plots::positions(self.entry(*run)?),
            FigureSpec::Confusion { run, category } => {
                plots::confusion(self.entry(*run)?, category.as_deref())
            }
            FigureSpec::Suspects => return Ok(suspects::table(self, usize::MAX)),
        };
        Ok(self.saying_whose_keys(figure))
    }
}

type Later<T> = LazyLock<Result<T, RunError>, Box<dyn FnOnce() -> Result<T, RunError> + Send>>;

#[derive(Clone)]
pub struct Results(Arc<Later<Board>>);

impl Results {
    pub fn board(&self) -> Result<&Board> {
        Ok(LazyLock::force(&self.0).as_ref().map_err(RunError::clone)?)
    }
}

/// Empty until someone asks for results. A run's rows never change, so they are read once for all snapshots.
#[derive(Default)]
pub(crate) struct ResultsCache {
    kept: Mutex<HashMap<RunId, Arc<Later<Arc<Kept>>>>>,
    latest: Mutex<Option<(Scoring, Results)>>,
}

impl ResultsCache {
    pub fn after(&self, runs: &[Run]) -> Self {
        let mut kept = locked(&self.kept).clone();
        kept.retain(|id, _| runs.iter().any(|run| run.id == *id));
        Self { kept: Mutex::new(kept), latest: Mutex::default() }
    }
}

impl Snapshot {
    pub fn results(&self, scoring: impl Into<Scoring>) -> Result<Results> {
        let scoring @ Scoring { reader, release } = scoring.into();
        let mut latest = locked(&self.results.latest);
        if let Some((_, results)) = latest.as_ref().filter(|(by, _)| *by == scoring) {
            return Ok(results.clone());
        }
        let runs = self.runs().to_vec();
        let (mut releases, mut stored) = (HashMap::new(), Vec::new());
        for run in runs {
            if let Some(id) =
                run.release.filter(|&id| !releases.contains_key(&id) && self.release(id).is_ok())
            {
                releases.insert(id, self.bank(Some(id))?);
            }
            let verdicts: Vec<Verdicts> = self.read_file(|file| Ok(file.children(run.id)?))?;
            let corrections = self.records.corrections.of(run.id).to_vec();
            stored.push((self.kept(&run)?, run, verdicts, corrections));
        }
        let (name, items, people) = (self.name(), self.bank(None)?, self.people_runs()?);
        let comments = self.review().comments.all().filter(|comment| !comment.resolved).cloned().collect();
        let (known, taxonomy) = (Known::of(self.items()), self.records.taxonomy.clone());
        // Undoing an import takes its release away.
        let release = release.and_then(|id| self.release(id).ok());
        let keyed = release.as_ref().map(|release| self.bank(Some(release.id))).transpose()?;
        let keys = release.map_or(Keys::Today, |release| Keys::Release(release.name));

        let work = move || {
            let mut entries = Vec::new();
            let shared = Marking {
                keys: keyed.as_ref().or(Some(&items)),
                taxonomy: Some(&taxonomy),
                ..Marking::default()
            };
            for (kept, run, verdicts, corrections) in stored {
                let kept: Arc<Kept> = LazyLock::force(&kept).clone()?;
                let bank = run.release.and_then(|id| releases.get(&id)).unwrap_or(&items);
                let marking = Marking {
                    reader,
                    corrections: &corrections,
                    verdicts: &verdicts,
                    format: Some(&run.format),
                    bank: Some(bank),
                    ..shared
                };
                entries.push(Entry::new(Graded::new(kept.read.clone(), marking), run, kept));
            }
            entries.extend(people.into_iter().map(|(run, rows)| Entry::of_people(run, rows, shared)));
            Ok(Board::new(name, reader, keys, entries, Benchmark { items, known, comments }))
        };
        let results = Results(Arc::new(LazyLock::new(Box::new(work))));
        *latest = Some((scoring, results.clone()));
        Ok(results)
    }

    fn kept(&self, run: &Run) -> Result<Arc<Later<Arc<Kept>>>> {
        if let Some(kept) = locked(&self.results.kept).get(&run.id) {
            return Ok(kept.clone());
        }
        let (own, pages) = (run.clone(), self.read_file(|file| Ok(file.children(run.id)?))?);
        let kept: Arc<Later<_>> =
            Arc::new(LazyLock::new(Box::new(move || unpack(&own, pages).map(Kept::new))));
        locked(&self.results.kept).insert(run.id, kept.clone());
        Ok(kept)
    }
}
