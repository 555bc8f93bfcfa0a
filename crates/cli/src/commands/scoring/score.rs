//! `score`

use std::path::PathBuf;

use clap::Args;
use clipwright_app::{
    Result,
    evaluation::{
        results::{Board, Entry, FigureSpec},
        runs::{LoadedRun, RunOptions},
    },
};
use clipwright_core::{
    scoring::selection::{Only, Selection},
    text::count,
};

use super::{Judging, ReaderArg, replies::reply_table, score_json, tables};
use crate::{Context, output::Output};

#[derive(Args)]
pub struct Score {
    /// The run: a workbook or table with a `prediction` column, a log of lmms-eval or Inspect, or NExT-QA's JSON
    file: PathBuf,
    /// Hold the run against this project's questions, to find missing and unknown ids; nothing is stored
    #[arg(long, value_name = "P")]
    project: Option<PathBuf>,
    /// The release that was asked, and whose keys count [default: the newest that fits, and today's keys]
    #[arg(long, value_name = "NAME", requires = "project")]
    release: Option<String>,
    #[command(flatten)]
    reader: ReaderArg,
    #[command(flatten)]
    judging: Judging,
    /// Another run to compare with, question by question; IAS is relative to it
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// List every row too
    #[arg(long)]
    per_item: bool,
}

impl Score {
    pub fn run(self, context: &Context) -> Result<Output> {
        let banks = self.project.as_ref().map(|path| {
            let project = context.open(path)?;
            let release =
                self.release.as_ref().map(|name| project.snapshot()?.release_named(name)).transpose()?;
            project.snapshot()?.banks(release.map(|release| release.id))
        });
        let banks = banks.transpose()?;
        let options = RunOptions {
            format: self.judging.format(),
            verdicts: self.judging.verdicts,
            ..RunOptions::default()
        };
        let run = LoadedRun::read(&self.file, &options, banks.as_ref())?;
        let plain = RunOptions { name: Some("the baseline".into()), ..RunOptions::default() };
        let baseline =
            self.baseline.map(|path| LoadedRun::read(&path, &plain, banks.as_ref())).transpose()?;
        let warnings = [&run]
            .into_iter()
            .chain(&baseline)
            .flat_map(|run| &run.warnings)
            .map(ToString::to_string)
            .collect();
        let board = Board::of_files(run, baseline, self.reader.reader, banks.as_ref());
        scores(&board, &board.entries[0], self.per_item, context.json, warnings)
    }
}

/// Works out only the form that was asked for.
pub fn scores(
    board: &Board,
    entry: &Entry,
    per_item: bool,
    as_json: bool,
    mut warnings: Vec<String>,
) -> Result<Output> {
    warnings.extend(entry.problems());
    let output = if as_json {
        let mut json = score_json::score(board, entry, per_item);
        json["warnings"] = warnings.clone().into();
        Output::new(&json, "")
    } else {
        Output::new(&(), described(board, entry, per_item)?)
    };
    Ok(output.warnings(&warnings))
}

fn described(board: &Board, entry: &Entry, per_item: bool) -> Result<String> {
    let (run, figures) = (entry.run.id, entry.figures());
    let losses = match figures.scored() < figures.items {
        true => format!(" Not scored: {} failed, {} cut off.", figures.failed, figures.cut_off),
        false => String::new(),
    };
    let (name, keys) = (entry.ranked_name(), board.keys_note([entry]));
    let mut text = format!(
        "{name}: {} of {} right, {} unparsed, by the {} reader.{losses}\n{keys} Per cent, with 95% intervals:\n\n",
        figures.correct,
        count(figures.scored(), "row"),
        figures.unparsed,
        entry.graded.reader.name()
    );
    let line =
        |spec, skipped: &[&str]| board.figure(&spec).map(|figure| tables::line_of(&figure, &name, skipped));
    let mut lines = line(FigureSpec::Measures, &["Multi-select"])?;
    lines.extend(line(FigureSpec::MultiSelect, &["Rows"])?);
    lines.extend(line(FigureSpec::Reliability, &["Accuracy"])?);
    let readers = line(FigureSpec::Readers, &["Range", "Read differently", "Corrected"])?;
    lines.extend(readers.into_iter().map(|line| vec![format!("By the {} reader", line[0]), line[1].clone()]));
    text += &tables::aligned(lines, |_| false);

    let facets = board.facets();
    let compared = board.baseline_of(entry).map(|baseline| FigureSpec::Comparison {
        run,
        baseline: baseline.run.id,
        by: facets.first().copied().unwrap_or_default(),
    });
    for spec in facets.iter().map(|&by| FigureSpec::Breakdown { run, by }).chain(compared) {
        text += &format!("\n{}", tables::figure(&board.figure(&spec)?));
    }
    if per_item {
        text += &format!("\n{}", reply_table(&board.replies(&Selection::of(run, Only::All))?));
    }
    Ok(text)
}
