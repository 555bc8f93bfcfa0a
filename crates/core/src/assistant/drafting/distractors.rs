//! Wrong options for a question whose keys are settled.

use std::{collections::HashSet, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{ClipText, listed};
use crate::{
    assistant::{Brief, Shape, brief::bullets, prompts::Instructions},
    item::{Item, MAX_OPTIONS},
    labels::{STRATEGIES, Strategy},
    text::fold,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Distractor {
    pub strategy: Strategy,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Distractors {
    distractors: Vec<Distractor>,
}

/// `faults` are those of the distractors that were tried before.
pub fn brief(
    instructions: &Instructions,
    item: &Item,
    clips: &[ClipText],
    wanted: RangeInclusive<usize>,
    faults: &[String],
) -> Brief {
    let name = |strategy| serde_json::json!(strategy).as_str().unwrap_or_default().to_owned();
    let ways = STRATEGIES.iter().map(|guide| format!("{}: {}", name(guide.strategy), guide.explanation));
    let options = |key: bool| {
        bullets(
            item.options
                .iter()
                .filter(|option| option.key == key && !option.text.trim().is_empty())
                .map(|option| &option.text),
        )
    };
    let one = Shape::Object(vec![
        (
            "strategy",
            "how it is wrong",
            Shape::OneOf(STRATEGIES.iter().map(|guide| name(guide.strategy)).collect()),
        ),
        ("text", "the option", Shape::Text(250)),
    ]);
    let sections = [
        ("Ways to be wrong", bullets(ways)),
        ("The clips", listed(clips)),
        ("Question", item.stem.clone()),
        ("Right", options(true)),
        ("Wrong options that it has already", options(false)),
        ("The last options had these faults; avoid them", bullets(faults)),
    ];
    Brief::new(
        instructions,
        &sections,
        Shape::Object(vec![("distractors", "the wrong options", Shape::list(wanted, one))]),
    )
    .inventive()
}

impl Distractors {
    /// Without those that repeat each other or the item's options.
    pub fn new_to(mut self, item: &Item, least: usize) -> Result<Vec<Distractor>, String> {
        let plain = |text: &str| fold(text.trim_end_matches('.'));
        let mut seen: HashSet<_> = item.options.iter().map(|option| plain(&option.text)).collect();
        self.distractors.retain(|distractor| seen.insert(plain(&distractor.text)));
        if self.distractors.len() < least {
            return Err("its options repeat each other or the right answer".into());
        }
        Ok(self.distractors)
    }
}

impl Item {
    pub fn room_for_distractors(&self) -> usize {
        MAX_OPTIONS.saturating_sub(
            self.options.iter().filter(|option| option.key || !option.text.trim().is_empty()).count(),
        )
    }

    /// They take the place of options that are still empty. Those for which there is no room are left out.
    pub fn with_distractors(&self, distractors: &[Distractor]) -> Self {
        let distractors = &distractors[..distractors.len().min(self.room_for_distractors())];
        let mut item = self.clone();
        item.options.retain(|option| option.key || !option.text.trim().is_empty());
        let kept: Vec<_> = item.options.iter().map(|option| (option.text.clone(), option.key)).collect();
        item.set_options(kept.iter().cloned().chain(distractors.iter().map(|new| (new.text.clone(), false))));
        for (option, new) in item.options[kept.len()..].iter_mut().zip(distractors) {
            option.strategy = Some(new.strategy);
        }
        item
    }
}
