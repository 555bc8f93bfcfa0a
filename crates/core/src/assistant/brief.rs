//! One request to a model: instructions, rules, material, and the form of the reply.

use super::{Shape, prompts::Instructions};
use crate::taxonomy::Taxonomy;

/// The temperature at which a second try gives another draft.
const INVENTIVE: f64 = 0.7;

#[derive(Clone, Debug)]
pub struct Brief {
    pub text: String,
    pub shape: Shape,
    pub temperature: f64,
}

impl Brief {
    /// A section with nothing in it is left out.
    pub(super) fn new(instructions: &Instructions, sections: &[(&str, String)], shape: Shape) -> Self {
        let rules =
            ("Rules from reviewers; follow those that bear on this task", bullets(&instructions.rules));
        let mut text = instructions.text.clone();
        for (heading, body) in
            [&rules].into_iter().chain(sections).filter(|(_, body)| !body.trim().is_empty())
        {
            text += &format!("\n\n## {heading}\n{}", body.trim());
        }
        text += &format!("\n\n## Your reply\nOnly {}", shape.description());
        Self { text, shape, temperature: 0.0 }
    }

    pub(super) fn inventive(self) -> Self {
        Self { temperature: INVENTIVE, ..self }
    }

    /// The same again, after a reply that could not be used.
    pub fn after_refusing(&self, why: &str) -> Self {
        Self { text: format!("{}\n\nYour last reply could not be used: {why}.", self.text), ..self.clone() }
            .inventive()
    }
}

pub(super) fn bullets<T: AsRef<str>>(lines: impl IntoIterator<Item = T>) -> String {
    lines.into_iter().map(|line| format!("- {}\n", line.as_ref())).collect()
}

/// A category, with what the taxonomy says of it.
#[derive(Clone, Debug, Default)]
pub struct Topic {
    pub name: String,
    definition: String,
    /// Names and definitions.
    pub(super) sub_domains: Vec<(String, String)>,
}

impl Topic {
    pub fn new(name: &str, taxonomy: &Taxonomy) -> Self {
        let Some(category) = taxonomy.category(name) else {
            return Self { name: name.trim().to_owned(), ..Self::default() };
        };
        let parts = taxonomy
            .subclasses_of(category.id)
            .iter()
            .map(|part| (part.name.clone(), part.definition.clone()));
        Self {
            name: category.name.clone(),
            definition: category.definition.clone(),
            sub_domains: parts.collect(),
        }
    }

    pub(super) fn section(&self) -> (&'static str, String) {
        let name = if self.name.is_empty() {
            "Any audiovisual art: film, pictures, the stage or games"
        } else {
            &self.name
        };
        let parts = self.sub_domains.iter().map(|(name, definition)| format!("{name}. {definition}"));
        ("Category", format!("{name}. {}\n{}", self.definition, bullets(parts)))
    }
}
