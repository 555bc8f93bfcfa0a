use std::{fs, process::Command};

use serde_json::{Map, Value, json};

use crate::desk::{Desk, P, assert_mentions, data};

fn words(cues: &[Value]) -> String {
    cues.iter().flat_map(|cue| cue["text"].as_str().unwrap().split_whitespace()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_samples_read_as_their_manifest_says() {
    let Some(folder) = data("transcripts") else { return };
    let manifest: Map<String, Value> =
        serde_json::from_slice(&fs::read(format!("{folder}/manifest.json")).unwrap()).unwrap();
    let desk = Desk::new();
    let read = |name: &str| desk.json(&["transcript", "read", &format!("{folder}/{name}")]);
    let mut checked = 0;
    for (name, about) in manifest.iter().filter(|(_, about)| about["expected"].is_object()) {
        if name.contains("utf-32") {
            assert_mentions(
                &desk.refusal(&["transcript", "read", &format!("{folder}/{name}")]),
                &["UTF-32", "in UTF-8"],
            );
            checked += 1;
            continue;
        }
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
        for (tier, expected) in about["expected"]["cues_by_tier"].as_object().into_iter().flatten() {
            let read = desk.json(&["transcript", "read", &format!("{folder}/{name}"), "--tier", tier]);
            assert_eq!(Some(read["cues"].as_array().unwrap().len() as u64), expected.as_u64(), "{name}");
        }
        checked += 1;
    }
    assert!(checked > 45);

    assert_eq!(
        read("ass/media3-utf16le.ass")["cues"][2]["text"],
        "This is the third subtitle, with a comma."
    );
    assert_eq!(read("youtube/sample.sbv")["warnings"].as_array().unwrap().len(), 1);
    let broken = read("srt/media3-typical_missing_timecode.srt");
    assert_eq!(
        words(broken["cues"].as_array().unwrap()),
        "This is the first subtitle. This is the third subtitle."
    );
    assert_eq!(broken["warnings"].as_array().unwrap().len(), 3);
    assert_eq!(read("srt/media3-typical_with_tags.srt")["cues"][4]["start_ms"], 13_567);
    assert_eq!(read("srt/astisub-missing-sequence-in.srt")["cues"][0]["end_ms"], 101_040);
}

#[test]
fn rolling_captions_give_each_word_once_after_they_were_converted_or_embedded() {
    let Some(rolling) = data("transcripts/youtube/auto-rolling.vtt") else { return };
    let desk = Desk::new();
    let said = |file: &str| words(desk.json(&["transcript", "read", file])["cues"].as_array().unwrap());
    for (file, how) in [
        ("a.srt", "-map 0"),
        ("b.ass", "-map 0"),
        ("c.vtt", "-map 0"),
        ("d.webm", "-f lavfi -i color=s=64x64:d=5 -c:s copy"),
        ("e.mp4", "-f lavfi -i color=s=64x64:d=5 -c:s mov_text"),
    ] {
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg
            .current_dir(desk.path(""))
            .args(["-v", "error", "-i", &rolling])
            .args(how.split(' '))
            .arg(file);
        assert!(ffmpeg.status().unwrap().success());
        assert_eq!(said(file), said(&rolling), "{file}");
    }
    desk.write("chant.srt", "00:00:01,000 --> 00:00:02,000\nGo!\n\n00:00:02,000 --> 00:00:03,000\nGo!\n");
    assert_eq!(said("chant.srt"), "Go! Go!");
}

#[test]
fn subtitles_inside_a_video_count_from_its_first_frame() {
    let desk = Desk::new();
    let srt = "1\n00:00:00,500 --> 00:00:01,000\n<i>Tom</i> & I\n\n2\n00:00:01,500 --> 00:00:02,000\nwait, then go\n\n";
    desk.write("en.srt", srt);
    desk.write("de.srt", srt.replace("I\n", "ich\n"));
    for (file, codec, starts_at) in
        [("a.mp4", "mov_text", "0"), ("b.mkv", "srt", "10"), ("c.mkv", "ass", "0"), ("d.webm", "webvtt", "0")]
    {
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.current_dir(desk.path("")).args(
            "-v error -f lavfi -i color=s=64x64:d=3 -i en.srt -i de.srt -map 0 -map 1 -map 2".split(' '),
        );
        ffmpeg.args(["-metadata:s:2", "language=ger", "-c:s", codec, "-output_ts_offset", starts_at, file]);
        assert!(ffmpeg.status().unwrap().success());

        let first = desk.json(&["transcript", "read", file]);
        let cues: Vec<_> = first["cues"]
            .as_array()
            .unwrap()
            .iter()
            .map(|cue| json!([cue["start_ms"], cue["end_ms"], cue["text"]]))
            .collect();
        assert_eq!(json!(cues), json!([[500, 1000, "Tom & I"], [1500, 2000, "wait, then go"]]), "{file}");
        assert_mentions(first["warnings"][0].as_str().unwrap(), &["“2: de"]);
        assert_eq!(
            desk.json(&["transcript", "read", file, "--tier", "2"])["cues"][0]["text"],
            "Tom & ich",
            "{file}"
        );
    }
    desk.json(&["transcript", "attach", P, "a.mp4", "a.mp4"]);
    desk.json(&["transcript", "export", P, "a.mp4", "out.srt"]);
    assert_eq!(desk.read("out.srt"), srt.replace("<i>Tom</i>", "Tom"));
}

#[test]
fn a_replacement_is_listed_first_keeps_to_its_media_and_is_one_undo_step() {
    let desk = Desk::new();
    desk.write(
        "in.srt",
        "00:00:00,000 --> 00:00:01,000\nCubrick, cubrick\n\n00:00:01,000 --> 00:00:02,000\nCubrick\n",
    );
    for (sound, file) in [("sine=200:d=3", "a.wav"), ("sine=300:d=3", "b.wav")] {
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.current_dir(desk.path("")).args(["-v", "error", "-f", "lavfi", "-i", sound, file]);
        assert!(ffmpeg.status().unwrap().success());
        desk.json(&["transcript", "attach", P, file, "in.srt"]);
    }
    let replace = |more: &[&str]| desk.json(&[&["transcript", "replace", P, "cubrick", "$1"], more].concat());
    let log = desk.json(&["log", P]);
    let listed = replace(&["--dry-run"]);
    assert_eq!(listed["matches"], 6);
    assert_eq!(
        listed["cues"][0],
        json!({ "media": "a.wav", "start_ms": 0, "before": "Cubrick, cubrick", "after": "$1, $1" })
    );
    assert_eq!(desk.json(&["transcript", "replace", P, "rick", "x"])["matches"], 0);
    assert_mentions(&desk.refusal(&["transcript", "replace", P, " ", "x"]), &["nothing to find"]);
    assert_eq!(desk.json(&["log", P]), log);

    assert_eq!(replace(&["--media", "b.wav"])["matches"], 3);
    desk.json(&["transcript", "export", P, "b.wav", "out.srt"]);
    assert_eq!(words(desk.json(&["transcript", "read", "out.srt"])["cues"].as_array().unwrap()), "$1, $1 $1");
    assert_eq!(replace(&["--dry-run"])["matches"], 3);
    desk.json(&["undo", P]);
    assert_eq!(replace(&["--dry-run"]), listed);
}
