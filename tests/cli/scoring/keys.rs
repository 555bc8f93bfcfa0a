//! Whose keys and options a run is scored by, after the items have changed.

use serde_json::{Value, json};

use super::{
    column, members,
    runs::{add, desk},
};
use crate::desk::{Desk, P, assert_mentions, data};

const IMPORTED: &str = "Import of items.csv";

fn update(desk: &Desk, rows: &str) {
    desk.write("new.csv", format!("id,question,A,B,C,answer,category\n{rows}"));
    desk.json(&["import", P, "new.csv", "--update"]);
}

fn shown(desk: &Desk, run: &str, flags: &[&str]) -> Value {
    members(
        &desk.json(&[&["runs", "show", P, run], flags].concat()),
        &["correct", "rekeyed", "outdated", "keys"],
    )
}

#[test]
fn a_corrected_key_counts_where_the_question_is_the_same_and_every_table_says_whose_keys() {
    let desk = desk();
    add(&desk, "m", ["B", "B", "B", "B"], &[]);
    // A new key, the same in another order, with another question, and with another option.
    update(
        &desk,
        "1,Which 1?,Wide,Long,Macro,B,lens\n2,Which 2?,Macro,Wide,Long,C,lens\n\
         3,Which is not?,Wide,Long,Macro,B,lens\n4,Which 4?,Wide,Long,Fisheye,B,lens\n",
    );
    assert_eq!(shown(&desk, "m", &[]), json!([2, 2, 2, "today's keys"]));
    assert_eq!(
        shown(&desk, "m", &["--release", IMPORTED]),
        json!([0, 0, 0, "the keys of “Import of items.csv”"])
    );
    assert_eq!(
        column(&desk.json(&["runs", "replies", P, "m", "--only", "rekeyed"]), "id"),
        json!(["1", "2"])
    );
    for figure in ["leaderboard", "measures", "readers", "coverage", "reliability", "breakdown", "confusion"]
    {
        let notes =
            |flags: &[&str]| desk.json(&[&["results", P, figure], flags].concat())["notes"].to_string();
        assert_mentions(&notes(&[]), &["today's keys", "2 replies"]);
        assert_mentions(&notes(&["--release", IMPORTED]), &[IMPORTED]);
    }
}

#[test]
fn ids_and_letters_are_scored_against_the_import_after_refining() {
    let (Some(benchmark), Some(run)) =
        (data("shotbench/original.tsv"), data("shotbench/predictions/shotvl-3b.original.xlsx"))
    else {
        return;
    };
    let desk = Desk::new();
    let whole = desk.json(&["score", &run, "--per-item"]);
    let line =
        |row: &Value| format!("{},{}\n", row["id"].as_str().unwrap(), row["read"].as_str().unwrap_or("?"));
    let rows: String = whole["rows"].as_array().unwrap().iter().map(line).collect();
    desk.write("bare.csv", format!("id,prediction\n{rows}"));
    for command in [&["import", P, &benchmark][..], &["taxonomy", "preset", P, "cinematography"]] {
        desk.json(command);
    }
    desk.run(&["refine", P]);
    desk.json(&["runs", "add", P, "bare.csv"]);
    let score = desk.json(&["runs", "show", P, "bare"]);
    assert_eq!(score["correct"], whole["correct"]);
    assert!(score["outdated"].as_u64() > Some(100), "refining has changed too little to tell");
    assert!(score["by_subclass"].as_object().unwrap().len() > 8, "{}", score["by_subclass"]);
}

