//! Finding sources and screening them (MuseBench, C.1).

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Brief, Shape, Topic, brief::bullets, prompts::Instructions};
use crate::{
    id::{KeywordsId, RawId},
    item::DraftedBy,
    source::{Source, Vetting},
    text::{excerpt, fold},
};

/// In thousandths, as [`Screening::confidence`] is.
const ENOUGH_CONFIDENCE: u32 = 550;
/// Characters of a transcript that screening reads, and then fewer for a model that cannot take so many.
pub const TRANSCRIPT_LENGTHS: [usize; 3] = [12_000, 3_000, 600];
const EARLIER_KEYWORDS_SHOWN: usize = 100;

/// What to search for to find sources of one category.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Keywords {
    pub id: KeywordsId,
    pub category: String,
    pub phrases: Vec<String>,
    /// Of the latest phrases.
    pub drafted_by: Option<DraftedBy>,
}

#[derive(Serialize, Deserialize)]
pub struct SuggestedKeywords {
    keywords: Vec<String>,
}

impl Keywords {
    pub fn none_for(category: &str) -> Self {
        let id = RawId::derive(&[b"keywords", fold(category).as_bytes()]).into();
        Self { id, category: category.to_owned(), ..Self::default() }
    }

    pub fn brief(&self, instructions: &Instructions, topic: &Topic) -> Brief {
        let earlier = &self.phrases[self.phrases.len().saturating_sub(EARLIER_KEYWORDS_SHOWN)..];
        let shape =
            Shape::Object(vec![("keywords", "the search phrases", Shape::list(5..=15, Shape::Text(80)))]);
        Brief::new(
            instructions,
            &[topic.section(), ("Used already; suggest others", bullets(earlier))],
            shape,
        )
        .inventive()
    }

    /// Says how many were new.
    pub fn extend(&mut self, suggested: SuggestedKeywords, by: DraftedBy) -> usize {
        let (mut known, before): (HashSet<_>, _) =
            (self.phrases.iter().map(|phrase| fold(phrase)).collect(), self.phrases.len());
        self.phrases.extend(suggested.keywords.into_iter().filter(|phrase| known.insert(fold(phrase))));
        self.drafted_by = Some(by);
        self.phrases.len() - before
    }
}

/// A model's opinion of a source. Vetting stays with people.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Screening {
    /// That the source is relevant, in thousandths.
    pub confidence: u32,
    pub reason: String,
    pub category: String,
    pub by: DraftedBy,
}

#[derive(Serialize, Deserialize)]
pub struct Relevance {
    reason: String,
    confidence: f64,
}

impl Screening {
    pub fn brief(
        instructions: &Instructions,
        topic: &Topic,
        source: &Source,
        transcript: &str,
        length: usize,
    ) -> Brief {
        let details = [("File", &source.name), ("Title", &source.title), ("Author", &source.author)];
        let details =
            details.iter().filter(|(_, text)| !text.is_empty()).map(|(name, text)| format!("{name}: {text}"));
        let shape = Shape::Object(vec![
            ("reason", "one sentence on what the video is", Shape::Text(300)),
            ("confidence", "how likely it is to be relevant, where 0 is surely not", Shape::Fraction),
        ]);
        Brief::new(
            instructions,
            &[topic.section(), ("Video", bullets(details)), ("Transcript", excerpt(transcript, length))],
            shape,
        )
    }

    pub fn new(Relevance { reason, confidence }: Relevance, topic: &Topic, by: DraftedBy) -> Self {
        // Rounded down, so that nothing under the threshold reaches it.
        Self { confidence: (confidence * 1000.0 + 1e-9) as u32, reason, category: topic.name.clone(), by }
    }

    pub fn admits(&self) -> bool {
        self.confidence >= ENOUGH_CONFIDENCE
    }
}

impl Source {
    /// Its own, or else the one that it was screened for.
    pub fn category_for_prompts(&self) -> &str {
        self.screening
            .as_ref()
            .filter(|_| self.category.is_empty())
            .map_or(&self.category, |found| &found.category)
    }

    /// Whether a job over all sources takes this one. A person's word outweighs the model's.
    pub fn is_worth_working_on(&self) -> bool {
        match self.vetting {
            Vetting::Admitted => true,
            Vetting::Rejected => false,
            Vetting::Candidate => self.screening.as_ref().is_none_or(Screening::admits),
        }
    }
}
