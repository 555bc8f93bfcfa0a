//! `evidence`: a project's items as files, in every variant, and exporting again.

use std::{fs, time::SystemTime};

use serde_json::{Value, json};

use crate::{
    cut::{NOISE, PICTURE},
    desk::{Desk, P, assert_mentions},
    judge::{HEIGHT, WIDTH, difference, level},
};

const EVERY_VARIANT: &str = "clip,picture,sound,subtitled,frames";

/// An id, a media file and a span in milliseconds.
type Sketch<'a> = (&'a str, &'a str, Option<(i64, i64)>);

fn add_items(desk: &Desk, items: &[Sketch<'_>]) {
    let line = |&(id, media, span): &Sketch<'_>| {
        let (start, end) = span.map(|(start, end)| (start * 1_000_000, end * 1_000_000)).unzip();
        let item = json!({ "id": id, "question": "Why?", "options": ["So", "Thus"], "answer": ["A"],
            "media": media, "start_ns": start, "end_ns": end });
        item.to_string() + "\n"
    };
    desk.write("items.jsonl", items.iter().map(line).collect::<String>());
    desk.json(&["import", P, "items.jsonl", "--update"]);
}

/// Voices and covers are set in the window, so here they are put straight into the project's records.
pub fn set(desk: &Desk, kind: &str, having: &str, field: &str, value: Value) {
    let sql = "UPDATE record SET json = json_set(json, '$.' || ?, json(?)) WHERE kind = ? AND instr(json, ?)";
    let project = rusqlite::Connection::open(desk.path(P)).unwrap();
    assert_eq!(project.execute(sql, [field, &value.to_string(), kind, having]), Ok(1));
}

/// Five seconds, with a narrator from 1.5 to 2 s and a line of the work's own from 3 to 3.5 s.
fn narrated() -> Desk {
    let desk = Desk::new();
    desk.make(&format!("{PICTURE} {NOISE} -t 5 -vf scale=320:180 film.mp4"));
    desk.write(
        "film.srt",
        "1\n00:00:01,500 --> 00:00:02,000\nNote the light\n\n2\n00:00:03,000 --> 00:00:03,500\nMe & Zoë > you\n",
    );
    desk.json(&["transcript", "attach", P, "film.mp4", "film.srt"]);
    set(&desk, "cue", "Note the light", "voice", json!("narrator"));
    set(&desk, "cue", "Me &", "voice", json!("work"));
    desk
}

fn export(desk: &Desk, code: i32, flags: &[&str]) -> Value {
    desk.json_with_code(code, &[&["evidence", P, "out"], flags].concat())
}

