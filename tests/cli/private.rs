//! What must not leave with an export or a packet.

use std::{collections::BTreeSet, fs};

use serde_json::{Value, json};

use crate::{
    desk::{Desk, P, assert_mentions},
    export::{FORMATS, contents, rows},
};

const PHOTO: &str = "-f lavfi -i testsrc=size=64x64 -frames:v 1";
const WORK: &str = "work/w.clipwright";

/// A project in a folder of its own, with a benchmark that names a photo which is in neither's folder.
fn desk_naming(path: &str) -> Desk {
    let desk = Desk::new();
    for folder in ["private", "work", "theirs"] {
        fs::create_dir(desk.path(folder)).unwrap();
    }
    desk.make(&format!("{PHOTO} private/photo.png"));
    std::os::unix::fs::symlink(desk.path("private/photo.png"), desk.path("theirs/link.png")).unwrap();
    desk.write("theirs/b.csv", format!("id,question,A,B,answer,media\n1,Why?,x,y,A,{path}\n"));
    desk.json(&["new", WORK]);
    desk.json(&["import", WORK, "theirs/b.csv"]);
    desk
}

#[test]
fn media_outside_the_benchmarks_folder_leaves_only_with_a_yes() {
    for path in ["../private/photo.png", "link.png"] {
        let desk = desk_naming(path);
        for command in [
            &["export", WORK, "out", "--format", "jsonl"][..],
            &["export", WORK, "out", "--format", "vlmevalkit", "--as-is"],
            &["evidence", WORK, "out", "--as-is"],
            &["packet", WORK, "out", "--for", "Ann"],
            &["packet", WORK, "out", "--for", "Ann", "--media", "full"],
        ] {
            assert_mentions(&desk.refusal(command), &["private", "Allow that folder"]);
            assert!(!desk.path("out").exists() || contents(&desk.path("out")).is_empty(), "{command:?}");
        }
        assert_mentions(
            &desk.refusal(&["waive", WORK, "1", "media-outside", "--reason", "Fine"]),
            &["cannot be waived"],
        );
        assert_eq!(desk.json_with_code(1, &["media", "allow", WORK])[0]["files"], 1);

        assert_eq!(desk.json(&["media", "allow", WORK, "private"])["allowed"], 1);
        desk.make(&format!("{PHOTO} -vf negate private/later.png"));
        desk.write("theirs/b.csv", "id,question,A,B,answer,media\n2,How?,x,y,A,../private/later.png\n");
        desk.json(&["import", WORK, "theirs/b.csv"]);
        assert_eq!(desk.json(&["export", WORK, "allowed", "--format", "inspect"])["items"], 2);
    }
}

#[test]
fn a_yes_belongs_to_the_person_and_not_to_the_project_file() {
    let desk = desk_naming("../private/photo.png");
    desk.json(&["media", "add", WORK, "private/photo.png"]);
    fs::rename(desk.path(WORK), desk.path("work/renamed.clipwright")).unwrap();
    assert_eq!(desk.json(&["ready", "work/renamed.clipwright"])["ready"], 1);

    let stranger = Desk::new();
    fs::copy(desk.path("work/renamed.clipwright"), stranger.path("sent.clipwright")).unwrap();
    assert_eq!(
        stranger.json_with_code(1, &["ready", "sent.clipwright"])["blocked"][0]["code"],
        "media-outside"
    );
}

#[test]
fn media_in_the_benchmarks_own_folder_needs_no_yes() {
    let desk = desk_naming("own.png");
    desk.make(&format!("{PHOTO} theirs/own.png"));
    desk.json(&["import", WORK, "theirs/b.csv"]);
    assert_eq!(desk.json(&["ready", WORK, "--format", "inspect"])["ready"], 1);
}

#[test]
fn no_export_holds_an_absolute_path() {
    let desk = Desk::new();
    desk.make(&format!("{PHOTO} photo.png"));
    let home = desk.path("").to_str().unwrap().to_owned();
    let item = |id: u32, media: &str| {
        json!({ "id": id, "question": "Why?", "options": ["x", "y"], "answer": "A", "media": media,
            "frames": ["/home/ann/frames/1.jpg"], "cache": r"C:\Users\ann\cache" })
    };
    let items = [item(1, &format!("{home}photo.png")), item(2, "/home/ann/films/gone.mp4")];
    desk.write("in.jsonl", format!("{}\n{}\n", items[0], items[1]));
    desk.json(&["import", P, "in.jsonl"]);
    for format in FORMATS.into_iter().filter(|format| *format != "xlsx") {
        let original: &[&str] = if format == "csv" { &["--evidence", "original"] } else { &[] };
        desk.json(&[&["export", P, &format!("{format}/"), "--format", format, "--as-is"], original].concat());
        for (name, bytes) in contents(&desk.path(format)) {
            let text = String::from_utf8_lossy(&bytes);
            assert!(
                [&home, "ann/", "ann\\"].iter().all(|private| !text.contains(private)),
                "{format}/{name}: {text}"
            );
        }
    }
}

