//! One question for each dimension that the key names. Each is held back until it has partners.

use super::{Outcome, matching::PREFERRED_OPTIONS, question};
use crate::{
    item::Item,
    taxonomy::{Reading, Subclass, Taxonomy, Term, is_negated, yes_no_key},
    text::excerpt,
};

pub fn refine(item: &Item, taxonomy: &Taxonomy, seed: u32) -> Outcome {
    if let Some(yes) = yes_no_key(item) {
        return match stock_yes_no_term(item, taxonomy).filter(|_| !item.needs_partners()) {
            Some(term) => {
                Outcome::Change(vec![question::waiting_yes_or_no(item.clone(), term, yes, taxonomy, seed)])
            }
            None => Outcome::Keep,
        };
    }
    let Some(reading) = taxonomy.read(item) else { return Outcome::Keep };
    if is_negated(&item.stem) && !taxonomy.is_stock_stem(reading.category, &item.stem) {
        return Outcome::Keep;
    }
    match expert_reason(item, &reading, taxonomy) {
        Some(reason) => Outcome::NeedsExpert(reason),
        None if is_settled(item, &reading, taxonomy) => Outcome::Keep,
        None => Outcome::Change(split(item, &reading, taxonomy, seed)),
    }
}

/// The term of a question such as "Is the lighting of this shot Silhouette?". An author's own stays as it is.
fn stock_yes_no_term<'a>(item: &'a Item, taxonomy: &'a Taxonomy) -> Option<&'a Term> {
    let (term, text) = taxonomy.asked_term(item)?;
    taxonomy.is_stock_stem(taxonomy.category(&item.category)?, &item.stem.replace(text, "")).then_some(term)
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
    let why = if one.subclass == other.subclass {
        format!("{} is exclusive", taxonomy.subclass_of(one).label())
    } else {
        "they exclude each other".into()
    };
    Some(format!("The key makes both “{}” and “{}” true, but {why}.", one.name, other.name))
}

/// Each option is a different term, and no distractor could be true. Several keys among one subclass's terms are a
/// person's own decision that those go together; a single key must have been through this policy.
fn is_settled(item: &Item, reading: &Reading<'_>, taxonomy: &Taxonomy) -> bool {
    let Some(terms) = reading.lone_terms() else { return false };
    let labels = [reading.labels(), other_labels(item, taxonomy)].concat();
    let are_rivals = if item.keys().count() > 1 {
        let is_fresh = |at: usize| terms[..at].iter().all(|other| other.id != terms[at].id);
        (0..terms.len()).all(|at| terms[at].subclass == terms[0].subclass && is_fresh(at))
    } else {
        item.needs_partners() && taxonomy.all_exclude(&terms)
    };
    are_rivals
        && item
            .options
            .iter()
            .zip(&terms)
            .all(|(option, term)| option.key || is_surely_wrong(term, &labels, taxonomy))
}

/// For an expert who finds that rival terms really are both in the shot: they become the keys of a multi-select
/// question. Absent if the key holds something that is not a term.
pub fn split_keeping_every_label(item: &Item, taxonomy: &Taxonomy, seed: u32) -> Option<Vec<Item>> {
    let reading = taxonomy.read(item)?;
    let understood = !reading.labels().is_empty() && reading.key_parts().all(|part| part.term.is_some());
    understood.then(|| split(item, &reading, taxonomy, seed))
}

pub(crate) fn is_surely_wrong(term: &Term, labels: &[&Term], taxonomy: &Taxonomy) -> bool {
    // Beside "Sunny", the label "Daylight" says nothing in favour of "Overcast".
    let says_no_more = |label: &Term| {
        let narrows = |other: &Term| other.id != label.id && taxonomy.implies(other, label);
        narrows(term) && labels.iter().any(|other| narrows(other) && taxonomy.excludes(other, term))
    };
    !labels.iter().any(|label| taxonomy.overlap(label, term) && !says_no_more(label))
}

pub(super) fn other_labels<'a>(item: &Item, taxonomy: &'a Taxonomy) -> Vec<&'a Term> {
    item.also_true.iter().filter_map(|&id| taxonomy.term_by_id(id)).collect()
}

enum Question<'a> {
    /// The key, then its distractors.
    Choice(Vec<&'a Term>),
    SeveralKeys {
        keys: Vec<&'a Term>,
        distractors: Vec<&'a Term>,
    },
    Yes(&'a Term),
}

struct Splitter<'a> {
    taxonomy: &'a Taxonomy,
    reading: &'a Reading<'a>,
    /// All that is known to be true of the shot.
    labels: Vec<&'a Term>,
    has_stock_stem: bool,
}

