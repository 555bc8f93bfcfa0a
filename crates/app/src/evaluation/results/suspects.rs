//! The items that the runs put in doubt.

use std::collections::{BTreeSet, HashMap};

use clipwright_core::{
    id::ItemId,
    scoring::{
        Reader,
        suspects::{self, Sign, Suspect, Suspects},
    },
    text::count,
};
use clipwright_formats::figure::Figure;
use serde::Serialize;

use super::{
    Board,
    cells::{self, text},
};
use crate::{Project, Result, evaluation::runs::RunError};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct SignGroup {
    pub sign: Sign,
    pub title: &'static str,
    pub rule: &'static str,
    pub items: usize,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Doubt {
    pub suspect: Suspect,
    /// What reviewers are told.
    pub comment: String,
    /// The item has an open comment about this sign.
    pub is_sent: bool,
}

impl Board {
    /// Of one sign, or of all. With `names`, those items, however far down the list they are.
    pub fn doubts(&self, sign: Option<Sign>, names: &[String]) -> Vec<Doubt> {
        let sign_of = |text: &str| Sign::ALL.into_iter().find(|sign| text.starts_with(sign.title()));
        let sent: BTreeSet<_> = self
            .benchmark
            .comments
            .iter()
            .map(|comment| (Some(comment.item), sign_of(&comment.text)))
            .collect();
        let doubt = |suspect: &Suspect| Doubt {
            comment: format!("{}: {}", suspect.sign.title(), suspect.reason),
            is_sent: sent.contains(&(suspect.item, Some(suspect.sign))),
            suspect: suspect.clone(),
        };
        let is_named = |suspect: &&Suspect| names.contains(&suspect.name);
        match names {
            [] => self.suspects().listed(sign).map(doubt).collect(),
            _ => self.suspects().all(sign).filter(is_named).map(doubt).collect(),
        }
    }

    fn suspects(&self) -> &Suspects {
        self.suspects.get_or_init(|| {
            let runs: Vec<_> = self.models().map(|entry| (&entry.run, &entry.graded)).collect();
            Suspects::find(&runs, &self.benchmark.items, &self.benchmark.known)
        })
    }

    pub fn sign_groups(&self) -> Vec<SignGroup> {
        let group = |sign: Sign| SignGroup {
            sign,
            title: sign.title(),
            rule: sign.rule(),
            items: self.suspects().listed(Some(sign)).count(),
        };
        Sign::ALL.map(group).into()
    }
}

impl Project {
    /// Makes the answer that the models agree on each item's key, in one undo step.
    pub fn take_models_answers(&self, items: &[ItemId], reader: Reader) -> Result<()> {
        let label = format!("Take the models' answer as the key of {}", count(items.len(), "item"));
        let results = self.snapshot()?.results(reader)?;
        let mistakes = results.board()?.suspects().all(Some(Sign::SharedMistake));
        let answers: HashMap<_, _> =
            mistakes.filter_map(|suspect| Some((suspect.item?, &suspect.answer))).collect();
        self.edit(&label, |snapshot, edit| {
            for id in items {
                let mut item = snapshot.item(*id)?.clone();
                let fits = |answer: &&&Vec<(usize, String)>| {
                    (item.multi_select || answer.len() == 1)
                        && answer
                            .iter()
                            .all(|(at, text)| item.options.get(*at).is_some_and(|own| own.text == *text))
                };
                let answer =
                    answers.get(id).filter(fits).ok_or_else(|| RunError::NoOtherAnswer(item.public_id()))?;
                for (at, option) in item.options.iter_mut().enumerate() {
                    option.key = answer.iter().any(|(picked, _)| *picked == at);
                }
                edit.put(&item)?;
            }
            Ok(())
        })
    }

    /// The items are not suspect again, for as long as they have these keys.
    pub fn keep_keys(&self, items: &[ItemId]) -> Result<()> {
        self.edit(&format!("Keep the key of {}", count(items.len(), "item")), |snapshot, edit| {
            for id in items {
                let mut item = snapshot.item(*id)?.clone();
                suspects::keep_key(&mut item);
                edit.put(&item)?;
            }
            Ok(())
        })
    }
}

/// The first `most`, the likeliest faults first.
pub(super) fn table(board: &Board, most: usize) -> Figure {
    let listed: Vec<_> = board.suspects().listed(None).take(most).collect();
    let line = |suspect: &Suspect| {
        [suspect.sign.title(), &suspect.name, &suspect.category, &suspect.stem, &suspect.reason]
            .map(text)
            .into()
    };
    let found = count(board.suspects().all(None).count(), "item");
    let summary =
        format!("The likeliest faults by today's keys: {} of the {found} with any sign.", listed.len());
    let rules = Sign::ALL.map(|sign| format!("{}: {}", sign.title(), sign.rule()));
    let table =
        cells::table(["Sign", "Item", "Category", "Question", "Reason"], 5, listed.into_iter().map(line));
    let notes = [summary].into_iter().chain(rules).collect();
    cells::figure("Suspect items", table, notes, "The runs put no item in doubt.")
}
