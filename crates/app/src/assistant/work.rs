//! What every job has in common: progress, failures that cost one unit or stop them all, and the report.

use std::{collections::BTreeMap, fmt::Display};

use clipwright_core::{
    assistant::{Topic, prompts::Prompts},
    text::count,
};
use serde::Serialize;

use super::{AssistantError, Endpoint, Task, journal::Journal, model::Model};
use crate::{
    AppError, Project, Result,
    diagnostic::{About, Code, Diagnostic},
    evidence::Sampler,
    jobs::Onlooker,
};

/// So many time-outs or server errors in a row, and the server is taken to be down.
const TROUBLES_IN_A_ROW: usize = 3;
/// So many failures before any success, and the model is taken to be unfit for the job.
const FAILURES_AT_THE_START: usize = 6;
const FAILURES_LISTED: usize = 20;

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Outcome {
    pub model: String,
    /// Keywords, sources, captions, items, answers or verdicts, as the job has it.
    pub done: usize,
    /// The name of the run that was stored or judged.
    pub run: Option<String>,
    /// How many units the job could not do, and went on past.
    pub failed: usize,
    /// The first of them, each with its cause.
    pub failures: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Why the job ended early.
    pub stopped: Option<String>,
    /// Starting the job again carries on from here.
    pub resumable: bool,
    pub summary: String,
}

pub(super) struct Work<'a> {
    pub project: &'a Project,
    pub model: Model<'a>,
    pub journal: Journal,
    pub prompts: Prompts,
    pub sampler: Sampler,
    pub outcome: Outcome,
    /// Whether something failed that may work if it is tried again.
    pub has_loose_ends: bool,
    /// Things that people should know of, each with its noun, and how often it happened.
    tallies: BTreeMap<(&'static str, &'static str), usize>,
    progress: (usize, usize),
    failures_in_a_row: usize,
    has_succeeded: bool,
}

impl Project {
    /// Results enter the project as they are finished, each whole. An error means that nothing was started.
    pub fn assist(&self, job: &Task, endpoint: &Endpoint, onlooker: &dyn Onlooker) -> Result<Outcome> {
        let model = Model::at(endpoint, &self.profile(), onlooker)?;
        let mut work = Work {
            journal: Journal::open(self, job, &model.name)?,
            prompts: self.snapshot()?.prompts()?,
            outcome: Outcome { model: model.public_name(), ..Outcome::default() },
            project: self,
            model,
            sampler: Sampler::default(),
            has_loose_ends: false,
            tallies: BTreeMap::new(),
            progress: (0, 0),
            failures_in_a_row: 0,
            has_succeeded: false,
        };
        let ended = job.run(&mut work);
        work.conclude(job, ended)
    }
}

impl Work<'_> {
    pub fn expect(&mut self, steps: usize) {
        self.progress = (0, steps);
        self.advance(0);
    }

    pub fn advance(&mut self, steps: usize) {
        self.progress.0 += steps;
        self.model.onlooker.report(self.progress.0, self.progress.1);
    }

    pub fn topic(&mut self, category: &str) -> Result<Topic> {
        Ok(Topic::new(category, self.project.snapshot()?.taxonomy()))
    }

    /// Warns "3 clips: …" at the end.
    pub fn tally(&mut self, happened: bool, noun: &'static str, what: &'static str) {
        if happened {
            *self.tallies.entry((noun, what)).or_default() += 1;
        }
    }

    /// One unit of the job. The inner error is a failure of this unit alone, and has been reported; the outer
    /// one stops the job.
    pub fn attempt<T>(
        &mut self,
        about: About,
        what: &str,
        unit: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Result<T, String>> {
        if self.model.onlooker.is_cancelled() {
            return Err(AppError::Cancelled);
        }
        self.model.onlooker.doing(what);
        let error = match unit(self) {
            Ok(done) => {
                (self.failures_in_a_row, self.has_succeeded) = (0, true);
                return Ok(Ok(done));
            }
            Err(error) => error,
        };
        let may_pass = error.endpoint().is_some_and(|error| error.may_pass());
        let is_the_models = match &error {
            AppError::Cancelled | AppError::Store(_) | AppError::Io { .. } => return Err(error),
            AppError::Assistant(AssistantError::Endpoint(fault)) if !fault.concerns_one_request() => {
                return Err(error);
            }
            AppError::Assistant(fault) => {
                matches!(
                    fault,
                    AssistantError::Endpoint(_) | AssistantError::Unusable { .. } | AssistantError::CutOff(_)
                )
            }
            _ => false,
        };
        self.has_loose_ends |= may_pass;
        self.failures_in_a_row += usize::from(is_the_models);
        if may_pass && self.failures_in_a_row >= TROUBLES_IN_A_ROW
            || !self.has_succeeded && self.failures_in_a_row >= FAILURES_AT_THE_START
        {
            return Err(error);
        }
        self.fail(about, what, &error);
        Ok(Err(error.to_string()))
    }

    pub fn fail(&mut self, about: About, what: &str, why: &impl Display) {
        self.outcome.failed += 1;
        if self.outcome.failed <= FAILURES_LISTED {
            self.outcome.failures.push(Code::ModelFailed.about(about, format!("{what}: {why}")));
        }
    }

    pub fn remark(&mut self, remark: &str) {
        self.outcome.warnings.push(Code::AssistantRemark.about(About::Project, remark));
    }

    fn conclude(self, job: &Task, ended: Result<()>) -> Result<Outcome> {
        let Self { mut outcome, journal, tallies, has_loose_ends, .. } = self;
        let tallies =
            tallies.into_iter().map(|((noun, what), times)| format!("{}: {what}", count(times, noun)));
        outcome.warnings.extend(tallies.map(|line| Code::AssistantRemark.about(About::Project, line)));
        outcome.resumable = (ended.is_err() || has_loose_ends) && !journal.is_empty();
        if !outcome.resumable {
            journal.remove()?;
        }
        outcome.stopped = match ended {
            Err(error) if outcome.done == 0 && !outcome.resumable => return Err(error),
            Err(AppError::Cancelled) => Some("Cancelled.".into()),
            other => other.err().map(|error| error.to_string()),
        };
        let mut sentences = vec![job.summary(outcome.done), std::mem::take(&mut outcome.summary)];
        sentences.extend((outcome.failed > 0).then(|| format!("{}.", count(outcome.failed, "failure"))));
        sentences.extend(outcome.resumable.then(|| "The job is unfinished, and can be resumed.".into()));
        sentences.retain(|sentence| !sentence.is_empty());
        outcome.summary = sentences.join(" ");
        Ok(outcome)
    }
}
