//! Running the entailment model for `same-meaning`: on the item that is being typed, and over the project.
//!
//! The rule itself never waits for the model. It reads the cache, which this fills.

mod cache;
#[cfg(test)]
mod tests;

use std::{
    collections::HashSet,
    path::Path,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use clipwright_core::{
    checks::{Rule, SAME_MEANING, Severity, Surroundings},
    item::Item,
    meaning::{Coverage, Inference, Judgement},
};
use clipwright_models::{Helper, catalogue::ENTAILMENT, meaning::Entail};
use serde::Serialize;

use self::cache::JudgementCache;
use super::lint::LintLine;
use crate::{
    AppError, Progress, Result,
    project::{Snapshot, locked},
};

const ITEMS_AT_ONCE: usize = 16;
/// Of the texts that the model is given at once. About half a second's work, which is all that a cancel loses.
const BYTES_AT_ONCE: usize = 2000;

/// One for a person, whichever project is open.
pub(crate) struct MeaningChecker {
    pub cache: JudgementCache,
    /// Keeps the model loaded between one pause in typing and the next.
    for_typing: Mutex<Helper>,
    requests: AtomicUsize,
}

/// What the model has not read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, specta::Type)]
pub struct MeaningUnchecked {
    pub items: usize,
    /// Those of them that it never will, being too long or not in English.
    pub unreadable: usize,
}

/// Why the item on screen is not checked.
#[derive(Clone, Debug, Serialize, specta::Type)]
#[serde(tag = "kind", content = "why", rename_all = "snake_case")]
pub enum MeaningGap {
    /// [`Snapshot::check_meaning_of`] closes it.
    Due,
    NoModel,
    Unreadable(String),
}

impl MeaningChecker {
    pub fn new(cache_folder: &Path) -> Self {
        Self {
            cache: JudgementCache::new(cache_folder.join("meaning").join(ENTAILMENT.revision)),
            for_typing: Mutex::new(Helper::in_background()),
            requests: AtomicUsize::default(),
        }
    }

    /// Lets go of the model's memory and its file, unless it is at work.
    pub fn unload(&self) {
        if let Ok(mut helper) = self.for_typing.try_lock() {
            *helper = Helper::in_background();
        }
    }
}

impl Snapshot {
    /// Has the model read every item that it has not. Progress is in items, and what is done is kept as it goes.
    pub fn check_meaning(&self, mut helper: Helper, progress: &impl Progress) -> Result<()> {
        if !self.checks_meaning() {
            return Err(AppError::MeaningSwitchedOff);
        }
        let model = self.profile().shelf().find(&ENTAILMENT)?.ok_or(AppError::NoMeaningModel)?;
        self.check_meaning_with(progress, |inferences| {
            Ok(helper.ask(Entail { model: model.clone(), inferences }, &[], &|| progress.is_cancelled())?)
        })
    }

    fn check_meaning_with(
        &self,
        progress: &impl Progress,
        mut judge: impl FnMut(Vec<Inference>) -> Result<Vec<Judgement>>,
    ) -> Result<()> {
        let findings = self.findings();
        let is_due = |item: &&Item| matches!(findings.coverage(item.id), Coverage::Awaits(_));
        let due: Vec<_> = self.items().iter().filter(is_due).collect();
        for (done, items) in due.chunks(ITEMS_AT_ONCE).enumerate() {
            progress.step(done * ITEMS_AT_ONCE, due.len())?;
            self.judge_all(items, &mut judge)?;
        }
        Ok(())
    }

    /// `item` need not have been saved. A later call takes over from this one, which then ends early.
    pub fn check_meaning_of(&self, item: &Item) -> Result<()> {
        let checker = &self.profile().meaning;
        let request = checker.requests.fetch_add(1, Relaxed) + 1;
        let mut helper = locked(&checker.for_typing);
        let model = self.profile().shelf().find(&ENTAILMENT)?.ok_or(AppError::NoMeaningModel)?;
        // Between batches, since cancelling one would end the helper, and the model would have to load again.
        let outcome =
            self.judge_all(&[item], &mut |inferences| match checker.requests.load(Relaxed) == request {
                true => Ok(helper.ask(Entail { model: model.clone(), inferences }, &[], &|| false)?),
                false => Err(AppError::Cancelled),
            });
        if matches!(outcome, Err(AppError::Cancelled)) { Ok(()) } else { outcome }
    }

    fn judge_all(
        &self,
        items: &[&Item],
        judge: &mut impl FnMut(Vec<Inference>) -> Result<Vec<Judgement>>,
    ) -> Result<()> {
        let nothing_else = Surroundings::default();
        loop {
            let mut seen = HashSet::new();
            let unjudged =
                items.iter().flat_map(|item| self.subject(item, &nothing_else).meaning().unjudged.clone());
            let mut unjudged: Vec<_> = unjudged.filter(|inference| seen.insert(inference.id())).collect();
            if unjudged.is_empty() {
                return Ok(());
            }
            while !unjudged.is_empty() {
                let batch = take_batch(&mut unjudged);
                let ids: Vec<_> = batch.iter().map(Inference::id).collect();
                self.profile().meaning.cache.keep(ids.into_iter().zip(judge(batch)?));
            }
        }
    }

    /// Whether the rule is switched on.
    pub fn checks_meaning(&self) -> bool {
        Rule::named(SAME_MEANING).is_some_and(|rule| self.check_settings().runs(rule))
    }

    pub fn meaning_unchecked<'a>(&self, items: impl IntoIterator<Item = &'a Item>) -> MeaningUnchecked {
        let (findings, mut unchecked) = (self.findings(), MeaningUnchecked::default());
        for coverage in items.into_iter().map(|item| findings.coverage(item.id)) {
            unchecked.items += usize::from(coverage != Coverage::Checked);
            unchecked.unreadable += usize::from(matches!(coverage, Coverage::TooLong | Coverage::NotEnglish));
        }
        unchecked
    }

    /// A line for each item that the model has not read, in the project's order.
    pub fn meaning_unchecked_lines(&self) -> Vec<LintLine> {
        let findings = self.findings();
        let line = |item: &Item| {
            let message = format!("Meaning not checked: {}.", findings.coverage(item.id).why_not()?);
            let rule = "meaning-not-checked".into();
            Some(LintLine { item: item.public_id(), rule, severity: Severity::Info, message })
        };
        self.items().iter().filter_map(line).collect()
    }

    pub(crate) fn meaning_gap(&self, item: &Item) -> Option<MeaningGap> {
        match self.checks_meaning().then(|| self.examine(item, |subject| subject.meaning().coverage))? {
            Coverage::Awaits(_) if self.profile().shelf().has(&ENTAILMENT) => Some(MeaningGap::Due),
            Coverage::Awaits(_) => Some(MeaningGap::NoModel),
            other => other.why_not().map(MeaningGap::Unreadable),
        }
    }
}

/// At least one.
fn take_batch(inferences: &mut Vec<Inference>) -> Vec<Inference> {
    let mut bytes = 0;
    let fits = |inference: &&Inference| {
        bytes += inference.premise.len() + inference.hypothesis.len();
        bytes <= BYTES_AT_ONCE
    };
    let count = inferences.iter().take_while(fits).count().max(1);
    inferences.drain(..count).collect()
}
