//! Labelling shots, and the questions that are made of the labels.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    cut::PICTURE,
    desk::{Desk, P, assert_mentions},
};

const SIZES: [&str; 4] = ["Extreme Wide", "Medium Wide", "Medium Close Up", "Extreme Close Up"];

/// The cinematography preset, and a silent film of twelve seconds.
fn desk() -> Desk {
    let desk = Desk::without_shared_models();
    desk.make(&format!("{PICTURE} -t 12 -preset ultrafast film.mp4"));
    desk.json(&["media", "add", P, "film.mp4"]);
    desk.json(&["taxonomy", "preset", P, "cinematography"]);
    desk
}

/// The same project at someone else's desk.
fn copy_of(desk: &Desk) -> Desk {
    let other = Desk::without_shared_models();
    for name in [P, "film.mp4"] {
        std::fs::copy(desk.path(name), other.path(name)).unwrap();
    }
    other
}

/// Labels one second of the film.
fn set(desk: &Desk, second: usize, rest: &[&str]) -> Value {
    let [from, to] = [second, second + 1].map(|second| second.to_string());
    desk.json(&[&["labels", "set", P, "film.mp4", "--from", &from, "--to", &to], rest].concat())
}

fn import(desk: &Desk, table: &str) -> Value {
    desk.write("labels.csv", table);
    desk.json(&["labels", "import", P, "labels.csv"])
}

/// Gives each second of the film one of `labels`, in turn.
fn label_seconds(desk: &Desk, labels: &[&str]) {
    let rows: String =
        labels.iter().zip(0..).map(|(label, at)| format!("film.mp4,{at},{},{label}\n", at + 1)).collect();
    import(desk, &format!("media,start,end,label\n{rows}"));
}

fn listed(desk: &Desk, fields: &[&str]) -> Value {
    let rows = desk.json(&["labels", "list", P]);
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| fields.iter().map(|field| row[*field].clone()).collect::<Value>())
        .collect()
}

/// Of the items that go out: each one's second, key and number of options.
fn questions(desk: &Desk) -> Vec<(i64, String, usize)> {
    let described = |item: Value| {
        let options = item["options"].as_array().unwrap();
        let key = options.iter().find(|option| option["key"] == true).unwrap();
        (item["start_ms"].as_i64().unwrap() / 1000, key["text"].as_str().unwrap().to_owned(), options.len())
    };
    let mut all: Vec<_> =
        desk.items().into_iter().filter(|item| item["held_back"] == false).map(described).collect();
    all.sort();
    all
}

#[test]
fn skewed_labels_give_only_questions_that_cannot_be_guessed() {
    let desk = desk();
    label_seconds(&desk, &[0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3].map(|size| SIZES[size]));
    set(&desk, 11, &["scale=can't tell"]);
    assert_eq!(desk.json(&["labels", "ask", P, "--dry-run"])["made"], 7);
    assert!(desk.items().is_empty());

    let asked = desk.json(&["labels", "ask", P]);
    assert_eq!([&asked["made"], &asked["ready"], &asked["waiting"]], [7, 7, 4]);
    assert_eq!(desk.json(&["ready", P])["blocked"], json!([]));
    assert!(desk.items().iter().all(|item| item["stem"] == "What size of shot is this?"));
    let audit = desk.json(&["audit", P])["overall"].take();
    assert!(audit["blind"].as_f64().unwrap() <= audit["chance"].as_f64().unwrap() + 1e-9, "{audit}");
    assert_eq!(desk.json(&["labels", "ask", P])["made"], 0);

    let coverage = desk.json(&["labels", "coverage", P])[0].take();
    assert_eq!([&coverage["shots"], &coverage["cant_tell"]], [12, 1]);
    let term = |at: usize| {
        json!(["term", "shots", "questions", "waiting", "needs"].map(|field| &coverage["terms"][at][field]))
    };
    assert_eq!([term(0), term(6)], [json!([SIZES[0], 6, 2, 4, 0]), json!([SIZES[3], 1, 1, 0, 5])]);
    desk.json(&["export", P, "out.jsonl", "--format", "jsonl", "--evidence", "original"]);
    assert_eq!(desk.read("out.jsonl").lines().count(), 7);
}

#[test]
fn questions_follow_their_labels_in_one_undo_step() {
    let desk = desk();
    label_seconds(&desk, &SIZES);
    desk.json(&["labels", "ask", P]);
    let before = desk.items();
    assert_eq!(questions(&desk), [0, 1, 2, 3].map(|at| (at as i64, SIZES[at].to_owned(), 4)));

    set(&desk, 3, &["Close Up"]);
    assert_eq!(questions(&desk)[3], (3, "Close Up".into(), 4));
    assert!(
        !json!(desk.items()).to_string().contains(SIZES[3]),
        "a term that is never the key is not offered"
    );
    desk.json(&["undo", P]);
    assert_eq!(desk.items(), before);

    set(&desk, 3, &[SIZES[0]]);
    let keys: BTreeSet<_> = questions(&desk).into_iter().map(|(_, key, options)| (key, options)).collect();
    assert_eq!((keys, questions(&desk).len()), ([0, 1, 2].map(|at| (SIZES[at].to_owned(), 3)).into(), 3));
    desk.json(&["labels", "remove", P, "film.mp4", "--from", "0", "--to", "1"]);
    assert_eq!(questions(&desk), [(1, SIZES[1].into(), 3), (2, SIZES[2].into(), 3), (3, SIZES[0].into(), 3)]);
    assert_eq!(desk.items().len(), 3);
}

