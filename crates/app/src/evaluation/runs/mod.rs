//! Models' runs in the project: adding, describing, correcting and removing them.

mod banks;
mod file;
mod pages;
mod verdicts;

use std::path::PathBuf;

use clipwright_core::{
    id::{ReleaseId, RunId},
    scoring::{Aspect, Correction, Letters, Replies, Row, Run, Verdicts, adherence::Format, bank::Bank},
    text::{count, fold, numbered},
};
pub use clipwright_formats::run::EXTENSIONS;

pub(crate) use self::pages::unpack;
use self::pages::{PackedRun, ROWS_A_PAGE, page_id, rows_of};
pub use self::{
    banks::Banks,
    file::{Added, LoadedRun, Ready, RunOptions},
};
use crate::{
    AppError, Project, Result,
    project::{Edit, Snapshot},
};

#[derive(Clone, Debug, thiserror::Error)]
pub enum RunError {
    #[error("There is a run called “{0}” already. Choose another name, or remove that run first.")]
    NameTaken(String),
    #[error(
        "{0}: the file does not say what the right answers are, and none of its ids is in a project. Add an “answer” column, or use the project that has these items."
    )]
    NoKeys(PathBuf),
    #[error(
        "{path}: these replies fit both “{newest}” and “{earlier}”, whose right answers have different letters. Say which release the model was asked: with --release NAME, or in the window with “Add runs of a particular release…”."
    )]
    WhichRelease { path: PathBuf, newest: String, earlier: String },
    #[error("{0}: none of these ids is in the run. Check that the verdicts are about it.")]
    OtherVerdicts(PathBuf),
    #[error("There are {verdicts} verdicts for a run of {rows} rows. Judge the run again.")]
    VerdictCount { verdicts: usize, rows: usize },
    #[error("“{said}” is not an answer to this question. Give {} of {offered}, or none.", if *several { "any" } else { "one" })]
    NotAnAnswer { said: String, offered: String, several: bool },
    #[error("A run cannot be its own baseline. Choose another run.")]
    OwnBaseline,
    #[error("The replies of “{0}” are damaged. Remove the run, and add it again.")]
    Damaged(String),
    #[error("The project has no runs yet. Add a model's replies first.")]
    NoRuns,
    #[error("This needs {0}. Name one.")]
    Unnamed(&'static str),
    #[error("{path}: this figure can be saved as {kinds}. Change the file name's ending.")]
    WrongEnding { path: PathBuf, kinds: &'static str },
    #[error("There is nothing to save. {0}")]
    EmptyFigure(String),
    #[error("None of these questions is an item of the project. Import the benchmark first.")]
    NotItems,
    #[error(
        "The models do not agree on another answer to “{0}” as it now stands. Change its key by hand, or keep it."
    )]
    NoOtherAnswer(String),
}

impl Snapshot {
    /// In the order in which they were added. This reads no replies.
    pub fn runs(&self) -> &[Run] {
        &self.records.runs
    }

    pub fn run(&self, id: RunId) -> Result<Run> {
        self.runs().iter().find(|run| run.id == id).cloned().ok_or(AppError::Gone("run"))
    }

    pub fn run_named(&self, name: &str) -> Result<Run> {
        let found = self
            .runs()
            .iter()
            .find(|&run| fold(&run.name) == fold(name) || run.id.to_string() == name)
            .cloned();
        found.ok_or_else(|| AppError::NoSuch { what: "run", name: name.to_owned() })
    }

    pub fn run_rows(&self, id: RunId) -> Result<Vec<Row>> {
        Ok(unpack(&self.run(id)?, self.read_file(|file| Ok(file.children(id)?))?)?)
    }

    /// The questions of a release, or else the items as they stand.
    pub(crate) fn bank(&self, release: Option<ReleaseId>) -> Result<Bank> {
        let Some(release) = release else { return Ok(Bank::of_items(self.items())) };
        let (asked, item) = (self.release_questions(release)?, |item| self.find_item(item));
        Ok(if self.release(release)?.is_import {
            Bank::of_imports(&asked, item)
        } else {
            Bank::of_release(&asked, item)
        })
    }

    fn run_row(&self, run: RunId, row: usize) -> Result<Row> {
        let page = self.read_file(|file| Ok(file.get::<Replies>(page_id(run, row / ROWS_A_PAGE))?))?;
        let found = page.and_then(|page| rows_of(&page)?.into_iter().nth(row % ROWS_A_PAGE));
        found.ok_or(AppError::Gone("reply"))
    }
}

impl Project {
    /// Stores replies that came from anywhere: make each row with [`Row::asked`]. The run's id and its number of
    /// rows are set here, and a name that is taken is numbered. One undo step.
    pub fn add_run(&self, run: Run, mut rows: Vec<Row>) -> Result<Run> {
        self.snapshot()?.bank(run.release)?.complete(&mut rows);
        let mut added = self.store_runs(vec![PackedRun::new(run, &rows)?])?;
        added.pop().ok_or(AppError::Gone("run"))
    }

