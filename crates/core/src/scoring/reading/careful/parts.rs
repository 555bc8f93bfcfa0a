//! A reply's tags: where its reasoning is, and where its answer.

use std::ops::Range;

use super::Text;

const REASONING_TAGS: [&str; 5] = ["think", "thinking", "reasoning", "thought", "analysis"];
const ANSWER_TAGS: [&str; 3] = ["answer", "final_answer", "final"];

/// None of the ranges is blank, and none holds one of these tags.
#[derive(Default)]
pub struct Parts {
    pub reasoning: Vec<Range<usize>>,
    pub answers: Vec<Range<usize>>,
    /// What is in neither.
    pub plain: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    Reasoning,
    Answer,
}

impl Parts {
    /// A block that is never closed runs to the next tag, as in a reply that was cut off.
    pub fn of(reply: &Text<'_>) -> Self {
        let (mut parts, mut from, mut open) = (Self::default(), 0, None);
        for (at, _) in reply.lower.match_indices('<') {
            let Some((block, closes, length)) = tag(&reply.lower[at..]) else { continue };
            // Chat templates put the opening tag of the reasoning into the prompt.
            let inside = open.or((closes && block == Block::Reasoning).then_some(block));
            parts.add(reply, from..at, inside);
            (from, open) = (at + length, (!closes).then_some(block));
        }
        // A reply can be cut off in the middle of a tag.
        let cut = reply.lower.rfind('<').filter(|&at| at >= from && starts_tag(&reply.lower[at..]));
        parts.add(reply, from..cut.unwrap_or(reply.lower.len()), open);
        parts
    }

    fn add(&mut self, reply: &Text<'_>, range: Range<usize>, inside: Option<Block>) {
        if reply.lower[range.clone()].contains(char::is_alphanumeric) {
            match inside {
                Some(Block::Reasoning) => self.reasoning.push(range),
                Some(Block::Answer) => self.answers.push(range),
                None => self.plain.push(range),
            }
        }
    }
}

/// The kind of the tag that `text` starts with, whether it closes, and its length.
fn tag(text: &str) -> Option<(Block, bool, usize)> {
    const LONGEST: usize = 20;
    let end = text.bytes().take(LONGEST).position(|byte| byte == b'>')?;
    let inside = Some(text[1..end].trim()).filter(|inside| !inside.contains('<'))?;
    let (name, closes) = match inside {
        "|begin_of_box|" => ("answer", false),
        "|end_of_box|" => ("answer", true),
        _ => inside.strip_prefix('/').map_or((inside, false), |name| (name, true)),
    };
    let block = if ANSWER_TAGS.contains(&name) {
        Block::Answer
    } else {
        REASONING_TAGS.contains(&name).then_some(Block::Reasoning)?
    };
    Some((block, closes, end + 1))
}

fn starts_tag(text: &str) -> bool {
    let name = text.trim_start_matches(['<', '/']);
    name.len() > 1 && REASONING_TAGS.iter().chain(&ANSWER_TAGS).any(|tag| tag.starts_with(name))
}
