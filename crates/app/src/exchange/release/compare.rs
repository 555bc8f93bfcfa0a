//! What changed between two releases.

use std::collections::BTreeMap;

use clipwright_core::{
    id::ReleaseId,
    release::{Change, Difference, Release, changes},
    text::count,
};
use serde::Serialize;

use crate::{Result, project::Snapshot};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ReleaseChanges {
    pub added: usize,
    pub removed: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// How many items have each difference.
    pub by_difference: Vec<(Difference, usize)>,
    /// How the two exports were set up differently, a line each.
    pub settings: Vec<String>,
    pub changes: Vec<Change>,
    pub summary: String,
}

impl Snapshot {
    /// Counts every change, and lists the first `most` of those with the difference `only`.
    pub fn compare_releases(
        &self,
        (before, after): (ReleaseId, ReleaseId),
        only: Option<Difference>,
        most: usize,
    ) -> Result<ReleaseChanges> {
        let mut changes = changes(&self.frozen(before)?, &self.frozen(after)?);
        let (before, after) = (self.release(before)?, self.release(after)?);
        let mut tally: BTreeMap<Difference, usize> = BTreeMap::new();
        for &difference in changes.iter().flat_map(|change| &change.differences) {
            *tally.entry(difference).or_default() += 1;
        }
        let [added, removed] =
            [Difference::Added, Difference::Removed].map(|kind| tally.get(&kind).copied().unwrap_or(0));
        let changed = changes.len() - added - removed;
        let unchanged = after.items.saturating_sub(added + changed);
        changes.retain(|change| only.is_none_or(|only| change.differences.contains(&only)));
        changes.truncate(most);

        let pairs = settings(&before).into_iter().zip(settings(&after)).filter(|(old, new)| old != new);
        Ok(ReleaseChanges {
            summary: format!(
                "{} added, {removed} removed, {changed} changed, {unchanged} unchanged.",
                count(added, "item")
            ),
            added,
            removed,
            changed,
            unchanged,
            by_difference: tally.into_iter().collect(),
            settings: pairs.map(|((what, old), (_, new))| format!("{what}: {old} → {new}")).collect(),
            changes,
        })
    }
}

fn settings(release: &Release) -> [(&'static str, String); 5] {
    let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".into());
    let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
    [
        ("Format", or_none(release.format.clone())),
        ("Evidence", or_none(release.evidence.clone())),
        ("Seed", or_none(release.arrangement.seed.map(|seed| seed.to_string()))),
        ("Rotations", switch(release.arrangement.circular)),
        ("Irrelevant option", switch(release.arrangement.irrelevant_option)),
    ]
}
