//! What blocks an item, and the ways on.

use std::fs;

use serde_json::{Value, json};

use crate::{
    cut::{NOISE, PICTURE},
    desk::{Desk, P, assert_mentions},
    evidence::set,
    export::{FORMATS, rows},
};

const HEADER: &str = "id,question,A,B,answer,media,start_s,end_s,needs\n";
const CUES: &str =
    "1\n00:00:01,000 --> 00:00:04,000\nNote the light\n\n2\n00:00:15,000 --> 00:00:16,000\nHello\n";

impl Desk {
    fn import_rows(&self, rows: &str) {
        self.write("rows.csv", format!("{HEADER}{rows}"));
        self.json(&["import", P, "rows.csv", "--update"]);
    }

    /// Each blocked item's id with its code.
    fn blocked(&self, flags: &[&str]) -> Vec<String> {
        let output = self.run(&[&["ready", P, "--json"], flags].concat());
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let lines = report["blocked"].as_array().unwrap();
        assert_eq!(output.status.code(), Some(i32::from(!lines.is_empty())));
        lines
            .iter()
            .map(|line| format!("{} {}", line["item"].as_str().unwrap(), line["code"].as_str().unwrap()))
            .collect()
    }

    /// Everything that takes items out of the project refuses them, and leaves nothing.
    #[track_caller]
    fn assert_stopped(&self, code: &str) {
        assert_mentions(
            &self.refusal(&["export", P, "stopped", "--format", "jsonl"]),
            &[code, "--ready-only"],
        );
        assert_mentions(&self.refusal(&["release", "freeze", P]), &[code]);
        assert!(!self.path("stopped").exists());
    }
}

/// Twenty seconds, with items on 0:01 to 0:05 and on 0:14 to 0:17.
fn essay() -> Desk {
    let desk = Desk::new();
    desk.make(&format!("{PICTURE} {NOISE} -t 20 -preset ultrafast essay.mp4"));
    desk.json(&["media", "add", P, "essay.mp4"]);
    desk.import_rows("1,Why?,x,y,A,essay.mp4,1,5,\n2,How?,x,y,B,essay.mp4,14,17,\n");
    desk
}

fn marked_essay() -> Desk {
    let desk = essay();
    desk.write("essay.srt", CUES);
    desk.json(&["transcript", "attach", P, "essay.mp4", "essay.srt"]);
    desk.json(&["transcript", "mark", P, "essay.mp4", "narrator", "--from", "0", "--to", "5"]);
    desk.json(&["transcript", "mark", P, "essay.mp4", "work", "--from", "14", "--to", "17"]);
    desk
}

#[test]
fn an_essay_goes_out_only_once_someone_has_settled_who_speaks() {
    let desk = essay();
    assert_eq!(desk.blocked(&[]), ["1 no-transcript", "2 no-transcript"]);
    desk.assert_stopped("no-transcript");
    assert_mentions(&desk.refusal(&["evidence", P, "clips"]), &["Item 1", "no transcript"]);

    desk.write("essay.txt", "Note the light.\nHello.\n");
    desk.json(&["transcript", "attach", P, "essay.mp4", "essay.txt"]);
    desk.json(&["transcript", "mark", P, "essay.mp4", "narrator", "--all"]);
    assert_eq!(desk.blocked(&[]), ["1 guessed-times", "2 guessed-times"]);

    desk.write("essay.srt", CUES);
    desk.json(&["transcript", "attach", P, "essay.mp4", "essay.srt"]);
    desk.json(&["transcript", "mark", P, "essay.mp4", "none", "--all"]);
    desk.json(&["transcript", "mark", P, "essay.mp4", "narrator", "--from", "0", "--to", "5"]);
    assert_eq!(desk.blocked(&[]), ["2 unmarked-cues"]);
    assert_eq!(desk.json_with_code(1, &["evidence", P, "clips"])["written"], 1);
    assert!(desk.path("clips/clip/1.mp4").exists() && !desk.path("clips/clip/2.mp4").exists());

    desk.json(&["transcript", "mark", P, "essay.mp4", "work", "--from", "14", "--to", "17"]);
    assert_eq!(desk.json(&["ready", P])["ready"], 2);

    let silent = essay();
    silent.json(&["narrator", P, "--none"]);
    assert!(silent.blocked(&[]).is_empty());
}

