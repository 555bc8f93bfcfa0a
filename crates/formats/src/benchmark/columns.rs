//! What each column means. Tables, JSON and Parquet share this.

use std::{collections::HashSet, fmt, str::FromStr};

use clipwright_core::{
    item::LETTERS,
    text::{excerpt, fold},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Role {
    Id,
    Stem,
    /// A question whose last lines are its lettered options.
    StemWithOptions,
    Options,
    Option(char),
    Answer,
    /// One of several columns of wrong options, beside an answer that spells the right one.
    Distractor,
    MultiSelect,
    Category,
    SubDomain,
    Media,
    MediaKind,
    Picture,
    Start,
    End,
    StartNs,
    EndNs,
    Stream,
    Notes,
    /// Unknown to us, and written back on export.
    Keep,
    Ignore,
}

/// Each role with its name for `--column`, its title, and the column names that suggest it, without case, spaces
/// or punctuation. Where a file has several of those, the first wins.
#[rustfmt::skip]
const ROLES: [(Role, &str, &str, &[&str]); 20] = [
    (Role::Id, "id", "Id", &["clipwrightid", "id", "index", "questionid", "qid", "itemid"]),
    (Role::Stem, "question", "Question", &["question", "stem", "questiontext", "input"]),
    (Role::StemWithOptions, "question_with_options", "Question with options", &[]),
    (Role::Options, "options", "All options", &["options", "choices", "candidates", "opts"]),
    (Role::Answer, "answer", "Answer", &[
        "answer", "answers", "correctanswer", "correctoption", "correctchoice", "rightanswer", "answerkey",
        "answerindex", "answeridx", "correct", "target", "solution", "key", "label",
    ]),
    (Role::Distractor, "distractor", "A wrong option", &[]),
    (Role::Category, "category", "Category", &["category", "domain"]),
    (Role::SubDomain, "sub_domain", "Sub-domain", &["subdomain", "subcategory", "l2category"]),
    (Role::MultiSelect, "multi_select", "Multi-select", &["multiselect"]),
    (Role::Media, "media", "Media file", &[
        "media", "path", "videopath", "imagepath", "filename", "videofilename", "imagefilename", "videofile",
        "video", "videoid", "videoname", "audio",
    ]),
    (Role::MediaKind, "media_kind", "Kind of media", &["mediakind", "type"]),
    (Role::Picture, "image", "Embedded picture", &["image", "images"]),
    (Role::Start, "start", "Start (seconds or m:ss)", &["startseconds", "startsec", "starts"]),
    (Role::End, "end", "End (seconds or m:ss)", &["endseconds", "endsec", "ends"]),
    (Role::StartNs, "start_ns", "Start (nanoseconds)", &["startns"]),
    (Role::EndNs, "end_ns", "End (nanoseconds)", &["endns"]),
    (Role::Stream, "stream", "Video stream", &["stream"]),
    (Role::Notes, "notes", "Notes", &["notes"]),
    (Role::Keep, "keep", "Keep as it is", &[]),
    (Role::Ignore, "ignore", "Leave out", &[]),
];

/// What a person can choose for a column, as names and titles.
pub fn role_choices() -> Vec<(String, String)> {
    let mut choices: Vec<_> = ROLES.iter().map(|&(_, name, title, _)| (name.into(), title.into())).collect();
    choices.splice(3..3, ('A'..='Z').map(|letter| (letter.to_string(), format!("Option {letter}"))));
    choices
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Option(letter) => letter.fmt(f),
            _ => ROLES.iter().filter(|(role, ..)| role == self).try_for_each(|(_, name, ..)| name.fmt(f)),
        }
    }
}

impl FromStr for Role {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = ROLES.iter().find(|(_, name, ..)| bare(name) == bare(text)).map(|(role, ..)| *role);
        named.or_else(|| one_letter(text.trim()).map(Self::Option)).ok_or_else(|| {
            let names = ROLES.map(|(_, name, ..)| name).join(", ");
            format!("“{text}” is not what a column can be. Choose an option's letter, or one of: {names}")
        })
    }
}

impl From<Role> for String {
    fn from(role: Role) -> Self {
        role.to_string()
    }
}

