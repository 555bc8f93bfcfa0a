//! Refining the option sets of a project or a category, and filling in one item's.

use std::collections::{BTreeMap, HashMap, HashSet};

use clipwright_core::{
    audit::{self, Figures},
    item::Item,
    refine::{self, Outcome, Policy, Waiting},
    taxonomy::Taxonomy,
    text::{count, fold},
};
use serde::{Deserialize, Serialize};

use super::{SEED, lint::not_checked};
use crate::{
    AppError, Project, Result,
    diagnostic::{About, Code, Diagnostic},
    items::{Comparison, compare},
    project::Snapshot,
};

const MOST_EXAMPLES: usize = 24;

#[derive(Clone, Debug, Deserialize, specta::Type)]
pub struct RefineOptions {
    pub policy: Policy,
    pub seed: u32,
    /// Absent for all of them.
    pub category: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Refinement {
    /// Of the categories below, together.
    #[serde(flatten)]
    pub all: CategoryRefinement,
    pub by_category: BTreeMap<String, CategoryRefinement>,
    /// The items left for a person.
    pub expert: Vec<LeftForExpert>,
    /// What would release the items that are held back.
    pub waiting: Vec<Waiting>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct CategoryRefinement {
    pub changed: usize,
    /// Items left for a person.
    pub needs_expert: usize,
    /// Questions that wait for partners afterwards, whichever run held them back.
    pub held_back: usize,
    /// New items that await a person's confirmation.
    pub proposed: usize,
    /// New items split from compound keys. The labels entail these, so they need no confirmation.
    pub added: usize,
    /// The questions that are part of the benchmark afterwards.
    pub asked: usize,
    /// Absent where nothing is asked.
    pub before: Option<BlindScore>,
    pub after: Option<BlindScore>,
}

/// Chance depends on the number of options, so what counts is how far the best guesser is above it.
#[derive(Clone, Copy, Debug, Serialize, specta::Type)]
pub struct BlindScore {
    pub blind: f64,
    pub chance: f64,
    /// Whether it is further above than luck explains.
    pub leaks: bool,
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

struct Planned<'a> {
    /// Each item with the questions that take its place.
    changes: Vec<(&'a Item, Vec<Item>)>,
    proposals: Vec<Item>,
    report: Refinement,
}

impl Snapshot {
    pub fn preview_refinement(&self, options: &RefineOptions) -> Result<RefinementPreview> {
        let Planned { changes, report, .. } = plan(self, options)?;
        let mut examples = BTreeMap::new();
        for (item, questions) in &changes {
            let shape = (
                questions.iter().any(Item::is_held_back),
                &item.category,
                questions.len() > 1,
                questions[0].stem == item.stem,
            );
            examples.entry(shape).or_insert((item, questions));
        }
        let shown = examples
            .into_values()
            .take(MOST_EXAMPLES)
            .map(|(item, after)| compare(item, after, self.taxonomy(), self.taxonomy()));
        Ok(RefinementPreview { examples: shown.collect(), report })
    }

    /// Saves nothing: the editor takes the result as it would typing.
    pub fn fill_distractors(&self, item: &Item) -> Result<Item> {
        Ok(refine::fill_distractors(item, self.taxonomy())?)
    }
}

impl Project {
    /// One undo step.
    pub fn refine(&self, options: &RefineOptions) -> Result<Refinement> {
        let planned_on = self.snapshot()?;
        let planned = plan(&planned_on, options)?;
        self.edit("", |snapshot, edit| {
            // A plan that was made before someone's edit would write over it.
            let Planned { changes, proposals, report } =
                if std::ptr::eq(snapshot, &*planned_on) { planned } else { plan(snapshot, options)? };
            edit.label = match report.all.changed {
                0 => format!("Propose {}", count(report.all.proposed, "item")),
                changed => format!("Refine {}", count(changed, "item")),
            };
            let changed = changes.iter().flat_map(|(_, questions)| questions);
            for item in edit.paced(Vec::from_iter(changed.chain(&proposals))) {
                edit.put(item?)?;
            }
            Ok(report)
        })
    }
}

/// For readiness. A waiver lets the item go, so it is listed all the same.
pub(super) fn holding_back(item: &Item) -> Option<(Code, String)> {
    let message = || {
        format!(
            "It is held back, since alone it could be guessed. It waits for {}; refining then gives it partners.",
            refine::partner_wanted(item)
        )
    };
    (item.held_back && item.is_finished()).then(|| (Code::HeldBack, message()))
}

fn plan<'a>(snapshot: &'a Snapshot, options: &RefineOptions) -> Result<Planned<'a>> {
    let (taxonomy, wanted) = (snapshot.taxonomy(), options.category.as_deref().map(fold));
    let is_wanted = |item: &&Item| wanted.as_ref().is_none_or(|wanted| *wanted == fold(&item.category));
    let items: Vec<_> = snapshot.items().iter().filter(is_wanted).collect();
    if let Some(name) =
        options.category.as_ref().filter(|name| items.is_empty() && taxonomy.category(name).is_none())
    {
        return Err(AppError::NoSuch { what: "category", name: name.clone() });
    }
    let mut plan = options.policy.plan(&items, taxonomy, options.seed);
    let mut warnings = Vec::from_iter(not_checked(&snapshot.unchecked(items.iter().copied())));
    let items = in_affected_categories(items, &mut plan.outcomes, taxonomy);
    let (before, mut after) = rayon::join(
        || BlindScores::of(&items, taxonomy),
        || BlindScores::of(&standing(&items, &plan.outcomes), taxonomy),
    );

    let worse = if options.policy == Policy::Strict { after.worse_than(&before) } else { Vec::new() };
    if !worse.is_empty() {
        let is_worse = |item: &Item| worse.contains(&fold(&item.category));
        let outcomes = items.iter().zip(&mut plan.outcomes).filter(|(item, _)| is_worse(item));
        outcomes.for_each(|(_, outcome)| *outcome = Outcome::Keep);
        plan.proposals.retain(|proposal| !is_worse(proposal));
        after = BlindScores::of(&standing(&items, &plan.outcomes), taxonomy);
        warnings.extend(worse.iter().map(|category| {
            let message = format!(
                "“{category}” was not refined, since what would be left of it is easier to guess. See the audit, and mend its other items first."
            );
            Code::LeftAlone.about(About::Project, message)
        }));
    }
    let report = Refinement { warnings, ..report(&items, &plan, taxonomy, [&before, &after]) };
    let changes = items.into_iter().zip(plan.outcomes).filter_map(|(item, outcome)| match outcome {
        Outcome::Change(questions) => Some((item, questions)),
        _ => None,
    });
    Ok(Planned { changes: changes.collect(), proposals: plan.proposals, report })
}

/// Drops, with their outcomes, the items of categories that are not in the taxonomy and in which nothing happens.
fn in_affected_categories<'a>(
    items: Vec<&'a Item>,
    outcomes: &mut Vec<Outcome>,
    taxonomy: &Taxonomy,
) -> Vec<&'a Item> {
    let touched = items
        .iter()
        .zip(&*outcomes)
        .filter(|(item, outcome)| **outcome != Outcome::Keep || item.is_held_back());
    let known = taxonomy.categories().iter().map(|category| &category.name);
    let affected: HashSet<_> =
        touched.map(|(item, _)| &item.category).chain(known).map(|name| fold(name)).collect();
    let pairs = items.into_iter().zip(std::mem::take(outcomes));
    let (items, kept) = pairs.filter(|(item, _)| affected.contains(&fold(&item.category))).unzip();
    *outcomes = kept;
    items
}

