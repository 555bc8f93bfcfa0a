//! Drafting one item: question and keys, distractors, the checks, and again where they fail.

use clipwright_core::{
    assistant::{
        Topic,
        drafting::{
            ClipText, Faults, Form,
            distractors::{self, Distractors},
            ever_fewer,
            question::{Question, Wanted},
        },
        prompts::{Instructions, PromptTask},
    },
    item::Item,
};

use super::blind;
use crate::{
    AppError, Result,
    assistant::{AssistantError, model::fitting, work::Work},
};

pub struct Drafter<'a> {
    /// What the item is before it has words: its id, source, category and kind.
    pub blank: Item,
    /// All of the source's.
    pub clips: &'a [ClipText],
    /// Those to ask about.
    pub stretch: &'a [ClipText],
    /// Drafts for the same source that are not in the project yet.
    pub siblings: &'a [Item],
    /// The item that this one is to replace, and what was wrong with it.
    pub replacing: Option<(&'a Item, &'a [String])>,
}

struct Attempt {
    question: Question,
    item: Item,
    faults: Faults,
}

struct Setting {
    topic: Topic,
    for_question: Instructions,
    for_distractors: Instructions,
    neighbours: Vec<Item>,
}

impl Drafter<'_> {
    /// The attempt with the fewest faults. One that still has some is proposed with them, for a person to see.
    pub fn draft(&self, work: &mut Work<'_>) -> Result<Item> {
        let topic = work.topic(&self.blank.category)?;
        let snapshot = work.project.snapshot()?;
        let on_source = self.blank.source.into_iter().flat_map(|source| snapshot.items().on_source(source));
        let mut neighbours: Vec<Item> = on_source.cloned().collect();
        neighbours.extend_from_slice(self.siblings);
        let setting = Setting {
            for_question: work.prompts.instructions(PromptTask::Question, &topic.name),
            for_distractors: work.prompts.instructions(PromptTask::Distractors, &topic.name),
            topic,
            neighbours,
        };
        let mut best = self.attempt(work, &setting, 0, None);
        let redrafts = work.model.limits.redrafts;
        let is_faulty = |attempt: &Attempt| !attempt.faults.messages.is_empty();
        work.tally(
            redrafts > 0 && best.as_ref().is_ok_and(is_faulty),
            "draft",
            "failed a check, and was drafted again",
        );
        for round in 1..=redrafts {
            best = match best {
                Ok(best) if is_faulty(&best) => {
                    let next = unless_unusable(self.attempt(work, &setting, round, Some(&best)))?;
                    Ok(next.filter(|next| next.faults.weight() < best.faults.weight()).unwrap_or(best))
                }
                // Another question may be one that the model can find distractors for.
                Err(AppError::Assistant(AssistantError::Unusable { .. })) => {
                    self.attempt(work, &setting, round, None)
                }
                settled => settled,
            };
        }
        let best = best?;
        work.tally(is_faulty(&best), "proposal", "still failing a check");

        let blind_trial = unless_unusable(blind::trial(work, &best.item))?;
        work.tally(
            blind_trial.as_ref().is_some_and(|trial| trial.right),
            "proposal",
            "solved with no picture, and flagged",
        );
        work.tally(blind_trial.is_none(), "proposal", "the model gave no usable answer with no picture");
        let by = work.model.credit(&[&setting.for_question, &setting.for_distractors]);
        let proposal = Some(format!("Drafted by {}. Watch the clips, and check the answer.", by.model));
        Ok(Item { blind_trial, proposal, drafted_by: Some(by), ..best.item })
    }

    fn attempt(
        &self,
        work: &mut Work<'_>,
        setting: &Setting,
        round: u32,
        failed: Option<&Attempt>,
    ) -> Result<Attempt> {
        let question = match failed {
            Some(failed) if failed.faults.spare_the_question => failed.question.clone(),
            _ => self.question(work, setting, round, failed)?,
        };
        let keyed = question.item(&self.blank, self.clips);
        let wanted =
            Form::of(work.project.snapshot()?.check_settings().profile).distractors(keyed.options.len());
        let faults = failed.map_or(&[][..], |failed| &failed.faults.messages);
        let run = question.clips(self.clips);
        let step = (self.blank.id, round, &question, &setting.for_distractors.label);
        let (distractors, _) = work.journal.once(&step, || {
            fitting(run, ever_fewer(run).skip(1).chain([&[][..]]), |clips| {
                let brief =
                    distractors::brief(&setting.for_distractors, &keyed, clips, wanted.clone(), faults);
                work.model
                    .verified_answer(&brief, &[], |found: Distractors| found.new_to(&keyed, *wanted.start()))
            })
        })?;
        let mut item = keyed.with_distractors(&distractors);
        // An option's id is a hash of the item's and of its text, so this is a shuffle that a replay repeats.
        item.options.sort_by_key(|option| option.id);

        let snapshot = work.project.snapshot()?;
        let together: Vec<_> = setting.neighbours.iter().chain([&item]).collect();
        let surroundings = snapshot.surroundings(item.source, &together);
        let faults = Faults::among(snapshot.subject(&item, &surroundings).findings())
            .and_those_of_the_stem(&item, &setting.neighbours);
        Ok(Attempt { question, item, faults })
    }

    fn question(
        &self,
        work: &mut Work<'_>,
        setting: &Setting,
        round: u32,
        failed: Option<&Attempt>,
    ) -> Result<Question> {
        let asked: Vec<_> =
            setting.neighbours.iter().map(|item| item.stem.clone()).filter(|stem| !stem.is_empty()).collect();
        // What reviewers held against the original must not be forgotten over a later fault.
        let reasons = [self.replacing.map(|(_, why)| why), failed.map(|failed| &failed.faults.messages[..])];
        let reasons: Vec<_> = reasons.into_iter().flatten().flatten().cloned().collect();
        let turned_down = failed.map(|failed| &failed.item).or(self.replacing.map(|(item, _)| item));
        let wanted = Wanted {
            topic: &setting.topic,
            multi_select: self.blank.multi_select,
            asked: &asked,
            failed: turned_down.map(|item| (item, &reasons[..])),
        };
        let narration = self
            .clips
            .iter()
            .flat_map(|clip| clip.narration.split_whitespace())
            .collect::<Vec<_>>()
            .join(" ");
        let narration = if self.stretch.len() < self.clips.len() { narration.as_str() } else { "" };
        let spans = [self.stretch.first(), self.stretch.last()].map(|clip| clip.map(|clip| clip.span));
        let step = (self.blank.id, round, self.blank.multi_select, spans, &setting.for_question.label);
        let (question, shortened) = work.journal.once(&step, || {
            let smaller =
                ever_fewer(self.stretch).skip(usize::from(narration.is_empty())).map(|clips| ("", clips));
            fitting((narration, self.stretch), smaller, |(narration, clips)| {
                work.model.verified_answer(
                    &wanted.brief(&setting.for_question, narration, clips),
                    &[],
                    Question::verified,
                )
            })
        })?;
        work.tally(shortened, "question", "written from less of the source, to fit the model's context");
        Ok(question)
    }
}

/// For a step that the item can do without.
fn unless_unusable<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(AppError::Assistant(AssistantError::Unusable { .. } | AssistantError::CutOff(_))) => Ok(None),
        other => other.map(Some),
    }
}
