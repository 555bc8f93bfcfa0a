//! Making questions of the labels, and what keeps one from going out once its label has changed.

use clipwright_core::{
    id::SourceId,
    item::Item,
    shot_labels::{self, Asking, QuestionPlan},
    source::Source,
    text::count,
};
use serde::{Deserialize, Serialize};

use super::LabelError;
use crate::{
    Project, Result,
    diagnostic::{Code, Diagnostic},
    project::{Edit, Snapshot},
    quality::{Purpose, Readiness},
};

#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
pub struct AskOptions {
    /// Names of categories or subclasses. None means all.
    pub about: Vec<String>,
    /// Says so of the sources in [`LabelQuestions::unheard`].
    pub no_narrator: bool,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct LabelQuestions {
    pub made: usize,
    /// Those of them that nothing blocks.
    pub ready: usize,
    pub updated: usize,
    pub removed: usize,
    /// Questions that were made earlier, and now have no partners or are no longer borne out.
    pub held_back: usize,
    /// Labels of which no question is made until they have partners.
    pub waiting: usize,
    /// The sources of questions from labels in which nobody has said who speaks, by name.
    pub unheard: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub summary: String,
}

impl Snapshot {
    /// What [`Project::ask_labels`] would do.
    pub fn preview_label_questions(&self, options: &AskOptions) -> Result<LabelQuestions> {
        Ok(self.outcome_of(&self.plan_label_questions(&options.about)?).0)
    }

    /// For readiness. Labels that a merge brings have not been followed yet.
    pub(crate) fn label_objection(&self, item: &Item) -> Option<String> {
        let labels = &self.records.labels;
        if item.from_label.is_none() || !self.has_all_labels() {
            return None;
        }
        let shots = labels.shots_of(item.source?);
        let own = shot_labels::find_shot(shots, item.from_label.as_ref()?.span).map(|at| &shots[at]);
        if own.is_some_and(|shot| shot.labels.iter().any(|label| self.is_in_conflict(label.id.0))) {
            return Some(
                "A label of its shot was changed in different ways in two copies. Settle the conflict."
                    .into(),
            );
        }
        let objection = shot_labels::objection(item, shots, self.taxonomy())?;
        Some(format!(
            "{objection} Make questions from the labels again. If you have edited it, mend it or delete it first."
        ))
    }

    /// A packet has questions without their labels, which must not be taken for removed.
    pub(super) fn has_all_labels(&self) -> bool {
        self.review().packet.is_none()
    }

    pub(super) fn asking(&self) -> Asking<'_> {
        let review = self.review();
        Asking::new(self.taxonomy(), |item| {
            !review.ratings.of(item).is_empty()
                || !review.comments.of(item).is_empty()
                || !review.suggestions.of(item).is_empty()
        })
    }

    pub(super) fn plan_label_questions(&self, about: &[String]) -> Result<QuestionPlan> {
        let wanted = self.subclasses_called(about)?;
        if !self.has_all_labels() {
            return Ok(QuestionPlan::default());
        }
        let mut asking = self.asking();
        for source in self.source_ids("", None) {
            let items: Vec<_> = self.items().on_source(source).collect();
            let shots = self.records.labels.shots_of(source);
            asking.ask(source, items.iter().copied(), shots, |term| wanted.contains(&term.subclass));
        }
        Ok(asking.finish(self.items()))
    }

    /// With the sources in which nobody has said who speaks.
    fn outcome_of(&self, plan: &QuestionPlan) -> (LabelQuestions, Vec<SourceId>) {
        let (mut asked, readiness) = (report(plan), Readiness::new(self, Purpose::ANY));
        let mut unheard = Vec::new();
        let earlier = self.items().iter().filter(|item| item.from_label.is_some());
        for (at, item) in plan.made.iter().chain(earlier).enumerate() {
            let blocks = readiness.open_blocks(item);
            asked.ready += usize::from(at < plan.made.len() && blocks.is_empty());
            unheard
                .extend(item.source.filter(|_| blocks.iter().any(|block| block.code == Code::NoTranscript)));
        }
        unheard.sort_unstable();
        unheard.dedup();
        asked.unheard = unheard.iter().filter_map(|&id| Some(self.source(id).ok()?.name.clone())).collect();
        asked.unheard.sort();
        if asked.summary.is_empty() {
            asked.summary = "There is no new question to make.".into();
        }
        if asked.ready < asked.made {
            asked.summary += &format!(" Not ready yet: {}.", count(asked.made - asked.ready, "question"));
        }
        if asked.waiting > 0 {
            asked.summary += &format!(" Waiting for partners: {}.", count(asked.waiting, "label"));
        }
        (asked, unheard)
    }
}

impl Project {
    /// One undo step. Brings the questions that were made from labels up to date, and makes one of each other label
    /// that finds partners.
    pub fn ask_labels(&self, options: &AskOptions) -> Result<LabelQuestions> {
        let plan = self.edit("", |snapshot, edit| {
            if !snapshot.has_all_labels() {
                return Err(LabelError::InPacket.into());
            }
            let plan = snapshot.plan_label_questions(&options.about)?;
            if snapshot.records.labels.is_empty() && plan.removed.is_empty() && plan.outdated.is_empty() {
                return Err(LabelError::NoLabels.into());
            }
            if options.no_narrator {
                for id in snapshot.outcome_of(&plan).1 {
                    edit.put(&Source { no_narrator: true, ..snapshot.source(id)?.clone() })?;
                }
            }
            edit.label = match plan.made.len() {
                0 => "Update the questions from labels".into(),
                made => format!("Make {} from labels", count(made, "question")),
            };
            apply(edit, &plan).map(|_| plan)
        })?;
        Ok(self.snapshot()?.outcome_of(&plan).0)
    }
}

pub(super) fn apply(edit: &mut Edit<'_>, plan: &QuestionPlan) -> Result<LabelQuestions> {
    for item in edit.paced(Vec::from_iter(plan.made.iter().chain(&plan.changed))) {
        edit.put(item?)?;
    }
    for &id in &plan.removed {
        edit.remove::<Item>(id)?;
    }
    Ok(report(plan))
}

fn report(plan: &QuestionPlan) -> LabelQuestions {
    let held_back = plan.changed.iter().filter(|item| item.is_held_back()).count();
    let (made, updated, removed) = (plan.made.len(), plan.changed.len() - held_back, plan.removed.len());
    let parts = [("Made", made), ("Updated", updated), ("Removed", removed), ("Held back", held_back)];
    let parts = parts.iter().filter(|(_, questions)| *questions > 0);
    let parts: Vec<_> =
        parts.map(|(verb, questions)| format!("{verb} {}.", count(*questions, "question"))).collect();
    let why =
        "held back, and not rewritten or removed, since someone has worked on it and its label has changed";
    LabelQuestions {
        made,
        updated,
        removed,
        held_back,
        waiting: plan.waiting.len(),
        warnings: Code::LabelChanged.about_items(plan.outdated.iter().copied(), why).into_iter().collect(),
        summary: parts.join(" "),
        ..LabelQuestions::default()
    }
}
