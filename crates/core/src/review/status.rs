//! Where an item stands in review, and the content that a judgement of it is about.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{
    cover::Cover,
    id::{ChoiceId, RawId, SourceId},
    item::{Choice, Evidence, Item},
};

/// Waiving this lets an accepted item go out though it did not pass.
pub const FAILED_REVIEW: &str = "failed-review";

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, specta::Type,
)]
#[serde(rename = "ReviewStatus", rename_all = "snake_case")]
pub enum Status {
    #[default]
    Draft,
    InReview,
    Accepted,
    Rejected,
}

impl Status {
    pub fn title(self) -> &'static str {
        match self {
            Self::Draft => "Draft",
            Self::InReview => "In review",
            Self::Accepted => "Accepted",
            Self::Rejected => "Rejected",
        }
    }
}

/// The status that someone last gave an item. One field, so a merge never pairs it with other content.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Decision {
    pub status: Status,
    /// The [`Content::digest`] that was accepted, or that was rejected after being rated.
    #[serde(rename = "accepted")]
    pub judged: Option<String>,
}

/// All of an item that a reviewer judges. Labels, notes and the order of the options are no part of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Content {
    pub stem: String,
    /// By id: each with its text and whether it is a key.
    pub options: Vec<(ChoiceId, String, bool)>,
    pub multi_select: bool,
    pub source: Option<SourceId>,
    pub evidence: Option<Evidence>,
    pub covers: Vec<Cover>,
}

impl Content {
    pub fn of(item: &Item) -> Self {
        let mut options: Vec<_> =
            item.options.iter().map(|option| (option.id, option.text.clone(), option.key)).collect();
        options.sort();
        let Item { multi_select, source, evidence, .. } = *item;
        Self { stem: item.stem.clone(), options, multi_select, source, evidence, covers: item.covers.clone() }
    }

    pub fn keys(&self) -> BTreeSet<ChoiceId> {
        self.options.iter().filter(|(_, _, key)| *key).map(|&(id, _, _)| id).collect()
    }

    pub fn is_answered_by(&self, chosen: &[ChoiceId]) -> bool {
        self.keys() == chosen.iter().copied().collect()
    }

    pub fn text_of(&self, option: ChoiceId) -> Option<&String> {
        self.options.iter().find(|(id, _, _)| *id == option).map(|(_, text, _)| text)
    }

    /// Whether an item's field, as the project file names it, is part of its content or changes along with that.
    pub fn has_field(field: &str) -> bool {
        let name = field.split('/').next().unwrap_or_default();
        ["stem", "options", "multi_select", "source", "evidence", "covers"].contains(&name)
            || ["keys_first", "refined", "set", "held_back"].contains(&name)
    }

    /// Project files hold digests, so the recipe must never change.
    pub fn digest(&self) -> String {
        let mut numbers = vec![self.options.len() as i64, self.multi_select.into()];
        numbers.extend(self.options.iter().map(|&(_, _, key)| i64::from(key)));
        numbers.extend(self.evidence.map_or([-1; 3], |Evidence { stream, span }| {
            [stream.map_or(-1, i64::from), span.start_ns, span.end_ns]
        }));
        let edges = self.covers.iter().flat_map(|cover| [cover.left, cover.top, cover.right, cover.bottom]);
        numbers.extend(edges.map(i64::from));
        let numbers: Vec<u8> = numbers.into_iter().flat_map(i64::to_le_bytes).collect();
        let source = self.source.unwrap_or_default();
        let mut parts = vec![&numbers[..], &source.0.0, self.stem.as_bytes()];
        parts.extend(self.options.iter().map(|(_, text, _)| text.as_bytes()));
        RawId::derive(&parts).to_string()
    }
}

impl Item {
    /// An item that has been edited since it was judged is in review again.
    pub fn status(&self) -> Status {
        match &self.decision.judged {
            Some(judged) if *judged != Content::of(self).digest() => Status::InReview,
            _ => self.decision.status,
        }
    }

    pub fn is_rejected(&self) -> bool {
        self.decision.status == Status::Rejected && self.status() == Status::Rejected
    }

    pub fn with_status(&self, status: Status) -> Self {
        let judged = (status == Status::Accepted).then(|| Content::of(self).digest());
        self.decided(Decision { status, judged })
    }

    /// Unlike an item that was simply left out, it comes back to review once it is mended.
    pub fn rejected_as_it_stands(&self) -> Self {
        let judged = Some(Content::of(self).digest());
        self.decided(Decision { status: Status::Rejected, judged })
    }

    fn decided(&self, decision: Decision) -> Self {
        let mut item = Self { decision, ..self.clone() };
        // A reason to overrule the raters was about the version that was accepted with it.
        if self.decision.judged.is_some() && self.decision != item.decision {
            item.waivers.retain(|waiver| waiver.rule != FAILED_REVIEW);
        }
        item
    }

    /// The options in an order that does not tell the key, even while they stand as they were written.
    pub fn options_for_raters(&self) -> Vec<&Choice> {
        let mut options: Vec<_> = self.options.iter().collect();
        if self.keys_first {
            options.sort_by_key(|option| option.id);
        }
        options
    }
}