#[test]
fn the_preview_names_every_column_and_an_imported_one_can_stay_home() {
    let desk = Desk::new();
    desk.write("in.csv", "id,question,A,B,answer,category,email,film\n1,Why?,x,y,A,light,a@example.org,M\n");
    desk.json(&["import", P, "in.csv"]);
    for format in ["jsonl", "csv", "shotbench", "vlmevalkit", "lmms-eval", "huggingface"] {
        let command = ["export", P, &format!("{format}/"), "--format", format, "--without-column", "email"];
        let listed: BTreeSet<String> =
            serde_json::from_value(desk.json(&[&command[..], &["--dry-run"]].concat())["columns"].take())
                .unwrap();
        let first =
            desk.read(desk.json(&command)["file"].as_str().unwrap()).lines().next().unwrap().to_owned();
        let written: BTreeSet<String> = match serde_json::from_str::<Value>(&first) {
            Ok(row) => row.as_object().unwrap().keys().cloned().collect(),
            Err(_) => first.split([',', '\t']).map(String::from).collect(),
        };
        assert!(
            listed == written && listed.contains("film") && !listed.contains("email"),
            "{format}: {listed:?} {written:?}"
        );
    }
    assert_mentions(
        &desk.refusal(&["export", P, "x", "--format", "csv", "--without-column", "e-mail"]),
        &["“e-mail”"],
    );
    desk.json(&["export", P, "all.jsonl", "--format", "jsonl"]);
    assert_eq!(rows(&desk, "all.jsonl")[0]["email"], "a@example.org");
}

#[test]
fn label_studio_tasks_are_the_same_whatever_the_key() {
    let tasks = |answer: &str, strategies: Value| {
        let desk = Desk::new();
        let item = json!({ "id": 1, "question": "Why?", "options": ["x", "y"], "answer": answer,
            "strategies": strategies, "explanation": format!("It is {answer}") });
        desk.write("in.jsonl", item.to_string());
        desk.json(&["import", P, "in.jsonl"]);
        desk.json(&["export", P, "out", "--format", "label-studio"]);
        desk.read("out/tasks.json")
    };
    assert_eq!(tasks("A", json!([null, "scope_error"])), tasks("B", json!(["scope_error", null])));
}

#[test]
fn a_packet_for_rating_holds_no_note_narration_or_path() {
    let desk = Desk::new();
    fs::create_dir(desk.path("hidden-folder")).unwrap();
    desk.make("-f lavfi -i testsrc=size=64x64:rate=10 -f lavfi -i sine -t 4 hidden-folder/Famous-Film.mp4");
    desk.json(&["media", "add", P, "hidden-folder/Famous-Film.mp4"]);
    desk.write("words.srt", "1\n00:00:00,500 --> 00:00:01,000\nhidden narration\n");
    desk.json(&["transcript", "attach", P, "Famous-Film.mp4", "words.srt"]);
    for (note, option) in [("hidden deleted note", "hidden old option"), ("hidden note", "y")] {
        let item = json!({
            "id": "1", "question": "Why?", "options": ["x", option], "answer": ["A"], "notes": note, "tags": ["hidden tag"],
            "explanation": "hidden column", "media": "hidden-folder/Famous-Film.mp4", "start_ns": 0, "end_ns": 3_000_000_000u64,
        });
        desk.write("hidden-name.jsonl", item.to_string());
        desk.json(&["import", P, "hidden-name.jsonl", "--update"]);
    }
    let vetted = rusqlite::Connection::open(desk.path(P)).unwrap();
    let reason =
        "INSERT INTO change SELECT record, 'vetting_reason', operation, '\"hidden reason\"', x'', NULL
                  FROM change WHERE field = 'location' LIMIT 1";
    assert_eq!(vetted.execute(reason, []).unwrap(), 1);
    let holds = |bytes: &[u8], text: &str| bytes.windows(text.len()).any(|part| part == text.as_bytes());
    let home = desk.path("").to_string_lossy().into_owned();
    let own = fs::read(desk.path(P)).unwrap();
    for secret in ["deleted note", "old option", "note", "tag", "column", "narration", "reason"] {
        assert!(holds(&own, &format!("hidden {secret}")), "{secret}");
    }

    for media in ["evidence", "full", "none"] {
        let made = desk.json(&["packet", P, media, "--for", "Ann", "--media", media]);
        assert_mentions(&made["warnings"].to_string(), &["without sound"]);
        for (name, bytes) in contents(&desk.path(media)) {
            assert!(!holds(&bytes, "hidden") && !holds(&bytes, &home), "{name:?} with {media}");
            assert!(media != "evidence" || !holds(&bytes, "Famous-Film"), "{name:?}");
        }
    }
    let clip = fs::read_dir(desk.path("evidence/evidence")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(desk.json(&["media", "info", clip.to_str().unwrap()])["has_sound"], false);
}

#[test]
fn media_that_is_handed_on_gets_a_name_that_windows_allows() {
    let desk = Desk::new();
    desk.make(&format!("{PHOTO} why?.png"));
    desk.write("b.csv", "id,question,A,B,C,D,answer,media\n1,Why?,w,x,y,z,A,why?.png\n");
    desk.json(&["import", P, "b.csv"]);
    desk.json(&["packet", P, "packet", "--for", "Ann", "--media", "full"]);
    assert!(desk.path("packet/media/0/why_.png").is_file());
    desk.json(&["export", P, "out/", "--format", "shotbench", "--as-is"]);
    let files = format!("{:?}", contents(&desk.path("out")).keys());
    assert!(files.contains(".png") && !files.contains('?'), "{files}");
}
