//! Calls that failed or were cut off, and replies that show no reasoning.

use serde_json::json;

use super::{
    column, members,
    runs::{add, cells, desk},
};
use crate::desk::P;

#[test]
fn failed_and_cut_off_calls_stand_beside_the_accuracy_and_such_a_run_is_not_ranked() {
    let desk = desk();
    let failed = "Failed to obtain answer via API.";
    add(&desk, "broken", ["A", failed, failed, "<think>It could be B but"], &[]);
    add(&desk, "whole", ["A", "A", "B", "no idea"], &[]);
    let figures = ["accuracy", "unparsed", "failed", "cut_off", "incomplete", "accuracy_with_missing"];
    assert_eq!(
        members(&desk.json(&["runs", "show", P, "broken"]), &figures),
        json!([1.0, 0, 2, 1, true, 0.25])
    );
    assert_eq!(
        cells(&desk, "leaderboard", &[0, 2, 3, 4]).as_array().unwrap()[..2],
        [json!(["whole", "0", "0", "50.0"]), json!(["broken (incomplete)", "2", "1", "100.0"])]
    );
    assert_eq!(desk.json(&["results", P])["table"]["lines"][1]["cells"][4]["is_best"], false);
}

#[test]
fn frs_is_of_all_rows_and_those_without_a_verdict_are_counted() {
    let desk = desk();
    add(&desk, "m", ["<think>So the answer is A.</think> A", "A", "A", "A"], &[]);
    assert_eq!(
        members(&desk.json(&["runs", "show", P, "m"]), &["frs", "judged", "unjudged"]),
        json!([0.25, 1, 3])
    );
    assert_eq!(cells(&desk, "reliability", &[2, 3, 4]), json!([["1", "3", "25.0"]]));
}

#[test]
fn lmms_evals_worldsense_log_has_no_keys_and_shows_where_it_ran_out_of_tokens() {
    let desk = desk();
    // Its ids count from 0, and the project's from 1.
    let sample = |at: usize, reply: &str, tokens: u32| {
        let sample = json!({
            "doc_id": at, "target": "utils.worldsense_doc_to_target", "filtered_resps": reply,
            "input": format!("Watch.\nWhich {}?\nA. Wide\nB. Long\nC. Macro\nThe best answer is:", at + 1),
            "token_counts": [{ "output_tokens": tokens }], "worldsense_score": { "question_id": at, "score": 0.0 },
        });
        format!("{sample}\n")
    };
    let log = "20260101_120000_samples_worldsense.jsonl";
    desk.write(log, [sample(0, "A", 1), sample(1, "B", 1), sample(2, "First, option B has", 64)].concat());
    let results = json!({ "configs": { "worldsense": { "generation_kwargs": { "max_new_tokens": 64 } } } });
    desk.write("20260101_120000_results.json", results.to_string());
    let score = desk.json(&["score", log, "--project", P, "--per-item"]);
    assert_eq!(column(&score["rows"], "id"), json!(["1", "2", "3"]));
    assert_eq!(members(&score, &["correct", "cut_off", "accuracy"]), json!([1, 1, 0.5]));
    assert!(desk.refusal(&["score", log]).contains("does not say what the right answers are"));
}