/// The items as they stand afterwards.
fn standing<'a>(items: &[&'a Item], outcomes: &'a [Outcome]) -> Vec<&'a Item> {
    items.iter().zip(outcomes).flat_map(|(item, outcome)| outcome.questions(item)).collect()
}

struct BlindScores {
    all: Option<BlindScore>,
    /// By folded name.
    by_category: HashMap<String, BlindScore>,
}

impl BlindScores {
    fn of(items: &[&Item], taxonomy: &Taxonomy) -> Self {
        let audit = audit::audit(items, taxonomy, SEED);
        let score = |figures: &Figures| BlindScore {
            blind: figures.blind,
            chance: figures.chance,
            leaks: figures.guessers.iter().any(|guesser| guesser.leaks),
        };
        let categories =
            audit.categories.iter().map(|category| (fold(&category.name), score(&category.figures)));
        Self { all: audit.overall.as_ref().map(score), by_category: categories.collect() }
    }

    /// Sets are at chance, so this happens only where holding items back leaves guessable ones to dominate.
    fn worse_than(&self, before: &Self) -> Vec<String> {
        let lead = |score: &BlindScore| score.blind - score.chance;
        let is_worse = |(name, after): &(&String, &BlindScore)| {
            after.leaks && before.by_category.get(*name).is_some_and(|before| lead(after) > lead(before))
        };
        let mut names: Vec<_> =
            self.by_category.iter().filter(is_worse).map(|(name, _)| name.clone()).collect();
        names.sort();
        names
    }
}

fn report(
    items: &[&Item],
    plan: &refine::Plan,
    taxonomy: &Taxonomy,
    [before, after]: [&BlindScores; 2],
) -> Refinement {
    let mut report = Refinement {
        all: CategoryRefinement { before: before.all, after: after.all, ..CategoryRefinement::default() },
        waiting: refine::waiting(&standing(items, &plan.outcomes)),
        ..Refinement::default()
    };
    let mut tallies: BTreeMap<String, (&str, CategoryRefinement)> = BTreeMap::new();
    let outcomes = items.iter().copied().zip(plan.outcomes.iter().map(Some));
    for (item, outcome) in outcomes.chain(plan.proposals.iter().map(|item| (item, None))) {
        let (_, tally) =
            tallies.entry(fold(&item.category)).or_insert((item.category.trim(), Default::default()));
        tally.add(item, outcome);
        report.all.add(item, outcome);
        if let Some(Outcome::NeedsExpert(reason)) = outcome {
            report.expert.push(LeftForExpert { item: item.public_id(), reason: reason.clone() });
        }
    }
    for (folded, (name, tally)) in tallies {
        let [before, after] = [before, after].map(|scores| scores.by_category.get(&folded).copied());
        let name = taxonomy.category(name).map_or(name, |category| &category.name);
        report.by_category.insert(name.to_owned(), CategoryRefinement { before, after, ..tally });
    }
    report
}

impl CategoryRefinement {
    /// A proposal has no outcome.
    fn add(&mut self, item: &Item, outcome: Option<&Outcome>) {
        match outcome {
            None => self.proposed += 1,
            Some(Outcome::Keep) => {}
            Some(Outcome::Change(questions)) => {
                self.changed += 1;
                self.added += questions.len() - 1;
            }
            Some(Outcome::NeedsExpert(_)) => self.needs_expert += 1,
        }
        for question in outcome.into_iter().flat_map(|outcome| outcome.questions(item)) {
            self.held_back += usize::from(question.is_held_back());
            self.asked += usize::from(question.is_askable());
        }
    }
}
