//! Freezing the questions as they go out, and reading them back.

mod compare;
mod imports;
mod selection;

use std::collections::HashSet;

use clipwright_core::{
    asked::Asked,
    id::{RawId, ReleaseId, ReleasePartId},
    item::Item,
    release::{Arrangement, Frozen, PinnedSource, Release, ReleasePart, arrange},
    text::fold,
};
use clipwright_formats::packed;

pub use self::{compare::ReleaseChanges, selection::Selection};
pub(crate) use self::{
    imports::ImportedQuestions,
    selection::{keep_whole_sets, named},
};
use crate::{
    AppError, Project, Result,
    diagnostic::Diagnostic,
    project::{Snapshot, StoreError, now_ms},
    quality::{Blocked, IfBlocked, Purpose, Readiness, unsettled_speech},
};

const QUESTIONS_A_PART: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub enum ReleaseError {
    #[error("There is a release called “{0}” already, and a release never changes. Choose another name.")]
    NameTaken(String),
    #[error("No item is left to release. {0}Widen the choice, or finish some items.")]
    NoItems(String),
}

impl ReleaseError {
    pub(crate) fn no_items(warnings: &[Diagnostic]) -> Self {
        Self::NoItems(warnings.iter().map(|remark| format!("{remark}. ")).collect())
    }
}

/// A release that is ready to be recorded.
pub struct Unrecorded {
    pub(crate) release: Release,
    parts: Vec<ReleasePart>,
}

impl Unrecorded {
    pub(crate) fn new(
        snapshot: &Snapshot,
        questions: &[Asked],
        arrangement: Arrangement,
        blocked: usize,
    ) -> Result<Self> {
        let part = |questions: &[Asked]| {
            let frozen: Vec<_> =
                questions.iter().map(|asked| freeze(snapshot, asked)).collect::<Result<_>>()?;
            part_of(&frozen, b"release part")
        };
        let parts: Vec<_> = questions.chunks(QUESTIONS_A_PART).map(part).collect::<Result<_>>()?;
        let ids: Vec<_> = parts.iter().map(|part| part.id).collect();
        let release = Release {
            id: ReleaseId::random(),
            arrangement,
            blocked,
            items: questions.iter().filter(|asked| asked.rotation == 0).count(),
            questions: questions.len(),
            fingerprint: fingerprint(&ids),
            parts: ids,
            ..Release::default()
        };
        Ok(Self { release, parts })
    }
}

/// Parts with the same questions and `salt` are one record.
fn part_of(questions: &[Frozen], salt: &[u8]) -> Result<ReleasePart> {
    let json = serde_json::to_vec(questions).map_err(StoreError::from)?;
    Ok(ReleasePart { id: RawId::derive(&[salt, &json]).into(), packed: packed::pack(&json) })
}

fn fingerprint(parts: &[ReleasePartId]) -> String {
    let ids: Vec<&[u8]> = parts.iter().map(|part| &part.0.0[..]).collect();
    RawId::derive(&ids).to_string()[..12].to_owned()
}

fn freeze(snapshot: &Snapshot, asked: &Asked) -> Result<Frozen> {
    let item = snapshot.item(asked.item)?;
    let pinned = snapshot.source_of(item).map(|source| {
        let speech = snapshot.speech(source.id);
        let is_open = unsettled_speech(item, source, speech)
            .is_some_and(|(code, _)| item.waiver(code.name()).is_none());
        PinnedSource::of(item, source, speech, !is_open)
    });
    Ok(Frozen { asked: asked.clone(), evidence: evidence_digest(item)?, pinned })
}

/// How many blocked items go out, of a choice that has passed the gate.
pub(crate) fn blocked_yet_released(selection: &Selection, blocked: &Blocked) -> usize {
    if selection.if_blocked == IfBlocked::AsIs { blocked.items } else { 0 }
}

pub(crate) fn evidence_digest(item: &Item) -> Result<RawId> {
    let shown = serde_json::to_vec(&(item.source, item.evidence, &item.covers)).map_err(StoreError::from)?;
    Ok(RawId::derive(&[&shown]))
}

impl Snapshot {
    /// Oldest first, and imports before all others.
    pub fn releases(&self) -> Vec<Release> {
        let mut releases = self.records.releases.to_vec();
        releases.sort_by_key(|release| release.time_ms);
        releases
    }

