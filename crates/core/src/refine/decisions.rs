//! What an expert can decide about a key that the labels do not settle.

use super::{Outcome, Policy};
use crate::{
    item::Item,
    taxonomy::{Part, Taxonomy, Term},
    text::{excerpt, quoted_list},
};

/// Each in the words of its button, with the questions that it leads to.
pub fn key_decisions(item: &Item, taxonomy: &Taxonomy) -> Vec<(String, Vec<Item>)> {
    let Some(reading) = taxonomy.read(item) else { return Vec::new() };
    let parts: Vec<_> = reading.key_parts().collect();
    let keys = match parts.iter().position(|part| part.term.is_none()) {
        Some(unknown) => {
            let (category, text) = (reading.category.id, parts[unknown].text);
            let meant = taxonomy
                .run_together(category, text)
                .or_else(|| Some(vec![taxonomy.nearest(category, text)?]));
            let read_as = meant.map(|terms| (format!("Read it as {}", quoted_list(names(&terms))), terms));
            let dropped = (parts.len() > 1).then(|| (format!("Drop “{}”", excerpt(text, 40)), Vec::new()));
            let replaced = |(words, terms): (String, Vec<&Term>)| (words, replacing(&parts, unknown, &terms));
            read_as.into_iter().chain(dropped).map(replaced).collect()
        }
        None => one_of_the_rivals(&reading.labels(), taxonomy),
    };
    let decided = |(words, key): (String, String)| {
        let mut item = Item { multi_select: false, ..item.clone() };
        let first = item.keys().next().map(|option| option.id);
        item.options.retain(|option| !option.key || Some(option.id) == first);
        item.options.iter_mut().filter(|option| option.key).for_each(|option| option.text.clone_from(&key));
        match Policy::Strict.refine(&item, taxonomy, 0) {
            Outcome::Change(questions) => (words, questions),
            _ => (words, vec![item]),
        }
    };
    keys.into_iter().map(decided).collect()
}

/// For each label that has a rival in the key: the key without those rivals.
fn one_of_the_rivals(labels: &[&Term], taxonomy: &Taxonomy) -> Vec<(String, String)> {
    let only = |&kept: &&Term| {
        let (rest, rivals): (Vec<&Term>, Vec<&Term>) = labels
            .iter()
            .partition(|other| other.id == kept.id || taxonomy.contradiction(&[kept, other]).is_none());
        (!rivals.is_empty()).then(|| (format!("Only “{}”", kept.name), names(&rest).join(", ")))
    };
    labels.iter().filter_map(only).collect()
}

fn replacing(parts: &[Part<'_>], at: usize, terms: &[&Term]) -> String {
    let mut texts: Vec<_> = parts.iter().map(|part| part.text).collect();
    texts.splice(at..=at, names(terms));
    texts.join(", ")
}

fn names<'a>(terms: &[&'a Term]) -> Vec<&'a str> {
    terms.iter().map(|term| term.name.as_str()).collect()
}
