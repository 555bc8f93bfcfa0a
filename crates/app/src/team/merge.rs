//! Merging other people's files into this one.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use clipwright_core::{
    item::Item,
    review::{Suggestion, SuggestionState},
    text::count,
};
use serde::Serialize;

use super::{
    conflicts::{InvalidItem, invalid},
    mismatch,
    preview::{PersonWork, work},
};
use crate::{
    AppError, Project, Result, fs,
    project::{Effect, Kind, Merged, Reader},
    review::ReviewError,
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct MergeReport {
    /// All that waits for a person afterwards, `invalid` included.
    pub conflicts: usize,
    pub invalid: Vec<InvalidItem>,
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
    pub by_kind: Vec<KindMerged>,
    /// Whose work is new here, and how many steps of it.
    pub people: Vec<(String, usize)>,
    /// What each of them did. Only a preview lists it.
    pub work: Vec<PersonWork>,
    pub suggestions: usize,
    pub summary: String,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct KindMerged {
    pub kind: String,
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
}

impl Project {
    /// One undo step. A packet's folder stands for the project in it. With `preview`, nothing is kept.
    pub fn merge(&self, others: &[PathBuf], preview: bool) -> Result<MergeReport> {
        let others: Vec<PathBuf> = others.iter().map(|other| project_in(other)).collect::<Result<_>>()?;
        let what = match &others[..] {
            [only] => fs::name_of(only),
            _ => count(others.len(), "file"),
        };
        let verb = if preview { "Would merge" } else { "Merged" };
        self.take_in(&format!("Merge {what}"), &others, preview, |reader, merged| {
            let items = reader.all::<Item>()?;
            mismatch::refuse(reader, &items, &merged, &what)?;
            let work = if preview { work(reader, &merged)? } else { Vec::new() };
            let mut report = MergeReport { work, ..report(reader, &items, merged)? };
            let outcome = match report.people.is_empty() {
                true => format!("There is nothing new in {what}"),
                false => format!(
                    "{verb} {what}: {} added, {} changed, {} removed",
                    report.added, report.changed, report.removed
                ),
            };
            let left = if report.conflicts == 0 {
                "No conflicts".into()
            } else {
                count(report.conflicts, "conflict") + " to settle"
            };
            report.summary = format!("{outcome}. {left}.");
            if report.suggestions > 0 {
                report.summary +=
                    &format!(" {} to accept or decline.", count(report.suggestions, "suggestion"));
            }
            Ok(report)
        })
    }
}

fn project_in(path: &Path) -> Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let inside = path.read_dir().map_err(AppError::io(path))?.flatten().map(|entry| entry.path());
    let projects: Vec<_> =
        inside.filter(|file| file.extension().is_some_and(|own| own == crate::EXTENSION)).collect();
    <[PathBuf; 1]>::try_from(projects)
        .map(|[only]| only)
        .map_err(|_| ReviewError::NoProjectIn(path.to_owned()).into())
}

fn report(reader: Reader<'_>, items: &[Item], Merged { records, people, .. }: Merged) -> Result<MergeReport> {
    let (mut suggestions, mut kinds) = (0, BTreeMap::<Kind, KindMerged>::new());
    for (kind, id, effect) in records {
        if (kind, effect) == (Kind::Suggestion, Effect::Added) {
            let suggestion = reader.get::<Suggestion>(id.into())?;
            suggestions += usize::from(suggestion.is_some_and(|one| one.state == SuggestionState::Open));
        }
        let counts = kinds
            .entry(kind)
            .or_insert_with(|| KindMerged { kind: kind.name().into(), ..KindMerged::default() });
        *match effect {
            Effect::Added => &mut counts.added,
            Effect::Changed => &mut counts.changed,
            Effect::Removed => &mut counts.removed,
        } += 1;
    }
    let invalid = invalid(reader, items)?;
    let sum = |part: fn(&KindMerged) -> usize| kinds.values().map(part).sum();
    Ok(MergeReport {
        conflicts: reader.conflicts()?.len() + invalid.len(),
        invalid,
        added: sum(|kind| kind.added),
        changed: sum(|kind| kind.changed),
        removed: sum(|kind| kind.removed),
        by_kind: kinds.into_values().collect(),
        people,
        work: Vec::new(),
        suggestions,
        summary: String::new(),
    })
}
