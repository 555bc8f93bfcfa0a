use std::fs;

use serde_json::{Value, json};

use crate::desk::{Desk, P, assert_mentions};

const FILM: &[u8] = include_bytes!("../../assets/demo/demo.mp4");
const STILL: &[u8] = include_bytes!("../../src-tauri/icons/icon.png");

fn counts(report: &Value) -> [u64; 3] {
    ["added", "relinked", "already_there"].map(|name| report[name].as_u64().unwrap())
}

#[test]
fn a_folder_is_added_although_one_file_is_broken() {
    let desk = Desk::new();
    desk.write("footage/a film! 'é' #1.MP4", FILM);
    desk.write("footage/deeper/still.png", STILL);
    desk.write("footage/deeper/the same film.mp4", FILM);
    desk.write("footage/broken.mp4", "This is no film.");
    desk.write("footage/notes.txt", "Passed over.");
    let report = desk.json_with_code(1, &["media", "add", P, "footage"]);
    assert_eq!(counts(&report), [2, 0, 1]);
    assert!(
        matches!(&report["failures"].as_array().unwrap()[..], [one] if one.as_str().unwrap().contains("broken.mp4"))
    );
    assert_eq!(desk.json(&["undo", P])["label"], "Add 2 media files");
    assert_mentions(&desk.refusal(&["media", "add", P, "footage/broken.mp4"]), &["broken.mp4"]);
}

#[test]
fn moved_media_is_recognised_by_its_content() {
    let desk = Desk::new();
    desk.write("old/film.mp4", FILM);
    let first = desk.json(&["media", "add", P, "old"]);
    fs::rename(desk.path("old/film.mp4"), desk.path("renamed.mp4")).unwrap();
    let second = desk.json(&["media", "add", P, "renamed.mp4"]);
    assert_eq!((counts(&second), &second["sources"]), ([0, 1, 0], &first["sources"]));
}

#[test]
fn a_project_and_its_media_can_move_together() {
    let desk = Desk::new();
    desk.write("here/media/film.mp4", FILM);
    desk.json(&["new", "here/p.clipwright"]);
    desk.json(&["media", "add", "here/p.clipwright", "here/media"]);
    fs::rename(desk.path("here"), desk.path("there")).unwrap();
    assert_eq!(counts(&desk.json(&["media", "add", "there/p.clipwright", "there/media"])), [0, 0, 1]);
}

#[test]
fn a_benchmarks_missing_pictures_are_found_in_a_folder() {
    let desk = Desk::new();
    desk.write("bench.csv", "id,path,question,A,B,answer\n1,image/one.png,Why?,x,y,A\n");
    assert_eq!(desk.json(&["import", P, "bench.csv"])["missing_media"], json!(1));
    desk.write("download/image/one.png", STILL);
    assert_eq!(counts(&desk.json(&["media", "add", P, "download"])), [0, 1, 0]);
    assert_eq!(desk.json(&["import", P, "bench.csv"])["unchanged"], json!(1));
}

#[test]
fn attaching_a_transcript_adds_its_media_unless_the_transcript_is_bad() {
    let desk = Desk::new();
    desk.write("film.mp4", FILM);
    desk.write("bad.srt", "No times here.");
    desk.write("good.srt", "1\n00:00:01,000 --> 00:00:02,000\nHello\n");
    assert_mentions(
        &desk.refusal(&["transcript", "attach", P, "film.mp4", "bad.srt"]),
        &["bad.srt", "SRT or WebVTT"],
    );
    for _ in 0..2 {
        assert_eq!(desk.json(&["transcript", "attach", P, "film.mp4", "good.srt"])["cues"], json!(1));
    }
    let log = desk.json(&["log", P]);
    let labels: Vec<_> = log.as_array().unwrap().iter().map(|entry| entry["label"].clone()).collect();
    assert_eq!(labels, ["Attach good.srt", "Add film.mp4"]);
}

#[test]
fn relinking_takes_files_by_content_and_notices_an_impostor() {
    let desk = Desk::new();
    desk.write("old/film.mp4", FILM);
    desk.write("old/still.png", STILL);
    desk.json(&["media", "add", P, "old"]);
    fs::remove_dir_all(desk.path("old")).unwrap();
    desk.write("new/renamed.mp4", FILM);
    desk.write("new/still.png", [STILL, b"other"].concat());
    let report = desk.json(&["media", "relink", P, "new"]);
    assert_eq!((&report["relinked"], &report["still_missing"]), (&json!(1), &json!(1)));
    assert_mentions(report["warnings"][0].as_str().unwrap(), &["still.png", "other content"]);
}
