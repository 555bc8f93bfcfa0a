//! Reading and writing benchmarks.

mod key_columns;
mod layouts;
mod round_trips;
mod tables;
mod workbooks;

use clipwright_formats::benchmark::{Entry, read};

fn entries(file: &(impl AsRef<[u8]> + ?Sized)) -> Vec<Entry> {
    let shown = || String::from_utf8_lossy(file.as_ref());
    read(file.as_ref()).unwrap_or_else(|error| panic!("{error}, in: {}", shown())).content
}

/// The texts of each entry's keys.
fn keys(entries: &[Entry]) -> Vec<String> {
    let of = |entry: &Entry| {
        let keys = entry.options.iter().filter(|option| option.key);
        keys.map(|option| option.text.as_str()).collect::<Vec<_>>().join(" ")
    };
    entries.iter().map(of).collect()
}
