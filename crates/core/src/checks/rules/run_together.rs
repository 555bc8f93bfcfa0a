//! # Terms run together
//!
//! ## What it finds
//! An option that is two or more terms with no comma between them.
//!
//! ## Why it matters
//! It reads as one unknown term, so nothing checks it against the other options.
//!
//! ## Example
//! “Hard lightTop light”.
//!
//! ## Fix
//! Needs judgement: splits it into its terms, which refinement can then ask about.

use crate::{
    checks::{Fix, Meta, RuleGroup, Severity, Subject},
    id::ChoiceId,
    text::quoted_list,
};

pub const META: Meta =
    Meta { fix, needs_terms: true, ..Meta::new(RuleGroup::Exclusivity, Severity::Warning, check) };

fn check(subject: &Subject<'_>) -> Option<String> {
    let (_, text, names) = runs(subject).into_iter().next()?;
    Some(format!("“{text}” looks like {} run together.", quoted_list(names)))
}

fn fix(subject: &Subject<'_>) -> Option<Fix> {
    let (runs, mut item) = (runs(subject), subject.item.clone());
    for (id, text, names) in &runs {
        let option = item.options.iter_mut().find(|option| option.id == *id)?;
        option.text = option.text.replacen(text, &names.join(", "), 1);
    }
    let summary = format!("Split it into {}", quoted_list(&runs.first()?.2));
    Some(Fix { summary, questions: vec![item], safe: false })
}

/// Each with its option, and the names of its terms.
fn runs<'a>(subject: &Subject<'a>) -> Vec<(ChoiceId, &'a str, Vec<&'a str>)> {
    let taxonomy = subject.taxonomy;
    let Some(category) = taxonomy.category(&subject.item.category) else { return Vec::new() };
    let mut found = Vec::new();
    for option in &subject.item.options {
        for part in taxonomy.parts(category.id, &option.text).into_iter().filter(|part| part.term.is_none()) {
            let terms = taxonomy.run_together(category.id, part.text);
            found.extend(
                terms.map(|terms| (option.id, part.text, terms.iter().map(|term| &*term.name).collect())),
            );
        }
    }
    found
}
