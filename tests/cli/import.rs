use serde_json::Value;

use crate::desk::{Desk, P, assert_mentions, data};

const FIRST: &str =
    "id,question,A,B,C,answer,category,film\n1,Why?,x,y,z,\"A,C\",light,Vertigo\n2,How?,x,y,,B,lens,=1+1\n";

/// VLMEvalKit's is not among them, since it leaves out multi-select.
const READABLE: [&str; 8] =
    ["jsonl", "csv", "xlsx", "shotbench", "worldsense", "lmms-eval", "inspect", "huggingface"];

pub fn counts(report: Value) -> [u64; 3] {
    ["added", "updated", "unchanged"].map(|name| report[name].as_u64().unwrap())
}

#[test]
fn an_id_with_other_content_stops_the_import_until_a_flag_says_what_to_do() {
    let desk = Desk::new();
    desk.write("first.csv", FIRST);
    desk.write("second.csv", format!("{}3,Who?,x,y,,A,lens,\n", FIRST.replace("How?", "Where?")));
    assert_eq!(counts(desk.json(&["import", P, "first.csv"])), [2, 0, 0]);
    assert_eq!(counts(desk.json(&["import", P, "first.csv"])), [0, 0, 2]);
    assert_mentions(
        &desk.refusal(&["import", P, "second.csv"]),
        &["second.csv", "“2”", "--update", "--collection"],
    );

    assert_eq!(counts(desk.json(&["import", P, "second.csv", "--update"])), [1, 1, 1]);
    desk.json(&["undo", P]);
    assert_eq!(counts(desk.json(&["import", P, "second.csv", "--collection", "other"])), [3, 0, 0]);
    desk.json(&["export", P, "all.jsonl", "--format", "jsonl"]);
    let ids: Vec<Value> = desk
        .read("all.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["id"].clone())
        .collect();
    assert_eq!(ids, ["imported/1", "imported/2", "other/1", "other/2", "3"]);
    assert_eq!(counts(desk.json(&["import", P, "all.jsonl"])), [1, 0, 4], "prefixed ids find their items");
}

#[test]
fn exports_come_back_unchanged_with_the_columns_that_we_do_not_know() {
    for (name, table) in [("with ids", FIRST.to_owned()), ("without", FIRST.replace("id,", "row,"))] {
        for format in READABLE {
            let desk = Desk::new();
            desk.write("first.csv", &table);
            desk.json(&["import", P, "first.csv"]);
            desk.json(&["export", P, "out", "--format", format, "--as-is"]);
            assert_eq!(counts(desk.json(&["import", P, "out"])), [0, 0, 2], "{format} {name}");

            let colleague = Desk::new();
            colleague.json(&["import", P, desk.path("out").to_str().unwrap()]);
            assert_eq!(colleague.items(), desk.items(), "{format} {name}");
            colleague.json(&["export", P, "again", "--format", "jsonl"]);
            assert_mentions(&colleague.read("again"), &[r#""film":"Vertigo""#, r#""film":"=1+1""#]);
        }
    }
}

#[test]
fn two_people_who_import_one_file_have_the_same_items_and_options() {
    let records = [Desk::new(), Desk::new()].map(|desk| {
        desk.write("first.csv", FIRST);
        desk.json(&["import", P, "first.csv"]);
        let file = rusqlite::Connection::open(desk.path(P)).unwrap();
        file.query_row("SELECT group_concat(json) FROM record", [], |row| row.get::<_, String>(0)).unwrap()
    });
    assert_eq!(records[0], records[1]);
}

#[test]
fn a_bad_row_is_named_and_nothing_is_imported() {
    let desk = Desk::new();
    desk.write("bad.csv", FIRST.replace(",B,lens", ",E,lens"));
    assert_mentions(&desk.refusal(&["import", P, "bad.csv"]), &["bad.csv: line 3", "“E”"]);
    assert_mentions(&desk.refusal(&["import", P, "absent.csv"]), &["absent.csv", "no such file"]);
    std::fs::File::create(desk.path("huge.csv")).unwrap().set_len(1 << 30).unwrap();
    assert_mentions(&desk.refusal(&["import", P, "huge.csv"]), &["huge.csv", "limit of 512 MB"]);
}

#[test]
fn the_rest_can_be_imported_once_the_columns_and_numbers_are_explained() {
    let desk = Desk::new();
    desk.write("quiz.csv", "Frage;A;B;C;answer\nWarum?;x;y;z;1\nWie?;x;y;z;9\nWer?;x;y;z;2\n");
    let mut arguments = vec!["import", P, "quiz.csv"];
    for (hint, flags) in [
        ("--column", &["--column", "frage=question"][..]),
        ("--numbers", &["--numbers", "from-1"]),
        ("line 3", &["--skip-bad-rows"]),
    ] {
        assert_mentions(&desk.refusal(&arguments), &["quiz.csv", hint]);
        arguments.extend(flags);
    }
    assert_mentions(
        &desk.refusal(&[&arguments[..], &["--column", "Antwort=answer"]].concat()),
        &["no column “Antwort”"],
    );
    assert_eq!(desk.json(&[&arguments[..], &["--dry-run"]].concat())["outcome"]["added"], 2);
    assert!(desk.items().is_empty());
    let report = desk.json(&arguments);
    assert_eq!((&report["added"], &report["skipped"]), (&2.into(), &1.into()));
    assert_eq!(desk.items()[1]["options"][1]["key"], true);
    desk.json(&["undo", P]);
    assert!(desk.items().is_empty());
}

#[test]
fn a_file_without_answers_gives_drafts_and_leaves_the_keys_that_are_there() {
    let desk = Desk::new();
    desk.write("keyed.csv", "id,question,A,B,answer\n1,Why?,x,y,B\n");
    desk.write("test.csv", "id,question,A,B\n1,Why so?,y,x\n2,How?,x,y\n");
    desk.json(&["import", P, "keyed.csv"]);
    assert_eq!(counts(desk.json(&["import", P, "test.csv", "--update"])), [1, 1, 0]);
    let items = desk.items();
    assert_eq!([&items[0]["options"][0]["key"], &items[1]["draft"]], [true, true]);
}

#[test]
fn media_is_found_in_a_picked_folder_and_never_guessed() {
    let desk = Desk::new();
    for file in [
        "footage/2019/one.MKV",
        "footage/a/two.mp4",
        "footage/b/two.mp4",
        "footage/a/three.mp4",
        "footage/b/three.mp4",
    ] {
        desk.write(file, "not probed");
    }
    desk.write(
        "in.csv",
        "id,question,A,B,answer,video\n1,Why?,x,y,A,one\n2,How?,x,y,A,b/two.mp4\n3,Who?,x,y,A,three\n",
    );
    assert_eq!(desk.json(&["import", P, "in.csv"])["missing_media"], 3);
    let report = desk.json(&["import", P, "in.csv", "--media", "footage"]);
    assert_eq!((&report["missing_media"], &report["unchanged"]), (&1.into(), &3.into()));
    assert_mentions(&report["warnings"].to_string(), &["1 media file could be any of several"]);
    desk.json(&["export", P, "elan", "--format", "elan"]);
    assert_mentions(
        &(desk.read("elan/one.eaf") + &desk.read("elan/two.eaf")),
        &["../footage/2019/one.MKV", "../footage/b/two.mp4"],
    );
}

#[test]
fn the_published_benchmarks_have_their_counts() {
    let Some(folder) = data("benchmarks") else { return };
    for (file, flags, added, first) in [
        ("nextqa/val.csv", &[][..], 4996, ["4010069381_6", "CH", "roll the handle"]),
        ("vlmevalkit/vila_8b_CCBench.xlsx", &["--all-rotations"], 2040, ["0", "scenery_building", "天坛"]),
        ("vlmevalkit/vila_8b_CCBench.xlsx", &[], 510, ["0", "scenery_building", "天坛"]),
        ("vlmevalkit/vila_8b_CCBench_openai_result.xlsx", &[], 510, ["0", "scenery_building", "天坛"]),
        (
            "worldsense/WorldSense.first6.tsv",
            &[],
            11,
            ["0", "Music", "To the right of the woman wearing white."],
        ),
        (
            "worldsense/worldsense_qa.first6.json",
            &[],
            11,
            ["dvOkwKAs_task0", "Music", "To the right of the woman wearing white."],
        ),
        ("../shotbench/refined.tsv", &[], 3572, ["1", "shot size", "Medium Wide"]),
    ] {
        let desk = Desk::new();
        let report = desk.json(&[&["import", P, &format!("{folder}/{file}")], flags].concat());
        let items = desk.items();
        assert_eq!(
            (counts(report), items.iter().filter(|item| item["draft"] == true).count()),
            ([added, 0, 0], 0),
            "{file}"
        );
        let key =
            items[0]["options"].as_array().unwrap().iter().find(|option| option["key"] == true).unwrap();
        assert_eq!([&items[0]["id"], &items[0]["category"], &key["text"]], first, "{file}");
    }
}

#[test]
fn worldsense_goes_out_as_it_came_with_its_captions_only_if_asked() {
    let Some(folder) = data("benchmarks/worldsense") else { return };
    let published = |name: &str| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    for (name, out) in [("worldsense_qa.first6.json", "out.json"), ("WorldSense.first6.tsv", "out.tsv")] {
        let desk = Desk::new();
        desk.json(&["import", P, &format!("{folder}/{name}")]);
        desk.json(&["export", P, out, "--format", "worldsense", "--as-is"]);
        assert!(!desk.read(out).contains("guzhengs. The woman"));
        assert_eq!(counts(desk.json(&["import", P, out])), [0, 0, 11]);

        desk.json(&["export", P, out, "--format", "worldsense", "--as-is", "--with-captions", "--force"]);
        let normal = |text: String| {
            serde_json::from_str::<Value>(&text)
                .map_or(text.replace("\\xa0", "\u{a0}"), |json| json.to_string())
        };
        assert_eq!(normal(desk.read(out)), normal(published(name)));
    }
}
