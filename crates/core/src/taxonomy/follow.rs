//! Keeping items in step with a term, subclass or category that was renamed, merged or moved.

use super::{Taxonomy, TaxonomyEdit, Term, spelling, yes_no_stem};
use crate::{
    item::{Choice, Item},
    refine::fill_distractors,
    text::fold,
};

pub fn follow(edit: &TaxonomyEdit, item: &Item, before: &Taxonomy, after: &Taxonomy) -> Option<Item> {
    let renamed = rename(edit, item, before, after);
    match before.reworded(item, after) {
        Some(stem) => Some(Item { stem, ..renamed.unwrap_or_else(|| item.clone()) }),
        None => renamed,
    }
}

fn rename(edit: &TaxonomyEdit, item: &Item, before: &Taxonomy, after: &Taxonomy) -> Option<Item> {
    let category = before.category(&item.category)?;
    let mut followed = item.clone();
    match edit {
        TaxonomyEdit::RenameCategory { category: id, .. } if *id == category.id => {
            followed.category.clone_from(&after.categories.iter().find(|one| one.id == *id)?.name);
            if let Some((_, term)) = before.asked_term(item)
                && item.stem == yes_no_stem(&item.category, term)
            {
                followed.stem = yes_no_stem(&followed.category, term);
            }
        }
        TaxonomyEdit::RenameSubclass { subclass, .. } => {
            let old = before.subclass_by_id(*subclass).filter(|old| old.category == category.id)?;
            let new = after.subclass_by_id(*subclass)?;
            if fold(&item.sub_domain) == fold(&old.name) {
                followed.sub_domain.clone_from(&new.name);
            }
        }
        TaxonomyEdit::RenameTerm { term, .. } => {
            respell(&mut followed, item, before, before.term_by_id(*term)?, &after.term_by_id(*term)?.name);
        }
        TaxonomyEdit::MergeTerm { term, into } => {
            respell(&mut followed, item, before, before.term_by_id(*term)?, &after.term_by_id(*into)?.name);
            followed.also_true.iter_mut().filter(|label| *label == term).for_each(|label| *label = *into);
            if let Some(from) = &mut followed.from_label {
                let merged = |id| if id == *term { *into } else { id };
                from.note_offered(from.offered.clone().into_iter().map(merged));
                from.term = merged(from.term);
            }
            if followed != *item {
                drop_repeats(&mut followed);
                keep_exclusive(&mut followed, item, before, after);
            }
        }
        TaxonomyEdit::MoveTerm { .. } => keep_exclusive(&mut followed, item, before, after),
        _ => return None,
    }
    Some(followed)
}

/// Replaces the parts of options that name `term`, and nothing else: "Wide" is no part of "Medium Wide".
fn respell(followed: &mut Item, item: &Item, taxonomy: &Taxonomy, term: &Term, name: &str) {
    if let Some((asked, text)) = taxonomy.asked_term(item)
        && asked.id == term.id
        && text != item.stem
    {
        followed.stem = replaced(&item.stem, text, name);
    }
    let Some(reading) = taxonomy.read(item) else { return };
    for (option, (old, parts)) in followed.options.iter_mut().zip(&reading.options) {
        let is_term = |part: &&super::Part<'_>| part.term.is_some_and(|named| named.id == term.id);
        // From the end, so that the earlier parts stay where they were.
        for part in parts.iter().rev().filter(is_term) {
            let start = offset_in(&old.text, part.text);
            option.text.replace_range(start..start + part.text.trim_end_matches(['.', '。']).len(), name);
        }
        // "Hard light, Harsh light" must not become "Hard light, Hard light".
        let texts: Vec<_> = parts.iter().map(|part| if is_term(&part) { name } else { part.text }).collect();
        let first =
            |&(at, text): &(usize, &&str)| !texts[..at].iter().any(|other| spelling(other) == spelling(text));
        let distinct: Vec<&str> = texts.iter().enumerate().filter(first).map(|(_, text)| *text).collect();
        if option.text != old.text && distinct.len() < texts.len() {
            option.text = distinct.join(", ");
        }
    }
}

fn replaced(whole: &str, slice: &str, new: &str) -> String {
    let start = offset_in(whole, slice);
    format!("{}{new}{}", &whole[..start], &whole[start + slice.len()..])
}

/// `slice` must be borrowed from `whole`.
fn offset_in(whole: &str, slice: &str) -> usize {
    slice.as_ptr() as usize - whole.as_ptr() as usize
}

/// Of two options that have become one, the key stays.
fn drop_repeats(item: &mut Item) {
    let all = item.options.clone();
    let outranks = |other: &Choice, option: &Choice, earlier: bool| {
        spelling(&other.text) == spelling(&option.text) && (other.key, earlier) > (option.key, false)
    };
    let kept = all.iter().enumerate().filter(|&(at, option)| {
        option.text.is_empty()
            || !all.iter().enumerate().any(|(other_at, other)| outranks(other, option, other_at < at))
    });
    item.options = kept.map(|(_, option)| option.clone()).collect();
}

/// An option set that came from one subclass still does afterwards. A set of partners is redrawn by refining.
fn keep_exclusive(followed: &mut Item, item: &Item, before: &Taxonomy, after: &Taxonomy) {
    if !item.needs_partners()
        && item.is_finished()
        && !before.mixes_dimensions(item)
        && after.mixes_dimensions(followed)
        && let Ok(redrawn) = fill_distractors(followed, after)
    {
        *followed = redrawn;
    }
}