impl TryFrom<String> for Role {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

pub(super) fn bare(name: &str) -> String {
    fold(name).chars().filter(|c| c.is_alphanumeric()).collect()
}

fn one_letter(text: &str) -> Option<char> {
    text.parse().ok().filter(char::is_ascii_alphabetic).map(|letter: char| letter.to_ascii_uppercase())
}

/// The number in `a0`, `Option 1` or `choice_2`.
fn option_number(bare: &str) -> Option<u8> {
    let prefixes = ["option", "choice", "answer", "opt", "a"];
    prefixes.iter().find_map(|prefix| bare.strip_prefix(prefix)?.parse().ok())
}

/// With its rank among the names for that role.
fn suggested(bare: &str, first_number: u8) -> Option<(Role, usize)> {
    let listed = ROLES
        .iter()
        .find_map(|(role, .., names)| Some((*role, names.iter().position(|name| *name == bare)?)));
    let lettered = || {
        let mut prefixes = ["", "option", "choice", "answer"].iter().enumerate();
        prefixes
            .find_map(|(rank, prefix)| Some((Role::Option(one_letter(bare.strip_prefix(prefix)?)?), rank)))
    };
    let numbered = || {
        let place =
            option_number(bare)?.checked_sub(first_number).filter(|&place| usize::from(place) < LETTERS)?;
        Some((Role::Option((b'A' + place).into()), 4))
    };
    let wrong = || {
        let names = ["distractor", "wrong", "wronganswer", "incorrect", "incorrectanswer", "wrongoption"];
        names
            .contains(&bare.trim_end_matches(|c: char| c.is_ascii_digit() || c == 's'))
            .then_some((Role::Distractor, 0))
    };
    listed.or_else(lettered).or_else(numbered).or_else(wrong)
}

pub(super) struct Columns {
    /// No two alike, and none empty.
    pub names: Vec<String>,
    pub roles: Vec<Role>,
    bare: Vec<String>,
    /// A column that has as good a claim to its role as another.
    twin: Option<String>,
}

impl Columns {
    /// `chosen` overrules what the names suggest.
    pub fn new(names: &[String], chosen: &[(String, Role)]) -> Self {
        let bare = names.iter().map(|name| bare(name)).collect();
        let mut columns =
            Self { names: distinct(names), roles: vec![Role::Keep; names.len()], bare, twin: None };
        let choice = |name: &String| chosen.iter().rfind(|(column, _)| fold(column) == fold(name));
        let choices: Vec<_> = columns.names.iter().map(|name| choice(name).map(|(_, role)| *role)).collect();
        columns.guess(&choices);
        columns.follow_layout();
        for (at, role) in choices.into_iter().enumerate() {
            columns.roles[at] = role.unwrap_or(columns.roles[at]);
        }
        columns
    }

    fn guess(&mut self, choices: &[Option<Role>]) {
        let first_number = u8::from(!self.bare.iter().any(|name| option_number(name) == Some(0)));
        let claim = |at: usize| match choices[at] {
            Some(role) => Some((role, 0, at)),
            // Video-MME has `videoID`, the file's name, beside `video_id`, a number.
            None if self.names[at] == "video_id" && self.names.iter().any(|name| name == "videoID") => None,
            None => suggested(&self.bare[at], first_number).map(|(role, rank)| (role, rank + 1, at)),
        };
        let mut claims: Vec<_> = (0..self.names.len()).filter_map(claim).collect();
        claims.sort_by_key(|&(_, rank, _)| rank);
        let mut won: Vec<(Role, usize)> = Vec::new();
        let mut twins = Vec::new();
        for (role, rank, at) in claims {
            let is_shared = matches!(role, Role::Distractor | Role::Keep | Role::Ignore);
            match won.iter().find(|(taken, _)| *taken == role).filter(|_| !is_shared) {
                Some(&(_, best)) => twins.extend((best == rank).then_some((role, at))),
                None => {
                    won.extend((!is_shared).then_some((role, rank)));
                    self.roles[at] = role;
                }
            }
        }
        // A lone "X" or "N" column is not an option: the letters run on from A, skipping one at most.
        let offers = |letter: u8| self.has(Role::Option(letter.into()));
        let end = (b'A'..=b'Z').find(|&letter| !offers(letter) && !offers(letter + 1)).unwrap_or(b'Z');
        let is_listed = self.has(Role::Options);
        let is_lettered = offers(b'A') && offers(b'B');
        for role in &mut self.roles {
            match *role {
                Role::Option(letter) if is_listed || letter > end.into() => *role = Role::Keep,
                Role::Distractor if is_listed || is_lettered => *role = Role::Keep,
                _ => {}
            }
        }
        self.twin = twins.into_iter().find(|&(role, _)| self.has(role)).map(|(_, at)| self.names[at].clone());
    }

