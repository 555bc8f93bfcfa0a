use std::fs;

use crate::desk::{Desk, P, assert_mentions, data};

const HEADER: &str = "id,question,A,B,C,answer,category\n";

fn import(desk: &Desk, rows: &str) {
    desk.write("rows.csv", format!("{HEADER}{rows}"));
    desk.json(&["import", P, "rows.csv", "--update"]);
}

fn project_of(desk: &Desk) -> String {
    desk.path(P).to_str().unwrap().to_owned()
}

/// Two people who imported the same rows.
fn pair(rows: &str) -> [Desk; 2] {
    [Desk::new(), Desk::new()].map(|desk| {
        import(&desk, rows);
        desk
    })
}

#[test]
fn two_imports_of_shotbench_merge_to_one_copy() {
    let Some(file) = data("shotbench/original.tsv") else { return };
    let [mine, theirs] = [Desk::new(), Desk::new()].map(|desk| {
        desk.json(&["import", P, &file]);
        desk
    });
    let before = mine.items();
    let merged = mine.json(&["merge", P, &project_of(&theirs)]);
    assert_eq!([&merged["conflicts"], &merged["added"], &merged["changed"]], [0, 0, 0]);
    assert_eq!(mine.items(), before);
}

#[test]
fn a_conflict_is_listed_with_its_authors_settled_and_undone() {
    let [mine, theirs] = pair("1,Why?,a,b,c,A,light\n2,How?,a,b,c,B,light\n");
    import(&mine, "1,Mine?,a,b,c,A,light\n2,How?,a,b,mine,B,light\n");
    theirs.write("rows.csv", format!("{HEADER}1,Theirs?,a,b,c,A,sound\n2,How?,theirs,b,c,B,light\n"));
    theirs.json(&["import", P, "rows.csv", "--update", "--author", "Them"]);
    let (before, other) = (mine.items(), project_of(&theirs));
    let untouched = [fs::read(mine.path(P)).unwrap(), fs::read(&other).unwrap()];
    assert_eq!(mine.json_with_code(1, &["merge", P, &other, "--dry-run"])["conflicts"], 1);
    assert!(untouched[0] == fs::read(mine.path(P)).unwrap());

    assert_eq!(mine.json_with_code(1, &["merge", P, &other])["conflicts"], 1);
    theirs.json_with_code(1, &["merge", P, &project_of(&mine), "--dry-run"]);
    assert!(untouched[1] == fs::read(&other).unwrap());
    assert_mentions(
        &mine.json_with_code(1, &["conflicts", P]).to_string(),
        &["Mine?", "Theirs?", "Them", "Question"],
    );
    mine.json(&["conflicts", P, "--prefer", "them"]);
    let items = mine.items();
    assert_eq!([&items[0]["stem"], &items[0]["category"]], ["Theirs?", "sound"]);
    assert_eq!([0, 1, 2].map(|at| items[1]["options"][at]["text"].clone()), ["theirs", "b", "mine"]);
    mine.json(&["check", P]);

    mine.json(&["undo", P]);
    mine.json(&["undo", P]);
    assert_eq!(mine.items(), before);
    assert!(!mine.json(&["log", P]).to_string().contains("Them"));
}

#[test]
fn keys_that_are_each_fine_alone_are_flagged_together() {
    let [mine, theirs] = pair("1,Why?,a,b,c,\"A,B\",light\n");
    import(&mine, "1,Why?,a,b,c,A,light\n");
    import(&theirs, "1,Why?,a,b,c,B,light\n");
    let merged = mine.json_with_code(1, &["merge", P, &project_of(&theirs)]);
    assert_eq!(merged["invalid"][0]["advice"][0], "Mark the right answer");
    assert_eq!(mine.json_with_code(1, &["merge", P, &project_of(&theirs)])["conflicts"], 1);
    import(&mine, "1,Why?,a,b,c,A,light\n");
    mine.json(&["conflicts", P]);
}

#[test]
fn one_bad_file_stops_the_whole_merge() {
    let [mine, theirs] = pair("1,Why?,a,b,c,A,light\n");
    import(&theirs, "2,New?,a,b,c,A,light\n");
    let whole = fs::read(theirs.path(P)).unwrap();
    mine.write("cut.clipwright", &whole[..whole.len() / 3]);
    for bad in ["rows.csv", "cut.clipwright", "absent.clipwright"] {
        assert_mentions(&mine.refusal(&["merge", P, &project_of(&theirs), bad]), &[bad]);
    }
    assert_eq!(mine.json(&["merge", P, P])["added"], 0);
}