#[test]
fn an_import_is_a_release_until_it_is_undone_and_stays_out_of_a_copy_to_give_away() {
    let desk = desk();
    desk.write("more.csv", "id,question,A,B,answer\n5,Which 5?,Up,Down,B\n");
    desk.json(&["import", P, "more.csv"]);
    desk.json(&["import", P, "more.csv"]);
    let releases = |project| desk.json(&["release", "list", project]);
    assert_eq!(column(&releases(P), "name"), json!([IMPORTED, "Import of more.csv"]));
    assert_eq!(column(&releases(P), "items"), json!([4, 5]));
    desk.json(&["copy", P, "given.clipwright", "--without-history"]);
    assert_eq!(releases("given.clipwright"), json!([]));

    desk.json(&["release", "freeze", P, "--as-is"]);
    desk.json(&["undo", P]);
    assert_eq!(column(&releases(P), "name"), json!([IMPORTED, "Release 1"]));
    assert_eq!(desk.json(&["release", "show", P, "Release 1"]).as_array().unwrap().len(), 5);
}

#[test]
fn a_shuffled_export_is_taken_before_the_import_unless_the_replies_speak_against_it() {
    let desk = desk();
    desk.json(&["release", "freeze", P, "--seed", "1", "--as-is"]);
    let line = |asked: &Value| {
        let key =
            asked["options"].as_array().unwrap().iter().position(|option| option["key"] == true).unwrap();
        format!("{},{}\n", asked["name"].as_str().unwrap(), ["A", "B", "C"][key])
    };
    let rows: String =
        desk.json(&["release", "show", P, "Release 1"]).as_array().unwrap().iter().map(line).collect();
    let score = ["score", "run.csv", "--project", P];
    desk.write("run.csv", format!("id,prediction\n{rows}"));
    assert_eq!(desk.json(&score)["correct"], 4);
    desk.write("run.csv", "id,prediction\n1,A\n2,A\n3,A\n4,A\n");
    assert_mentions(&desk.refusal(&score), &["“Release 1”", IMPORTED, "--release"]);
}

#[test]
fn the_models_answer_is_taken_as_the_key_or_ours_is_kept_for_good() {
    let desk = desk();
    add(&desk, "x", ["B", "C", "A", "A"], &[]);
    add(&desk, "y", ["B", "C", "A", "A"], &[]);
    let listed = || column(&desk.json(&["suspects", P]), "item");
    assert_eq!(listed(), json!(["1", "2"]));
    desk.json(&["suspects", P, "1", "--take"]);
    assert_eq!(column(&desk.items()[0]["options"], "key"), json!([false, true, false]));
    assert_eq!(shown(&desk, "x", &[]), json!([3, 1, 0, "today's keys"]));

    desk.json(&["suspects", P, "2", "--keep"]);
    add(&desk, "z", ["B", "C", "A", "A"], &[]);
    assert_eq!(listed(), json!([]));
    update(&desk, "2,Which 2?,Wide,Long,Macro,B,lens\n");
    assert_eq!(listed(), json!(["2"]));
}

#[test]
fn results_come_by_the_subclass_of_the_key() {
    let desk = Desk::new();
    desk.write(
        "terms.csv",
        "category,subclass,term\nlight,Quality,Hard\nlight,Quality,Soft\nlight,Side,Back\nlight,Side,Top\n",
    );
    desk.json(&["taxonomy", "import", P, "terms.csv"]);
    let rows = (1..)
        .zip(["A", "B", "C", "D"])
        .map(|(id, key)| format!("{id},Which {id}?,Hard,Soft,Back,Top,{key},light\n"));
    desk.write("items.csv", format!("id,question,A,B,C,D,answer,category\n{}", rows.collect::<String>()));
    desk.json(&["import", P, "items.csv"]);
    add(&desk, "m", ["A", "B", "C", "A"], &[]);
    let by = desk.json(&["runs", "show", P, "m"])["by_subclass"].take();
    assert_eq!([&by["Quality"]["accuracy"], &by["Side"]["accuracy"]], [1.0, 0.5]);
    let table = desk.json(&["results", P, "--by", "subclass"])["table"].take();
    assert_eq!(column(&table["columns"], "title"), json!(["Run", "Rows", "All", "Quality", "Side"]));
}
