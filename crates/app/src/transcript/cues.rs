//! Editing and searching the cues of transcripts.

use clipwright_core::{
    cue::{
        Cue, Retiming, Voice,
        edges::{self, Edge},
        timing,
    },
    id::{CueId, SourceId},
    narration::Speech,
    source::Source,
    text::fold,
    time::{Nanos, Span},
};
use serde::{Deserialize, Serialize};

use crate::{
    AppError, Project, Result,
    project::{Edit, Reader, Snapshot},
    transcript::narrator,
};

const MOST_HITS: usize = 200;

#[derive(Clone, Debug, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum CueEdit {
    Add(Span),
    /// Before the character `at`; at the playhead, if that is inside the cue.
    Split {
        cue: CueId,
        at: usize,
        playhead_ns: Option<Nanos>,
    },
    MergeWithNext(CueId),
    /// As far as it can go. A cue in its way gives ground.
    MoveEdge {
        cue: CueId,
        edge: Edge,
        to_ns: Nanos,
    },
    Delete(Vec<CueId>),
    Voice {
        cues: Vec<CueId>,
        voice: Option<Voice>,
    },
    /// Every cue of this cue's speaker; if it has none, every cue that has none. Those with the other mark keep
    /// it. If there is nothing left to mark, this mark is taken off.
    SpeakersVoice {
        cue: CueId,
        voice: Voice,
    },
    RetimeAll(Retiming),
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct CueHits {
    pub total: usize,
    /// The first of them, each with its source's name.
    pub hits: Vec<(Cue, String)>,
}

impl Snapshot {
    /// The cues, in any source, whose text or speaker has every word of `search`.
    pub fn search_cues(&self, search: &str) -> Result<CueHits> {
        let search = fold(search);
        let words: Vec<&str> = search.split_whitespace().collect();
        let all = self.records.cues.all().filter(|_| !words.is_empty());
        let mut cues: Vec<&Cue> = all
            .filter(|cue| {
                let text = fold(&format!("{} {}", cue.speaker.as_deref().unwrap_or_default(), cue.text));
                words.iter().all(|word| text.contains(word))
            })
            .collect();
        let name = |cue: &Cue| self.source(cue.source).map_or("", |source| &source.name);
        cues.sort_by_key(|cue| (name(cue), cue.source, cue.span));
        let hits = cues.iter().take(MOST_HITS).map(|cue| ((*cue).clone(), name(cue).to_owned())).collect();
        Ok(CueHits { total: cues.len(), hits })
    }
}

impl Project {
    /// One undo step. Gives the cue that it made, if it made one.
    pub fn edit_cues(&self, source: SourceId, change: CueEdit) -> Result<Option<CueId>> {
        self.edit(change.label(), |snapshot, edit| {
            change.apply(
                snapshot.source(source)?,
                in_order(edit.read(), source)?,
                snapshot.speech(source),
                edit,
            )
        })
    }
}

pub(crate) fn in_order(reader: Reader<'_>, source: SourceId) -> Result<Vec<Cue>> {
    let mut cues = reader.children::<Cue>(source)?;
    cues.sort_by_key(|cue| cue.span.start_ns);
    Ok(cues)
}

impl CueEdit {
    fn label(&self) -> &'static str {
        match self {
            Self::Add(_) => "Add a cue",
            Self::Split { .. } => "Split a cue",
            Self::MergeWithNext(_) => "Merge two cues",
            Self::MoveEdge { edge: Edge::Start, .. } => "Move a cue's start",
            Self::MoveEdge { edge: Edge::End, .. } => "Move a cue's end",
            Self::Delete(_) => "Delete cues",
            Self::Voice { voice, .. } => narrator::label(*voice),
            Self::SpeakersVoice { voice, .. } => narrator::label(Some(*voice)),
            Self::RetimeAll(_) => "Retime the transcript",
        }
    }

    fn apply(
        self,
        source: &Source,
        cues: Vec<Cue>,
        speech: Speech<'_>,
        edit: &mut Edit<'_>,
    ) -> Result<Option<CueId>> {
        let place = |id: CueId| cues.iter().position(|cue| cue.id == id).ok_or(AppError::Gone("cue"));
        let mut made = None;
        let changed: Vec<Cue> = match self {
            Self::Add(span) => {
                vec![Cue { id: *made.insert(CueId::random()), source: source.id, span, ..Cue::default() }]
            }
            Self::Split { cue, at, playhead_ns } => {
                let halves = cues[place(cue)?].split(at, playhead_ns).ok_or(AppError::NothingToSplit)?;
                made = Some(halves[1].id);
                halves.into()
            }
            Self::MergeWithNext(cue) => {
                let at = place(cue)?;
                let Some(next) = cues.get(at + 1) else { return Ok(None) };
                edit.remove::<Cue>(next.id)?;
                vec![cues[at].merged(next)]
            }
            Self::MoveEdge { cue, edge, to_ns } => {
                edges::moved(&with_guesses(source, &cues), place(cue)?, edge, to_ns)
            }
            Self::Delete(ids) => {
                for id in ids {
                    edit.remove::<Cue>(id)?;
                }
                Vec::new()
            }
            Self::Voice { cues: ids, voice } => {
                let ids: std::collections::HashSet<_> = ids.into_iter().collect();
                cues.iter()
                    .filter(|cue| ids.contains(&cue.id))
                    .map(|cue| Cue { voice, ..cue.clone() })
                    .collect()
            }
            Self::SpeakersVoice { cue, voice } => {
                let speaker = &cues[place(cue)?].speaker;
                let own: Vec<_> = cues.iter().filter(|cue| cue.speaker == *speaker).collect();
                let open = narrator::open_to(voice, &own, speaker.is_some(), speech);
                let voice = Some(voice).filter(|&voice| open.iter().any(|cue| cue.voice != Some(voice)));
                edit.label = narrator::label(voice).into();
                open.into_iter().map(|cue| Cue { voice, ..cue.clone() }).collect()
            }
            Self::RetimeAll(retiming) => retimed(source, &cues, retiming, edit)?,
        };
        for cue in &changed {
            edit.put(cue)?;
        }
        Ok(made)
    }
}

/// In an older project only their times show that cues were guessed, so that is noted before the times change.
fn with_guesses(source: &Source, cues: &[Cue]) -> Vec<Cue> {
    let guesses = cues.iter().zip(timing::guesses(source, cues));
    guesses.map(|(cue, guessed_times)| Cue { guessed_times, ..cue.clone() }).collect()
}

/// Retiming a whole film's subtitles says where an excerpt lies in them, so the cues outside it go.
fn retimed(source: &Source, cues: &[Cue], retiming: Retiming, edit: &mut Edit<'_>) -> Result<Vec<Cue>> {
    if !retiming.is_usable() {
        return Err(AppError::OddRetiming);
    }
    if cues.is_empty() {
        return Err(AppError::NoTranscript(source.name.clone()));
    }
    let moved =
        with_guesses(source, cues).into_iter().map(|cue| Cue { span: retiming.apply(cue.span), ..cue });
    let media = Span { start_ns: 0, end_ns: source.length().unwrap_or(Nanos::MAX) };
    let (mut inside, outside): (Vec<_>, Vec<_>) = moved.partition(|cue| cue.span.overlaps(media));
    if inside.is_empty() {
        return Err(AppError::ShiftedAway);
    }
    if timing::misfit_of(source, cues).is_some_and(|misfit| misfit.shift_ms.is_none()) {
        for cue in outside {
            edit.remove::<Cue>(cue.id)?;
        }
    } else {
        inside.extend(outside);
    }
    Ok(inside)
}
