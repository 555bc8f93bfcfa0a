//! Gathers a file's rows, and a sample of them to show.

use std::{collections::BTreeMap, rc::Rc};

use clipwright_core::text::{count, excerpt};
use serde_json::Value;

use super::{
    Doubt, Parsed, Preview, Reading, SampleRow,
    answer::Answer,
    cell,
    embedded::{self, Embedded, Found},
    ids,
    key_column::KeyColumn,
    row::Row,
    settle::{Record, Records},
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
/// How many rows without an answer are searched for a column that looks like one.
const SEARCHED_ROWS: usize = 200;

pub struct Collector<'a> {
    pub reading: &'a Reading,
    pub warnings: Warnings,
    pub preview: Preview,
    pub doubt: Option<Doubt>,
    /// The one that rows now come from, where several are read.
    pub sheet: Option<Rc<str>>,
    records: Vec<Record>,
    /// These two go by place in `records`.
    answers: KeyColumn,
    borrowed_pictures: Vec<(usize, String)>,
    embedded: Embedded,
    searched_rows: usize,
    /// In how many of them each column could be the answer.
    like_answers: BTreeMap<String, usize>,
    has_media_column: bool,
}

impl<'a> Collector<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        Self {
            reading,
            warnings: Warnings::default(),
            preview: Preview::default(),
            doubt: None,
            sheet: None,
            records: Vec::new(),
            answers: KeyColumn::default(),
            borrowed_pictures: Vec::new(),
            embedded: Embedded::default(),
            searched_rows: 0,
            like_answers: BTreeMap::new(),
            has_media_column: false,
        }
    }

    pub fn add(&mut self, line: usize, columns: &Columns, cells: &[Value]) -> Result<(), FormatError> {
        let row = Row { columns, cells };
        if let Some(cause) = row.too_long() {
            return self.refuse(line, cause);
        }
        self.sample(line, columns, cells);
        self.has_media_column |= columns.has(Role::Media) || columns.has(Role::Picture);
        let (outcome, answers) = match columns.fault().map_or_else(|| self.entry(&row), Err) {
            Ok((entry, answers)) => (Ok(entry), answers),
            Err(cause) => (Err(cause), Default::default()),
        };
        let mut record = self.record(line, outcome);
        if let Ok(Entry { media: Some(media), .. }) = &record.outcome {
            if media.files.len() > 1 || row.named_files().len() > 1 {
                record.remarks.push("of several media files, only the first is shown");
            } else if row.names_other_file(&media.path) {
                record.remarks.push("a further column names another media file, which is kept but not shown");
            }
        }
        record.offers_no_choice =
            !record.outcome.as_ref().is_ok_and(|entry| !entry.options.is_empty()) && row.offers_no_choice();
        self.push(record, answers)
    }

    pub fn refuse(&mut self, line: usize, cause: String) -> Result<(), FormatError> {
        if self.records.len() < SAMPLE_ROWS {
            self.preview.rows.push(SampleRow { line, ..SampleRow::default() });
        }
        self.push(self.record(line, Err(cause)), Default::default())
    }

    fn record(&self, line: usize, outcome: Result<Entry, String>) -> Record {
        Record { line, sheet: self.sheet.clone(), outcome, offers_no_choice: false, remarks: Vec::new() }
    }

    fn push(&mut self, record: Record, answers: [Answer; 2]) -> Result<(), FormatError> {
        if self.records.len() == MOST_ROWS {
            return Err(FormatError::new(format!(
                "the file has more than {}. Split it.",
                count(MOST_ROWS, "row")
            )));
        }
        self.records.push(record);
        self.answers.push(answers);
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

    fn entry(&mut self, row: &Row<'_>) -> Result<(Entry, [Answer; 2]), String> {
        let (mut entry, answers) = row.entry()?;
        match self.embedded.take(row)? {
            Found::Files(files) => entry.media = embedded::reference(files).or(entry.media),
            Found::SameAs(index) => self.borrowed_pictures.push((self.records.len(), index)),
        }
        if entry.withholds_answer && self.searched_rows < SEARCHED_ROWS {
            self.searched_rows += 1;
            row.like_answers(&entry).for_each(|name| *self.like_answers.entry(name.into()).or_default() += 1);
        }
        Ok((entry, answers))
    }

    /// Answers under a name that we do not know must not become drafts.
    fn ask_about_unnamed_answers(&mut self) {
        let likeliest = self.like_answers.iter().max_by_key(|(_, rows)| **rows);
        let Some((name, _)) = likeliest.filter(|(_, rows)| **rows * 5 >= self.searched_rows * 4) else {
            return;
        };
        self.preview.unnamed_answers = Some(name.clone());
        if !self.reading.no_answers {
            self.doubt.get_or_insert(Doubt::UnnamedAnswers(FormatError::new(format!(
                "there is no column “answer”, but “{name}” looks like one. Say whether it is."
            ))));
        }
    }

    pub fn finish(mut self) -> Result<Parsed, FormatError> {
        if self.records.is_empty() && self.doubt.is_none() {
            return Err(FormatError::new(
                "the file holds no questions. Check that it is the file you meant.",
            ));
        }
        self.ask_about_unnamed_answers();
        for (at, index) in &self.borrowed_pictures {
            let outcome = &mut self.records[*at].outcome;
            match (self.embedded.of_index(index), &mut *outcome) {
                (Ok(files), Ok(entry)) => entry.media = embedded::reference(files).or(entry.media.take()),
                (Err(cause), Ok(_)) => *outcome = Err(cause),
                (_, Err(_)) => {}
            }
        }
        let Self { reading, mut warnings, doubt, preview, .. } = self;
        let mut parsed = Parsed { doubt, preview, embedded: self.embedded.files, ..Parsed::default() };
        let mut records = Records::new(self.records);
        records.mark_keys(&self.answers, reading, &mut parsed, &mut warnings);
        records.drop_padding(&mut warnings);
        records.make_ids_distinct(&mut warnings);
        for (sample, record) in parsed.preview.rows.iter_mut().zip(&records.all) {
            sample.cells.resize(parsed.preview.columns.len(), String::new());
            sample.problem = record.outcome.as_ref().err().cloned();
            let keys = record.outcome.iter().flat_map(|entry| &entry.options).filter(|option| option.key);
            sample.keys = keys.map(|key| excerpt(&key.text, 80)).collect();
        }
        records.sort_into(&mut parsed, &mut warnings);

        let rotated = ids::rotated(&parsed.entries);
        parsed.preview.rotations = rotated.iter().filter(|is_rotated| **is_rotated).count();
        if parsed.preview.rotations > 0 && !reading.all_rotations {
            let rows = count(parsed.preview.rotations, "row");
            warnings.add(format!("{rows}: left out as CircularEval's rotations of another row's options"));
            let mut rotated = rotated.into_iter();
            parsed.entries.retain(|_| rotated.next() == Some(false));
        }
        if !self.has_media_column && parsed.entries.iter().all(|entry| entry.media.is_none()) {
            warnings.add("no column names a media file, so new items have none; if one does, say which");
        }
        Ok(Parsed { warnings: warnings.with(()).warnings, ..parsed })
    }
}
