//! Reading an item's options as terms.

use super::{Category, Subclass, Taxonomy, Term, is_negated, spelling};
use crate::{
    id::{CategoryId, TermId},
    item::{Choice, Item},
    words,
};

/// A piece of an option's text, and the term that it names, if any.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    pub text: &'a str,
    pub term: Option<&'a Term>,
}

/// An item whose options name terms of its category.
pub struct Reading<'a> {
    pub category: &'a Category,
    pub options: Vec<(&'a Choice, Vec<Part<'a>>)>,
}

impl<'a> Reading<'a> {
    pub fn key_parts(&self) -> impl Iterator<Item = Part<'a>> {
        self.options.iter().filter(|(option, _)| option.key).flat_map(|(_, parts)| parts.iter().copied())
    }

    pub fn terms(&self) -> impl Iterator<Item = &'a Term> {
        self.options.iter().flat_map(|(_, parts)| parts).filter_map(|part| part.term)
    }

    /// Absent unless each option is one term.
    pub fn lone_terms(&self) -> Option<Vec<&'a Term>> {
        self.options.iter().map(|(_, parts)| if let [part] = parts[..] { part.term } else { None }).collect()
    }

    /// Whether this is a question about terms, and not prose that happens to hold one.
    pub fn is_mostly_terms(&self) -> bool {
        self.terms().count() * 2 >= self.options.iter().map(|(_, parts)| parts.len()).sum()
    }

    /// The terms that the keys name, each once: what the labels say is true of the shot.
    pub fn labels(&self) -> Vec<&'a Term> {
        let mut labels: Vec<&Term> = Vec::new();
        for term in self.key_parts().filter_map(|part| part.term) {
            if !labels.iter().any(|label| label.id == term.id) {
                labels.push(term);
            }
        }
        labels
    }
}

pub(super) const COMMAS: [char; 6] = [',', '，', '、', '،', ';', '；'];

pub(super) fn pieces(option: &str) -> impl Iterator<Item = &str> {
    option.split(COMMAS).map(str::trim).filter(|text| !text.is_empty())
}

impl Taxonomy {
    /// An option's parts: the one term that it is, or else each piece of "Hard light, Top light".
    pub fn parts<'a>(&'a self, category: CategoryId, option: &'a str) -> Vec<Part<'a>> {
        let part = |text: &'a str| Part { text: text.trim(), term: self.term(category, text) };
        if let whole @ Part { term: Some(_), .. } = part(option) {
            return vec![whole];
        }
        let mut parts = Vec::new();
        for piece in pieces(option).map(part) {
            // "and" joins terms only where both sides are terms: "Black and white" is one thing.
            let joined =
                [" and ", " & ", "+"].into_iter().filter(|_| piece.term.is_none()).find_map(|joint| {
                    let sides: Vec<_> =
                        piece.text.contains(joint).then(|| piece.text.split(joint).map(part).collect())?;
                    sides.iter().all(|side| side.term.is_some()).then_some(sides)
                });
            parts.extend(joined.unwrap_or_else(|| vec![piece]));
        }
        parts
    }

    /// Absent unless some option names a term of the item's category.
    pub fn read<'a>(&'a self, item: &'a Item) -> Option<Reading<'a>> {
        let category = self.category(&item.category)?;
        let options =
            item.options.iter().map(|option| (option, self.parts(category.id, &option.text))).collect();
        Some(Reading { category, options }).filter(|reading| reading.terms().next().is_some())
    }

    /// The subclasses that an item's options draw on, in order of appearance.
    pub fn dimensions(&self, reading: &Reading<'_>) -> Vec<&Subclass> {
        let mut found: Vec<&Subclass> = Vec::new();
        for term in reading.terms() {
            if !found.iter().any(|subclass| subclass.id == term.subclass) {
                found.push(self.subclass_of(term));
            }
        }
        found
    }

    pub fn mixes_dimensions(&self, item: &Item) -> bool {
        self.read(item).is_some_and(|reading| self.is_mixed(&reading))
    }

    /// Whether the options span more than one subclass, and no link keeps several from being true at once.
    pub fn is_mixed(&self, reading: &Reading<'_>) -> bool {
        self.dimensions(reading).len() > 1
            && !reading.lone_terms().is_some_and(|terms| self.all_exclude(&terms))
    }

    /// Each term that an item names, once, and whether its answer says that the term is true.
    pub fn mentions(&self, item: &Item) -> Vec<(TermId, bool)> {
        let mut found: Vec<_> = self
            .asked_term(item)
            .map(|(term, _)| (term.id, yes_no_key(item) == Some(true)))
            .into_iter()
            .collect();
        for (option, parts) in self.read(item).into_iter().flat_map(|reading| reading.options) {
            found.extend(parts.iter().filter_map(|part| Some((part.term?.id, option.key))));
        }
        found.sort_by_key(|&(term, key)| (term, !key));
        found.dedup_by_key(|(term, _)| *term);
        found
    }

    /// The term that a yes/no question is about, and the text that names it: all of the term's own wording, or the
    /// end of "Is the lighting of this shot Silhouette?".
    pub fn asked_term<'a>(&'a self, item: &'a Item) -> Option<(&'a Term, &'a str)> {
        yes_no_key(item)?;
        let category = self.category(&item.category)?;
        if let Some(term) = self.term_asked_by(category.id, &item.stem) {
            return Some((term, &item.stem));
        }
        let stem = item.stem.trim_end_matches(['?', '？', ' ']);
        // "Is it not Silhouette?" says the opposite of its term.
        let endings = stem.match_indices(' ').map(|(at, _)| (&stem[..at], &stem[at + 1..]));
        let mut named =
            endings.filter_map(|(start, text)| Some((start, self.term(category.id, text)?, text)));
        let (start, term, text) = named.next()?;
        let is_plain = !is_negated(start) && words::split(start).iter().all(|word| word != "or");
        is_plain.then_some((term, text))
    }
}

/// For a question whose options are yes and no, whether the answer is yes.
pub fn yes_no_key(item: &Item) -> Option<bool> {
    const YES: [&str; 10] = ["yes", "true", "oui", "ja", "sí", "sim", "да", "是", "はい", "예"];
    const NO: [&str; 10] = ["no", "false", "non", "nein", "não", "нет", "否", "不是", "いいえ", "아니요"];
    let [first, second] = &item.options[..] else { return None };
    let (key, other) = if first.key { (first, second) } else { (second, first) };
    let says = |words: [&str; 10], option: &Choice| words.contains(&spelling(&option.text).as_str());
    let yes = says(YES, key) && says(NO, other);
    (key.key != other.key && (yes || says(NO, key) && says(YES, other))).then_some(yes)
}
