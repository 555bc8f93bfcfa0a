//! Making items from labels, and keeping them in step. Their options are the sets that refining forms.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{Claim, Claims, LabelledShot, WHOLE, find_shot};
use crate::{
    id::{ItemId, RawId, SourceId, TermId},
    item::{Evidence, HELD_BACK, Item},
    refine::{self, Patience},
    taxonomy::{Taxonomy, Term, yes_no_key},
    text::fold,
    time::Span,
};

/// Two people who ask about the same labels get the same items.
const SEED: u32 = 0;

/// What an item was made from, and as what, so that a person's edits to it can be told.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct FromLabel {
    /// The shot.
    pub span: Span,
    /// As in [`Claim`].
    pub term: TermId,
    pub holds: Option<bool>,
    /// The options that it was given, sorted. Empty for yes and no.
    pub offered: Vec<TermId>,
}

impl FromLabel {
    pub(crate) fn note_offered(&mut self, terms: impl IntoIterator<Item = TermId>) {
        self.offered = terms.into_iter().collect();
        self.offered.sort_unstable();
        self.offered.dedup();
    }

    fn claim<'a>(&self, taxonomy: &'a Taxonomy) -> Option<Claim<'a>> {
        Some(Claim { term: taxonomy.term_by_id(self.term)?, holds: self.holds })
    }
}

#[derive(Clone, Debug, Default)]
pub struct QuestionPlan {
    pub made: Vec<Item>,
    pub changed: Vec<Item>,
    pub removed: Vec<ItemId>,
    /// Their labels no longer bear them out, and a person has worked on them, so they are only held back.
    pub outdated: Vec<ItemId>,
    /// Labels of which no question is made, since they have no partners yet.
    pub waiting: Vec<(TermId, Option<bool>)>,
}

/// Collects what changes source by source, and then forms the sets.
pub struct Asking<'a> {
    taxonomy: &'a Taxonomy,
    has_been_reviewed: Box<dyn Fn(ItemId) -> bool + 'a>,
    revised: BTreeMap<ItemId, Item>,
    fresh: Vec<Item>,
    /// Those in which sets may have broken, or may now be formed; folded.
    categories: HashSet<String>,
    plan: QuestionPlan,
}

impl<'a> Asking<'a> {
    pub fn new(taxonomy: &'a Taxonomy, has_been_reviewed: impl Fn(ItemId) -> bool + 'a) -> Self {
        let (revised, fresh, categories, plan) = Default::default();
        Self { taxonomy, has_been_reviewed: Box::new(has_been_reviewed), revised, fresh, categories, plan }
    }

