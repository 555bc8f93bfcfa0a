//! Running the checks: on one item as it is typed, and over the project.

use std::collections::{HashMap, HashSet};

use clipwright_core::{
    checks::{
        CheckSettings, Finding, Profile, RULES, Rule, RuleGroup, Severity, Subject, Surroundings,
        UNCONFIRMED_PROPOSAL,
    },
    cue::Cue,
    id::{ItemId, RawId, SourceId},
    item::{Item, Waiver},
};
use clipwright_store::{Kind, Reader};
use rayon::prelude::*;
use serde::Serialize;

use crate::{AppError, Project, Result, catalog::Catalog};

/// Past this, reading all cues is quicker than asking for each source's.
const MANY_SOURCES: usize = 1_000;

/// One fault of one item.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LintLine {
    /// The id that people see.
    pub item: String,
    pub rule: String,
    pub severity: Severity,
    pub message: String,
}

/// A fault as the editor shows it.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LiveFinding {
    pub rule: String,
    pub title: String,
    pub severity: Severity,
    pub message: String,
    pub why: String,
    /// What the fix would do.
    pub fix: Option<String>,
    /// The reason for which it was waived.
    pub waived: Option<String>,
    pub waivable: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct RuleList {
    pub profile: Profile,
    pub rules: Vec<RuleCard>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct RuleCard {
    pub name: String,
    pub title: String,
    pub group: RuleGroup,
    pub severity: Severity,
    pub finds: String,
    pub why: String,
    pub example: String,
    pub fix: String,
    pub profiles: Vec<Profile>,
    /// Switched off for this project.
    pub off: bool,
    /// Neither switched off nor of another profile.
    pub runs: bool,
    /// How many items have the fault, and on how many more it is waived.
    pub open: usize,
    pub waived: usize,
}

/// Every item's findings, kept between calls. An edit can only affect the items that share its surroundings, so
/// only those are checked again.
#[derive(Default)]
pub(crate) struct Findings {
    revision: Option<i64>,
    by_item: HashMap<ItemId, (RawId, Vec<Finding>)>,
    /// The surroundings last asked for, at a revision: typing asks for the same ones at every key.
    nearby: Option<((RawId, i64), Surroundings)>,
}

impl Findings {
    pub fn of(&self, item: ItemId) -> &[Finding] {
        self.by_item.get(&item).map_or(&[], |(_, findings)| findings)
    }

    pub fn refresh(&mut self, catalog: &Catalog, reader: Reader<'_>) -> clipwright_store::Result<()> {
        let revision = reader.revision()?;
        let stale = match self.revision.take() {
            Some(known) if known <= revision => self.forget_touched(catalog, &reader.touched_since(known)?),
            _ => None,
        };
        if stale.is_none() {
            self.by_item.clear();
        }
        let mut groups: HashMap<RawId, Vec<&Item>> = HashMap::new();
        for item in catalog.items().iter().filter(|_| stale.as_ref().is_none_or(|stale| !stale.is_empty())) {
            let group = Surroundings::of(item);
            if stale.as_ref().is_none_or(|stale| stale.contains(&group)) {
                groups.entry(group).or_default().push(item);
            }
        }
        let mut cues: HashMap<SourceId, Vec<Cue>> = HashMap::new();
        if groups.len() > MANY_SOURCES {
            reader.all::<Cue>()?.into_iter().for_each(|cue| cues.entry(cue.source).or_default().push(cue));
        } else {
            for source in groups.values().filter_map(|items| items[0].source) {
                cues.insert(source, reader.children(source)?);
            }
        }
        let check = |(&group, items): (&RawId, &Vec<&Item>)| -> Vec<_> {
            let source = catalog.source_of(items[0]);
            let cues = items[0].source.and_then(|source| cues.get(&source)).map_or(&[][..], Vec::as_slice);
            let surroundings = Surroundings::new(source.map(|source| source.kind), items, cues);
            items
                .iter()
                .map(|item| (item.id, (group, catalog.subject(item, &surroundings).findings())))
                .collect()
        };
        self.by_item.par_extend(groups.par_iter().flat_map_iter(check));
        self.revision = Some(revision);
        Ok(())
    }

    /// The surroundings to check again; absent if anything but items has changed.
    fn forget_touched(&mut self, catalog: &Catalog, touched: &[(Kind, RawId)]) -> Option<HashSet<RawId>> {
        let mut stale = HashSet::new();
        for &(kind, id) in touched {
            match kind {
                Kind::Item => {
                    stale.extend(self.by_item.remove(&id.into()).map(|(group, _)| group));
                    stale.extend(catalog.find_item(id.into()).map(Surroundings::of));
                }
                Kind::Release | Kind::ReleasePart => {}
                Kind::Run | Kind::Replies | Kind::Verdicts | Kind::Correction => {}
                Kind::Source => drop(stale.insert(id)),
                _ => return None,
            }
        }
        Some(stale)
    }

    fn around(
        &mut self,
        item: &Item,
        catalog: &Catalog,
        reader: Reader<'_>,
    ) -> clipwright_store::Result<&Surroundings> {
        let key @ (group, _) = (Surroundings::of(item), reader.revision()?);
        let nearby = match self.nearby.take().filter(|(known, _)| *known == key) {
            Some(nearby) => nearby,
            None => {
                let same = |other: &&Item| other.source == item.source && Surroundings::of(other) == group;
                let items: Vec<_> = catalog.items().iter().filter(same).collect();
                (key, surroundings(catalog, reader, item.source, &items)?)
            }
        };
        Ok(&self.nearby.insert(nearby).1)
    }
}

pub(crate) fn surroundings(
    catalog: &Catalog,
    reader: Reader<'_>,
    source: Option<SourceId>,
    items: &[&Item],
) -> clipwright_store::Result<Surroundings> {
    let cues = source.map(|source| reader.children::<Cue>(source)).transpose()?.unwrap_or_default();
    Ok(Surroundings::new(source.and_then(|id| Some(catalog.source(id).ok()?.kind)), items, &cues))
}

impl Catalog {
    pub(crate) fn subject<'a>(&'a self, item: &'a Item, surroundings: &'a Surroundings) -> Subject<'a> {
        Subject::new(item, self.taxonomy(), self.check_settings(), surroundings)
    }
}

