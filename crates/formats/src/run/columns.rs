//! What each column of a run means.

use clipwright_core::{
    item::LETTERS,
    scoring::{Facet, Letters},
};

use crate::{
    bare,
    benchmark::{
        AnswerKind,
        columns::{ANSWER_NAMES, VAGUE_ANSWER_NAMES, names_place, option_number},
    },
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
    /// Such as `a0` or `option 1`, with that number.
    Numbered(usize),
    Answer,
    /// The answer once more, such as its letter beside its text.
    SecondAnswer,
    MultiSelect,
    Reply,
    Reasoning,
    Error,
    FinishReason,
    Label(Facet),
}

/// Each role's column names, without case, spaces or punctuation. Where a file has several, the first wins.
const NAMES: &[(Role, &[&str])] = &[
    (Role::Id, &["id", "index", "questionid", "sampleid", "itemid", "quid"]),
    (Role::Video, &["video", "videoid"]),
    (Role::QuestionOfVideo, &["qid"]),
    (Role::Group, &["gindex"]),
    (Role::Stem, &["question", "stem"]),
    (Role::Prompt, &["prompt", "input"]),
    (Role::Options, &["options", "choices", "candidates"]),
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
    /// Those whose names say that a number is an option's place.
    pub of_places: Vec<Role>,
}

impl Columns {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut ranked: Vec<_> =
            names.into_iter().enumerate().filter_map(|(at, name)| Some((role_of(name)?, at, name))).collect();
        ranked.sort_by_key(|&((_, rank), ..)| rank);
        let mut columns = Self { roles: Vec::new(), twice: None, of_places: Vec::new() };
        for (place, &(ranked_role @ (role, _), at, name)) in ranked.iter().enumerate() {
            let is_twice = || ranked[..place].iter().any(|(other, ..)| *other == ranked_role);
            let is_second = role == Role::Answer && columns.has(role) && !is_twice();
            let role = if is_second { Role::SecondAnswer } else { role };
            if !columns.has(role) {
                columns.roles.push((role, at));
                let is_answer = matches!(role, Role::Answer | Role::SecondAnswer);
                columns.of_places.extend((is_answer && names_place(&bare(name))).then_some(role));
            } else if !matches!(role, Role::Label(_)) && is_twice() {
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

    /// How the options' columns are numbered, if they are.
    pub fn first_number(&self) -> Option<AnswerKind> {
        match [0, 1, 2].map(|number| self.has(Role::Numbered(number))) {
            [true, true, _] => Some(AnswerKind::FromZero),
            [false, true, true] if !self.has(Role::Option(0)) => Some(AnswerKind::FromOne),
            _ => None,
        }
    }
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
    let numbered = || option_number(&bare).map(usize::from).filter(|&number| number <= LETTERS);
    // In a run, `correct` and `label` are about the reply.
    let is_answer =
        ["answers", "target"].contains(&bare.as_str()) || !VAGUE_ANSWER_NAMES.contains(&bare.as_str());
    let answer = || Some((Role::Answer, ANSWER_NAMES.iter().position(|name| *name == bare && is_answer)?));
    let other = || {
        lettered()
            .map(Role::Option)
            .or_else(|| numbered().map(Role::Numbered))
            .or_else(|| Facet::of_column(name).map(Role::Label))
    };
    named.or_else(answer).or_else(|| Some((other()?, 0)))
}
