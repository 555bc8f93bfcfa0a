//! What each column means, and one row's cells to an [`Entry`]. Tables and JSON share this.

use clipwright_core::{
    item::{Evidence, ExtraColumn, LETTERS},
    source::MediaKind,
    text::{excerpt, fold},
    time::Span,
};
use serde_json::Value;

use super::{Entry, EntryOption, MediaReference, answer, literal};
use crate::{FormatError, error::Warnings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Id,
    Stem,
    Options,
    Option(char),
    Answer,
    MultiSelect,
    Category,
    SubDomain,
    Media,
    MediaKind,
    StartNs,
    EndNs,
    Stream,
    Notes,
}

/// Each role's column names, without case, spaces or punctuation. Where a file has several, the first wins.
const NAMES: &[(Role, &[&str])] = &[
    (Role::Id, &["id", "index", "questionid"]),
    (Role::Stem, &["question", "stem"]),
    (Role::Options, &["options", "choices"]),
    (Role::Answer, &["answer", "answers", "correctanswer"]),
    (Role::MultiSelect, &["multiselect"]),
    (Role::Category, &["category"]),
    (Role::SubDomain, &["subdomain"]),
    (Role::Media, &["media", "path", "videopath", "imagepath"]),
    (Role::MediaKind, &["mediakind", "type"]),
    (Role::StartNs, &["startns"]),
    (Role::EndNs, &["endns"]),
    (Role::Stream, &["stream"]),
    (Role::Notes, &["notes"]),
];

pub struct Columns {
    names: Vec<String>,
    roles: Vec<(Role, usize)>,
}

impl Columns {
    pub fn new(names: Vec<String>) -> Self {
        let mut ranked: Vec<_> =
            names.iter().enumerate().filter_map(|(at, name)| Some((role_of(name)?, at))).collect();
        ranked.sort_by_key(|&((_, rank), _)| rank);
        let mut columns = Self { names, roles: Vec::new() };
        for ((role, _), at) in ranked {
            if columns.of(role).is_none() {
                columns.roles.push((role, at));
            }
        }
        if columns.of(Role::Options).is_some() {
            columns.roles.retain(|(role, _)| !matches!(role, Role::Option(_)));
        } else {
            // A lone "X" or "N" column is not an option: the letters run on from A, skipping one at most.
            let has = |letter: u8| columns.of(Role::Option(letter.into())).is_some();
            let end =
                char::from((b'A'..=b'Z').find(|&letter| !has(letter) && !has(letter + 1)).unwrap_or(b'Z'));
            columns.roles.retain(|&(role, _)| !matches!(role, Role::Option(letter) if letter > end));
        }
        columns
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn known(&self) -> usize {
        self.roles.len()
    }

    pub fn of(&self, wanted: Role) -> Option<usize> {
        self.roles.iter().find(|(role, _)| *role == wanted).map(|&(_, at)| at)
    }

    /// Fails unless these columns can hold a question.
    pub fn verify(&self, line: usize) -> Result<(), FormatError> {
        let has = |role| self.of(role).is_some();
        let lacking = [
            (has(Role::Stem), "“question”"),
            (has(Role::Options) || has(Role::Option('A')), "“options” (or “A”, “B”, …)"),
            (has(Role::Answer), "“answer”"),
        ];
        if let Some((_, name)) = lacking.iter().find(|(there, _)| !there) {
            let found = excerpt(&self.names.join(", "), 120);
            return Err(FormatError::at(
                line,
                format!("there is no column {name} among: {found}. Add or rename one."),
            ));
        }
        for &(_, at) in &self.roles {
            let name = &self.names[at];
            if self.names.iter().filter(|other| role_of(other) == role_of(name)).count() > 1 {
                return Err(FormatError::at(
                    line,
                    format!("two columns are called “{name}”. Rename or remove one."),
                ));
            }
        }
        Ok(())
    }

    /// `cells` has one value for each column.
    pub fn entry(&self, line: usize, cells: &[Value], warnings: &mut Warnings) -> Result<Entry, FormatError> {
        let row = Row { columns: self, cells };
        let entry = row.entry().map_err(|message| FormatError::at(line, message))?;
        if entry.stem.trim().is_empty()
            || entry.options.len() < 2
            || entry.options.iter().all(|option| !option.key)
        {
            warnings.at(line, "the question, options or answer are missing, so the item is a draft");
        }
        if row.list(Role::Media).len() > 1 {
            warnings.at(line, "of several media files, only the first is shown");
        }
        Ok(entry)
    }
}

fn role_of(name: &str) -> Option<(Role, usize)> {
    let bare: String = fold(name).chars().filter(|c| c.is_alphanumeric()).collect();
    NAMES
        .iter()
        .find_map(|(role, names)| Some((*role, names.iter().position(|name| *name == bare)?)))
        .or_else(|| {
            let letter = ["option", "choice", ""]
                .iter()
                .find_map(|prefix| bare.strip_prefix(prefix)?.parse::<char>().ok())?;
            letter.is_ascii_alphabetic().then_some((Role::Option(letter.to_ascii_uppercase()), 0))
        })
}

struct Row<'a> {
    columns: &'a Columns,
    cells: &'a [Value],
}

