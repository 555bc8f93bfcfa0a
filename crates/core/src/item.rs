//! A multiple-choice question.

use serde::{Deserialize, Serialize};

use crate::{
    assistant::blind::BlindTrial,
    cover::Cover,
    cue::Cue,
    id::{ChoiceId, ItemId, RawId, SetId, SourceId, TermId},
    labels::{Needs, Strategy},
    narration::REACH,
    review::Decision,
    shot_labels::FromLabel,
    text::fold,
    time::Span,
};

pub const MIN_OPTIONS: usize = 2;
/// What the editor and refinement allow. An imported item may have as many options as there are letters.
pub const MAX_OPTIONS: usize = 8;
pub const LETTERS: usize = 26;
/// Waiving this lets an item go out without partners.
pub const HELD_BACK: &str = "held-back";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Item {
    pub id: ItemId,
    /// Absent for an item that was written here.
    pub origin: Option<Origin>,
    /// Orders the items of one collection: the row for an imported item, the time of writing for others.
    pub position: i64,
    pub stem: String,
    pub options: Vec<Choice>,
    pub multi_select: bool,
    pub category: String,
    pub sub_domain: String,
    pub source: Option<SourceId>,
    pub evidence: Option<Evidence>,
    /// Hidden on every frame of the evidence when it goes out.
    pub covers: Vec<Cover>,
    /// For authors; exports leave it out unless asked.
    pub notes: String,
    /// The narration that the item was written from. For authors, as the notes are.
    pub narration: String,
    pub tags: Vec<String>,
    pub task_type: String,
    pub audio_classes: Vec<String>,
    pub needs: Option<Needs>,
    /// Set while the options stand as they were written, keys on top; finishing the item then shuffles them.
    pub keys_first: bool,
    /// Imported columns that mean nothing to us, kept for export.
    pub extra: Vec<ExtraColumn>,
    /// Whether the options came from a refinement, so that a second run leaves them alone.
    pub refined: bool,
    /// The item whose labels a refinement made this one from.
    pub made_from: Option<ItemId>,
    /// Present for a question that was made from a shot's label, and follows it.
    pub from_label: Option<FromLabel>,
    /// Shared by questions with the same options, each of which is the key once. They go out together or not at all.
    pub set: Option<SetId>,
    /// It waits for partners to form a set with. Read it through [`Self::is_held_back`].
    pub held_back: bool,
    /// The shot's labels other than the key, which must not be offered as wrong.
    pub also_true: Vec<TermId>,
    /// Why a refinement or a model proposed this item. Nothing vouches for its key, so it stays out of exports
    /// until a person confirms it.
    pub proposal: Option<String>,
    /// Terms about which a question proposed from this item was turned down, so that it is not proposed again.
    pub declined: Vec<TermId>,
    pub waivers: Vec<Waiver>,
    /// While anything blocks it, it stays out of exports instead of stopping them.
    pub set_aside: bool,
    /// Read it through [`Self::status`].
    pub decision: Decision,
    /// Stays when a person edits or accepts the item.
    pub drafted_by: Option<DraftedBy>,
    /// Read it through [`Self::current_blind_trial`].
    pub blind_trial: Option<BlindTrial>,
    /// The rejected item that a model drafted this one to replace.
    pub replaces: Option<ItemId>,
}

/// The model that wrote an item's first version.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct DraftedBy {
    pub model: String,
    /// The prompt's name and version.
    pub prompt: String,
}

/// A person's decision that a check, or something else that would block an item, does not apply to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Waiver {
    pub rule: String,
    pub reason: String,
}

/// Where an imported item came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Origin {
    pub collection: String,
    /// The id that the file gave it, if any.
    pub id: Option<String>,
}

impl Origin {
    /// The same for everyone who imports the file.
    pub fn item_id(collection: &str, id: &str) -> ItemId {
        RawId::derive(&[b"item", collection.as_bytes(), id.as_bytes()]).into()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct ExtraColumn {
    pub name: String,
    pub text: String,
    /// The text spells a JSON number, list or the like, and goes back into JSON as one.
    pub is_json: bool,
}

/// One option. Being a key belongs to the option, so reordering never moves the answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Choice {
    pub id: ChoiceId,
    pub text: String,
    pub key: bool,
    pub strategy: Option<Strategy>,
}

/// The part of the source that answers the question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Evidence {
    /// Absent for the file's default stream.
    pub stream: Option<u32>,
    pub span: Span,
}

/// What keeps an item a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Stem,
    TooFewOptions,
    EmptyOption,
    Key,
    SeveralKeys,
}

impl Gap {
    pub fn advice(self) -> &'static str {
        match self {
            Self::Stem => "Write the question",
            Self::TooFewOptions => "Give at least two options",
            Self::EmptyOption => "Fill in or remove the empty options",
            Self::Key => "Mark the right answer",
            Self::SeveralKeys => "Keep one right answer, or allow several",
        }
    }
}

