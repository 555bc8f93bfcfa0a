//! Published runs give their published figures.

use std::fs;

use serde_json::{Value, json};

use super::{assert_near, column, members};
use crate::desk::{Desk, data};

#[test]
fn shotbenchs_reader_gives_every_published_count() {
    let Some(folder) = data("shotbench") else { return };
    let expected: Value =
        serde_json::from_slice(&fs::read(format!("{folder}/expected-scores.json")).unwrap()).unwrap();
    let desk = Desk::new();
    for (name, expected) in expected.as_object().unwrap() {
        let score = desk.json(&["score", &format!("{folder}/predictions/{name}"), "--reader", "shotbench"]);
        let counts = ["items", "correct", "unparsed"];
        assert_eq!(members(&score, &counts), members(expected, &counts), "{name}");
        let by_category = score["by_category"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, figures)| (name, figures["correct"].clone()));
        assert_eq!(by_category.collect::<Value>(), expected["correct_by_category"], "{name}");
    }
}

#[test]
fn the_published_verdicts_give_refineshots_frs_and_ias() {
    let Some(folder) = data("shotbench/predictions") else { return };
    let desk = Desk::new();
    let score = |model: &str, run: &str| {
        let [file, verdicts, baseline] =
            [format!("{run}.xlsx"), format!("{run}.verdicts.csv"), "refined.xlsx".into()]
                .map(|name| format!("{folder}/{model}.{name}"));
        desk.json(&[
            "score",
            &file,
            "--reader",
            "shotbench",
            "--verdicts",
            &verdicts,
            "--baseline",
            &baseline,
        ])
    };
    let refined = score("shotvl-3b", "refined");
    assert_near(&refined["frs"], 2973.0 / 3572.0, 1e-9);
    assert_near(&refined["consistent_accuracy"], 2106.0 / 3572.0, 1e-9);
    assert_eq!(
        refined["judges"],
        json!({ "consistency": "shotvl-3b.refined.verdicts.csv", "adherence": null })
    );
    assert_near(&score("qwen2.5-vl-3b", "step-by-step")["ias"], 1491.0 / 1696.0, 1e-9);
    assert_near(&score("shotvl-3b", "step-by-step")["ias"], 397.0 / 2420.0, 1e-9);
}

#[test]
fn our_rule_finds_the_published_inconsistent_replies_in_the_even_rows() {
    let Some(run) = data("shotbench/predictions/shotvl-3b.refined") else { return };
    let (desk, file) = (Desk::new(), format!("{run}.xlsx"));
    let inconsistent = |more: &[&str]| -> Vec<bool> {
        let rows = desk.json(&[&["score", &file, "--per-item"], more].concat())["rows"].take();
        rows.as_array().unwrap().iter().skip(1).step_by(2).map(|row| row["consistent"] == false).collect()
    };
    let (ours, published) =
        (inconsistent(&[]), inconsistent(&["--verdicts", &format!("{run}.verdicts.csv")]));
    let both = ours.iter().zip(&published).filter(|(ours, theirs)| **ours && **theirs).count() as f64;
    let [precision, recall] =
        [&ours, &published].map(|found| both / found.iter().filter(|&&found| found).count() as f64);
    println!("precision {precision:.3}, recall {recall:.3}");
    assert!(precision >= 0.8 && recall >= 0.8);
}

#[test]
fn a_perturbed_run_is_paired_with_its_baseline() {
    let Some(model) = data("shotbench/predictions/qwen2.5-vl-3b") else { return };
    let score = Desk::new().json(&[
        "score",
        &format!("{model}.perturbed.xlsx"),
        "--baseline",
        &format!("{model}.refined.xlsx"),
    ]);
    assert_eq!(members(&score["baseline"], &["departure", "shared"]), json!(["perturbed", 3572]));
    assert_near(&score["baseline"]["difference"], (1636.0 - 1696.0) / 3572.0, 1e-9);
}

#[test]
fn next_qa_and_ccbench_give_their_published_scores() {
    let Some(folder) = data("benchmarks") else { return };
    let desk = Desk::new();
    let next = desk.json(&["score", &format!("{folder}/nextqa/HGA-bert-ft-h256-val.json")]);
    assert_eq!(members(&next, &["correct", "items", "circular_accuracy"]), json!([2485, 4996, null]));
    let circular = desk.json(&["score", &format!("{folder}/vlmevalkit/vila_8b_CCBench.xlsx")]);
    assert_eq!(circular["items"], 2040);
    assert_near(&circular["circular_accuracy"], 0.339, 0.01);
}

#[test]
fn the_careful_reader_gets_right_what_the_harnesses_get_wrong() {
    let Some(file) = data("benchmarks/answer_parsers.json") else { return };
    let sample: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let record =
        |case: &Value| json!({ "options": sample["options"], "answer": "C", "prediction": case["response"] });
    let desk = Desk::new();
    desk.write(
        "run.json",
        sample["cases"].as_array().unwrap().iter().map(record).collect::<Value>().to_string(),
    );
    // The eighth is "Cello.", and the last three give no single answer.
    let expected = "CCCCCCCBCCCCCCCCC".chars().map(|letter| json!(letter)).chain(vec![Value::Null; 3]);
    assert_eq!(
        column(&desk.json(&["score", "run.json", "--per-item"])["rows"], "read"),
        expected.collect::<Value>()
    );
}
