//! Having the model answer with no picture.

use std::collections::HashSet;

use clipwright_core::{
    assistant::{
        blind::{self, BlindTrial},
        prompts::PromptTask,
    },
    id::ItemId,
    item::Item,
    text::{count, excerpt},
};

use crate::{Result, assistant::work::Work, diagnostic::About};

pub fn items(work: &mut Work<'_>, named: &[ItemId]) -> Result<()> {
    let (named, model): (HashSet<_>, _) = (named.iter().collect(), work.model.public_name());
    let wanted = |item: &&Item| (named.is_empty() || named.contains(&item.id)) && !item.is_draft();
    let (tried, items): (Vec<_>, Vec<_>) = (work.project.snapshot()?.items().iter().filter(wanted).cloned())
        .partition(|item| item.current_blind_trial().is_some_and(|trial| trial.model == model));
    tried.iter().for_each(|_| work.tally(true, "item", "passed over, as this model has tried them"));
    work.expect(items.len());
    let mut trials = Vec::new();
    let ended = items.iter().try_for_each(|item| {
        trials.extend(
            work.attempt(About::Item(item.id), &excerpt(&item.stem, 40), |work| trial(work, item))?
                .map(|trial| (item.id, trial)),
        );
        work.advance(1);
        Ok(())
    });
    work.project.edit(
        &format!("Try {} with no picture", count(trials.len(), "item")),
        |snapshot, edit| {
            for (id, trial) in &trials {
                if let Some(item) = snapshot.find_item(*id) {
                    edit.put(&Item { blind_trial: Some(trial.clone()), ..item.clone() })?;
                }
            }
            Ok(())
        },
    )?;
    work.outcome.done = trials.len();
    work.outcome.summary = match trials.iter().filter(|(_, trial)| trial.right).count() {
        0 => "The model solved none.".into(),
        solved => format!("Flagged {} that the model solved.", count(solved, "item")),
    };
    ended
}

pub fn trial(work: &mut Work<'_>, item: &Item) -> Result<BlindTrial> {
    let brief = blind::brief(&work.prompts.instructions(PromptTask::Blind, ""), item);
    let guess = work.journal.once(&(item.id, &brief.text), || work.model.answer(&brief, &[]))?;
    Ok(BlindTrial::new(item, &guess, &work.model.public_name()))
}
