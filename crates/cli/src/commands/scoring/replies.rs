//! `runs replies` and `runs correct`

use clap::Args;
use clipwright_app::{
    AppError, Result,
    evaluation::results::replies::{PassageRole, ReplyList, ReplyView},
};
use clipwright_core::scoring::{
    Facet, Reader,
    picks::Pick,
    selection::{Only, Selection},
};

use super::{Named, ScoringArgs};
use crate::{
    Context,
    commands::by_name,
    output::{Output, table},
};

#[derive(Args)]
pub struct Replies {
    #[command(flatten)]
    named: Named,
    /// Show every run's whole reply to this question
    #[arg(long, conflicts_with_all = ["only", "category", "key"])]
    id: Option<String>,
    /// right, wrong, unparsed, failed, cut-off, rekeyed, repeated, unknown, multi-select, inconsistent, not-adherent, readers-differ or corrected
    #[arg(long, value_parser = by_name::<Only>, conflicts_with = "key")]
    only: Option<Only>,
    /// Those in this category
    #[arg(long)]
    category: Option<String>,
    /// With --picked, a cell of the confusion matrix
    #[arg(long, value_name = "TEXT", requires = "picked")]
    key: Option<String>,
    /// The option that was picked instead
    #[arg(long, value_name = "TEXT", requires = "key")]
    picked: Option<String>,
    #[command(flatten)]
    scoring: ScoringArgs,
}

#[derive(Args)]
pub struct Correct {
    #[command(flatten)]
    named: Named,
    /// The row's id; ID#2 for the second row that has it
    id: String,
    /// Such as C or A,C; "" for no answer. Without it, the readers decide again
    letters: Option<String>,
}

impl Correct {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.named.project)?;
        let run = project.snapshot()?.run_named(&self.named.run)?.id;
        let row = row_named(
            project.snapshot()?.results(Reader::default())?.board()?.entry(run)?.ids(Only::All),
            &self.id,
        )?;
        project.correct_reading(run, row, self.letters.as_deref())?;
        let reply =
            project.snapshot()?.results(Reader::default())?.board()?.question(run, row)?.replies.remove(0);
        Ok(Output::new(&reply, in_full(&reply)))
    }
}

fn row_named(names: Vec<&str>, id: &str) -> Result<usize> {
    let nth = |id: &str, skipped: usize| {
        names.iter().enumerate().filter(|(_, name)| **name == id).nth(skipped).map(|(row, _)| row)
    };
    let repeat = || {
        id.rsplit_once('#').and_then(|(id, number)| nth(id, number.parse::<usize>().ok()?.checked_sub(1)?))
    };
    nth(id, 0).or_else(repeat).ok_or_else(|| AppError::NoSuch { what: "row", name: id.to_owned() })
}

impl Replies {
    pub fn run(self, context: &Context) -> Result<Output> {
        let results = self.scoring.results(&context.open(&self.named.project)?)?;
        let board = results.board()?;
        let entry = board.named(&self.named.run)?;
        if let Some(id) = self.id {
            let question = board.question(entry.run.id, row_named(entry.ids(Only::All), &id)?)?;
            let replies: Vec<_> = question.replies.iter().map(in_full).collect();
            return Ok(Output::new(&question, format!("{}\n\n{}", question.stem, replies.join("\n"))));
        }
        let cell = self.key.zip(self.picked).map(|(key, picked)| Only::Confused(key, Pick::Term(picked)));
        let label = self.category.map(|name| (Facet::Category, name));
        let list = board.replies(&Selection {
            run: entry.run.id,
            label,
            only: cell.or(self.only).unwrap_or_default(),
        })?;
        Ok(Output::new(&list.replies, reply_table(&list)))
    }
}

pub fn reply_table(list: &ReplyList) -> String {
    let lines = list.replies.iter().map(|line| {
        let read = line.read.as_deref().or(line.lost).unwrap_or("unparsed").to_owned();
        [line.id.clone(), verdict(line.correct, line.lost).into(), line.key.clone(), read, line.taken.clone()]
    });
    format!("{}\n{}", list.title, table(["id", "", "key", "read", "from the words"], lines))
}

fn verdict(is_right: bool, lost: Option<&str>) -> &'static str {
    match lost {
        Some(_) => "not scored",
        None if is_right => "right",
        None => "wrong",
    }
}

/// What was taken as the answer stands in ⟦ ⟧.
fn in_full(reply: &ReplyView) -> String {
    let passages = reply.text.iter().map(|passage| match passage.role {
        Some(PassageRole::Answer) => format!("⟦{}⟧", passage.text),
        _ => passage.text.clone(),
    });
    format!(
        "{}: {}, {}{}\n{}\n",
        reply.run_name,
        reply.read.as_deref().or(reply.lost).unwrap_or("unparsed"),
        verdict(reply.correct, reply.lost),
        if reply.is_corrected { ", corrected" } else { "" },
        reply.failure.clone().unwrap_or_else(|| passages.collect()),
    )
}
