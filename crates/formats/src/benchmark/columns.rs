//! What each column means. Tables, JSON and Parquet share this.

use std::{collections::HashSet, fmt, str::FromStr};

use clipwright_core::{
    item::LETTERS,
    text::{excerpt, fold},
};
use serde::{Deserialize, Serialize};

use crate::bare;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Role {
    Id,
    Stem,
    /// A question that ends in its lettered options.
    StemWithOptions,
    Options,
    Option(char),
    Answer,
    /// The answer once more, such as its number beside its text.
    SecondAnswer,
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
    /// Both times in one cell.
    Span,
    StartMs,
    EndMs,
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
const ROLES: [(Role, &str, &str, &[&str]); 24] = [
    (Role::Id, "id", "Id", &[
        "clipwrightid", "id", "index", "questionid", "qid", "itemid", "quid", "uid", "questionidx", "recordid",
        "sampleid",
    ]),
    (Role::Stem, "question", "Question", &[
        "question", "stem", "questiontext", "input", "questionbody", "qbody", "query",
    ]),
    (Role::StemWithOptions, "question_with_options", "Question with options", &[]),
    (Role::Options, "options", "All options", &[
        "options", "choices", "candidates", "opts", "answerchoices", "answeroptions",
    ]),
    (Role::Answer, "answer", "Answer", &ANSWER_NAMES),
    (Role::SecondAnswer, "second_answer", "The answer again", &[]),
    (Role::Distractor, "distractor", "A wrong option", &[]),
    (Role::Category, "category", "Category", &[
        "category", "domain", "questioncategory", "questiontype", "dimension", "dim", "task",
    ]),
    (Role::SubDomain, "sub_domain", "Sub-domain", &["subdomain", "subcategory", "l2category"]),
    (Role::MultiSelect, "multi_select", "Multi-select", &["multiselect"]),
    (Role::Media, "media", "Media file", &MEDIA_NAMES),
    (Role::MediaKind, "media_kind", "Kind of media", &["mediakind", "type"]),
    (Role::Picture, "image", "Embedded picture", &["image", "images"]),
    (Role::Start, "start", "Start (seconds or m:ss)", &[
        "startseconds", "startsec", "starts", "start", "starttime", "timestart", "begin", "begintime", "clipstart",
    ]),
    (Role::End, "end", "End (seconds or m:ss)", &[
        "endseconds", "endsec", "ends", "end", "endtime", "timeend", "clipend",
    ]),
    (Role::Span, "span", "Start and end", &["span", "timespan", "timerange", "timereference", "timestamp", "ts"]),
    (Role::StartMs, "start_ms", "Start (milliseconds)", &["startms", "starttimems"]),
    (Role::EndMs, "end_ms", "End (milliseconds)", &["endms", "endtimems"]),
    (Role::StartNs, "start_ns", "Start (nanoseconds)", &["startns"]),
    (Role::EndNs, "end_ns", "End (nanoseconds)", &["endns"]),
    (Role::Stream, "stream", "Video stream", &["stream"]),
    (Role::Notes, "notes", "Notes", &["notes"]),
    (Role::Keep, "keep", "Keep as it is", &[]),
    (Role::Ignore, "ignore", "Leave out", &[]),
];

#[rustfmt::skip]
pub(crate) const ANSWER_NAMES: [&str; 31] = [
    "answer", "answers", "correctanswer", "correctoption", "correctchoice", "rightanswer", "answerkey", "answerindex",
    "answeridx", "answerid", "answerposition", "answerkeyposition", "answerletter", "answerlabel", "answertext",
    "correctindex", "correctidx", "correctanswerindex", "correctanswerlabel", "groundtruth", "gtanswer", "gtoption",
    "gtindex", "gt", "gold", "ans", "correct", "target", "solution", "key", "label",
];
/// Beside another column with the answer, these mean something else.
pub(crate) const VAGUE_ANSWER_NAMES: [&str; 6] = ["answers", "correct", "target", "solution", "key", "label"];
/// These hold the options only in a file that has them nowhere else.
const VAGUE_OPTIONS_NAMES: [&str; 5] = ["choice", "option", "multichoice", "multiplechoice", "candidate"];
#[rustfmt::skip]
const MEDIA_NAMES: [&str; 27] = [
    "media", "path", "videopath", "imagepath", "filename", "videofilename", "imagefilename", "videofile", "vidfilename",
    "vidpath", "clippath", "mediapath", "mediafile", "filepath", "video", "videos", "videoid", "videoname", "vidname",
    "clipname", "videouid", "videoidx", "vidid", "vid", "youtubeid", "audio", "audiopath",
];

pub(super) fn names_media(bare: &str) -> bool {
    MEDIA_NAMES.contains(&bare)
}

/// Such as `answer_idx`, whose numbers are never an option's text.
pub(crate) fn names_place(bare: &str) -> bool {
    ["index", "idx", "id", "position"].iter().any(|end| bare.ends_with(end))
}

/// `video_2` or `image3`: one of a question's several files.
fn numbered_media(bare: &str) -> Option<Role> {
    match Some(bare.trim_end_matches(|c: char| c.is_ascii_digit())).filter(|name| *name != bare)? {
        "image" | "picture" => Some(Role::Picture),
        name => names_media(name).then_some(Role::Media),
    }
}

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

fn one_letter(text: &str) -> Option<char> {
    text.parse().ok().filter(char::is_ascii_alphabetic).map(|letter: char| letter.to_ascii_uppercase())
}

/// The number in `a0`, `Option 1` or `choice_2`.
pub(crate) fn option_number(bare: &str) -> Option<u8> {
    let prefixes = ["option", "choice", "answer", "candidate", "opt", "ans", "a"];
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
    /// The roles before any cells were looked at.
    pub by_name: Vec<Role>,
    /// Whether a person gave each its role.
    pub is_chosen: Vec<bool>,
    pub bare: Vec<String>,
    /// A column that has as good a claim to its role as another.
    twin: Option<String>,
}

impl Columns {
    /// `chosen` overrules what the names suggest.
    pub fn new(names: &[String], chosen: &[(String, Role)]) -> Self {
        let bare = names.iter().map(|name| bare(name)).collect();
        let (roles, names) = (vec![Role::Keep; names.len()], distinct(names));
        let choice = |name: &String| chosen.iter().rfind(|(column, _)| fold(column) == fold(name));
        let choices: Vec<_> = names.iter().map(|name| choice(name).map(|(_, role)| *role)).collect();
        let is_chosen = choices.iter().map(Option::is_some).collect();
        let mut columns = Self { names, roles, by_name: Vec::new(), is_chosen, bare, twin: None };
        columns.guess(&choices);
        columns.use_leftovers();
        columns.follow_layout();
        for (at, role) in choices.into_iter().enumerate() {
            columns.roles[at] = role.unwrap_or(columns.roles[at]);
        }
        columns.by_name.clone_from(&columns.roles);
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

    /// Names that have a role only beside certain others, or for want of a better one.
    fn use_leftovers(&mut self) {
        let is_guessed = self.of(Role::Answer).is_some_and(|at| !self.is_chosen[at]);
        let again = ANSWER_NAMES.into_iter().filter(|name| is_guessed && !VAGUE_ANSWER_NAMES.contains(name));
        self.give(Role::SecondAnswer, again);
        self.give(Role::Stem, ["q"]);
        if !self.has_options() {
            self.give(Role::Options, VAGUE_OPTIONS_NAMES);
        }
        for (role, name) in self.roles.iter_mut().zip(&self.bare).filter(|(role, _)| **role == Role::Keep) {
            *role = numbered_media(name).unwrap_or(Role::Keep);
        }
    }

    /// To the first of these columns that has no role, unless another has this one.
    fn give(&mut self, role: Role, names: impl IntoIterator<Item = &'static str>) {
        let is_free = |at: &usize| self.roles[*at] == Role::Keep && !self.is_chosen[*at];
        let place = names.into_iter().filter_map(|name| self.place(name)).find(is_free);
        if let Some(at) = place.filter(|_| !self.has(role)) {
            self.roles[at] = role;
        }
    }

    /// Columns that mean something only in a known layout, or only repeat its others.
    fn follow_layout(&mut self) {
        let mut set = Vec::new();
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

    /// The column with the video, if the id is a `qid` beside options from `a0`. Such ids count within each video,
    /// even in a part of the file where none repeats.
    pub fn scope_of_ids(&self) -> Option<usize> {
        let is_scoped = self.bare_name(Role::Id) == Some("qid") && self.place("a0").is_some();
        is_scoped.then(|| self.place("video").or(self.place("videoid")))?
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
        let marks = [
            true,
            self.has(Role::Stem),
            self.has(Role::Stem) && self.has_options(),
            self.lack().is_none() && self.has(Role::Answer),
        ];
        if known < 2 { 0 } else { marks.into_iter().filter(|mark| *mark).count() }
    }

    fn lack(&self) -> Option<&'static str> {
        let needs = [
            (self.has(Role::Stem), "“question”"),
            (self.has_options(), "“options” (or “A”, “B”, …)"),
            // Wrong options are no whole set without the right one.
            (self.has(Role::Answer) || !self.has(Role::Distractor), "“answer”"),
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
        self.lack()
            .map(|name| format!("there is no column {name} among: {}. Say which it is, or add one.", found()))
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
