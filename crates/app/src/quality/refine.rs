//! Refining every option set in the project, and filling in one item's.

use std::collections::BTreeMap;

use clipwright_core::{
    item::Item,
    refine::{self, Outcome, Plan, Policy},
    text::{count, fold},
};
use serde::Serialize;

use crate::{
    Project, Result,
    items::{Comparison, compare},
    project::Snapshot,
};

const MOST_EXAMPLES: usize = 24;

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Refinement {
    pub changed: usize,
    /// Items left for a person.
    pub needs_expert: usize,
    /// New items that await a person's confirmation.
    pub proposed: usize,
    /// New items split from compound keys. The labels entail these, so they need no confirmation.
    pub added: usize,
    pub by_category: BTreeMap<String, CategoryRefinement>,
    /// The items left for a person.
    pub expert: Vec<LeftForExpert>,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct CategoryRefinement {
    pub changed: usize,
    pub needs_expert: usize,
    pub proposed: usize,
    pub added: usize,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LeftForExpert {
    pub item: String,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct RefinementPreview {
    pub report: Refinement,
    /// A change of each shape (one question, several) from each category.
    pub examples: Vec<Comparison>,
}

impl Snapshot {
    pub fn preview_refinement(&self, policy: Policy, seed: u32) -> RefinementPreview {
        let plan = plan(self, policy, seed);
        let mut examples = BTreeMap::new();
        for (item, outcome) in self.items().iter().zip(&plan.outcomes) {
            if let Outcome::Change(questions) = outcome {
                let shape = (&item.category, questions.len() > 1, questions[0].stem == item.stem);
                examples.entry(shape).or_insert((item, questions));
            }
        }
        let shown = examples
            .into_values()
            .take(MOST_EXAMPLES)
            .map(|(item, after)| compare(item, after, self.taxonomy(), self.taxonomy()));
        RefinementPreview { examples: shown.collect(), report: report(self, &plan) }
    }

    /// Saves nothing: the editor takes the result as it would typing.
    pub fn fill_distractors(&self, item: &Item) -> Result<Item> {
        Ok(refine::fill_distractors(item, self.taxonomy())?)
    }
}

impl Project {
    /// One undo step.
    pub fn refine(&self, policy: Policy, seed: u32) -> Result<Refinement> {
        let planned_on = self.snapshot()?;
        let planned = plan(&planned_on, policy, seed);
        self.edit("", |snapshot, edit| {
            // A plan that was made before someone's edit would write over it.
            let plan =
                if std::ptr::eq(snapshot, &*planned_on) { planned } else { plan(snapshot, policy, seed) };
            let report = report(snapshot, &plan);
            edit.label = match report.changed {
                0 => format!("Propose {}", count(report.proposed, "item")),
                changed => format!("Refine {}", count(changed, "item")),
            };
            let changed = plan.outcomes.iter().flat_map(|outcome| {
                if let Outcome::Change(questions) = outcome { &questions[..] } else { &[] }
            });
            for item in edit.paced(Vec::from_iter(changed.chain(&plan.proposals))) {
                edit.put(item?)?;
            }
            Ok(report)
        })
    }
}

fn plan(snapshot: &Snapshot, policy: Policy, seed: u32) -> Plan {
    policy.plan(&snapshot.items().iter().collect::<Vec<_>>(), snapshot.taxonomy(), seed)
}

fn report(snapshot: &Snapshot, plan: &Plan) -> Refinement {
    let mut report = Refinement::default();
    let mut tallies: BTreeMap<String, (&str, CategoryRefinement)> = BTreeMap::new();
    let items = snapshot.items().iter().zip(plan.outcomes.iter().map(Some));
    for (item, outcome) in items.chain(plan.proposals.iter().map(|item| (item, None))) {
        let category = snapshot.taxonomy().category(&item.category);
        if category.is_none() && outcome == Some(&Outcome::Keep) {
            continue;
        }
        let name = category.map_or(item.category.trim(), |category| &category.name);
        let (_, tally) = tallies.entry(fold(name)).or_insert((name, CategoryRefinement::default()));
        match outcome {
            None => tally.proposed += 1,
            Some(Outcome::Keep) => {}
            Some(Outcome::Change(questions)) => {
                tally.changed += 1;
                tally.added += questions.len() - 1;
            }
            Some(Outcome::NeedsExpert(reason)) => {
                tally.needs_expert += 1;
                report.expert.push(LeftForExpert { item: item.public_id(), reason: reason.clone() });
            }
        }
    }
    for (name, tally) in tallies.into_values() {
        report.changed += tally.changed;
        report.needs_expert += tally.needs_expert;
        report.proposed += tally.proposed;
        report.added += tally.added;
        report.by_category.insert(name.to_owned(), tally);
    }
    report
}
