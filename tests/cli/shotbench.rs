//! RefineShot's published refinement of ShotBench, reproduced.

use std::{collections::BTreeMap, fs};

use serde_json::json;

use crate::desk::{Desk, P, data};

/// Id, stem, the set of options and the key's text, in lower case. Read by another CSV reader than ours.
fn questions(tsv: &str) -> Vec<(String, String, Vec<String>, String)> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(tsv.as_bytes());
    let question = |row: csv::StringRecord| {
        let options: BTreeMap<String, String> = serde_json::from_str(&row[4].to_lowercase()).unwrap();
        let key = options[&row[5].to_lowercase()].clone();
        let mut texts: Vec<_> = options.into_values().collect();
        texts.sort();
        (row[0].to_owned(), row[3].to_lowercase(), texts, key)
    };
    reader.records().map(|row| question(row.unwrap())).collect()
}

#[test]
fn the_paper_policy_gives_the_published_benchmark_and_one_undo_takes_it_back() {
    let Some(folder) = data("shotbench") else { return };
    let published = |name: &str| fs::read_to_string(format!("{folder}/{name}")).unwrap();
    let desk = Desk::new();
    let exported = || {
        desk.json(&["export", P, "out.tsv", "--format", "shotbench", "--force", "--as-is"]);
        desk.read("out.tsv")
    };

    let imported = desk.json(&["import", P, &format!("{folder}/original.tsv")]);
    assert_eq!((&imported["added"], &imported["missing_media"]), (&json!(3572), &json!(3513)));
    assert!(desk.items().iter().all(|item| item["draft"] == false));
    desk.json(&["taxonomy", "import", P, &format!("{folder}/category.json")]);

    let preview = desk.json(&["refine", P, "--policy", "paper", "--dry-run"]);
    let report = desk.json(&["refine", P, "--policy", "paper"]);
    assert_eq!(report, preview);
    assert_eq!((&report["changed"], &report["needs_expert"]), (&json!(961), &json!(239)));
    for (category, changed) in [("shot framing", 391), ("lighting type", 330), ("lighting", 240)] {
        assert_eq!(report["by_category"][category]["changed"], changed);
    }
    let refined = exported();
    assert!(questions(&refined) == questions(&published("refined.tsv")));
    assert_eq!(desk.json(&["refine", P, "--policy", "paper"])["changed"], 0);

    desk.json(&["undo", P]);
    assert!(exported() == published("original.tsv"), "the original comes back byte for byte");
    desk.json(&["refine", P, "--policy", "paper"]);
    assert!(exported() == refined, "one seed, one result");
    desk.json(&["undo", P]);
    desk.json(&["refine", P, "--policy", "paper", "--seed", "7"]);
    assert!(exported() != refined, "another seed, another order");
    assert_eq!(desk.json(&["check", P])["ok"], true);
}
