use std::sync::Arc;

use clipwright_core::scoring::{Graded, Letters, Marking, ReadRun, Reply, Row};

pub const INSTRUMENTS: [&str; 4] = ["Guitar.", "Cello.", "Banjo.", "Harp."];

pub fn row(name: impl ToString, options: &[&str], keys: &str, reply: &str) -> Row {
    let keys = Letters::parse(keys).unwrap();
    Row {
        name: name.to_string(),
        stem: "Which is it in this shot?".into(),
        options: options.iter().map(|text| text.to_string()).collect(),
        offered: Letters::first(options.len()),
        keys,
        multi_select: keys.len() > 1,
        reply: Reply::Text(reply.into()),
        ..Row::default()
    }
}

pub fn graded(rows: Vec<Row>) -> Graded {
    Graded::new(Arc::new(ReadRun::new(rows)), Marking::default())
}

/// One row for each letter of `replies`, all with the key A.
pub fn answering(replies: &str) -> Graded {
    graded(
        replies
            .chars()
            .enumerate()
            .map(|(at, reply)| row(at, &INSTRUMENTS, "A", &reply.to_string()))
            .collect(),
    )
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}
