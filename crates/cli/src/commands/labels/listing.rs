//! What `labels list`, `labels shots` and `labels coverage` print.

use clipwright_app::{
    labels::{LabelRow, SheetLabel, SheetShot, SubclassCoverage},
    transcript::clock,
};
use clipwright_core::{taxonomy::Taxonomy, text::count};
use serde_json::{Value, json};

use crate::output::{Output, table};

pub fn labels(rows: &[LabelRow]) -> Output {
    let line = |row: &LabelRow| {
        let [start, end] =
            [row.start_ms, row.end_ms].map(|ms| ms.map(|ms| clock(ms, '.')).unwrap_or_default());
        let note = match (row.settles, row.disputed) {
            (_, true) => " (in dispute)",
            (true, _) => " (settles it)",
            _ => "",
        };
        let about = format!("{} / {}", row.category, row.subclass);
        [row.media.clone(), start, end, about, row.label.clone(), format!("{}{note}", row.labeller)]
    };
    Output::new(&rows, table(["media", "start", "end", "about", "label", "by"], rows.iter().map(line)))
}

pub fn shots(shots: &[SheetShot], taxonomy: &Taxonomy) -> Output {
    let in_words = |label: &SheetLabel| {
        let answer = label.agreed.as_ref().map_or("in dispute".into(), |answer| answer.in_words(taxonomy));
        Some(format!("{}={answer}", taxonomy.subclass_by_id(label.subclass)?.name))
    };
    let (mut json, mut rows) = (Vec::<Value>::new(), Vec::new());
    for (shot, number) in shots.iter().zip(1_usize..) {
        let labels: Vec<_> = shot.labels.iter().filter_map(in_words).collect();
        let proposed: Vec<_> = shot.proposals.iter().map(|proposal| proposal.text.as_str()).collect();
        let (start, end) = (shot.span.start_ms(), shot.span.end_ms());
        json.push(json!({ "shot": number, "start_ms": start, "end_ms": end, "labels": labels, "proposed": proposed }));
        rows.push([
            number.to_string(),
            clock(start, '.'),
            clock(end, '.'),
            proposed.join(" or "),
            labels.join(", "),
        ]);
    }
    Output::new(&json, table(["shot", "start", "end", "proposed", "labels"], rows))
}

pub fn coverage(subclasses: &[SubclassCoverage]) -> Output {
    let section = |of: &SubclassCoverage| {
        let mut heading = format!(
            "{} / {}: {}, {} “can't tell”, {} in dispute",
            of.category,
            of.subclass,
            count(of.shots, "shot"),
            of.cant_tell,
            of.disputed
        );
        if let Some(agreement) = &of.agreement {
            let value = agreement.gwet.coefficient.map_or("undefined".into(), |value| format!("{value:.2}"));
            heading += &format!("; {} {value} on {}", agreement.names[0], count(agreement.items, "shot"));
        }
        let rows = of.terms.iter().map(|term| {
            let [shots, questions, waiting, needs] =
                [term.shots, term.questions, term.waiting, term.needs].map(|number| number.to_string());
            [term.term.clone(), shots, questions, waiting, needs]
        });
        format!("{heading}\n{}\n", table(["term", "shots", "questions", "waiting", "needs"], rows))
    };
    let text: String = subclasses.iter().map(section).collect();
    Output::new(&subclasses, if text.is_empty() { "No shot has a label yet.".into() } else { text })
}
