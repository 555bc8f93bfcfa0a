//! One question for each dimension that the key names, with no distractor that the labels could make true.

use super::{Outcome, question};
use crate::{
    item::Item,
    taxonomy::{Part, Reading, Subclass, Taxonomy, Term},
    text::excerpt,
};

pub fn refine(item: &Item, reading: &Reading<'_>, taxonomy: &Taxonomy, seed: u32) -> Outcome {
    match expert_reason(item, reading, taxonomy) {
        Some(reason) => Outcome::NeedsExpert(reason),
        None if is_settled(item, reading, taxonomy) => Outcome::Keep,
        None => Outcome::Change(split(item, &reading.labels(), taxonomy, seed)),
    }
}

/// Why the labels do not decide what this item should ask, if they do not.
pub fn expert_reason(item: &Item, reading: &Reading<'_>, taxonomy: &Taxonomy) -> Option<String> {
    let (labels, category) = (reading.labels(), &reading.category.name);
    if let Some(unknown) = reading.key_parts().find(|part| part.term.is_none()) {
        return Some(format!("“{}”, in the key, is not a term of {category}.", excerpt(unknown.text, 60)));
    }
    if labels.is_empty() {
        return Some(format!("The key is not a term of {category}."));
    }
    let (one, other) = taxonomy.contradiction(&labels).filter(|_| !is_settled(item, reading, taxonomy))?;
    let subclass = taxonomy.subclass_of(one).label();
    Some(format!("The key makes both “{}” and “{}” true, but {subclass} is exclusive.", one.name, other.name))
}

/// Several keys among one subclass's terms are a person's own decision that those go together.
fn is_settled(item: &Item, reading: &Reading<'_>, taxonomy: &Taxonomy) -> bool {
    (item.refined || item.keys().count() > 1) && is_sound(reading, &reading.labels(), taxonomy)
}

/// For an expert who finds that rival terms really are both in the shot: they become the keys of a multi-select
/// question. Absent if the key holds something that is not a term.
pub fn split_keeping_every_label(item: &Item, taxonomy: &Taxonomy, seed: u32) -> Option<Vec<Item>> {
    let reading = taxonomy.read(item)?;
    let labels = reading.labels();
    let understood = !labels.is_empty() && reading.key_parts().all(|part| part.term.is_some());
    understood.then(|| split(item, &labels, taxonomy, seed))
}

/// Each option is a different term of one subclass, and no distractor overlaps a key.
fn is_sound(reading: &Reading<'_>, labels: &[&Term], taxonomy: &Taxonomy) -> bool {
    let mut seen = Vec::new();
    reading.options.iter().all(|(option, parts)| {
        let [Part { term: Some(term), .. }] = parts[..] else { return false };
        let fresh = !seen.contains(&term.id);
        seen.push(term.id);
        fresh
            && term.subclass == labels[0].subclass
            && (option.key || is_surely_wrong(term, labels, taxonomy))
    })
}

pub(super) fn is_surely_wrong(term: &Term, labels: &[&Term], taxonomy: &Taxonomy) -> bool {
    !labels.iter().any(|label| taxonomy.overlap(label, term))
}

enum Question<'a> {
    Choice { subclass: &'a Subclass, keys: Vec<&'a Term>, distractors: Vec<&'a Term> },
    Yes(&'a Term),
}

fn split(item: &Item, labels: &[&Term], taxonomy: &Taxonomy, seed: u32) -> Vec<Item> {
    let mut questions = Vec::new();
    for subclass in taxonomy.subclasses_of(taxonomy.subclass_of(labels[0]).category) {
        let keys: Vec<_> = labels.iter().copied().filter(|label| label.subclass == subclass.id).collect();
        if keys.is_empty() {
            continue;
        }
        let others = taxonomy.terms_of(subclass.id).iter();
        let distractors: Vec<_> = others.filter(|term| is_surely_wrong(term, labels, taxonomy)).collect();
        if distractors.is_empty() {
            questions.extend(keys.into_iter().map(Question::Yes));
        } else {
            questions.push(Question::Choice { subclass, keys, distractors });
        }
    }
    // The item itself keeps its place as a choice where there is one.
    questions.sort_by_key(|question| matches!(question, Question::Yes(_)));
    let several = questions.len() > 1;
    let build = |(at, question): (usize, Question<'_>)| {
        let base = |about: &str| if at == 0 { item.clone() } else { question::made_from(item, about) };
        match question {
            Question::Yes(term) => question::yes_or_no(base(&term.name), term, true, seed),
            Question::Choice { subclass, keys, distractors } => {
                let mut base = base(&subclass.name);
                if several {
                    base.stem = format!("{} ({})", item.stem.trim_end(), subclass.label());
                    base.multi_select = false;
                }
                question::choose_among(base, &keys, distractors, seed)
            }
        }
    };
    questions.into_iter().enumerate().map(build).collect()
}