fn names_in(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = desk.path(folder).read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn made_at(desk: &Desk, file: &str) -> SystemTime {
    desk.path(file).metadata().unwrap().modified().unwrap()
}

/// The top quarter less its last row, into which ffmpeg's chroma interpolation draws the colours below.
fn top(picture: &[u8]) -> &[u8] {
    &picture[..3 * WIDTH * (HEIGHT / 4 - 1)]
}

fn rest(picture: &[u8]) -> &[u8] {
    &picture[3 * WIDTH * HEIGHT / 4..]
}

#[test]
fn every_variant_is_covered_and_without_the_narrator() {
    let desk = narrated();
    add_items(&desk, &[("q1", "film.mp4", Some((1000, 4000)))]);
    set(&desk, "item", "q1", "covers", json!([{ "left": 0, "top": 0, "right": 10_000, "bottom": 2500 }]));
    let report = export(&desk, 0, &["--as", EVERY_VARIANT]);
    assert_eq!((&report["written"], &report["warnings"]), (&json!(5), &json!([])));
    assert_eq!(
        names_in(&desk, "out"),
        ["clip", "evidence-index.jsonl", "frames", "picture", "sound", "subtitled"]
    );

    let codecs =
        |file| Value::from_iter(desk.streams(file).iter().map(|stream| stream["codec_name"].clone()));
    assert_eq!(codecs("out/clip/q1.mp4"), json!(["h264", "aac"]));
    assert_eq!(codecs("out/picture/q1.mp4"), json!(["h264"]));
    assert_eq!(codecs("out/subtitled/q1.mp4"), json!(["h264"]));
    assert_eq!(codecs("out/sound/q1.wav"), json!(["pcm_s16le"]));

    let heard = desk.samples("film.mp4", "a");
    for file in ["out/clip/q1.mp4", "out/sound/q1.wav"] {
        let ours = desk.samples(file, "a");
        assert!(level(&ours, 0.5, 1.0) < -60.0, "{file}");
        assert!((level(&ours, 2.0, 2.5) - level(&heard, 3.0, 3.5)).abs() < 0.2, "{file}");
    }

    let source = desk.pictures("film.mp4", "v", 100);
    let is_frame = |picture: &[u8], number: usize| {
        assert!(top(picture).iter().all(|&level| level < 12), "frame {number} is not covered");
        difference(rest(picture), rest(&source[number])) < 2.5
    };
    for variant in ["clip", "picture", "subtitled"] {
        let ours = desk.pictures(&format!("out/{variant}/q1.mp4"), "v", 999);
        assert_eq!(ours.len(), 75);
        let altered: Vec<usize> = (25..100).filter(|&number| !is_frame(&ours[number - 25], number)).collect();
        assert_eq!(
            altered,
            if variant == "subtitled" { (75..88).collect() } else { Vec::new() },
            "{variant}"
        );
    }
    let assert_sampled = |numbers: &[usize]| {
        assert_eq!(names_in(&desk, "out/frames/q1").len(), numbers.len());
        for (picture, &number) in desk.pictures("out/frames/q1/%04d.jpg", "v", 9).iter().zip(numbers) {
            assert!(is_frame(picture, number), "frame {number}");
        }
    };
    assert_sampled(&[25, 35, 46, 56, 67, 77, 88, 99]);

    let rate = desk.json(&["frames", P, "--rate", "2", "--at-least", "3"]);
    assert_eq!(rate, json!({ "rate": 2.0, "at_least": 3 }));
    assert_mentions(&desk.refusal(&["frames", P, "--rate", "0"]), &["from 0.1 to 60"]);
    assert_eq!(export(&desk, 0, &["--as", EVERY_VARIANT])["written"], 1);
    assert_sampled(&[25, 37, 50, 62, 75, 87]);
}

#[test]
fn exporting_again_makes_only_what_is_missing_or_has_changed() {
    let desk = narrated();
    add_items(&desk, &[("a", "film.mp4", Some((0, 400))), ("b", "film.mp4", Some((3000, 3400)))]);
    let again = |written: usize| {
        let report = export(&desk, 0, &["--as", "clip,frames"]);
        assert_eq!([&report["written"], &report["up_to_date"]], [written, 4 - written]);
    };
    again(4);
    let untouched = made_at(&desk, "out/clip/a.mp4");
    set(&desk, "item", r#""id":"a""#, "stem", json!("Another question?"));
    again(0);

    // What a crash leaves: a file half made, a line half written, and a file not yet begun.
    desk.write("out/.clipwright-unfinished/new", "half");
    desk.write("out/evidence-index.jsonl", desk.read("out/evidence-index.jsonl") + r#"{"id":"b","vari"#);
    fs::remove_file(desk.path("out/clip/b.mp4")).unwrap();
    again(1);

    set(&desk, "cue", "Me &", "voice", json!("narrator"));
    again(1);
    assert!(level(&desk.samples("out/clip/b.mp4", "a"), 0.0, 0.4) < -90.0);
    add_items(&desk, &[("b", "film.mp4", Some((3000, 4400)))]);
    again(2);
    assert_eq!(names_in(&desk, "out/frames/b").len(), 8);
    assert_eq!(made_at(&desk, "out/clip/a.mp4"), untouched);
    assert_eq!(names_in(&desk, "out"), ["clip", "evidence-index.jsonl", "frames"]);

    let index = desk.read("out/evidence-index.jsonl");
    let lines: Vec<Value> = index.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 4);
    assert_eq!(
        json!([lines[1]["file"], lines[1]["first_frame"], lines[1]["last_frame"]]),
        json!(["clip/b.mp4", 75, 109])
    );
}

#[test]
fn other_peoples_files_stay_and_ids_stay_in_the_folder() {
    let desk = narrated();
    let span = Some((0, 200));
    add_items(&desk, &[("taken", "film.mp4", span), ("../../escaped", "film.mp4", span)]);
    desk.write("out/clip/taken.mp4", "mine");
    assert_mentions(&export(&desk, 1, &[])["failures"][0].to_string(), &["taken.mp4", "Move it away"]);
    assert_eq!(desk.read("out/clip/taken.mp4"), "mine");
    let names = names_in(&desk, "out/clip");
    assert!(names.len() == 2 && names[0].starts_with("______escaped~"), "{names:?}");
    assert_eq!(export(&desk, 0, &["--force", "--item", "taken"])["written"], 1);

    assert_mentions(&desk.refusal(&["evidence", P, "out", "--item", "nobody"]), &["nobody"]);
    assert_mentions(&desk.refusal(&["evidence", P, "film.srt"]), &["film.srt", "Choose a folder"]);
    desk.write("theirs/evidence-index.jsonl", "mine\n");
    assert_mentions(&desk.refusal(&["evidence", P, "theirs"]), &["evidence-index.jsonl"]);
    assert_eq!(desk.read("theirs/evidence-index.jsonl"), "mine\n");
}

#[test]
fn stills_and_sound_go_out_as_they_can_and_a_bad_item_costs_only_itself() {
    let desk = narrated();
    desk.make(&format!("{PICTURE} -frames:v 1 still.png"));
    desk.make(&format!("{NOISE} -t 2 talk.flac"));
    desk.make(&format!("{PICTURE} -t 1 swapped.mp4"));
    desk.json(&["media", "add", P, "talk.flac", "swapped.mp4"]);
    desk.json(&["narrator", P, "talk.flac", "--none"]);
    add_items(
        &desk,
        &[
            ("still", "still.png", None),
            ("talk", "talk.flac", Some((500, 2000))),
            ("late", "film.mp4", Some((6000, 7000))),
            ("lost", "lost.mp4", None),
            ("swapped", "swapped.mp4", None),
        ],
    );
    desk.make(&format!("-y {PICTURE} -t 2 swapped.mp4"));
    set(
        &desk,
        "item",
        r#""id":"still""#,
        "covers",
        json!([{ "left": 0, "top": 0, "right": 10_000, "bottom": 2500 }]),
    );

    let report = export(&desk, 1, &["--as", "clip,picture,sound"]);
    assert_mentions(
        &report["failures"].to_string(),
        &["Item late", "lost.mp4", "not the file that was added"],
    );
    assert_eq!(report["failures"].as_array().unwrap().len(), 3);
    assert_mentions(&report["warnings"].to_string(), &["has no picture", "has no sound"]);
    assert_eq!(names_in(&desk, "out/clip"), ["still.png", "talk.wav"]);
    assert_eq!(desk.streams("out/sound/talk.wav")[0]["duration_ts"], 72_000);
    let picture = &desk.pictures("out/picture/still.png", "v", 1)[0];
    assert!(top(picture).iter().all(|&level| level < 12) && rest(picture).iter().any(|&level| level > 50));
}
