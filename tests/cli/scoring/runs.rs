//! Runs in a project: what they are held against, corrections, figures, and suspect items.

use std::fs;

use clipwright_app::{
    Profile, Project,
    review::{QueueScope, RatingStep},
};
use clipwright_core::{release::Arrangement, review::Status};
use serde_json::{Value, json};

use super::{column, members};
use crate::desk::{Desk, P, assert_mentions};

/// Four items whose key is A.
pub fn desk() -> Desk {
    let desk = Desk::new();
    let rows: String = (1..=4).map(|id| format!("{id},Which {id}?,Wide,Long,Macro,A,lens\n")).collect();
    desk.write("items.csv", format!("id,question,A,B,C,answer,category\n{rows}"));
    desk.json(&["import", P, "items.csv"]);
    desk
}

pub fn add(desk: &Desk, name: &str, replies: [&str; 4], more: &[&str]) {
    let rows: String = (1..).zip(replies).map(|(id, reply)| format!("{id},{reply}\n")).collect();
    desk.write("run.csv", format!("id,prediction\n{rows}"));
    desk.json(&[&["runs", "add", P, "run.csv", "--name", name], more].concat());
}

fn open(desk: &Desk) -> Project {
    Project::open(&desk.path(P), &Profile::in_folder(&desk.path("profile")), Some("Ann")).unwrap()
}

/// The texts of these columns, line by line.
pub fn cells(desk: &Desk, figure: &str, columns: &[usize]) -> Value {
    let lines = desk.json(&["results", P, figure])["table"]["lines"].take();
    lines
        .as_array()
        .unwrap()
        .iter()
        .map(|line| columns.iter().map(|&at| line["cells"][at]["text"].clone()).collect::<Value>())
        .collect()
}

#[test]
fn missing_repeated_and_unknown_ids_and_failed_calls_are_all_counted() {
    let desk = desk();
    desk.write("run.csv", "id,prediction,error\n1,Wide,\n1,B,\n2,,timed out\n9,A,\n");
    let score = desk.json(&["score", "run.csv", "--project", P]);
    assert_eq!(
        score["ids"],
        json!({ "missing": ["3", "4"], "repeated": ["1"], "unknown": ["9"], "failed": ["2"], "cut_off": [] })
    );
    assert_eq!(
        members(&score, &["items", "correct", "accuracy", "accuracy_with_missing"]),
        json!([4, 1, 1.0 / 3.0, 1.0 / 6.0])
    );
    assert_eq!(desk.json(&["runs", "list", P]), json!([]));
}

#[test]
fn a_run_is_scored_against_the_options_as_it_was_asked_them() {
    let desk = desk();
    add(&desk, "early", ["A", "A", "A", "B"], &[]);
    open(&desk).freeze_release(Some("first"), &Default::default(), Arrangement::default()).unwrap();
    desk.write("items.csv", "id,question,A,B,C,answer,category\n1,Which 1?,Long,Macro,Wide,C,lens\n");
    desk.json(&["import", P, "items.csv", "--update"]);
    assert_eq!(desk.json(&["runs", "show", P, "early"])["correct"], 3);

    let late = desk.json(&["score", "run.csv", "--project", P]);
    assert_eq!(late["correct"], 3);
    assert_mentions(late["warnings"][0].as_str().unwrap(), &["options", "“first”"]);

    open(&desk).freeze_release(Some("second"), &Default::default(), Arrangement::default()).unwrap();
    let score = ["score", "run.csv", "--project", P];
    assert_mentions(&desk.refusal(&score), &["run.csv", "“second”", "“first”", "--release"]);
    let correct = |release| desk.json(&[&score[..], &["--release", release]].concat())["correct"].take();
    assert_eq!(["first", "second"].map(correct), [3, 2]);
}

/// Copying the whole project is what would make each run take longer than the last.
#[test]
fn adding_runs_makes_no_backup_while_the_last_is_fresh() {
    let desk = desk();
    let backups = || {
        crate::export::contents(&desk.path(".data"))
            .into_keys()
            .filter(|name| name.ends_with(".clipwright"))
            .collect::<Vec<_>>()
    };
    let before = backups();
    ["x", "y"].into_iter().for_each(|name| add(&desk, name, ["A"; 4], &[]));
    assert!(!before.is_empty() && backups() == before);
    desk.json(&["runs", "correct", P, "x", "1", "B"]);
    assert_ne!(backups(), before);
}

#[test]
fn a_correction_stands_under_every_reader_until_it_is_taken_back() {
    let desk = desk();
    add(&desk, "m", ["A", "the first", "B", "B"], &[]);
    let correct = |reader| desk.json(&["runs", "show", P, "m", "--reader", reader])["correct"].take();
    desk.json(&["runs", "correct", P, "m", "2", "a"]);
    assert_eq!(["careful", "exact"].map(correct), [2, 2]);
    assert_eq!(column(&desk.json(&["runs", "replies", P, "m", "--only", "corrected"]), "id"), json!(["2"]));
    assert_mentions(&desk.refusal(&["runs", "correct", P, "m", "2", "D"]), &["“D”", "A,B,C"]);
    desk.json(&["runs", "correct", P, "m", "2"]);
    assert_eq!(correct("careful"), 1);

    desk.json(&["undo", P]);
    desk.json(&["runs", "remove", P, "m"]);
    assert_mentions(&desk.refusal(&["runs", "show", P, "m"]), &["no run"]);
    desk.json(&["undo", P]);
    assert_eq!(correct("careful"), 2);
    desk.json(&["check", P]);
}

