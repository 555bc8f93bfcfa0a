//! One row's cells to an [`Entry`].

use std::borrow::Cow;

use clipwright_core::{
    id::RawId,
    item::{Evidence, ExtraColumn},
    source::MediaKind,
    text::{excerpt, excess, fold},
    time::{NANOS_PER_SECOND, Nanos, Span},
};
use serde_json::Value;

use super::{
    answer::{self, Answer},
    cell, options,
};
use crate::benchmark::{
    Entry, EntryOption, MediaReference,
    columns::{Columns, Role},
    writer::vlmevalkit::UNLABELLED,
};

pub struct Row<'a> {
    pub columns: &'a Columns,
    /// One for each column.
    pub cells: &'a [Value],
}

impl Row<'_> {
    /// No option is a key yet.
    pub fn entry(&self) -> Result<(Entry, Answer), String> {
        if self.cell(Role::Stem).is_some_and(|stem| stem.is_array() || stem.is_object()) {
            return Err(
                "the question is a list or an object, not a text. Write one record for each question.".into(),
            );
        }
        let mut stem = self.text(Role::Stem).unwrap_or_default();
        let (options, answer) = self.options(&mut stem)?;
        let media = self.media();
        let entry = Entry {
            id: self.id(),
            stem,
            options: options.into_iter().map(|(_, text)| EntryOption { text, key: false }).collect(),
            multi_select: self.multi_select()?,
            category: self.label(Role::Category),
            sub_domain: self.label(Role::SubDomain),
            evidence: self.evidence()?,
            notes: self.text(Role::Notes),
            extra: self.extra(media.is_some()),
            media,
        };
        Ok((entry, answer))
    }

    /// Why the row is refused, if a cell is over the limit for one text. Embedded media is no text.
    pub fn too_long(&self) -> Option<String> {
        let named = self.columns.names.iter().zip(&self.columns.roles);
        named.zip(self.cells).find_map(|((name, role), value)| {
            let excess = excess(cell::bytes(value).max(name.len()))?;
            let is_exempt = match role {
                Role::Picture | Role::Ignore => true,
                Role::Media => cell::list(value).iter().all(|file| file.starts_with("data:")),
                _ => false,
            };
            let or_ignore = if *role == Role::Keep { ", or have the column ignored" } else { "" };
            (!is_exempt)
                .then(|| format!("the cell under “{}” {excess}. Shorten it{or_ignore}.", excerpt(name, 40)))
        })
    }

    pub fn cell(&self, role: Role) -> Option<&Value> {
        self.cells.get(self.columns.of(role)?)
    }

    pub fn named(&self, bare: &str) -> Option<&Value> {
        self.cells.get(self.columns.place(bare)?)
    }

    fn text(&self, role: Role) -> Option<String> {
        self.cell(role).map(cell::plain).map(Cow::into_owned)
    }

    fn label(&self, role: Role) -> Option<String> {
        self.text(role).map(|label| if label == UNLABELLED { String::new() } else { label })
    }

    fn filled(&self, role: Role) -> Option<String> {
        self.text(role).filter(|text| !text.trim().is_empty())
    }

    pub fn list(&self, role: Role) -> Vec<String> {
        self.cell(role).map(cell::list).unwrap_or_default()
    }

    fn id(&self) -> Option<String> {
        let id = self.filled(Role::Id)?.trim().to_owned();
        let is_numbered_by_video =
            self.columns.is_next_qa() && self.columns.bare_name(Role::Id) == Some("qid");
        match self.named("video").filter(|_| is_numbered_by_video) {
            Some(video) => Some(format!("{}_{id}", cell::plain(video))),
            None => Some(id),
        }
    }

    /// Takes them out of the stem, if that is where they are.
    fn options(&self, stem: &mut String) -> Result<(Vec<(char, String)>, Answer), String> {
        let answer = self.cell(Role::Answer).unwrap_or(&Value::Null);
        let options = match self.cell(Role::Options) {
            _ if self.columns.has(Role::StemWithOptions) => options::split_off(stem)?,
            Some(options) => {
                // Our own lists, which have this column beside them, put no letters before options.
                let is_ours = self.columns.has(Role::MultiSelect)
                    && matches!(self.columns.bare_name(Role::Options), Some("options" | "choices"));
                options::in_cell(options, !is_ours)?
            }
            None if self.columns.has(Role::Option('A')) => {
                ('A'..='Z').filter_map(|letter| Some((letter, self.filled(Role::Option(letter))?))).collect()
            }
            None => return self.right_and_wrong(),
        };
        let answer = answer::read(answer, &options)?;
        Ok((options, answer))
    }

    /// Mixed by their texts, or every key would be A.
    fn right_and_wrong(&self) -> Result<(Vec<(char, String)>, Answer), String> {
        let cells = self.columns.roles.iter().zip(self.cells).filter(|(role, _)| **role == Role::Distractor);
        let wrong = cells.flat_map(|(_, cell)| cell::list(cell)).map(|text| (text, false));
        let mut all: Vec<_> =
            self.list(Role::Answer).into_iter().map(|text| (text, true)).chain(wrong).collect();
        let about =
            [Role::Id, Role::Stem, Role::Media].map(|role| self.text(role).unwrap_or_default()).concat();
        all.sort_by_cached_key(|(text, _)| RawId::derive(&[about.as_bytes(), text.as_bytes()]));
        let (texts, keys): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        let options = options::in_order(texts)?;
        Ok((options, Answer::Certain(keys.iter().rev().fold(0, |keys, key| keys << 1 | u32::from(*key)))))
    }

    fn multi_select(&self) -> Result<Option<bool>, String> {
        match self.text(Role::MultiSelect).map(|text| fold(&text)).as_deref() {
            None | Some("") => Ok(None),
            Some("true" | "yes" | "y" | "1" | "1.0" | "wahr" | "vrai" | "verdadero") => Ok(Some(true)),
            Some("false" | "no" | "n" | "0" | "0.0" | "falsch" | "faux" | "falso") => Ok(Some(false)),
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
        let pictures = || {
            let is_path = |text: &String| text.len() < 1024 && MediaKind::usual_for(text).is_some();
            self.list(Role::Picture).into_iter().find(is_path)
        };
        let named = self.list(Role::Media).into_iter().next().filter(|path| !path.starts_with("data:"));
        let mut path = named.or_else(pictures)?;
        let is_name_only =
            matches!(self.columns.bare_name(Role::Media), Some("video" | "videoid" | "videoname"));
        if is_name_only && MediaKind::usual_for(&path).is_none() && !path.contains("://") {
            path = format!("./videos/{path}.mp4");
        }
        let kind = self.stated_kind().or_else(|| MediaKind::usual_for(&path)).unwrap_or_default();
        Some(MediaReference { path, kind, ..MediaReference::default() })
    }

    fn evidence(&self) -> Result<Option<Evidence>, String> {
        let read = |role, parse: fn(&str) -> Option<Nanos>, form: &str| match self.filled(role) {
            None => Ok(None),
            Some(text) => parse(text.trim())
                .map(Some)
                .ok_or_else(|| format!("{role} is “{}”. Write it as {form}.", excerpt(&text, 30))),
        };
        let whole = |role| read(role, |text| text.trim_end_matches(".0").parse().ok(), "a whole number");
        let time =
            |exact, role| Ok::<_, String>(whole(exact)?.or(read(role, clock, "seconds, or as 1:05.5")?));
        match (time(Role::StartNs, Role::Start)?, time(Role::EndNs, Role::End)?) {
            (None, None) => Ok(None),
            (Some(start_ns), Some(end_ns)) if (0..=end_ns).contains(&start_ns) => {
                let number = |text: &str| text.trim_end_matches(".0").parse::<u32>().ok().map(Nanos::from);
                let stream =
                    read(Role::Stream, number, "a whole number, from 0")?.map(|stream| stream as u32);
                Ok(Some(Evidence { stream, span: Span { start_ns, end_ns } }))
            }
            _ => Err("the evidence needs both a start and an end, in that order. Mend or empty them.".into()),
        }
    }

    /// Columns without a role, and those whose role does not capture what this row has in them.
    fn extra(&self, has_media: bool) -> Vec<ExtraColumn> {
        let several_files = self.list(Role::Media).len() > 1 && !self.columns.has(Role::Picture);
        let is_kept = |at: usize| match self.columns.roles[at] {
            Role::Keep => self.cells[at] != "" || self.columns.names[at] != format!("column {}", at + 1),
            Role::Media => several_files && has_media,
            Role::MediaKind if has_media => several_files || self.stated_kind().is_none(),
            Role::MediaKind => !self.list(Role::MediaKind).is_empty(),
            _ => false,
        };
        let column = |at: usize| {
            let value = &self.cells[at];
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            ExtraColumn { name: self.columns.names[at].clone(), text, is_json: !value.is_string() }
        };
        (0..self.cells.len()).filter(|&at| is_kept(at)).map(column).collect()
    }
}

/// "65.5", "65,5", "1:05.5" or "0:01:05.5".
fn clock(text: &str) -> Option<Nanos> {
    let parts: Vec<f64> =
        text.split(':').map(|part| part.replace(',', ".").parse().ok()).collect::<Option<_>>()?;
    let seconds = parts.iter().fold(0.0, |seconds, part| seconds * 60.0 + part);
    let is_usable = parts.len() <= 3 && parts.iter().all(|part| *part >= 0.0) && seconds < 1e7;
    is_usable.then(|| (seconds * NANOS_PER_SECOND as f64).round() as Nanos)
}
