//! Running the checks: on one item as it is typed, and over the project.

use std::collections::{BTreeMap, HashMap};

use clipwright_core::{
    checks::{
        CheckSettings, Finding, Profile, RULES, Rule, RuleGroup, SAME_MEANING, Severity, Subject,
        UNCONFIRMED_PROPOSAL,
    },
    id::ItemId,
    item::{Item, Waiver},
    text::{count, fold, quoted_list},
};
use serde::Serialize;

use crate::{
    AppError, Project, Result,
    diagnostic::{About, Code, Diagnostic},
    project::Snapshot,
    quality::{Purpose, Readiness, is_waivable, meaning::MeaningUnchecked},
};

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
    pub meaning_not_checked: MeaningUnchecked,
    pub rules: Vec<RuleCard>,
    /// See [`Snapshot::unchecked`].
    pub not_checked: Vec<(String, usize)>,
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
    /// How many items it can say nothing of.
    pub unchecked: usize,
}

pub(crate) fn rule(name: &str) -> Result<&'static Rule> {
    Rule::named(name).ok_or_else(|| AppError::NoSuch { what: "check", name: name.to_owned() })
}

impl Snapshot {
    /// The faults that nobody has waived, in the project's order.
    pub fn lint(&self, only_rule: Option<&str>) -> Result<Vec<LintLine>> {
        let only_rule = only_rule.map(rule).transpose()?;
        let findings = self.findings();
        let lines = self.items().iter().flat_map(|item| {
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

    pub fn check_item(&self, item: &Item) -> Vec<LiveFinding> {
        self.examine(item, |subject| {
            subject.findings().into_iter().map(|finding| live(finding, item, subject)).collect()
        })
    }

    pub fn rules(&self) -> RuleList {
        let meaning_not_checked = self.meaning_unchecked(self.items());
        let findings = self.findings();
        let mut counts: HashMap<(&str, bool), usize> = HashMap::new();
        for finding in findings.all() {
            *counts.entry((finding.rule.name, finding.waived)).or_default() += 1;
        }
        let settings = self.check_settings();
        let not_checked = self.unchecked(self.items());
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
                unchecked: if rule.meta.needs_terms {
                    not_checked.iter().map(|(_, items)| items).sum()
                } else if rule.name == SAME_MEANING {
                    meaning_not_checked.items
                } else {
                    0
                },
            }
        };
        RuleList {
            profile: settings.profile,
            rules: RULES.iter().map(card).collect(),
            not_checked,
            meaning_not_checked,
        }
    }

    /// The categories that the taxonomy has no terms for, each with its number of items. Nothing says whether their
    /// options exclude each other.
    pub(crate) fn unchecked<'a>(&self, items: impl IntoIterator<Item = &'a Item>) -> Vec<(String, usize)> {
        let mut spellings: BTreeMap<&str, usize> = BTreeMap::new();
        items.into_iter().for_each(|item| *spellings.entry(item.category.trim()).or_default() += 1);
        let mut categories = BTreeMap::new();
        for (name, items) in spellings.into_iter().filter(|(name, _)| !self.taxonomy().covers(name)) {
            categories.entry(fold(name)).or_insert_with(|| (name.to_owned(), 0)).1 += items;
        }
        categories.into_values().collect()
    }

    pub fn unchecked_warning(&self) -> Option<Diagnostic> {
        not_checked(&self.unchecked(self.items()))
    }
}

impl Project {
    /// One undo step. `switches` are rules, each with whether it is to run.
    pub fn set_checks(&self, profile: Option<Profile>, switches: &[(String, bool)]) -> Result<()> {
        let label = match (profile, switches) {
            (Some(profile), []) => format!("Check by the {} profile", profile.title()),
            (None, [(name, on)]) => {
                format!("Switch {} “{}”", if *on { "on" } else { "off" }, rule(name)?.doc().title)
            }
            _ => "Change the checks".into(),
        };
        self.edit(&label, |snapshot, edit| {
            let present = snapshot.check_settings();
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

    /// `name` is a check's, or that of something else that blocks items; with none, all that blocks this one.
    /// With no reason, takes the waiver back. Gives what it waived.
    pub fn waive(&self, id: ItemId, name: Option<&str>, reason: Option<&str>) -> Result<Vec<Code>> {
        let (snapshot, reason) = (self.snapshot()?, reason.map(str::trim));
        let item = snapshot.item(id)?;
        let codes: Vec<Code> = match (name, reason) {
            (Some(name), _) => {
                vec![Code::named(name).ok_or_else(|| AppError::NoSuch { what: "check", name: name.into() })?]
            }
            (None, Some(_)) => Readiness::new(&snapshot, Purpose::EVIDENCE)
                .open_blocks(item)
                .iter()
                .map(|block| block.code)
                // It blocks nothing, and letting it go has to be meant.
                .filter(|code| *code != Code::HeldBack)
                .collect(),
            (None, None) => item.waivers.iter().filter_map(|waiver| Code::named(&waiver.rule)).collect(),
        };
        let is_firm = |code: &&Code| match code {
            Code::Check(name) => *name == UNCONFIRMED_PROPOSAL,
            _ => !is_waivable(**code),
        };
        if let Some(code) = codes.iter().find(is_firm) {
            return Err(AppError::NotWaivable(code.title()));
        }
        if codes.is_empty() || reason == Some("") {
            return Err(if codes.is_empty() { AppError::NothingToWaive } else { AppError::NoReason });
        }
        let verb = if reason.is_some() { "Waive" } else { "Stop waiving" };
        self.edit(
            &format!("{verb} {}", quoted_list(codes.iter().map(|code| code.title()))),
            |snapshot, edit| {
                let mut item = snapshot.item(id)?.clone();
                for name in codes.iter().map(|code| code.name()) {
                    item.waivers.retain(|waiver| waiver.rule != name);
                    item.waivers
                        .extend(reason.map(|reason| Waiver { rule: name.into(), reason: reason.into() }));
                }
                Ok(edit.put(&item)?)
            },
        )?;
        Ok(codes)
    }
}

pub(super) fn not_checked(categories: &[(String, usize)]) -> Option<Diagnostic> {
    const MOST_NAMED: usize = 8;
    let items = categories.iter().map(|(_, items)| items).sum();
    let names = categories.iter().map(|(name, _)| if name.is_empty() { "no category" } else { name });
    let lead = if categories.len() > MOST_NAMED { "categories such as " } else { "" };
    let message = format!(
        "Not checked against the taxonomy: {}, since it has no terms for {lead}{}.",
        count(items, "item"),
        quoted_list(names.take(MOST_NAMED))
    );
    (items > 0).then(|| Code::NotChecked.about(About::Project, message))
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
