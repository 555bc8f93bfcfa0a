use std::fs;

use serde_json::json;

use crate::desk::{Desk, P, assert_mentions};

const ONE: &str = "id,question,A,B,answer\n1,Why?,x,y,A\n";

#[test]
fn files_that_are_not_ours_are_refused_by_name_and_left_untouched() {
    let desk = Desk::new();
    desk.write("one.csv", ONE);
    desk.write("empty.clipwright", "");
    desk.write("letter.clipwright", "Dear reader, ".repeat(20));
    let other = rusqlite::Connection::open(desk.path("other.clipwright")).unwrap();
    other.execute_batch("PRAGMA journal_mode = WAL; PRAGMA user_version = 1; CREATE TABLE t (x)").unwrap();
    drop(other);
    desk.json(&["copy", P, "newer.clipwright"]);
    rusqlite::Connection::open(desk.path("newer.clipwright"))
        .unwrap()
        .execute_batch("PRAGMA user_version = 999")
        .unwrap();

    let files = || fs::read_dir(desk.path("")).unwrap().count();
    for (name, cause) in [
        ("empty", "not a Clipwright"),
        ("letter", "not a Clipwright"),
        ("other", "not a Clipwright"),
        ("newer", "a newer Clipwright"),
    ] {
        let file = format!("{name}.clipwright");
        let before = (fs::read(desk.path(&file)).unwrap(), files());
        for command in
            [&["check", &file][..], &["open", &file], &["undo", &file], &["import", &file, "one.csv"]]
        {
            assert_mentions(&desk.refusal(command), &[&file, cause]);
        }
        assert!(before == (fs::read(desk.path(&file)).unwrap(), files()), "{file} was touched");
    }
    assert_mentions(
        &desk.refusal(&["items", "absent.clipwright"]),
        &["absent.clipwright", "no such project"],
    );
    assert!(!desk.path("absent.clipwright").exists());
}

#[test]
fn nothing_replaces_a_project() {
    let desk = Desk::new();
    assert_mentions(&desk.refusal(&["new", P]), &[P, "exists already"]);
    assert_mentions(&desk.refusal(&["copy", P, P]), &[P, "exists already"]);
    assert_mentions(&desk.refusal(&["export", P, P, "--format", "jsonl", "--force"]), &[P, "would be lost"]);
}

#[test]
fn people_undo_their_own_work_and_a_copy_keeps_the_history() {
    let desk = Desk::new();
    desk.write("one.csv", ONE);
    desk.write("two.csv", ONE.replace("1,", "2,"));
    desk.json(&["import", P, "one.csv"]);
    desk.json(&["import", P, "two.csv", "--author", "colleague"]);
    assert_eq!(desk.json(&["undo", P])["label"], "Import one.csv");
    assert_eq!(desk.json(&["undo", P])["label"], json!(null));
    assert_eq!(desk.items().iter().map(|item| item["id"].clone()).collect::<Vec<_>>(), ["2"]);

    desk.json(&["copy", P, "copy.clipwright"]);
    desk.json(&["redo", "copy.clipwright"]);
    let log = desk.json(&["log", "copy.clipwright"]);
    let steps: Vec<_> =
        log.as_array().unwrap().iter().map(|entry| json!([entry["author"], entry["action"]])).collect();
    assert_eq!(
        json!(steps),
        json!([["user", "redo"], ["user", "undo"], ["colleague", "edit"], ["user", "edit"]])
    );

    let namesake = Desk::new();
    assert_eq!(
        namesake.json(&["undo", desk.path("copy.clipwright").to_str().unwrap()])["label"],
        json!(null)
    );
}

#[test]
fn check_reports_a_file_that_was_cut_short() {
    let desk = Desk::new();
    desk.write("one.csv", ONE);
    desk.json(&["import", P, "one.csv"]);
    let whole = fs::read(desk.path(P)).unwrap();
    desk.write(P, &whole[..whole.len() / 2]);
    assert_eq!(desk.json_with_code(1, &["check", P])["ok"], false);
    assert_mentions(&desk.refusal(&["items", P]), &[P, "damaged"]);
}

