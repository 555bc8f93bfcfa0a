//! Accuracy by category or another label: of all runs side by side, and of one in detail.

use std::collections::HashMap;

use clipwright_core::{
    audit,
    scoring::{
        Answer, Facet,
        estimate::Estimate,
        figures::{Figures, Sample},
        selection::{Only, Selection},
    },
    text::fold,
};
use clipwright_formats::figure::{Cell, Figure, Line};

use super::{
    Board, Entry,
    cells::{self, capitalised, opening, optional, percent, rate, rows, text},
};

const MOST_COLUMNS: usize = 80;
pub const LOSSES: [&str; 2] = ["Failed", "Cut off"];
pub const NO_RUNS: &str = "Add a run first.";

/// A run's answers under one label; under all, for the first of [`groups`].
pub struct Group<'a> {
    pub answers: Vec<Answer<'a>>,
    pub selection: Selection,
}

/// All answers, then those under each of these labels.
pub fn groups<'a>(entry: &'a Entry, facet: Facet, labels: &[&str]) -> Vec<Group<'a>> {
    let mut own: HashMap<_, _> =
        entry.graded.by(facet).into_iter().map(|(label, answers)| (fold(label), answers)).collect();
    let under = labels.iter().map(|&label| Group {
        answers: own.remove(&fold(label)).unwrap_or_default(),
        selection: Selection { label: Some((facet, label.to_owned())), ..entry.select(Only::All) },
    });
    [Group { answers: entry.graded.answers(), selection: entry.select(Only::All) }]
        .into_iter()
        .chain(under)
        .collect()
}

/// [`groups`] under the run's own labels, each with its name, and all answers last.
pub fn named_groups(entry: &Entry, facet: Facet) -> Vec<(String, Group<'_>)> {
    let labels: Vec<_> = entry.graded.by(facet).into_iter().map(|(label, _)| label).collect();
    let names = ["All".to_owned()].into_iter().chain(labels.iter().map(|label| cells::label(facet, label)));
    let mut named: Vec<_> = names.zip(groups(entry, facet, &labels)).collect();
    named.rotate_left(1);
    named
}

/// Runs that were offered other options do not compete: each set of questions has its own best, chance and guesser.
pub fn leaderboard(board: &Board, facet: Facet) -> Figure {
    let mut labels = board.labels(facet);
    let left_out = cells::first_labels(&mut labels, MOST_COLUMNS);
    let mut sets: Vec<Vec<&Entry>> = Vec::new();
    for entry in board.ranked_models() {
        match sets.iter_mut().find(|set| set[0].question_set() == entry.question_set()) {
            Some(set) => set.push(entry),
            None => sets.push(vec![entry]),
        }
    }
    let has_losses = board.models().any(|entry| entry.figures().scored() < entry.figures().items);
    let titles = ["Run", "Rows"].into_iter().chain(LOSSES.into_iter().filter(|_| has_losses)).chain(["All"]);
    let titles = titles.map(String::from).chain(labels.iter().map(|label| cells::label(facet, label)));
    let mut table = cells::table(titles, 1, []);
    let of_run = |entry: &Entry, figures: Vec<Cell>| {
        let Figures { items, failed, cut_off, .. } = *entry.figures();
        let losses = [rows(failed, entry.select(Only::Failed)), rows(cut_off, entry.select(Only::CutOff))];
        let head = [text(entry.ranked_name()), text(items.to_string())];
        let cells = head.into_iter().chain(losses.into_iter().filter(|_| has_losses)).chain(figures);
        Line { cells: cells.collect(), is_reference: false }
    };
    let reference = |name: &str, figures: Vec<Cell>| {
        let blanks = vec![text(""); 1 + if has_losses { LOSSES.len() } else { 0 }];
        Line { cells: [vec![text(name)], blanks, figures].concat(), is_reference: true }
    };
    for set in &sets {
        let mut lines: Vec<_> = set.iter().map(|entry| accuracies(entry, facet, &labels)).collect();
        mark_best(&mut lines[..set.iter().filter(|entry| !entry.figures().is_incomplete()).count()]);
        table.lines.extend(set.iter().zip(lines).map(|(entry, figures)| of_run(entry, figures)));
        table.lines.push(reference("Blind guesser", blind(set[0], facet, &labels)));
        table.lines.push(reference("Chance", chance(set[0], facet, &labels)));
    }
    let people = board.entries.iter().filter(|entry| entry.is_human);
    table.lines.extend(people.map(|entry| of_run(entry, accuracies(entry, facet, &labels))));
    if let Some(people) = board.entries.first().filter(|_| sets.is_empty()) {
        table.lines.push(reference("Chance", chance(people, facet, &labels)));
    }

    let notes = [
        Some(format!(
            "Per cent right, with 95% intervals, by the {} reader. The blind guesser is the audit's best, on the single-select questions as they were asked.",
            board.reader.name()
        )),
        has_losses.then(|| {
            "Calls that failed, or were cut off before an answer, are neither right nor wrong. A run that lost more than a \
             quarter of its rows is incomplete, and is not ranked."
                .into()
        }),
        (sets.len() > 1).then(|| {
            "Runs that were offered the same options stand together, above their own guesser and chance."
                .into()
        }),
        board
            .entries
            .iter()
            .any(|entry| entry.is_human)
            .then(|| "People are the reviewers, answering before they saw the key.".into()),
        left_out,
    ];
    cells::figure(
        format!("Accuracy by {}", facet.title()),
        table,
        notes.into_iter().flatten().collect(),
        NO_RUNS,
    )
}

