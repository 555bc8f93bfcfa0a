//! The queue of faulty items, and the ways to settle one.

use std::collections::{BTreeMap, HashMap, HashSet};

use clipwright_core::{
    checks::{Fix, Rule, Surroundings, UNCONFIRMED_PROPOSAL},
    id::{ItemId, RawId, SourceId},
    item::{Evidence, Item},
    refine::{Patience, find_partners},
    text::{count, excerpt, fold},
};
use serde::Serialize;

use crate::{
    AppError, Project, Result,
    items::{Comparison, compare},
    project::{Edit, Snapshot},
    quality::lint::rule,
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Queue {
    /// In the project's order.
    pub items: Vec<ItemId>,
    /// Every category with this fault, whichever was asked for, and its number of items.
    pub categories: Vec<(String, usize)>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct QueueEntry {
    pub comparison: Comparison,
    pub source: Option<SourceId>,
    pub evidence: Option<Evidence>,
    pub message: String,
    pub fix: Option<FixOffer>,
    /// Other ways to settle it, each in the words of its button.
    pub choices: Vec<String>,
    /// What the other checks say of the item.
    pub also: Vec<String>,
    pub is_proposal: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct FixOffer {
    pub summary: String,
    pub safe: bool,
    /// Its questions wait for partners, who may change their distractors.
    pub holds_back: bool,
}

/// How the items of one group divide.
#[derive(Clone, Copy, Debug, Default, Serialize, specta::Type)]
pub struct GroupFixes {
    pub safe: usize,
    pub need_judgement: usize,
    pub without_fix: usize,
}

impl Snapshot {
    pub fn queue(&self, rule_name: &str, category: Option<&str>) -> Result<Queue> {
        let rule = rule(rule_name)?;
        let findings = self.findings();
        let (mut items, mut categories) = (Vec::new(), BTreeMap::<&str, usize>::new());
        for item in self.items() {
            if findings.of(item.id).iter().any(|finding| finding.rule.name == rule.name && !finding.waived) {
                *categories.entry(&item.category).or_default() += 1;
                items.extend(category.is_none_or(|category| category == item.category).then_some(item.id));
            }
        }
        Ok(Queue {
            items,
            categories: categories.into_iter().map(|(name, items)| (name.to_owned(), items)).collect(),
        })
    }

    /// Absent once the item no longer has the fault.
    pub fn queue_entry(&self, rule_name: &str, id: ItemId) -> Result<Option<QueueEntry>> {
        let rule = rule(rule_name)?;
        let Some(item) = self.find_item(id) else { return Ok(None) };
        Ok(self.examine(item, |subject| {
            let open = subject.findings().into_iter().filter(|finding| !finding.waived);
            let (mut own, others): (Vec<_>, Vec<_>) =
                open.partition(|finding| finding.rule.name == rule.name);
            let message = own.pop()?.message;
            let fix = rule.fix(subject);
            let after = fix.as_ref().map_or(&[][..], |fix| &fix.questions);
            Some(QueueEntry {
                comparison: compare(item, after, self.taxonomy(), self.taxonomy()),
                source: item.source,
                evidence: item.evidence,
                message,
                fix: fix.map(|Fix { summary, safe, questions }| FixOffer {
                    summary,
                    safe,
                    holds_back: questions.iter().any(Item::is_held_back),
                }),
                choices: rule.choices(subject).into_iter().map(|choice| choice.summary).collect(),
                also: others.into_iter().map(|finding| finding.message).collect(),
                is_proposal: rule.name == UNCONFIRMED_PROPOSAL,
            })
        }))
    }

    pub fn group_fixes(&self, rule_name: &str, category: Option<&str>) -> Result<GroupFixes> {
        let rule = rule(rule_name)?;
        Ok(tally(&fixes(self, rule, in_category(category))))
    }
}

impl Project {
    /// One undo step.
    pub fn accept_fix(&self, rule_name: &str, id: ItemId) -> Result<()> {
        let rule = rule(rule_name)?;
        self.edit("", |snapshot, edit| {
            let item = snapshot.item(id)?;
            let (_, fix) = fixes(snapshot, rule, |other| other.id == id).pop().ok_or(AppError::NoFix)?;
            let fix = fix.ok_or(AppError::NoFix)?;
            edit.label = format!("{} in “{}”", fix.summary, excerpt(&item.stem, 40));
            apply(edit, snapshot, &[(id, &fix)], Patience::WaitForFullSet)
        })
    }

    /// One undo step. `choice` is one of the entry's, so a key that ran ahead of the screen decides nothing else.
    pub fn decide_fault(&self, rule_name: &str, id: ItemId, choice: &str) -> Result<()> {
        let rule = rule(rule_name)?;
        self.edit("", |snapshot, edit| {
            let item = snapshot.item(id)?;
            let choices =
                snapshot.examine(item, |subject| subject.finding(rule).map(|_| rule.choices(subject)));
            let fix =
                choices.into_iter().flatten().find(|fix| fix.summary == choice).ok_or(AppError::NoFix)?;
            edit.label = format!("{choice} in “{}”", excerpt(&item.stem, 40));
            apply(edit, snapshot, &[(id, &fix)], Patience::WaitForFullSet)
        })
    }

    /// One undo step. Says how the group divided before.
    pub fn accept_group(
        &self,
        rule_name: &str,
        category: Option<&str>,
        with_judgement: bool,
    ) -> Result<GroupFixes> {
        let rule = rule(rule_name)?;
        self.edit("", |snapshot, edit| {
            let fixes = fixes(snapshot, rule, in_category(category));
            let taken: Vec<_> = fixes
                .iter()
                .filter_map(|(id, fix)| Some((*id, fix.as_ref().filter(|fix| fix.safe || with_judgement)?)))
                .collect();
            edit.label = format!("Settle “{}” in {}", rule.doc().title, count(taken.len(), "item"));
            apply(edit, snapshot, &taken, Patience::TakeAnySet)?;
            Ok(tally(&fixes))
        })
    }

    /// Removes a proposal, and sees to it that refinement does not make it again.
    pub fn reject_proposal(&self, id: ItemId) -> Result<()> {
        self.edit("Reject a proposal", |snapshot, edit| {
            let proposal =
                Some(snapshot.item(id)?).filter(|item| item.proposal.is_some()).ok_or(AppError::NoFix)?;
            let parent = proposal.made_from.and_then(|parent| snapshot.find_item(parent));
            if let Some((parent, (term, _))) = parent.zip(snapshot.taxonomy().asked_term(proposal)) {
                let mut parent = parent.clone();
                parent.declined.push(term.id);
                edit.put(&parent)?;
            }
            edit.remove::<Item>(id)?;
            Ok(())
        })
    }
}

fn in_category(category: Option<&str>) -> impl Fn(&Item) -> bool {
    move |item| category.is_none_or(|category| category == item.category)
}

/// The wanted items that have this fault, each with its fix.
fn fixes(
    snapshot: &Snapshot,
    rule: &'static Rule,
    wanted: impl Fn(&Item) -> bool,
) -> Vec<(ItemId, Option<Fix>)> {
    let mut groups: HashMap<RawId, Vec<&Item>> = snapshot
        .items()
        .iter()
        .filter(|item| wanted(item))
        .map(|item| (Surroundings::of(item), Vec::new()))
        .collect();
    for item in snapshot.items() {
        groups.entry(Surroundings::of(item)).and_modify(|group| group.push(item));
    }
    let mut found = Vec::new();
    for items in groups.into_values() {
        let surroundings = snapshot.surroundings(items[0].source, &items);
        for item in items.into_iter().filter(|item| wanted(item)) {
            let subject = snapshot.subject(item, &surroundings);
            if subject.finding(rule).is_some_and(|finding| !finding.waived) {
                found.push((item.id, rule.fix(&subject)));
            }
        }
    }
    found
}

fn tally(fixes: &[(ItemId, Option<Fix>)]) -> GroupFixes {
    let having =
        |safe: Option<bool>| fixes.iter().filter(|(_, fix)| fix.as_ref().map(|fix| fix.safe) == safe).count();
    GroupFixes { safe: having(Some(true)), need_judgement: having(Some(false)), without_fix: having(None) }
}

/// Questions that the fixes hold back are offered to those that wait in their categories.
fn apply(
    edit: &mut Edit<'_>,
    snapshot: &Snapshot,
    fixes: &[(ItemId, &Fix)],
    patience: Patience,
) -> Result<()> {
    let mut questions = Vec::new();
    for &(id, fix) in fixes {
        if fix.questions.is_empty() {
            edit.remove::<Item>(id)?;
        }
        let original = snapshot.item(id)?;
        questions.extend(fix.questions.iter().map(|question| (question, original)));
    }
    let written = questions.len();
    let waiting = questions.iter().filter(|(question, _)| question.is_held_back());
    let categories: HashSet<_> = waiting.map(|(question, _)| fold(&question.category)).collect();
    let mut partnered = BTreeMap::new();
    if !categories.is_empty() {
        let replaced: HashSet<_> = questions
            .iter()
            .map(|(question, _)| question.id)
            .chain(fixes.iter().map(|(id, _)| *id))
            .collect();
        let others =
            snapshot.items().iter().filter(|item| item.needs_partners() && !replaced.contains(&item.id));
        questions.extend(
            others.filter(|item| categories.contains(&fold(&item.category))).map(|item| (item, item)),
        );
        partnered.extend(find_partners(&questions, snapshot.taxonomy(), 0, patience));
    }
    let as_fixed = (0..written).filter(|at| !partnered.contains_key(at)).map(|at| questions[at].0);
    for question in as_fixed.chain(partnered.values()) {
        edit.put(question)?;
    }
    Ok(())
}
