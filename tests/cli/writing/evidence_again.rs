//! `evidence` into a folder that it has written to before leaves there only what may be uploaded.

use std::fs;

use clipwright_app::{Profile, Project};
use serde_json::Value;

use super::{import, names_in, three_items};
use crate::desk::{Desk, P, assert_mentions};

fn evidence(desk: &Desk, project: &str, flags: &[&str]) -> Value {
    desk.json(&[&["evidence", project, "out"], flags].concat())
}

fn delete(desk: &Desk, project: &str, id: &str) {
    let profile = Profile::in_folder(&desk.path("profile"));
    let project = Project::open(&desk.path(project), &profile, Some("Ann")).unwrap();
    let ids = project.snapshot().unwrap().items_named(&[id.to_owned()]).unwrap();
    project.delete_items(&ids).unwrap();
}

#[test]
fn the_files_of_items_that_no_longer_go_out_are_removed_unless_someone_changed_them() {
    let desk = three_items();
    import(&desk, P, &[("d", 1200), ("e", 1600)]);
    evidence(&desk, P, &["--as", "clip,frames"]);
    desk.write("out/clip/mine.mp4", "mine");
    desk.write("out/frames/b/notes.txt", "mine");
    delete(&desk, P, "b");
    desk.json(&["review", "mark", P, "rejected", "c"]);
    desk.write("draft.csv", "id,question,A,B,answer,media\nd,Unfinished?,x,y,,film.mp4\n");
    desk.json(&["import", P, "draft.csv", "--update"]);

    let report = evidence(&desk, P, &["--item", "a"]);
    assert_eq!([&report["written"], &report["removed"]], [0, 5]);
    assert_eq!(names_in(&desk, "out/clip"), ["a.mp4", "e.mp4", "mine.mp4"]);
    assert_eq!(names_in(&desk, "out/frames"), ["a", "b", "e"]);
    assert_mentions(&report["warnings"].to_string(), &["frames/b", "someone changed it"]);
    assert_eq!(desk.read("out/evidence-index.jsonl").lines().count(), 5);
}

#[test]
fn no_outdated_file_stays_when_it_cannot_be_made_again_or_is_not_asked_for() {
    let desk = three_items();
    evidence(&desk, P, &["--as", "clip,picture"]);
    import(&desk, P, &[("a", 1200)]);
    evidence(&desk, P, &[]);
    assert_eq!(names_in(&desk, "out/clip"), ["a.mp4", "b.mp4", "c.mp4"]);
    assert_eq!(names_in(&desk, "out/picture"), ["b.mp4", "c.mp4"]);

    import(&desk, P, &[("b", 1600)]);
    fs::remove_file(desk.path("film.mp4")).unwrap();
    assert!(!desk.run(&["evidence", P, "out"]).status.success());
    assert_eq!(names_in(&desk, "out/clip"), ["a.mp4", "c.mp4"]);
}

#[test]
fn force_replaces_a_changed_frame_and_spares_what_else_is_kept_among_frames() {
    let desk = three_items();
    evidence(&desk, P, &["--as", "frames"]);
    let frame = fs::read(desk.path("out/frames/a/0000.jpg")).unwrap();
    desk.write("out/frames/a/0000.jpg", "retouched");
    desk.write("out/frames/b/notes.txt", "mine");
    let report = desk.json_with_code(1, &["evidence", P, "out", "--as", "frames", "--force"]);
    assert_mentions(&report["failures"].to_string(), &["notes.txt", "Move it away"]);
    assert_eq!(desk.read("out/frames/b/notes.txt"), "mine");
    assert!(frame == fs::read(desk.path("out/frames/a/0000.jpg")).unwrap());
}

#[test]
fn another_projects_files_stay_even_where_its_items_have_the_same_ids() {
    let (desk, other) = (three_items(), "q.clipwright");
    desk.json(&["new", other]);
    desk.json(&["media", "add", other, "film.mp4"]);
    import(&desk, other, &[("a", 0), ("b", 2000), ("x", 2400)]);
    evidence(&desk, P, &[]);
    let theirs = fs::read(desk.path("out/clip/b.mp4")).unwrap();
    let report = desk.json_with_code(1, &["evidence", other, "out"]);
    assert_mentions(&report["failures"].to_string(), &["b.mp4", "Move it away"]);
    assert!(theirs == fs::read(desk.path("out/clip/b.mp4")).unwrap());

    delete(&desk, P, "a");
    evidence(&desk, P, &[]);
    assert_eq!(names_in(&desk, "out/clip"), ["a.mp4", "b.mp4", "c.mp4", "x.mp4"]);
    delete(&desk, other, "a");
    delete(&desk, other, "b");
    evidence(&desk, other, &[]);
    assert_eq!(names_in(&desk, "out/clip"), ["b.mp4", "c.mp4", "x.mp4"]);
}

#[test]
fn an_index_that_names_no_project_is_pruned_of_this_ones_items_alone() {
    let (desk, other) = (three_items(), "q.clipwright");
    desk.json(&["new", other]);
    desk.json(&["media", "add", other, "film.mp4"]);
    import(&desk, other, &[("x", 2400)]);
    evidence(&desk, P, &[]);
    evidence(&desk, other, &[]);
    let as_released = |line: &str| {
        let mut entry: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        entry.retain(|name, _| !["digest", "made_from", "projects"].contains(&name.as_str()));
        Value::from(entry).to_string() + "\n"
    };
    let index = desk.read("out/evidence-index.jsonl");
    desk.write("out/evidence-index.jsonl", index.lines().map(as_released).collect::<String>());

    delete(&desk, P, "b");
    assert_eq!(evidence(&desk, P, &[])["up_to_date"], 2);
    assert_eq!(names_in(&desk, "out/clip"), ["a.mp4", "c.mp4", "x.mp4"]);
}

#[test]
fn a_clip_that_became_the_projects_media_is_neither_removed_nor_replaced() {
    let desk = three_items();
    evidence(&desk, P, &[]);
    desk.json(&["media", "add", P, "out/clip/a.mp4", "out/clip/b.mp4"]);
    let before = fs::read(desk.path("out/clip/a.mp4")).unwrap();
    import(&desk, P, &[("a", 1200)]);
    delete(&desk, P, "b");
    let report = desk.json_with_code(1, &["evidence", P, "out", "--force"]);
    assert_mentions(&report["failures"].to_string(), &["a.mp4", "would be lost"]);
    assert!(before == fs::read(desk.path("out/clip/a.mp4")).unwrap() && desk.path("out/clip/b.mp4").exists());
}
