//! The one meaning of “ready”. The badge, the table, exports, evidence, releases and the assistant all ask it.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use clipwright_core::{
    checks::{Severity, Surroundings},
    id::SourceId,
    item::Item,
    labels::Needs,
    narration::{self, Search, Speech, Unsettled},
    review::Status,
    source::{MediaKind, Source, Vetting},
    text::count,
    time::{NANOS_PER_MS, Nanos, Span},
};
use clipwright_formats::benchmark::writer::{EvidenceForm, Format, Reader};

use crate::{
    diagnostic::{About, Code, Diagnostic},
    evidence::{Means, Variant, seconds},
    exchange::import::lists_files,
    library::locate,
    project::Snapshot,
    user::{Gate, Whereabouts},
};

/// A span that was typed in whole seconds can end a little after its media does.
const ROUNDING: Nanos = 500 * NANOS_PER_MS;

/// Where the items are going. What blocks their media depends on it; nothing else does.
#[derive(Clone, Copy, Debug)]
pub struct Purpose {
    format: Option<Format>,
    form: EvidenceForm,
    /// Whether a model is to be given the media, so that naming it is not enough.
    needs_media: bool,
}

impl Purpose {
    /// What holds for every format.
    pub const ANY: Self = Self { format: None, form: EvidenceForm::Clip, needs_media: false };
    /// The evidence itself, in a folder or in a request to a model.
    pub const EVIDENCE: Self = Self { needs_media: true, ..Self::ANY };

    /// With no form, the format's usual one.
    pub fn export(format: Format, form: Option<EvidenceForm>) -> Self {
        let guide = format.guide();
        let form = form.unwrap_or(guide.evidence[0]);
        Self { format: Some(format), form, needs_media: guide.reader == Reader::Harness }
    }

    pub(super) fn format(self) -> Option<Format> {
        self.format
    }
}

/// One thing that keeps one item from going out.
#[derive(Clone, Debug)]
pub struct Block {
    pub diagnostic: Diagnostic,
    /// The reason for which a person lets the item go all the same.
    pub waived: Option<String>,
}

/// No reason can cut what cannot be cut, and a stranger's project could bring a waiver of its own for a private file.
pub fn is_waivable(code: Code) -> bool {
    code.severity() == Severity::Error && !matches!(code, Code::CannotCut | Code::MediaOutside)
}

/// Looks for each source's file once, so it serves one question and is then thrown away.
pub struct Readiness<'a> {
    pub(super) snapshot: &'a Snapshot,
    purpose: Purpose,
    gate: Gate,
    found: Mutex<HashMap<SourceId, Whereabouts>>,
}

type Reason = (Code, String);

impl<'a> Readiness<'a> {
    pub fn new(snapshot: &'a Snapshot, purpose: Purpose) -> Self {
        Self { snapshot, purpose, gate: snapshot.permission().gate(), found: Mutex::default() }
    }

    /// Those that nobody has waived. An item with none is ready.
    pub fn open_blocks(&self, item: &Item) -> Vec<Diagnostic> {
        self.blocks(item)
            .into_iter()
            .filter(|block| block.waived.is_none())
            .map(|block| block.diagnostic)
            .collect()
    }

    /// `item` need not have been saved.
    pub fn blocks(&self, item: &Item) -> Vec<Block> {
        let nothing_else = Surroundings::default();
        let errors = self.snapshot.subject(item, &nothing_else).errors().into_iter();
        let mut reasons: Vec<Reason> =
            errors.map(|error| (Code::Check(error.rule.name), error.message)).collect();
        reasons.extend(self.conflict(item));
        reasons.extend(self.snapshot.label_objection(item).map(|message| (Code::LabelChanged, message)));
        reasons.extend(super::refine::holding_back(item));
        if let Some(source) = self.snapshot.source_of(item) {
            let speech = self.snapshot.speech(source.id);
            reasons.extend(rejection(source));
            reasons.extend(self.media(item, source));
            // Of a file that has never been here there is nothing to hear, or to cut.
            if source.facts.is_some() || self.whereabouts(source) != Whereabouts::Missing {
                reasons.extend(unsettled_speech(item, source, speech));
                reasons.extend(self.missing_sound(item, source, speech));
            }
        }
        reasons.extend(self.garbling(item));
        reasons.extend(self.review(item));
        reasons.into_iter().map(|reason| block(item, reason)).collect()
    }