#[test]
fn a_check_error_stops_every_format_until_it_is_left_out_waived_set_aside_or_taken_as_it_is() {
    let desk = Desk::new();
    desk.import_rows("1,Why?,Close-up,A close up.,A,,,,\n2,How?,x,y,B,,,,\n");
    assert_eq!(desk.blocked(&[]), ["1 duplicate-options"]);
    for format in FORMATS {
        assert_mentions(&desk.refusal(&["export", P, "out/", "--format", format]), &["Duplicate options"]);
    }
    assert!(!desk.path("out").exists() && desk.own_releases() == 0);
    let preview = desk.json(&["export", P, "out", "--format", "jsonl", "--dry-run"]);
    assert_eq!([&preview["is_stopped"], &preview["blind"]["items"]], [&json!(true), &json!(1)]);

    let export = |flags: &[&str]| {
        let report = desk.json(&[&["export", P, "out", "--format", "jsonl", "--force"], flags].concat());
        (report["items"].as_u64().unwrap(), desk.read("out.README.md"))
    };
    let (items, card) = export(&["--ready-only"]);
    assert!(
        items == 1 && card.contains("Left out as blocked: 1 item") && card.contains("| **all** | 1 |"),
        "{card}"
    );
    let (items, card) = export(&["--as-is"]);
    assert!(
        items == 2 && card.contains("Exported as is") && card.contains("| Duplicate options | 1 |"),
        "{card}"
    );

    desk.json(&["set-aside", P, "1"]);
    assert_eq!((export(&[]).0, desk.blocked(&[]).len()), (1, 0));
    desk.json(&["undo", P]);
    desk.json(&["waive", P, "1", "--reason", "The spelling is the question"]);
    let (items, card) = export(&[]);
    assert!(items == 2 && card.contains("| waived |") && !card.contains("as is"), "{card}");
    desk.json(&["waive", P, "1", "--revoke"]);
    desk.assert_stopped("duplicate-options");
}

#[test]
fn once_a_project_uses_review_only_accepted_items_are_ready() {
    let desk = Desk::new();
    desk.import_rows("1,Why?,x,y,A,,,,\n2,How?,x,y,B,,,,\n3,Who?,x,y,B,,,,\n");
    desk.json(&["review", "mark", P, "rejected", "3"]);
    assert!(desk.blocked(&[]).is_empty());
    desk.json(&["review", "mark", P, "accepted", "1"]);
    assert_eq!(desk.blocked(&[]), ["2 not-accepted"]);
    desk.assert_stopped("not-accepted");
    desk.json(&["review", "mark", P, "accepted", "2"]);
    desk.import_rows("1,Why so?,x,y,A,,,,\n");
    assert_eq!(desk.blocked(&[]), ["1 not-accepted"]);
}

#[test]
fn a_conflict_or_a_rejected_source_blocks() {
    let desk = marked_essay();
    desk.json(&["copy", P, "other.clipwright"]);
    desk.import_rows("1,Mine?,x,y,A,essay.mp4,1,5,\n");
    desk.write("theirs.csv", format!("{HEADER}1,Theirs?,x,y,A,essay.mp4,1,5,\n"));
    desk.json(&["import", "other.clipwright", "theirs.csv", "--update", "--author", "Them"]);
    desk.json_with_code(1, &["merge", P, "other.clipwright"]);
    assert_eq!(desk.blocked(&[]), ["1 conflict"]);
    desk.json(&["conflicts", P, "--prefer", "Them"]);
    assert!(desk.blocked(&[]).is_empty());
    set(&desk, "source", "essay.mp4", "vetting", json!("rejected"));
    assert_eq!(desk.blocked(&[]), ["1 source-rejected", "2 source-rejected"]);
}

#[test]
fn an_item_that_needs_sound_is_blocked_where_most_of_it_is_silenced() {
    let desk = marked_essay();
    desk.import_rows("1,Why?,x,y,A,essay.mp4,1,5,both\n2,How?,x,y,B,essay.mp4,3,12,sound\n3,Who?,x,y,A,essay.mp4,1,5,picture\n");
    assert_eq!(desk.blocked(&[]), ["1 sound-silenced"]);
}

