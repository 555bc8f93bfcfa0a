//! What reviewers are asked: the stages of the blind answer, the scales, and the failure tags.

use serde::{Deserialize, Serialize};

use super::PassRule;
use crate::id::{DimensionId, RawId, RubricId, TagId};

/// Scores run from 0 to this.
pub const TOP_SCORE: u8 = 5;
/// One key each.
pub const MOST_TAGS: usize = 26;
pub const MOST_DIMENSIONS: usize = 12;

/// How much of the evidence a blind answer was given with. Each stage adds to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Text,
    Frame,
    Silent,
    Full,
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Text, Self::Frame, Self::Silent, Self::Full];

    pub fn title(self) -> &'static str {
        match self {
            Self::Text => "Text alone",
            Self::Frame => "One frame",
            Self::Silent => "No sound",
            Self::Full => "Everything",
        }
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type,
)]
#[serde(rename_all = "lowercase")]
pub enum TagSeverity {
    Low,
    #[default]
    Medium,
    High,
    Critical,
}

/// A project has one. Until someone edits it, that is [`Rubric::standard`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Rubric {
    pub id: RubricId,
    pub stages: Vec<Stage>,
    /// How many items of each category a reviewer practises on.
    pub calibration: u32,
    pub dimensions: Vec<Dimension>,
    pub tags: Vec<FailureTag>,
    pub pass: PassRule,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Dimension {
    pub id: DimensionId,
    pub name: String,
    pub question: String,
    /// What each score means, from 0.
    pub anchors: [String; 6],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct FailureTag {
    pub id: TagId,
    pub name: String,
    pub severity: TagSeverity,
}

/// MuseBench's four (C.9). The questions and anchors are ours.
const DIMENSIONS: [(&str, &str, [&str; 6]); 4] = [
    (
        "Holistic quality",
        "Would you publish this item?",
        [
            "Broken beyond repair.",
            "Needs writing afresh.",
            "Needs real rework.",
            "Usable after small edits.",
            "Good; only polish is left.",
            "Publish it as it stands.",
        ],
    ),
    (
        "Visual necessity",
        "Must one watch or listen to answer?",
        [
            "Has nothing to do with the clip.",
            "Points at nothing seen or heard.",
            "The text all but gives it away.",
            "One frame is enough.",
            "Needs the clip, but no one moment of it.",
            "Turns on one cue that has to be watched.",
        ],
    ),
    (
        "Mechanistic trace",
        "Does the key lead from a technique to its effect and purpose?",
        [
            "No technique and no effect.",
            "Only a label of taste, such as “beautiful”.",
            "An effect, with no technique behind it.",
            "A technique and an effect, not linked.",
            "Links them, but loosely.",
            "Names the device and says how it does its work.",
        ],
    ),
    (
        "Answer integrity",
        "Are the keys, and only the keys, right?",
        [
            "The key is wrong, or no option is right.",
            "Another option is as right as the key.",
            "The key is arguable.",
            "The key holds, but the distractors are easy.",
            "The key holds; most distractors tempt.",
            "The key holds; every distractor tempts and fails.",
        ],
    ),
];

const TAGS: [(&str, TagSeverity); 8] = [
    ("Wrong key", TagSeverity::Critical),
    ("Several defensible answers", TagSeverity::High),
    ("No right answer", TagSeverity::Critical),
    ("Unclear stem", TagSeverity::Medium),
    ("Answerable without watching", TagSeverity::High),
    ("Weak distractor", TagSeverity::Low),
    ("Evidence mismatch", TagSeverity::High),
    ("Gives away the title", TagSeverity::Medium),
];

impl Rubric {
    /// Its ids derive from its names, and ratings hold them: those names must never change.
    pub fn standard() -> Self {
        let id = |name: &str| RawId::derive(&[b"rubric", name.as_bytes()]);
        let dimension = |(name, question, anchors): (&str, &str, [&str; 6])| Dimension {
            id: id(name).into(),
            name: name.into(),
            question: question.into(),
            anchors: anchors.map(String::from),
        };
        Self {
            id: id("").into(),
            stages: Stage::ALL.into(),
            calibration: 3,
            dimensions: DIMENSIONS.map(dimension).into(),
            tags: TAGS
                .map(|(name, severity)| FailureTag { id: id(name).into(), name: name.into(), severity })
                .into(),
            pass: PassRule::default(),
        }
    }

    pub fn tag(&self, id: TagId) -> Option<&FailureTag> {
        self.tags.iter().find(|tag| tag.id == id)
    }

    /// What to mend before it can be saved.
    pub fn fault(&self) -> Option<String> {
        let names = self.dimensions.iter().map(|one| &one.name).chain(self.tags.iter().map(|tag| &tag.name));
        let mut seen = std::collections::HashSet::new();
        if names.map(|name| crate::text::fold(name)).any(|name| name.is_empty() || !seen.insert(name)) {
            return Some("Give each scale and each tag a name of its own.".into());
        }
        if self.pass.least_score > TOP_SCORE {
            return Some(format!(
                "No score is above {TOP_SCORE}, so nothing could pass. Ask for a lower one."
            ));
        }
        (self.dimensions.len() > MOST_DIMENSIONS || self.tags.len() > MOST_TAGS).then(|| {
            format!("A rubric has at most {MOST_DIMENSIONS} scales and {MOST_TAGS} tags. Remove some.")
        })
    }
}
