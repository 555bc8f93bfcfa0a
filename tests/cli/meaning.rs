//! `same-meaning`, with the real model.

use std::path::Path;

use serde_json::Value;

use crate::desk::{Desk, P, assert_mentions};

const ITEMS: &str = "id,question,A,B,C,answer\n\
    dread,What does the low hum do?,It builds dread,It dates the film,It creates a sense of fear,A\n\
    sound,What does the low hum do?,It builds dread,It dates the film,It tells us that it is morning,A\n\
    stem,Why is the woman frightened of the dog?,She is scared of the animal,It once bit her,It is rabid,A\n\
    french,Pourquoi le noir ?,Pour la peur,Pour la joie,Pour le calme,A\n";

/// Each as the item and the rule.
fn about_meaning(lines: &[u8]) -> Vec<String> {
    let lines: Vec<Value> = serde_json::from_slice(lines).unwrap();
    let named =
        |line: &Value| format!("{} {}", line["item"].as_str().unwrap(), line["rule"].as_str().unwrap());
    lines.iter().map(named).filter(|line| line.contains("meaning")).collect()
}

#[test]
fn items_are_unchecked_until_the_model_has_read_them_and_its_verdicts_outlast_it() {
    let desk = Desk::new();
    desk.write("items.csv", ITEMS);
    desk.json(&["import", P, "items.csv"]);
    // Apart from the cache that all tests share, so that no other finds the model there.
    let with_model = Path::new(env!("CARGO_TARGET_TMPDIR")).join("meaning-hub");
    let run =
        |hub: &Path, arguments: &[&str]| desk.command(arguments).env("HF_HUB_CACHE", hub).output().unwrap();
    let without = |arguments: &[&str]| run(&desk.path("empty"), arguments);
    let card = |file: &str| {
        desk.json(&["export", P, file, "--format", "jsonl"]);
        desk.read(&format!("{file}.README.md"))
    };

    let refused = without(&["lint", P, "--meaning"]);
    assert_eq!(refused.status.code(), Some(2));
    assert_mentions(&String::from_utf8_lossy(&refused.stderr), &["DeBERTa", "models get meaning"]);
    assert_mentions(
        &String::from_utf8_lossy(&without(&["lint", P]).stderr),
        &["Meaning not checked: 4 items"],
    );
    assert_mentions(&card("before.jsonl"), &["Meaning not checked: 4 items"]);

    assert!(run(&with_model, &["models", "get", "meaning"]).status.success());
    let project = std::fs::read(desk.path(P)).unwrap();
    let expected = ["dread same-meaning", "stem same-meaning", "french meaning-not-checked"];
    assert_eq!(about_meaning(&run(&with_model, &["lint", P, "--meaning", "--json"]).stdout), expected);
    assert!(project == std::fs::read(desk.path(P)).unwrap());
    assert_eq!(about_meaning(&without(&["lint", P, "--rule", "same-meaning", "--json"]).stdout), expected);
    assert_mentions(
        &card("after.jsonl"),
        &["Meaning not checked: 1 item.", "restates the question: 2 items."],
    );

    desk.json(&["checks", P, "--off", "same-meaning"]);
    assert_mentions(&desk.refusal(&["lint", P, "--meaning"]), &["--on same-meaning"]);
}
