//! One question as a model was asked it, and what came back.

use serde::{Deserialize, Serialize};

use super::Letters;
use crate::{
    asked::Asked,
    id::ItemId,
    item::{Choice, Item, LETTERS, MAX_OPTIONS},
    release::is_irrelevant,
    text::fold,
};

/// Project files hold these, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    /// Its id in the run's file.
    pub name: String,
    /// Where the file has no ids, the question's place in the benchmark, from 0.
    pub place: Option<usize>,
    /// CircularEval's: the name of the question whose options this one turns.
    pub rotation_of: Option<String>,
    pub item: Option<ItemId>,
    pub stem: String,
    /// By letter. A text is empty where the letter was skipped, or the file does not give it.
    pub options: Vec<String>,
    /// Empty where nobody knows.
    pub offered: Letters,
    /// Empty where nobody knows.
    pub keys: Letters,
    /// The answer cell, where it is not the keys' letters as we write them.
    pub key_text: Option<String>,
    pub multi_select: bool,
    pub labels: Vec<(Facet, String)>,
    pub reply: Reply,
    /// Where the log keeps it apart from the reply.
    pub reasoning: String,
    /// The log says that the model ran out of room.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cut_off: bool,
    /// How long the reply is, where the log says so and keeps the limit elsewhere.
    #[serde(skip)]
    pub reply_tokens: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    Text(String),
    /// The call gave no reply, for this reason.
    Failed(String),
}

impl Default for Reply {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

/// A label that scores are broken down by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum Facet {
    #[default]
    Category,
    Subclass,
    SubDomain,
    Domain,
    TaskDomain,
    Task,
    Duration,
    AudioClass,
}

impl Facet {
    pub const ALL: [Self; 8] = [
        Self::Category,
        Self::Subclass,
        Self::SubDomain,
        Self::Domain,
        Self::TaskDomain,
        Self::Task,
        Self::Duration,
        Self::AudioClass,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Category => "category",
            Self::Subclass => "subclass",
            Self::SubDomain => "sub-domain",
            Self::Domain => "domain",
            Self::TaskDomain => "task domain",
            Self::Task => "task",
            Self::Duration => "duration",
            Self::AudioClass => "audio class",
        }
    }

    /// The label that a column of this name holds.
    pub fn of_column(name: &str) -> Option<Self> {
        Some(match fold(name).replace(|c: char| !c.is_alphanumeric(), "").as_str() {
            "category" => Self::Category,
            "subclass" => Self::Subclass,
            "subdomain" | "subcategory" | "l2category" => Self::SubDomain,
            "domain" => Self::Domain,
            "taskdomain" => Self::TaskDomain,
            "tasktype" | "taskcategory" => Self::Task,
            "duration" => Self::Duration,
            "audioclass" | "audioclasses" => Self::AudioClass,
            _ => return None,
        })
    }
}

impl Row {
    pub fn asked(asked: &Asked, reply: Reply) -> Self {
        let mut row = Self {
            name: asked.name.clone(),
            item: Some(asked.item),
            stem: asked.stem.clone(),
            multi_select: asked.multi_select,
            reply,
            ..Self::default()
        };
        row.offer(asked.options.iter().map(|option| (&option.text, option.key)));
        row.label(Facet::Category, &asked.category);
        row
    }

    /// The item as it stands, with no reply.
    pub fn of_item(item: &Item) -> Self {
        let mut row = Self {
            name: item.public_id(),
            item: Some(item.id),
            stem: item.stem.clone(),
            multi_select: item.multi_select,
            ..Self::default()
        };
        row.offer(item.options.iter().map(|option| (&option.text, option.key)));
        row.label(Facet::Category, &item.category);
        row.take_labels(item);
        row
    }