#[test]
fn a_packet_holds_one_persons_items_and_merges_back() {
    let desk = Desk::new();
    import(&desk, &(0..12).map(|id| format!("{id},Secret {id}?,a,b,c,A,{}\n", id % 2)).collect::<String>());
    desk.json(&["review", "draw", P, "--raters", "Ann,Bo,Cy", "--each", "3"]);
    let made = desk.json(&["packet", P, "for Ann", "--for", "ann"]);
    let packet = made["project"].as_str().unwrap();
    let items = desk.json(&["items", packet]);
    assert_eq!((items.as_array().unwrap().len(), &made["items"]), (4, &4.into()));
    let bytes = String::from_utf8_lossy(&fs::read(packet).unwrap()).into_owned();
    assert_eq!((0..12).filter(|id| bytes.contains(&format!("Secret {id}?"))).count(), 4);
    assert_mentions(&desk.refusal(&["packet", P, "for Ann", "--for", "Ann"]), &["already"]);

    assert!(!items.to_string().contains(r#""key":true"#));
    assert_mentions(&desk.refusal(&["export", packet, "out.csv", "--format", "csv"]), &["keys hidden"]);
    desk.json(&["check", packet]);
    desk.json(&["review", "mark", packet, "accepted", items[0]["id"].as_str().unwrap()]);
    let merged = desk.json(&["merge", P, "for Ann"]);
    assert_eq!([&merged["changed"], &merged["removed"], &merged["conflicts"]], [1, 0, 0]);
    assert_eq!(desk.json(&["review", "list", P, "accepted"])[0]["id"], items[0]["id"]);
    assert_eq!(desk.json(&["review", "people", P])[0]["waiting"], 3);
}

#[test]
fn a_dry_run_lists_each_persons_edits_and_decisions() {
    let desk = Desk::new();
    import(&desk, "1,Why?,a,b,c,A,light\n2,How?,a,b,c,B,light\n");
    for (name, rows) in
        [("Ann", "1,Hers?,a,b,c,C,light\n3,New?,a,b,c,A,light\n"), ("Bo", "1,His?,a,b,c,A,sound\n")]
    {
        fs::copy(desk.path(P), desk.path(name)).unwrap();
        desk.write("rows.csv", format!("{HEADER}{rows}"));
        desk.json(&["import", name, "rows.csv", "--update", "--author", name]);
    }
    desk.json(&["review", "mark", "Bo", "rejected", "2", "--author", "Bo"]);
    let report = desk.json_with_code(1, &["merge", P, "Ann", "Bo", "--dry-run"]);
    let listed = |at: usize| -> Vec<String> {
        let parts = ["kind", "item", "about", "before", "after"];
        let lines = report["work"][at]["lines"].as_array().unwrap().iter();
        lines.map(|line| parts.map(|part| line[part].as_str().unwrap()).join("|")).collect()
    };
    assert_eq!(listed(0), ["edit|1|Question|Why?|Hers?", "edit|1|Key|a|c", "edit|3|New item||New?"]);
    assert_eq!(
        listed(1),
        ["decision|2|Status|Draft|Rejected", "edit|1|Question|Why?|His?", "edit|1|Category|light|sound"]
    );
    let text = desk.run(&["merge", P, "Ann", "--dry-run"]).stdout;
    assert_mentions(&String::from_utf8_lossy(&text), &["Ann: 0 ratings", "before  Why?", "after   Hers?"]);
}

#[test]
fn an_edit_in_a_packet_for_editing_is_an_edit() {
    let desk = Desk::new();
    import(&desk, "1,Why?,a,b,c,A,light\n");
    let made = desk.json(&["packet", P, "out", "--for", "Ann", "--to", "edit"]);
    desk.write("rows.csv", format!("{HEADER}1,Hers?,a,b,c,A,light\n"));
    desk.json(&["import", made["project"].as_str().unwrap(), "rows.csv", "--update"]);
    assert_eq!(desk.json(&["merge", P, "out"])["suggestions"], 0);
    assert_eq!(desk.items()[0]["stem"], "Hers?");
    assert_eq!(desk.json(&["log", P])[0]["author"], "Ann");
}

/// Both files are from commit 94c78fa. In the packet, Ann reworded the first item, moved its key, rejected the second,
/// and answered and commented on the third.
#[test]
fn a_packet_of_format_2_merges() {
    let (desk, old) =
        (Desk::without_shared_models(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/projects"));
    fs::copy(format!("{old}/format-2-lead.clipwright"), desk.path("lead")).unwrap();
    let merged = desk.json(&["merge", "lead", &format!("{old}/format-2-packet.clipwright")]);
    assert_eq!([&merged["conflicts"], &merged["suggestions"]], [0, 1]);
    assert_eq!(desk.json(&["review", "list", "lead", "rejected"])[0]["id"], "2");
    assert_eq!(desk.json(&["items", "lead"])[0]["stem"], "Why?");
    assert_mentions(&desk.json(&["review", "list", "lead"]).to_string(), &["1 comment to resolve"]);
    assert_eq!(desk.json(&["agreement", "lead"])["blind"][0]["accuracy"], 1.0);
    let open = desk.json(&["review", "suggestions", "lead"]);
    desk.json(&["review", "suggestions", "lead", "--accept", &open[0]["id"].as_str().unwrap()[..8]]);
    let item = &desk.json(&["items", "lead"])[0];
    assert_eq!((item["stem"].as_str(), item["options"][1]["key"].as_bool()), (Some("Hers?"), Some(true)));
    desk.json(&["check", "lead"]);
}

#[test]
fn a_packet_takes_no_file_that_a_benchmark_only_calls_media() {
    let desk = Desk::new();
    desk.write("diary.mp4", "Nobody else may read this.");
    desk.write("rows.csv", "question,A,B,answer,media\nWhy?,Day,Night,A,diary.mp4\n");
    desk.json(&["import", P, "rows.csv"]);
    let made = desk.run(&["--json", "packet", P, "out", "--for", "Rater", "--media", "full"]);
    assert_mentions(&String::from_utf8_lossy(&made.stdout), &["Packed 1 item", "diary.mp4"]);
    assert!(!desk.path("out/media").exists());
}

#[test]
fn an_id_that_two_collections_have_must_be_told_apart() {
    let desk = Desk::new();
    import(&desk, "1,Why?,Day,Night,Fog,A,light\n");
    desk.json(&["import", P, "rows.csv", "--collection", "other"]);
    assert_mentions(&desk.refusal(&["review", "mark", P, "rejected", "1"]), &["COLLECTION/1"]);
    desk.json(&["review", "mark", P, "rejected", "other/1"]);
    assert_eq!(desk.json(&["export", P, "out.jsonl", "--format", "jsonl"])["items"], 1);
}