fn split(item: &Item, reading: &Reading<'_>, taxonomy: &Taxonomy, seed: u32) -> Vec<Item> {
    let keys = reading.labels();
    let mut labels = other_labels(item, taxonomy);
    labels.retain(|label| keys.iter().all(|key| key.id != label.id));
    labels.extend(&keys);
    let has_stock_stem = taxonomy.is_stock_stem(reading.category, &item.stem);
    let splitter = Splitter { taxonomy, reading, labels, has_stock_stem };
    let mut questions = Vec::new();
    for subclass in taxonomy.subclasses_of(reading.category.id) {
        let keys = keys.iter().copied().filter(|key| key.subclass == subclass.id).collect();
        questions.extend(splitter.questions(subclass, keys).into_iter().map(|question| (subclass, question)));
    }
    // The item keeps its place as the question that is likeliest to find partners.
    questions.sort_by_key(|(_, question)| match question {
        Question::SeveralKeys { .. } => 0,
        Question::Choice(options) => 1 + PREFERRED_OPTIONS - options.len(),
        Question::Yes(_) => PREFERRED_OPTIONS,
    });

    let build = |(at, (subclass, question)): (usize, (&Subclass, Question<'_>))| {
        let base = |about: &str, keys: &[&Term]| {
            let others = splitter.labels.iter().filter(|label| keys.iter().all(|key| key.id != label.id));
            let base = if at == 0 { item.clone() } else { question::made_from(item, about) };
            Item { also_true: others.map(|label| label.id).collect(), multi_select: false, ..base }
        };
        let choice = |keys: &[&Term], distractors: &[&Term]| {
            let mut base = base(&subclass.name, keys);
            if has_stock_stem {
                base.stem = taxonomy.choice_question(&[keys, distractors].concat());
            }
            question::choose_among(base, keys, distractors.to_vec(), seed)
        };
        match question {
            Question::Yes(term) => {
                question::waiting_yes_or_no(base(&term.name, &[term]), term, true, taxonomy, seed)
            }
            Question::Choice(options) => Item { held_back: true, ..choice(&options[..1], &options[1..]) },
            Question::SeveralKeys { keys, distractors } => {
                let mut several = choice(&keys, &distractors);
                if has_stock_stem {
                    several.stem = taxonomy.several_keys_question(reading.category);
                }
                several
            }
        }
    };
    questions.into_iter().enumerate().map(build).collect()
}

impl<'a> Splitter<'a> {
    /// Where two keys go together, as neighbours on a scale do, one is asked for and the other is not offered.
    fn questions(&self, subclass: &Subclass, keys: Vec<&'a Term>) -> Vec<Question<'a>> {
        let question = if keys.len() > 1 && self.taxonomy.contradiction(&keys).is_some() {
            let others = self.taxonomy.terms_of(subclass.id).iter();
            let distractors: Vec<_> =
                others.filter(|term| is_surely_wrong(term, &self.labels, self.taxonomy)).collect();
            (!distractors.is_empty()).then(|| Question::SeveralKeys { keys: keys.clone(), distractors })
        } else {
            keys.iter()
                .map(|key| self.options_for(key))
                .find(|options| options.len() > 1)
                .map(Question::Choice)
        };
        question.map_or_else(|| keys.into_iter().map(Question::Yes).collect(), |question| vec![question])
    }

    /// What the question offers while it waits: the key, and rivals, with those that it had before first.
    fn options_for(&self, key: &'a Term) -> Vec<&'a Term> {
        let taxonomy = self.taxonomy;
        let candidates = self
            .reading
            .terms()
            .chain(taxonomy.terms_of(key.subclass))
            .chain(taxonomy.terms_in(self.reading.category.id));
        let candidates = candidates.filter(|term| self.has_stock_stem || term.subclass == key.subclass);
        with_rivals(key, candidates, &self.labels, taxonomy)
    }
}

/// The key, then the first candidates that exclude each other and that no label leaves open.
fn with_rivals<'a>(
    key: &'a Term,
    candidates: impl Iterator<Item = &'a Term>,
    labels: &[&Term],
    taxonomy: &Taxonomy,
) -> Vec<&'a Term> {
    let mut options = vec![key];
    for term in candidates {
        if options.iter().all(|other| taxonomy.excludes(other, term))
            && is_surely_wrong(term, labels, taxonomy)
        {
            options.push(term);
        }
        if options.len() == PREFERRED_OPTIONS {
            break;
        }
    }
    options
}

/// The taxonomy's question about `key`, held back until it has partners, and what it offers meanwhile. Absent if the
/// key has no rival.
pub(crate) fn waiting_choice<'a>(
    item: Item,
    key: &'a Term,
    taxonomy: &'a Taxonomy,
    seed: u32,
) -> Option<(Item, Vec<&'a Term>)> {
    let category = taxonomy.subclass_of(key).category;
    let candidates = taxonomy.terms_of(key.subclass).iter().chain(taxonomy.terms_in(category));
    let options = with_rivals(key, candidates, &other_labels(&item, taxonomy), taxonomy);
    let distractors = Some(options[1..].to_vec()).filter(|distractors| !distractors.is_empty())?;
    let item = Item { stem: taxonomy.choice_question(&options), ..item };
    Some((Item { held_back: true, ..question::choose_among(item, &[key], distractors, seed) }, options))
}
