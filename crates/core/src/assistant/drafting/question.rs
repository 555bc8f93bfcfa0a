//! The question, its keys and its run of clips, before any distractor exists.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{ClipText, listed};
use crate::{
    assistant::{Brief, Shape, Topic, brief::bullets, prompts::Instructions},
    item::{Evidence, Item},
    text::fold,
    time::Span,
};

const EARLIER_QUESTIONS_SHOWN: usize = 12;

pub struct Wanted<'a> {
    pub topic: &'a Topic,
    pub multi_select: bool,
    /// The source's other questions.
    pub asked: &'a [String],
    /// An attempt that failed, and why.
    pub failed: Option<(&'a Item, &'a [String])>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    first_clip: u32,
    last_clip: u32,
    question: String,
    answers: Vec<String>,
    #[serde(default)]
    sub_domain: String,
}

impl Wanted<'_> {
    /// `narration` is the whole source's, or empty where there is no room for it.
    pub fn brief(&self, instructions: &Instructions, narration: &str, clips: &[ClipText]) -> Brief {
        let number = |clip: Option<&ClipText>| clip.map_or(0, |clip| clip.number);
        let clip = Shape::Whole(number(clips.first())..=number(clips.last()));
        let (meaning, keys) = match self.multi_select {
            true => ("right answers that are each true on their own, and differ", 2..=4),
            false => ("the one right answer", 1..=1),
        };
        let mut fields = vec![
            ("first_clip", "the first of the clips that the viewer needs", clip.clone()),
            ("last_clip", "the last of them", clip),
            ("question", "the question, without options", Shape::Text(400)),
            ("answers", meaning, Shape::list(keys, Shape::Text(250))),
        ];
        if !self.topic.sub_domains.is_empty() {
            let names = self.topic.sub_domains.iter().map(|(name, _)| name.clone());
            fields.push(("sub_domain", "what it is about", Shape::OneOf(names.collect())));
        }
        let failed = self.failed.map(|(item, why)| {
            let keys: Vec<_> = item.keys().map(|key| key.text.as_str()).collect();
            format!("Question: {}\nAnswer: {}\nWhy:\n{}", item.stem, keys.join(" / "), bullets(why))
        });
        let sections = [
            self.topic.section(),
            ("The whole narration, for context", narration.to_owned()),
            ("Clips to ask about", listed(clips)),
            (
                "Asked already; ask about something else",
                bullets(&self.asked[self.asked.len().saturating_sub(EARLIER_QUESTIONS_SHOWN)..]),
            ),
            ("This attempt was turned down; write one without its faults", failed.unwrap_or_default()),
        ];
        Brief::new(instructions, &sections, Shape::Object(fields)).inventive()
    }
}

impl Question {
    /// What no schema can ask for.
    pub fn verified(mut self) -> Result<Self, String> {
        (self.first_clip, self.last_clip) =
            (self.first_clip.min(self.last_clip), self.first_clip.max(self.last_clip));
        let (mut seen, least) = (HashSet::new(), self.answers.len().min(2));
        self.answers.retain(|answer| seen.insert(fold(answer)));
        if self.answers.len() < least { Err("its answers are all the same".into()) } else { Ok(self) }
    }

    /// Its run, out of the source's clips.
    pub fn clips<'a>(&self, clips: &'a [ClipText]) -> &'a [ClipText] {
        let first = clips.partition_point(|clip| clip.number < self.first_clip);
        &clips[first..clips.partition_point(|clip| clip.number <= self.last_clip)]
    }

    /// `blank` with this question, and its keys as the only options.
    pub fn item(&self, blank: &Item, clips: &[ClipText]) -> Item {
        let run = self.clips(clips);
        let span =
            run.first().zip(run.last()).map(|(first, last)| Span { end_ns: last.span.end_ns, ..first.span });
        let narration: Vec<_> = run.iter().flat_map(|clip| clip.narration.split_whitespace()).collect();
        let mut item = Item {
            stem: self.question.clone(),
            sub_domain: if self.sub_domain.is_empty() { &blank.sub_domain } else { &self.sub_domain }.clone(),
            evidence: span
                .map(|span| Evidence { stream: blank.evidence.and_then(|evidence| evidence.stream), span }),
            narration: narration.join(" "),
            ..blank.clone()
        };
        item.set_options(self.answers.iter().map(|answer| (answer.clone(), true)));
        item
    }
}