fn accuracies(entry: &Entry, facet: Facet, labels: &[&str]) -> Vec<Cell> {
    let figures = groups(entry, facet, labels)
        .into_iter()
        .map(|group| opening(rate(Sample::of(&group.answers).accuracy()), group.selection));
    figures.collect()
}

fn mark_best(lines: &mut [Vec<Cell>]) {
    let columns = if lines.len() > 1 { lines[0].len() } else { 0 };
    for column in 0..columns {
        let shown = |line: &[Cell]| line[column].text.parse::<f64>().ok();
        let best = lines.iter().filter_map(|line| shown(line)).reduce(f64::max);
        lines.iter_mut().for_each(|line| line[column].is_best = best.is_some() && shown(line) == best);
    }
}

fn chance(entry: &Entry, facet: Facet, labels: &[&str]) -> Vec<Cell> {
    let figures = groups(entry, facet, labels)
        .into_iter()
        .map(|group| optional(Sample::of(&group.answers).chance().map(percent)));
    figures.collect()
}

fn blind(entry: &Entry, facet: Facet, labels: &[&str]) -> Vec<Cell> {
    let audit = entry.blind();
    let best = |figures: &audit::Figures| {
        let audit::Accuracy { accuracy, low, high, .. } = figures.guessers[figures.best as usize];
        Estimate { value: accuracy, low, high }
    };
    let categories = audit.categories.iter().filter(|_| facet == Facet::Category);
    let by_name: HashMap<_, _> =
        categories.map(|category| (fold(&category.name), &category.figures)).collect();
    let figures = [audit.overall.as_ref()]
        .into_iter()
        .chain(labels.iter().map(|label| by_name.get(&fold(label)).copied()));
    figures.map(|figures| rate(figures.map(best))).collect()
}

pub fn breakdown(entry: &Entry, facet: Facet) -> Figure {
    let all = entry.figures();
    let extras = [
        ("After the check", all.consistent_accuracy),
        ("Circular", all.circular_accuracy),
        ("Whole splits", all.split_accuracy),
        ("Whole sets", all.set_accuracy),
        ("Macro F1", all.multi.macro_f1),
    ];
    let has_losses = all.scored() < all.items;
    let shown = extras.map(|(_, figure)| figure.is_some());
    let line = |(name, Group { answers, selection }): (String, Group<'_>)| {
        let (figures, only) =
            (Sample::of(&answers).figures(), |only| Selection { only, ..selection.clone() });
        let mut line = vec![
            text(name),
            rows(figures.items, only(Only::All)),
            rows(figures.correct, only(Only::Right)),
            rows(figures.unparsed, only(Only::Unparsed)),
            opening(rate(figures.accuracy), only(Only::Wrong)),
            rate(figures.caa),
        ];
        let extras = [
            figures.consistent_accuracy,
            figures.circular_accuracy,
            figures.split_accuracy,
            figures.set_accuracy,
            figures.multi.macro_f1,
        ];
        let losses = [rows(figures.failed, only(Only::Failed)), rows(figures.cut_off, only(Only::CutOff))];
        line.extend(losses.into_iter().filter(|_| has_losses));
        line.extend(
            extras.into_iter().zip(shown).filter(|(_, shown)| *shown).map(|(figure, _)| rate(figure)),
        );
        line
    };
    let name = capitalised(facet.title());
    let titles = [&name, "Rows", "Right", "Unparsed", "Accuracy", "Chance-adjusted"];
    let titles = titles
        .into_iter()
        .chain(LOSSES.into_iter().filter(|_| has_losses))
        .chain(extras.iter().filter(|(_, figure)| figure.is_some()).map(|(title, _)| *title));
    let table = cells::table(titles, 1, named_groups(entry, facet).into_iter().map(line));
    cells::figure(
        format!("{} by {}", entry.run.name, facet.title()),
        table,
        vec!["Per cent, with 95% intervals.".into()],
        NO_RUNS,
    )
}
