//! What the audit's best blind guesser scores on the questions of a run, as they were asked.

use super::{Answer, Graded};
use crate::{
    audit::{self, Audit},
    taxonomy::Taxonomy,
};

/// Leaves out multi-select, where a guesser's one pick is no answer, and rotations, which would teach it the key.
pub fn guess(run: &Graded, seed: u32) -> Audit {
    let mut seen = std::collections::HashSet::new();
    let single = run.answers().into_iter().filter(|&Answer { row, .. }| {
        !row.multi_select && row.rotation_of.is_none() && seen.insert(&row.name)
    });
    let items: Vec<_> = single.map(|answer| answer.row.as_item(answer.mark.keys)).collect();
    audit::audit(&items.iter().collect::<Vec<_>>(), &Taxonomy::default(), seed)
}
