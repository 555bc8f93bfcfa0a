//! Building the questions that every policy writes.

use fastrand::Rng;

use crate::{
    id::RawId,
    item::{Item, MAX_OPTIONS, Origin},
    taxonomy::{Taxonomy, Term, yes_no_stem},
    text::fold,
};

/// One stream per item, so that refining it alone or with thousands of others gives the same options.
pub fn rng_for(item: &Item, seed: u32) -> Rng {
    Rng::with_seed(item.id.0.draw(&[], seed))
}

/// Offers the keys and as many of the distractors as fit.
pub fn choose_among(mut item: Item, keys: &[&Term], mut distractors: Vec<&Term>, seed: u32) -> Item {
    let mut rng = rng_for(&item, seed);
    rng.shuffle(&mut distractors);
    distractors.truncate(MAX_OPTIONS.saturating_sub(keys.len()).max(1));
    let keys = keys.iter().map(|term| (term.name.clone(), true));
    item.set_options(keys.chain(distractors.iter().map(|term| (term.name.clone(), false))));
    rng.shuffle(&mut item.options);
    item.leave_set();
    Item { refined: true, multi_select: item.multi_select || item.keys().count() > 1, ..item }
}

pub fn yes_or_no(mut item: Item, term: &Term, yes: bool, seed: u32) -> Item {
    item.stem = yes_no_stem(&item.category, &term.name);
    item.set_options([("yes".into(), yes), ("no".into(), !yes)]);
    rng_for(&item, seed).shuffle(&mut item.options);
    item.leave_set();
    Item { refined: true, multi_select: false, ..item }
}

/// In the term's own words, and held back until a shot with the other answer comes.
pub fn waiting_yes_or_no(item: Item, term: &Term, yes: bool, taxonomy: &Taxonomy, seed: u32) -> Item {
    Item { stem: taxonomy.term_question(term), held_back: true, ..yes_or_no(item, term, yes, seed) }
}

/// A new item on the same media, without options. Its ids derive from the parent's and `about`, so two people
/// who refine one benchmark get the same items.
pub fn made_from(parent: &Item, about: &str) -> Item {
    let suffix = fold(about).replace([' ', '_'], "-");
    let origin = parent.origin.as_ref().map(|origin| Origin {
        collection: origin.collection.clone(),
        id: origin.id.as_ref().map(|id| format!("{id}-{suffix}")),
    });
    // Where the file's id alone made the parent's, an import of the refined benchmark derives the same.
    let by_name = |origin: &Option<Origin>| {
        origin.as_ref().and_then(|origin| Some(Origin::item_id(&origin.collection, origin.id.as_ref()?)))
    };
    let imported = by_name(&origin).filter(|_| by_name(&parent.origin) == Some(parent.id));
    Item {
        id: imported
            .unwrap_or_else(|| RawId::derive(&[b"made from", &parent.id.0.0, suffix.as_bytes()]).into()),
        origin,
        made_from: Some(parent.id),
        from_label: None,
        options: Vec::new(),
        notes: String::new(),
        declined: Vec::new(),
        waivers: Vec::new(),
        decision: Default::default(),
        ..parent.clone()
    }
}
