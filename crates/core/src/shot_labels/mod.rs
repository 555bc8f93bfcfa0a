//! What people say of shots in the taxonomy's terms, and the questions that follow from it.
//!
//! A label holds its own span, since the shots that are found in a video are only a cache.

mod claims;
mod following;
mod questions;
mod shots;

use serde::{Deserialize, Serialize};

pub use self::{
    claims::{Claim, Claims},
    following::Recut,
    questions::{Asking, FromLabel, QuestionPlan, objection},
    shots::{LabelledShot, Verdict, find_shot, group_by_shot, is_same_shot},
};
use crate::{
    id::{PersonId, ShotLabelId, SourceId, SubclassId, TermId},
    taxonomy::{Subclass, Taxonomy, Term},
    time::Span,
};

/// The span of a still, and of a video whose length nobody knows.
pub const WHOLE: Span = Span { start_ns: 0, end_ns: 0 };
pub const CANT_TELL: &str = "Can't tell";
pub const NONE_OF_THESE: &str = "None of these";

/// One person's answer about one subclass of one shot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShotLabel {
    pub id: ShotLabelId,
    pub source: SourceId,
    pub span: Span,
    pub subclass: SubclassId,
    pub answer: Answer,
    /// Where each term is a question of its own: those that were on offer and not chosen. A term that is added
    /// later has not been looked for.
    pub ruled_out: Vec<TermId>,
    pub labeller: PersonId,
    pub labeller_name: String,
    /// It decides between labels that differ, and is no part of the agreement.
    pub settles: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, specta::Type)]
#[serde(rename = "LabelAnswer", rename_all = "snake_case")]
pub enum Answer {
    #[default]
    CantTell,
    /// With no term, none of the subclass's is true of the shot.
    Terms(Vec<TermId>),
}

impl Answer {
    pub fn term_ids(&self) -> &[TermId] {
        match self {
            Self::CantTell => &[],
            Self::Terms(ids) => ids,
        }
    }

    pub fn terms<'a>(&self, taxonomy: &'a Taxonomy) -> impl Iterator<Item = &'a Term> {
        self.term_ids().iter().filter_map(|&id| taxonomy.term_by_id(id))
    }

    pub fn in_words(&self, taxonomy: &Taxonomy) -> String {
        self.named_by(|id| taxonomy.term_by_id(id))
    }

    pub fn named_by<'a>(&self, term: impl Fn(TermId) -> Option<&'a Term>) -> String {
        match self {
            Self::CantTell => CANT_TELL.into(),
            Self::Terms(ids) if ids.is_empty() => NONE_OF_THESE.into(),
            Self::Terms(ids) => {
                Vec::from_iter(ids.iter().filter_map(|&id| Some(&*term(id)?.name))).join("; ")
            }
        }
    }
}

impl ShotLabel {
    /// What it says in today's taxonomy, with the terms in their order. A term that has been moved takes its labels
    /// along. Absent while its terms or its subclass are not in the taxonomy.
    pub fn read<'a>(&self, taxonomy: &'a Taxonomy) -> Option<(&'a Subclass, Answer)> {
        if self.answer.term_ids().is_empty() {
            return Some((taxonomy.subclass_by_id(self.subclass)?, self.answer.clone()));
        }
        let at_home = self.answer.terms(taxonomy).min_by_key(|term| term.subclass != self.subclass)?;
        let ids = taxonomy.terms_of(at_home.subclass).iter().map(|term| term.id);
        let ids = ids.filter(|id| self.answer.term_ids().contains(id));
        Some((taxonomy.subclass_of(at_home), Answer::Terms(ids.collect())))
    }

    /// Absent if it does not have the term.
    pub fn with_term_merged(&self, term: TermId, into: TermId) -> Option<Self> {
        let ids = self.answer.term_ids();
        let others = ids.iter().copied().filter(|id| ![term, into].contains(id));
        ids.contains(&term)
            .then(|| Self { answer: Answer::Terms(others.chain([into]).collect()), ..self.clone() })
    }
}

/// Whether each term is asked about with yes or no, since the subclass offers no rivals to choose among.
pub fn is_asked_term_by_term(subclass: &Subclass, taxonomy: &Taxonomy) -> bool {
    !subclass.exclusive || taxonomy.terms_of(subclass.id).len() == 1
}
