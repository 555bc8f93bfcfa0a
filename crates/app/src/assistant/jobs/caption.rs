//! Captioning the clips that have no caption.

use clipwright_core::{
    assistant::{
        captioning::{self, EARLIER_CAPTIONS},
        prompts::PromptTask,
    },
    clips::Caption,
    id::SourceId,
    item::{Evidence, Item},
    source::{MediaKind, Source},
    text::count,
};

use crate::{
    AppError, Result,
    assistant::{
        AssistantError,
        model::{attach, fitting, halvings},
        work::Work,
    },
    diagnostic::About,
    library::Clip,
};

pub fn sources(work: &mut Work<'_>, named: &[SourceId]) -> Result<()> {
    let sources =
        work.sources(named, |source| source.kind == MediaKind::Video && source.is_worth_working_on())?;
    let mut due = Vec::new();
    for source in &sources {
        due.push(work.project.snapshot()?.clips(source.id)?.iter().filter(|clip| !clip.captioned).count());
    }
    work.expect(due.iter().sum());
    for (source, due) in sources.iter().zip(due) {
        let clips = work.project.snapshot()?.clips(source.id)?;
        let refusal = match source.kind {
            MediaKind::Audio => Some(AppError::MediaLacks("picture")),
            _ if clips.is_empty() => Some(AssistantError::NoClips.into()),
            _ => work.project.snapshot()?.shareable_media(source.id).err().filter(|_| due > 0),
        };
        if let Some(refusal) = refusal {
            work.fail(About::Source(source.id), &source.name, &refusal);
            work.advance(due);
            continue;
        }
        // One undo step for a source, and what was finished is kept even if the job stops.
        let mut made = Vec::new();
        let ended = describe(work, source, clips, &mut made);
        work.outcome.done += save(work, source, &made)?;
        ended?;
    }
    Ok(())
}

fn describe(work: &mut Work<'_>, source: &Source, clips: Vec<Clip>, made: &mut Vec<Caption>) -> Result<()> {
    let mut earlier = Vec::new();
    for clip in clips {
        if clip.captioned {
            earlier.push(clip.caption);
            continue;
        }
        let before = &earlier[earlier.len().saturating_sub(EARLIER_CAPTIONS)..];
        let what = format!("{}, clip {}", source.name, clip.caption.clip);
        if let Ok(caption) =
            work.attempt(About::Source(source.id), &what, |work| describe_one(work, source, &clip, before))?
        {
            made.push(caption.clone());
            earlier.push(caption);
        }
        work.advance(1);
    }
    Ok(())
}

fn describe_one(work: &mut Work<'_>, source: &Source, clip: &Clip, earlier: &[Caption]) -> Result<Caption> {
    let topic = work.topic(source.category_for_prompts())?;
    let instructions = work.prompts.instructions(PromptTask::Caption, &topic.name);
    let (description, shortened) = work.journal.once(&(clip.caption.id, &instructions.label), || {
        let stretch = Item { evidence: Some(Evidence { stream: None, span: clip.span }), ..Item::default() };
        let file = work.project.snapshot()?.shareable_media(source.id)?;
        let recipe = work.project.snapshot()?.recipe(&stretch, source, Some(file), Default::default());
        let limits = work.model.limits;
        let frames =
            work.sampler.frames(&recipe, limits.frames as usize, limits.frame_pixels, work.model.onlooker)?;
        let latest = &earlier[earlier.len().saturating_sub(1)..];
        let smaller = halvings(frames.len()).map(|count| (count, latest)).chain([(1, &[][..])]);
        fitting((frames.len(), earlier), smaller, |(count, earlier)| {
            work.model.answer(
                &captioning::brief(&instructions, &topic, &clip.narration, earlier),
                &attach(&frames, count),
            )
        })
    })?;
    work.tally(shortened, "clip", "captioned from fewer frames, to fit the model's context");
    Ok(clip.caption.described(description, work.model.credit(&[&instructions])))
}

/// A caption that a person has written meanwhile stays.
fn save(work: &mut Work<'_>, source: &Source, made: &[Caption]) -> Result<usize> {
    work.project.edit("", |snapshot, edit| {
        let mut saved = 0;
        for caption in made.iter().filter(|_| snapshot.source(source.id).is_ok()) {
            if edit.read().get::<Caption>(caption.id)?.is_none_or(|present| present.is_blank()) {
                saved += usize::from(edit.put(caption)?);
            }
        }
        edit.label = format!("Caption {} of {}", count(saved, "clip"), source.name);
        Ok(saved)
    })
}
