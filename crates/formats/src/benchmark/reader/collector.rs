//! Gathers a file's rows, and settles what only all of them together can tell.

use std::collections::{HashMap, HashSet};

use clipwright_core::{
    release::as_number,
    text::{count, excerpt},
};
use serde_json::Value;

use super::{
    Doubt, Numbers, Parsed, Preview, Reading, SampleRow,
    answer::{Answer, Keys, WAYS},
    cell,
    embedded::{self, Embedded, Found},
    row::Row,
};
use crate::{
    FormatError,
    benchmark::{
        Entry,
        columns::{Columns, Role},
    },
    error::Warnings,
};

const SAMPLE_ROWS: usize = 30;
const SAMPLE_COLUMNS: usize = 80;
const MOST_ROWS: usize = 2_000_000;

struct Record {
    line: usize,
    outcome: Result<Entry, String>,
}

pub struct Collector<'a> {
    pub reading: &'a Reading,
    pub warnings: Warnings,
    pub preview: Preview,
    pub doubt: Option<Doubt>,
    records: Vec<Record>,
    /// These two go by place in `records`.
    numbers: Vec<(usize, String, [Option<Keys>; 3])>,
    borrowed_pictures: Vec<(usize, String)>,
    has_worded_answers: bool,
    counts_from_zero: bool,
    embedded: Embedded,
}

impl<'a> Collector<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        Self {
            reading,
            warnings: Warnings::default(),
            preview: Preview::default(),
            doubt: None,
            records: Vec::new(),
            numbers: Vec::new(),
            borrowed_pictures: Vec::new(),
            has_worded_answers: false,
            counts_from_zero: false,
            embedded: Embedded::default(),
        }
    }

    pub fn add(&mut self, line: usize, columns: &Columns, cells: &[Value]) -> Result<(), FormatError> {
        if let Some(cause) = (Row { columns, cells }).too_long() {
            return self.refuse(line, cause);
        }
        self.sample(line, columns, cells);
        let outcome = columns.fault().map_or_else(|| self.entry(line, &Row { columns, cells }), Err);
        self.push(Record { line, outcome })
    }

    pub fn refuse(&mut self, line: usize, cause: String) -> Result<(), FormatError> {
        if self.records.len() < SAMPLE_ROWS {
            self.preview.rows.push(SampleRow { line, ..SampleRow::default() });
        }
        self.push(Record { line, outcome: Err(cause) })
    }

    fn push(&mut self, record: Record) -> Result<(), FormatError> {
        if self.records.len() == MOST_ROWS {
            return Err(FormatError::new(format!(
                "the file has more than {}. Split it.",
                count(MOST_ROWS, "row")
            )));
        }
        self.records.push(record);
        Ok(())
    }

    fn sample(&mut self, line: usize, columns: &Columns, cells: &[Value]) {
        if self.records.len() >= SAMPLE_ROWS {
            return;
        }
        let shown = &mut self.preview.columns;
        for (name, role) in columns.names.iter().zip(&columns.roles) {
            let is_wanted = shown.len() < SAMPLE_COLUMNS || *role != Role::Keep;
            if is_wanted && shown.iter().all(|(known, _)| known != name) {
                shown.push((name.clone(), *role));
            }
        }
        let text = |(name, _): &(String, Role)| {
            let at = columns.names.iter().position(|own| own == name);
            at.map(|at| excerpt(&cell::plain(&cells[at]), 160)).unwrap_or_default()
        };
        self.preview.rows.push(SampleRow {
            line,
            cells: shown.iter().map(text).collect(),
            ..SampleRow::default()
        });
    }

    fn entry(&mut self, line: usize, row: &Row<'_>) -> Result<Entry, String> {
        let (mut entry, answer) = row.entry()?;
        let at = self.records.len();
        match self.embedded.take(row)? {
            Found::Files(files) => entry.media = embedded::reference(files).or(entry.media),
            Found::SameAs(index) => self.borrowed_pictures.push((at, index)),
        }
        if entry.files().len() > 1 || row.list(Role::Media).len() > 1 {
            self.warnings.at(line, "of several media files, only the first is shown");
        }
        match answer {
            Answer::Certain(keys) => {
                self.has_worded_answers |= keys != 0;
                mark(&mut entry, keys);
            }
            Answer::Number { shown, keys } => {
                self.counts_from_zero |= row.columns.is_next_qa();
                self.numbers.push((at, shown, keys));
            }
        }
        Ok(entry)
    }

    pub fn finish(mut self) -> Result<Parsed, FormatError> {
        if self.records.is_empty() && self.doubt.is_none() {
            return Err(FormatError::new(
                "the file holds no questions. Check that it is the file you meant.",
            ));
        }
        self.settle_numbers();
        for (at, index) in &self.borrowed_pictures {
            let outcome = &mut self.records[*at].outcome;
            match (self.embedded.of_index(index), &mut *outcome) {
                (Ok(files), Ok(entry)) => entry.media = embedded::reference(files).or(entry.media.take()),
                (Err(cause), Ok(_)) => *outcome = Err(cause),
                (_, Err(_)) => {}
            }
        }
        restore_whole_number_ids(&mut self.records);
        refuse_repeated_ids(&mut self.records);
        for (sample, record) in self.preview.rows.iter_mut().zip(&self.records) {
            sample.cells.resize(self.preview.columns.len(), String::new());
            sample.problem = record.outcome.as_ref().err().cloned();
            let keys = record.outcome.iter().flat_map(|entry| &entry.options).filter(|option| option.key);
            sample.keys = keys.map(|key| excerpt(&key.text, 80)).collect();
        }

        let mut parsed = Parsed { entries: Vec::with_capacity(self.records.len()), ..Parsed::default() };
        let is_one_line = self.records.len() > 1 && self.records.iter().all(|record| record.line == 1);
        for (at, Record { line, outcome }) in self.records.into_iter().enumerate() {
            let place =
                |cause: &str| if is_one_line { format!("record {}: {cause}", at + 1) } else { cause.into() };
            match outcome {
                Ok(entry) => {
                    if is_unfinished(&entry) && self.doubt.is_none() {
                        self.warnings.at(
                            line,
                            place("the question, options or answer are missing, so the item is a draft"),
                        );
                    }
                    parsed.entries.push(entry);
                }
                Err(cause) => parsed.bad_rows.push(FormatError::at(line, place(&cause))),
            }
        }
        let rotated = rotated(&parsed.entries);
        self.preview.rotations = rotated.iter().filter(|is_rotated| **is_rotated).count();
        if self.reading.first_rotation_only {
            let mut rotated = rotated.into_iter();
            parsed.entries.retain(|_| rotated.next() == Some(false));
        }
        let warnings = self.warnings.with(()).warnings;
        Ok(Parsed {
            doubt: self.doubt,
            warnings,
            embedded: self.embedded.files,
            preview: self.preview,
            ..parsed
        })
    }

    /// Numbers are read in the one way that fits all of them. Where several do, or none, a person says.
    fn settle_numbers(&mut self) {
        let Some((first, shown, _)) = self.numbers.first() else { return };
        let fits = |way: &usize| self.numbers.iter().all(|(.., keys)| keys[*way].is_some());
        let fitting: Vec<Numbers> = (0..WAYS.len()).filter(fits).map(|way| WAYS[way]).collect();
        let evident = match fitting[..] {
            _ if self.counts_from_zero => Some(Numbers::FromZero),
            [.., Numbers::Text] if self.has_worded_answers => Some(Numbers::Text),
            [only] if !self.has_worded_answers => Some(only),
            _ => None,
        };
        self.preview.has_numbers = true;
        self.preview.numbers = self.reading.numbers.or(evident);
        let Some(way) = self.preview.numbers else {
            let or_text = if fitting.contains(&Numbers::Text) { ", or be an option's text" } else { "" };
            let cause = format!(
                "the answer “{shown}” is a number, which could count from 0 or from 1{or_text}. Say which."
            );
            self.doubt.get_or_insert(Doubt::Numbers(FormatError::at(self.records[*first].line, cause)));
            return;
        };
        let meaning = ["counting from 0", "counting from 1", "the text of an option"][way as usize];
        if self.reading.numbers.is_none() && !self.counts_from_zero && way != Numbers::Text {
            self.warnings
                .add(format!("the answers were read as {meaning}, the only way that fits every row"));
        }
        for (at, shown, keys) in &self.numbers {
            let outcome = &mut self.records[*at].outcome;
            match (keys[way as usize], &mut *outcome) {
                (Some(keys), Ok(entry)) => mark(entry, keys),
                _ => {
                    *outcome = Err(format!(
                        "the answer “{shown}”, read as {meaning}, is none of this row's options. Correct it."
                    ))
                }
            }
        }
    }
}

