//! Each source's labels, by shot.

use std::{collections::BTreeMap, sync::Arc};

use clipwright_core::{
    id::SourceId,
    shot_labels::{LabelledShot, ShotLabel, group_by_shot},
};

use crate::{
    Result,
    project::{Changes, Grouped},
};

#[derive(Clone, Default)]
pub(crate) struct LabelIndex {
    labels: Grouped<ShotLabel>,
    /// Of the sources that have labels.
    shots: Arc<BTreeMap<SourceId, Arc<Vec<LabelledShot>>>>,
}

impl LabelIndex {
    /// Gives the sources whose labels have changed.
    pub fn follow(&mut self, changes: &Changes<'_>) -> Result<Vec<SourceId>> {
        let changed = self.labels.follow(changes, |label| label.source.0, |label| label.span)?;
        for &source in &changed {
            let shots = Arc::make_mut(&mut self.shots);
            match self.labels.of(source) {
                [] => shots.remove(&source.into()),
                labels => shots.insert(source.into(), Arc::new(group_by_shot(labels.to_vec()))),
            };
        }
        Ok(changed.into_iter().map(SourceId).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.shots.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = &ShotLabel> {
        self.labels.all()
    }

    pub fn of(&self, source: SourceId) -> &[ShotLabel] {
        self.labels.of(source)
    }

    pub fn shots_of(&self, source: SourceId) -> &[LabelledShot] {
        self.shots.get(&source).map_or(&[], |shots| shots)
    }

    pub fn all_shots(&self) -> impl Iterator<Item = &LabelledShot> {
        self.shots.values().flat_map(|shots| shots.iter())
    }
}
