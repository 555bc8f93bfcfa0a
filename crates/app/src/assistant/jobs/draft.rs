//! Drafting a source's items, and drafting others in the place of rejected ones.

use std::collections::HashSet;

use clipwright_core::{
    assistant::drafting::{ClipText, Form, during, plan},
    id::{ItemId, RawId, SourceId},
    item::Item,
    review::Status,
    source::{MediaKind, Source},
    text::{count, excerpt},
};

use super::drafter::Drafter;
use crate::{
    Result,
    assistant::{AssistantError, work::Work},
    diagnostic::About,
    items::next_position,
    project::Snapshot,
};

/// Progress is counted in this many steps a source, which any number of items divides.
const STEPS: usize = 60;

pub fn sources(work: &mut Work<'_>, named: &[SourceId], category: Option<&str>, again: bool) -> Result<()> {
    let sources =
        work.sources(named, |source| source.kind != MediaKind::Still && source.is_worth_working_on())?;
    work.expect(STEPS * sources.len());
    for source in &sources {
        let snapshot = work.project.snapshot()?;
        let items = snapshot.items().on_source(source.id).collect::<Vec<_>>();
        // The second sign is for a job that was killed between saving and noting it.
        let is_done = work.journal.recall(&source.id) == Some(true)
            || items.iter().any(|item| (0..STEPS).any(|at| item.id == item_id(work, source.id.0, at)));
        let has_drafts = !again && items.iter().any(|item| item.written_by_model());
        work.tally(!is_done && has_drafts, "source", "passed over, as drafted for before");
        if is_done || has_drafts {
            work.advance(STEPS);
        } else {
            draft_for(work, source, category.unwrap_or(source.category_for_prompts()))?;
        }
    }
    Ok(())
}

fn draft_for(work: &mut Work<'_>, source: &Source, category: &str) -> Result<()> {
    let (clips, category) = (work.project.snapshot()?.clip_texts(source.id)?, work.topic(category)?.name);
    let snapshot = work.project.snapshot()?;
    let drafts = || snapshot.items().iter().filter(|item| item.written_by_model());
    let so_far = (drafts().count(), drafts().filter(|item| item.multi_select).count());
    let slots = plan(&clips, Form::of(snapshot.check_settings().profile), so_far);
    if slots.is_empty() {
        let why = if clips.is_empty() { AssistantError::NoClips } else { AssistantError::NothingToDraftFrom };
        work.fail(About::Source(source.id), &source.name, &why);
        work.advance(STEPS);
        return Ok(());
    }

    let had_loose_ends = std::mem::take(&mut work.has_loose_ends);
    let mut made = Vec::new();
    for (at, slot) in slots.iter().enumerate() {
        let blank = Item {
            id: item_id(work, source.id.0, at),
            source: Some(source.id),
            category: category.clone(),
            multi_select: slot.multi_select,
            ..Item::default()
        };
        let drafter = Drafter {
            blank,
            clips: &clips,
            stretch: &clips[slot.clips.clone()],
            siblings: &made,
            replacing: None,
        };
        let drafted = work.attempt(
            About::Source(source.id),
            &format!("{}, item {} of {}", source.name, at + 1, slots.len()),
            |work| drafter.draft(work),
        )?;
        made.extend(drafted);
        work.advance(STEPS / slots.len());
    }
    // A source gets its items together. Those that wait for the others are in the journal.
    if !work.has_loose_ends && !made.is_empty() {
        propose(work, &format!("Draft {} for {}", count(made.len(), "item"), source.name), made, None)?;
        work.journal.note(&source.id, &true)?;
    }
    work.has_loose_ends |= had_loose_ends;
    Ok(())
}

pub fn regenerate(work: &mut Work<'_>, named: &[ItemId]) -> Result<()> {
    let items = match named {
        [] => work.project.snapshot()?.items_to_regenerate(),
        named => {
            named.iter().map(|&id| Ok(work.project.snapshot()?.item(id)?.clone())).collect::<Result<_>>()?
        }
    };
    work.expect(items.len());
    for old in &items {
        let id = item_id(work, old.id.0, 0);
        if work.project.snapshot()?.find_item(id).is_none() && work.journal.recall(&old.id) != Some(true) {
            let what = excerpt(&old.stem, 40);
            if let Ok(new) = work.attempt(About::Item(old.id), &what, |work| replacement(work, old, id))? {
                propose(work, &format!("Regenerate “{what}”"), vec![new], Some(old))?;
                work.journal.note(&old.id, &true)?;
            }
        }
        work.advance(1);
    }
    Ok(())
}

fn replacement(work: &mut Work<'_>, old: &Item, id: ItemId) -> Result<Item> {
    let clips = work.project.snapshot()?.clip_texts(old.source.ok_or(AssistantError::NoClips)?)?;
    let stretch = during(&clips, old);
    if stretch.iter().all(ClipText::is_blank) {
        return Err(if clips.is_empty() {
            AssistantError::NoClips
        } else {
            AssistantError::NothingToDraftFrom
        }
        .into());
    }
    let mut faults = work.project.snapshot()?.review_faults(old);
    faults.extend(work.project.snapshot()?.open_findings(old)?.into_iter().map(|finding| finding.message));
    let Item { source, evidence, multi_select, category, sub_domain, covers, .. } = old.clone();
    let blank = Item {
        id,
        source,
        evidence,
        multi_select,
        category,
        sub_domain,
        covers,
        replaces: Some(old.id),
        ..Item::default()
    };
    Drafter { blank, clips: &clips, stretch, siblings: &[], replacing: Some((old, &faults)) }.draft(work)
}

fn item_id(work: &Work<'_>, about: RawId, place: usize) -> ItemId {
    RawId::derive(&[&work.journal.seed.0, &about.0, &(place as u64).to_le_bytes()]).into()
}

/// One undo step. `old` is the item that they replace, which goes if it is a proposal that nobody has touched since.
fn propose(work: &mut Work<'_>, label: &str, items: Vec<Item>, old: Option<&Item>) -> Result<()> {
    work.outcome.done += work.project.edit(label, |snapshot, edit| {
        let mut proposed = 0;
        let has_source = |item: &Item| snapshot.source_of(item).is_some();
        for (item, position) in items.into_iter().filter(has_source).zip(next_position(snapshot)..) {
            let waiting = old.filter(|old| old.proposal.is_some() && snapshot.find_item(old.id) == Some(old));
            let (position, replaces) =
                waiting.map_or((position, item.replaces), |old| (old.position, old.replaces));
            if let Some(old) = waiting {
                edit.remove::<Item>(old.id)?;
            }
            proposed += usize::from(edit.put(&Item { position, replaces, ..item })?);
        }
        Ok(proposed)
    })?;
    Ok(())
}

impl Snapshot {
    pub(crate) fn clip_texts(&self, source: SourceId) -> Result<Vec<ClipText>> {
        let text = |clip: crate::library::Clip| ClipText {
            number: clip.caption.clip,
            span: clip.span,
            caption: clip.caption.in_words(),
            narration: clip.narration,
        };
        Ok(self.clips(source)?.into_iter().map(text).collect())
    }

    /// Those that review rejected, and that nothing has been drafted to replace.
    pub fn items_to_regenerate(&self) -> Vec<Item> {
        let items = self.items();
        let replaced: HashSet<_> = items.iter().filter_map(|item| item.replaces).collect();
        let is_due = |item: &&Item| {
            item.status() == Status::Rejected && item.source.is_some() && !replaced.contains(&item.id)
        };
        items.iter().filter(is_due).cloned().collect()
    }
}