    fn store_runs(&self, runs: Vec<PackedRun>) -> Result<Vec<Run>> {
        let label = match &runs[..] {
            [only] => format!("Add the run “{}”", only.run.name),
            several => format!("Add {}", count(several.len(), "run")),
        };
        self.edit(&label, |_, edit| {
            let store = |PackedRun { run, pages, verdicts }| {
                let run = tidied(run)?;
                let taken: Vec<Run> = edit.read().all()?;
                let name = numbered(&run.name)
                    .find(|name| taken.iter().all(|other| fold(&other.name) != fold(name)))
                    .unwrap_or_default();
                let run = Run { name, ..run };
                edit.put(&run)?;
                pages.iter().try_for_each(|page| edit.put(page).map(drop))?;
                verdicts.iter().try_for_each(|verdicts| edit.put(verdicts).map(drop))?;
                Ok(run)
            };
            runs.into_iter().map(store).collect()
        })
    }

    /// Changes what a person can say of a run (its name, model, what it was given, its baseline and its format),
    /// and keeps and drops verdicts, in one undo step.
    pub fn revise_run(&self, wanted: Run, verdicts: Vec<Verdicts>, dropped: &[Aspect]) -> Result<()> {
        let Run { id, rows, .. } = self.snapshot()?.run(wanted.id)?;
        if let Some(odd) = verdicts.iter().find(|verdicts| verdicts.passed.len() != rows) {
            return Err(RunError::VerdictCount { verdicts: odd.passed.len(), rows }.into());
        }
        self.edit(&format!("Change the run “{}”", wanted.name.trim()), |_, edit| {
            describe(edit, wanted)?;
            dropped
                .iter()
                .try_for_each(|&aspect| edit.remove::<Verdicts>(Verdicts::id_for(id, aspect)).map(drop))?;
            Ok(verdicts.iter().try_for_each(|verdicts| edit.put(verdicts).map(drop))?)
        })
    }

    /// Says what a reply means: some letters, or "" for no answer. With None, the readers decide again.
    pub fn correct_reading(&self, run: RunId, row: usize, letters: Option<&str>) -> Result<()> {
        let asked = self.snapshot()?.run_row(run, row)?;
        let answer = |said: &str| {
            let fits = |picked: &Letters| {
                picked.is_within(asked.letters()) && (asked.multi_select || picked.len() < 2)
            };
            Letters::parse(said).filter(fits).ok_or_else(|| RunError::NotAnAnswer {
                said: said.to_owned(),
                offered: asked.letters().to_string(),
                several: asked.multi_select,
            })
        };
        let (id, picked) = (Correction::id_for(run, row), letters.map(answer).transpose()?);
        self.edit(&format!("Correct the reading of reply {}", asked.name), |_, edit| {
            match picked {
                Some(picked) => edit.put(&Correction { id, run, row, picked })?,
                None => edit.remove::<Correction>(id)?,
            };
            Ok(())
        })
    }

    pub fn remove_run(&self, id: RunId) -> Result<()> {
        self.edit(&format!("Remove the run “{}”", self.snapshot()?.run(id)?.name), |_, edit| {
            let pages: Vec<Replies> = edit.read().children(id)?;
            pages.iter().try_for_each(|page| edit.remove::<Replies>(page.id).map(drop))?;
            let verdicts: Vec<Verdicts> = edit.read().children(id)?;
            verdicts.iter().try_for_each(|verdicts| edit.remove::<Verdicts>(verdicts.id).map(drop))?;
            let corrections: Vec<Correction> = edit.read().children(id)?;
            corrections
                .iter()
                .try_for_each(|correction| edit.remove::<Correction>(correction.id).map(drop))?;
            Ok(edit.remove::<Run>(id).map(drop)?)
        })
    }
}

fn describe(edit: &mut Edit<'_>, wanted: Run) -> Result<()> {
    let (wanted, runs) = (tidied(wanted)?, edit.read().all::<Run>()?);
    let before = runs.iter().find(|run| run.id == wanted.id).ok_or(AppError::Gone("run"))?;
    if wanted.name != before.name
        && runs.iter().any(|other| other.id != wanted.id && fold(&other.name) == fold(&wanted.name))
    {
        return Err(RunError::NameTaken(wanted.name).into());
    }
    let Run { release, seconds, origin, rows, .. } = before.clone();
    edit.patch(before, &Run { release, seconds, origin, rows, ..wanted })?;
    Ok(())
}

fn tidied(run: Run) -> Result<Run> {
    let name = Some(run.name.trim()).filter(|name| !name.is_empty()).ok_or(AppError::EmptyName)?.to_owned();
    if run.baseline == Some(run.id) {
        return Err(RunError::OwnBaseline.into());
    }
    let model = Some(run.model.trim()).filter(|model| !model.is_empty()).unwrap_or(&name).to_owned();
    Ok(Run { name, model, format: Format::new(&run.format.steps, &run.format.tags), ..run })
}
