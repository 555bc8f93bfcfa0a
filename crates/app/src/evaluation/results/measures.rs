//! Tables with a line for each run: MuseBench's measures, the readers, and what became of the rows.

use clipwright_core::scoring::{Reader, figures::Sample, selection::Only};
use clipwright_formats::figure::{Cell, Figure, Table};

use super::{
    Board, Entry,
    cells::{self, duration, opening, optional, percent, rate, rows, text},
    leaderboard::NO_RUNS,
};

pub fn by_run<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
    titles: &[&str],
    line: impl Fn(&Entry) -> Vec<Cell>,
) -> Table {
    let named = |entry: &Entry| [text(entry.ranked_name())].into_iter().chain(line(entry)).collect();
    cells::table(["Run"].iter().chain(titles).copied(), 1, entries.into_iter().map(named))
}

pub fn measures(board: &Board) -> Figure {
    let titles = [
        "Accuracy",
        "Single-select",
        "Chance-adjusted",
        "Multi-select",
        "Circular",
        "Whole splits",
        "Whole sets",
        "Time",
    ];
    let table = by_run(board.ranked(), &titles, |entry| {
        let figures = entry.figures();
        vec![
            opening(rate(figures.accuracy), entry.select(Only::All)),
            rate(figures.single_accuracy),
            rate(figures.caa),
            opening(rate(figures.multi.exact_match), entry.select(Only::MultiSelect)),
            rate(figures.circular_accuracy),
            rate(figures.split_accuracy),
            rate(figures.set_accuracy),
            duration(entry.run.seconds),
        ]
    });
    let note = "Chance-adjusted accuracy is 0 for guessing and 100 for all right, whatever the number of options. A \
                multi-select answer is right only as a whole. Circular counts a question that is right in every rotation. \
                Whole splits and whole sets count the questions that were split from one item, or that share their \
                options, as right only if all of them are.";
    cells::figure("Measures", table, vec![note.into()], NO_RUNS)
}

pub fn multi_select(board: &Board) -> Figure {
    let titles = [
        "Rows",
        "Exact match",
        "Macro precision",
        "Macro recall",
        "Macro F1",
        "Micro precision",
        "Micro recall",
        "Micro F1",
    ];
    let table = by_run(
        board.ranked().into_iter().filter(|entry| entry.figures().multi.items > 0),
        &titles,
        |entry| {
            let multi = &entry.figures().multi;
            let figures = [
                multi.exact_match,
                multi.macro_precision,
                multi.macro_recall,
                multi.macro_f1,
                multi.micro_precision,
                multi.micro_recall,
                multi.micro_f1,
            ];
            [rows(multi.items, entry.select(Only::MultiSelect))]
                .into_iter()
                .chain(figures.map(rate))
                .collect()
        },
    );
    let note = "Macro averages the rows, and micro pools their counts. A row with no answer has precision 0.";
    cells::figure("Multi-select", table, vec![note.into()], "No run has multi-select questions.")
}

pub fn readers(board: &Board) -> Figure {
    let titles = ["careful", "shotbench", "exact", "Range", "Read differently", "Corrected"];
    let table = by_run(board.ranked_models(), &titles, |entry| {
        let sample = Sample::of(&entry.graded.answers());
        let scores = Reader::ALL.map(|reader| sample.under(reader).accuracy);
        let values = || scores.iter().flatten().map(|estimate| estimate.value);
        let range = values()
            .reduce(f64::max)
            .zip(values().reduce(f64::min))
            .map(|(most, least)| percent(most - least));
        let counts = [Only::ReadersDiffer, Only::Corrected]
            .map(|only| rows(entry.ids(only.clone()).len(), entry.select(only)));
        scores.map(rate).into_iter().chain([optional(range)]).chain(counts).collect()
    });
    let note = "Accuracy under each way of reading a reply, and the points between the highest and the lowest. “Read \
                differently” counts the replies on which careful and shotbench differ. Corrections stand under all three.";
    cells::figure("How far the reader moves the score", table, vec![note.into()], NO_RUNS)
}

pub fn coverage(board: &Board) -> Figure {
    let titles = [
        "Rows",
        "Right",
        "Unparsed",
        "Failed calls",
        "Cut off",
        "Repeated ids",
        "Unknown ids",
        "Missing ids",
        "With the rest as wrong",
    ];
    let table = by_run(board.ranked_models(), &titles, |entry| {
        let kinds = [
            Only::All,
            Only::Right,
            Only::Unparsed,
            Only::Failed,
            Only::CutOff,
            Only::Repeated,
            Only::Unknown,
        ];
        let counts = kinds.map(|only| rows(entry.ids(only.clone()).len(), entry.select(only)));
        let missing = [
            text(entry.graded.missing.len().to_string()),
            optional(entry.accuracy_with_missing().map(percent)),
        ];
        counts.into_iter().chain(missing).collect()
    });
    let note = "An unparsed reply is wrong. Failed calls, cut-off replies and missing ids are outside the accuracy, and \
                wrong in the last column. Unknown ids are in the run and not in the benchmark; missing ids the other \
                way round.";
    cells::figure("What became of the rows", table, vec![note.into()], NO_RUNS)
}

impl Entry {
    pub fn accuracy_with_missing(&self) -> Option<f64> {
        let (figures, missing) = (self.figures(), self.graded.missing.len());
        (figures.items > 0).then(|| figures.correct as f64 / (figures.items + missing) as f64)
    }
}
