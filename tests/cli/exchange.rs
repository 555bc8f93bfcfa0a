use serde_json::{Value, json};

use crate::desk::{Desk, P, assert_mentions};

const FIRST: &str =
    "id,question,A,B,C,answer,category,film\n1,Why?,x,y,z,\"A,C\",light,Vertigo\n2,How?,x,y,,B,lens,=1+1\n";

fn counts(report: Value) -> [u64; 3] {
    ["added", "updated", "unchanged"].map(|name| report[name].as_u64().unwrap())
}

#[test]
fn an_id_with_other_content_stops_the_import_until_a_flag_says_what_to_do() {
    let desk = Desk::new();
    desk.write("first.csv", FIRST);
    desk.write("second.csv", format!("{}3,Who?,x,y,,A,lens,\n", FIRST.replace("How?", "Where?")));
    assert_eq!(counts(desk.json(&["import", P, "first.csv"])), [2, 0, 0]);
    assert_eq!(counts(desk.json(&["import", P, "first.csv"])), [0, 0, 2]);
    assert_mentions(
        &desk.refusal(&["import", P, "second.csv"]),
        &["second.csv", "“2”", "--update", "--collection"],
    );

    assert_eq!(counts(desk.json(&["import", P, "second.csv", "--update"])), [1, 1, 1]);
    desk.json(&["undo", P]);
    assert_eq!(counts(desk.json(&["import", P, "second.csv", "--collection", "other"])), [3, 0, 0]);
    desk.json(&["export", P, "all.jsonl", "--format", "jsonl"]);
    let ids: Vec<Value> = desk
        .read("all.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["id"].clone())
        .collect();
    assert_eq!(ids, ["imported/1", "imported/2", "other/1", "other/2", "3"]);
}

#[test]
fn exports_come_back_unchanged_with_the_columns_that_we_do_not_know() {
    for (name, table) in [("with ids", FIRST.to_owned()), ("without", FIRST.replace("id,", "row,"))] {
        for format in ["jsonl", "shotbench"] {
            let desk = Desk::new();
            desk.write("first.csv", &table);
            desk.json(&["import", P, "first.csv"]);
            desk.json(&["export", P, "out", "--format", format]);
            assert_mentions(&desk.read("out"), &["film", "Vertigo", "=1+1"]);
            assert_eq!(counts(desk.json(&["import", P, "out"])), [0, 0, 2], "{format} {name}");

            let colleague = Desk::new();
            colleague.json(&["import", P, desk.path("out").to_str().unwrap()]);
            assert_eq!(colleague.items(), desk.items(), "{format} {name}");
        }
    }
}

#[test]
fn two_people_who_import_one_file_have_the_same_items_and_options() {
    let records = [Desk::new(), Desk::new()].map(|desk| {
        desk.write("first.csv", FIRST);
        desk.json(&["import", P, "first.csv"]);
        let file = rusqlite::Connection::open(desk.path(P)).unwrap();
        file.query_row("SELECT group_concat(json) FROM record", [], |row| row.get::<_, String>(0)).unwrap()
    });
    assert_eq!(records[0], records[1]);
}

#[test]
fn a_bad_row_is_named_and_nothing_is_imported() {
    let desk = Desk::new();
    desk.write("bad.csv", FIRST.replace(",B,lens", ",E,lens"));
    assert_mentions(&desk.refusal(&["import", P, "bad.csv"]), &["bad.csv: line 3", "“E”"]);
    assert_mentions(&desk.refusal(&["import", P, "absent.csv"]), &["absent.csv", "no such file"]);
    std::fs::File::create(desk.path("huge.csv")).unwrap().set_len(1 << 30).unwrap();
    assert_mentions(&desk.refusal(&["import", P, "huge.csv"]), &["huge.csv", "limit of 512 MB"]);
}

#[test]
fn an_export_leaves_out_drafts_and_notes_and_replaces_nothing_unasked() {
    let desk = Desk::new();
    desk.write("in.csv", "id,question,A,B,answer,notes\n1,Why?,x,y,A,secret\n2,Unfinished?,x,y,,\n");
    desk.json(&["import", P, "in.csv"]);
    assert_eq!(desk.json(&["export", P, "out", "--format", "jsonl"])["items"], json!(1));
    assert!(!desk.read("out").contains("secret"));
    assert_mentions(&desk.refusal(&["export", P, "out", "--format", "jsonl"]), &["out", "--force"]);
    desk.json(&["export", P, "out", "--format", "jsonl", "--force", "--with-drafts", "--with-notes"]);
    assert_mentions(&desk.read("out"), &["secret", "Unfinished?"]);
}

#[test]
fn labels_go_out_and_come_back_but_narration_stays_home() {
    let desk = Desk::new();
    let labels = r#""tags":["night"],"task_type":"Audio Counting","audio_class":["Event"],"needs":"both","strategies":[null,"scope_error"]"#;
    desk.write("in.jsonl", format!(r#"{{"id":"1","question":"Why?","options":["x","y"],"answer":"A",{labels},"narration":"because x"}}"#));
    desk.json(&["import", P, "in.jsonl"]);
    desk.json(&["export", P, "out", "--format", "jsonl"]);
    assert!(desk.read("out").ends_with(&format!("{labels}}}\n")), "{}", desk.read("out"));
    let charts = desk.json(&["stats", P]);
    let strategies = charts.as_array().unwrap().iter().find(|chart| chart["measure"] == "strategy").unwrap();
    assert_eq!(strategies["bars"], json!([{ "label": "Scope error", "items": 1 }]));
}
