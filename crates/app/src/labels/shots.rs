//! The shots that there are to label, and the one that a person means.

use clipwright_core::{
    id::{SourceId, SubclassId},
    shot_labels::{Answer, WHOLE},
    shots::{Move, Shot},
    source::MediaKind,
    time::{Nanos, Span},
};
use serde::{Deserialize, Serialize};

use super::{LabelError, Labelling, SheetShot};
use crate::{Progress, Result, evidence::seconds, project::Snapshot};

/// A shot that was found in a video, with people's corrections.
#[derive(Clone, Debug, Serialize, Deserialize, specta::Type)]
pub struct FoundShot {
    pub span: Span,
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug)]
pub enum ShotChoice {
    /// A still, or a video of one shot.
    Only,
    All,
    At(Nanos),
    /// Counted from 1.
    Number(usize),
    /// Whatever the cuts are.
    Span(Span),
}

impl Snapshot {
    /// The first time, this reads the whole file.
    pub fn found_shots(&self, source: SourceId, progress: &impl Progress) -> Result<Vec<FoundShot>> {
        let shots = self.shots(source, None, progress)?.shots;
        Ok(shots.into_iter().map(|Shot { span, moves }| FoundShot { span, moves }).collect())
    }

    /// Finds the video's shots if that has not been done, which takes a while.
    pub fn shots_chosen(
        &self,
        source: SourceId,
        choice: ShotChoice,
        progress: &impl Progress,
    ) -> Result<Vec<SheetShot>> {
        let name = self.source(source)?.name.clone();
        let bare = |span| {
            vec![SheetShot { source, span, labels: Vec::new(), proposals: Vec::new(), contradiction: None }]
        };
        let mut shots = match (choice, self.source(source)?.kind) {
            (ShotChoice::Span(WHOLE), _) => return Err(LabelError::Backwards.into()),
            (ShotChoice::Span(span), _) => return Ok(bare(span)),
            (_, MediaKind::Still | MediaKind::Audio) => return Ok(bare(WHOLE)),
            (_, MediaKind::Video) => self.label_sheet(Some(source), &self.found_shots(source, progress)?),
        };
        let (at, which) = match choice {
            ShotChoice::Only if shots.len() > 1 => {
                return Err(LabelError::WhichShot { name, shots: shots.len() }.into());
            }
            ShotChoice::At(time) => {
                // A time that was rounded down to a millisecond still names its frame.
                let holds = |span: Span| (span.start_ms()..span.end_ms()).contains(&(time / 1_000_000));
                (shots.iter().rposition(|shot| holds(shot.span)), format!("at {}", seconds(time)))
            }
            ShotChoice::Number(number) => (
                number.checked_sub(1).filter(|&at| at < shots.len()),
                format!("{number}, among its {}", shots.len()),
            ),
            _ => return Ok(shots),
        };
        Ok(vec![shots.swap_remove(at.ok_or(LabelError::NoShot { name, which })?)])
    }
}

impl SheetShot {
    pub fn labelling(&self, subclass: SubclassId, answer: Option<Answer>) -> Labelling {
        Labelling { source: self.source, span: self.span, subclass, answer }
    }

    /// Its proposed camera moves, if they can be read in one way only and this person has not said otherwise.
    pub fn confirming(&self) -> Vec<Labelling> {
        let [proposal] = &self.proposals[..] else { return Vec::new() };
        let is_answered = |(subclass, _): &(SubclassId, Answer)| {
            self.labels.iter().any(|label| label.subclass == *subclass && label.mine.is_some())
        };
        let answers = proposal.answers.iter().filter(|_| !proposal.answers.iter().any(is_answered));
        answers.map(|(subclass, answer)| self.labelling(*subclass, Some(answer.clone()))).collect()
    }
}
