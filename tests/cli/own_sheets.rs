//! People who import sheets of their own, with the same ids, and merge.

use std::collections::HashSet;

use serde_json::Value;

use crate::{
    desk::{Desk, P, assert_mentions},
    import::counts,
};

const ANN: &str =
    "1,Who opens the door?,x,y,A,clip.mp4\n2,Why is it dark?,x,y,A,clip.mp4\n3,Which shot?,x,y,A,a.mp4\n";
const BO: &str =
    "1,What colour is the car?,x,y,A,clip.mp4\n2,Why is it dark?,v,w,A,clip.mp4\n3,Which shot?,x,y,A,b.mp4\n";

fn import(desk: &Desk, rows: &str, flags: &[&str]) -> [u64; 3] {
    desk.write("sheet.csv", format!("id,question,A,B,answer,media\n{rows}"));
    counts(desk.json(&[&["import", P, "sheet.csv"], flags].concat()))
}

fn with(rows: &str, flags: &[&str]) -> Desk {
    let desk = Desk::new();
    import(&desk, rows, flags);
    desk
}

fn file(desk: &Desk) -> String {
    desk.path(P).to_str().unwrap().to_owned()
}

#[test]
fn different_questions_stay_different_items_with_their_own_media() {
    let [ann, bo] = [ANN, BO].map(|rows| with(rows, &[]));
    for (desk, other) in [(&ann, &bo), (&bo, &ann)] {
        assert_eq!(desk.json(&["merge", P, &file(other)])["conflicts"], 0);
    }
    let questions = |desk: &Desk| {
        desk.items().iter().map(|item| format!("{} {}", item["stem"], item["options"])).collect::<Vec<_>>()
    };
    assert_eq!((questions(&ann).len(), questions(&ann)), (6, questions(&bo)));
    let sql = "SELECT count(DISTINCT parent) FROM record WHERE kind = 'item'";
    let sources: i64 =
        rusqlite::Connection::open(file(&ann)).unwrap().query_row(sql, [], |row| row.get(0)).unwrap();
    assert_eq!(sources, 4);

    let message = ann.refusal(&["review", "mark", P, "rejected", "1"]);
    assert_mentions(&message, &["Who opens", "What colour"]);
    ann.json(&["review", "mark", P, "rejected", message.split(' ').find(|word| word.len() == 32).unwrap()]);
}

#[test]
fn after_a_merge_each_sheet_updates_its_own_items_and_an_export_comes_back() {
    let plain =
        |rows: &str| rows.replace("clip.mp4", "").replace("x,y,A,a.mp4", "p,q,A,").replace("b.mp4", "");
    let (anns, bos) = (plain(ANN), plain(BO) + "4,Is the sea calm?,yes,no,A,\n");
    let [ann, bo] = [&anns, &bos].map(|rows| with(rows, &[]));
    ann.json(&["merge", P, &file(&bo)]);
    ann.json(&["export", P, "all.jsonl", "--format", "jsonl"]);
    let id = |line: &str| serde_json::from_str::<Value>(line).unwrap()["id"].to_string();
    assert_eq!(ann.read("all.jsonl").lines().map(id).collect::<HashSet<_>>().len(), 7);
    assert_eq!(counts(ann.json(&["import", P, "all.jsonl"])), [0, 0, 7]);

    assert_eq!(import(&ann, &bos.replace("the car", "the van"), &["--update"]), [0, 1, 3]);
    let rewritten = anns.replace("Who opens the door?", "Anything else?") + "4,How many cuts?,two,six,A,\n";
    assert_eq!(import(&ann, &rewritten, &["--update"]), [1, 1, 2]);
    let items = Value::from(ann.items()).to_string();
    assert_mentions(&items, &["the van", "Anything else?", "sea calm", "How many cuts?"]);
    assert!(!items.contains("the car") && !items.contains("the door"));
}

/// A named collection has the ids that version 0.1 gave every import.
#[test]
fn different_sheets_under_one_collection_name_are_refused_but_a_correction_is_a_conflict() {
    let corrected = ANN.replace("door", "gate");
    let [ann, bo, cy] = [ANN, BO, &corrected].map(|rows| with(rows, &["--collection", "ours"]));
    assert_mentions(
        &ann.refusal(&["merge", P, &file(&bo)]),
        &["3 items", "What colour", "collection of their own"],
    );
    assert_eq!(ann.json_with_code(1, &["merge", P, &file(&cy)])["conflicts"], 1);
}

#[test]
fn a_merge_never_holds_one_question_twice() {
    let corrected = ANN.replace("dark", "dim");
    let [ann, bo] = [ANN, &corrected].map(|rows| with(rows, &[]));
    import(&ann, &corrected, &["--update"]);
    assert_mentions(&ann.refusal(&["merge", P, &file(&bo)]), &["twice", "1 item", "“2”"]);
}
