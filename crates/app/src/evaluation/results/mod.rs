//! The results of a project's runs: figures, the replies behind them, and suspect items.
//!
//! [`Project::results`] only gathers records. Unpacking, reading and counting happen in [`Results::board`], which
//! needs no project, and is done once for each state of the file.

mod board;
mod cells;
mod comparisons;
mod export;
mod leaderboard;
mod measures;
mod people;
mod plots;
pub mod replies;
pub mod suspects;

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use clipwright_core::{
    id::RunId,
    labels::Needs,
    review::Comment,
    scoring::{Correction, Facet, Graded, Marking, Reader, Run, Verdicts},
};
pub use clipwright_formats::figure::{Cell, Figure};
use serde::{Deserialize, Serialize};

use self::board::{Benchmark, Kept};
pub use self::board::{Board, Entry, Overview};
use crate::{
    Project, Result,
    evaluation::runs::{RunError, unpack},
};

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
        Ok(match spec {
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
            FigureSpec::Suspects => suspects::table(self, usize::MAX),
        })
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

/// Empty until someone asks for results. A run's rows never change, so they are read once.
#[derive(Default)]
pub(crate) struct Cache {
    kept: HashMap<RunId, Arc<Later<Arc<Kept>>>>,
    latest: Option<(i64, Reader, Results)>,
}

impl Project {
    pub fn results(&mut self, reader: Reader) -> Result<Results> {
        let revision = self.store.read().revision()?;
        if let Some((.., results)) =
            self.results.latest.as_ref().filter(|(known, by, _)| (*known, *by) == (revision, reader))
        {
            return Ok(results.clone());
        }
        let runs = self.runs()?;
        self.results.kept.retain(|id, _| runs.iter().any(|run| run.id == *id));
        let (mut releases, mut stored) = (HashMap::new(), Vec::new());
        for run in runs {
            if let Some(id) =
                run.release.filter(|&id| !releases.contains_key(&id) && self.release(id).is_ok())
            {
                releases.insert(id, self.bank(Some(id))?);
            }
            let verdicts: Vec<Verdicts> = self.store.read().children(run.id)?;
            let corrections: Vec<Correction> = self.store.read().children(run.id)?;
            stored.push((self.kept(&run)?, run, verdicts, corrections));
        }
        let (name, items, people) = (self.name(), self.bank(None)?, self.people_runs()?);
        let comments =
            self.store.read().all::<Comment>()?.into_iter().filter(|comment| !comment.resolved).collect();
        let by_ear = self
            .catalog()?
            .items()
            .iter()
            .filter(|item| item.needs == Some(Needs::Sound))
            .map(|item| item.id)
            .collect();

        let work = move || {
            let mut entries = Vec::new();
            for (kept, run, verdicts, corrections) in stored {
                let kept: Arc<Kept> = LazyLock::force(&kept).clone()?;
                let bank = run.release.and_then(|id| releases.get(&id)).unwrap_or(&items);
                let marking = Marking {
                    reader,
                    corrections: &corrections,
                    verdicts: &verdicts,
                    format: Some(&run.format),
                    bank: Some(bank),
                };
                entries.push(Entry::new(Graded::new(kept.read.clone(), marking), run, kept));
            }
            entries.extend(people.into_iter().map(|(run, rows)| Entry::of_people(run, rows)));
            Ok(Board::new(name, reader, entries, Benchmark { items, by_ear, comments }))
        };
        let results = Results(Arc::new(LazyLock::new(Box::new(work))));
        self.results.latest = Some((revision, reader, results.clone()));
        Ok(results)
    }

    fn kept(&mut self, run: &Run) -> Result<Arc<Later<Arc<Kept>>>> {
        if !self.results.kept.contains_key(&run.id) {
            let (own, pages) = (run.clone(), self.store.read().children(run.id)?);
            let read = move || unpack(&own, pages).map(Kept::new);
            self.results.kept.insert(run.id, Arc::new(LazyLock::new(Box::new(read))));
        }
        Ok(self.results.kept[&run.id].clone())
    }
}
