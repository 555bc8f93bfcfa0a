use std::{
    fs,
    path::{Path, PathBuf},
};

use clipwright_app::{Profile, Project, project::PendingBackup};
use clipwright_core::id::RawId;

use crate::desk::{Desk, P, assert_mentions};

/// Gives what the command said on standard error.
fn add(desk: &Desk, project: &str, id: usize) -> String {
    desk.write("one.csv", format!("id,question,A,B,answer\n{id},Why?,x,y,A\n"));
    let output = desk.run(&["import", project, "one.csv"]);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn restored_ids(desk: &Desk, project: &str) -> Vec<String> {
    let restored = desk.json(&["restore", project]);
    let items = desk.json(&["items", restored["path"].as_str().unwrap()]);
    items.as_array().unwrap().iter().map(|item| item["id"].as_str().unwrap().to_owned()).collect()
}

/// Oldest first.
fn backups(desk: &Desk) -> Vec<PathBuf> {
    let inside = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = inside(desk.path(".data/clipwright/backups")).flat_map(inside).collect();
    files.sort_by_key(|file| file.file_name().map(ToOwned::to_owned));
    files
}

fn cut_short(file: &Path) {
    let whole = fs::read(file).unwrap();
    fs::write(file, &whole[..whole.len() / 2]).unwrap();
}

#[test]
fn a_damaged_file_is_offered_its_newest_sound_backup() {
    let desk = Desk::new();
    (0..3).for_each(|id| drop(add(&desk, P, id)));
    cut_short(backups(&desk).last().unwrap());
    cut_short(&desk.path(P));
    let damaged = fs::read(desk.path(P)).unwrap();
    assert_mentions(&desk.refusal(&["items", P]), &["clipwright restore"]);
    assert_eq!(restored_ids(&desk, P), ["0", "1"]);
    assert!(damaged == fs::read(desk.path(P)).unwrap());
}

#[test]
fn backups_follow_a_project_that_is_renamed_or_moved_to_another_disk() {
    let desk = Desk::new();
    desk.json(&["new", "colleague"]);
    add(&desk, "colleague", 1);
    add(&desk, P, 2);
    desk.json(&["merge", P, "colleague"]);
    add(&desk, "colleague", 3);

    fs::copy(desk.path(P), desk.path("moved")).unwrap();
    fs::rename(desk.path(P), desk.path("renamed")).unwrap();
    assert_eq!(restored_ids(&desk, "moved").len(), 2);
    cut_short(&desk.path("moved"));
    desk.write("renamed", "Nothing is left of it.");
    for name in ["moved", "renamed"] {
        let mut ids = restored_ids(&desk, name);
        ids.sort();
        assert_eq!(ids, ["1", "2"], "{name}");
    }
}

#[test]
fn copies_and_packets_neither_push_out_nor_stand_in_for_each_others_backups() {
    let desk = Desk::new();
    add(&desk, P, 0);
    fs::copy(desk.path(P), desk.path("copy")).unwrap();
    let packet = desk.json(&["packet", P, "out", "--for", "Ann", "--media", "none"]);
    add(&desk, P, 9);
    (1..7).for_each(|id| drop(add(&desk, "copy", id)));
    add(&desk, packet["project"].as_str().unwrap(), 8);
    assert_eq!(restored_ids(&desk, "copy").len(), 7);
    fs::remove_file(desk.path(P)).unwrap();
    assert_eq!(restored_ids(&desk, P), ["0", "9"]);
}

#[test]
fn quick_commands_leave_the_backup_from_before_them() {
    let desk = Desk::new();
    add(&desk, P, 0);
    let made = backups(&desk).remove(0);
    let time_ms: i64 = made.file_stem().unwrap().to_str().unwrap().parse().unwrap();
    let good = made.with_file_name(format!("{}.clipwright", time_ms - 120_000));
    fs::rename(made, &good).unwrap();
    (1..13).for_each(|id| drop(add(&desk, P, id)));
    let left = backups(&desk);
    assert!(left.contains(&good) && left.len() < 13, "{left:?}");
}

#[test]
fn a_backup_that_fails_is_said_and_costs_no_earlier_one() {
    let desk = Desk::new();
    assert!(!add(&desk, P, 0).contains("backup"));
    let sound = backups(&desk);
    let file = rusqlite::Connection::open(desk.path(P)).unwrap();
    file.execute_batch("UPDATE record SET json = json_set(json, '$.stem', 'Rotten')").unwrap();
    assert_mentions(&add(&desk, P, 1), &["No backup of p.clipwright", "damaged"]);
    assert_eq!(backups(&desk), sound);

    let blocked = Desk::new();
    blocked.write(".data/clipwright/backups", "A file in the folder's place.");
    assert_mentions(&add(&blocked, P, 0), &["work is saved", "no backup", "backups"]);
}

/// Version 0.1 named the folder after the project's path.
#[test]
fn backups_of_the_first_release_are_found_and_kept() {
    for format in [1, 2] {
        let desk = Desk::new();
        let sample =
            format!("{}/../../tests/projects/format-{format}.clipwright", env!("CARGO_MANIFEST_DIR"));
        let (saved, path) = (fs::read(sample).unwrap(), desk.path("").canonicalize().unwrap().join("old"));
        let folder = RawId::derive(&[path.as_os_str().as_encoded_bytes()]);
        let backup = format!(".data/clipwright/backups/{folder}/1000.clipwright");
        desk.write(&backup, &saved);
        assert_eq!(restored_ids(&desk, "old").len(), 2);

        desk.write("renamed", &saved);
        assert_eq!(restored_ids(&desk, "renamed").len(), 2);
        (10..15).for_each(|id| drop(add(&desk, "renamed", id)));
        assert_eq!(restored_ids(&desk, "renamed").len(), 7);
        assert!(saved == fs::read(desk.path(&backup)).unwrap());
    }
}

#[test]
fn the_window_makes_up_for_a_missing_backup_once() {
    let desk = Desk::new();
    add(&desk, P, 0);
    let profile = Profile::in_folder(&desk.path("another computer"));
    for _ in 0..2 {
        let project = Project::open(&desk.path(P), &profile, None).unwrap();
        project.start_overdue_backup().into_iter().for_each(PendingBackup::finish);
        assert_eq!(profile.backups(&desk.path(P)).len(), 1);
    }
}
