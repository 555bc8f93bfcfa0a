//! Saying who speaks, and transcripts that are replaced or on another clock.

use serde_json::{Value, json};

use crate::{
    cut::{NOISE, PICTURE},
    desk::{Desk, P, assert_mentions},
};

/// WebVTT of cues given as their start and end in seconds, and their text.
pub fn vtt(cues: &[(f64, f64, &str)]) -> String {
    let clock = |s: f64| format!("{:02}:{:02}:{:06.3}", s as u32 / 3600, s as u32 / 60 % 60, s % 60.0);
    let cue =
        |&(start, end, text): &(f64, f64, &str)| format!("\n{} --> {}\n{text}\n", clock(start), clock(end));
    format!("WEBVTT\n{}", cues.iter().map(cue).collect::<String>())
}

const TALK: [(f64, f64, &str); 4] = [
    (1.0, 2.0, "<v Ann>Note the lite"),
    (3.0, 4.0, "<v Ann>Who goes their"),
    (5.0, 6.0, "<v Bob>A friend"),
    (7.0, 8.0, "<v Ann>And so it ends"),
];

fn film() -> Desk {
    let desk = Desk::new();
    desk.make(&format!("{PICTURE} {NOISE} -t 10 -preset ultrafast film.mp4"));
    desk
}

fn attach(desk: &Desk, cues: &[(f64, f64, &str)], flags: &[&str]) -> Value {
    desk.write("film.vtt", vtt(cues));
    desk.json(&[&["transcript", "attach", P, "film.mp4", "film.vtt"], flags].concat())
}

fn mark(desk: &Desk, how: &str) -> Value {
    desk.json(&[vec!["transcript", "mark", P, "film.mp4"], how.split(' ').collect()].concat())
}

/// One field of each record of a kind; cues are in order.
pub fn stored(desk: &Desk, kind: &str, field: &str) -> Value {
    let project = rusqlite::Connection::open(desk.path(P)).unwrap();
    let sql = "SELECT json FROM record WHERE kind = ? AND live ORDER BY json ->> '$.span.start_ns', json ->> '$.name'";
    let mut query = project.prepare(sql).unwrap();
    let records = query.query_map([kind], |row| row.get::<_, String>(0)).unwrap();
    let field = |json: String| serde_json::from_str::<Value>(&json).unwrap().pointer(field).cloned();
    records.map(|json| field(json.unwrap()).unwrap_or_default()).collect()
}

fn voices(desk: &Desk) -> Value {
    stored(desk, "cue", "/voice")
}

#[test]
fn a_sweeping_mark_leaves_the_other_mark_and_a_range_replaces_it() {
    let desk = film();
    attach(&desk, &TALK, &[]);
    assert_eq!(mark(&desk, "work --from 3 --to 5")["marked"], 1);
    assert_eq!(mark(&desk, "narrator --speaker ann")["kept"], 1);
    assert_eq!(voices(&desk), json!(["narrator", "work", null, "narrator"]));
    mark(&desk, "narrator --all");
    mark(&desk, "work --all");
    mark(&desk, "work --speaker Ann");
    assert_eq!(voices(&desk), json!(["narrator", "work", "narrator", "narrator"]));
    mark(&desk, "work --speaker Bob");
    mark(&desk, "narrator --from 0 --to 3.5");
    assert_eq!(voices(&desk), json!(["narrator", "narrator", "work", "narrator"]));
    assert_eq!(mark(&desk, "none --all")["unmarked"], 4);

    let refusal =
        |how: &str| desk.refusal(&[vec!["transcript", "mark", P], how.split(' ').collect()].concat());
    assert_mentions(&refusal("film.mp4 work --speaker Cy"), &["“Cy”", "Ann, Bob"]);
    assert_mentions(&refusal("film.mp4 work --from 3 --to 1"), &["No cue", "3 s to 1 s"]);
    assert_mentions(&refusal("film.mp4 work --from nan --to 1"), &["seconds"]);
    assert_mentions(&refusal("film.mp4 work"), &["--all"]);
    assert_mentions(&refusal("other.mp4 work --all"), &["other.mp4", "library"]);
}

#[test]
fn no_narrator_is_said_of_one_source_or_of_all_that_show_none_and_can_be_taken_back() {
    let desk = film();
    attach(&desk, &TALK, &[]);
    mark(&desk, "narrator --from 0 --to 2");
    desk.write("b.csv", "id,path,question,A,B,answer\n1,clips/other.mp4,Why?,x,y,A\n");
    desk.json(&["import", P, "b.csv"]);
    let said = |arguments: &[&str]| {
        desk.json(&[&["narrator", P], arguments].concat());
        stored(&desk, "source", "/no_narrator")
    };
    assert_eq!(said(&["--none"]), json!([false, true]));
    assert_eq!(said(&["film.mp4", "--none"]), json!([true, true]));
    assert_eq!(said(&["clips/other.mp4", "--unknown"]), json!([true, false]));
    assert_mentions(
        &desk.refusal(&["transcript", "mark", P, "other.mp4", "work", "--all"]),
        &["no transcript"],
    );
}

