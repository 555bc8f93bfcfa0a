//! Reading a run and its verdicts from files. Only [`Project::keep_runs`] needs the project.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use clipwright_core::{
    id::RunId,
    scoring::{Aspect, Given, Row, Run, Verdicts, adherence::Format},
    text::count,
};
use clipwright_formats::{
    Read,
    run::{self, MAX_BYTES, RunFile, lmms_eval},
};
use jiff::Timestamp;
use serde::Serialize;

use super::{Banks, PackedRun, RunError, verdicts::Judged};
use crate::{
    AppError, Progress, Project, Result,
    diagnostic::{Code, Diagnostic, remarks_on},
    fs,
};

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
}

impl LoadedRun {
    pub fn read(path: &Path, options: &RunOptions, banks: Option<&Banks>) -> Result<Self> {
        let Read { content: file, warnings } = read_file(path)?;
        let (origin, mut rows) = (fs::name_of(path), file.rows);
        let (model, seconds) = match file.period {
            Some((start, end)) => (file.model, seconds_between(&start, &end)),
            None if file.model.is_some() => (file.model, None),
            None => {
                let summary = beside_samples(path, &origin).unwrap_or_default();
                summary.mark_cut_off(&mut rows);
                (summary.model, summary.seconds)
            }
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
        let completed = banks.map(|banks| banks.complete(&mut run, &mut rows)).transpose();
        let mut misfits = completed
            .map_err(|[newest, earlier]| RunError::WhichRelease { path: path.to_owned(), newest, earlier })?
            .unwrap_or_default();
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

/// Inspect keeps the clips in its logs, so those are read from the disk, a sample at a time.
fn read_file(path: &Path) -> Result<Read<RunFile>> {
    let log = match path.is_file() {
        true => run::read_inspect_log(File::open(path).map_err(AppError::io(path))?),
        false => Ok(None),
    };
    let log = log.map_err(|source| AppError::Format { path: path.to_owned(), source })?;
    log.map_or_else(|| fs::read(path, MAX_BYTES, run::read), Ok)
}

fn seconds_between(start: &str, end: &str) -> Option<f64> {
    // Older logs give local time, which serves as well for a difference.
    let moment = |text: &str| text.parse::<Timestamp>().or_else(|_| format!("{text}Z").parse()).ok();
    Some(moment(end)?.duration_since(moment(start)?).as_secs_f64()).filter(|seconds| *seconds >= 0.0)
}

/// lmms-eval keeps the model's name and its settings in a file of their own.
fn beside_samples(path: &Path, name: &str) -> Option<lmms_eval::Summary> {
    let results = Some(path.with_file_name(lmms_eval::results_name(name)?)).filter(|path| path.is_file())?;
    let summary = |bytes: &[u8]| Ok(Read { content: lmms_eval::summary(bytes, name), warnings: Vec::new() });
    fs::read(&results, MAX_BYTES, summary).ok().map(|read| read.content)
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
        let runs = self.sparing_a_backup(|| self.store_runs(runs))?;
        let replies = count(runs.iter().map(|run| run.rows).sum(), "reply");
        Ok(Added { summary: format!("Added {}, with {replies}.", count(runs.len(), "run")), runs, warnings })
    }
}
