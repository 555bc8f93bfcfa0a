//! From a file's rows to its questions: the steps that need all the rows at once.

use std::{collections::HashMap, rc::Rc};

use clipwright_core::text::count;

use super::{
    AnswerKind, Doubt, Parsed, Reading,
    answer::Keys,
    ids,
    key_column::{KeyColumn, Matter, Unsettled},
    padding,
    remarks::Remarks,
};
use crate::{FormatError, benchmark::Entry, error::Warnings};

pub struct Record {
    pub line: usize,
    /// Where several are read.
    pub sheet: Option<Rc<str>>,
    pub outcome: Result<Entry, String>,
    /// An open question, or a task of another kind.
    pub offers_no_choice: bool,
    pub remarks: Vec<&'static str>,
}

pub struct Records {
    pub all: Vec<Record>,
    /// JSON without line breaks, in which a record is known by its number.
    is_one_line: bool,
}

impl Records {
    pub fn new(all: Vec<Record>) -> Self {
        Self { is_one_line: all.len() > 1 && all.iter().all(|record| record.line == 1), all }
    }

    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.all.iter_mut().filter_map(|record| record.outcome.as_mut().ok())
    }

    fn place(&self, at: usize) -> String {
        match &self.all[at] {
            _ if self.is_one_line => format!("record {}", at + 1),
            Record { sheet: Some(sheet), line, .. } => format!("line {line} of “{sheet}”"),
            Record { line, .. } => format!("line {line}"),
        }
    }

    fn error(&self, at: usize, cause: &str) -> FormatError {
        match &self.all[at] {
            Record { sheet: None, line, .. } if !self.is_one_line => FormatError::at(*line, cause),
            _ => FormatError::new(format!("{}: {cause}", self.place(at))),
        }
    }

    /// `answers` has a row for each record.
    pub fn mark_keys(
        &mut self,
        answers: &KeyColumn,
        reading: &Reading,
        parsed: &mut Parsed,
        warnings: &mut Warnings,
    ) {
        parsed.preview.answer_kinds = answers.choices();
        let settled = match answers.settle(reading.answers) {
            Ok(settled) => settled,
            Err(Unsettled { row, cause, matter }) => {
                let error = self.error(row, &format!("{cause}. Say which is meant."));
                parsed.doubt.get_or_insert(match matter {
                    Matter::Numbers => Doubt::Numbers(error),
                    Matter::Letters => Doubt::Letters(error),
                    Matter::TwoColumns => Doubt::Columns(error),
                });
                return;
            }
        };
        // Among letters, a number is an option's text.
        let is_offered = parsed.preview.answer_kinds.contains(&settled.kind);
        parsed.preview.answers = Some(if is_offered { settled.kind } else { AnswerKind::Text });
        settled.remark.into_iter().for_each(|remark| warnings.add(remark));
        let is_withheld = answers.is_withheld();
        for (record, key) in self.all.iter_mut().zip(settled.keys) {
            match (&mut record.outcome, key) {
                (Ok(entry), Ok(key)) => {
                    entry
                        .options
                        .iter_mut()
                        .enumerate()
                        .for_each(|(at, option)| option.key = key.keys >> at & 1 == 1);
                    entry.withholds_answer |= is_withheld && key.keys == 0;
                    record.remarks.extend(key.remark);
                }
                (Ok(_), Err(cause)) => record.outcome = Err(cause),
                (Err(_), _) => {}
            }
        }
    }

    pub fn drop_padding(&mut self, warnings: &mut Warnings) {
        // Our own files, which say whether a question is multi-select, are never padded.
        let mut entries: Vec<_> = self.entries().filter(|entry| entry.multi_select.is_none()).collect();
        let keys = |entry: &Entry| {
            entry.options.iter().rev().fold(0, |keys, option| keys << 1 | Keys::from(option.key))
        };
        let rows = entries
            .iter()
            .map(|entry| (entry.options.iter().map(|option| option.text.as_str()), keys(entry)));
        let Some(counts) = padding::real_options(rows) else { return };
        let padded = entries.iter().zip(&counts).filter(|(entry, real)| entry.options.len() > **real).count();
        warnings.add(format!("{}: “N/A” after the last option was taken as padding", count(padded, "row")));
        entries.iter_mut().zip(counts).for_each(|(entry, real)| entry.options.truncate(real));
    }

    /// Ids that start again on each sheet, or for each video, group or category, get its name before them.
    pub fn make_ids_distinct(&mut self, warnings: &mut Warnings) {
        ids::restore_whole_numbers(self.entries().filter_map(|entry| entry.id.as_mut()).collect());
        type Scope = for<'a> fn(&'a Record, &'a Entry) -> Option<&'a str>;
        let scopes: [(&str, Scope); 4] = [
            ("sheet", |record, _| record.sheet.as_deref()),
            ("video", |_, entry| Some(ids::video_name(&entry.media.as_ref()?.path))),
            ("group", |_, entry| entry.column(super::nesting::GROUP)),
            ("category", |_, entry| entry.category.as_deref()),
        ];
        let found = scopes.into_iter().find_map(|(name, scope)| {
            let scoped = self.all.iter().filter_map(|record| {
                let entry = record.outcome.as_ref().ok()?;
                Some((scope(record, entry).unwrap_or_default(), entry.id.as_deref()?))
            });
            Some((name, ids::within_scopes(&scoped.collect::<Vec<_>>())?))
        });
        if let Some((name, distinct)) = found {
            warnings.add(format!(
                "the ids count within each {name}, so they got its name, as in “{}”",
                distinct[0]
            ));
            self.entries()
                .filter_map(|entry| entry.id.as_mut())
                .zip(distinct)
                .for_each(|(id, new)| *id = new);
        }
        let mut firsts = HashMap::new();
        for at in 0..self.all.len() {
            let Ok(Entry { id: Some(id), .. }) = &self.all[at].outcome else { continue };
            let first = *firsts.entry(id.clone()).or_insert(at);
            if first != at {
                let cause =
                    format!("the id “{id}” is on {} too. Give each question its own.", self.place(first));
                self.all[at].outcome = Err(cause);
            }
        }
    }

    /// Into entries, bad rows, and rows that are passed over.
    pub fn sort_into(mut self, parsed: &mut Parsed, warnings: &mut Warnings) {
        let has_questions = self.entries().next().is_some();
        let mut remarks = Remarks::default();
        for (at, record) in self.all.iter().enumerate() {
            let mut remark = |message| remarks.add(message, || self.place(at));
            record.remarks.iter().copied().for_each(&mut remark);
            match &record.outcome {
                Ok(_) if parsed.doubt.is_some() => {}
                Ok(entry) if entry.withholds_answer => {
                    remark("the file gives no answer, so a new item is a draft")
                }
                Ok(entry) if is_unfinished(entry) => {
                    remark("the question, options or answer are missing, so the item is a draft");
                }
                Ok(_) => {}
                Err(_) if record.offers_no_choice && has_questions => {
                    remark("passed over, since only questions with options are imported");
                }
                Err(cause) => parsed.bad_rows.push(self.error(at, cause)),
            }
        }
        remarks.report(warnings);
        parsed.entries = self.all.into_iter().filter_map(|record| record.outcome.ok()).collect();
    }
}

fn is_unfinished(entry: &Entry) -> bool {
    entry.stem.trim().is_empty() || entry.options.len() < 2 || entry.options.iter().all(|option| !option.key)
}
