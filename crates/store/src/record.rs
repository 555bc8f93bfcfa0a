//! The kinds of things that a project holds. A new kind is one line at the foot of this file.

use clipwright_core::{
    assistant::{prompts::PromptVersion, sourcing::Keywords},
    checks::CheckSettings,
    clips::{Caption, ClipSettings},
    cue::Cue,
    id::{
        CaptionId, CategoryId, CheckSettingsId, ClipSettingsId, CommentId, CueId, ItemId, KeywordsId,
        PromptId, RatingId, RawId, ReleaseId, ReleasePartId, RoundId, RubricId, RuleId, SettlementId,
        SourceId, SubclassId, TermId,
    },
    id::{CorrectionId, RepliesId, RunId, ShotLabelId, VerdictsId, VoiceFindingId, VoiceMarkId},
    id::{PacketId, SeenId, SuggestionId, TargetId},
    item::Item,
    release::{Release, ReleasePart},
    review::{
        Comment, Packet, Rating, Rubric, Seen, Settlement, Suggestion,
        round::{Round, Rule},
    },
    scoring::{Correction, Replies, Run, Verdicts},
    shot_labels::ShotLabel,
    source::Source,
    target::Target,
    taxonomy::{Category, Subclass, Term},
    voices::{VoiceFinding, VoiceMark},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Result, StoreError, fields, fields::Fields, unknown};

/// A struct with an `id`, whose other serde fields are logged one by one.
///
/// Files hold the field names, and leave out a field that never differed from `Default`. So neither a name
/// nor a default may change; a new field needs only a default (inside a list's entries, an `Option`).
pub trait Record: Serialize + DeserializeOwned + Default + Send {
    const KIND: Kind;
    type Id: Copy + Into<RawId> + From<RawId>;

    fn id(&self) -> Self::Id;

    /// The record that this one cannot do without.
    fn parent(&self) -> Option<RawId>;
}

/// A record as the `record` table holds it.
#[derive(PartialEq)]
pub(crate) struct State {
    pub parent: Option<RawId>,
    pub json: String,
}

impl Kind {
    /// A field that is true of one computer only. A merge leaves it as it is here, and it is never in conflict.
    pub(crate) fn is_local(self, field: &str) -> bool {
        self == Self::Source && field == "location"
    }
}

impl State {
    /// Of a record that has no changes in this file.
    pub fn blank() -> Self {
        Self { parent: None, json: "{}".into() }
    }

    pub fn of<R: Record>(record: &R) -> Result<Self> {
        Ok(Self { parent: record.parent(), json: serde_json::to_string(record)? })
    }

    /// With the fields that this version does not know.
    fn of_fields<R: Record>(id: RawId, fields: &Fields) -> Result<Self> {
        let logged = fields::assemble(R::KIND, id, fields);
        let record = R::deserialize(&logged)?;
        let known = serde_json::to_value(&record)?;
        if !unknown::has_unknown(&logged, &known) {
            return Self::of(&record);
        }
        let mut whole = known.clone();
        unknown::carry(&logged, &known, &mut whole);
        Ok(Self { parent: record.parent(), json: whole.to_string() })
    }
}

macro_rules! records {
    ($($type:ident($name:literal, $id:ty, $parent:expr),)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind { $($type),* }

        impl Kind {
            pub fn name(self) -> &'static str {
                match self { $(Self::$type => $name),* }
            }

            pub(crate) fn named(name: &str) -> Result<Self> {
                match name {
                    $($name => Ok(Self::$type),)*
                    _ => Err(StoreError::Damaged(format!("unknown kind of record {name:?}"))),
                }
            }

            pub(crate) fn defaults(self) -> &'static Fields {
                match self {$(Self::$type => {
                    static DEFAULTS: std::sync::LazyLock<Fields> = std::sync::LazyLock::new(|| {
                        fields::split(&$type::default()).expect("records serialise to JSON")
                    });
                    &DEFAULTS
                })*}
            }

            /// The state that logged fields add up to.
            pub(crate) fn state(self, id: RawId, fields: &Fields) -> Result<State> {
                match self { $(Self::$type => State::of_fields::<$type>(id, fields)),* }
            }

            /// Logged fields as this version would write them.
            pub(crate) fn known_fields(self, id: RawId, fields: &Fields) -> Result<Fields> {
                match self { $(Self::$type => fields::split(&fields::join::<$type>(id, fields)?)),* }
            }

            /// Stored JSON as this version would write it.
            pub(crate) fn reread(self, json: &str) -> Result<State> {
                match self { $(Self::$type => State::of(&fields::parse::<$type>(json)?)),* }
            }
        }

        $(impl Record for $type {
            const KIND: Kind = Kind::$type;
            type Id = $id;

            fn id(&self) -> $id {
                self.id
            }

            fn parent(&self) -> Option<RawId> {
                let parent: fn(&Self) -> Option<RawId> = $parent;
                parent(self)
            }
        })*
    };
}

records! {
    Source("source", SourceId, |_| None),
    Cue("cue", CueId, |cue| Some(cue.source.0)),
    VoiceFinding("voice finding", VoiceFindingId, |finding| Some(finding.source.0)),
    VoiceMark("voice mark", VoiceMarkId, |mark| Some(mark.source.0)),
    Caption("caption", CaptionId, |caption| Some(caption.source.0)),
    ShotLabel("label", ShotLabelId, |label| Some(label.source.0)),
    Keywords("keywords", KeywordsId, |_| None),
    PromptVersion("prompt", PromptId, |_| None),
    ClipSettings("clips", ClipSettingsId, |_| None),
    Item("item", ItemId, |item| item.source.map(RawId::from)),
    // These name an item but do not hold it: deleting one that a colleague is rating is no conflict.
    Rating("rating", RatingId, |_| None),
    Comment("comment", CommentId, |_| None),
    Settlement("settlement", SettlementId, |_| None),
    Suggestion("suggestion", SuggestionId, |_| None),
    Seen("read mark", SeenId, |_| None),
    Packet("packet", PacketId, |_| None),
    Target("target", TargetId, |_| None),
    Round("round", RoundId, |_| None),
    Rule("rule", RuleId, |rule| Some(rule.round.0)),
    Rubric("rubric", RubricId, |_| None),
    Release("release", ReleaseId, |_| None),
    ReleasePart("release part", ReleasePartId, |_| None),
    Run("run", RunId, |_| None),
    Replies("replies", RepliesId, |replies| Some(replies.run.0)),
    Verdicts("verdicts", VerdictsId, |verdicts| Some(verdicts.run.0)),
    Correction("correction", CorrectionId, |correction| Some(correction.run.0)),
    Category("category", CategoryId, |_| None),
    Subclass("subclass", SubclassId, |subclass| Some(subclass.category.0)),
    Term("term", TermId, |term| Some(term.subclass.0)),
    CheckSettings("checks", CheckSettingsId, |_| None),
}
