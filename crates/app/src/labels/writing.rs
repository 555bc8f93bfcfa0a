//! Giving, changing and removing labels. Their questions follow in the same undo step.

use std::collections::{BTreeMap, HashSet};

use clipwright_core::{
    id::{ShotLabelId, SourceId, SubclassId},
    shot_labels::{Answer, ShotLabel, WHOLE, find_shot, group_by_shot, is_asked_term_by_term},
    source::{MediaKind, Source},
    taxonomy::Taxonomy,
    text::count,
    time::{NANOS_PER_MS, Nanos, Span},
};
use serde::{Deserialize, Serialize};

use super::{LabelError, LabelQuestions, questions};
use crate::{
    AppError, Project, Result,
    diagnostic::Diagnostic,
    project::{Edit, Person, Snapshot},
};

/// A time that was typed in whole seconds can lie a little after the end.
const ROUNDING: Nanos = 1000 * NANOS_PER_MS;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, specta::Type)]
pub struct Labelling {
    pub source: SourceId,
    pub span: Span,
    pub subclass: SubclassId,
    /// Absent to take the label away.
    pub answer: Option<Answer>,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Labelled {
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
    pub questions: LabelQuestions,
    pub warnings: Vec<Diagnostic>,
    pub summary: String,
}

/// A labelling that has been through [`checked`], with whose it is.
pub(super) struct Given {
    pub labelling: Labelling,
    pub person: Person,
    pub settles: bool,
}

impl Project {
    /// One undo step. Each takes the place of this person's earlier label of that shot and subclass. With `settle`
    /// they decide between labels that differ, and leave everyone's own as they are.
    pub fn set_labels(&self, labellings: &[Labelling], settle: bool) -> Result<Labelled> {
        self.edit("", |snapshot, edit| {
            let given = |labelling: &Labelling| {
                snapshot.taxonomy().subclass_by_id(labelling.subclass).ok_or(AppError::Gone("subclass"))?;
                let labelling =
                    checked(labelling.clone(), snapshot.source(labelling.source)?, snapshot.taxonomy())?;
                Ok(Given { labelling, person: snapshot.author().clone(), settles: settle })
            };
            let given = labellings.iter().map(given).collect::<Result<Vec<_>>>()?;
            let shots: HashSet<_> = labellings.iter().map(|one| (one.source, one.span)).collect();
            let shots = if shots.len() == 1 { "a shot".into() } else { count(shots.len(), "shot") };
            let answers: HashSet<_> = given.iter().map(|given| given.labelling.answer.as_ref()).collect();
            edit.label = match Vec::from_iter(answers)[..] {
                [None] => format!("Remove labels of {shots}"),
                _ if settle => format!("Settle the labels of {shots}"),
                [Some(answer)] => format!("Label {shots} “{}”", answer.in_words(snapshot.taxonomy())),
                _ => format!("Label {shots}"),
            };
            write(snapshot, edit, &given)
        })
    }
}

/// With its span inside the media, and its terms in their order.
pub(super) fn checked(
    mut labelling: Labelling,
    source: &Source,
    taxonomy: &Taxonomy,
) -> Result<Labelling, LabelError> {
    let span = &mut labelling.span;
    match source.length() {
        _ if source.kind == MediaKind::Still => *span = WHOLE,
        length if *span == WHOLE => span.end_ns = length.unwrap_or(0),
        _ if span.start_ns < 0 || span.length() < NANOS_PER_MS => return Err(LabelError::Backwards),
        Some(length) if span.start_ns >= length || span.end_ns > length + ROUNDING => {
            return Err(LabelError::PastTheEnd { name: source.name.clone(), length });
        }
        Some(length) if span.end_ns > length + NANOS_PER_MS * 100 => span.end_ns = length,
        _ => {}
    }
    if let Some(Answer::Terms(ids)) = &mut labelling.answer {
        let own = taxonomy.terms_of(labelling.subclass);
        if let Some(stranger) = ids.iter().find(|&&id| own.iter().all(|term| term.id != id)) {
            let text = taxonomy.term_by_id(*stranger).map_or("That", |term| &term.name).into();
            return Err(LabelError::NoSuchTerm { text, within: "that subclass any more".into() });
        }
        let terms: Vec<_> = own.iter().filter(|term| ids.contains(&term.id)).collect();
        if let Some((one, other)) = taxonomy.contradiction(&terms) {
            return Err(LabelError::Contradiction(one.name.clone(), other.name.clone()));
        }
        *ids = terms.iter().map(|term| term.id).collect();
    }
    Ok(labelling)
}

pub(super) fn write(snapshot: &Snapshot, edit: &mut Edit<'_>, given: &[Given]) -> Result<Labelled> {
    let mut by_source: BTreeMap<SourceId, Vec<&Given>> = BTreeMap::new();
    given.iter().for_each(|given| by_source.entry(given.labelling.source).or_default().push(given));
    let (mut report, mut saving, mut going) = (Labelled::default(), Vec::new(), Vec::new());
    let mut asking = snapshot.asking();
    for (source, given) in by_source {
        let Revision { labels, replaced } = revise(snapshot, source, &given, &mut report);
        let spans = labels.iter().chain(replaced.values().copied()).map(|label| label.span);
        let Some(reach) = spans.reduce(Span::joined_with) else { continue };
        let kept =
            snapshot.records.labels.of(source).iter().filter(|label| !replaced.contains_key(&label.id));
        let shots = group_by_shot(kept.chain(&labels).cloned().collect());
        let items = snapshot.items().on_source(source).filter(|_| snapshot.has_all_labels());
        let near = items
            .filter(|item| item.from_label.as_ref().is_some_and(|from| from.span.overlaps(reach.widened(1))));
        asking.follow(near, &shots, |span| span);
        let reused: HashSet<_> = labels.iter().map(|label| label.id).collect();
        going.extend(replaced.into_keys().filter(|id| !reused.contains(id)));
        saving.extend(labels);
    }
    for label in edit.paced(&saving) {
        edit.put(label?)?;
    }
    for &id in &going {
        edit.remove::<ShotLabel>(id)?;
    }
    report.removed = going.len();
    report.questions = questions::apply(edit, &asking.finish(snapshot.items()))?;
    report.warnings = std::mem::take(&mut report.questions.warnings);
    let parts = [("Added", report.added), ("Changed", report.changed), ("Removed", report.removed)];
    let parts = parts.iter().filter(|(_, labels)| *labels > 0);
    let parts = parts.map(|(verb, labels)| format!("{verb} {}. ", count(*labels, "label")));
    report.summary = match parts.collect::<String>() {
        done if done.is_empty() => "No label has changed.".into(),
        done => (done + &report.questions.summary).trim_end().to_owned(),
    };
    Ok(report)
}

/// One source's new labels, and those whose place they take. A changed label keeps its id.
struct Revision<'a> {
    labels: Vec<ShotLabel>,
    replaced: BTreeMap<ShotLabelId, &'a ShotLabel>,
}

