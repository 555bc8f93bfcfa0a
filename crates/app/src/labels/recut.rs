//! Keeping labels and their questions on their shots when a cut is corrected.

use std::collections::HashMap;

use clipwright_core::{
    cuts,
    id::SourceId,
    shot_labels::{Recut, ShotLabel, group_by_shot},
    shots::ShotList,
    source::Source,
    time::Span,
};

use super::questions;
use crate::{
    Result,
    project::{Edit, Snapshot},
};

impl Snapshot {
    /// What [`follow_cuts`] needs, if there is anything to follow. Labels are of the default stream's shots.
    pub(crate) fn shots_with_labels(&self, source: SourceId) -> Result<Option<ShotList>> {
        let has_labels = !self.records.labels.of(source).is_empty();
        has_labels.then(|| self.shots(source, None, &())).transpose()
    }
}

/// For the undo step that gave `source` its corrections. Where two shots become one, labels that differ both stay,
/// in dispute.
pub(crate) fn follow_cuts(
    snapshot: &Snapshot,
    edit: &mut Edit<'_>,
    source: &Source,
    before: &ShotList,
) -> Result<()> {
    let recut = recut(source, before);
    let (mut labels, mut said) = (Vec::new(), HashMap::new());
    for label in snapshot.records.labels.of(source.id) {
        let moved = ShotLabel { span: recut.moved(label.span), ..label.clone() };
        let saying = (moved.span, label.subclass, &label.answer, label.labeller, label.settles);
        if said.insert(saying, label.span).is_some_and(|twin| twin != label.span) {
            edit.remove::<ShotLabel>(label.id)?;
            continue;
        }
        if moved.span != label.span {
            edit.put(&moved)?;
        }
        labels.push(moved);
    }
    let mut asking = snapshot.asking();
    let items = snapshot.items().on_source(source.id).filter(|_| snapshot.has_all_labels());
    asking.follow(items, &group_by_shot(labels), |span| recut.moved(span));
    questions::apply(edit, &asking.finish(snapshot.items())).map(drop)
}

fn recut(source: &Source, before: &ShotList) -> Recut {
    let spans: Vec<Span> = before.shots.iter().map(|shot| shot.span).collect();
    let ends = spans.iter().map(|span| span.end_ns).chain(before.transitions.iter().map(|last| last.end_ns));
    let transitions = cuts::corrected(&before.transitions, &source.cut_edits, before.stream);
    Recut::between(&spans, &cuts::shots_between(&transitions, ends.max().unwrap_or(0)))
}
