//! Tables that hold one run against another: RefineShot's reliability, WorldSense's ablations, and any two runs.

use clipwright_core::{
    scoring::{
        Facet,
        compare::{Baseline, Comparison, Departure},
        selection::{Only, Selection},
    },
    text::fold,
};
use clipwright_formats::figure::{Cell, Figure};

use super::{
    Board, Entry,
    cells::{self, capitalised, change, opening, optional, p_value, rate, rows, text},
    leaderboard::{Group, NO_RUNS, named_groups},
    measures::by_run,
};

const PAIRED: &str = "Changes are in points, over the questions that both runs have a reply to, with 95% intervals; p is McNemar's exact test.";

fn compared(entry: &Entry, baseline: &Entry) -> Comparison {
    Baseline::of(&baseline.graded).compare(&entry.graded.answers())
}

pub fn reliability(board: &Board) -> Figure {
    let titles = [
        "Accuracy",
        "Judged",
        "No verdict",
        "FRS",
        "After the check",
        "Adherent",
        "IAS",
        "Consistency judged by",
        "Adherence judged by",
    ];
    let mut table = by_run(board.ranked_models(), &titles, |entry| {
        let figures = entry.figures();
        let line = [
            rate(figures.accuracy),
            optional((figures.judged > 0).then(|| figures.judged.to_string())),
            optional((figures.judged > 0).then(|| (figures.items - figures.judged).to_string())),
            opening(rate(figures.frs), entry.select(Only::Inconsistent)),
            rate(figures.consistent_accuracy),
            opening(rate(figures.adherence), entry.select(Only::NotAdherent)),
            rate(board.baseline_of(entry).and_then(|baseline| compared(entry, baseline).ias)),
        ];
        line.into_iter().chain(entry.judges().map(optional)).collect()
    });
    table.columns.iter_mut().rev().take(2).for_each(|judge| judge.is_numeric = false);
    let note = "FRS is the share of all rows whose answer agrees with their reasoning, so a reply with no verdict \
                lowers it. After the check, those that disagree are wrong. IAS is the right and adherent answers ÷ the baseline's right answers. It takes a baseline, \
                and either verdicts or the steps and tags that the prompt asked for.";
    cells::figure("Reliability", table, vec![note.into()], NO_RUNS)
}

const AGAINST: [&str; 4] = ["Before", "After", "Change", "p"];

/// The cells under [`AGAINST`].
fn against(entry: &Entry, baseline: &Entry) -> [Cell; 4] {
    let comparison = compared(entry, baseline);
    [
        opening(rate(comparison.baseline_accuracy), baseline.select(Only::All)),
        opening(rate(comparison.accuracy), entry.select(Only::All)),
        opening(change(comparison.difference), entry.select(Only::Lost(baseline.run.id))),
        p_value(comparison.p),
    ]
}

/// The drop under perturbation, and before and after a refinement.
pub fn baselines(board: &Board) -> Figure {
    let line = |entry: &Entry| {
        let baseline = board.baseline_of(entry)?;
        let (departure, _) = Baseline::of(&baseline.graded).departure(&entry.graded.answers());
        let words = [&entry.run.name, &baseline.run.name, departure.title()].map(text);
        Some(words.into_iter().chain(against(entry, baseline)).collect())
    };
    let titles = ["Run", "Baseline", "Questions"].into_iter().chain(AGAINST);
    let wanting =
        "To see the drop under a perturbation, or before and after a refinement, give a run its baseline.";
    cells::figure(
        "Runs against their baselines",
        cells::table(titles, 3, board.models().filter_map(line)),
        vec![PAIRED.into()],
        wanting,
    )
}

/// Each run against the same model's run that was given the most: its baseline, or one on the same questions.
pub fn ablations(board: &Board) -> Figure {
    let line = |entry: &Entry| {
        let is_fuller = |other: &&Entry| {
            fold(&other.run.model) == fold(&entry.run.model) && other.run.given < entry.run.given
        };
        let distance = |other: &&Entry| {
            (
                other.run.given,
                Some(other.run.id) != entry.run.baseline,
                other.question_set() != entry.question_set(),
            )
        };
        let fullest = board.entries.iter().filter(is_fuller).min_by_key(distance)?;
        let described = |entry: &Entry| text(format!("{} ({})", entry.run.given.title(), entry.run.name));
        let words = [text(&entry.run.model), described(fullest), described(entry)];
        Some(words.into_iter().chain(against(entry, fullest)).collect())
    };
    let mut entries: Vec<_> = board.entries.iter().collect();
    entries.sort_by_key(|entry| (fold(&entry.run.model), entry.run.given));
    let titles = ["Model", "From", "To"].into_iter().chain(AGAINST);
    let wanting = "This takes runs of one model with and without the sound, the picture or subtitles. Give them the same \
                   model, and say of each what it was given.";
    cells::figure(
        "Ablations",
        cells::table(titles, 3, entries.into_iter().filter_map(line)),
        vec![PAIRED.into()],
        wanting,
    )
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
