//! A rule's documentation, read from the heading of its source file.

use std::fmt::Write;

use super::{Profile, RULES, Rule, RuleGroup};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleDoc {
    pub title: String,
    pub finds: String,
    pub why: String,
    pub example: String,
    /// Empty for a rule that offers none.
    pub fix: String,
}

impl Rule {
    pub fn doc(&self) -> RuleDoc {
        let mut doc = RuleDoc::default();
        let mut section = "";
        for line in self.source.lines().map_while(|line| line.strip_prefix("//!")).map(str::trim) {
            if let Some(heading) = line.strip_prefix("## ") {
                section = heading;
                continue;
            }
            let text = match section {
                "What it finds" => &mut doc.finds,
                "Why it matters" => &mut doc.why,
                "Example" => &mut doc.example,
                "Fix" => &mut doc.fix,
                _ => &mut doc.title,
            };
            if !text.is_empty() && !line.is_empty() {
                text.push(' ');
            }
            text.push_str(line.trim_start_matches("# "));
        }
        doc
    }
}

/// Every rule, as the Markdown that ends `docs/reference/checks.md`.
pub fn reference() -> String {
    let mut page = String::new();
    for group in [RuleGroup::Exclusivity, RuleGroup::Leaks, RuleGroup::Form] {
        let _ = write!(page, "\n## {group:?}\n");
        for rule in RULES.iter().filter(|rule| rule.meta.group == group) {
            let RuleDoc { title, finds, why, example, fix } = rule.doc();
            let profiles = if rule.meta.profiles == Profile::ALL {
                "every profile".into()
            } else {
                rule.meta.profiles.iter().map(|profile| profile.title()).collect::<Vec<_>>().join(", ")
            };
            let (name, severity) = (rule.name, rule.meta.severity);
            let _ = write!(
                page,
                "\n### {title}\n\n`{name}` · {severity:?} · {profiles}\n\n{finds} {why}\n\n- Example: {example}\n"
            );
            if !fix.is_empty() {
                let _ = writeln!(page, "- Fix: {fix}");
            }
        }
    }
    page
}
