//! Feeds the reader named by `READER`. Formats are told apart by content, so each input gets the opening that
//! leads to that reader.

#![no_main]

use std::sync::LazyLock;

use clipwright_core::scoring::ReadRun;
use clipwright_formats::{benchmark, run, transcript};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (opening, starts): (&str, &[u8]) = match READER.as_str() {
        "srt" => ("00:01 --> 00:02\n", b""),
        "vtt" => ("WEBVTT\n", b""),
        "ass" => ("[Events]\n", b""),
        "sbv" => ("0:00:01.0,0:00:02.0\n", b""),
        "tsv" => ("start\tend\ttext\n", b""),
        "stamped" => ("[0:01 --> 0:02] One\n0:03 Two\n", b""),
        "json" => ("", b"{["),
        "xml" => ("", b"<"),
        "text" => ("", b""),
        "benchmark" => return drop(benchmark::read(input)),
        "run" => return drop(run::read(input).map(|read| ReadRun::new(read.content.rows))),
        other => panic!("there is no reader {other}"),
    };
    if !starts.is_empty() && !input.first().is_some_and(|first| starts.contains(first)) {
        return;
    }
    if let Ok(read) = transcript::read(&[opening.as_bytes(), input].concat()) {
        let cues = read.content.cues;
        assert!(cues.is_sorted_by_key(|cue| cue.span.start_ns));
        assert!(cues.iter().all(|cue| (0..=cue.span.end_ns).contains(&cue.span.start_ns)));
    }
});