pub(crate) fn rule(name: &str) -> Result<&'static Rule> {
    Rule::named(name).ok_or_else(|| AppError::NoSuch { what: "check", name: name.to_owned() })
}

impl Project {
    pub(crate) fn checked(&mut self) -> Result<(&Catalog, &Findings)> {
        self.store.snapshot(|reader| {
            self.catalog.refresh(reader)?;
            self.findings.refresh(&self.catalog, reader)
        })?;
        Ok((&self.catalog, &self.findings))
    }

    /// `item` need not have been saved.
    pub(crate) fn examine<T>(
        &mut self,
        item: &Item,
        look: impl FnOnce(&Catalog, &Subject<'_>) -> T,
    ) -> Result<T> {
        Ok(self.store.snapshot(|reader| {
            self.catalog.refresh(reader)?;
            let surroundings = self.findings.around(item, &self.catalog, reader)?;
            Ok(look(&self.catalog, &self.catalog.subject(item, surroundings)))
        })?)
    }

    /// The faults that nobody has waived, in the project's order.
    pub fn lint(&mut self, only_rule: Option<&str>) -> Result<Vec<LintLine>> {
        let only_rule = only_rule.map(rule).transpose()?;
        let (catalog, findings) = self.checked()?;
        let lines = catalog.items().iter().flat_map(|item| {
            let open = findings.of(item.id).iter().filter(|finding| !finding.waived);
            open.filter(|finding| only_rule.is_none_or(|only| only.name == finding.rule.name)).map(
                |finding| LintLine {
                    item: item.public_id(),
                    rule: finding.rule.name.into(),
                    severity: finding.rule.meta.severity,
                    message: finding.message.clone(),
                },
            )
        });
        Ok(lines.collect())
    }

    pub fn check_item(&mut self, item: &Item) -> Result<Vec<LiveFinding>> {
        self.examine(item, |_, subject| {
            subject.findings().into_iter().map(|finding| live(finding, item, subject)).collect()
        })
    }

    pub fn rules(&mut self) -> Result<RuleList> {
        let (catalog, findings) = self.checked()?;
        let mut counts: HashMap<(&str, bool), usize> = HashMap::new();
        for finding in findings.by_item.values().flat_map(|(_, findings)| findings) {
            *counts.entry((finding.rule.name, finding.waived)).or_default() += 1;
        }
        let settings = catalog.check_settings();
        let card = |rule: &Rule| {
            let doc = rule.doc();
            let count = |waived| counts.get(&(rule.name, waived)).copied().unwrap_or_default();
            RuleCard {
                name: rule.name.into(),
                title: doc.title,
                group: rule.meta.group,
                severity: rule.meta.severity,
                finds: doc.finds,
                why: doc.why,
                example: doc.example,
                fix: doc.fix,
                profiles: rule.meta.profiles.into(),
                off: settings.is_off(rule),
                runs: settings.runs(rule),
                open: count(false),
                waived: count(true),
            }
        };
        Ok(RuleList { profile: settings.profile, rules: RULES.iter().map(card).collect() })
    }

    /// One undo step. `switches` are rules, each with whether it is to run.
    pub fn set_checks(&mut self, profile: Option<Profile>, switches: &[(String, bool)]) -> Result<()> {
        let label = match (profile, switches) {
            (Some(profile), []) => format!("Check by the {} profile", profile.title()),
            (None, [(name, on)]) => {
                format!("Switch {} “{}”", if *on { "on" } else { "off" }, rule(name)?.doc().title)
            }
            _ => "Change the checks".into(),
        };
        self.edit(&label, |catalog, edit| {
            let present = catalog.check_settings();
            let mut settings =
                CheckSettings { profile: profile.unwrap_or(present.profile), ..present.clone() };
            for (name, on) in switches {
                if present.is_off(rule(name)?) == *on {
                    settings.rules_off.retain(|off| off != name);
                    settings.rules_off.extend((!on).then(|| name.clone()));
                }
            }
            if settings != *present {
                edit.put(&settings)?;
            }
            Ok(())
        })
    }

    /// With no reason, takes the waiver back.
    pub fn waive(&mut self, id: ItemId, rule_name: &str, reason: Option<&str>) -> Result<()> {
        let (rule, reason) = (rule(rule_name)?, reason.map(str::trim));
        if rule.name == UNCONFIRMED_PROPOSAL {
            return Err(AppError::NotWaivable);
        }
        if reason == Some("") {
            return Err(AppError::NoReason);
        }
        let label =
            format!("{} “{}”", if reason.is_some() { "Waive" } else { "Stop waiving" }, rule.doc().title);
        self.edit(&label, |catalog, edit| {
            let mut item = catalog.item(id)?.clone();
            item.waivers.retain(|waiver| waiver.rule != rule.name);
            item.waivers
                .extend(reason.map(|reason| Waiver { rule: rule.name.into(), reason: reason.into() }));
            edit.put(&item)?;
            Ok(())
        })
    }
}

fn live(finding: Finding, item: &Item, subject: &Subject<'_>) -> LiveFinding {
    let Finding { rule, message, .. } = finding;
    let doc = rule.doc();
    LiveFinding {
        rule: rule.name.into(),
        title: doc.title,
        severity: rule.meta.severity,
        message,
        why: doc.why,
        fix: rule.fix(subject).map(|fix| fix.summary),
        waived: item.waiver(rule.name).map(|waiver| waiver.reason.clone()),
        waivable: rule.name != UNCONFIRMED_PROPOSAL,
    }
}
