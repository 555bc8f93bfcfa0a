use std::{collections::BTreeMap, fs, path::Path};

use serde_json::{Value, json};

use crate::{
    desk::{Desk, P, assert_mentions},
    import::counts,
};

pub const FORMATS: [&str; 11] = [
    "jsonl",
    "csv",
    "xlsx",
    "shotbench",
    "worldsense",
    "vlmevalkit",
    "lmms-eval",
    "inspect",
    "huggingface",
    "label-studio",
    "elan",
];
const SMALL: &str = "id,question,A,B,C,answer,category\n1,Why?,x,x,007,A,light\n2,How?,x,y,z,\"A,C\",lens\n";

fn desk_with(table: &str) -> Desk {
    let desk = Desk::new();
    desk.write("in.csv", table);
    desk.json(&["import", P, "in.csv"]);
    desk
}

/// Every file in a folder, at any depth.
pub fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match entry.path().is_dir() {
            true => found.extend(
                contents(&entry.path()).into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)),
            ),
            false => found.extend([(name, fs::read(entry.path()).unwrap())]),
        }
    }
    found
}

pub fn rows(desk: &Desk, file: &str) -> Vec<Value> {
    desk.read(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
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

#[test]
fn one_project_and_seed_give_the_same_bytes_and_keep_private_text_home() {
    let desk = desk_with(
        "id,question,A,B,answer,media,notes,narration,video_caption,reviewer name\n1,Why?,x,y,A,a.mp4,secret,secret,secret,secret\n",
    );
    for format in FORMATS {
        let [first, second] = ["a", "b"].map(|name| {
            let folder = format!("{format}-{name}/");
            desk.json(&[
                "export",
                P,
                &folder,
                "--format",
                format,
                "--seed",
                "3",
                "--circular",
                "--irrelevant-option",
                "--as-is",
            ]);
            contents(&desk.path(&folder))
        });
        assert!(first == second && first.contains_key("README.md"), "{format}: {:?}", first.keys());
        assert!(first.values().all(|bytes| !String::from_utf8_lossy(bytes).contains("secret")), "{format}");
    }
    desk.json(&["export", P, "all", "--format", "jsonl", "--with-notes", "--with-captions", "--with-names"]);
    assert_eq!(desk.read("all").matches("secret").count(), 4);
}

#[test]
fn vlmevalkit_keeps_the_option_none_and_gets_a_new_name_for_a_new_table() {
    let desk = desk_with("id,question,A,B,answer\n1,Why?,None,N/A,A\n");
    let export = || {
        let report = desk.json(&["export", P, "out", "--format", "vlmevalkit", "--force"]);
        report["file"].as_str().unwrap().to_owned()
    };
    let first = export();
    assert_mentions(&desk.read(&first), &["\t\"None \"\t\"N/A \"\tA"]);
    assert_mentions(&desk.read("out/README.md"), &["FORCE_LOCAL=1 python"]);
    assert_eq!(export(), first);
    desk.write("in.csv", "id,question,A,B,answer\n1,Why?,None,N/A,B\n");
    desk.json(&["import", P, "in.csv", "--update"]);
    assert!(export() != first && !desk.path(&first).exists());
}

#[test]
fn the_task_for_lmms_eval_leaves_room_to_reason() {
    let desk = desk_with("id,question,A,B,answer\n1,Why?,x,y,A\n");
    desk.json(&["export", P, "out", "--format", "lmms-eval"]);
    assert_mentions(&desk.read("out/clipwright_p.yaml"), &["max_new_tokens: 8192\n"]);
}

#[test]
fn what_a_format_cannot_hold_is_said_before_anything_is_written() {
    let desk = desk_with(SMALL);
    let preview = desk.json(&["export", P, "out.tsv", "--format", "vlmevalkit", "--dry-run"]);
    assert_mentions(&preview["warnings"].to_string(), &["1 item: left out, as multi-select"]);
    assert_mentions(&preview["blocked"].to_string(), &["would-be-garbled", "“007”"]);
    assert!(
        preview["faults"].as_array().unwrap().iter().any(|fault| fault["rule"] == "duplicate-options"),
        "{preview}"
    );
    assert!(!desk.path("out.tsv").exists() && desk.own_releases() == 0);

    assert_mentions(
        &desk.refusal(&["export", P, "out", "--format", "vlmevalkit", "--evidence", "sound"]),
        &["frames, none"],
    );
    assert_mentions(
        &desk.refusal(&["export", P, "out", "--format", "csv", "--accepted-only"]),
        &["2 items: left out, as not accepted"],
    );
}

#[test]
fn a_folder_is_replaced_only_when_asked_and_what_people_put_there_stays() {
    let desk = desk_with(&SMALL.replace("x,x", "w,x"));
    desk.json(&["export", P, "out", "--format", "lmms-eval"]);
    desk.write("out/logs/run.txt", "mine");
    assert_mentions(&desk.refusal(&["export", P, "out", "--format", "inspect"]), &["out", "--force"]);
    desk.json(&["export", P, "out", "--format", "inspect", "--force"]);
    let names: Vec<_> = contents(&desk.path("out")).into_keys().collect();
    assert_eq!(names, [".clipwright-export", "README.md", "logs/run.txt", "samples.jsonl", "task.py"]);

    desk.json(&["export", P, "b.csv", "--format", "csv"]);
    desk.write("b.csv.README.md", desk.read("b.csv.README.md") + "My own words.\n");
    let before = desk.read("b.csv");
    assert_mentions(
        &desk.refusal(&["export", P, "b.csv", "--format", "csv", "--force", "--category", "lens"]),
        &["b.csv.README.md"],
    );
    assert_eq!(desk.read("b.csv"), before);
}

fn desk_with_film() -> Desk {
    let desk = Desk::new();
    desk.write("film.mp4", include_bytes!("../../assets/demo/demo.mp4"));
    desk.json(&["media", "add", P, "film.mp4"]);
    desk.json(&["narrator", P, "--none"]);
    let table = "id,question,A,B,answer,media,start_s,end_s\n1,Why?,x,y,A,film.mp4,1,2.5\n2,How?,x,y,B,film.mp4,1,2.5\n";
    desk.write("in.csv", table);
    desk.json(&["import", P, "in.csv"]);
    desk
}

#[test]
fn evidence_goes_with_the_export_and_is_recognised_when_it_comes_back() {
    let desk = desk_with_film();
    desk.json(&["export", P, "task", "--format", "lmms-eval"]);
    let clips: Vec<_> = rows(&desk, "task/questions.jsonl")
        .iter()
        .map(|row| format!("task/{}", row["media"].as_str().unwrap()))
        .collect();
    assert_eq!(
        (&clips[0], &desk.json(&["media", "info", &clips[0]])["duration_ms"]),
        (&clips[1], &json!(1500))
    );

    desk.json(&["export", P, "sound.jsonl", "--format", "jsonl", "--evidence", "sound"]);
    let row = rows(&desk, "sound.jsonl").remove(0);
    assert!(
        fs::read(desk.path(row["media"].as_str().unwrap())).unwrap().starts_with(b"RIFF")
            && row["start_ns"].is_null()
    );

    desk.json(&["export", P, "kit.tsv", "--format", "vlmevalkit"]);
    for out in ["task", "kit.tsv"] {
        assert_eq!(counts(desk.json(&["import", P, out])), [0, 0, 2], "{out}");
    }
    assert!(!desk.path("p media").exists(), "pictures that no item needs are not unpacked");
    let colleague = Desk::new();
    colleague.json(&["import", P, desk.path("kit.tsv").to_str().unwrap()]);
    let frames = contents(&colleague.path("p media"));
    assert!(
        frames.len() == 8 && frames.values().all(|frame| frame.starts_with(b"\xff\xd8")),
        "{:?}",
        frames.keys()
    );
}

#[test]
fn an_export_that_fails_half_way_leaves_nothing() {
    let desk = desk_with_film();
    desk.write("torn.mkv", "no video");
    desk.write("more.csv", "id,question,A,B,answer,media\n3,Who?,x,y,A,torn.mkv\n");
    desk.json(&["import", P, "more.csv"]);
    fs::create_dir(desk.path("to")).unwrap();
    for (out, format) in [("to/out", "huggingface"), ("to/out.tsv", "shotbench")] {
        assert_mentions(
            &desk.refusal(&["export", P, out, "--format", format]),
            &["torn.mkv", "--ready-only"],
        );
        assert_eq!(fs::read_dir(desk.path("to")).unwrap().count(), 0);
    }
    assert_mentions(
        &desk.refusal(&["export", P, "film.mp4", "--format", "csv", "--force"]),
        &["would be lost"],
    );
}
