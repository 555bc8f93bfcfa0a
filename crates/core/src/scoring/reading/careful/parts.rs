//! A reply's tags: where its reasoning is, and where its answer.

use std::ops::Range;

use super::Text;

const REASONING_TAGS: [&str; 5] = ["think", "thinking", "reasoning", "thought", "analysis"];
const ANSWER_TAGS: [&str; 3] = ["answer", "final_answer", "final"];

/// What chat templates have in place of such tags, in lower case. Of two that start alike, the longer is first.
const TEMPLATE_MARKS: [(&str, Mark); 27] = [
    // Kimi-VL
    ("◁think▷", THINKS),
    ("◁/think▷", HAS_THOUGHT),
    // Kimi K3
    ("<|open|>think<|sep|>", THINKS),
    ("<|close|>think<|sep|>", HAS_THOUGHT),
    ("<|open|>response<|sep|>", Mark::Ends),
    ("<|close|>response<|sep|>", Mark::Ends),
    ("<|close|>message<|sep|>", Mark::Ends),
    ("<|end_of_msg|>", Mark::Ends),
    // gpt-oss
    ("<|channel|>analysis", THINKS),
    ("<|channel|>commentary", THINKS),
    ("<|channel|>final", HAS_THOUGHT),
    ("<|end|><|start|>assistant<|channel|>final", HAS_THOUGHT),
    ("<|end|>", Mark::Ends),
    ("<|return|>", Mark::Ends),
    ("<|start|>assistant", Mark::Filler),
    ("<|message|>", Mark::Filler),
    // gpt-oss, decoded without its special tokens
    ("assistantanalysis", THINKS),
    ("assistantcommentary", THINKS),
    (BARE_FINAL, HAS_THOUGHT),
    // Gemma 4
    ("<|channel>thought", THINKS),
    ("<channel|>", HAS_THOUGHT),
    // Mistral
    ("[think]", THINKS),
    ("[/think]", HAS_THOUGHT),
    // Cohere
    ("<|start_thinking|>", THINKS),
    ("<|end_thinking|>", HAS_THOUGHT),
    // GLM
    ("<|begin_of_box|>", Mark::Opens(Block::Answer)),
    ("<|end_of_box|>", Mark::Closes(Block::Answer)),
];
const THINKS: Mark = Mark::Opens(Block::Reasoning);
const HAS_THOUGHT: Mark = Mark::Closes(Block::Reasoning);
const BARE_ANALYSIS: &str = "analysis";
const BARE_FINAL: &str = "assistantfinal";

/// None of the ranges is blank, and none holds one of these tags.
#[derive(Default)]
pub struct Parts {
    pub reasoning: Vec<Range<usize>>,
    pub answers: Vec<Range<usize>>,
    /// What is in neither.
    pub plain: Vec<Range<usize>>,
    /// The reply is all reasoning, and that is never closed.
    pub stops_short: bool,
    /// Where the first reasoning that is closed ends, with its mark.
    pub thought_until: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    Reasoning,
    Answer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Opens(Block),
    Closes(Block),
    /// Closes whatever is open.
    Ends,
    /// Is no part of the text, and changes nothing.
    Filler,
}

impl Parts {
    /// A block that is never closed runs to the next tag, as in a reply that was cut off.
    pub fn of(reply: &Text<'_>) -> Self {
        let starts_bare = reply
            .written
            .strip_prefix(BARE_ANALYSIS)
            .is_some_and(|rest| rest.starts_with(char::is_uppercase));
        let is_bare = starts_bare || reply.lower.contains(BARE_FINAL);
        let (mut from, mut open) =
            if starts_bare { (BARE_ANALYSIS.len(), Some(Block::Reasoning)) } else { (0, None) };
        // The answer blocks that lie inside the last reasoning, and where that ends.
        let (mut parts, mut answers_before, mut guesses, mut thought_end) = (Self::default(), 0, 0..0, 0);
        for (at, _) in reply.lower.match_indices(|c| matches!(c, '<' | '[' | '◁') || is_bare && c == 'a') {
            let Some((mark, length)) = mark(&reply.lower[at..]).filter(|_| at >= from) else { continue };
            // Chat templates put the opening tag of the reasoning into the prompt.
            parts.add(reply, from..at, open.or((mark == HAS_THOUGHT).then_some(Block::Reasoning)));
            from = at + length;
            if mark == HAS_THOUGHT {
                (guesses, thought_end) = (answers_before..parts.answers.len(), from);
                parts.thought_until.get_or_insert(from);
            }
            if mark == THINKS || mark == HAS_THOUGHT {
                answers_before = parts.answers.len();
            }
            open = match mark {
                Mark::Opens(block) => Some(block),
                Mark::Closes(_) | Mark::Ends => None,
                Mark::Filler => open,
            };
        }
        // A reply can be cut off in the middle of a tag.
        let cut = reply.lower.rfind('<').filter(|&at| at >= from && starts_tag(&reply.lower[at..]));
        parts.add(reply, from..cut.unwrap_or(reply.lower.len()), open);
        if parts.plain.last().into_iter().chain(parts.answers.last()).any(|part| part.start >= thought_end) {
            parts.reasoning.extend(parts.answers.drain(guesses));
            parts.reasoning.sort_by_key(|part| part.start);
        }
        parts.stops_short =
            open == Some(Block::Reasoning) && parts.plain.is_empty() && parts.answers.is_empty();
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

/// The mark that `text` starts with, and its length.
fn mark(text: &str) -> Option<(Mark, usize)> {
    let known = TEMPLATE_MARKS.iter().find(|(spelling, _)| text.starts_with(spelling));
    known.map(|&(spelling, mark)| (mark, spelling.len())).or_else(|| tag(text.strip_prefix('<')?))
}

/// `text` follows the tag's first character.
fn tag(text: &str) -> Option<(Mark, usize)> {
    const LONGEST: usize = 19;
    let end = text.bytes().take(LONGEST).position(|byte| byte == b'>')?;
    let inside = Some(text[..end].trim()).filter(|inside| !inside.contains('<'))?;
    let (name, closes) = inside.strip_prefix('/').map_or((inside, false), |name| (name, true));
    let block = if ANSWER_TAGS.contains(&name) {
        Block::Answer
    } else {
        REASONING_TAGS.contains(&name).then_some(Block::Reasoning)?
    };
    Some((if closes { Mark::Closes(block) } else { Mark::Opens(block) }, end + "<>".len()))
}

fn starts_tag(text: &str) -> bool {
    let name = text.trim_start_matches(['<', '/']);
    name.len() > 1 && REASONING_TAGS.iter().chain(&ANSWER_TAGS).any(|tag| tag.starts_with(name))
}
