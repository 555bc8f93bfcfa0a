//! Refining every option set in the project.

use std::collections::BTreeMap;

use clipwright_core::{
    item::Item,
    refine::{Outcome, Policy},
    text::count,
};
use serde::Serialize;

use crate::{Project, Result, catalog::Catalog};

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Refinement {
    pub changed: usize,
    /// Items left for a person.
    pub needs_expert: usize,
    /// New items that await a person's confirmation.
    pub proposed: usize,
    pub by_category: BTreeMap<String, CategoryRefinement>,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct CategoryRefinement {
    pub changed: usize,
    pub needs_expert: usize,
}

impl Project {
    pub fn preview_refinement(&mut self, policy: Policy, seed: u32) -> Result<Refinement> {
        Ok(plan(self.catalog()?, policy, seed).0)
    }

    /// One undo step.
    pub fn refine(&mut self, policy: Policy, seed: u32) -> Result<Refinement> {
        self.edit("", |catalog, edit| {
            let (report, refined) = plan(catalog, policy, seed);
            edit.label = format!("Refine {}", count(report.changed, "item"));
            for item in &refined {
                edit.put(item)?;
            }
            Ok(report)
        })
    }
}

fn plan(catalog: &Catalog, policy: Policy, seed: u32) -> (Refinement, Vec<Item>) {
    let (mut report, mut refined) = (Refinement::default(), Vec::new());
    for item in catalog.items() {
        let Some(category) = catalog.taxonomy().category(&item.category) else { continue };
        let tally = report.by_category.entry(category.name.clone()).or_default();
        match policy.refine(item, catalog.taxonomy(), seed) {
            Outcome::Keep => {}
            Outcome::Change(item) => {
                tally.changed += 1;
                refined.push(*item);
            }
            Outcome::NeedsExpert(_) => {
                tally.needs_expert += 1;
                report.needs_expert += 1;
            }
        }
    }
    report.changed = refined.len();
    (report, refined)
}
