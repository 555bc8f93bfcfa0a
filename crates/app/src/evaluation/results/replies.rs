//! The replies behind a figure: as a list, and one question's in full.

use std::ops::Range;

use clipwright_core::{
    id::{ItemId, RunId},
    scoring::{Answer, Letters, Loss, Reader, Reply, selection::Selection},
    text::{count, excerpt},
};
use serde::Serialize;

use super::{Board, Entry, cells};
use crate::{AppError, Result};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ReplyList {
    pub title: String,
    pub replies: Vec<ReplyLine>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ReplyLine {
    pub row: usize,
    pub id: String,
    pub stem: String,
    /// Each with its text, where it is one option.
    pub key: String,
    pub read: Option<String>,
    /// The words that were taken as the answer.
    pub taken: String,
    pub correct: bool,
    pub lost: Option<&'static str>,
}

/// One question, and every run's replies to it, the chosen one first.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct QuestionReplies {
    pub id: String,
    pub item: Option<ItemId>,
    pub stem: String,
    pub category: String,
    pub multi_select: bool,
    /// What reviewers are told if the item is sent to them from here.
    pub comment: String,
    pub replies: Vec<ReplyView>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ReplyView {
    pub run: RunId,
    pub run_name: String,
    pub is_human: bool,
    pub row: usize,
    /// As this run was asked.
    pub options: Vec<PickView>,
    pub read: Option<String>,
    pub correct: bool,
    pub is_corrected: bool,
    pub consistent: Option<bool>,
    pub adherent: Option<bool>,
    /// Why it is neither right nor wrong.
    pub lost: Option<&'static str>,
    pub failure: Option<String>,
    pub reasoning: Vec<Passage>,
    pub text: Vec<Passage>,
    /// What each reader makes of it.
    pub readings: Vec<(Reader, Option<String>)>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct PickView {
    pub letter: String,
    pub text: String,
    pub key: bool,
    pub picked: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Passage {
    pub text: String,
    pub role: Option<PassageRole>,
}

#[derive(Clone, Copy, Debug, Serialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum PassageRole {
    Answer,
    /// Where the reasoning ends up.
    Conclusion,
}

impl Board {
    pub fn replies(&self, selection: &Selection) -> Result<ReplyList> {
        let entry = self.entry(selection.run)?;
        let other = selection.only.other_run().map(|run| self.entry(run)).transpose()?;
        let answers = selection.pick(&entry.graded, other.map(|other| &other.graded));
        let under = selection
            .label
            .as_ref()
            .map(|(facet, label)| format!(", in {}", cells::label(*facet, label)))
            .unwrap_or_default();
        let which = selection.only.describe(other.map_or("", |other| &other.run.name));
        let title = format!("{} {which}", count(answers.len(), "reply")).trim_end().to_owned() + &under;
        let line = |answer @ Answer { at, row, mark, found }: Answer<'_>| ReplyLine {
            row: at,
            id: row.name.clone(),
            stem: excerpt(&row.stem, 120),
            key: worded(answer, mark.keys).unwrap_or_else(|| "unknown".into()),
            read: worded(answer, mark.picked),
            taken: excerpt(&row.text()[found.by(self.reader).span.clone()], 60),
            correct: mark.correct,
            lost: mark.loss.map(Loss::title),
        };
        Ok(ReplyList { title, replies: answers.into_iter().map(line).collect() })
    }

    pub fn question(&self, run: RunId, row: usize) -> Result<QuestionReplies> {
        /// Of one run's rotations and repeats.
        const MOST_OF_A_RUN: usize = 30;
        let entry = self.entry(run)?;
        let chosen = entry.graded.answer(row).ok_or(AppError::Gone("reply"))?;
        let mut replies = vec![self.view_of(entry, chosen)];
        for other in &self.entries {
            let same = |answer: &Answer<'_>| {
                answer.mark.question == chosen.mark.question && (other.run.id, answer.at) != (run, row)
            };
            replies.extend(
                other
                    .graded
                    .answers()
                    .into_iter()
                    .filter(same)
                    .take(MOST_OF_A_RUN)
                    .map(|answer| self.view_of(other, answer)),
            );
        }
        let (right, read) =
            (replies.iter().filter(|reply| reply.correct).count(), replies[0].read.as_deref());
        Ok(QuestionReplies {
            comment: format!(
                "From the results: right in {right} of {}. {} answers: {}",
                count(replies.len(), "reply"),
                entry.run.name,
                read.unwrap_or("nothing")
            ),
            id: chosen.row.name.clone(),
            item: chosen.mark.item.filter(|&item| self.benchmark.items.of_item(item).is_some()),
            stem: chosen.row.stem.clone(),
            category: chosen.row.category().to_owned(),
            multi_select: chosen.row.multi_select,
            replies,
        })
    }

    fn view_of(&self, entry: &Entry, answer @ Answer { at, row, found, mark }: Answer<'_>) -> ReplyView {
        let option = |position| PickView {
            letter: Letters::at(position).to_string(),
            text: row.option(position).to_owned(),
            key: mark.keys.has(position),
            picked: mark.picked.has(position),
        };
        let conclusion =
            found.conclusion.as_ref().map(|conclusion| (conclusion.span.clone(), PassageRole::Conclusion));
        let (apart, within) =
            if row.reasoning.trim().is_empty() { (None, conclusion) } else { (conclusion, None) };
        ReplyView {
            run: entry.run.id,
            run_name: entry.run.name.clone(),
            is_human: entry.is_human,
            row: at,
            options: row.letters().positions().map(option).collect(),
            read: worded(answer, mark.picked),
            correct: mark.correct,
            is_corrected: mark.is_corrected,
            consistent: mark.consistent,
            adherent: mark.adherent,
            lost: mark.loss.map(Loss::title),
            failure: if let Reply::Failed(why) = &row.reply { Some(why.clone()) } else { None },
            reasoning: passages(&row.reasoning, apart),
            text: passages(
                row.text(),
                [(found.by(self.reader).span.clone(), PassageRole::Answer)].into_iter().chain(within),
            ),
            readings: Reader::ALL.map(|reader| (reader, letters(found.by(reader).picked))).into(),
        }
    }
}

/// "A,C"; nothing for no answer.
pub fn letters(picked: Letters) -> Option<String> {
    (!picked.is_empty()).then(|| picked.to_string())
}

fn worded(answer: Answer<'_>, picked: Letters) -> Option<String> {
    let text = picked.single().map(|position| answer.row.option(position)).filter(|text| !text.is_empty());
    text.map(|text| format!("{picked}. {}", excerpt(text, 80))).or_else(|| letters(picked))
}

/// Cuts the text at the marks. Of two that overlap, the one that starts first stands.
fn passages(text: &str, marks: impl IntoIterator<Item = (Range<usize>, PassageRole)>) -> Vec<Passage> {
    let mut marks: Vec<_> = marks.into_iter().filter(|(span, _)| !span.is_empty()).collect();
    marks.sort_by_key(|(span, _)| span.start);
    let (mut passages, mut from) = (Vec::new(), 0);
    for (span, role) in marks {
        if span.start >= from {
            passages.extend([(&text[from..span.start], None), (&text[span.clone()], Some(role))]);
            from = span.end;
        }
    }
    passages.push((&text[from..], None));
    passages
        .into_iter()
        .filter(|(text, _)| !text.is_empty())
        .map(|(text, role)| Passage { text: text.to_owned(), role })
        .collect()
}