    /// What blocks the media alone, for a question that was frozen when the rest had been looked at.
    pub fn media_block(&self, item: &Item, source: &Source) -> Option<Diagnostic> {
        self.media(item, source).map(|(code, message)| code.about(About::Item(item.id), message))
    }

    pub fn whereabouts(&self, source: &Source) -> Whereabouts {
        let found = || self.found.lock().unwrap_or_else(PoisonError::into_inner);
        let known = found().get(&source.id).cloned();
        known.unwrap_or_else(|| {
            let whereabouts = self.gate.whereabouts(source);
            found().insert(source.id, whereabouts.clone());
            whereabouts
        })
    }

    fn conflict(&self, item: &Item) -> Option<Reason> {
        let snapshot = self.snapshot;
        let mut cues = item.source.into_iter().flat_map(|source| snapshot.cues(source));
        let what = if snapshot.is_in_conflict(item.id.0) {
            "it"
        } else if item.source.is_some_and(|source| snapshot.is_in_conflict(source.0)) {
            "its source"
        } else {
            cues.find(|cue| item.is_affected_by(cue) && snapshot.is_in_conflict(cue.id.0))?;
            "a cue in its evidence"
        };
        Some((Code::Conflict, format!("Two people changed {what} in different ways. Settle the conflict.")))
    }

    fn review(&self, item: &Item) -> Option<Reason> {
        // Drafts and rejected items go out only for someone who has asked for them.
        if !self.snapshot.uses_review() || !item.is_askable() {
            return None;
        }
        if item.status() == Status::Accepted {
            let objections = self.snapshot.review().objections(item);
            return (!objections.is_empty()).then(|| (Code::FailedReview, objections.join(" ")));
        }
        let message = match item.decision.status {
            Status::Accepted => "It has been edited since it was accepted. Have it reviewed again.",
            Status::Rejected => "It has been edited since it was rejected. Have it reviewed again.",
            _ => "This project uses review, and the item has not been accepted yet.",
        };
        Some((Code::NotAccepted, message.into()))
    }

    fn missing_sound(&self, item: &Item, source: &Source, speech: Speech<'_>) -> Option<Reason> {
        if !has_sound(source) {
            let is_asked_for = matches!(item.needs, Some(Needs::Sound | Needs::Both));
            return is_asked_for
                .then(|| (Code::SoundSilenced, format!("It needs sound, and “{}” has none.", source.name)));
        }
        let duration = source.facts.as_ref().map(|facts| facts.duration_ns).filter(|duration| *duration > 0);
        let span = item
            .evidence
            .map(|evidence| evidence.span)
            .or(duration.map(|end_ns| Span { start_ns: 0, end_ns }));
        let span = span.filter(|_| needs_its_sound(item, source))?;
        let message = too_silent(speech.narration().length_within(span), span.length())?;
        // With a way to keep the sound, only making the evidence shows how much of it is silenced.
        let message = format!("{message} Or get the models that remove a voice and keep the rest.");
        (!Means::of(self.snapshot, source).keeps_sound()).then_some((Code::SoundSilenced, message))
    }

    fn garbling(&self, item: &Item) -> Option<Reason> {
        Some((Code::WouldBeGarbled, (self.purpose.format?.guide().would_garble)(item)?.into()))
    }

    fn media(&self, item: &Item, source: &Source) -> Option<Reason> {
        let (variant, name) = (Variant::of(self.purpose.form)?, &source.name);
        let file = match self.whereabouts(source) {
            Whereabouts::Here(file) => file,
            Whereabouts::Outside(folder) => {
                let message = format!(
                    "“{name}” is in {}, outside the project's folder. Allow that folder if its media may go out.",
                    folder.display()
                );
                return Some((Code::MediaOutside, message));
            }
            Whereabouts::Missing => {
                let is_untreated = item.covers.is_empty() && !self.snapshot.speech(source.id).has_narrator();
                let may_be_named =
                    !self.purpose.needs_media && source.imported_path.is_some() && is_untreated;
                let message = || format!("“{name}” is not where it was last seen. Find it in the Library.");
                return (!may_be_named).then(|| (Code::MediaMissing, message()));
            }
        };
        let failure = self.snapshot.context.failed_cuts.of(self.snapshot, item, &file);
        // The length that is noted for a download may be from before it finished.
        let impossible = impossible_span(item, source).filter(|_| !locate::has_grown_into(source, &file));
        if let Some(reason) = impossible.map(|message| (Code::CannotCut, message)).or(failure) {
            return Some(reason);
        }
        let message = if !variant.suits(source.kind, has_sound(source)) {
            format!("“{name}” has no {}, so the question would be asked without any media.", variant.needs())
        } else if item.extra.iter().any(lists_files) {
            "It came with several media files, and would be asked with only the first.".into()
        } else {
            return None;
        };
        Some((Code::MediaUnsuitable, message))
    }
}

