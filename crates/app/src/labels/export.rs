//! Listing labels, and writing them as a table or as ELAN's tiers.

use std::{collections::HashMap, path::Path};

use clipwright_core::{
    id::{PersonId, SourceId},
    shot_labels::{Answer, ShotLabel, WHOLE},
    source::Source,
    text::told_apart,
    time::Span,
};
use clipwright_formats::labels::{Entry, elan, heading, table};
use serde::{Deserialize, Serialize};

use super::LabelError;
use crate::{AppError, Result, fs, project::Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum LabelFormat {
    Csv,
    Elan,
}

impl LabelFormat {
    pub fn usual_for(path: &Path) -> Self {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("eaf")) {
            Self::Elan
        } else {
            Self::Csv
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct LabelRow {
    pub media: String,
    /// Absent for a still.
    pub start_ms: Option<i64>,
    pub end_ms: Option<i64>,
    pub category: String,
    pub subclass: String,
    /// The terms, “None of these” or “Can't tell”.
    pub label: String,
    pub terms: Vec<String>,
    pub labeller: String,
    pub settles: bool,
    /// People differ about this subclass of this shot, and nobody has settled it.
    pub disputed: bool,
}

impl Snapshot {
    /// By source, time and the taxonomy's order.
    pub fn label_rows(&self, only: Option<SourceId>) -> Vec<LabelRow> {
        let (taxonomy, people, media) = (self.taxonomy(), self.labeller_names(), self.distinct_media_names());
        let mut rows = Vec::new();
        for source in only.map_or_else(|| self.source_ids("", None), |source| vec![source]) {
            for verdict in
                self.records.labels.shots_of(source).iter().flat_map(|shot| shot.verdicts(taxonomy))
            {
                let row = |(label, answer): &(&ShotLabel, Answer)| LabelRow {
                    media: media[&source].clone(),
                    start_ms: (label.span != WHOLE).then(|| label.span.start_ms()),
                    end_ms: (label.span != WHOLE).then(|| label.span.end_ms()),
                    category: taxonomy.category_of(verdict.subclass).name.clone(),
                    subclass: verdict.subclass.name.clone(),
                    label: answer.in_words(taxonomy),
                    terms: answer.terms(taxonomy).map(|term| term.name.clone()).collect(),
                    labeller: people[&label.labeller].clone(),
                    settles: label.settles,
                    disputed: verdict.answer.is_none(),
                };
                let first = rows.len();
                rows.extend(verdict.labels.iter().map(row));
                rows[first..].sort_by_key(|row| (row.settles, row.labeller.clone(), row.label.clone()));
            }
        }
        rows
    }

    /// Says how many were written.
    pub fn export_labels(
        &self,
        path: &Path,
        format: LabelFormat,
        only: Option<SourceId>,
        replace: bool,
    ) -> Result<usize> {
        let (guard, rows) = (self.guard(replace), self.label_rows(only));
        guard.check(path)?;
        if rows.is_empty() {
            return Err(LabelError::NoLabels.into());
        }
        let entry = |row: &LabelRow| Entry {
            media: vec![row.media.clone()],
            span: row.start_ms.zip(row.end_ms).map(|(start, end)| Span::from_ms(start, end)),
            heading: heading(&row.category, &row.subclass),
            label: row.label.clone(),
            labeller: row.labeller.clone(),
            settles: row.settles,
            ..Entry::default()
        };
        let (entries, mut bytes) = (rows.iter().map(entry).collect::<Vec<_>>(), Vec::new());
        match format {
            LabelFormat::Csv => {
                let names = rows.iter().map(|row| [&*row.category, &*row.subclass]);
                bytes = table::write(entries.iter().zip(names)).into_bytes();
            }
            LabelFormat::Elan => {
                if rows.iter().any(|row| row.media != rows[0].media || row.start_ms.is_none()) {
                    return Err(LabelError::NotOneVideo.into());
                }
                let labelled = self.records.labels.all().find(|label| label.read(self.taxonomy()).is_some());
                let file =
                    only.or(labelled.map(|label| label.source)).and_then(|id| self.media_path(id).ok());
                let beside = file.and_then(|file| fs::relative(&fs::folder_of(path), &file));
                elan::write(beside.as_ref().unwrap_or(&rows[0].media), &entries, &mut bytes)
                    .map_err(AppError::io(path))?;
            }
        }
        fs::write(path, &bytes, &guard)?;
        Ok(rows.len())
    }

    /// Two people of one name are told apart by a number. Whoever is here keeps the plain name.
    pub(super) fn labeller_names(&self) -> HashMap<PersonId, String> {
        let me = self.author();
        let mut people: Vec<_> =
            self.records.labels.all().map(|label| (label.labeller, &label.labeller_name)).collect();
        people.sort();
        people.dedup_by_key(|(id, _)| *id);
        people.retain(|(id, _)| *id != me.id);
        told_apart([(me.id, &me.name)].into_iter().chain(people)).collect()
    }

    /// A source's name, or its path where several have that name.
    fn distinct_media_names(&self) -> HashMap<SourceId, String> {
        let (names, mut uses) = (self.media_names(), HashMap::<&str, usize>::new());
        names.values().for_each(|name| *uses.entry(name).or_default() += 1);
        let distinct = |source: &Source| match &names[&source.id] {
            name if uses[name.as_str()] == 1 => (source.id, name.clone()),
            _ => (source.id, source.location.relative.as_ref().unwrap_or(&source.location.absolute).clone()),
        };
        self.sources().map(distinct).collect()
    }
}
