//! A run's answers, which are read as a benchmark's are: by their whole column.

use clipwright_core::{
    item::LETTERS,
    scoring::{Letters, Row},
};
use serde_json::Value;

use crate::{
    benchmark::{
        AnswerKind,
        answer::Answer,
        ids,
        key_column::{KeyColumn, Matter, Unsettled},
        padding,
        remarks::Remarks,
    },
    error::Warnings,
};

/// What each row of a file said that only all of them together can settle, in the rows' order.
#[derive(Default)]
pub struct Unread {
    /// The format has numbers count from 0.
    pub counts_from_zero: bool,
    /// Options come from numbered columns, which may be padded.
    pub may_be_padded: bool,
    answers: KeyColumn,
    videos: Vec<String>,
}

/// An answer's cell, and whether its column's name says that a number is a place.
pub type Cell = (Value, bool);

fn open_letters(row: &Row) -> Letters {
    if row.offered.is_empty() { Letters::first(LETTERS) } else { row.offered }
}

impl Unread {
    pub fn add(&mut self, row: &Row, cells: [Cell; 2], first_number: Option<AnswerKind>, video: &str) {
        let first_number = first_number.or(self.counts_from_zero.then_some(AnswerKind::FromZero));
        let lettered =
            open_letters(row).positions().map(|at| (char::from(b'A' + at as u8), row.option(at).to_owned()));
        let lettered: Vec<_> = lettered.collect();
        self.answers.push(cells.map(|(cell, is_place)| {
            // The model saw letters, whatever the file has.
            let answer = Answer::read(&cell, &lettered, first_number.or(Some(AnswerKind::Letters)));
            let may_be_text = !answer.is_readable() || answer.is_number && first_number.is_none();
            match () {
                // The project may know the options, and then letters it.
                () if row.offered.is_empty() && may_be_text => Answer::default(),
                () if is_place => answer.into_place(),
                () => answer,
            }
        }));
        self.videos.push(ids::video_name(video).to_owned());
    }

    /// For a row whose format has said what its key is.
    pub fn add_keyed(&mut self) {
        self.answers.push(Default::default());
        self.videos.push(String::new());
    }

    /// Gives the rows their keys. An error has the row's place.
    pub fn settle(self, rows: &mut [Row], warnings: &mut Warnings) -> Result<(), (usize, String)> {
        let settled = self.answers.settle(None).map_err(|Unsettled { row, cause, matter }| match matter {
            Matter::TwoColumns => (row, format!("{cause}. Remove or rename the wrong one.")),
            _ => (row, format!("{cause}. Add a column “answer_letter” with the letters of the keys.")),
        })?;
        settled.remark.into_iter().for_each(|remark| warnings.add(remark));
        let mut remarks = Remarks::default();
        for (at, (row, key)) in rows.iter_mut().zip(settled.keys).enumerate() {
            let key = key.map_err(|cause| (at, cause))?;
            let keys = open_letters(row).positions().enumerate().filter(|(bit, _)| key.keys >> bit & 1 == 1);
            row.keys = keys.fold(row.keys, |keys, (_, position)| keys | Letters::at(position));
            key.remark.into_iter().for_each(|remark| remarks.add(remark, || format!("“{}”", row.name)));
        }
        remarks.report(warnings);
        leave_texts_unlettered(rows);
        for row in rows.iter_mut() {
            row.multi_select |= row.keys.len() > 1;
            row.key_text = row.key_text.take().filter(|written| *written != row.keys.to_string());
        }
        if self.may_be_padded {
            drop_padding(rows);
        }
        name_by_video(rows, &self.videos);
        Ok(())
    }
}

/// For a format whose answers are always letters, so that no row needs the others.
pub fn alone(read: impl FnOnce(&mut Unread) -> Result<Row, String>) -> Result<Row, String> {
    let mut unread = Unread::default();
    let mut row = read(&mut unread)?;
    unread.settle(std::slice::from_mut(&mut row), &mut Warnings::default()).map_err(|(_, cause)| cause)?;
    Ok(row)
}

/// Where options are not listed and most answers are texts, so is one such as "c".
fn leave_texts_unlettered(rows: &mut [Row]) {
    let mut bare: Vec<_> =
        rows.iter_mut().filter(|row| row.offered.is_empty() && row.key_text.is_some()).collect();
    if bare.iter().filter(|row| row.keys.is_empty()).count() * 2 > bare.len() {
        bare.iter_mut().for_each(|row| row.keys = Letters::NONE);
    }
}

fn drop_padding(rows: &mut [Row]) {
    let bits = |row: &Row| row.keys.positions().fold(0, |keys, at| keys | 1 << at);
    let counts =
        padding::real_options(rows.iter().map(|row| (row.options.iter().map(String::as_str), bits(row))));
    for (row, real) in rows.iter_mut().zip(counts.unwrap_or_default()) {
        row.options.truncate(real);
        row.offered = row.offered.shared(Letters::first(real));
    }
}

/// As importing the benchmark does, so that the rows find their items.
fn name_by_video(rows: &mut [Row], videos: &[String]) {
    let scoped: Vec<_> =
        videos.iter().zip(&*rows).map(|(video, row)| (video.as_str(), row.name.as_str())).collect();
    let names = ids::within_scopes(&scoped).unwrap_or_default();
    rows.iter_mut().zip(names).for_each(|(row, name)| row.name = name);
}
