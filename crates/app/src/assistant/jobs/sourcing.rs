//! Suggesting keywords, and screening sources.

use clipwright_core::{
    assistant::{
        prompts::PromptTask,
        sourcing::{Keywords, Screening, TRANSCRIPT_LENGTHS},
    },
    id::SourceId,
    source::{Source, Vetting},
    text::fold,
};

use crate::{
    AppError, Result,
    assistant::{AssistantError, model::fitting, work::Work},
    diagnostic::About,
};

pub fn keywords(work: &mut Work<'_>, category: &str) -> Result<()> {
    let topic = work.topic(category)?;
    if topic.name.is_empty() {
        return Err(AppError::EmptyName);
    }
    let instructions = work.prompts.instructions(PromptTask::Keywords, &topic.name);
    let none = Keywords::none_for(&topic.name);
    let known =
        work.project.snapshot()?.keywords().iter().find(|known| known.id == none.id).unwrap_or(&none).clone();
    let suggested = work.model.answer(&known.brief(&instructions, &topic), &[])?;
    let by = work.model.credit(&[&instructions]);
    work.outcome.done = work.project.edit(&format!("Suggest keywords for {}", topic.name), |_, edit| {
        let mut keywords = edit.read().get(none.id)?.unwrap_or(none);
        let added = keywords.extend(suggested, by);
        edit.put(&keywords)?;
        Ok(added)
    })?;
    Ok(())
}

pub fn screen(work: &mut Work<'_>, named: &[SourceId], category: Option<&str>, again: bool) -> Result<()> {
    let mut sources = work.sources(named, |source| source.vetting == Vetting::Candidate)?;
    let is_screened = |source: &Source| {
        let wanted = category.unwrap_or(&source.category);
        source
            .screening
            .as_ref()
            .is_some_and(|earlier| category.is_none() || fold(&earlier.category) == fold(wanted))
    };
    let before = sources.len();
    sources.retain(|source| again || !is_screened(source));
    (sources.len()..before).for_each(|_| work.tally(true, "source", "passed over, as screened before"));
    work.expect(sources.len());
    let mut admitted = 0;
    for source in &sources {
        if let Ok(screening) =
            work.attempt(About::Source(source.id), &source.name, |work| screen_one(work, source, category))?
        {
            work.outcome.done += 1;
            admitted += usize::from(screening.admits());
            work.outcome.summary = format!("{admitted} admitted for vetting.");
        }
        work.advance(1);
    }
    Ok(())
}

fn screen_one(work: &mut Work<'_>, source: &Source, category: Option<&str>) -> Result<Screening> {
    let cues = work.project.snapshot()?.cues(source.id).to_vec();
    let transcript = cues.iter().flat_map(|cue| cue.text.split_whitespace()).collect::<Vec<_>>().join(" ");
    if transcript.is_empty() && source.title.trim().is_empty() {
        return Err(AssistantError::NothingToScreen.into());
    }
    let topic = work.topic(category.unwrap_or(&source.category))?;
    let instructions = work.prompts.instructions(PromptTask::Screening, &topic.name);
    let [longest, shorter @ ..] = TRANSCRIPT_LENGTHS;
    let (relevance, shortened) = work.journal.once(&(source.id, &instructions.label), || {
        fitting(longest, shorter, |length| {
            work.model.answer(&Screening::brief(&instructions, &topic, source, &transcript, length), &[])
        })
    })?;
    work.tally(shortened, "source", "judged by less of the transcript, to fit the model's context");
    let screening = Screening::new(relevance, &topic, work.model.credit(&[&instructions]));
    work.project.edit(&format!("Screen {}", source.name), |snapshot, edit| {
        edit.put(&Source { screening: Some(screening.clone()), ..snapshot.source(source.id)?.clone() })?;
        Ok(screening)
    })
}
