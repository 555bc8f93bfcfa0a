//! A small file of each kind that the field has, read with no flags.

use std::path::Path;

use serde_json::{Map, Value, json};

use crate::desk::{Desk, P, data};

fn seconds(row: &Value, name: &str) -> Value {
    row[name].as_f64().map(|ms| ms / 1000.0).into()
}

fn rows(kind: &str, file: &str) -> Vec<Value> {
    let desk = Desk::new();
    let item = |item: &Value| {
        let options = || item["options"].as_array().unwrap().iter();
        json!({
            "question": item["stem"],
            "options": Vec::from_iter(options().map(|option| &option["text"])),
            "correct": Vec::from_iter(options().filter(|option| option["key"] == true).map(|option| &option["text"])),
            "media": item["media"].as_str().and_then(|path| Path::new(path).file_stem()?.to_str()),
            "start": seconds(item, "start_ms"),
            "end": seconds(item, "end_ms"),
        })
    };
    let cue = |cue: &Value| json!({ "text": cue["text"], "speaker": cue["speaker"], "start": seconds(cue, "start_ms"), "end": seconds(cue, "end_ms") });
    match kind {
        "benchmark" => {
            desk.json(&["import", P, file]);
            desk.items().iter().map(item).collect()
        }
        "transcript" => {
            desk.json(&["transcript", "read", file])["cues"].as_array().unwrap().iter().map(cue).collect()
        }
        _ => {
            let score = desk.json(&["score", file, "--per-item"]);
            let letters = Vec::from_iter(score["rows"].as_array().unwrap().iter().map(|row| &row["read"]));
            vec![json!({ "letters": letters, "accuracy": score["accuracy"] })]
        }
    }
}

#[test]
fn each_reads_as_expected() {
    let Some(folder) = data("ordinary") else { return };
    let cases: Map<String, Value> =
        serde_json::from_slice(&std::fs::read(format!("{folder}/expected.json")).unwrap()).unwrap();
    assert!(cases.len() >= 34);
    for (name, case) in &cases {
        let rows = rows(case["type"].as_str().unwrap(), &format!("{folder}/{name}"));
        let expected =
            case["expected"].as_array().map_or(std::slice::from_ref(&case["expected"]), Vec::as_slice);
        assert_eq!(rows.len(), expected.len(), "{name}");
        for (row, expected) in rows.iter().zip(expected) {
            for (field, value) in expected.as_object().unwrap().iter().filter(|(_, value)| !value.is_null()) {
                let is_near = row[field]
                    .as_f64()
                    .zip(value.as_f64())
                    .is_some_and(|(one, other)| (one - other).abs() < 1e-3);
                assert!(is_near || row[field] == *value, "{name}: {field} is {}, not {value}", row[field]);
            }
        }
    }
}
