//! RefineShot (Wu et al., arXiv 2510.02423): every option comes from the subclass of the key.
//!
//! The paper's text samples from the subclass; its published data offers all of it, and so do we, up to
//! [`MAX_OPTIONS`]. A subclass of one term has no distractors, so the item becomes a yes/no question.

use fastrand::Rng;

use super::Outcome;
use crate::{
    id::RawId,
    item::{Choice, Item, MAX_OPTIONS},
    taxonomy::{Taxonomy, Term},
    text::fold,
};

pub fn refine(item: &Item, taxonomy: &Taxonomy, seed: u32) -> Outcome {
    let Some(category) = taxonomy.category(&item.category).filter(|_| !item.is_draft()) else {
        return Outcome::Keep;
    };
    let names_a_term =
        |option: &Choice| taxonomy.parts(category.id, &option.text).iter().any(|part| part.term.is_some());
    if !item.options.iter().any(names_a_term) {
        return Outcome::Keep;
    }
    let [key] = item.keys().collect::<Vec<_>>()[..] else {
        return Outcome::NeedsExpert("It has several keys, so no one subclass holds the answer.".into());
    };
    match taxonomy.term(category.id, &key.text) {
        Some(term) => rebuild(item, term, taxonomy.terms_of(term.subclass), seed),
        None if names_a_term(key) => Outcome::NeedsExpert(format!(
            "The key “{}” has several parts, so no one subclass holds it.",
            key.text
        )),
        None => Outcome::NeedsExpert(format!("The key “{}” is not a term of {}.", key.text, category.name)),
    }
}

fn rebuild(item: &Item, key: &Term, subclass: &[Term], seed: u32) -> Outcome {
    let in_subclass = |option: &Choice| subclass.iter().any(|term| fold(&term.name) == fold(&option.text));
    if item.refined
        && item.options.len() == subclass.len().min(MAX_OPTIONS)
        && item.options.iter().all(in_subclass)
    {
        return Outcome::Keep;
    }
    let mut rng = rng_for(item, seed);
    let mut refined = Item { refined: true, ..item.clone() };
    if subclass.len() == 1 {
        refined.stem = format!("Is the {} of this shot {}?", item.category.trim(), key.name);
        refined.set_options([("yes".into(), true), ("no".into(), false)]);
        refined.multi_select = false;
    } else {
        let mut distractors: Vec<_> = subclass.iter().filter(|term| term.id != key.id).collect();
        rng.shuffle(&mut distractors);
        let terms = std::iter::once(key).chain(distractors).take(MAX_OPTIONS);
        refined.set_options(terms.map(|term| (term.name.clone(), term.id == key.id)));
    }
    rng.shuffle(&mut refined.options);
    Outcome::Change(Box::new(refined))
}

/// One stream per item, so that refining it alone or with thousands of others gives the same order.
fn rng_for(item: &Item, seed: u32) -> Rng {
    let bits = RawId::derive(&[&item.id.0.0, &seed.to_le_bytes()]);
    Rng::with_seed(u128::from_le_bytes(bits.0) as u64)
}