#[test]
fn a_harness_needs_the_media_and_a_table_may_name_a_benchmarks() {
    let desk = marked_essay();
    desk.import_rows("3,Who?,x,y,A,absent/a.mp4,,,\n4,When?,x,y,A,absent/b.mp4,1,2,\n");
    for format in ["lmms-eval", "inspect", "vlmevalkit", "huggingface"] {
        assert_eq!(desk.blocked(&["--format", format]), ["3 media-missing", "4 media-missing"]);
        assert_mentions(&desk.refusal(&["export", P, "out", "--format", format]), &["media-missing"]);
    }
    desk.json(&["export", P, "out.jsonl", "--format", "jsonl"]);
    assert_eq!(rows(&desk, "out.jsonl")[2]["media"], "absent/a.mp4");

    fs::remove_file(desk.path("essay.mp4")).unwrap();
    assert_eq!(desk.blocked(&[]), ["1 media-missing", "2 media-missing"]);
}

#[test]
fn whole_files_of_a_benchmark_go_as_they_came_but_a_span_of_one_needs_settling() {
    let desk = Desk::new();
    desk.make(&format!("{PICTURE} {NOISE} -t 3 -preset ultrafast theirs.mp4"));
    desk.import_rows(
        "1,Why?,x,y,A,theirs.mp4,,,\n2,How?,x,y,B,theirs.mp4,1,2,\n3,Who?,x,y,B,theirs.mp4,1,9,\n",
    );
    assert_eq!(desk.blocked(&[]), ["2 no-transcript", "3 cannot-cut", "3 no-transcript"]);
    assert_mentions(&desk.refusal(&["waive", P, "3", "--reason", "Never mind"]), &["cannot be waived"]);
    assert_mentions(&desk.refusal(&["export", P, "out", "--format", "inspect", "--as-is"]), &["cannot-cut"]);
    desk.json(&["export", P, "out.jsonl", "--format", "jsonl", "--ready-only"]);
    let copy = desk.path(rows(&desk, "out.jsonl")[0]["media"].as_str().unwrap());
    assert!(fs::read(copy).unwrap() == fs::read(desk.path("theirs.mp4")).unwrap());
    assert_mentions(&desk.read("out.jsonl.README.md"), &["Not checked for narration", "1 item"]);
}

#[test]
fn one_bad_clip_costs_only_itself() {
    let desk = marked_essay();
    desk.write("torn.mkv", "no video");
    desk.import_rows("3,Who?,x,y,A,torn.mkv,,,\n");
    assert_eq!(desk.blocked(&[]), ["3 cannot-cut"]);
    fs::create_dir(desk.path("to")).unwrap();
    assert_mentions(
        &desk.refusal(&["export", P, "to/out", "--format", "huggingface"]),
        &["cannot-cut", "torn.mkv"],
    );
    assert_eq!(fs::read_dir(desk.path("to")).unwrap().count(), 0);

    // What the next export takes from the cache, it does not cut again.
    let kept: Vec<_> = fs::read_dir(desk.path(".cache/clipwright/unexported"))
        .unwrap()
        .map(|kept| kept.unwrap().path())
        .collect();
    assert_eq!(kept.len(), 2);
    kept.iter().for_each(|holder| fs::write(holder.join("piece.mp4"), "as it was kept").unwrap());
    assert_eq!(desk.json(&["export", P, "to/out", "--format", "huggingface", "--ready-only"])["items"], 2);
    for row in rows(&desk, "to/out/metadata.jsonl") {
        assert_eq!(desk.read(&format!("to/out/{}", row["file_name"].as_str().unwrap())), "as it was kept");
    }
}

#[test]
fn what_a_harness_would_garble_is_blocked_and_what_it_cannot_score_is_left_out() {
    let desk = Desk::new();
    desk.write(
        "in.csv",
        "id,question,A,B,C,answer\n1,Why?,x,y,007,A\n2,How?,x,y,z,\"A,C\"\n3,Who?,x,y,z,B\n",
    );
    desk.json(&["import", P, "in.csv"]);
    assert_eq!(desk.blocked(&["--format", "vlmevalkit"]), ["1 would-be-garbled"]);
    for (flags, items) in [(&[][..], 2), (&["--as-is"], 3)] {
        let command = [&["export", P, "out.tsv", "--format", "shotbench", "--force"], flags].concat();
        assert_eq!(desk.json(&command)["items"], items);
    }
}

