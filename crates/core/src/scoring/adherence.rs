//! Whether a reply has the steps and tags that its prompt asked for.

use serde::{Deserialize, Serialize};

use crate::text::fold;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "ReplyFormat")]
pub struct Format {
    /// Words that must all occur, in this order, such as "Step 1".
    pub steps: Vec<String>,
    /// Tags that must each be opened and closed once, round some text, in this order, such as "think".
    pub tags: Vec<String>,
}

impl Format {
    /// Takes "<think>" for "think", and passes over empty entries.
    pub fn new(steps: &[String], tags: &[String]) -> Self {
        let tidied = |texts: &[String], round: &[char]| {
            let trimmed = texts.iter().map(|text| text.trim().trim_matches(round).to_owned());
            trimmed.filter(|text| !text.is_empty()).collect()
        };
        Self { steps: tidied(steps, &[]), tags: tidied(tags, &['<', '>', '/']) }
    }

    pub fn is_stated(&self) -> bool {
        !self.steps.is_empty() || !self.tags.is_empty()
    }

    /// Letter case, spacing and Markdown's emphasis do not matter.
    pub fn is_followed_by(&self, reply: &str) -> bool {
        let plain = |text: &str| fold(&text.replace('*', ""));
        let reply = plain(reply);
        let steps = self.steps.iter().try_fold(0, |from, step| end_of_step(&reply, from, &plain(step)));
        let tags = self
            .tags
            .iter()
            .try_fold(0, |from, tag| start_of_block(&reply, &plain(tag)).filter(|&at| at >= from));
        steps.is_some() && tags.is_some()
    }
}

/// "Step 1" is not found in "Step 12".
fn end_of_step(reply: &str, from: usize, step: &str) -> Option<usize> {
    let is_word = |c: char| c.is_ascii_alphanumeric();
    let mut ends = reply[from..].match_indices(step).map(|(at, _)| from + at + step.len());
    ends.find(|&end| !(step.ends_with(is_word) && reply[end..].starts_with(is_word)))
}

fn start_of_block(reply: &str, tag: &str) -> Option<usize> {
    let only = |mark: &str| reply.find(mark).filter(|&at| reply.rfind(mark) == Some(at));
    let opening = format!("<{tag}>");
    let (start, end) = (only(&opening)?, only(&format!("</{tag}>"))?);
    (!reply.get(start + opening.len()..end)?.trim().is_empty()).then_some(start)
}
