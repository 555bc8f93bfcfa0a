//! The questions as they came in, kept as a release: runs that others made of a benchmark were asked these.
//!
//! Such a release has all that was imported so far, since one run may span several files. Its parts are those of
//! the one before it, and then what this import added or changed.

use std::collections::{HashMap, HashSet};

use clipwright_core::{
    id::{ItemId, RawId},
    item::Item,
    release::{Frozen, Release, as_written},
    text::numbered,
};

use super::{QUESTIONS_A_PART, evidence_digest, fingerprint, part_of};
use crate::{
    Result,
    project::{Edit, Snapshot},
};

pub(crate) struct ImportedQuestions {
    earlier: Release,
    known: HashMap<ItemId, Frozen>,
    /// Counts the items that `known` lacks.
    added: usize,
    fresh: Vec<Frozen>,
}

impl ImportedQuestions {
    pub fn new(snapshot: &Snapshot) -> Result<Self> {
        let earlier = snapshot.releases().into_iter().rfind(|release| release.is_import);
        let known = earlier.as_ref().map(|release| snapshot.frozen(release.id)).transpose()?;
        let known = known.into_iter().flatten().map(|frozen| (frozen.asked.item, frozen)).collect();
        Ok(Self { earlier: earlier.unwrap_or_default(), known, added: 0, fresh: Vec::new() })
    }

    pub fn add(&mut self, item: &Item) -> Result<()> {
        if item.is_draft() {
            return Ok(());
        }
        let frozen = Frozen {
            asked: as_written(item, item.public_id()),
            evidence: evidence_digest(item)?,
            pinned: None,
        };
        let before = self.known.get(&item.id);
        self.added += usize::from(before.is_none());
        self.fresh.extend((before != Some(&frozen)).then_some(frozen));
        Ok(())
    }

    /// In the import's own undo step.
    pub fn record(self, file_name: &str, snapshot: &Snapshot, edit: &mut Edit<'_>) -> Result<()> {
        if self.fresh.is_empty() {
            return Ok(());
        }
        let mut parts = self.earlier.parts;
        for questions in self.fresh.chunks(QUESTIONS_A_PART) {
            // Undoing the import removes its parts, so no export may share one.
            let part = part_of(questions, b"import part")?;
            edit.put(&part)?;
            parts.push(part.id);
        }
        let usual = format!("Import of {file_name}");
        let items = self.known.len() + self.added;
        let (name, fingerprint) = (snapshot.first_free_release_name(numbered(&usual)), fingerprint(&parts));
        // With no time and nothing random, two people who import one file have the same record.
        edit.put(&Release {
            id: RawId::derive(&[b"import", name.as_bytes(), fingerprint.as_bytes()]).into(),
            name,
            items,
            questions: items,
            fingerprint,
            parts,
            is_import: true,
            ..Release::default()
        })?;
        Ok(())
    }
}

/// Each item once, in its first place, as it last came in.
pub(super) fn latest(versions: Vec<Frozen>) -> Vec<Frozen> {
    let (mut places, mut questions) = (HashMap::new(), Vec::new());
    for version in versions {
        match *places.entry(version.asked.item).or_insert(questions.len()) {
            new if new == questions.len() => questions.push(version),
            known => questions[known] = version,
        }
    }
    questions
}

impl Snapshot {
    /// These hold what has since been deleted or typed over, and has never gone out.
    pub(crate) fn records_of_imports(&self) -> HashSet<RawId> {
        let imports = self.releases().into_iter().filter(|release| release.is_import);
        imports
            .flat_map(|release| release.parts.into_iter().map(RawId::from).chain([release.id.into()]))
            .collect()
    }
}
