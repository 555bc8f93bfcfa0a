//! One row's cells to an [`Entry`].

use std::borrow::Cow;

use clipwright_core::{
    id::RawId,
    item::{Evidence, ExtraColumn},
    text::{excerpt, excess, fold},
    time::{Nanos, Span},
};
use serde_json::Value;

use super::{
    AnswerKind,
    answer::{self, Answer},
    cell, ids, listed, options, span,
};
use crate::benchmark::{
    ALL_MEDIA, Entry, EntryOption,
    columns::{Columns, Role, names_place, option_number},
    literal::python_list,
    writer::vlmevalkit::UNLABELLED,
};

type Lettered = Vec<(char, String)>;

pub struct Row<'a> {
    pub columns: &'a Columns,
    /// One for each column.
    pub cells: &'a [Value],
}

impl Row<'_> {
    /// With the answer, and the cell that gives it again. No option is a key yet.
    pub fn entry(&self) -> Result<(Entry, [Answer; 2]), String> {
        if self.cell(Role::Stem).is_some_and(|stem| stem.is_array() || stem.is_object()) {
            return Err(
                "the question is a list or an object, not a text. Write one record for each question.".into(),
            );
        }
        let mut stem = self.text(Role::Stem).unwrap_or_default();
        let (options, answers) = self.options(&mut stem)?;
        let entry = Entry {
            id: self.id(),
            stem,
            options: options.into_iter().map(|(_, text)| EntryOption { text, key: false }).collect(),
            withholds_answer: !self.columns.has(Role::Answer) && !self.columns.has(Role::SecondAnswer),
            multi_select: self.multi_select()?,
            category: self.label(Role::Category),
            sub_domain: self.label(Role::SubDomain),
            evidence: self.evidence()?,
            notes: self.text(Role::Notes),
            extra: self.extra(&answers[1]),
            media: self.media(),
        };
        Ok((entry, answers))
    }

    /// An open question, or no question at all. A row whose answer points into a list has only lost its options.
    pub fn offers_no_choice(&self) -> bool {
        let mut cells = self.columns.roles.iter().zip(self.cells);
        let answer = self.text(Role::Answer).unwrap_or_default();
        let offers = |(role, value): (&Role, &Value)| match role {
            Role::Options | Role::Option(_) | Role::Distractor => !cell::list(value).is_empty(),
            Role::StemWithOptions => listed::in_question(&cell::plain(value)).is_some(),
            Role::Stem => cell::plain(value).lines().any(|line| options::without_label(line, 'B').is_some()),
            Role::Keep => {
                value.as_array().is_some_and(|list| list.len() > 1 && list.iter().any(|text| *text == answer))
            }
            _ => false,
        };
        !cells.any(offers) && (!self.columns.has(Role::Stem) || !answer::is_pointer(&answer))
    }

    /// The columns without a role that could be this row's answer.
    pub fn like_answers(&self, entry: &Entry) -> impl Iterator<Item = &str> {
        let options: Lettered =
            ('A'..='Z').zip(entry.options.iter().map(|option| option.text.clone())).collect();
        let is_free = |at: &usize| self.columns.roles[*at] == Role::Keep && !self.columns.is_chosen[*at];
        let is_like = move |at: &usize| Answer::read(&self.cells[*at], &options, None).is_readable();
        (0..self.cells.len()).filter(is_free).filter(is_like).map(|at| self.columns.names[at].as_str())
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

    pub fn filled(&self, role: Role) -> Option<String> {
        self.text(role).filter(|text| !text.trim().is_empty())
    }

    /// Of all the columns that have this role.
    pub fn list(&self, role: Role) -> Vec<String> {
        let cells = self.columns.roles.iter().zip(self.cells).filter(|(own, _)| **own == role);
        cells.flat_map(|(_, value)| cell::list(value)).collect()
    }

    fn id(&self) -> Option<String> {
        let id = self.filled(Role::Id)?.trim().to_owned();
        let Some(at) = self.columns.scope_of_ids() else { return Some(id) };
        let video = cell::plain(&self.cells[at]);
        Some(format!("{}_{}", ids::video_name(&video).trim_end_matches(".0"), id.trim_end_matches(".0")))
    }

    /// Takes them out of the stem, if that is where they are.
    fn options(&self, stem: &mut String) -> Result<(Lettered, [Answer; 2]), String> {
        let mut usual = Some(AnswerKind::Letters);
        let options = match self.cell(Role::Options) {
            _ if self.columns.has(Role::StemWithOptions) => {
                let (question, options) = listed::in_question(stem).ok_or(
                    "the question does not end in its options. Put each on a line of its own, as “A. …”.",
                )?;
                stem.truncate(question.len());
                options
            }
            Some(cell) => {
                // Our own lists, which have this column beside them, put no letters before options.
                let is_ours = self.columns.has(Role::MultiSelect)
                    && matches!(self.columns.bare_name(Role::Options), Some("options" | "choices"));
                let options = options::in_cell(cell, !is_ours)?;
                usual = usual.filter(|_| is_ours || !options::is_bare_list(cell, &options));
                options
            }
            None if self.columns.has(Role::Option('A')) => {
                match self.columns.bare_name(Role::Option('A')).and_then(option_number) {
                    Some(0) => usual = Some(AnswerKind::FromZero),
                    Some(1) => usual = Some(AnswerKind::FromOne),
                    _ => {}
                }
                ('A'..='Z').filter_map(|letter| Some((letter, self.filled(Role::Option(letter))?))).collect()
            }
            None => return self.right_and_wrong(),
        };
        let answers = [Role::Answer, Role::SecondAnswer].map(|role| {
            let answer = Answer::read(self.cell(role).unwrap_or(&Value::Null), &options, usual);
            if self.columns.bare_name(role).is_some_and(names_place) { answer.into_place() } else { answer }
        });
        Ok((options, answers))
    }

    /// Mixed by their texts, or every key would be A.
    fn right_and_wrong(&self) -> Result<(Lettered, [Answer; 2]), String> {
        let wrong = self.list(Role::Distractor).into_iter().map(|text| (text, false));
        let mut all: Vec<_> =
            self.list(Role::Answer).into_iter().map(|text| (text, true)).chain(wrong).collect();
        let about =
            [Role::Id, Role::Stem, Role::Media].map(|role| self.text(role).unwrap_or_default()).concat();
        all.sort_by_cached_key(|(text, _)| RawId::derive(&[about.as_bytes(), text.as_bytes()]));
        let (texts, keys): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        let options = options::in_order(texts)?;
        let keys = keys.iter().rev().fold(0, |keys, key| keys << 1 | u32::from(*key));
        Ok((options, [Answer::certain(keys), Answer::default()]))
    }

    fn multi_select(&self) -> Result<Option<bool>, String> {
        match self.text(Role::MultiSelect).map(|text| fold(&text)).as_deref() {
            None | Some("") => Ok(None),
            Some("true" | "yes" | "y" | "1" | "1.0" | "wahr" | "vrai" | "verdadero") => Ok(Some(true)),
            Some("false" | "no" | "n" | "0" | "0.0" | "falsch" | "faux" | "falso") => Ok(Some(false)),
            Some(other) => Err(format!("multi_select is “{}”. Write true or false.", excerpt(other, 30))),
        }
    }

    fn evidence(&self) -> Result<Option<Evidence>, String> {
        let read = |role, parse: fn(&str) -> Option<Nanos>, form: &str| match self
            .filled(role)
            .filter(|text| !span::is_absent(text))
        {
            None => Ok(None),
            Some(text) => parse(text.trim())
                .map(Some)
                .ok_or_else(|| format!("{role} is “{}”. Write it as {form}.", excerpt(&text, 30))),
        };
        let whole = |role| read(role, |text| text.trim_end_matches(".0").parse().ok(), "a whole number");
        let time = |exact, milliseconds, seconds| {
            let milliseconds = read(milliseconds, span::milliseconds, "a number")?;
            Ok::<_, String>(whole(exact)?.or(milliseconds).or(read(
                seconds,
                span::clock,
                "seconds, or as 1:05.5",
            )?))
        };
        let both = self.cell(Role::Span).filter(|value| !span::is_absent(&cell::plain(value))).map(|value| {
            let found = || excerpt(&cell::plain(value), 30);
            span::range(value).ok_or_else(|| format!("the span is “{}”. Write it as 0:15-0:19.", found()))
        });
        let (start, end) = both.transpose()?.unzip();
        let start = time(Role::StartNs, Role::StartMs, Role::Start)?.or(start);
        match (start, time(Role::EndNs, Role::EndMs, Role::End)?.or(end)) {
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
    fn extra(&self, second_answer: &Answer) -> Vec<ExtraColumn> {
        let files = self.named_files();
        // ShotBench's lists go out again as they came.
        let is_as_list = files.len() > 1 && self.columns.bare_name(Role::Media) == Some("path");
        let is_kept = |at: usize| match self.columns.roles[at] {
            Role::Keep => self.cells[at] != "" || self.columns.names[at] != format!("column {}", at + 1),
            Role::SecondAnswer => !second_answer.is_readable() && !second_answer.shown.is_empty(),
            Role::Media => is_as_list,
            Role::MediaKind if !files.is_empty() => is_as_list || self.stated_kind().is_none(),
            Role::MediaKind => !self.list(Role::MediaKind).is_empty(),
            _ => false,
        };
        let column = |at: usize| {
            let value = &self.cells[at];
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            ExtraColumn { name: self.columns.names[at].clone(), text, is_json: !value.is_string() }
        };
        let all_media = (files.len() > 1 && !is_as_list).then(|| ExtraColumn {
            name: ALL_MEDIA.into(),
            text: python_list(&files),
            is_json: false,
        });
        (0..self.cells.len()).filter(|&at| is_kept(at)).map(column).chain(all_media).collect()
    }
}
