//! Reading a label as people type it: “Wide”, “lens size=Wide”, “roll=none” or “scale=can't tell”.

use clipwright_core::{
    id::SubclassId,
    shot_labels::Answer,
    taxonomy::{Subclass, Taxonomy, Term},
    text::{excerpt, fold},
};
use clipwright_formats::labels::heading;

use super::LabelError;
use crate::{AppError, Result, project::Snapshot};

const CANT_TELL: [&str; 5] = ["can't tell", "can’t tell", "cant tell", "cannot tell", "?"];
const NONE: [&str; 4] = ["none of these", "none", "no", "false"];
const YES: [&str; 3] = ["yes", "true", "x"];
const MOST_MEANINGS: usize = 6;

type Answers = Vec<(SubclassId, Answer)>;

pub(super) fn heading_of(subclass: &Subclass, taxonomy: &Taxonomy) -> String {
    heading(&taxonomy.category_of(subclass).name, &subclass.name)
}

/// Those that a category's name, a subclass's or “category / subclass” means. No name means all.
pub(super) fn subclasses_called<'a>(name: &str, taxonomy: &'a Taxonomy) -> Vec<&'a Subclass> {
    let plain = |name: &str| fold(&name.replace('_', " ").replace('/', " / "));
    let name = plain(name);
    let is_meant = |subclass: &&Subclass| {
        let names = [&subclass.name, &taxonomy.category_of(subclass).name, &heading_of(subclass, taxonomy)];
        name.is_empty() || names.into_iter().any(|own| plain(own) == name)
    };
    let in_order = taxonomy.categories().iter().flat_map(|category| taxonomy.subclasses_of(category.id));
    in_order.filter(is_meant).collect()
}

/// What `text` says under `heading`. Several terms stand apart with semicolons or commas.
pub(super) fn answers(heading: &str, text: &str, taxonomy: &Taxonomy) -> Result<Answers, LabelError> {
    let among = subclasses_called(heading, taxonomy);
    if among.is_empty() {
        return Err(LabelError::NoSuchHeading(excerpt(heading, 60)));
    }
    let unknown = |text: &str| LabelError::NoSuchTerm {
        text: excerpt(text, 60),
        within: if heading.is_empty() {
            "the taxonomy".into()
        } else {
            format!("“{}”", excerpt(heading, 60))
        },
    };
    let ambiguous = |text: &str, meant: Vec<&Subclass>| {
        let meaning = |subclass: &Subclass| format!("{}={text}", heading_of(subclass, taxonomy));
        let meanings = meant.into_iter().take(MOST_MEANINGS).map(meaning).collect();
        LabelError::Ambiguous { text: excerpt(text, 60), meanings }
    };
    let terms_called = |text: &str| -> Vec<&Term> {
        let own = |subclass: &&Subclass| {
            taxonomy.term(subclass.category, text).filter(|term| term.subclass == subclass.id)
        };
        among.iter().filter_map(own).collect()
    };

    let is_term = !terms_called(text).is_empty();
    let says = |words: &[&str]| !is_term && words.contains(&fold(text).as_str());
    if says(&CANT_TELL) || says(&NONE) || says(&YES) {
        let [subclass] = among[..] else {
            return Err(ambiguous(text, among));
        };
        let answer = match taxonomy.terms_of(subclass.id) {
            _ if says(&CANT_TELL) => Answer::CantTell,
            _ if says(&NONE) => Answer::Terms(Vec::new()),
            [term] => Answer::Terms(vec![term.id]),
            _ => return Err(unknown(text)),
        };
        return Ok(vec![(subclass.id, answer)]);
    }
    if let Some((own_heading, text)) = text.split_once('=').filter(|_| !is_term) {
        return answers(own_heading.trim(), text.replace('=', " ").trim(), taxonomy);
    }
    let pieces = if is_term { vec![text] } else { text.split([';', '|', ',', '\n']).collect() };
    let mut found = Vec::new();
    for piece in pieces.into_iter().map(str::trim).filter(|piece| !piece.is_empty()) {
        match terms_called(piece)[..] {
            [] => return Err(unknown(piece)),
            [term] => add(&mut found, term.subclass, Answer::Terms(vec![term.id])),
            ref terms => {
                return Err(ambiguous(piece, terms.iter().map(|term| taxonomy.subclass_of(term)).collect()));
            }
        }
    }
    if found.is_empty() { Err(unknown(text)) } else { Ok(found) }
}

/// Terms of one subclass make one answer.
fn add(answers: &mut Answers, subclass: SubclassId, answer: Answer) {
    let has_terms = |answer: &Answer| !answer.term_ids().is_empty();
    match answers
        .iter_mut()
        .find(|(own, earlier)| *own == subclass && has_terms(earlier) && has_terms(&answer))
    {
        Some((_, Answer::Terms(ids))) => ids.extend(answer.term_ids()),
        _ => answers.push((subclass, answer)),
    }
}

impl Snapshot {
    /// One answer for each subclass that the texts name.
    pub fn answers_called(&self, texts: &[String]) -> Result<Answers> {
        let (taxonomy, mut all) = (self.taxonomy_with_terms()?, Vec::new());
        for text in texts {
            for (subclass, answer) in answers("", text.trim(), taxonomy)? {
                add(&mut all, subclass, answer);
            }
        }
        for (at, (subclass, answer)) in all.iter().enumerate() {
            if let Some((_, other)) = all[..at].iter().find(|(own, other)| own == subclass && other != answer)
            {
                let [one, other] = [other, answer].map(|answer| answer.in_words(taxonomy));
                return Err(LabelError::Contradiction(one, other).into());
            }
        }
        Ok(all)
    }

    /// Those that these names of categories or subclasses mean. No name means all.
    pub fn subclasses_called(&self, names: &[String]) -> Result<Vec<SubclassId>> {
        let (taxonomy, mut found) = (self.taxonomy_with_terms()?, Vec::new());
        for name in names.iter().map(String::as_str).chain(names.is_empty().then_some("")) {
            match subclasses_called(name, taxonomy) {
                meant if meant.is_empty() => {
                    return Err(AppError::NoSuch { what: "category or subclass", name: name.into() });
                }
                meant => found.extend(meant.iter().map(|subclass| subclass.id)),
            }
        }
        Ok(found)
    }

    pub(super) fn taxonomy_with_terms(&self) -> Result<&Taxonomy, LabelError> {
        Some(self.taxonomy()).filter(|taxonomy| !taxonomy.terms().is_empty()).ok_or(LabelError::NoTerms)
    }
}
