//! What each column of a run means.

use clipwright_core::{
    item::LETTERS,
    scoring::{Facet, Letters},
    text::fold,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Id,
    Video,
    QuestionOfVideo,
    Group,
    Stem,
    Prompt,
    Options,
    Option(usize),
    /// NExT-QA's a0, a1, …, whose answers and predictions count from 0.
    Numbered(usize),
    Answer,
    MultiSelect,
    Reply,
    Reasoning,
    Error,
    FinishReason,
    Label(Facet),
}

/// Each role's column names, without case, spaces or punctuation. Where a file has several, the first wins.
const NAMES: &[(Role, &[&str])] = &[
    (Role::Id, &["id", "index", "questionid", "sampleid", "itemid"]),
    (Role::Video, &["video", "videoid"]),
    (Role::QuestionOfVideo, &["qid"]),
    (Role::Group, &["gindex"]),
    (Role::Stem, &["question", "stem"]),
    (Role::Prompt, &["prompt", "input"]),
    (Role::Options, &["options", "choices", "candidates"]),
    (
        Role::Answer,
        &["answer", "answers", "correctanswer", "target", "groundtruth", "gtanswer", "gt", "gold"],
    ),
    (Role::MultiSelect, &["multiselect"]),
    (
        Role::Reply,
        &[
            "prediction",
            "predictions",
            "response",
            "reply",
            "modeloutput",
            "modelanswer",
            "output",
            "completion",
            "pred",
            "predanswer",
        ],
    ),
    (Role::Reasoning, &["thinking", "reasoning"]),
    (Role::Error, &["error"]),
    (Role::FinishReason, &["finishreason", "stopreason"]),
];

pub struct Columns {
    roles: Vec<(Role, usize)>,
    /// A name that two columns have, so that either could be meant.
    pub twice: Option<String>,
}

impl Columns {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut ranked: Vec<_> =
            names.into_iter().enumerate().filter_map(|(at, name)| Some((role_of(name)?, at, name))).collect();
        ranked.sort_by_key(|&((_, rank), ..)| rank);
        let mut columns = Self { roles: Vec::new(), twice: None };
        for (place, &(ranked_role @ (role, _), at, name)) in ranked.iter().enumerate() {
            if !columns.has(role) {
                columns.roles.push((role, at));
            } else if !matches!(role, Role::Label(_))
                && ranked[..place].iter().any(|(other, ..)| *other == ranked_role)
            {
                columns.twice = Some(name.to_owned());
            }
        }
        columns
    }

    pub fn has(&self, role: Role) -> bool {
        self.of(role).is_some()
    }

    pub fn of(&self, wanted: Role) -> Option<usize> {
        self.roles.iter().find(|(role, _)| *role == wanted).map(|&(_, at)| at)
    }

    pub fn known(&self) -> usize {
        self.roles.len()
    }

    pub fn is_next_qa(&self) -> bool {
        self.has(Role::Numbered(0)) && self.has(Role::Numbered(1))
    }
}

pub fn bare(name: &str) -> String {
    fold(name).replace(|c: char| !c.is_alphanumeric(), "")
}

fn role_of(name: &str) -> Option<(Role, usize)> {
    let bare = bare(name);
    let named =
        NAMES.iter().find_map(|(role, names)| Some((*role, names.iter().position(|name| *name == bare)?)));
    let lettered = || {
        ["option", "choice", ""]
            .iter()
            .find_map(|prefix| Letters::of(bare.strip_prefix(prefix)?.parse().ok()?)?.single())
    };
    let numbered = || bare.strip_prefix('a')?.parse().ok().filter(|&number| number < LETTERS);
    let other = || {
        lettered()
            .map(Role::Option)
            .or_else(|| numbered().map(Role::Numbered))
            .or_else(|| Facet::of_column(name).map(Role::Label))
    };
    named.or_else(|| Some((other()?, 0)))
}
