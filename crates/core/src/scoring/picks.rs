//! What gets picked: which letters, and which terms for which.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{
    Answer, Letters,
    estimate::{Estimate, share},
};
use crate::text::fold;

/// One letter, among the single-select rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub position: usize,
    pub predicted: usize,
    pub key: usize,
    /// Of the rows that have an answer.
    pub predicted_share: Option<Estimate>,
    pub key_share: Option<Estimate>,
}

pub fn positions(answers: &[Answer<'_>]) -> Vec<Position> {
    let single: Vec<_> = answers.iter().filter(|answer| !answer.row.multi_select).collect();
    let used: Letters =
        single.iter().map(|answer| answer.row.offered | answer.row.keys | answer.mark.picked).collect();
    let tally = |position: usize, letters: fn(&Answer<'_>) -> Letters| {
        let given = single.iter().map(|answer| letters(answer)).filter(|letters| !letters.is_empty());
        let parts: Vec<_> = given.map(|letters| (f64::from(letters.has(position)), 1.0)).collect();
        (parts.iter().filter(|(hit, _)| *hit > 0.0).count(), share(&parts))
    };
    let position = |position| {
        let (predicted, predicted_share) = tally(position, |answer| answer.mark.picked);
        let (key, key_share) = tally(position, |answer| answer.row.keys);
        Position { position, predicted, key, predicted_share, key_share }
    };
    used.positions().map(position).collect()
}

/// A column of the confusion matrix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "ConfusedWith", rename_all = "kebab-case")]
pub enum Pick {
    Term(String),
    /// A text that has no column of its own.
    Other,
    Unparsed,
}

/// Which option text was picked when which was the key, among single-select rows.
#[derive(Clone, Debug, Default)]
pub struct Confusion {
    /// The texts that are most often the key, the commonest first.
    pub terms: Vec<String>,
    places: HashMap<String, usize>,
    /// A row for each term; a column for each of [`Self::picks`].
    pub counts: Vec<Vec<usize>>,
    /// Rows whose key is too rare to be shown.
    pub left_out: usize,
}

impl Confusion {
    const MOST_TERMS: usize = 12;
    /// A key that occurs once is a sentence, not a term.
    const FEWEST_USES: usize = 2;

    pub fn of(answers: &[Answer<'_>]) -> Self {
        let mut uses: HashMap<String, (usize, &str)> = HashMap::new();
        for key in answers.iter().filter_map(key_text) {
            uses.entry(fold(key)).or_insert((0, key)).0 += 1;
        }
        let keyed: usize = uses.values().map(|(uses, _)| uses).sum();
        let mut ranked: Vec<_> = uses.into_values().filter(|(uses, _)| *uses >= Self::FEWEST_USES).collect();
        ranked.sort_by_key(|&(uses, text)| (std::cmp::Reverse(uses), text));
        ranked.truncate(Self::MOST_TERMS);
        let mut confusion = Self {
            terms: ranked.iter().map(|(_, text)| (*text).to_owned()).collect(),
            places: ranked.iter().map(|(_, text)| fold(text)).zip(0..).collect(),
            counts: vec![vec![0; ranked.len() + 2]; ranked.len()],
            left_out: keyed - ranked.iter().map(|(uses, _)| uses).sum::<usize>(),
        };
        for answer in answers {
            if let Some((row, column)) = confusion.cell(answer) {
                confusion.counts[row][column] += 1;
            }
        }
        confusion
    }

    pub fn picks(&self) -> Vec<Pick> {
        self.terms.iter().cloned().map(Pick::Term).chain([Pick::Other, Pick::Unparsed]).collect()
    }

    fn cell(&self, answer: &Answer<'_>) -> Option<(usize, usize)> {
        let place = |text: &str| self.places.get(&fold(text)).copied();
        let other = self.terms.len();
        let column = answer
            .mark
            .picked
            .single()
            .map_or(other + 1, |picked| place(answer.row.option(picked)).unwrap_or(other));
        Some((place(key_text(answer)?)?, column))
    }

    /// Works for terms that are too rare for the matrix, too.
    pub fn is_in_cell(&self, answer: &Answer<'_>, key: &str, pick: &Pick) -> bool {
        let picked = answer.mark.picked.single().map(|picked| fold(answer.row.option(picked)));
        key_text(answer).is_some_and(|own| fold(own) == fold(key))
            && match pick {
                Pick::Term(term) => picked == Some(fold(term)),
                Pick::Other => picked.is_some_and(|picked| !self.places.contains_key(&picked)),
                Pick::Unparsed => picked.is_none(),
            }
    }
}

fn key_text<'a>(answer: &Answer<'a>) -> Option<&'a str> {
    let key = answer.row.keys.single().filter(|_| !answer.row.multi_select)?;
    Some(answer.row.option(key).trim()).filter(|text| !text.is_empty())
}
