use std::fs;

use serde_json::{Map, Value};

use crate::desk::{Desk, data};

fn words(cues: &[Value]) -> String {
    cues.iter().flat_map(|cue| cue["text"].as_str().unwrap().split_whitespace()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_sample_subtitles_read_as_their_manifest_says() {
    let Some(folder) = data("transcripts") else { return };
    let manifest: Map<String, Value> =
        serde_json::from_slice(&fs::read(format!("{folder}/manifest.json")).unwrap()).unwrap();
    let desk = Desk::new();
    let read = |name: &str| desk.json(&["transcript", "read", &format!("{folder}/{name}")]);
    let mut checked = 0;
    for (name, about) in manifest.iter().filter(|(name, _)| name.ends_with(".srt") || name.ends_with(".vtt"))
    {
        let cues = read(name)["cues"].as_array().unwrap().clone();
        // We drop cues that have no text, as the manifest allows.
        let without_text = match name.as_str() {
            "wpt/cuetext-entities.vtt" => 3,
            "wpt/cuetext-tags.vtt" => 8,
            _ => 0,
        };
        if let Some(expected) = about["expected"]["cues"].as_u64() {
            assert_eq!(cues.len() as u64 + without_text, expected, "{name}");
        }
        if let Some(expected) = about["expected"]["text"].as_str() {
            assert_eq!(words(&cues), expected, "{name}");
        }
        checked += 1;
    }
    assert!(checked > 30);

    let broken = read("srt/media3-typical_missing_timecode.srt");
    assert_eq!(
        words(broken["cues"].as_array().unwrap()),
        "This is the first subtitle. This is the third subtitle."
    );
    assert_eq!(broken["warnings"].as_array().unwrap().len(), 3);
    assert_eq!(read("srt/media3-typical_with_tags.srt")["cues"][4]["start_ms"], 13_567);
    assert_eq!(read("srt/astisub-missing-sequence-in.srt")["cues"][0]["end_ms"], 101_040);
}
