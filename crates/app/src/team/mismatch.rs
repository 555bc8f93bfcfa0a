//! Refusing a merge whose files disagree on which imported items are the same.

use std::collections::{HashMap, HashSet};

use clipwright_core::{
    id::{ItemId, SourceId},
    item::Item,
    source::Source,
    text::{count, excerpt, fold},
};

use crate::{
    AppError, Result,
    project::{Effect, Kind, Merged, Reader},
};

#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error(
        "{files}: different questions were imported under the same ids, and a merge would take them for one another \
         ({}; “{id}” is both “{one}” and “{other}”). Nothing was merged. Export that project's items as JSON Lines, \
         and import them here as a collection of their own.",
        count(*items, "item")
    )]
    SameIds { files: String, items: usize, id: String, one: String, other: String },
    #[error(
        "{files}: the same questions were imported from different versions of the benchmark, or by different versions \
         of Clipwright, and a merge would hold them twice ({}; the first is “{id}”). Nothing was merged. Delete \
         those items in one of the projects, and merge again. To keep edits to them, first export them there, and \
         import that file in the other project as an update.",
        count(*items, "item")
    )]
    Doubled { files: String, items: usize, id: String },
}

/// `reader` and `items` show the outcome of the merge.
pub fn refuse(reader: Reader<'_>, items: &[Item], merged: &Merged, files: &str) -> Result<()> {
    let mismatch = match same_ids(reader, files)? {
        None => doubled(reader, items, merged, files)?,
        found => found,
    };
    mismatch.map_or(Ok(()), |mismatch| Err(AppError::Mismatch(mismatch.into())))
}

/// A few rows that differ are corrections to one benchmark, and are left as conflicts.
fn same_ids(reader: Reader<'_>, files: &str) -> Result<Option<Mismatch>> {
    let (shared, mut clashes) = (reader.made_apart::<Item>()?, Vec::new());
    for &id in &shared {
        if reader.is_in_conflict(id.0)? {
            let mut versions = reader.first_versions::<Item>(id)?.into_iter();
            let first = versions.next().unwrap_or_default();
            clashes.extend(
                versions.find(|other| is_another_question(&first, other)).map(|other| (first, other)),
            );
        }
    }
    let items = clashes.len();
    Ok(clashes.first().filter(|_| 2 * items > shared.len()).map(|(one, other)| Mismatch::SameIds {
        files: files.into(),
        items,
        id: one.public_id(),
        one: excerpt(&one.stem, 60),
        other: excerpt(&other.stem, 60),
    }))
}

fn is_another_question(one: &Item, other: &Item) -> bool {
    let theirs = options(other);
    let shares_no_option = !theirs.is_empty() && options(one).iter().all(|option| !theirs.contains(option));
    one.imported_id().is_some()
        && (fold(&one.stem) != fold(&other.stem) || one.source != other.source || shares_no_option)
}

fn options(item: &Item) -> Vec<String> {
    let mut options: Vec<_> = item.options.iter().map(|option| fold(&option.text)).collect();
    options.sort();
    options
}

fn doubled(reader: Reader<'_>, items: &[Item], merged: &Merged, files: &str) -> Result<Option<Mismatch>> {
    let added =
        merged.records.iter().filter(|(kind, _, effect)| (*kind, *effect) == (Kind::Item, Effect::Added));
    let added: HashSet<ItemId> = added.map(|&(_, id, _)| id.into()).collect();
    let mut namesakes: HashMap<_, Vec<&Item>> = HashMap::new();
    for item in items.iter().filter(|item| item.imported_id().is_some()) {
        namesakes.entry((item.collection(), item.imported_id())).or_default().push(item);
    }
    let path_of = |source: Option<SourceId>| -> Result<_> {
        let source = source.map(|id| reader.get::<Source>(id)).transpose()?.flatten();
        Ok(source.map(|source| source.imported_path.unwrap_or(source.name)))
    };
    let mut twins = Vec::new();
    for group in namesakes.values().filter(|group| group.len() > 1) {
        let mut seen = HashMap::new();
        for &item in group {
            let span = item.evidence.map(|evidence| (evidence.span.start_ms(), evidence.span.end_ms()));
            let twin = seen.insert((fold(&item.stem), options(item), path_of(item.source)?, span), item.id);
            if twin.is_some_and(|twin| added.contains(&twin) || added.contains(&item.id)) {
                twins.push(item);
            }
        }
    }
    let first = twins.iter().min_by_key(|item| item.position);
    Ok(first.map(|first| Mismatch::Doubled {
        files: files.into(),
        items: twins.len(),
        id: first.public_id(),
    }))
}