    /// Columns that mean something only in a known layout, or only repeat its others.
    fn follow_layout(&mut self) {
        let mut set = Vec::new();
        if self.is_next_qa() {
            set.extend((!self.has(Role::Category)).then_some(("type", Role::Category)));
        }
        if self.place("candidates").is_some() && self.place("videopath").is_some() {
            set.extend(["video", "subtitlepath", "audiopath"].map(|name| (name, Role::Ignore)));
        }
        if self.has(Role::Picture) && self.place("media").is_some() {
            set.push(("imagepath", Role::Ignore));
        }
        if self.place("clipwrightid").is_some() {
            set.push(("index", Role::Ignore));
        }
        if ["multiselect", "mediakind", "prompt"].iter().all(|name| self.place(name).is_some()) {
            set.extend(["evidencefiles", "filename", "prompt"].map(|name| (name, Role::Ignore)));
        }
        for (name, role) in set {
            if let Some(at) = self.place(name) {
                self.roles[at] = role;
            }
        }
    }

    /// Its answers count from 0, and its questions are numbered within each video.
    pub fn is_next_qa(&self) -> bool {
        ["video", "qid", "a0"].iter().all(|name| self.place(name).is_some())
    }

    pub fn place(&self, bare: &str) -> Option<usize> {
        self.bare.iter().position(|name| name == bare)
    }

    pub fn bare_name(&self, role: Role) -> Option<&str> {
        Some(&self.bare[self.of(role)?])
    }

    pub fn of(&self, wanted: Role) -> Option<usize> {
        let place = |wanted| self.roles.iter().position(|role| *role == wanted);
        place(Role::StemWithOptions).filter(|_| wanted == Role::Stem).or_else(|| place(wanted))
    }

    pub fn has(&self, role: Role) -> bool {
        self.of(role).is_some()
    }

    pub fn has_options(&self) -> bool {
        [Role::Options, Role::Option('A'), Role::Distractor, Role::StemWithOptions]
            .into_iter()
            .any(|role| self.has(role))
    }

    /// How much these names look like a header; 0 if not at all.
    pub fn fit(&self) -> usize {
        let known = self.roles.iter().filter(|role| **role != Role::Keep).count();
        let marks =
            [true, self.has(Role::Stem), self.has(Role::Stem) && self.has_options(), self.lack().is_none()];
        if known < 2 { 0 } else { marks.into_iter().filter(|mark| *mark).count() }
    }

    fn lack(&self) -> Option<&'static str> {
        let needs = [
            (self.has(Role::Stem), "“question”"),
            (self.has_options(), "“options” (or “A”, “B”, …)"),
            (self.has(Role::Answer), "“answer”"),
        ];
        needs.into_iter().find(|(there, _)| !there).map(|(_, name)| name)
    }

    /// Why these columns cannot hold a question.
    pub fn fault(&self) -> Option<String> {
        let twin = self
            .twin
            .as_ref()
            .map(|name| format!("two columns claim what “{name}” holds. Say which is meant, or rename one."));
        let found = || excerpt(&self.names.join(", "), 120);
        let hint = match self.has(Role::Stem) && !self.has_options() {
            true => " If each question lists its own, choose “question with options” for that column.",
            false => "",
        };
        self.lack()
            .map(|name| {
                format!("there is no column {name} among: {}. Say which it is, or add one.{hint}", found())
            })
            .or(twin)
    }
}

fn distinct(names: &[String]) -> Vec<String> {
    let mut seen = HashSet::new();
    let name = |(at, name): (usize, &String)| match name.trim() {
        "" => format!("column {}", at + 1),
        name if seen.insert(fold(name)) => name.to_owned(),
        name => format!("{name} (column {})", at + 1),
    };
    names.iter().enumerate().map(name).collect()
}