    /// Those that were exported or frozen, and so have passed the checks. Oldest first.
    pub fn own_releases(&self) -> Vec<Release> {
        self.releases().into_iter().filter(|release| !release.is_import).collect()
    }

    pub fn release(&self, id: ReleaseId) -> Result<Release> {
        self.records
            .releases
            .iter()
            .find(|release| release.id == id)
            .cloned()
            .ok_or(AppError::Gone("release"))
    }

    /// By its name or its id. Of two that a merge left with one name, the newer.
    pub fn release_named(&self, name: &str) -> Result<Release> {
        let is_meant =
            |release: &Release| fold(&release.name) == fold(name) || release.id.to_string() == name;
        let found = self.releases().into_iter().rfind(is_meant);
        found.ok_or_else(|| AppError::NoSuch { what: "release", name: name.to_owned() })
    }

    /// In the order of the exported file's rows.
    pub fn release_questions(&self, id: ReleaseId) -> Result<Vec<Asked>> {
        Ok(self.frozen(id)?.into_iter().map(|frozen| frozen.asked).collect())
    }

    pub(crate) fn frozen(&self, id: ReleaseId) -> Result<Vec<Frozen>> {
        let release = self.release(id)?;
        let mut frozen = Vec::new();
        for &part in &release.parts {
            let part = self.read_file(|file| Ok(file.get::<ReleasePart>(part)?))?;
            // Someone else has undone an earlier import.
            if part.is_none() && release.is_import {
                continue;
            }
            let json = part.and_then(|part| packed::unpack(&part.packed));
            let damaged = || StoreError::Damaged(format!("the release “{}” lacks a part", release.name));
            frozen.extend(
                serde_json::from_slice::<Vec<Frozen>>(&json.ok_or_else(damaged)?)
                    .map_err(StoreError::from)?,
            );
        }
        Ok(if release.is_import { imports::latest(frozen) } else { frozen })
    }

    /// The name that a new release would get.
    pub(crate) fn free_release_name(&self, wanted: Option<&str>) -> Result<String> {
        match wanted.map(str::trim).filter(|name| !name.is_empty()) {
            Some(name) if self.releases().iter().any(|release| fold(&release.name) == fold(name)) => {
                Err(ReleaseError::NameTaken(name.to_owned()).into())
            }
            Some(name) => Ok(name.to_owned()),
            None => {
                let numbers = self.own_releases().len() + 1..;
                Ok(self.first_free_release_name(numbers.map(|number| format!("Release {number}"))))
            }
        }
    }

    fn first_free_release_name(&self, mut names: impl Iterator<Item = String>) -> String {
        let taken: HashSet<String> = self.releases().iter().map(|release| fold(&release.name)).collect();
        names.find(|name| !taken.contains(&fold(name))).unwrap_or_default()
    }
}

impl Project {
    /// Records a release and writes no files. Without a name it is numbered.
    pub fn freeze_release(
        &self,
        name: Option<&str>,
        selection: &Selection,
        arrangement: Arrangement,
    ) -> Result<Release> {
        self.snapshot()?.free_release_name(name)?;
        let (snapshot, mut warnings) = (&self.snapshot()?, Vec::new());
        let mut items = selection.candidates(snapshot, None, &mut warnings);
        let blocked = Readiness::new(snapshot, Purpose::ANY)
            .gate(&mut items, selection.if_blocked, &mut warnings)
            .passed()?;
        selection.balance(snapshot, &mut items, arrangement, &mut warnings)?;
        if items.is_empty() {
            return Err(ReleaseError::no_items(&warnings).into());
        }
        let questions = arrange(named(&items, &mut warnings), arrangement);
        let unrecorded =
            Unrecorded::new(snapshot, &questions, arrangement, blocked_yet_released(selection, &blocked))?;
        self.record_release(name, unrecorded)
    }

    /// No undo step: the files are out whatever is undone, and people mean their last edit.
    pub(crate) fn record_release(&self, name: Option<&str>, unrecorded: Unrecorded) -> Result<Release> {
        let (name, time_ms) = (self.snapshot()?.free_release_name(name)?, now_ms());
        let release = Release { name, time_ms, ..unrecorded.release };
        self.edit(&format!("Freeze “{}”", release.name), |_, edit| {
            edit.outside_undo();
            unrecorded.parts.iter().try_for_each(|part| edit.put(part).map(drop))?;
            Ok(edit.put(&release)?)
        })?;
        Ok(release)
    }
}
