//! `score`, and the runs in a project.

mod files;
mod keys;
mod losses;
mod published;
mod runs;

use serde_json::Value;

/// These members of an object, as a list.
fn members(object: &Value, names: &[&str]) -> Value {
    names.iter().map(|name| object[name].clone()).collect()
}

/// This member of each object in a list.
fn column(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|object| object[name].clone()).collect()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, within: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= within, "{found} is not {expected}");
}