impl Item {
    /// The id that people and other tools see.
    pub fn public_id(&self) -> String {
        self.imported_id().map_or_else(|| self.id.to_string(), str::to_owned)
    }

    pub fn imported_id(&self) -> Option<&str> {
        self.origin.as_ref()?.id.as_deref()
    }

    pub fn collection(&self) -> Option<&str> {
        self.origin.as_ref().map(|origin| origin.collection.as_str())
    }

    /// Imported collections by name, each in file order, then the items written here.
    pub fn sort_key(&self) -> impl Ord + '_ {
        (self.origin.is_none(), self.collection(), self.position, self.id)
    }

    /// All of the source, if no part of it is marked.
    pub fn span(&self) -> Span {
        self.evidence.map_or(Span { start_ns: 0, end_ns: i64::MAX }, |evidence| evidence.span)
    }

    /// Whether the cue is near enough to change what is heard in the evidence.
    pub fn is_affected_by(&self, cue: &Cue) -> bool {
        cue.span.overlaps(self.span().widened(REACH))
    }

    pub fn keys(&self) -> impl Iterator<Item = &Choice> {
        self.options.iter().filter(|option| option.key)
    }

    /// The keys' letters in the present order of options.
    pub fn key_letters(&self) -> Vec<char> {
        self.lettered().filter(|(_, option)| option.key).map(|(letter, _)| letter).collect()
    }

    pub fn lettered(&self) -> impl Iterator<Item = (char, &Choice)> {
        ('A'..='Z').zip(&self.options)
    }

    /// Replaces the options, given as text and whether it is a key. One that the item already offers keeps its
    /// id, and so its history. A new one's id derives from the item and the text, so two people agree on it.
    pub fn set_options(&mut self, options: impl IntoIterator<Item = (String, bool)>) {
        let mut taken: Vec<ChoiceId> = self.options.iter().map(|option| option.id).collect();
        let mut unclaimed = std::mem::take(&mut self.options);
        for (text, key) in options {
            let folded = fold(&text);
            let same = unclaimed.iter().enumerate().filter(|(_, option)| fold(&option.text) == folded);
            let (id, strategy) = match same.min_by_key(|(_, option)| option.key != key) {
                Some((at, _)) => {
                    let kept = unclaimed.remove(at);
                    (kept.id, kept.strategy)
                }
                None => {
                    let mut id = RawId::derive(&[b"option", &self.id.0.0, folded.as_bytes()]);
                    while taken.contains(&id.into()) {
                        id = RawId::derive(&[&id.0]);
                    }
                    taken.push(id.into());
                    (id.into(), None)
                }
            };
            self.options.push(Choice { id, text, key, strategy });
        }
    }

    /// Drops the options that were left empty, if they are all that keeps the item a draft, and shuffles options
    /// that were written keys first, or every key would be A.
    pub fn finished(&self) -> Self {
        let mut item = self.clone();
        item.options.retain(|option| option.key || !option.text.trim().is_empty());
        if item.is_draft() {
            return self.clone();
        }
        if std::mem::take(&mut item.keys_first) && item.options.is_sorted_by_key(|option| !option.key) {
            // The ids of options written here are random.
            item.options.sort_by_key(|option| option.id);
        }
        item
    }

    pub fn gaps(&self) -> Vec<Gap> {
        let keys = self.keys().count();
        [
            (self.stem.trim().is_empty(), Gap::Stem),
            (self.options.len() < MIN_OPTIONS, Gap::TooFewOptions),
            (self.options.iter().any(|option| option.text.trim().is_empty()), Gap::EmptyOption),
            (keys == 0, Gap::Key),
            (keys > 1 && !self.multi_select, Gap::SeveralKeys),
        ]
        .into_iter()
        .filter_map(|(open, gap)| open.then_some(gap))
        .collect()
    }

    /// A draft is saved like any item, but cannot be asked yet.
    pub fn is_draft(&self) -> bool {
        !self.gaps().is_empty()
    }

    /// Not a draft, a proposal or rejected.
    pub fn is_finished(&self) -> bool {
        self.proposal.is_none() && !self.is_draft() && !self.is_rejected()
    }

    /// Whether the item is part of the benchmark.
    pub fn is_askable(&self) -> bool {
        self.is_finished() && !self.is_held_back()
    }

    /// Whether its options were chosen to be fair only within a set.
    pub fn needs_partners(&self) -> bool {
        (self.held_back || self.set.is_some()) && self.waiver(HELD_BACK).is_none()
    }

    pub fn is_held_back(&self) -> bool {
        self.held_back && self.needs_partners() && self.is_finished()
    }

    /// For an item whose options no longer come from the strict policy.
    pub fn leave_set(&mut self) {
        (self.set, self.held_back) = (None, false);
    }

    pub fn waiver(&self, rule: &str) -> Option<&Waiver> {
        self.waivers.iter().find(|waiver| waiver.rule == rule)
    }
}