#[test]
fn items_say_where_their_evidence_is() {
    let desk = Desk::new();
    let item =
        |more: &str| format!(r#"{{"question": "Why?", "options": ["x", "y"], "answer": ["A"]{more}}}"#);
    let timed = item(r#", "media": "a/film.mp4", "start_ns": 1500000000, "end_ns": 4000000000"#);
    desk.write("b.jsonl", [timed, item("")].join("\n"));
    desk.json(&["import", P, "b.jsonl"]);
    let places: Value =
        desk.items().iter().map(|item| json!([item["media"], item["start_ms"], item["end_ms"]])).collect();
    assert_eq!(places, json!([["a/film.mp4", 1500, 4000], [null, null, null]]));
}

#[test]
fn a_corrected_transcript_keeps_the_marks() {
    let desk = film();
    attach(&desk, &TALK, &[]);
    mark(&desk, "work --from 3 --to 6");
    mark(&desk, "narrator --all");
    let corrected = [(0.7, 1.8, "Note the light."), (2.8, 3.9, "Who goes there?"), (4.7, 5.8, "A friend.")];
    let report = attach(&desk, &corrected, &[]);
    assert_eq!(voices(&desk), json!(["narrator", "work", "work", "narrator"]));
    assert_mentions(&report["warnings"].to_string(), &["kept 1 cue"]);
}

#[test]
fn plain_text_says_that_its_times_are_guesses() {
    let desk = film();
    desk.write("film.txt", "Note the lite\nA friend\n");
    desk.json(&["transcript", "attach", P, "film.mp4", "film.txt"]);
    desk.json(&["transcript", "shift", P, "film.mp4", "0.5"]);
    assert_eq!(stored(&desk, "cue", "/guessed_times"), json!([true, true]));
    mark(&desk, "narrator --from 0 --to 1");
    attach(&desk, &TALK[..2], &[]);
    assert_eq!(stored(&desk, "cue", "/guessed_times"), json!([false, false]));
    assert_eq!(voices(&desk), json!(["narrator", null]));
}

#[test]
fn a_transcript_on_another_clock_is_refused_until_it_is_shifted() {
    let desk = film();
    let starts = || stored(&desk, "cue", "/span/start_ns");
    let refusal = |flags: &[&str]| {
        desk.refusal(&[&["transcript", "attach", P, "film.mp4", "film.vtt"], flags].concat())
    };
    for hours in [1.0, 10.0] {
        let cues = TALK.map(|(start, end, text)| (start + hours * 3600.0, end + hours * 3600.0, text));
        let shift = (-3600.0 * hours).to_string();
        desk.write("film.vtt", vtt(&cues));
        assert_mentions(
            &refusal(&[]),
            &["film.vtt", "past the media's end", &format!("{shift} s"), "--shift"],
        );
        assert_mentions(&refusal(&["--shift", "3600"]), &["no cue"]);
        attach(&desk, &cues, &["--shift", &shift]);
        assert_eq!(starts()[0], 1_000_000_000);
    }
    desk.json(&["transcript", "shift", P, "film.mp4", "-0.5"]);
    assert_eq!(starts()[0], 500_000_000);
    assert_mentions(&desk.refusal(&["transcript", "shift", P, "film.mp4", "-3600"]), &["no cue"]);

    let whole_film: Vec<_> =
        (0..100).map(|at| (f64::from(at) * 4.0, f64::from(at) * 4.0 + 2.0, "Words")).collect();
    desk.write("film.vtt", vtt(&whole_film));
    assert_mentions(&refusal(&[]), &["excerpt"]);
    assert_eq!(attach(&desk, &whole_film, &["--shift", "-99"])["cues"], 3);
    assert_eq!(
        attach(&desk, &[(1.0, 2.0, "One"), (9.0, 11.0, "Two"), (11.0, 12.0, "Three")], &[])["cues"],
        3
    );
}

#[test]
fn a_line_whose_times_are_broken_blocks_the_export_instead_of_staying_audible() {
    let desk = film();
    desk.write(
        "items.csv",
        "question,A,B,answer,media,start_s,end_s\nWhat is lit?,A face,A wall,A,film.mp4,2,6\n",
    );
    desk.json(&["import", P, "items.csv"]);
    let cases = [
        ("00:00:03,000 --> 00:00:04,000\n", 1),
        ("00:00:0x,000 --> soon\n", 0),
        ("00:00:04,000 --> 00:00:03,000\n", 0),
        ("", 0),
    ];
    for (times, ready) in cases {
        let around = [
            "1\n00:00:01,000 --> 00:00:02,000\nFirst\n\n2\n",
            "Look at the face\n\n3\n00:00:07,000 --> 00:00:08,000\nLast\n",
        ];
        desk.write("film.srt", around.join(times));
        desk.json(&["transcript", "attach", P, "film.mp4", "film.srt"]);
        mark(&desk, "narrator --all");
        let report: Value = serde_json::from_slice(&desk.run(&["ready", P, "--json"]).stdout).unwrap();
        assert_eq!(report["ready"], ready, "{times}: {report}");
    }
}
