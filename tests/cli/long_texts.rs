//! The limit for one text.

use base64::prelude::{BASE64_STANDARD, Engine};
use clipwright_core::text::MAX_TEXT_BYTES;
use serde_json::json;

use crate::desk::{Desk, P, assert_mentions};

#[test]
fn a_text_over_the_limit_is_refused_with_its_place() {
    let (desk, long) = (Desk::new(), "x".repeat(MAX_TEXT_BYTES + 1));
    let record = |options| json!({ "question": "Why?", "options": options, "answer": "A" });
    for (command, file, content, place) in [
        (
            &["import", P][..],
            "a.csv",
            format!("question,A,B,answer\nWhy?,x,y,A\n{long},x,y,A\n"),
            "line 3: the cell under “question”",
        ),
        (
            &["import", P],
            "b.csv",
            format!("question,A,B,answer,film\nWhy?,x,y,A,\"{long}\"\n"),
            "line 2: the cell under “film”",
        ),
        (
            &["import", P],
            "c.jsonl",
            format!("{}\n{}\n", record(["x", "y"]), record(["x", &long])),
            "line 2: the cell under “options”",
        ),
        (
            &["taxonomy", "import", P],
            "d.csv",
            format!("category,subclass,term,definition\nLight,Kind,Hard,{long}\n"),
            "line 2: the definition of “Hard”",
        ),
        (
            &["taxonomy", "import", P],
            "e.json",
            json!({ "Light": { "breakdown": { "Kind": [long] } } }).to_string(),
            "the name “xxx",
        ),
        (
            &["transcript", "read"],
            "f.srt",
            format!("1\n00:00:01,000 --> 00:00:02,000\n{long}\n"),
            "the cue at 00:00:01.000",
        ),
    ] {
        desk.write(file, content);
        let message = desk.refusal(&[command, &[file]].concat());
        assert!(message.len() < 500, "{file}");
        assert_mentions(&message, &[file, place, "limit for one text is 1 MB", "Shorten it"]);
    }
    desk.json(&["import", P, "b.csv", "--column", "film=ignore"]);
}

#[test]
fn an_embedded_picture_is_no_text() {
    let desk = Desk::new();
    let picture = BASE64_STANDARD.encode([&b"\xff\xd8\xff"[..], &vec![0; MAX_TEXT_BYTES]].concat());
    desk.write("a.tsv", format!("index\tquestion\tA\tB\tanswer\timage\n1\tWhy?\tx\ty\tA\t{picture}\n"));
    desk.write(
        "b.tsv",
        format!("index\tquestion\tA\tB\tanswer\tmedia\n2\tHow?\tx\ty\tA\tdata:;base64,{picture}\n"),
    );
    for file in ["a.tsv", "b.tsv"] {
        assert_eq!(desk.json(&["import", P, file])["added"], 1);
    }
    assert_eq!(std::fs::read_dir(desk.path("p media")).unwrap().count(), 1);
}