#[test]
fn a_lone_term_is_asked_with_as_many_noes_as_yeses() {
    let desk = desk();
    label_seconds(&desk, &["Dutch angle", "camera angle / roll=no", "camera angle / roll=no"]);
    desk.json(&["labels", "ask", P]);
    let mut keys: Vec<_> = questions(&desk).into_iter().map(|(second, key, _)| (key, second == 0)).collect();
    keys.sort();
    assert_eq!(keys, [("no".into(), false), ("yes".into(), true)]);
}

#[test]
fn two_people_s_labels_merge_give_agreement_and_are_not_asked_until_settled() {
    let mine = desk();
    let theirs = copy_of(&mine);
    label_seconds(&mine, &SIZES);
    mine.json(&["labels", "ask", P]);
    for (second, size) in [0, 1, 2, 2].into_iter().enumerate() {
        set(&theirs, second, &[SIZES[size], "--author", "Them"]);
    }
    let preview = mine.json(&["merge", P, theirs.path(P).to_str().unwrap(), "--dry-run"]);
    assert_mentions(&preview["work"].to_string(), &["Them", "film.mp4 at 3", SIZES[2]]);
    mine.json(&["merge", P, theirs.path(P).to_str().unwrap()]);

    let coverage = mine.json(&["labels", "coverage", P])[0].take();
    assert_eq!([&coverage["disputed"], &coverage["agreement"]["gwet"]["pa"]], [&json!(1), &json!(0.75)]);
    let blocked = mine.json_with_code(1, &["ready", P])["blocked"].take();
    assert_eq!(
        Vec::from_iter(blocked.as_array().unwrap().iter().map(|block| &block["code"])),
        ["label-changed"]
    );
    mine.json(&["labels", "ask", P]);
    assert_eq!(questions(&mine).len(), 3);

    set(&mine, 3, &[SIZES[3], "--settle"]);
    let settled = mine.json(&["labels", "coverage", P])[0].take();
    assert_eq!((&settled["disputed"], &settled["agreement"]), (&json!(0), &coverage["agreement"]));
    assert_eq!(settled["terms"][6]["shots"], 1);
}

#[test]
fn one_person_s_label_that_differs_between_copies_is_a_conflict_in_words() {
    let desk = desk();
    set(&desk, 0, &["Overhead"]);
    desk.json(&["copy", P, "laptop.clipwright"]);
    set(&desk, 0, &["Low angle"]);
    desk.json(&["labels", "set", "laptop.clipwright", "film.mp4", "--from", "0", "--to", "1", "Eye level"]);
    desk.json_with_code(1, &["merge", P, "laptop.clipwright"]);
    assert_mentions(&desk.json_with_code(1, &["conflicts", P]).to_string(), &["Low angle", "Eye level"]);
}

#[test]
fn labels_come_back_whole_from_a_table_and_from_elan() {
    let desk = desk();
    let empty = copy_of(&desk);
    set(&desk, 0, &["shot size=Wide", "pitch=can't tell", "pan=none", "Dolly zoom", "Rack focus"]);
    set(&desk, 0, &["shot size=Medium", "--author", "=O'Neil <&> \"Jr\", @2"]);
    set(&desk, 0, &["shot size=Wide", "--settle"]);
    set(&desk, 1, &["Ultra Wide / Fisheye"]);
    let fields = ["media", "start_ms", "end_ms", "category", "subclass", "label", "labeller", "settles"];
    let before = listed(&desk, &fields);
    assert_eq!(before.as_array().unwrap().len(), 7);
    for name in ["out.csv", "out.eaf"] {
        desk.json(&["labels", "export", P, name]);
        let again = desk.json(&["labels", "import", P, name]);
        assert_eq!([&again["added"], &again["changed"], &again["removed"]], [0, 0, 0], "{name}");
        empty.write(name, desk.read(name));
        empty.json(&["labels", "import", P, name]);
        assert_eq!(listed(&empty, &fields), before, "{name}");
        empty.json(&["undo", P]);
    }
}

