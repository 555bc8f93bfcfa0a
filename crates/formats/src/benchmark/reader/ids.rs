//! What only all of a file's ids together can tell.

use std::collections::{HashMap, HashSet};

use clipwright_core::{release::as_number, source::MediaKind};

use crate::benchmark::Entry;

/// Where fewer than one row in this many repeats an id, that is a slip, and no way of counting.
const ROWS_A_REPEAT: usize = 5;

/// pandas writes a column of 1, 2, 3 as 1.0, 2.0, 3.0. Among 1.0, 1.1, 1.2 the point means something.
pub fn restore_whole_numbers(ids: Vec<&mut String>) {
    let is_whole = |id: &&mut String| id.strip_suffix(".0").unwrap_or(id).parse::<u64>().is_ok();
    if ids.iter().all(is_whole) {
        ids.into_iter().filter(|id| id.ends_with(".0")).for_each(|id| id.truncate(id.len() - ".0".len()));
    }
}

/// `SCOPE_ID` for each scope and id, if the ids start again in each scope, such as each video.
pub fn within_scopes(scoped: &[(&str, &str)]) -> Option<Vec<String>> {
    let repeats = scoped.len() - scoped.iter().map(|(_, id)| id).collect::<HashSet<_>>().len();
    if repeats == 0
        || repeats * ROWS_A_REPEAT < scoped.len()
        || scoped.iter().any(|(scope, _)| scope.is_empty())
    {
        return None;
    }
    // A slip within one scope is named later, and costs only its row.
    let left = scoped.len() - scoped.iter().collect::<HashSet<_>>().len();
    (left * ROWS_A_REPEAT * 10 < repeats)
        .then(|| scoped.iter().map(|(scope, id)| format!("{scope}_{id}")).collect())
}

/// `a/b` for `./videos/a/b.mp4`.
pub fn video_name(path: &str) -> &str {
    let name = path.trim().trim_start_matches("./videos/");
    name.rsplit_once('.').filter(|_| MediaKind::usual_for(name).is_some()).map_or(name, |(stem, _)| stem)
}

/// For each entry, whether it is CircularEval's copy of another one in the file.
pub fn rotated(entries: &[Entry]) -> Vec<bool> {
    let number = |entry: &Entry| entry.id.as_deref().and_then(as_number);
    let question = |entry: &Entry| {
        let group = entry.column("g_index").filter(|group| !matches!(*group, "" | "null"));
        let group = group.map(|group| group.trim_end_matches(".0").to_owned());
        let mut options: Vec<_> = entry.options.iter().map(|option| option.text.clone()).collect();
        options.sort_unstable();
        Some((group.or_else(|| Some((number(entry)? % 1_000_000).to_string()))?, entry.stem.clone(), options))
    };
    if entries.iter().all(|entry| entry.column("g_index").is_none() && number(entry) < Some(1_000_000)) {
        return vec![false; entries.len()];
    }
    let turn =
        |at: usize| (entries[at].column("rotation").is_some_and(|turn| turn != "0"), number(&entries[at]));
    let mut firsts = HashMap::new();
    let mut rotated = vec![false; entries.len()];
    for (at, question) in entries.iter().enumerate().filter_map(|(at, entry)| Some((at, question(entry)?))) {
        let first = firsts.entry(question).or_insert(at);
        if *first != at {
            rotated[if turn(at) < turn(*first) { std::mem::replace(first, at) } else { at }] = true;
        }
    }
    rotated
}
