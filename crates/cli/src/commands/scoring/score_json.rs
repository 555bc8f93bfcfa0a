//! A run's scores as JSON. Each object with figures has `ci95`, with their intervals under the same names.

use clipwright_app::evaluation::results::{Board, Entry, replies::letters};
use clipwright_core::scoring::{
    Answer, Facet, Letters, Loss, Reader,
    compare::{Baseline, Comparison},
    estimate::Estimate,
    figures::{Figures, Multi, Sample},
    picks,
    selection::Only,
};
use serde_json::{Value, json};

pub fn score(board: &Board, entry: &Entry, per_item: bool) -> Value {
    let (graded, run, answers) = (&entry.graded, &entry.run, entry.graded.answers());
    let other = board.baseline_of(entry);
    let baseline = other.map(|other| Baseline::of(&other.graded));
    let of_group = |figures: &Figures, answers: &[Answer<'_>]| {
        let comparison = baseline.as_ref().map(|baseline| baseline.compare(answers));
        let mut json = of_figures(figures, comparison.as_ref().and_then(|comparison| comparison.ias));
        json["baseline"] = comparison.as_ref().map(of_comparison).into();
        json
    };
    let mut json = of_group(entry.figures(), &answers);
    if let Some((other, baseline)) = other.zip(baseline.as_ref()) {
        let (departure, changed) = baseline.departure(&answers);
        json["baseline"]["name"] = json!(other.run.name);
        json["baseline"]["departure"] = json!(departure.title());
        json["baseline"]["changed"] = of_comparison(&baseline.compare(&changed));
    }
    for facet in Facet::ALL {
        let groups = graded
            .by(facet)
            .into_iter()
            .map(|(label, answers)| (label, of_group(&Sample::of(&answers).figures(), &answers)));
        json[format!("by_{}", facet.title().replace([' ', '-'], "_"))] = groups.collect();
    }

    let sample = Sample::of(&answers);
    let under = |reader: Reader| {
        let under = sample.under(reader);
        (
            reader.name(),
            with(
                json!({ "correct": under.correct, "unparsed": under.unparsed }),
                [("accuracy", under.accuracy)],
            ),
        )
    };
    let position = |position: picks::Position| {
        (
            Letters::at(position.position).to_string(),
            json!({ "predicted": position.predicted, "key": position.key }),
        )
    };
    let ([consistency, adherence], [repeated, unknown, failed, cut_off, rekeyed]) = (
        entry.judges(),
        [Only::Repeated, Only::Unknown, Only::Failed, Only::CutOff, Only::Rekeyed]
            .map(|only| entry.ids(only)),
    );
    let rest = json!({
        "name": run.name,
        "model": run.model,
        "seconds": run.seconds,
        "reader": graded.reader,
        "keys": board.keys.title(),
        "rekeyed": rekeyed.len(),
        "outdated": entry.outdated(),
        "incomplete": entry.figures().is_incomplete(),
        "by_reader": Reader::ALL.map(under).into_iter().collect::<Value>(),
        "judges": { "consistency": consistency, "adherence": adherence },
        "missing": graded.missing.len(),
        "repeated": repeated.len(),
        "unknown": unknown.len(),
        "accuracy_with_missing": entry.accuracy_with_missing(),
        "ids": { "missing": graded.missing, "repeated": repeated, "unknown": unknown, "failed": failed, "cut_off": cut_off },
        "positions": picks::positions(&answers).into_iter().map(position).collect::<Value>(),
    });
    if let (Value::Object(json), Value::Object(rest)) = (&mut json, rest) {
        json.extend(rest);
    }
    if per_item {
        json["rows"] = answers.iter().map(|answer| of_row(answer, graded.reader)).collect();
    }
    json
}

fn of_row(Answer { row, found, mark, .. }: &Answer<'_>, reader: Reader) -> Value {
    let taken =
        (!mark.is_corrected && !mark.picked.is_empty()).then(|| &row.text()[found.by(reader).span.clone()]);
    json!({
        "id": row.name,
        "read": letters(mark.picked),
        "correct": mark.correct,
        "consistent": mark.consistent,
        "adherent": mark.adherent,
        "key": letters(mark.keys),
        "taken": taken,
        "failed": row.has_failed(),
        "cut_off": mark.loss == Some(Loss::CutOff),
        "corrected": mark.is_corrected,
    })
}

fn with<const N: usize>(mut json: Value, estimates: [(&str, Option<Estimate>); N]) -> Value {
    for (name, estimate) in estimates {
        json[name] = json!(estimate.map(|estimate| estimate.value));
    }
    json["ci95"] = estimates
        .into_iter()
        .map(|(name, estimate)| (name, json!(estimate.map(|estimate| [estimate.low, estimate.high]))))
        .collect();
    json
}

fn of_figures(figures: &Figures, ias: Option<Estimate>) -> Value {
    let Figures { items, correct, unparsed, failed, cut_off, chance, judged, ref multi, .. } = *figures;
    let counts = json!({
        "items": items,
        "correct": correct,
        "unparsed": unparsed,
        "failed": failed,
        "cut_off": cut_off,
        "judged": judged,
        "unjudged": items - judged,
        "chance": chance,
    });
    let mut json = with(
        counts,
        [
            ("accuracy", figures.accuracy),
            ("single_accuracy", figures.single_accuracy),
            ("caa", figures.caa),
            ("frs", figures.frs),
            ("consistent_accuracy", figures.consistent_accuracy),
            ("adherence", figures.adherence),
            ("adherent_accuracy", figures.adherent_accuracy),
            ("ias", ias),
            ("circular_accuracy", figures.circular_accuracy),
            ("split_accuracy", figures.split_accuracy),
            ("set_accuracy", figures.set_accuracy),
        ],
    );
    json["multi"] = of_multi(multi);
    json
}

fn of_multi(multi: &Multi) -> Value {
    with(
        json!({ "items": multi.items }),
        [
            ("exact_match", multi.exact_match),
            ("macro_precision", multi.macro_precision),
            ("macro_recall", multi.macro_recall),
            ("macro_f1", multi.macro_f1),
            ("micro_precision", multi.micro_precision),
            ("micro_recall", multi.micro_recall),
            ("micro_f1", multi.micro_f1),
        ],
    )
}

fn of_comparison(comparison: &Comparison) -> Value {
    let Comparison { shared, gained, lost, p, .. } = *comparison;
    with(
        json!({ "shared": shared, "gained": gained, "lost": lost, "p": p }),
        [
            ("before", comparison.baseline_accuracy),
            ("after", comparison.accuracy),
            ("difference", comparison.difference),
        ],
    )
}
