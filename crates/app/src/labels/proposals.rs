//! The camera moves that were found in a shot, as labels for a person to confirm.

use clipwright_core::{
    id::{CategoryId, SubclassId},
    shot_labels::Answer,
    shots::Move,
    taxonomy::{Taxonomy, Term},
};
use serde::Serialize;

/// The terms that a move may be, where the taxonomy has none of the move's own name.
const MEANINGS: [(&str, &[&str]); 5] = [
    ("static", &["Static shot"]),
    ("roll", &["Camera roll"]),
    ("shaky", &["Handheld"]),
    ("closer", &["Push in", "Zoom in"]),
    ("farther", &["Pull out", "Zoom out"]),
];
/// The category that knows the most of these is the one about camera moves.
const TELLING: [&str; 7] =
    ["pan left", "pan right", "tilt up", "tilt down", "static", "static shot", "zoom in"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct MoveProposal {
    pub text: String,
    pub answers: Vec<(SubclassId, Answer)>,
}

/// The terms of the category about camera moves.
pub(super) struct MoveTerms<'a> {
    taxonomy: &'a Taxonomy,
    category: Option<CategoryId>,
}

impl<'a> MoveTerms<'a> {
    pub fn of(taxonomy: &'a Taxonomy) -> Self {
        let known = |id| TELLING.iter().filter(|name| taxonomy.term(id, name).is_some()).count();
        let categories = taxonomy.categories().iter().rev().map(|category| category.id);
        Self { taxonomy, category: categories.filter(|&id| known(id) > 0).max_by_key(|&id| known(id)) }
    }

    /// The picture grows alike whether the camera travels or zooms, so such a shot has a proposal for each.
    pub fn proposals(&self, moves: &[Move]) -> Vec<MoveProposal> {
        let meanings: Vec<_> =
            moves.iter().map(|found| self.meanings(found.name())).filter(|terms| !terms.is_empty()).collect();
        let readings = meanings.iter().map(Vec::len).max().unwrap_or(0);
        let reading =
            |nth: usize| meanings.iter().map(|terms| terms[nth.min(terms.len() - 1)]).collect::<Vec<_>>();
        (0..readings).filter_map(|nth| self.proposal(&reading(nth))).collect()
    }

    fn meanings(&self, name: &str) -> Vec<&'a Term> {
        let term = |name: &str| self.taxonomy.term(self.category?, name);
        let others = MEANINGS.iter().filter(|(own, _)| *own == name).flat_map(|(_, terms)| *terms);
        term(name).map_or_else(|| others.filter_map(|name| term(name)).collect(), |term| vec![term])
    }

    /// Also says no to a lone term that these rule out, as a pan does “Static shot”. What was not found may still be
    /// there, so nothing else is denied.
    fn proposal(&self, terms: &[&Term]) -> Option<MoveProposal> {
        let taxonomy = self.taxonomy;
        let answer = |id: SubclassId| {
            let own: Vec<_> = terms.iter().filter(|term| term.subclass == id).map(|term| term.id).collect();
            let is_ruled_out = || match taxonomy.terms_of(id) {
                [lone] => terms.iter().any(|term| taxonomy.contradiction(&[term, lone]).is_some()),
                _ => false,
            };
            (!own.is_empty() || is_ruled_out()).then_some((id, Answer::Terms(own)))
        };
        let answers =
            taxonomy.subclasses_of(self.category?).iter().filter_map(|subclass| answer(subclass.id));
        let text = terms.iter().map(|term| &*term.name).collect::<Vec<_>>().join(", ");
        taxonomy.contradiction(terms).is_none().then(|| MoveProposal { text, answers: answers.collect() })
    }
}
