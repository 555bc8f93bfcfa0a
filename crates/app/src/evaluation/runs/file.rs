//! Reading a run and its verdicts from files. Only [`Project::banks`] and [`Project::keep_runs`] need the project.

use std::path::{Path, PathBuf};

use clipwright_core::{
    id::{ReleaseId, RunId},
    release::Release,
    scoring::{Aspect, Given, Letters, Row, Run, Verdicts, adherence::Format, bank::Bank},
    text::count,
};
use clipwright_formats::{
    Read,
    run::{self, MAX_BYTES, lmms_eval},
};
use jiff::Timestamp;
use serde::Serialize;

use super::{PackedRun, RunError, verdicts::Judged};
use crate::{
    Progress, Project, Result,
    diagnostic::{Code, Diagnostic, remarks_on},
    fs,
    project::Snapshot,
};

/// How many of the newest releases are tried, where none is named.
const MOST_RELEASES: usize = 10;

/// What a person says of a run, where its file does not.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    pub name: Option<String>,
    pub model: Option<String>,
    pub given: Given,
    pub baseline: Option<RunId>,
    pub format: Format,
    pub verdicts: Vec<PathBuf>,
}

/// What a run could have been asked from.
pub struct Banks {
    /// Newest first.
    releases: Vec<(Release, Bank)>,
    /// Absent where a release was named.
    items: Option<Bank>,
}

pub struct LoadedRun {
    pub(crate) run: Run,
    pub(crate) rows: Vec<Row>,
    pub(crate) verdicts: Vec<Verdicts>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
#[serde(rename = "AddedRuns")]
pub struct Added {
    pub runs: Vec<Run>,
    pub warnings: Vec<Diagnostic>,
    pub summary: String,
}

/// Runs that have been read, and need only be stored.
pub struct Ready {
    runs: Vec<PackedRun>,
    warnings: Vec<Diagnostic>,
}

impl Banks {
    pub(crate) fn of(&self, run: &Run) -> Option<&Bank> {
        let asked = self.releases.iter().find(|(release, _)| Some(release.id) == run.release);
        asked.map(|(_, bank)| bank).or(self.items.as_ref())
    }

    /// One bad file refuses them all.
    pub fn read(&self, paths: &[PathBuf], options: &RunOptions, progress: &impl Progress) -> Result<Ready> {
        let mut ready = Ready { runs: Vec::new(), warnings: Vec::new() };
        for (done, path) in paths.iter().enumerate() {
            progress.step(2 * done, 2 * paths.len())?;
            let LoadedRun { run, rows, verdicts, warnings } = LoadedRun::read(path, options, Some(self))?;
            progress.step(2 * done + 1, 2 * paths.len())?;
            let mut packed = PackedRun::new(run, &rows)?;
            packed.verdicts = verdicts
                .into_iter()
                .map(|old| Verdicts::new(packed.run.id, old.aspect, &old.judge, old.passed))
                .collect();
            ready.runs.push(packed);
            ready.warnings.extend(warnings);
        }
        progress.step(1, 1)?;
        Ok(ready)
    }

    /// Two releases that both fit the rows and would score them differently.
    fn rivals(&self, rows: &[Row]) -> Option<[String; 2]> {
        if rows.iter().all(|row| !row.keys.is_empty()) {
            return None;
        }
        let keys_by = |bank: &Bank| {
            let mut rows = rows.to_vec();
            bank.complete(&mut rows);
            Vec::from_iter(rows.into_iter().map(|row| row.keys))
        };
        let fitting = self.releases.iter().filter(|(_, bank)| bank.explains(rows));
        let mut fitting = fitting.map(|(release, bank)| (&release.name, keys_by(bank)));
        let (newest, keys) = fitting.next()?;
        let differ =
            |(one, other): (&Letters, &Letters)| !one.is_empty() && !other.is_empty() && one != other;
        let (earlier, _) = fitting.find(|(_, other)| keys.iter().zip(other).any(differ))?;
        Some([newest.clone(), earlier.clone()])
    }

