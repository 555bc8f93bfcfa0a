//! Which of one field's values stand, once copies that were changed apart have been merged.
//!
//! Changes that nothing supersedes all stand, except that a value gives way where nothing is lost by it:
//! to an equal one, to a line of changes that passed through it, and where it only undoes an edit.

use std::{
    borrow::Cow,
    cmp::Reverse,
    collections::{HashMap, HashSet, VecDeque},
};

use clipwright_core::id::OperationId;
use serde_json::Value;

use crate::{
    fields::ORDER,
    log::{Change, RecordLog},
    order,
};

pub struct LiveValue<'a> {
    pub value: Cow<'a, Value>,
    pub change: &'a Change,
}

impl<'a> From<&'a Change> for LiveValue<'a> {
    fn from(change: &'a Change) -> Self {
        Self { value: Cow::Borrowed(&change.value), change }
    }
}

/// By operation id, so that no clock decides which shows.
pub fn live_values_of<'a>(log: &'a RecordLog, field: &str) -> Vec<LiveValue<'a>> {
    let changes = &log.changes[field];
    if log.kind.is_local(field) {
        let nearest_home = |change: &&Change| (change.arrived_with, Reverse(change.operation_seq));
        return changes.iter().min_by_key(nearest_home).map(LiveValue::from).into_iter().collect();
    }
    let heads = log.heads(field);
    let never_joined = || changes.iter().all(|change| change.supersedes.len() < 2);
    if heads.iter().all(|head| head.value == heads[0].value) && never_joined() {
        return heads.into_iter().take(1).map(LiveValue::from).collect();
    }

    let family = Family(changes.iter().map(|change| (change.operation, change)).collect());
    let mut lines: Vec<Line> = family.restored(heads).into_iter().map(|head| family.line(head)).collect();
    lines.sort_by_key(|line| line.head.operation);
    let default = log.kind.defaults().get(field);
    let gives_way = |line: &Line, to: &Line| {
        let made_the_record = log.creations().any(|creation| creation.operation == line.head.operation);
        // Going back to where both started is no step past the other's edit, but a disagreement with it.
        let went_back = line.held(&to.head.value) || !made_the_record && default == Some(&to.head.value);
        let is_undone_creation = family.undoes_first_value(line.head) && !line.passes(to.head);
        to.passes(line.head)
            || to.held(&line.head.value) && !went_back && to.head.reverts.is_none() && family.is_new(line, to)
            || is_undone_creation && to.head.reverts.is_none()
    };
    let leading: Vec<&Line> =
        lines.iter().filter(|line| !lines.iter().any(|to| gives_way(line, to))).collect();
    let mut left: Vec<&Line> = Vec::new();
    for line in lines.iter().filter(|line| !leading.iter().any(|to| gives_way(line, to))) {
        if left.iter().all(|kept| kept.head.value != line.head.value) {
            left.push(line);
        }
    }
    match (left.len() > 1 && field.ends_with(ORDER)).then(|| combined_order(&left)).flatten() {
        Some(order) => vec![LiveValue { value: Cow::Owned(order), change: left[0].head }],
        None => left.into_iter().map(|line| line.head.into()).collect(),
    }
}

fn combined_order(lines: &[&Line]) -> Option<Value> {
    let mut past = lines[0].ancestors.iter().map(|ancestor| &ancestor.value);
    let base = past.find(|value| lines.iter().all(|line| line.held(value)))?;
    let sides: Option<Vec<&[Value]>> =
        lines.iter().map(|line| Some(&line.head.value.as_array()?[..])).collect();
    order::combine(base.as_array()?, &sides?).map(Value::Array)
}

/// A change, and those that led to it, nearest first. What was undone on the way is left out.
struct Line<'a> {
    head: &'a Change,
    ancestors: Vec<&'a Change>,
}

impl Line<'_> {
    fn passes(&self, change: &Change) -> bool {
        self.ancestors.iter().any(|ancestor| ancestor.operation == change.operation)
    }

    fn held(&self, value: &Value) -> bool {
        self.ancestors.iter().any(|ancestor| ancestor.value == *value)
    }
}

/// One field's changes. Nothing here recurses, since a stranger's file may hold any graph.
struct Family<'a>(HashMap<OperationId, &'a Change>);

impl<'a> Family<'a> {
    fn parents(&self, change: &Change) -> Vec<&'a Change> {
        change.supersedes.iter().filter_map(|id| self.0.get(id).copied()).collect()
    }

    fn undone_by(&self, change: &Change) -> Option<&'a Change> {
        self.0.get(&change.reverts?).copied()
    }

    fn undoes_first_value(&self, change: &Change) -> bool {
        self.undone_by(change).is_some_and(|undone| undone.supersedes.is_empty())
    }

    /// Whether `to` came by the value of `line` on its own, and not before the two parted.
    fn is_new(&self, line: &Line, to: &Line) -> bool {
        let shared: HashSet<_> = line.ancestors.iter().map(|ancestor| ancestor.operation).collect();
        to.ancestors.iter().any(|own| own.value == line.head.value && !shared.contains(&own.operation))
    }

    /// Puts in the place of each undo the changes that it went back to.
    fn restored(&self, mut waiting: Vec<&'a Change>) -> Vec<&'a Change> {
        let (mut seen, mut found) = (HashSet::new(), Vec::new());
        while let Some(change) = waiting.pop() {
            if !seen.insert(change.operation) {
                continue;
            }
            let earlier =
                self.undone_by(change).map(|undone| (self.parents(undone), undone.supersedes.len()));
            match earlier {
                Some((earlier, all))
                    if earlier.len() == all
                        && earlier.first().is_some_and(|first| first.value == change.value) =>
                {
                    waiting.extend(earlier);
                }
                _ => found.push(change),
            }
        }
        found
    }

    fn line(&self, head: &'a Change) -> Line<'a> {
        let (mut seen, mut ancestors) = (HashSet::from([head.operation]), Vec::new());
        let mut waiting = VecDeque::from([head]);
        while let Some(change) = waiting.pop_front() {
            for parent in self.restored(self.parents(change)) {
                if seen.insert(parent.operation) {
                    ancestors.push(parent);
                    waiting.push_back(parent);
                }
            }
        }
        Line { head, ancestors }
    }
}
