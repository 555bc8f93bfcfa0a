//! The items that the runs put in doubt.

use std::collections::BTreeSet;

use clipwright_core::scoring::suspects::{self, Sign, Suspect};
use clipwright_formats::figure::Figure;
use serde::Serialize;

use super::{
    Board,
    cells::{self, text},
};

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
    /// Of one sign, or of all.
    pub fn doubts(&self, sign: Option<Sign>) -> Vec<Doubt> {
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
        self.suspects()
            .iter()
            .filter(|suspect| sign.is_none_or(|sign| sign == suspect.sign))
            .map(doubt)
            .collect()
    }

    fn suspects(&self) -> &[Suspect] {
        self.suspects.get_or_init(|| {
            let runs: Vec<_> = self.models().map(|entry| (&entry.run, &entry.graded)).collect();
            suspects::find(&runs, &self.benchmark.items, |item| self.benchmark.by_ear.contains(&item))
        })
    }

    fn suspects_by(&self, sign: Sign) -> impl Iterator<Item = &Suspect> {
        self.suspects().iter().filter(move |suspect| suspect.sign == sign)
    }

    pub fn sign_groups(&self) -> Vec<SignGroup> {
        let group = |sign: Sign| SignGroup {
            sign,
            title: sign.title(),
            rule: sign.rule(),
            items: self.suspects_by(sign).count(),
        };
        Sign::ALL.map(group).into()
    }
}

/// The first `most` under each sign.
pub(super) fn table(board: &Board, most: usize) -> Figure {
    let listed = Sign::ALL.into_iter().flat_map(|sign| board.suspects_by(sign).take(most));
    let line = |suspect: &Suspect| {
        [suspect.sign.title(), &suspect.name, &suspect.category, &suspect.stem, &suspect.reason]
            .map(text)
            .into()
    };
    let note = |SignGroup { title, rule, items, .. }| {
        let shown =
            if items > most { format!(", of which the first {most} are listed") } else { String::new() };
        format!("{title}: {items}{shown}. {rule}")
    };
    let table = cells::table(["Sign", "Item", "Category", "Question", "Reason"], 5, listed.map(line));
    cells::figure(
        "Suspect items",
        table,
        board.sign_groups().into_iter().map(note).collect(),
        "The runs put no item in doubt.",
    )
}
