//! Tables that hold one run against another: RefineShot's reliability, WorldSense's ablations, and any two runs.

use clipwright_core::{
    scoring::{
        Facet, Given,
        compare::{Baseline, Comparison, Departure},
        selection::{Only, Selection},
    },
    text::fold,
};
use clipwright_formats::figure::{Cell, Column, Figure};

use super::{
    Board, Entry,
    cells::{self, capitalised, change, opening, optional, p_value, rate, rows, text},
    leaderboard::{Group, NO_RUNS, named_groups},
    measures::by_run,
};

const PAIRED: &str = "Changes are in points, over the questions that both runs have, with 95% intervals; p is McNemar's exact test.";

fn compared(entry: &Entry, baseline: &Entry) -> Comparison {
    Baseline::of(&baseline.graded).compare(&entry.graded.answers())
}

pub fn reliability(board: &Board) -> Figure {
    let titles = ["Accuracy", "FRS", "After the check", "Adherent", "IAS", "Change", "p"];
    let entries: Vec<_> = board.ranked().into_iter().filter(|entry| !entry.is_human).collect();
    let mut table = by_run(entries.iter().copied(), &titles, |entry| {
        let (figures, baseline) = (entry.figures(), board.baseline_of(entry));
        let comparison = baseline.map(|baseline| compared(entry, baseline));
        let difference = change(comparison.as_ref().and_then(|comparison| comparison.difference));
        vec![
            rate(figures.accuracy),
            opening(rate(figures.frs), entry.select(Only::Inconsistent)),
            rate(figures.consistent_accuracy),
            opening(rate(figures.adherence), entry.select(Only::NotAdherent)),
            rate(comparison.as_ref().and_then(|comparison| comparison.ias)),
            Cell { opens: baseline.map(|baseline| entry.select(Only::Lost(baseline.run.id))), ..difference },
            p_value(comparison.and_then(|comparison| comparison.p)),
        ]
    });
    table.columns.extend(
        ["Baseline", "Consistency judged by", "Adherence judged by"]
            .map(|title| Column { title: title.into(), is_numeric: false }),
    );
    for (line, entry) in table.lines.iter_mut().zip(entries) {
        let baseline = board.baseline_of(entry).map(|baseline| {
            format!(
                "{} ({})",
                baseline.run.name,
                Baseline::of(&baseline.graded).departure(&entry.graded.answers()).0.title()
            )
        });
        line.cells.extend([baseline].into_iter().chain(entry.judges()).map(optional));
    }
    let note = "FRS is the share of judged replies whose answer agrees with their reasoning; after the check, the others \
                are wrong. IAS is the right and adherent answers ÷ the baseline's right answers. It takes a baseline, \
                and either verdicts or the steps and tags that the prompt asked for.";
    cells::figure("Reliability", table, vec![note.into(), PAIRED.into()], NO_RUNS)
}

/// Each model's runs, against the one that was given the most.
pub fn ablations(board: &Board) -> Figure {
    let mut entries: Vec<_> = board.models().collect();
    entries.sort_by_key(|entry| {
        (fold(&entry.run.model), Given::ALL.iter().position(|&given| given == entry.run.given))
    });
    let mut lines = Vec::new();
    for runs in entries.chunk_by(|a, b| fold(&a.run.model) == fold(&b.run.model)) {
        let fullest = runs[0];
        let ablated: Vec<_> = runs.iter().filter(|entry| entry.run.given != fullest.run.given).collect();
        let line = |entry: &Entry, against: Option<&Entry>| {
            let comparison = against.map(|against| compared(entry, against));
            let difference = change(comparison.as_ref().and_then(|comparison| comparison.difference));
            vec![
                text(&entry.run.model),
                text(entry.run.given.title()),
                text(&entry.run.name),
                text(against.map_or("", |against| &against.run.name)),
                opening(rate(entry.figures().accuracy), entry.select(Only::All)),
                Cell { opens: against.map(|against| entry.select(Only::Lost(against.run.id))), ..difference },
                p_value(comparison.and_then(|comparison| comparison.p)),
            ]
        };
        lines.extend((!ablated.is_empty()).then(|| line(fullest, None)));
        lines.extend(
            ablated.into_iter().map(|entry| line(entry, Some(board.baseline_of(entry).unwrap_or(fullest)))),
        );
    }
    let table = cells::table(["Model", "Given", "Run", "Against", "Accuracy", "Change", "p"], 4, lines);
    let wanting = "This takes runs of one model with and without the sound, the picture or subtitles. Give them the same model, and say of each what it was given.";
    cells::figure("Ablations", table, vec![PAIRED.into()], wanting)
}

pub fn paired(entry: &Entry, other: &Entry, facet: Facet) -> Figure {
    let (baseline, id) = (Baseline::of(&other.graded), other.run.id);
    let mut groups = named_groups(entry, facet);
    let (departure, changed) = baseline.departure(&entry.graded.answers());
    if departure != Departure::SameOptions && changed.len() < entry.run.rows {
        let selection = entry.select(Only::OtherOptions(id));
        groups.push((format!("Only those {}", departure.title()), Group { answers: changed, selection }));
    }
    let line = |(name, Group { answers, selection }): (String, Group<'_>)| {
        let comparison = baseline.compare(&answers);
        let counted = |number, only| match selection.only {
            Only::All => rows(number, Selection { only, ..selection.clone() }),
            _ => text(number.to_string()),
        };
        vec![
            text(name),
            rows(comparison.shared, selection.clone()),
            rate(comparison.baseline_accuracy),
            rate(comparison.accuracy),
            change(comparison.difference),
            counted(comparison.gained, Only::Gained(id)),
            counted(comparison.lost, Only::Lost(id)),
            p_value(comparison.p),
        ]
    };
    let name = capitalised(facet.title());
    let table = cells::table(
        [&name, "Questions", &other.run.name, &entry.run.name, "Change", "Gained", "Lost", "p"],
        1,
        groups.into_iter().map(line),
    );
    cells::figure(
        format!("{} against {}", entry.run.name, other.run.name),
        table,
        vec![PAIRED.into()],
        NO_RUNS,
    )
}
