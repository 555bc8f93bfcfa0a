//! RefineShot (Wu et al., arXiv 2510.02423): every option comes from the subclass of the key.
//!
//! The paper's text samples from the subclass; its published data offers all of it, and so do we, up to
//! [`MAX_OPTIONS`]. A subclass of one term has no distractors, so the item becomes a yes/no question.

use super::{Outcome, question};
use crate::{
    item::{Item, MAX_OPTIONS},
    taxonomy::{Part, Reading, Taxonomy, Term},
};

pub fn refine(item: &Item, reading: &Reading<'_>, taxonomy: &Taxonomy, seed: u32) -> Outcome {
    let [key] = item.keys().collect::<Vec<_>>()[..] else {
        return Outcome::NeedsExpert("It has several keys, so no one subclass holds the answer.".into());
    };
    Outcome::NeedsExpert(match reading.key_parts().collect::<Vec<_>>()[..] {
        [Part { term: Some(term), .. }] => {
            return rebuild(item, reading, term, taxonomy.terms_of(term.subclass), seed);
        }
        _ if reading.labels().is_empty() => {
            format!("The key “{}” is not a term of {}.", key.text, reading.category.name)
        }
        _ => format!("The key “{}” has several parts, so no one subclass holds it.", key.text),
    })
}

fn rebuild(item: &Item, reading: &Reading<'_>, key: &Term, subclass: &[Term], seed: u32) -> Outcome {
    let in_subclass = |parts: &[Part<'_>]| matches!(parts, [Part { term: Some(term), .. }] if term.subclass == key.subclass);
    if item.refined
        && !item.needs_partners()
        && item.options.len() == subclass.len().min(MAX_OPTIONS)
        && reading.options.iter().all(|(_, parts)| in_subclass(parts))
    {
        return Outcome::Keep;
    }
    let distractors: Vec<_> = subclass.iter().filter(|term| term.id != key.id).collect();
    Outcome::Change(vec![if distractors.is_empty() {
        question::yes_or_no(item.clone(), key, true, seed)
    } else {
        question::choose_among(item.clone(), &[key], distractors, seed)
    }])
}
