//! The shots that one labels in a row, with what has been said of each.

use clipwright_core::{
    id::{SourceId, SubclassId},
    shot_labels::{Answer, Claims, LabelledShot, Verdict, WHOLE, find_shot},
    source::{MediaKind, Vetting},
    time::Span,
};
use serde::Serialize;

use super::{
    FoundShot,
    proposals::{MoveProposal, MoveTerms},
};
use crate::project::Snapshot;

/// A video, or all the stills, each of which is a shot.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Reel {
    /// Absent for the stills.
    pub video: Option<SourceId>,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct SheetShot {
    pub source: SourceId,
    pub span: Span,
    pub labels: Vec<SheetLabel>,
    /// Labels for the camera moves that were found in it. There are two where the picture cannot tell which it is.
    pub proposals: Vec<MoveProposal>,
    pub contradiction: Option<String>,
}

/// What is said of one subclass.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct SheetLabel {
    pub subclass: SubclassId,
    pub mine: Option<Answer>,
    /// Absent while it is in dispute.
    pub agreed: Option<Answer>,
    /// Each label with its person's name, unless there is only this person's own.
    pub opinions: Vec<(String, Answer)>,
}

impl Snapshot {
    /// The videos by name, then the stills if there are any.
    pub fn reels(&self) -> Vec<Reel> {
        let video = |id| Some(Reel { video: Some(id), name: self.source(id).ok()?.name.clone() });
        let stills = (!self.labelable(MediaKind::Still).is_empty())
            .then(|| Reel { video: None, name: "All stills".into() });
        self.labelable(MediaKind::Video).into_iter().filter_map(video).chain(stills).collect()
    }

    /// A video's labelled shots, and those of `found` that are not among them, in order. With no video, the stills.
    pub fn label_sheet(&self, video: Option<SourceId>, found: &[FoundShot]) -> Vec<SheetShot> {
        let (labels, move_terms) = (&self.records.labels, MoveTerms::of(self.taxonomy()));
        let Some(source) = video else {
            let still = |id| self.sheet_shot(id, WHOLE, labels.shots_of(id).first());
            return self.labelable(MediaKind::Still).into_iter().map(still).collect();
        };
        let labelled = labels.shots_of(source);
        let mut shots: Vec<_> =
            labelled.iter().map(|shot| self.sheet_shot(source, shot.span, Some(shot))).collect();
        for shot in found {
            let proposals = move_terms.proposals(&shot.moves);
            match find_shot(labelled, shot.span) {
                Some(at) => shots[at].proposals = proposals,
                None => shots.push(SheetShot { proposals, ..self.sheet_shot(source, shot.span, None) }),
            }
        }
        shots.sort_by_key(|shot| shot.span);
        shots
    }

    fn labelable(&self, kind: MediaKind) -> Vec<SourceId> {
        let mut ids = self.source_ids("", None);
        ids.retain(|&id| {
            self.source(id).is_ok_and(|source| source.kind == kind && source.vetting != Vetting::Rejected)
        });
        ids
    }

    fn sheet_shot(&self, source: SourceId, span: Span, shot: Option<&LabelledShot>) -> SheetShot {
        let verdicts = shot.map(|shot| shot.verdicts(self.taxonomy())).unwrap_or_default();
        let contradiction = Claims::of(&verdicts, self.taxonomy()).contradiction.map(|[one, other]| {
            format!("It cannot be both {} and {}, so neither is asked.", one.in_words(), other.in_words())
        });
        let labels = verdicts.into_iter().map(|verdict| self.sheet_label(verdict)).collect();
        SheetShot { source, span, labels, proposals: Vec::new(), contradiction }
    }

    fn sheet_label(&self, Verdict { subclass, labels, answer }: Verdict<'_>) -> SheetLabel {
        let own = labels.iter().filter(|(label, _)| label.labeller == self.author().id && !label.settles);
        // Two shots that have been joined leave two labels, of which the person must choose one.
        let mine = match Vec::from_iter(own)[..] {
            [(_, answer), ref others @ ..] if others.iter().all(|(_, other)| other == answer) => {
                Some(answer.clone())
            }
            _ => None,
        };
        let is_only_mine = labels.len() == 1 && mine.is_some();
        let opinions = labels.into_iter().filter(|_| !is_only_mine).map(|(label, answer)| {
            (label.labeller_name.clone() + if label.settles { " (settled)" } else { "" }, answer)
        });
        SheetLabel { subclass: subclass.id, mine, agreed: answer, opinions: opinions.collect() }
    }
}