    fn offer<'a>(&mut self, options: impl Iterator<Item = (&'a String, bool)>) {
        for (position, (text, key)) in options.take(LETTERS).enumerate() {
            self.options.push(text.clone());
            self.keys = self.keys | if key { Letters::at(position) } else { Letters::NONE };
        }
        self.offered = Letters::first(self.options.len());
    }

    /// All but the category, which is part of how a question was asked.
    pub fn take_labels(&mut self, item: &Item) {
        self.label(Facet::SubDomain, &item.sub_domain);
        self.label(Facet::Task, &item.task_type);
        for class in &item.audio_classes {
            self.label(Facet::AudioClass, class);
        }
        for column in item.extra.iter().filter(|column| !column.is_json) {
            if let Some(facet) = Facet::of_column(&column.name).filter(|&facet| !self.has_label(facet)) {
                self.label(facet, &column.text);
            }
        }
    }

    pub fn label(&mut self, facet: Facet, text: &str) {
        let text = text.trim();
        if !text.is_empty() && !self.labels_of(facet).any(|known| known == text) {
            self.labels.push((facet, text.to_owned()));
        }
    }

    pub fn labels_of(&self, facet: Facet) -> impl Iterator<Item = &str> {
        self.labels.iter().filter(move |(own, _)| *own == facet).map(|(_, text)| text.as_str())
    }

    pub fn has_label(&self, facet: Facet) -> bool {
        self.labels_of(facet).next().is_some()
    }

    pub fn category(&self) -> &str {
        self.labels_of(Facet::Category).next().unwrap_or_default()
    }

    /// Empty after a failed call.
    pub fn text(&self) -> &str {
        match &self.reply {
            Reply::Text(text) => text,
            Reply::Failed(_) => "",
        }
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.reply, Reply::Failed(_))
    }

    /// The letters that a reply may pick.
    pub fn letters(&self) -> Letters {
        if self.offered.is_empty() { Letters::first(MAX_OPTIONS) | self.keys } else { self.offered }
    }

    pub fn option(&self, position: usize) -> &str {
        self.options.get(position).map_or("", String::as_str)
    }

    /// Position and text, of the options whose text is known.
    pub fn option_texts(&self) -> impl Iterator<Item = (usize, &str)> {
        self.options.iter().map(|text| text.trim()).enumerate().filter(|(_, text)| !text.is_empty())
    }

    /// The options in a form that neither their order nor their letter case changes.
    pub fn option_set(&self) -> Vec<String> {
        let mut texts: Vec<_> = self.option_texts().map(|(_, text)| fold(text)).collect();
        texts.sort_unstable();
        texts
    }

    /// The letter of the option that has this text.
    pub fn letter_of(&self, text: &str) -> Option<Letters> {
        let same = self.option_texts().find(|(_, own)| *own == text.trim());
        let alike = || self.option_texts().find(|(_, own)| fold(own) == fold(text));
        same.or_else(alike).map(|(position, _)| Letters::at(position))
    }

    /// Another row's letters, as this row letters the same texts.
    pub fn translated(&self, letters: Letters, from: &Self) -> Option<Letters> {
        if self.options == from.options {
            return Some(letters);
        }
        letters.positions().map(|position| self.letter_of(from.option(position))).collect()
    }

    /// The keys of `question` in this row's letters, if both offer the same options in whatever order. The irrelevant
    /// option that an export may add does not count.
    pub fn keys_by(&self, question: &Self) -> Option<Letters> {
        fn key_texts(row: &Row) -> Vec<&str> {
            let mut texts: Vec<_> =
                row.keys.positions().map(|position| row.option(position).trim()).collect();
            texts.sort_unstable();
            texts
        }
        let offers =
            |row: &Self| Vec::from_iter(row.option_set().into_iter().filter(|text| !is_irrelevant(text)));
        match () {
            () if question.keys.len() > 1 && !self.multi_select => None,
            () if self.options == question.options => Some(question.keys),
            () if offers(self) != offers(question) => None,
            // Of two options with one text, only the row knows which is the key.
            () if key_texts(self) == key_texts(question) => Some(self.keys),
            () => self.translated(question.keys, question),
        }
    }

    /// For what takes items, such as the audit and the taxonomy.
    pub(super) fn as_item(&self, keys: Letters) -> Item {
        let choice = |(position, text): (usize, &str)| Choice {
            text: text.to_owned(),
            key: keys.has(position),
            ..Choice::default()
        };
        Item {
            stem: self.stem.clone(),
            options: self.option_texts().map(choice).collect(),
            category: self.category().to_owned(),
            ..Item::default()
        }
    }

    /// How often a guess is right: one option, or for multi-select any set of them.
    pub fn chance(&self) -> Option<f64> {
        let options = self.offered.len() as i32;
        (options > 0)
            .then(|| 1.0 / if self.multi_select { 2_f64.powi(options) - 1.0 } else { options.into() })
    }
}
