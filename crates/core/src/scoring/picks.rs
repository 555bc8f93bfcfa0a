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
        single.iter().map(|answer| answer.row.offered | answer.mark.keys | answer.mark.picked).collect();
    let tally = |position: usize, letters: fn(&Answer<'_>) -> Letters| {
        let given = single.iter().map(|answer| letters(answer)).filter(|letters| !letters.is_empty());
        let parts: Vec<_> = given.map(|letters| (f64::from(letters.has(position)), 1.0)).collect();
        (parts.iter().filter(|(hit, _)| *hit > 0.0).count(), share(&parts))
    };
    let position = |position| {
        let (predicted, predicted_share) = tally(position, |answer| answer.mark.picked);
        let (key, key_share) = tally(position, |answer| answer.mark.keys);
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
    /// The same terms, then the texts most often picked in their place, then all else.
    pub picks: Vec<Pick>,
    places: HashMap<String, usize>,
    /// A row for each term; a column for each pick.
    pub counts: Vec<Vec<usize>>,
    /// Rows whose key is too rare to be shown.
    pub left_out: usize,
}

impl Confusion {
    const MOST_TERMS: usize = 12;
    const MOST_FURTHER_PICKS: usize = 4;

    pub fn of(answers: &[Answer<'_>]) -> Self {
        let terms = commonest(answers.iter().filter_map(key_text), Self::MOST_TERMS);
        let mut places: HashMap<_, _> = terms.iter().map(|text| fold(text)).zip(0..).collect();
        let is_term = |text: &str| places.contains_key(&fold(text));
        let shown: Vec<_> = answers
            .iter()
            .filter_map(|answer| Some((*places.get(&fold(key_text(answer)?))?, answer)))
            .collect();
        let picked = shown.iter().filter_map(|(_, answer)| picked_text(answer));
        let further =
            commonest(picked.filter(|text| !text.is_empty() && !is_term(text)), Self::MOST_FURTHER_PICKS);
        places.extend(further.iter().map(|text| fold(text)).zip(terms.len()..));

        let other = places.len();
        let mut counts = vec![vec![0; other + 2]; terms.len()];
        for &(row, answer) in &shown {
            let column = |text| places.get(&fold(text)).copied().unwrap_or(other);
            counts[row][picked_text(answer).map_or(other + 1, column)] += 1;
        }
        let named = terms.iter().chain(&further).cloned().map(Pick::Term);
        let picks = named.chain([Pick::Other, Pick::Unparsed]).collect();
        let left_out = answers.iter().filter_map(key_text).count() - shown.len();
        Self { terms, picks, places, counts, left_out }
    }

    /// Works for terms that are too rare for the matrix, too.
    pub fn is_in_cell(&self, answer: &Answer<'_>, key: &str, pick: &Pick) -> bool {
        let picked = picked_text(answer).map(fold);
        key_text(answer).is_some_and(|own| fold(own) == fold(key))
            && match pick {
                Pick::Term(term) => picked == Some(fold(term)),
                Pick::Other => picked.is_some_and(|picked| !self.places.contains_key(&picked)),
                Pick::Unparsed => picked.is_none(),
            }
    }
}

fn key_text<'a>(answer: &Answer<'a>) -> Option<&'a str> {
    let key = answer.mark.keys.single().filter(|_| !answer.row.multi_select && answer.mark.is_scored())?;
    Some(answer.row.option(key).trim()).filter(|text| !text.is_empty())
}

fn picked_text<'a>(answer: &Answer<'a>) -> Option<&'a str> {
    Some(answer.row.option(answer.mark.picked.single()?).trim())
}

/// A text that occurs once is a sentence, not a term.
fn commonest<'a>(texts: impl Iterator<Item = &'a str>, most: usize) -> Vec<String> {
    let mut uses: HashMap<String, (usize, &str)> = HashMap::new();
    texts.for_each(|text| uses.entry(fold(text)).or_insert((0, text)).0 += 1);
    let mut ranked: Vec<_> = uses.into_values().filter(|(uses, _)| *uses > 1).collect();
    ranked.sort_by_key(|&(uses, text)| (std::cmp::Reverse(uses), text));
    ranked.into_iter().take(most).map(|(_, text)| text.to_owned()).collect()
}
