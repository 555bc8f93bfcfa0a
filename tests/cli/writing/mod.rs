//! Nothing of the user's is destroyed by a command that writes files.

mod evidence_again;
mod export_again;
mod guard;
mod interrupted;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use serde_json::json;

use crate::{
    cut::PICTURE,
    desk::{Desk, P},
};

/// Items `a`, `b` and `c`, each with its own span of a silent film.
fn three_items() -> Desk {
    let desk = Desk::new();
    desk.make(&format!("{PICTURE} -t 3 -vf scale=160:90 film.mp4"));
    desk.json(&["media", "add", P, "film.mp4"]);
    import(&desk, P, &[("a", 0), ("b", 400), ("c", 800)]);
    desk
}

/// Each item by its id and the millisecond at which its span starts.
fn import(desk: &Desk, project: &str, items: &[(&str, i64)]) {
    let line = |&(id, start): &(&str, i64)| {
        let item = json!({ "id": id, "question": format!("Which way does shape {id} move?"),
            "options": ["Left", "Right"], "answer": ["A"], "category": id,
            "media": "film.mp4", "start_ns": start * 1_000_000, "end_ns": (start + 200) * 1_000_000 });
        item.to_string() + "\n"
    };
    desk.write("items.jsonl", items.iter().map(line).collect::<String>());
    desk.json(&["import", project, "items.jsonl", "--update"]);
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Every file below `folder`, by its path from there.
fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![folder.to_owned()]);
    while let Some(next) = folders.pop() {
        for path in next.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            match path.is_dir() {
                true => folders.push(path),
                false => {
                    drop(files.insert(path.strip_prefix(folder).unwrap().into(), fs::read(&path).unwrap()))
                }
            }
        }
    }
    files
}

fn names_in(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = desk.path(folder).read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
