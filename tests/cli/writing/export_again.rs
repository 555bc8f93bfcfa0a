//! `export --force` takes away only what an export wrote and nobody has changed.

use std::{fs, time::Duration};

use serde_json::Value;

use super::{files_in, import, names_in, three_items, words};
use crate::desk::{Desk, P, assert_mentions};

const FOLDER: &str = "export p.clipwright out --format lmms-eval --force";

fn export(desk: &Desk, line: &str) -> Value {
    desk.json(&words(line))
}

/// The clips that a file of questions names, in its order.
fn clips(desk: &Desk, file: &str) -> Vec<String> {
    let media =
        |line: &str| serde_json::from_str::<Value>(line).unwrap()["media"].as_str().unwrap().to_owned();
    desk.read(file).lines().map(media).collect()
}

fn still_there(desk: &Desk, folder: &str, clips: &[String]) -> Vec<bool> {
    clips.iter().map(|clip| desk.path(folder).join(clip).exists()).collect()
}

#[test]
fn added_and_changed_files_stay_and_the_rest_of_the_earlier_export_goes() {
    let desk = three_items();
    export(&desk, FOLDER);
    let earlier = clips(&desk, "out/questions.jsonl");
    desk.write("out/evidence/notes/mine.txt", "mine");
    desk.write(&format!("out/{}", earlier[1]), "retouched");
    desk.json(&["review", "mark", P, "rejected", "b", "c"]);

    let report = export(&desk, FOLDER);
    assert_eq!(still_there(&desk, "out", &earlier), [true, true, false]);
    assert_eq!(desk.read("out/evidence/notes/mine.txt"), "mine");
    assert_mentions(&report["warnings"].to_string(), &[&earlier[1], "someone changed it"]);

    desk.json(&["review", "mark", P, "draft", "b"]);
    assert_mentions(&desk.refusal(&words(FOLDER)), &[&earlier[1], "Move it away"]);
    assert_eq!(desk.read(&format!("out/{}", earlier[1])), "retouched");
}

#[test]
fn an_edited_or_foreign_file_in_the_way_stops_the_export() {
    let desk = three_items();
    export(&desk, FOLDER);
    import(&desk, P, &[("a", 1200)]);
    for file in ["out/README.md", "out/questions.jsonl"] {
        let written = desk.read(file);
        desk.write(file, written.replace('e', "E"));
        let before = files_in(&desk.path("out"));
        assert_mentions(&desk.refusal(&words(FOLDER)), &[file, "changed since"]);
        assert!(before == files_in(&desk.path("out")));
        desk.write(file, written);
    }
    export(&desk, FOLDER);

    desk.write("theirs/README.md", "mine");
    assert_mentions(&desk.refusal(&words(&FOLDER.replace(" out ", " theirs "))), &["README.md"]);
    assert_eq!(names_in(&desk, "theirs"), ["README.md"]);
}

#[test]
fn an_exported_clip_that_became_the_projects_media_stays_after_the_folder_has_moved() {
    let desk = three_items();
    export(&desk, FOLDER);
    let earlier = clips(&desk, "out/questions.jsonl");
    desk.json(&["media", "add", P, &format!("out/{}", earlier[2])]);
    desk.json(&["review", "mark", P, "rejected", "b", "c"]);
    fs::create_dir(desk.path("now")).unwrap();
    for name in [P, "film.mp4", "out"] {
        fs::rename(desk.path(name), desk.path("now").join(name)).unwrap();
    }
    export(&desk, "export now/p.clipwright now/out --format lmms-eval --force");
    assert_eq!(still_there(&desk, "now/out", &earlier), [true, false, true]);
}

#[test]
fn a_manifest_leads_to_nothing_outside_its_folder() {
    let desk = three_items();
    export(&desk, FOLDER);
    fs::copy(desk.path("out/README.md"), desk.path("card.md")).unwrap();
    let manifest = desk.read("out/.clipwright-export");
    desk.write(
        "out/.clipwright-export",
        manifest.replace("README.md", "../card.md") + &manifest + "..\n../card.md\n",
    );
    export(&desk, FOLDER);
    assert!(desk.path("card.md").exists() && !desk.path("out earlier export").exists());
}

#[test]
fn a_folder_whose_manifest_has_no_digests_loses_nothing() {
    let desk = three_items();
    export(&desk, FOLDER);
    let mut names = names_in(&desk, "out");
    names.retain(|name| !name.starts_with('.'));
    desk.write("out/.clipwright-export", names.join("\n") + "\n");
    let listed_at = desk.path("out/.clipwright-export").metadata().unwrap().modified().unwrap();
    desk.write("out/evidence/mine.txt", "mine");
    desk.write("out/README.md", "My own words.");
    let card = fs::File::options().write(true).open(desk.path("out/README.md")).unwrap();
    card.set_modified(listed_at + Duration::from_secs(60)).unwrap();
    let (earlier, before) = (clips(&desk, "out/questions.jsonl"), files_in(&desk.path("out")));
    desk.json(&["review", "mark", P, "rejected", "c"]);
    assert_mentions(&desk.refusal(&words(FOLDER)), &["README.md", "changed since"]);

    // Even an edit that its time does not betray.
    card.set_modified(listed_at).unwrap();
    assert_mentions(&export(&desk, FOLDER)["warnings"].to_string(), &["out earlier export"]);
    assert_eq!(still_there(&desk, "out", &earlier), [true, true, false]);
    assert_eq!(desk.read("out/evidence/mine.txt"), "mine");
    let (now, aside) = (files_in(&desk.path("out")), files_in(&desk.path("out earlier export")));
    for (file, bytes) in before.iter().filter(|(file, _)| !file.ends_with(".clipwright-export")) {
        assert!([&now, &aside].iter().any(|files| files.get(file) == Some(bytes)), "{file:?} was lost");
    }
    assert!(!desk.read("out/.clipwright-export").contains("unverified"));
    export(&desk, FOLDER);
    assert!(!desk.path("out earlier export 2").exists());
}

#[test]
fn a_single_file_takes_away_only_the_clips_that_no_other_export_names() {
    let desk = three_items();
    let single = |file: &str, flags: &str| {
        export(&desk, &format!("export {P} {file} --format jsonl --evidence clip{flags}"));
    };
    single("all.jsonl", "");
    single("b.jsonl", " --category b");
    let earlier = clips(&desk, "all.jsonl");
    desk.write("evidence/mine.txt", "mine");

    single("all.jsonl", " --force --category a");
    assert_eq!(still_there(&desk, "", &earlier), [true, true, false]);
    single("b.jsonl", " --force --category c");
    assert_eq!(still_there(&desk, "", &earlier), [true, false, true]);

    fs::copy(desk.path("all.jsonl"), desk.path("first.jsonl")).unwrap();
    single("all.jsonl", " --force --category c");
    assert_eq!(still_there(&desk, "", &earlier), [true, false, true]);
    assert_eq!(desk.read("evidence/mine.txt"), "mine");
}