impl Row<'_> {
    fn entry(&self) -> Result<Entry, String> {
        let media = self.media();
        Ok(Entry {
            id: self.text(Role::Id).map(|id| id.trim().to_owned()).filter(|id| !id.is_empty()),
            stem: self.text(Role::Stem).unwrap_or_default(),
            options: self.options()?,
            multi_select: self.multi_select()?,
            category: self.text(Role::Category),
            sub_domain: self.text(Role::SubDomain),
            evidence: self.evidence()?,
            notes: self.text(Role::Notes),
            extra: self.extra(media.is_some()),
            media,
        })
    }

    fn cell(&self, role: Role) -> Option<&Value> {
        self.cells.get(self.columns.of(role)?)
    }

    fn text(&self, role: Role) -> Option<String> {
        self.cell(role).map(plain)
    }

    /// A list, a list written into a cell, or a lone value.
    fn list(&self, role: Role) -> Vec<String> {
        let values = match self.cell(role).map(unwrapped) {
            Some(Value::Array(values)) => values,
            other => other.into_iter().collect(),
        };
        values.iter().map(plain).filter(|text| !text.trim().is_empty()).collect()
    }

    fn options(&self) -> Result<Vec<EntryOption>, String> {
        let lettered: Vec<(char, String)> = match self.cell(Role::Options).map(unwrapped) {
            None => {
                let filled = |letter| {
                    Some((letter, self.text(Role::Option(letter)).filter(|text| !text.trim().is_empty())?))
                };
                ('A'..='Z').filter_map(filled).collect()
            }
            Some(Value::Array(texts)) if texts.len() > LETTERS => {
                return Err(format!(
                    "there are {} options, and the limit is {LETTERS}. Remove some.",
                    texts.len()
                ));
            }
            Some(Value::Array(texts)) => ('A'..='Z').zip(texts.iter().map(plain)).collect(),
            Some(Value::Object(texts)) => by_letter(texts)?,
            Some(other) if plain(&other).trim().is_empty() => Vec::new(),
            Some(other) => {
                let found = excerpt(&plain(&other), 60);
                return Err(format!(
                    r#"the options “{found}” cannot be read. Write them as {{"A": "…", "B": "…"}}."#
                ));
            }
        };
        let keys = answer::keys(&self.list(Role::Answer), &lettered)?;
        Ok(lettered
            .into_iter()
            .map(|(letter, text)| EntryOption { text, key: keys.contains(&letter) })
            .collect())
    }

    fn multi_select(&self) -> Result<Option<bool>, String> {
        match self.text(Role::MultiSelect).map(|text| fold(&text)).as_deref() {
            None | Some("") => Ok(None),
            Some("true" | "yes" | "1") => Ok(Some(true)),
            Some("false" | "no" | "0") => Ok(Some(false)),
            Some(other) => Err(format!("multi_select is “{}”. Write true or false.", excerpt(other, 30))),
        }
    }

    fn stated_kind(&self) -> Option<MediaKind> {
        match fold(self.list(Role::MediaKind).first()?).as_str() {
            "video" => Some(MediaKind::Video),
            "image" | "still" => Some(MediaKind::Still),
            "audio" => Some(MediaKind::Audio),
            _ => None,
        }
    }

    fn media(&self) -> Option<MediaReference> {
        let path = self.list(Role::Media).into_iter().next()?;
        let kind = self.stated_kind().or_else(|| MediaKind::usual_for(&path)).unwrap_or_default();
        Some(MediaReference { path, kind })
    }

    fn evidence(&self) -> Result<Option<Evidence>, String> {
        let number = |role| match self.text(role).filter(|text| !text.trim().is_empty()) {
            None => Ok(None),
            Some(text) => text.trim().trim_end_matches(".0").parse::<i64>().map(Some).map_err(|_| {
                format!("“{}” is not a whole number. Give the evidence in nanoseconds.", excerpt(&text, 30))
            }),
        };
        match (number(Role::StartNs)?, number(Role::EndNs)?) {
            (None, None) => Ok(None),
            (Some(start_ns), Some(end_ns)) if (0..=end_ns).contains(&start_ns) => {
                let stream = number(Role::Stream)?.and_then(|stream| stream.try_into().ok());
                Ok(Some(Evidence { stream, span: Span { start_ns, end_ns } }))
            }
            _ => {
                Err("the evidence needs both start_ns and end_ns, in that order. Mend or empty them.".into())
            }
        }
    }

    /// Columns without a role, and those whose role does not capture what this row has in them.
    fn extra(&self, has_media: bool) -> Vec<ExtraColumn> {
        let several_files = self.list(Role::Media).len() > 1;
        let captured = |at: usize| match self.columns.roles.iter().find(|(_, column)| *column == at) {
            None => false,
            Some((Role::Media, _)) => !several_files,
            Some((Role::MediaKind, _)) if has_media => !several_files && self.stated_kind().is_some(),
            Some((Role::MediaKind, _)) => self.list(Role::MediaKind).is_empty(),
            Some(_) => true,
        };
        let named = self.columns.names.iter().zip(self.cells).enumerate();
        let column = |(at, (name, value)): (usize, (&String, &Value))| {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let name = if name.is_empty() { format!("column {}", at + 1) } else { name.clone() };
            ExtraColumn { name, text, is_json: !value.is_string() }
        };
        named
            .filter(|(at, (name, value))| !(captured(*at) || name.is_empty() && *value == ""))
            .map(column)
            .collect()
    }
}

fn by_letter(texts: serde_json::Map<String, Value>) -> Result<Vec<(char, String)>, String> {
    let mut lettered = Vec::new();
    for (name, text) in &texts {
        let letter = answer::letter(name).filter(|letter| lettered.iter().all(|(seen, _)| seen != letter));
        let letter = letter.ok_or_else(|| {
            format!("an option is called “{}”. Give each its own letter.", excerpt(name, 30))
        })?;
        lettered.push((letter, plain(text)));
    }
    lettered.sort();
    Ok(lettered)
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

fn unwrapped(value: &Value) -> Value {
    value.as_str().and_then(literal::parse).unwrap_or_else(|| value.clone())
}