fn mark(entry: &mut Entry, keys: Keys) {
    entry.options.iter_mut().enumerate().for_each(|(at, option)| option.key = keys >> at & 1 == 1);
}

fn is_unfinished(entry: &Entry) -> bool {
    entry.stem.trim().is_empty() || entry.options.len() < 2 || entry.options.iter().all(|option| !option.key)
}

/// pandas writes a column of 1, 2, 3 as 1.0, 2.0, 3.0. Among 1.0, 1.1, 1.2 the point means something.
fn restore_whole_number_ids(records: &mut [Record]) {
    let ids: Vec<_> =
        records.iter_mut().filter_map(|record| record.outcome.as_mut().ok()?.id.as_mut()).collect();
    if ids.iter().all(|id| id.strip_suffix(".0").is_some_and(|digits| digits.parse::<u64>().is_ok())) {
        ids.into_iter().for_each(|id| id.truncate(id.len() - ".0".len()));
    }
}

fn refuse_repeated_ids(records: &mut [Record]) {
    let mut lines = HashMap::new();
    for record in records {
        let Ok(Entry { id: Some(id), .. }) = &record.outcome else { continue };
        match lines.get(id) {
            Some(first) => {
                record.outcome =
                    Err(format!("the id “{id}” is on line {first} too. Give each question its own."))
            }
            None => lines.extend([(id.clone(), record.line)]),
        }
    }
}

/// For each entry, whether it is CircularEval's copy of another.
fn rotated(entries: &[Entry]) -> Vec<bool> {
    let firsts: HashSet<_> =
        entries.iter().filter_map(|entry| Some((as_number(entry.id.as_ref()?)?, &entry.stem))).collect();
    let is_rotated =
        |entry: &Entry| match (entry.column("rotation"), entry.column("g_index")) {
            (Some(rotation), Some(_)) => rotation != "0",
            (None, Some(group)) => entry.id.as_deref() != Some(group),
            _ => entry.id.as_deref().and_then(as_number).is_some_and(|number| {
                number >= 1_000_000 && firsts.contains(&(number % 1_000_000, &entry.stem))
            }),
        };
    entries.iter().map(is_rotated).collect()
}
