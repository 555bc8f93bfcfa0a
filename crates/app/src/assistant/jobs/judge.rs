//! Judging a run's replies for consistency and adherence.

use clipwright_core::{
    assistant::{
        Brief,
        judging::{self, Judgement, REPLY_LENGTHS},
        prompts::{Instructions, PromptTask},
    },
    id::RunId,
    scoring::{Aspect, Row, Run, Verdicts},
};

use super::run::origin;
use crate::{
    Result,
    assistant::{model::fitting, work::Work},
    diagnostic::About,
};

pub fn run(work: &mut Work<'_>, id: RunId) -> Result<()> {
    let (run, rows) = (work.project.snapshot()?.run(id)?, work.project.snapshot()?.run_rows(id)?);
    let ours =
        [PromptTask::Reasoning, PromptTask::StepByStep].map(|task| work.prompts.versions(task)).concat();
    let asked_with = ours.into_iter().find(|prompt| origin(&prompt.label()) == run.origin);
    let asked_for = asked_with.map(|prompt| prompt.text).or_else(|| judging::instructions_of(&run.format));
    work.expect(rows.len() * (1 + usize::from(asked_for.is_some())));

    let mut verdicts = Vec::new();
    verdicts.extend(judge(work, id, &rows, Aspect::Consistency, judging::consistency)?);
    match &asked_for {
        Some(asked_for) => {
            verdicts.extend(judge(work, id, &rows, Aspect::Adherence, |instructions, row, length| {
                judging::adherence(instructions, asked_for, row, length)
            })?)
        }
        None => work.remark("Adherence was not judged: the run's prompt asked for no steps or tags."),
    }
    // A person may have renamed it meanwhile.
    let run = work.project.snapshot()?.run(id)?;
    let baseline = run.baseline.or(work.project.snapshot()?.direct_run_beside(&run)?);
    if asked_for.is_some() && baseline.is_none() {
        work.remark("IAS also needs the same model's run with a direct prompt, as this run's baseline.");
    }
    work.outcome.done = verdicts.iter().flat_map(|verdicts| &verdicts.passed).flatten().count();
    work.outcome.run = Some(run.name.clone());
    work.project.revise_run(Run { baseline, ..run }, verdicts, &[])
}

/// Absent if no reply could be judged, so that earlier verdicts stay.
fn judge(
    work: &mut Work<'_>,
    run: RunId,
    rows: &[Row],
    aspect: Aspect,
    brief: impl Fn(&Instructions, &Row, usize) -> Brief,
) -> Result<Option<Verdicts>> {
    let task = if aspect == Aspect::Consistency { PromptTask::Consistency } else { PromptTask::Adherence };
    let instructions = work.prompts.instructions(task, "");
    let name = format!("{}, {}", work.model.public_name(), instructions.label);
    let earlier = work
        .project
        .snapshot()?
        .read_file(|file| Ok(file.get::<Verdicts>(Verdicts::id_for(run, aspect))?))?;
    let mut passed =
        earlier.filter(|earlier| earlier.judge == name).map(|earlier| earlier.passed).unwrap_or_default();
    passed.resize(rows.len(), None);

    for (at, (row, verdict)) in rows.iter().zip(&mut passed).enumerate() {
        let is_bare = aspect == Aspect::Consistency && !judging::shows_reasoning(row);
        work.tally(is_bare && !row.has_failed(), "reply", "no reasoning to judge for consistency");
        if verdict.is_none() && !row.has_failed() && !is_bare {
            let [whole, shorter @ ..] = REPLY_LENGTHS;
            let judged = work.attempt(About::Project, &format!("Reply {}", row.name), |work| {
                work.journal.once(&(at, &name), || {
                    fitting(whole, shorter, |length| {
                        Ok(work.model.answer::<Judgement>(&brief(&instructions, row, length), &[])?.verdict)
                    })
                })
            })?;
            work.tally(
                matches!(judged, Ok((_, true))),
                "reply",
                "judged without its middle, to fit the model's context",
            );
            *verdict = judged.ok().map(|(verdict, _)| verdict);
        }
        work.advance(1);
    }
    Ok(passed.iter().any(Option::is_some).then(|| Verdicts::new(run, aspect, &name, passed)))
}
