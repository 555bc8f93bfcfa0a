//! The words in which a generated question is asked.

use super::{Category, Subclass, Taxonomy, Term, spelling};
use crate::{id::CategoryId, item::Item, words};

/// A stem of these words and its category's says nothing of its own, as "What's the lighting of this shot?" doesn't.
const EMPTY_WORDS: &str = "what which s is are the a an of in for this these that following best describes describe \
    type kind used use shown seen shot frame image picture still clip video movie film scene";
const NEGATIONS: [&str; 8] = ["not", "t", "no", "never", "without", "except", "least", "absent"];

/// RefineShot's wording.
pub fn yes_no_stem(category: &str, term: &str) -> String {
    format!("Is the {} of this shot {term}?", category.trim())
}

/// The key of "Which is not in the shot?" is no label.
pub fn is_negated(stem: &str) -> bool {
    words::split(stem).iter().any(|word| NEGATIONS.contains(&word.as_str()))
}

impl Taxonomy {
    /// What has no wording of its own is then asked as `lender` asks its namesake.
    pub fn with_wording_from(self, lender: &'static Taxonomy) -> Self {
        Self { lender: Some(lender), term_by_question: Default::default(), ..self }
    }

    /// For options from several subclasses.
    pub fn category_question(&self, category: &Category) -> String {
        let lent = || own(&self.lender?.category(&category.name)?.question);
        own(&category.question)
            .or_else(lent)
            .unwrap_or_else(|| format!("Which of these best describes the {} of this shot?", topic(category)))
    }

    pub fn subclass_question(&self, subclass: &Subclass) -> String {
        let lent = || {
            let mut homes = self.terms_of(subclass.id).iter().map(|term| Some(self.namesake(term)?.subclass));
            let home = homes.next()??;
            own(&self
                .lender?
                .subclass_by_id(home)
                .filter(|_| homes.all(|other| other == Some(home)))?
                .question)
        };
        own(&subclass.question)
            .or_else(lent)
            .unwrap_or_else(|| self.category_question(self.category_of(subclass)))
    }

    /// To be answered with yes or no.
    pub fn term_question(&self, term: &Term) -> String {
        own(&term.question).or_else(|| own(&self.namesake(term)?.question)).unwrap_or_else(|| {
            let category = self.category_of(self.subclass_of(term));
            format!("Does “{}” describe the {} of this shot?", term.name, topic(category))
        })
    }

    /// It depends on the options alone, so it says nothing of which is the key. There must be at least one.
    pub fn choice_question(&self, options: &[&Term]) -> String {
        let subclass = self.subclass_of(options[0]);
        if options.iter().all(|term| term.subclass == subclass.id) {
            self.subclass_question(subclass)
        } else {
            self.category_question(self.category_of(subclass))
        }
    }

    /// A subclass's wording may ask for the main one, which several keys would belie.
    pub fn several_keys_question(&self, category: &Category) -> String {
        format!("Which of these describe the {} of this shot?", topic(category))
    }

    /// The term whose yes/no question this is.
    pub fn term_asked_by(&self, category: CategoryId, stem: &str) -> Option<&Term> {
        let by_question = self.term_by_question.get_or_init(|| {
            let key = |term: &Term| (self.subclass_of(term).category, spelling(&self.term_question(term)));
            self.terms.iter().map(key).zip(0..).collect()
        });
        by_question.get(&(category, spelling(stem))).map(|&at| &self.terms[at])
    }

    /// Whether the taxonomy's wording can replace this stem and lose nothing. "On her face" would be lost.
    pub fn is_stock_stem(&self, category: &Category, stem: &str) -> bool {
        let subclasses = self.subclasses_of(category.id);
        let names =
            || std::iter::once(&category.name).chain(subclasses.iter().map(|subclass| &subclass.name));
        let is_empty = |word: &String| {
            EMPTY_WORDS.split(' ').any(|empty| empty == word)
                || names().any(|name| words::split(name).contains(word))
        };
        words::split(stem).iter().all(is_empty)
            || stem == self.category_question(category)
            || subclasses.iter().any(|subclass| stem == self.subclass_question(subclass))
    }

    /// The stem that `after` gives an item which this taxonomy worded, if that is another.
    pub fn reworded(&self, item: &Item, after: &Taxonomy) -> Option<String> {
        let category = self.category(&item.category).filter(|_| item.refined)?.id;
        let successor = |term: &Term| after.term_by_id(term.id).or_else(|| after.term(category, &term.name));
        let stem = match self.term_asked_by(category, &item.stem) {
            Some(term) => after.term_question(successor(term)?),
            None => {
                let options = self.read(item)?.lone_terms()?;
                let successors: Vec<_> = options.iter().map(|term| successor(term)).collect::<Option<_>>()?;
                (item.stem == self.choice_question(&options)).then(|| after.choice_question(&successors))?
            }
        };
        (stem != item.stem).then_some(stem)
    }

    fn namesake(&self, term: &Term) -> Option<&'static Term> {
        let (lender, category) = (self.lender?, self.category_of(self.subclass_of(term)));
        lender.term(lender.category(&category.name)?.id, &term.name)
    }
}

fn own(question: &str) -> Option<String> {
    (!question.is_empty()).then(|| question.to_owned())
}

/// "The size of this shot", not "the shot size of this shot".
fn topic(category: &Category) -> String {
    let name = category.name.replace('_', " ");
    name.strip_prefix("shot ").or(name.strip_prefix("Shot ")).unwrap_or(&name).to_owned()
}
