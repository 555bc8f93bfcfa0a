//! The lead's page: where the project stands, and what to do next.

use std::collections::BTreeMap;

use clipwright_core::{
    id::SourceId,
    item::Item,
    review::{Status, Verdict},
    source::{Source, Vetting},
    target::Target,
    text::{count, fold},
};
use serde::{Deserialize, Serialize};

use super::{OutcomeFilter, PersonProgress};
use crate::{
    Project, Result,
    diagnostic::Code,
    items::ItemState,
    project::Snapshot,
    quality::{BlockGroup, Purpose, Readiness},
    user::Whereabouts,
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Overview {
    pub next: NextStep,
    /// Groups that may overlap, each with its title.
    pub sources: Vec<(String, Vec<SourceId>)>,
    pub categories: Vec<CategoryProgress>,
    pub people: Vec<PersonProgress>,
    pub blocks: Vec<BlockGroup>,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct CategoryProgress {
    /// Empty for the items that have none.
    pub name: String,
    /// How many ready items are wanted.
    pub target: Option<u32>,
    pub states: BTreeMap<ItemState, usize>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct NextStep {
    pub title: String,
    pub detail: String,
    pub place: NextPlace,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum NextPlace {
    Library,
    Conflicts,
    Items(Among),
    Decide,
    Merge,
    Draw,
    Export,
}

/// The items behind a figure. People go by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Among {
    /// The name of a code.
    BlockedBy(String),
    WrittenBy(String),
    ToMendBy(String),
    ToRateBy(String),
}

impl Among {
    pub(crate) fn test<'a>(&'a self, snapshot: &'a Snapshot) -> impl Fn(&Item) -> bool + 'a {
        // The overview has read the authors, and reported any failure to.
        let (reviewing, readiness) = (snapshot.reviewing().ok(), Readiness::new(snapshot, Purpose::ANY));
        move |item| match (self, &reviewing) {
            (Self::BlockedBy(code), _) => {
                item.is_askable()
                    && !item.set_aside
                    && readiness.open_blocks(item).iter().any(|block| block.code.name() == code)
            }
            (Self::ToRateBy(name), _) => {
                snapshot.review().waits_for(item).iter().any(|own| fold(own) == fold(name))
            }
            (Self::WrittenBy(name), Some(reviewing)) => reviewing.is_by_name(item, name),
            (Self::ToMendBy(name), Some(reviewing)) => {
                reviewing.is_by_name(item, name) && reviewing.came_back(item)
            }
            (_, None) => false,
        }
    }
}

impl CategoryProgress {
    pub fn count(&self, state: ItemState) -> usize {
        self.states.get(&state).copied().unwrap_or_default()
    }
}

impl Snapshot {
    pub fn overview(&self) -> Result<Overview> {
        let (categories, people, blocks) = (self.category_progress(), self.people()?, self.blocked().groups);
        let next = self.next_step(&categories, &people, &blocks)?;
        Ok(Overview { next, sources: self.source_groups(), categories, people, blocks })
    }

    fn source_groups(&self) -> Vec<(String, Vec<SourceId>)> {
        let gate = self.permission().gate();
        let group = |title: &str, test: &dyn Fn(&Source) -> bool| {
            (title.to_owned(), self.sources().filter(|source| test(source)).map(|source| source.id).collect())
        };
        vec![
            group("All", &|_| true),
            group("Admitted", &|source| source.vetting == Vetting::Admitted),
            group("Not vetted", &|source| source.vetting == Vetting::Candidate),
            group("Rejected", &|source| source.vetting == Vetting::Rejected),
            group("With no item", &|source| self.items().on_source(source.id).next().is_none()),
            group("Missing", &|source| gate.whereabouts(source) == Whereabouts::Missing),
        ]
    }

    fn category_progress(&self) -> Vec<CategoryProgress> {
        let (states, mut categories) = (self.table.states(self), BTreeMap::new());
        fn named<'a>(
            all: &'a mut BTreeMap<String, CategoryProgress>,
            name: &str,
        ) -> &'a mut CategoryProgress {
            all.entry(fold(name))
                .or_insert_with(|| CategoryProgress { name: name.into(), ..CategoryProgress::default() })
        }
        for item in self.items() {
            *named(&mut categories, &item.category).states.entry(states[&item.id]).or_default() += 1;
        }
        for target in self.records.targets.iter() {
            named(&mut categories, &target.category).target = Some(target.items);
        }
        categories.into_values().collect()
    }

    /// What stands in the way of everything else comes first, then what only the lead can do.
    fn next_step(
        &self,
        categories: &[CategoryProgress],
        people: &[PersonProgress],
        blocks: &[BlockGroup],
    ) -> Result<NextStep> {
        let step = |title: String, detail: &str, place| Ok(NextStep { title, detail: detail.into(), place });
        let items = |number| count(number, "item");
        if self.items().is_empty() {
            return match self.sources().next() {
                None => step("Add some footage".into(), "Or import a benchmark.", NextPlace::Library),
                Some(_) => {
                    step("Write the first item".into(), "Open a source, and press N.", NextPlace::Library)
                }
            };
        }
        if let Some(block) = blocks.iter().find(|block| block.code == Code::Conflict) {
            let title = format!("Settle the conflicts in {}", items(block.items));
            return step(title, "Two people changed them in different ways.", NextPlace::Conflicts);
        }
        let undecided = self.outcome_rows(OutcomeFilter::Undecided)?;
        let passed = undecided.iter().filter(|row| row.has_passed).count();
        let failed = undecided.iter().filter(|row| row.verdict > Some(Verdict::Passed)).count();
        if passed > 0 {
            return step(
                format!("Accept {} that passed", items(passed)),
                "Each meets the rubric's rule.",
                NextPlace::Decide,
            );
        }
        if failed > 0 {
            let detail = "Mend or reject each, or hand it to its author.";
            return step(format!("Decide on {} that did not pass", items(failed)), detail, NextPlace::Decide);
        }
        let faults = blocks.iter().filter(|block| block.code != Code::NotAccepted);
        if let Some(block) = faults.max_by_key(|block| block.items) {
            let among = Among::BlockedBy(block.code.name().into());
            return step(
                format!("Mend {}", items(block.items)),
                &format!("{}.", block.title),
                NextPlace::Items(among),
            );
        }
        let review = self.review();
        let is_due = |item: &&Item| self.uses_review() && review.can_be_drawn(item);
        let (mended, unrated): (Vec<_>, Vec<_>) =
            self.items().iter().filter(is_due).partition(|item| review.is_mended(item));
        if !mended.is_empty() {
            let detail = format!("It brings back {} for rating, now mended.", items(mended.len()));
            return step("Draw the next round".into(), &detail, NextPlace::Draw);
        }
        let owing = people.iter().filter(|person| person.waiting > 0).map(|person| person.name.as_str());
        if let names @ [_, ..] = &owing.collect::<Vec<_>>()[..] {
            let detail = "Hand out their packets, and merge the files that come back.";
            return step(format!("Collect the ratings of {}", names.join(", ")), detail, NextPlace::Merge);
        }
        if !unrated.is_empty() {
            return step(
                "Draw a round".into(),
                &format!("Nobody has rated {}.", items(unrated.len())),
                NextPlace::Draw,
            );
        }
        let shortfall = |one: &CategoryProgress| {
            (one.target.unwrap_or(0) as usize).saturating_sub(one.count(ItemState::Ready))
        };
        if let Some(short) =
            categories.iter().max_by_key(|one| shortfall(one)).filter(|one| shortfall(one) > 0)
        {
            let title = format!("Write {} for “{}”", count(shortfall(short), "more item"), short.name);
            return step(title, "It is furthest from its target.", NextPlace::Library);
        }
        let is_reviewed = self.items().iter().any(|item| item.status() == Status::Accepted);
        match categories.iter().map(|category| category.count(ItemState::Ready)).sum() {
            0 => step("Finish an item".into(), "None is ready yet.", NextPlace::Library),
            ready if is_reviewed => {
                step(format!("Export {}", items(ready)), "Nothing blocks a release.", NextPlace::Export)
            }
            ready => {
                let detail = "Nothing blocks a release, but nobody has reviewed them. Draw a round if others can help.";
                step(format!("Export {}", items(ready)), detail, NextPlace::Export)
            }
        }
    }
}

impl Project {
    /// 0 removes the target.
    pub fn set_target(&self, category: &str, items: u32) -> Result<()> {
        let target = Target::new(category, items);
        self.edit("Set a target", |_, edit| {
            Ok(if items == 0 { edit.remove::<Target>(target.id) } else { edit.put(&target) }.map(drop)?)
        })
    }
}