#[test]
fn reliability_says_who_judged_and_ablations_pair_one_models_runs() {
    let desk = desk();
    add(&desk, "plain", ["A", "A", "A", "A"], &["--model", "m"]);
    let replies = ["<answer>A</answer>", "A", "<answer>B</answer>", "<answer>A</answer>"];
    add(
        &desk,
        "tagged",
        replies,
        &["--model", "m", "--given", "sound", "--baseline", "plain", "--tag", "answer"],
    );
    let shown = || {
        let score = desk.json(&["runs", "show", P, "tagged"]);
        json!([score["ias"], score["judges"]["adherence"]])
    };
    assert_eq!(shown(), json!([0.5, "Clipwright's rule"]));
    desk.write("judge.csv", "id,adherence\n1,0\n2,0\n3,1\n4,1\n");
    desk.json(&["runs", "set", P, "tagged", "--verdicts", "judge.csv"]);
    assert_eq!(shown(), json!([0.25, "judge.csv"]));
    assert_eq!(
        cells(&desk, "ablations", &[2, 3, 4, 5]),
        json!([["Sound only (tagged)", "100.0", "75.0", "-25.0"]])
    );
    assert_mentions(&desk.refusal(&["runs", "set", P, "tagged", "--name", "PLAIN"]), &["already"]);
}

#[test]
fn the_leaderboard_has_a_guesser_chance_and_people() {
    let desk = desk();
    add(&desk, "m", ["A", "B", "B", "B"], &[]);
    let ann = open(&desk);
    let item = ann.snapshot().unwrap().items()[0].id;
    ann.set_status(&[item], Status::InReview).unwrap();
    let sheet = ann.snapshot().unwrap().review_sheet(QueueScope::All, item).unwrap().unwrap();
    let key = sheet.options.iter().find(|(_, text)| text == "Wide").unwrap().0;
    ann.rate(QueueScope::All, item, &sheet.version, RatingStep::Answer(sheet.stage.unwrap(), vec![key]))
        .unwrap();
    let expected =
        json!([["m", "25.0"], ["Blind guesser", "100.0"], ["Chance", "33.3"], ["People", "100.0"]]);
    assert_eq!(cells(&desk, "leaderboard", &[0, 2]), expected);
}

#[test]
fn a_suspect_item_goes_to_review_with_its_reason() {
    let desk = desk();
    add(&desk, "x", ["A", "B", "B", "A"], &[]);
    add(&desk, "y", ["A", "Long", "C", "B"], &[]);
    let cell = desk.json(&["runs", "replies", P, "y", "--key", "Wide", "--picked", "Long"]);
    assert_eq!(column(&cell, "id"), json!(["2", "4"]));
    let sent = || column(&desk.json(&["suspects", P, "--sign", "shared-mistake"]), "sent");
    assert_eq!(sent(), json!([false]));
    desk.json(&["suspects", P, "2", "--sign", "shared-mistake", "--send"]);
    assert_eq!(sent(), json!([true]));
    let statuses: Vec<_> = open(&desk)
        .snapshot()
        .unwrap()
        .items()
        .iter()
        .map(|item| item.status() == Status::InReview)
        .collect();
    assert_eq!(statuses, [false, true, false, false]);
}

#[test]
fn figures_are_saved_with_names_as_plain_text() {
    let desk = desk();
    add(&desk, "=<b>_&|", ["A", "B", "B", "A"], &[]);
    let saved = |figure, name| {
        desk.json(&["results", P, figure, "--out", name]);
        desk.read(name)
    };
    assert_mentions(
        &saved("leaderboard", "t.csv"),
        &["All,\"All, low\",\"All, high\"", "\n'=<b>_&|,4,50.0,15.0,85.0,", ",today's keys"],
    );
    assert_mentions(&saved("leaderboard", "t.md"), &[r"| =\<b\>\_\&\| | 4 | 50.0 (15.0 to 85.0) |"]);
    assert_mentions(
        &saved("leaderboard", "t.tex"),
        &[r"=\textless{}b\textgreater{}\_\&\textbar{} & 4 & 50.0", r"95\%"],
    );
    assert_mentions(&saved("confusion", "p.svg"), &["=&lt;b&gt;_&amp;|", "Key Wide, picked Long: 2 of 4"]);
    desk.json(&["results", P, "positions", "--out", "p.png"]);
    assert!(fs::read(desk.path("p.png")).unwrap().starts_with(b"\x89PNG"));

    desk.json(&["report", P, "report.html"]);
    let report = desk.read("report.html");
    assert!(report.matches("<svg").count() == 3 && !report.contains("=<b>") && !report.contains("src="));
    assert_mentions(&desk.refusal(&["report", P, "report.html"]), &["--force"]);
    assert_mentions(&desk.refusal(&["results", P, "--out", "t.png"]), &[".csv, .md or .tex"]);
}