    /// Finds what the run was asked, and fills in what its file leaves out.
    fn complete(&self, run: &mut Run, rows: &mut [Row], misfits: &mut Vec<String>) {
        let asked = self.releases.iter().find(|(_, bank)| self.items.is_none() || bank.explains(rows));
        run.release = asked.map(|(release, _)| release.id);
        let Some(completed) = self.of(run).map(|bank| bank.complete(rows)) else { return };
        if completed.borrowed > 0 && self.items.is_some() {
            let source = asked
                .map_or("the items as they are now".into(), |(release, _)| format!("“{}”", release.name));
            misfits.push(format!(
                "the file does not list the options of {}, so those of {source} are taken",
                count(completed.borrowed, "row")
            ));
        }
        if completed.unlike * 2 > completed.linked {
            misfits.push("most rows ask something else than the item with their id. Check that the run belongs to this project".into());
        }
    }
}

impl LoadedRun {
    pub fn read(path: &Path, options: &RunOptions, banks: Option<&Banks>) -> Result<Self> {
        let Read { content: file, warnings } = fs::read(path, MAX_BYTES, run::read)?;
        let (origin, mut rows) = (fs::name_of(path), file.rows);
        let (model, seconds) = match file.period {
            Some((start, end)) => (file.model, seconds_between(&start, &end)),
            None if file.model.is_some() => (file.model, None),
            None => beside_samples(path, &origin).unwrap_or_default(),
        };
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = options.name.clone().or_else(|| model.clone()).unwrap_or_else(stem);
        let mut run = Run {
            id: RunId::random(),
            model: options.model.clone().or(model).unwrap_or_else(|| name.clone()),
            name,
            release: None,
            given: options.given,
            baseline: options.baseline,
            format: Format::new(&options.format.steps, &options.format.tags),
            seconds,
            rows: rows.len(),
            origin,
        };
        // Verdicts name rows as the run's own file does.
        let judged = Judged::read(&options.verdicts, run.id, &rows)?;
        if let Some([newest, earlier]) = banks.and_then(|banks| banks.rivals(&rows)) {
            return Err(RunError::WhichRelease { path: path.to_owned(), newest, earlier }.into());
        }
        let mut misfits = Vec::new();
        banks.inspect(|banks| banks.complete(&mut run, &mut rows, &mut misfits));
        match rows.iter().filter(|row| row.keys.is_empty()).count() {
            0 => {}
            all if all == rows.len() => return Err(RunError::NoKeys(path.to_owned()).into()),
            some => misfits.push(format!(
                "nothing says what the right answer is for {}, which count as wrong",
                count(some, "row")
            )),
        }
        let misfits = misfits.iter().map(|misfit| Code::RunDoesNotFit.about_file(path, misfit));
        let own = remarks_on(path, warnings).into_iter().chain(misfits);
        let warnings = own.map(|warning| warning.headed(&run.origin)).chain(judged.warnings).collect();
        Ok(Self { run, rows, verdicts: judged.verdicts, warnings })
    }
}

fn seconds_between(start: &str, end: &str) -> Option<f64> {
    // Older logs give local time, which serves as well for a difference.
    let moment = |text: &str| text.parse::<Timestamp>().or_else(|_| format!("{text}Z").parse()).ok();
    Some(moment(end)?.duration_since(moment(start)?).as_secs_f64()).filter(|seconds| *seconds >= 0.0)
}

/// lmms-eval keeps the model's name and the time in a file of their own.
fn beside_samples(path: &Path, name: &str) -> Option<(Option<String>, Option<f64>)> {
    let results = Some(path.with_file_name(lmms_eval::results_name(name)?)).filter(|path| path.is_file())?;
    let summary = |bytes: &[u8]| Ok(Read { content: lmms_eval::summary(bytes), warnings: Vec::new() });
    fs::read(&results, MAX_BYTES, summary).ok().map(|read| read.content)
}

impl Snapshot {
    /// With a release, that alone. Without, the newest releases and the items, for each run to find its own among.
    pub fn banks(&self, release: Option<ReleaseId>) -> Result<Banks> {
        let releases = match release {
            Some(id) => vec![self.release(id)?],
            None => self.releases().into_iter().rev().take(MOST_RELEASES).collect(),
        };
        let with_bank = |release: Release| self.bank(Some(release.id)).map(|bank| (release, bank));
        let releases = releases.into_iter().map(with_bank).collect::<Result<_>>()?;
        Ok(Banks { releases, items: release.is_none().then(|| self.bank(None)).transpose()? })
    }
}

impl Project {
    /// As [`Self::revise_run`], with the verdicts in files. Gives the warnings about them.
    pub fn revise_run_from_files(
        &self,
        wanted: Run,
        paths: &[PathBuf],
        dropped: &[Aspect],
    ) -> Result<Vec<Diagnostic>> {
        let rows = if paths.is_empty() { Vec::new() } else { self.snapshot()?.run_rows(wanted.id)? };
        let Judged { verdicts, warnings } = Judged::read(paths, wanted.id, &rows)?;
        self.revise_run(wanted, verdicts, dropped)?;
        Ok(warnings)
    }

    /// One undo step.
    pub fn keep_runs(&self, Ready { runs, warnings }: Ready) -> Result<Added> {
        let runs = self.store_runs(runs)?;
        let replies = count(runs.iter().map(|run| run.rows).sum(), "reply");
        Ok(Added { summary: format!("Added {}, with {replies}.", count(runs.len(), "run")), runs, warnings })
    }
}