#[test]
fn the_demo_exports_with_no_flag_and_without_its_faulty_examples() {
    let desk = Desk::new();
    desk.json(&["new", "demo.clipwright", "--demo"]);
    assert_eq!(desk.json(&["ready", "demo.clipwright"])["ready"], 9);
    for format in FORMATS {
        assert_eq!(
            desk.json(&["export", "demo.clipwright", "x", "--format", format, "--dry-run"])["is_stopped"],
            false
        );
    }
    assert_eq!(desk.json(&["export", "demo.clipwright", "out.jsonl", "--format", "jsonl"])["items"], 9);
}

#[test]
fn a_table_carries_the_clean_clip_and_its_span_comes_back() {
    let desk = marked_essay();
    let spans = |desk: &Desk| {
        Vec::from_iter(desk.items().iter().map(|item| json!([item["start_ms"], item["end_ms"]])))
    };
    let film = desk.path("essay.mp4");
    for format in ["jsonl", "csv", "xlsx"] {
        let out = format!("{format}/b.{format}");
        fs::create_dir(desk.path(format)).unwrap();
        desk.json(&["export", P, &out, "--format", format]);
        assert_eq!(desk.json(&["import", P, &out])["unchanged"], 2, "{format}");
        for has_film in [false, true] {
            let other = Desk::new();
            if has_film {
                other.json(&["media", "add", P, film.to_str().unwrap()]);
            }
            other.json(&["import", P, desk.path(&out).to_str().unwrap()]);
            assert_eq!(spans(&other), [json!([1000, 5000]), json!([14_000, 17_000])], "{format}");
            assert_eq!(other.items()[0]["clip"].is_null(), has_film);
        }
    }
    let clip = format!("jsonl/{}", rows(&desk, "jsonl/b.jsonl")[0]["media"].as_str().unwrap());
    assert!(crate::judge::level(&desk.samples(&clip, "a"), 0.1, 3.0) < -60.0);
    assert!(!desk.read("jsonl/b.jsonl").contains("essay.mp4"));
}

#[test]
fn a_release_changes_with_the_narrators_marks() {
    let desk = marked_essay();
    let freeze = || desk.json(&["release", "freeze", P])["fingerprint"].clone();
    let first = freeze();
    assert_eq!(freeze(), first);
    desk.json(&["transcript", "mark", P, "essay.mp4", "narrator", "--from", "14", "--to", "17"]);
    assert_ne!(freeze(), first);
    let changes = &desk.json(&["release", "diff", P, "Release 1", "Release 3"])["changes"];
    assert_eq!(
        json!([changes.as_array().unwrap().len(), changes[0]["name"], changes[0]["differences"]]),
        json!([1, "2", ["evidence"]])
    );
}

#[test]
fn the_keys_of_items_written_here_are_spread_over_the_letters() {
    let desk = Desk::new();
    let table: String = (0..12).map(|id| format!("{id},Why {id}?,right,x,y,z,A\n")).collect();
    desk.write("in.csv", format!("id,question,A,B,C,D,answer\n{table}"));
    desk.json(&["import", P, "in.csv"]);
    (0..8).for_each(|id| set(&desk, "item", &format!("Why {id}?"), "origin", Value::Null));
    let letters = |flags: &[&str]| {
        desk.json(&[&["export", P, "out.jsonl", "--format", "jsonl", "--force"], flags].concat());
        let mut letters: Vec<_> = rows(&desk, "out.jsonl")
            .iter()
            .map(|row| row["answer"][0].as_str().unwrap().to_owned())
            .collect();
        letters[4..].sort();
        letters.concat()
    };
    assert_eq!(letters(&["--keep-order"]), "AAAAAAAAAAAA");
    assert_eq!(letters(&[]), "AAAAAABBCCDD");
    assert_eq!(desk.json(&["import", P, "out.jsonl"])["unchanged"], 12);
}
