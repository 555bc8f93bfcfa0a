//! Which labels are of one shot, and what they add up to.

use super::{Answer, ShotLabel};
use crate::{
    id::TermId,
    taxonomy::{Subclass, Taxonomy},
    time::Span,
};

/// How many earlier shots a label is tried against. More than one matters only where labelled spans nest.
const SHOTS_TRIED: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LabelledShot {
    /// What all its labels cover, so that a question shows no frame that someone did not judge.
    pub span: Span,
    pub labels: Vec<ShotLabel>,
}

/// What is said of one subclass of one shot.
#[derive(Clone, Debug)]
pub struct Verdict<'a> {
    pub subclass: &'a Subclass,
    /// Each label with its answer in today's taxonomy.
    pub labels: Vec<(&'a ShotLabel, Answer)>,
    /// Absent while people differ and nobody has settled it.
    pub answer: Option<Answer>,
}

/// Two people may have cut a shot a little differently, and files round its times.
pub fn is_same_shot(one: Span, other: Span) -> bool {
    one == other || one.shared_with(other) > one.length().max(other.length()) / 2
}

/// Of one source's labels, in order of time.
pub fn group_by_shot(mut labels: Vec<ShotLabel>) -> Vec<LabelledShot> {
    labels.sort_by_key(|label| (label.span, label.id));
    let mut shots: Vec<LabelledShot> = Vec::new();
    for label in labels {
        let mut recent = shots.iter_mut().rev().take(SHOTS_TRIED);
        match recent.find(|shot| is_same_shot(shot.labels[0].span, label.span)) {
            Some(shot) => {
                shot.span = Span { end_ns: shot.span.end_ns.min(label.span.end_ns), ..label.span };
                shot.labels.push(label);
            }
            None => shots.push(LabelledShot { span: label.span, labels: vec![label] }),
        }
    }
    shots.sort_by_key(|shot| shot.span);
    shots
}

/// The place of the shot that `span` means.
pub fn find_shot(shots: &[LabelledShot], span: Span) -> Option<usize> {
    let first = shots.partition_point(|shot| shot.span.start_ns < span.widened(span.length()).start_ns);
    let near = (first..shots.len()).take_while(|&at| shots[at].span.start_ns <= span.end_ns);
    let is_meant = |shot: &LabelledShot| {
        is_same_shot(shot.span, span) || shot.labels.iter().any(|label| label.span == span)
    };
    near.filter(|&at| is_meant(&shots[at]))
        .max_by_key(|&at| (shots[at].span == span, shots[at].span.shared_with(span)))
}

impl LabelledShot {
    /// In the taxonomy's order.
    pub fn verdicts<'a>(&'a self, taxonomy: &'a Taxonomy) -> Vec<Verdict<'a>> {
        let mut verdicts: Vec<Verdict<'a>> = Vec::new();
        for label in &self.labels {
            let Some((subclass, answer)) = label.read(taxonomy) else { continue };
            match verdicts.iter_mut().find(|verdict| verdict.subclass.id == subclass.id) {
                Some(verdict) => verdict.labels.push((label, answer)),
                None => verdicts.push(Verdict { subclass, labels: vec![(label, answer)], answer: None }),
            }
        }
        for verdict in &mut verdicts {
            verdict.answer = verdict.unanimous(false).or_else(|| verdict.unanimous(true)).cloned();
        }
        verdicts.sort_by_key(|verdict| {
            let subclass = verdict.subclass;
            (taxonomy.category_of(subclass).position, subclass.position, subclass.id)
        });
        verdicts
    }
}

impl Verdict<'_> {
    fn unanimous(&self, settles: bool) -> Option<&Answer> {
        let mut answers = self.labels.iter().filter(|(label, _)| label.settles == settles);
        let (_, first) = answers.next()?;
        answers.all(|(_, answer)| answer == first).then_some(first)
    }

    /// Whether someone who gave the answer that stands looked for this term, and did not see it.
    pub fn rules_out(&self, term: TermId) -> bool {
        self.labels.iter().any(|(label, answer)| {
            Some(answer) == self.answer.as_ref()
                && label.ruled_out.contains(&term)
                && !answer.term_ids().contains(&term)
        })
    }
}
