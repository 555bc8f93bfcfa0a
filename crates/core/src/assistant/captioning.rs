//! Captioning a clip from its frames, its narration and the captions before it (MuseBench, C.4).

use serde::{Deserialize, Serialize};

use super::{Brief, Shape, Topic, brief::bullets, prompts::Instructions};
use crate::{clips::Caption, item::DraftedBy};

/// How many earlier captions a model is shown.
pub const EARLIER_CAPTIONS: usize = 3;

#[derive(Serialize, Deserialize)]
pub struct Description {
    colour: String,
    composition: String,
    motion: String,
    context: String,
}

pub fn brief(instructions: &Instructions, topic: &Topic, narration: &str, earlier: &[Caption]) -> Brief {
    let earlier = earlier.iter().map(|caption| format!("Clip {}: {}", caption.clip, caption.in_words()));
    let part = |name, meaning| (name, meaning, Shape::Text(300));
    let shape = Shape::Object(vec![
        part("colour", "the colours and the light"),
        part("composition", "what is where in the frame"),
        part("motion", "how the subject and the camera move, and any cuts"),
        part("context", "the scene, and what happens in it"),
    ]);
    let sections = [
        topic.section(),
        ("Earlier captions", bullets(earlier)),
        ("Narration over this clip", narration.into()),
    ];
    Brief::new(instructions, &sections, shape)
}

impl Caption {
    pub fn described(
        &self,
        Description { colour, composition, motion, context }: Description,
        by: DraftedBy,
    ) -> Self {
        Self { colour, composition, motion, context, drafted_by: Some(by), ..self.clone() }
    }

    /// On one line.
    pub fn in_words(&self) -> String {
        let parts = [&self.context, &self.composition, &self.colour, &self.motion];
        parts.iter().flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" ")
    }
}
