//! Releases, and the arrangements that they freeze.

use serde_json::{Value, json};

use crate::desk::{Desk, P, assert_mentions};

fn texts(question: &Value) -> Vec<&str> {
    question["options"].as_array().unwrap().iter().map(|option| option["text"].as_str().unwrap()).collect()
}

fn key_at(question: &Value) -> usize {
    question["options"].as_array().unwrap().iter().position(|option| option["key"] == true).unwrap()
}

fn frozen(desk: &Desk, flags: &[&str]) -> Vec<Value> {
    let release = desk.json(&[&["release", "freeze", P], flags].concat());
    serde_json::from_value(desk.json(&["release", "show", P, release["name"].as_str().unwrap()])).unwrap()
}

#[test]
fn a_seed_spreads_the_keys_evenly_and_leaves_pointing_options_alone() {
    let desk = Desk::new();
    let rows = (0..40).map(|id| format!("{id},Why {id}?,right,x,y,z,A,{}\n", ["light", "lens"][id % 2]));
    desk.write(
        "in.csv",
        format!(
            "id,question,A,B,C,D,answer,category\n{}40,Who?,x,y,Both A and B,,C,\n",
            rows.collect::<String>()
        ),
    );
    desk.json(&["import", P, "in.csv"]);

    let shuffled = frozen(&desk, &["--seed", "1"]);
    for category in ["light", "lens"] {
        let mut keys = [0; 4];
        shuffled
            .iter()
            .filter(|asked| asked["category"] == category)
            .for_each(|asked| keys[key_at(asked)] += 1);
        assert_eq!(keys, [5; 4]);
    }
    assert!(shuffled[..40].iter().all(|asked| texts(asked)[key_at(asked)] == "right"));
    assert!(shuffled == frozen(&desk, &["--seed", "1"]) && shuffled != frozen(&desk, &["--seed", "2"]));

    let perturbed = frozen(&desk, &["--irrelevant-option"]);
    let added = |asked: &Value| {
        asked["options"].as_array().unwrap().iter().position(|option| option["choice"].is_null())
    };
    let places: std::collections::BTreeSet<_> = perturbed[..40].iter().map(added).collect();
    assert_eq!(Vec::from_iter(places), [0, 1, 2, 3, 4].map(Some));
    assert_eq!([texts(&shuffled[40]), texts(&perturbed[40])], [["x", "y", "Both A and B"]; 2]);
}

#[test]
fn rotations_are_numbered_and_turned_as_vlmevalkit_does() {
    let desk = Desk::new();
    desk.write("in.csv", "id,question,A,B,C,answer\n7,Why?,x,y,z,A\n8,How?,x,y,z,\"A,B\"\n");
    desk.json(&["import", P, "in.csv"]);
    let questions = frozen(&desk, &["--circular"]);
    let seen: Vec<_> = questions
        .iter()
        .map(|asked| (asked["name"].as_str().unwrap(), texts(asked).concat(), key_at(asked)))
        .collect();
    assert_eq!(
        seen,
        [
            ("7", "xyz".into(), 0),
            ("8", "xyz".into(), 0),
            ("1000007", "yzx".into(), 2),
            ("2000007", "zxy".into(), 1)
        ]
    );
}

#[test]
fn a_release_outlasts_edits_and_undo_and_shows_what_changed() {
    let desk = Desk::new();
    desk.write("one.csv", "id,question,A,B,answer\n1,Why?,x,y,A\n2,How?,x,y,A\n3,Who?,x,y,A\n4,Gone?,x,y,A\n5,Same here?,x,y,A\n");
    desk.write("two.csv", "id,question,A,B,answer,category\n1,Why?,x,y,B,\n2,How so?,x,y,A,\n3,Who?,y,x,B,\n4,Gone?,x,y,,\n6,New?,x,y,A,\n");
    desk.json(&["import", P, "one.csv"]);
    assert_eq!(desk.json(&["export", P, "a.csv", "--format", "csv", "--release", "v1"])["release"], "v1");
    let asked = desk.json(&["release", "show", P, "v1"]);
    assert_mentions(
        &desk.refusal(&["export", P, "b.csv", "--format", "csv", "--release", "V1"]),
        &["“V1” already"],
    );

    desk.json(&["import", P, "two.csv", "--update"]);
    desk.json(&["export", P, "b.csv", "--format", "csv"]);
    let report = desk.json(&["release", "diff", P, "v1", "Release 2"]);
    let changes: Vec<_> = report["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|change| json!([change["name"], change["differences"]]))
        .collect();
    let expected = json!([
        ["6", ["added"]],
        ["4", ["removed"]],
        ["1", ["answer"]],
        ["2", ["question"]],
        ["3", ["order"]]
    ]);
    assert_eq!((json!(changes), &report["unchanged"]), (expected, &json!(1)));

    assert_eq!(desk.json(&["undo", P])["label"], "Import two.csv");
    desk.json(&["export", P, "c.csv", "--format", "csv"]);
    assert_eq!(desk.json(&["redo", P])["label"], "Import two.csv");
    assert_eq!(desk.json(&["release", "show", P, "v1"]), asked);
    assert_eq!(desk.own_releases(), 3);
    assert_eq!(desk.json(&["check", P])["ok"], true);
}