#[test]
fn a_table_with_a_column_for_each_category_is_read_and_a_bad_one_changes_nothing() {
    let desk = desk();
    import(
        &desk,
        "My shots\n\nFile;Start (ms);End (ms);Shot Size;lens_size\nFILM.mp4;0;1500;wide;Wide\n;;;;\nfilm;1500;3000;close-up;\n",
    );
    assert_eq!(
        listed(&desk, &["end_ms", "category", "label"]),
        json!([[1500, "shot size", "Wide"], [1500, "lens size", "Wide"], [3000, "shot size", "Close Up"]])
    );
    desk.write("bad.csv", "media;start_ms;end_ms;label\nfilm.mp4;1.500;3.000;Overhead\n");
    assert_mentions(&desk.refusal(&["labels", "import", P, "bad.csv"]), &["“1.500”", "whole milliseconds"]);
    for (row, told) in [
        ("film.mp4,4,5,Wyde", "“Wyde” is not a term"),
        ("film.mp4,4,5,Wide", "lens size / focal length=Wide"),
        ("film.mp4,4,5,Pan left; Pan right; Overhead; Low angle", "cannot be both"),
        ("film.mp4,5,4,Overhead", "end after it starts"),
        ("film.mp4,4000,5000,Overhead", "lasts only"),
        ("film.mp4,4,5,sise=Wide", "“sise” is no category"),
        ("film.mp4,,5,Overhead", "only one of its two times"),
        ("film.mp4,soon,5,Overhead", "not a time"),
        ("other.mp4,4,5,Overhead", "“other.mp4” is not in"),
    ] {
        desk.write("bad.csv", format!("media,start,end,label\nfilm.mp4,3,4,Overhead\n{row}\n"));
        assert_mentions(&desk.refusal(&["labels", "import", P, "bad.csv"]), &["bad.csv", "line 3", told]);
    }
}

#[test]
fn a_shot_is_named_by_a_moment_or_its_number_and_a_still_needs_neither() {
    let desk = desk();
    desk.make(
        "-f lavfi -i smptebars=s=160x90:d=2 -f lavfi -i testsrc=s=160x90:d=1 -f lavfi -i sine=d=3 \
         -filter_complex [0][1]concat -pix_fmt yuv420p two.mp4",
    );
    desk.json(&["media", "frame", "two.mp4", "0", "still.png"]);
    desk.json(&["media", "add", P, "two.mp4", "still.png"]);
    assert_mentions(&desk.refusal(&["labels", "set", P, "two.mp4", "Overhead"]), &["2 shots", "--at"]);
    desk.json(&["labels", "set", P, "two.mp4", "Overhead", "--at", "1.99"]);
    desk.json(&["labels", "set", P, "two.mp4", "Low angle", "--shot", "2"]);
    desk.json(&["labels", "set", P, "still.png", "Eye level"]);
    assert_eq!(
        listed(&desk, &["media", "start_ms", "end_ms", "label"]),
        json!([
            ["still.png", null, null, "Eye level"],
            ["two.mp4", 0, 2000, "Overhead"],
            ["two.mp4", 2000, 3000, "Low angle"]
        ])
    );

    // Someone may be saying the answer.
    let asked = desk.json(&["labels", "ask", P]);
    assert_eq!(
        [&asked["made"], &asked["ready"], &asked["unheard"]],
        [&json!(3), &json!(1), &json!(["two.mp4"])]
    );
    desk.json(&["labels", "ask", P, "--no-narrator"]);
    assert_eq!(desk.json(&["ready", P])["blocked"], json!([]));
}

#[test]
fn a_proposed_move_is_no_label_until_it_is_confirmed_and_replaces_none() {
    let desk = desk();
    desk.make(
        "-filter_complex life=s=66x24:seed=1:ratio=0.5,trim=end_frame=1,scale=528:192,loop=39:1,setpts=N/25/TB,\
         crop=320:180:n*4:0 -pix_fmt yuv420p pan.mp4",
    );
    desk.json(&["media", "add", P, "pan.mp4"]);
    assert_eq!(desk.json(&["labels", "shots", P, "pan.mp4"])[0]["proposed"], json!(["Pan right"]));
    assert_eq!(listed(&desk, &["label"]), json!([]));
    desk.json(&["labels", "set", P, "pan.mp4", "--proposed"]);
    assert_eq!(listed(&desk, &["subclass", "terms"]), json!([["pan", ["Pan right"]], ["stillness", []]]));
    desk.json(&["labels", "set", P, "pan.mp4", "pan=none"]);
    assert_mentions(&desk.refusal(&["labels", "set", P, "pan.mp4", "--proposed"]), &["No camera move"]);
}

#[test]
fn a_packet_keeps_the_questions_whose_labels_it_lacks() {
    let desk = desk();
    label_seconds(&desk, &SIZES);
    desk.json(&["labels", "ask", P]);
    let made = desk.json(&["packet", P, "out", "--for", "Ann", "--to", "edit", "--items", "all"]);
    let packet = made["project"].as_str().unwrap();
    desk.json(&["labels", "set", packet, "film.mp4", "--from", "0", "--to", "1", "Overhead"]);
    assert_mentions(&desk.refusal(&["labels", "ask", packet]), &["Merge it back"]);
    assert_eq!(desk.json(&["ready", packet])["ready"], 4);
    desk.json(&["merge", P, "out"]);
    assert_eq!((questions(&desk).len(), listed(&desk, &["label"]).as_array().unwrap().len()), (4, 5));
}