#[test]
fn the_demo_has_faults_to_refine_and_is_not_the_users_to_undo() {
    let desk = Desk::new();
    let demo = desk.json(&["new", "demo.clipwright", "--demo"]);
    assert_eq!((&demo["items"], &demo["sources"], &demo["undo"]), (&json!(15), &json!(1), &json!(null)));
    assert!(desk.json(&["refine", "demo.clipwright", "--policy", "paper"])["changed"].as_u64() >= Some(4));
    assert_eq!(desk.json(&["check", "demo.clipwright"])["ok"], true);
    // So that a first refinement shows a whole set, and does not only hold questions back.
    desk.json(&["undo", "demo.clipwright"]);
    assert_eq!(desk.json(&["refine", "demo.clipwright"])["asked"], 4);
}

/// Each was saved by the program of its time, with the same two items, and is never made again.
#[test]
fn a_file_of_each_format_version_opens_whole_and_merges() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/projects");
    let version = |file: &std::path::Path| fs::read(file).unwrap()[63];
    let current = version(&Desk::new().path(P));
    for old in 1..=current {
        let (desk, sample) = (Desk::new(), folder.join(format!("format-{old}.clipwright")));
        let saved = fs::read(&sample).unwrap();
        desk.write("old.clipwright", &saved);
        desk.json(&["merge", P, "old.clipwright"]);
        assert!(saved == fs::read(desk.path("old.clipwright")).unwrap());

        for file in ["old.clipwright", P] {
            desk.json(&["check", file]);
            let items = desk.json(&["items", file]);
            assert_eq!(items.as_array().unwrap().len(), 2);
            assert_eq!(items[0]["stem"], "What opens the door?");
            assert_eq!(items[1]["options"][1], json!({ "text": "雷", "key": true }));
            assert_mentions(&desk.json(&["log", file]).to_string(), &["Sample", "film.srt", "undo"]);
        }
        assert_eq!(version(&desk.path("old.clipwright")), current);
        assert_eq!(desk.path(&format!("old.clipwright.format-{old}.backup")).exists(), old < current);
    }
}

#[test]
fn check_writes_nothing_to_an_old_file_or_one_with_a_hot_journal() {
    let desk = Desk::new();
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/projects");
    for (name, sample) in [("1", "format-1"), ("2", "format-2"), ("writing", "format-2")] {
        desk.write(&format!("in/{name}"), fs::read(samples.join(format!("{sample}.clipwright"))).unwrap());
    }
    let writer = rusqlite::Connection::open(desk.path("in/writing")).unwrap();
    writer.execute_batch("BEGIN; UPDATE record SET json = '{}'").unwrap();
    writer.cache_flush().unwrap();
    for ending in ["", "-journal"] {
        fs::copy(desk.path(&format!("in/writing{ending}")), desk.path(&format!("in/hot{ending}"))).unwrap();
    }
    drop(writer);

    let files = || -> std::collections::BTreeSet<_> {
        let paths = fs::read_dir(desk.path("in")).unwrap().map(|entry| entry.unwrap().path());
        paths
            .map(|path| (fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap(), path))
            .collect()
    };
    let before = files();
    for name in ["in/1", "in/2", "in/hot"] {
        let output = desk.run(&["check", name]);
        assert!(output.status.success(), "{output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("hot-journal"), name == "in/hot");
    }
    assert!(before == files());

    rusqlite::Connection::open(desk.path("in/1"))
        .unwrap()
        .execute_batch("UPDATE record SET json = '{}'")
        .unwrap();
    desk.json_with_code(1, &["check", "in/1"]);
}

#[test]
fn a_copy_without_history_holds_no_earlier_text_and_merges_back() {
    let desk = Desk::new();
    let import = |project: &str, rows: &str| {
        desk.write("rows.csv", format!("id,question,A,B,answer\n{rows}"));
        desk.json(&["import", project, "rows.csv", "--update"]);
    };
    import(P, "1,Secret stem?,x,Secret option,A\n");
    import(P, "1,Why?,x,y,A\n");
    import(P, "1,Secret undone?,x,y,A\n2,Secret item?,x,y,A\n");
    desk.json(&["undo", P]);
    desk.json(&["copy", P, "shared", "--without-history"]);
    assert!(!String::from_utf8_lossy(&fs::read(desk.path("shared")).unwrap()).contains("Secret"));
    assert_eq!(desk.json(&["items", "shared"]), desk.json(&["items", P]));
    desk.json(&["check", "shared"]);

    import("shared", "1,How?,x,z,A\n");
    assert_eq!(desk.json(&["merge", P, "shared"])["conflicts"], 0);
    assert_eq!(desk.json(&["items", "shared"]), desk.json(&["items", P]));
}