fn revise<'a>(
    snapshot: &'a Snapshot,
    source: SourceId,
    given: &[&Given],
    report: &mut Labelled,
) -> Revision<'a> {
    let (taxonomy, shots) = (snapshot.taxonomy(), snapshot.records.labels.shots_of(source));
    let mut revision = Revision { labels: Vec::new(), replaced: BTreeMap::new() };
    let (mut seen, mut claimed) = (HashSet::new(), HashSet::new());
    for Given { labelling, person, settles } in given {
        if !seen.insert((labelling, person.id, settles)) {
            continue;
        }
        let Labelling { subclass, ref answer, .. } = *labelling;
        let shot = find_shot(shots, labelling.span).map(|at| &shots[at]);
        let earlier = shot.into_iter().flat_map(|shot| &shot.labels).filter(|label| {
            label.settles == *settles
                && (label.settles || label.labeller == person.id)
                && label.read(taxonomy).map_or(label.subclass, |(own, _)| own.id) == subclass
        });
        let earlier: Vec<_> = earlier.collect();
        revision.replaced.extend(earlier.iter().map(|&label| (label.id, label)));
        let Some(answer) = answer.clone() else { continue };
        let earlier = earlier.into_iter().find(|label| claimed.insert(label.id));
        // Files round times to milliseconds.
        let in_ms = |span: &Span| (span.start_ms(), span.end_ms());
        let known = earlier.map(|label| label.span).into_iter().chain(shot.map(|shot| shot.span));
        let span =
            known.into_iter().find(|span| in_ms(span) == in_ms(&labelling.span)).unwrap_or(labelling.span);
        let is_by_term =
            taxonomy.subclass_by_id(subclass).is_some_and(|own| is_asked_term_by_term(own, taxonomy));
        let offered = taxonomy.terms_of(subclass).iter().filter(|_| is_by_term && answer != Answer::CantTell);
        let label = ShotLabel {
            id: earlier.map_or_else(ShotLabelId::random, |label| label.id),
            source,
            span,
            subclass,
            ruled_out: offered.map(|term| term.id).filter(|id| !answer.term_ids().contains(id)).collect(),
            answer,
            labeller: person.id,
            labeller_name: person.name.clone(),
            settles: *settles,
        };
        report.added += usize::from(earlier.is_none());
        report.changed += usize::from(earlier.is_some_and(|earlier| *earlier != label));
        revision.labels.push(label);
    }
    revision
}