fn block(item: &Item, (code, message): Reason) -> Block {
    let waiver = item.waiver(code.name()).filter(|_| is_waivable(code));
    Block {
        diagnostic: code.about(About::Item(item.id), message),
        waived: waiver.map(|waiver| waiver.reason.clone()),
    }
}

fn rejection(source: &Source) -> Option<Reason> {
    let message = || format!("“{}” was rejected in vetting. Admit it, or reject the item too.", source.name);
    (source.vetting == Vetting::Rejected).then(|| (Code::SourceRejected, message()))
}

/// What has not been probed may have sound.
fn has_sound(source: &Source) -> bool {
    source.kind != MediaKind::Still && source.facts.as_ref().is_none_or(|facts| facts.has_sound)
}

/// A whole file of someone else's benchmark. Once a narrator has been marked in it, it is an essay like any other.
pub fn goes_as_it_came(item: &Item, source: &Source, speech: Speech<'_>) -> bool {
    let is_benchmarks = !speech.has_narrator()
        && (source.imported_path.is_some() || speech.cues.is_empty() && speech.search == Search::NotMade);
    let is_imported = item.origin.is_some() || item.made_from.is_some() && source.imported_path.is_some();
    item.evidence.is_none() && is_imported && is_benchmarks
}

pub fn unsettled_speech(item: &Item, source: &Source, speech: Speech<'_>) -> Option<Reason> {
    if !has_sound(source) || goes_as_it_came(item, source, speech) {
        return None;
    }
    let name = &source.name;
    Some(match narration::unsettled(source, speech, item.span())? {
        Unsettled::NoTranscript => (
            Code::NoTranscript,
            format!(
                "“{name}” has no transcript. Find the narrator, attach a transcript and mark it, or say that it has no narrator."
            ),
        ),
        Unsettled::UnmarkedCues(cues) => (
            Code::UnmarkedCues,
            format!(
                "{} in or beside its span may be the narrator. Mark each as narrator or work.",
                count(cues, "cue")
            ),
        ),
        Unsettled::GuessedTimes => (
            Code::GuessedTimes,
            format!(
                "The transcript of “{name}” came without times. Transcribe the sound, or time the cues yourself."
            ),
        ),
        Unsettled::Unsure(span) => (
            Code::UnaccountedSpeech,
            format!(
                "Someone speaks from {} to {}, and the model is unsure who. Listen, and mark it as narrator or work.",
                seconds(span.start_ns),
                seconds(span.end_ns)
            ),
        ),
        Unsettled::Unconfirmed => (
            Code::UnconfirmedNarrator,
            format!(
                "Another voice than the proposed narrator's is heard in it. Confirm who narrates “{name}”."
            ),
        ),
        Unsettled::CuesPastTheEnd => (
            Code::CuesPastTheEnd,
            format!("The cues of “{name}” lie past its end, so they silence nothing. Shift the transcript."),
        ),
    })
}

pub fn needs_its_sound(item: &Item, source: &Source) -> bool {
    let is_implied =
        item.needs.is_none() && !item.audio_classes.is_empty() || source.kind == MediaKind::Audio;
    is_implied || matches!(item.needs, Some(Needs::Sound | Needs::Both))
}

pub fn too_silent(silenced: Nanos, length: Nanos) -> Option<String> {
    (silenced > length / 2).then(|| {
        format!(
            "It needs sound, and {} of its {} are silenced under the narrator. Choose a span with less narration.",
            seconds(silenced),
            seconds(length)
        )
    })
}

fn impossible_span(item: &Item, source: &Source) -> Option<String> {
    let Span { start_ns, end_ns } = item.evidence.filter(|_| source.kind != MediaKind::Still)?.span;
    let duration = source.facts.as_ref().map(|facts| facts.duration_ns).filter(|duration| *duration > 0)?;
    (start_ns >= duration || end_ns > duration.saturating_add(ROUNDING)).then(|| {
        format!(
            "Its span ends at {}, and “{}” lasts only {}. Mark the span again.",
            seconds(end_ns),
            source.name,
            seconds(duration)
        )
    })
}