    /// Brings items of one source in step with its shots. `moved` says where each item's shot is now. Gives the
    /// shots' places with the topics that are asked of them.
    pub fn follow<'i>(
        &mut self,
        items: impl IntoIterator<Item = &'i Item>,
        shots: &[LabelledShot],
        moved: impl Fn(Span) -> Span,
    ) -> HashSet<(usize, RawId)> {
        let taxonomy = self.taxonomy;
        let mut items: Vec<_> =
            items.into_iter().filter_map(|item| Some((item, item.from_label.as_ref()?))).collect();
        // Of two that ask the same since their shots were joined, the one that was worked on stays.
        items.sort_by_cached_key(|&(item, from)| !self.is_worked_on(item, from));
        let (mut asked, mut known) = (HashSet::new(), HashMap::new());
        for (item, from) in items {
            self.categories.insert(fold(&item.category));
            let found = find_shot(shots, moved(from.span)).zip(from.claim(taxonomy));
            let now = found.and_then(|(at, was)| {
                let claims =
                    known.entry(at).or_insert_with(|| Claims::of(&shots[at].verdicts(taxonomy), taxonomy));
                let claim = claims.about(was.topic()).filter(|_| asked.insert((at, was.topic())))?;
                Some((claim, claims.beside(claim.term, taxonomy)))
            });
            let mut revised = on_span(item, found.map_or(moved(from.span), |(at, _)| shots[at].span));
            if !item.is_rejected() {
                match now.and_then(|(claim, beside)| in_step(&revised, claim, beside, taxonomy)) {
                    Some(in_step) => revised = in_step,
                    None if self.is_worked_on(item, from) => {
                        self.plan.outdated.push(item.id);
                        (revised.set, revised.held_back) = (None, true);
                    }
                    None => {
                        self.plan.removed.push(item.id);
                        continue;
                    }
                }
            }
            if revised != *item {
                self.revised.insert(item.id, revised);
            }
        }
        asked
    }

    /// As [`Self::follow`], and adds a question for each wanted label that has none. `items` are all of the source's.
    pub fn ask<'i>(
        &mut self,
        source: SourceId,
        items: impl IntoIterator<Item = &'i Item> + Clone,
        shots: &[LabelledShot],
        is_wanted: impl Fn(&Term) -> bool,
    ) {
        let taxonomy = self.taxonomy;
        let asked = self.follow(items.clone(), shots, |span| span);
        let mut taken: HashSet<_> = items.into_iter().map(|item| item.id).collect();
        for (at, shot) in shots.iter().enumerate() {
            let claims = Claims::of(&shot.verdicts(taxonomy), taxonomy);
            let is_open = |claim: &&Claim<'_>| is_wanted(claim.term) && !asked.contains(&(at, claim.topic()));
            for &claim in claims.all.iter().filter(is_open) {
                // The id goes out with the question, so nothing of the answer is in it.
                let start = shot.span.start_ms().to_le_bytes();
                let mut id = RawId::derive(&[b"from label", &source.0.0, &start, &claim.topic().0]);
                while !taken.insert(id.into()) {
                    id = RawId::derive(&[&id.0]);
                }
                let also_true = claims.beside(claim.term, taxonomy);
                let item = Item { also_true, ..blank(id.into(), source, shot.span) };
                match waiting(item, shot.span, claim, taxonomy) {
                    Some(item) => self.fresh.push(item),
                    None => self.plan.waiting.push((claim.term.id, claim.holds)),
                }
            }
        }
    }

    /// `items` are all of the project's. Whole sets stay as they are.
    pub fn finish<'i>(mut self, items: impl IntoIterator<Item = &'i Item>) -> QuestionPlan {
        self.categories.extend(self.fresh.iter().map(|item| fold(&item.category)));
        if self.categories.is_empty() {
            return self.plan;
        }
        let items: Vec<_> =
            items.into_iter().filter(|item| item.needs_partners() || item.from_label.is_some()).collect();
        let out: HashSet<_> = self.plan.removed.iter().chain(&self.plan.outdated).copied().collect();
        let standing = items.iter().map(|&item| self.revised.get(&item.id).unwrap_or(item)).filter(|item| {
            item.is_finished() && !out.contains(&item.id) && self.categories.contains(&fold(&item.category))
        });
        let standing: Vec<_> = standing.collect();
        let lacking = standing.iter().zip(refine::without_partners(&standing));
        let (free, edited): (Vec<&Item>, Vec<&Item>) = lacking
            .filter_map(|(&item, lacks)| (lacks && item.from_label.is_some()).then_some(item))
            .partition(|item| is_as_made(item, self.taxonomy));

        // A question has no distractors of a person's choosing, which it would like to keep.
        let nothing = Item::default();
        let questions: Vec<_> = free.into_iter().chain(&self.fresh).map(|item| (item, &nothing)).collect();
        let first_fresh = questions.len() - self.fresh.len();
        let mut partnered: BTreeMap<_, _> =
            refine::find_partners(&questions, self.taxonomy, SEED, Patience::TakeAnySet)
                .into_iter()
                .collect();
        let mut made = partnered.split_off(&first_fresh);
        let held = edited.into_iter().map(|item| Item { set: None, held_back: true, ..item.clone() });
        let changed: Vec<_> = partnered.into_values().chain(held).collect();
        self.revised.extend(changed.into_iter().map(|item| (item.id, item)));

        for (item, at) in self.fresh.iter().zip(first_fresh..) {
            match made.remove(&at) {
                Some(item) => self.plan.made.push(item),
                None => self.plan.waiting.extend(item.from_label.iter().map(|from| (from.term, from.holds))),
            }
        }
        let changed =
            items.iter().filter_map(|&item| self.revised.remove(&item.id).filter(|new| new != item));
        QuestionPlan { changed: changed.collect(), ..self.plan }
    }

    /// Whether removing it would lose anything.
    fn is_worked_on(&self, item: &Item, from: &FromLabel) -> bool {
        let Item { stem, options, category, also_true, from_label, set, held_back, position, .. } =
            item.clone();
        let blank = blank(item.id, item.source.unwrap_or_default(), from.span);
        let bare = Item { stem, options, category, also_true, from_label, set, held_back, position, ..blank };
        bare != *item || !is_as_made(item, self.taxonomy) || (self.has_been_reviewed)(item.id)
    }
}

/// Why the labels no longer bear out an item that was made from them, if they do not.
pub fn objection(item: &Item, shots: &[LabelledShot], taxonomy: &Taxonomy) -> Option<String> {
    let from = item.from_label.as_ref()?;
    let Some((shot, was)) = find_shot(shots, from.span).map(|at| &shots[at]).zip(from.claim(taxonomy)) else {
        return Some("The label that it was made from has been removed.".into());
    };
    let verdicts = shot.verdicts(taxonomy);
    let claims = Claims::of(&verdicts, taxonomy);
    let Some(claim) = claims.about(was.topic()) else {
        let verdict = verdicts.iter().find(|verdict| verdict.subclass.id == was.term.subclass);
        return Some(match (verdict.map(|verdict| &verdict.answer), claims.contradiction) {
            (None, _) => "The label that it was made from has been removed.".into(),
            (Some(None), _) => "People have labelled its shot in different ways.".into(),
            (_, Some(both)) => {
                format!("Its shot is labelled both {} and {}.", both[0].in_words(), both[1].in_words())
            }
            (Some(Some(answer)), _) => format!("Its shot is now labelled “{}”.", answer.in_words(taxonomy)),
        });
    };
    if claim != was && !has_key(item, claim, taxonomy) {
        return Some(format!(
            "It was made from the label {}, which is now {}.",
            was.in_words(),
            claim.in_words()
        ));
    }
    if let Some(term) = doubtful_distractor(item, &claims.beside(claim.term, taxonomy), taxonomy) {
        return Some(format!(
            "It offers “{}” as wrong, which its shot's other labels leave open.",
            term.name
        ));
    }
    (on_span(item, shot.span).evidence != item.evidence).then(|| "Its shot has been cut anew.".into())
}

