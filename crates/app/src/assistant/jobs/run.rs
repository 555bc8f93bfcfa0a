//! Putting a release's questions to the model, and storing its replies as a run.

use std::time::Instant;

use clipwright_assist::endpoint::{Attachment, Request};
use clipwright_core::{
    assistant::{
        evaluation::{self, Prompting},
        prompts::Instructions,
    },
    id::{ReleaseId, RunId},
    release::Frozen,
    scoring::{Given, Reply, Row, Run},
};
use serde::{Deserialize, Serialize};

use super::model_input::{self, ModelInput};
use crate::{
    Result,
    assistant::{
        AssistantError,
        model::{attach, fitting, halvings},
        work::Work,
    },
    diagnostic::About,
    project::Snapshot,
};

/// Noted in the journal once every question has been tried.
const SECOND_CHANCE: &str = "second chance";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct RunRequest {
    pub release: ReleaseId,
    pub given: Given,
    pub prompting: Prompting,
    /// For a release that went out as it was: takes whatever is not marked as narration for the work's own sound.
    pub keep_unmarked: bool,
    pub name: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    text: String,
    milliseconds: u64,
    cut_off: bool,
    fewer_frames: bool,
    remarks: model_input::Remarks,
}

pub fn release(work: &mut Work<'_>, request: &RunRequest) -> Result<()> {
    let questions = work.project.snapshot()?.frozen(request.release)?;
    work.project.snapshot()?.require_ready(&questions, request)?;
    let instructions = request.prompting.task().map(|task| work.prompts.instructions(task, ""));
    work.expect(questions.len());
    let (mut rows, mut answered, mut milliseconds) = (Vec::new(), 0, 0);
    for question in &questions {
        let what = format!("Question {}", question.asked.name);
        let answer = work.attempt(About::Item(question.asked.item), &what, |work| {
            ask(work, request, question, instructions.as_ref())
        })?;
        answered += usize::from(answer.is_ok());
        milliseconds += answer.as_ref().map_or(0, |answer| answer.milliseconds);
        let cut_off = answer.as_ref().is_ok_and(|answer| answer.cut_off);
        let reply = answer.map_or_else(Reply::Failed, |answer| Reply::Text(answer.text));
        rows.push(Row { cut_off, ..Row::asked(&question.asked, reply) });
        work.outcome.summary = format!("{answered} of {} questions have been answered.", questions.len());
        work.advance(1);
    }
    // A run never changes, so calls that may yet work are tried again before they count as failed.
    if work.has_loose_ends && answered > 0 && work.journal.recall(&SECOND_CHANCE) != Some(true) {
        return work.journal.note(&SECOND_CHANCE, &true);
    }
    (work.has_loose_ends, work.outcome.summary) = (false, String::new());
    if answered == 0 {
        return Ok(());
    }

    let model = work.model.public_name();
    let usual_name =
        format!("{model}, {}, {}", request.given.title().to_lowercase(), request.prompting.name());
    let mut run = Run {
        name: request.name.clone().filter(|name| !name.trim().is_empty()).unwrap_or(usual_name),
        model,
        release: Some(request.release),
        given: request.given,
        format: instructions.as_ref().map(|prompt| evaluation::format_in(&prompt.text)).unwrap_or_default(),
        seconds: Some(milliseconds as f64 / 1000.0),
        origin: origin(instructions.as_ref().map_or(Prompting::Direct.name(), |prompt| &prompt.label)),
        ..Run::default()
    };
    run.baseline = work.project.snapshot()?.direct_run_beside(&run)?;
    // A job that was killed just after storing its run finds it there.
    let is_this = |other: &Run| {
        *other == Run { id: other.id, name: other.name.clone(), rows: other.rows, ..run.clone() }
    };
    let stored = work
        .project
        .snapshot()?
        .runs()
        .iter()
        .find(|&x| is_this(x))
        .cloned()
        .filter(|_| work.journal.recall(&request) == Some(true));
    work.journal.note(&request, &true)?;
    let run = stored.map_or_else(|| work.project.add_run(run, rows), Ok)?;
    (work.outcome.done, work.outcome.run) = (answered, Some(run.name.clone()));
    work.outcome.summary = format!("They are in Results as “{}”.", run.name);
    Ok(())
}

fn ask(
    work: &mut Work<'_>,
    request: &RunRequest,
    question: &Frozen,
    instructions: Option<&Instructions>,
) -> Result<Answer> {
    let step = (&question.asked.name, question.asked.rotation, instructions.map(|prompt| &prompt.label));
    let answer = match work.journal.recall(&step) {
        Some(answer) => answer,
        None => {
            let ModelInput { frames, sound, subtitles, remarks } = model_input::of(work, question, request)?;
            let text = &evaluation::prompt(
                &question.asked,
                &subtitles,
                instructions.map(|prompt| prompt.text.as_str()),
            );
            let (started, most_tokens) = (Instant::now(), work.model.limits.reply_tokens);
            let (reply, fewer_frames) = fitting(frames.len(), halvings(frames.len()), |count| {
                let attachments =
                    &[attach(&frames, count), sound.iter().cloned().map(Attachment::Wav).collect()].concat();
                work.model.reply(Request { text, attachments, schema: None, temperature: 0.0, most_tokens })
            })?;
            if reply.cut_off && reply.text.trim().is_empty() {
                return Err(AssistantError::CutOff(work.model.most_room()).into());
            }
            let text = if instructions.is_some() { reply.whole() } else { reply.text };
            let answer = Answer {
                text,
                milliseconds: started.elapsed().as_millis() as u64,
                cut_off: reply.cut_off,
                fewer_frames,
                remarks,
            };
            work.journal.note(&step, &answer)?;
            answer
        }
    };
    work.tally(answer.cut_off, "reply", "cut off, and scored only where it had got to an answer");
    work.tally(answer.fewer_frames, "question", "asked with fewer frames, to fit the model's context");
    answer.remarks.tally(work);
    Ok(answer)
}

/// What a run of ours says of itself. `prompt` is a label, by which the judge finds the instructions again.
pub fn origin(prompt: &str) -> String {
    format!("Assistant: {prompt}")
}

impl Snapshot {
    /// The same model on the same evidence without the instructions, which IAS is measured against.
    pub(super) fn direct_run_beside(&self, run: &Run) -> Result<Option<RunId>> {
        let direct = origin(Prompting::Direct.name());
        let is_it = |other: &Run| {
            other.origin == direct
                && (&other.model, other.release, other.given) == (&run.model, run.release, run.given)
        };
        Ok(self.runs().iter().cloned().rfind(is_it).filter(|_| run.origin != direct).map(|other| other.id))
    }
}
