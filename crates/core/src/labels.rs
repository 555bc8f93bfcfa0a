//! What authors say about an item beyond the question itself.

use serde::{Deserialize, Serialize};

/// How a distractor is wrong: the seven ways that MuseBench names (section 3.3 and C.6).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    TechnicalMisread,
    Oversimplification,
    FactualError,
    ConceptualConfusion,
    ScopeError,
    TemporalConfusion,
    PartialTruth,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct StrategyGuide {
    pub strategy: Strategy,
    pub title: &'static str,
    pub explanation: &'static str,
}

/// In the order of the enum. The explanations are ours.
pub const STRATEGIES: [StrategyGuide; 7] = [
    guide(
        Strategy::TechnicalMisread,
        "Technical misread",
        "Names the wrong technique for what is on screen, such as a zoom for a dolly.",
    ),
    guide(
        Strategy::Oversimplification,
        "Oversimplification",
        "Gives the obvious, practical reason and misses the artistic one.",
    ),
    guide(Strategy::FactualError, "Factual error", "Reasons well from something that is not in the clip."),
    guide(
        Strategy::ConceptualConfusion,
        "Conceptual confusion",
        "Swaps in a neighbouring idea, such as surprise for suspense.",
    ),
    guide(
        Strategy::ScopeError,
        "Scope error",
        "Is true of one detail, or of the whole work, but not of what is asked about.",
    ),
    guide(
        Strategy::TemporalConfusion,
        "Temporal confusion",
        "Describes another moment, or reverses what comes first.",
    ),
    guide(
        Strategy::PartialTruth,
        "Partial truth",
        "Starts from a right observation and ends in a wrong conclusion.",
    ),
];

const fn guide(strategy: Strategy, title: &'static str, explanation: &'static str) -> StrategyGuide {
    StrategyGuide { strategy, title, explanation }
}

impl Strategy {
    pub fn title(self) -> &'static str {
        STRATEGIES[self as usize].title
    }
}

/// What someone must be given to answer. WorldSense wants both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Needs {
    Picture,
    Sound,
    Both,
}

/// WorldSense's kinds of sound, as its harnesses spell them.
pub const AUDIO_CLASSES: [&str; 3] = ["Speech", "Event", "Music"];

/// WorldSense's tasks, as its harnesses spell them. Offered, not enforced.
pub const TASK_TYPES: [&str; 26] = [
    "Action Counting",
    "Anomaly Recognition",
    "Attribute Reasoning",
    "Attribute Recognition",
    "Audio Change",
    "Audio Counting",
    "Audio Recognition",
    "Audio Source Localization",
    "Causal Reasoning",
    "Emotion Change",
    "Event Recognition",
    "Event Sorting",
    "Hallucination",
    "Human Emotions",
    "Human Interaction",
    "Human-object Interaction",
    "Object Counting",
    "Object Existence Recognition",
    "Object State Change",
    "Relation Reasoning",
    "Scene Recognition",
    "Spatial Relation",
    "Temporal Localization",
    "Temporal Prediction",
    "Text and Diagram Understanding",
    "Video Emotions",
];

#[cfg(test)]
mod tests {
    use super::STRATEGIES;

    #[test]
    fn each_strategy_finds_its_own_guide() {
        assert!(STRATEGIES.iter().all(|guide| guide.strategy.title() == guide.title));
    }
}
