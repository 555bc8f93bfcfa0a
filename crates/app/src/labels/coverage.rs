//! Which terms need more shots, and how far people agree on each subclass.

use std::collections::{BTreeSet, HashMap};

use clipwright_core::{
    agreement::{Agreement, AgreementReport, Subject, Weights},
    id::{PersonId, SourceId, SubclassId, TermId},
    shot_labels::{Answer, Claims, Verdict, is_asked_term_by_term},
    taxonomy::Subclass,
};
use serde::Serialize;

use super::names::subclasses_called;
use crate::{Result, project::Snapshot};

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct SubclassCoverage {
    pub id: SubclassId,
    pub category: String,
    pub subclass: String,
    /// Those that anyone has labelled.
    pub shots: usize,
    pub cant_tell: usize,
    pub disputed: usize,
    pub disputed_in: BTreeSet<SourceId>,
    pub terms: Vec<TermCoverage>,
    /// Absent until two people have labelled one shot.
    pub agreement: Option<Agreement>,
}

/// One answer that a question can have.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct TermCoverage {
    pub id: TermId,
    /// “Not Dutch angle” for the answer no.
    pub term: String,
    pub holds: Option<bool>,
    pub shots: usize,
    /// Where those shots are.
    pub sources: BTreeSet<SourceId>,
    pub questions: usize,
    /// Labels that would find no partners today.
    pub waiting: usize,
    /// The shots that it lacks to be as common as its commonest rival.
    pub needs: usize,
}

type Tally = HashMap<(TermId, Option<bool>), usize>;

fn tally(answers: impl IntoIterator<Item = (TermId, Option<bool>)>) -> Tally {
    let mut tally = Tally::new();
    answers.into_iter().for_each(|answer| *tally.entry(answer).or_default() += 1);
    tally
}

fn sources_where(verdicts: &[Verdict<'_>], holds: impl Fn(&Verdict<'_>) -> bool) -> BTreeSet<SourceId> {
    verdicts.iter().filter(|verdict| holds(verdict)).map(|verdict| verdict.labels[0].0.source).collect()
}

impl Snapshot {
    /// Of the subclasses that have labels, in the taxonomy's order.
    pub fn label_coverage(&self) -> Result<Vec<SubclassCoverage>> {
        let taxonomy = self.taxonomy();
        if taxonomy.terms().is_empty() {
            return Ok(Vec::new());
        }
        let (mut claims, mut verdicts) = (Vec::new(), HashMap::<SubclassId, Vec<Verdict<'_>>>::new());
        for shot in self.records.labels.all_shots() {
            let own = shot.verdicts(taxonomy);
            claims.extend(Claims::of(&own, taxonomy).all.iter().map(|claim| (claim.term.id, claim.holds)));
            own.into_iter()
                .for_each(|verdict| verdicts.entry(verdict.subclass.id).or_default().push(verdict));
        }
        let plan = self.plan_label_questions(&[])?;
        let changed: HashMap<_, _> = plan.changed.iter().map(|item| (item.id, item)).collect();
        let held = self.items().iter().filter(|&item| changed.get(&item.id).unwrap_or(&item).is_held_back());
        let asked = self.items().iter().filter(|item| item.is_askable());
        let [held, asked] = [held.collect::<Vec<_>>(), asked.collect()].map(|items| {
            items.into_iter().filter_map(|item| item.from_label.as_ref()).map(|from| (from.term, from.holds))
        });
        let tallies = [tally(claims), tally(asked), tally(held.chain(plan.waiting.iter().copied()))];

        let coverage = |subclass: &Subclass| {
            let verdicts = verdicts.get(&subclass.id)?;
            let with =
                |answer: Option<Answer>| verdicts.iter().filter(|verdict| verdict.answer == answer).count();
            Some(SubclassCoverage {
                id: subclass.id,
                category: taxonomy.category_of(subclass).name.clone(),
                subclass: subclass.label(),
                shots: verdicts.len(),
                cant_tell: with(Some(Answer::CantTell)),
                disputed: with(None),
                disputed_in: sources_where(verdicts, |verdict| verdict.answer.is_none()),
                terms: self.term_coverage(subclass, verdicts, &tallies),
                agreement: self.agreement_of(verdicts),
            })
        };
        Ok(subclasses_called("", taxonomy).into_iter().filter_map(coverage).collect())
    }

    fn term_coverage(
        &self,
        subclass: &Subclass,
        verdicts: &[Verdict<'_>],
        tallies: &[Tally; 3],
    ) -> Vec<TermCoverage> {
        let terms = self.taxonomy().terms_of(subclass.id);
        let rivals: Vec<Vec<_>> = match is_asked_term_by_term(subclass, self.taxonomy()) {
            true => terms.iter().map(|term| vec![(term, Some(true)), (term, Some(false))]).collect(),
            false => vec![terms.iter().map(|term| (term, None)).collect()],
        };
        let mut rows = Vec::new();
        for rivals in rivals {
            let counts =
                |id, holds| tallies.each_ref().map(|tally| tally.get(&(id, holds)).copied().unwrap_or(0));
            let most = rivals.iter().map(|&(term, holds)| counts(term.id, holds)[0]).max().unwrap_or(0);
            rows.extend(rivals.into_iter().map(|(term, holds)| {
                let [shots, questions, waiting] = counts(term.id, holds);
                let name =
                    if holds == Some(false) { format!("Not {}", term.name) } else { term.name.clone() };
                let sources = sources_where(verdicts, |verdict| match holds {
                    Some(false) => verdict.rules_out(term.id),
                    _ => verdict.answer.as_ref().is_some_and(|answer| answer.term_ids().contains(&term.id)),
                });
                TermCoverage {
                    id: term.id,
                    term: name,
                    holds,
                    shots,
                    sources,
                    questions,
                    waiting,
                    needs: most - shots,
                }
            }));
        }
        rows
    }

    /// Over the shots that several people have labelled. “Can't tell” is an answer like any other.
    fn agreement_of(&self, verdicts: &[Verdict<'_>]) -> Option<Agreement> {
        let mut numbers: HashMap<PersonId, usize> = HashMap::new();
        let mut subjects = Vec::new();
        for (unit, verdict) in verdicts.iter().enumerate() {
            let mut ratings = Vec::new();
            for (label, answer) in verdict.labels.iter().filter(|(label, _)| !label.settles) {
                let next = numbers.len();
                ratings
                    .push((*numbers.entry(label.labeller).or_insert(next), answer.in_words(self.taxonomy())));
            }
            ratings.sort();
            ratings.dedup_by_key(|(person, _)| *person);
            subjects.extend((ratings.len() > 1).then(|| Subject { ratings, unit, ..Subject::default() }));
        }
        let subjects = Some(subjects).filter(|subjects| !subjects.is_empty())?;
        Some(AgreementReport::of(&subjects, None, Some(Weights::Identity)).ok()?.overall)
    }
}