/// The item as the claim would have it. Absent if that would take a person's edit away, or if nothing can be asked.
fn in_step(item: &Item, claim: Claim<'_>, also_true: Vec<TermId>, taxonomy: &Taxonomy) -> Option<Item> {
    let from = item.from_label.as_ref()?;
    let is_fair = doubtful_distractor(item, &also_true, taxonomy).is_none();
    let mut item = Item { also_true, ..item.clone() };
    if is_fair && (from.claim(taxonomy) == Some(claim) || has_key(&item, claim, taxonomy)) {
        item.from_label = Some(FromLabel { term: claim.term.id, holds: claim.holds, ..from.clone() });
        return Some(item);
    }
    is_as_made(&item, taxonomy).then(|| waiting(item, from.span, claim, taxonomy))?
}

/// The question, held back until it has partners. Absent if the term has no rival that is surely wrong.
fn waiting(mut item: Item, span: Span, claim: Claim<'_>, taxonomy: &Taxonomy) -> Option<Item> {
    let Claim { term, holds } = claim;
    let mut from = FromLabel { span, term: term.id, holds, offered: Vec::new() };
    item.category.clone_from(&taxonomy.category_of(taxonomy.subclass_of(term)).name);
    let item = match holds {
        Some(yes) => refine::waiting_yes_or_no(item, term, yes, taxonomy, SEED),
        None => {
            let (item, options) = refine::waiting_choice(item, term, taxonomy, SEED)?;
            from.note_offered(options.iter().map(|term| term.id));
            item
        }
    };
    Some(Item { from_label: Some(from), ..item })
}

fn blank(id: ItemId, source: SourceId, span: Span) -> Item {
    // Shots stand together by source and in order of time, before all that is written by hand.
    let position = (source.0.draw(b"position", 0) >> 51 << 27) as i64 + span.start_ms();
    let evidence = evidence_of(span);
    Item { id, position, source: Some(source), evidence, refined: true, ..Item::default() }
}

fn evidence_of(span: Span) -> Option<Evidence> {
    (span != WHOLE).then_some(Evidence { stream: None, span })
}

/// Evidence that a person has marked stays where it is.
fn on_span(item: &Item, span: Span) -> Item {
    let mut item = item.clone();
    if let Some(from) = &mut item.from_label {
        if item.evidence == evidence_of(from.span) {
            item.evidence = evidence_of(span);
        }
        from.span = span;
    }
    item
}

fn has_key(item: &Item, claim: Claim<'_>, taxonomy: &Taxonomy) -> bool {
    match claim.holds {
        Some(holds) => yes_no_key(item) == Some(holds),
        None => taxonomy.read(item).is_some_and(|reading| reading.labels() == [claim.term]),
    }
}

fn doubtful_distractor<'a>(item: &'a Item, also_true: &[TermId], taxonomy: &'a Taxonomy) -> Option<&'a Term> {
    let labels: Vec<_> = also_true.iter().filter_map(|&id| taxonomy.term_by_id(id)).collect();
    let reading = (!labels.is_empty()).then(|| taxonomy.read(item))??;
    let distractors = reading.options.iter().filter(|(option, _)| !option.key).flat_map(|(_, parts)| parts);
    distractors.filter_map(|part| part.term).find(|term| !refine::is_surely_wrong(term, &labels, taxonomy))
}

/// Whether its question and options are still ours to rewrite.
fn is_as_made(item: &Item, taxonomy: &Taxonomy) -> bool {
    let Some((from, claim)) = item.from_label.as_ref().and_then(|from| Some((from, from.claim(taxonomy)?)))
    else {
        return false;
    };
    let has_our_words = || match claim.holds {
        Some(_) => item.stem == taxonomy.term_question(claim.term),
        None => taxonomy.read(item).and_then(|reading| reading.lone_terms()).is_some_and(|terms| {
            terms.len() == from.offered.len()
                && from.offered.iter().all(|&id| terms.iter().any(|term| term.id == id))
                && item.options.iter().zip(&terms).all(|(option, term)| option.text == term.name)
                && item.stem == taxonomy.choice_question(&terms)
        }),
    };
    !item.multi_select
        && item.waiver(HELD_BACK).is_none()
        && has_key(item, claim, taxonomy)
        && has_our_words()
}
