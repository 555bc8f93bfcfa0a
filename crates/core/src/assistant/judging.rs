//! A model's verdict on another's reply, for RefineShot's FRS and IAS. The judge is never told the key.

use serde::{Deserialize, Serialize};

use super::{Brief, Shape, prompts::Instructions};

#[derive(Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: bool,
}

pub fn consistency(instructions: &Instructions, question: &str, reply: &str) -> Brief {
    let sections = [("Question", question.to_owned()), ("The model's reply", reply.to_owned())];
    Brief::new(instructions, &sections, shape("whether the final answer follows from the reasoning"))
}

pub fn adherence(instructions: &Instructions, asked_for: &str, reply: &str) -> Brief {
    let sections = [("The instructions", asked_for.to_owned()), ("The model's reply", reply.to_owned())];
    Brief::new(instructions, &sections, shape("whether the reply follows the instructions"))
}

/// The reason comes first, so that the verdict can rest on it.
fn shape(meaning: &'static str) -> Shape {
    Shape::Object(vec![("reason", "one sentence", Shape::Text(300)), ("verdict", meaning, Shape::Flag)])
}
