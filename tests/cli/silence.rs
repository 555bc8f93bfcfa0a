//! Essays mixed from real voices and music, with Whisper as the judge of what is left of the narrator.

use std::collections::BTreeSet;

use serde_json::json;

use crate::{
    cut::{NOISE, PICTURE},
    desk::{Desk, P, assert_mentions, data},
    judge::level,
    narrator::vtt,
};

/// Who speaks, the seconds of the recording in which they do, and when that starts in the essay.
const LINES: [(&str, f64, f64, f64); 3] = [
    ("1688-142285-0003", 0.55, 4.65, 3.0),
    ("3080-5032-0000", 1.25, 3.95, 12.0),
    ("533-1066-0001", 0.55, 5.0, 21.0),
];
const MUSIC_ALONE: [(f64, f64); 2] = [(9.0, 9.8), (17.5, 18.5)];

fn essay(music: &str) -> Option<Desk> {
    let (desk, folder) = (Desk::new(), data("sound")?);
    let mut inputs = format!("{PICTURE} -i {folder}/music/{music}");
    let mut graph = "[1]atrim=0:28,aformat=r=16000:cl=mono,loudnorm=I=-27,aresample=16000[m];".to_owned();
    for (input, (voice, from, to, at)) in (2..).zip(LINES) {
        inputs += &format!(" -i {folder}/voices/{voice}.flac");
        graph += &format!(
            "[{input}]atrim={from}:{to},asetpts=N/SR/TB,loudnorm=I=-19,aresample=16000,adelay={at}s[v{input}];"
        );
    }
    desk.make(&format!(
        "{inputs} -filter_complex {graph}[m][v2][v3][v4]amix=4:normalize=0 -t 28 -preset ultrafast essay.mp4"
    ));
    Some(desk)
}

fn subtitles(late: f64) -> String {
    vtt(&LINES.map(|(voice, from, to, at)| (at + late, at + to - from + late, voice)))
}

/// Those of four letters or more: Whisper makes up short ones for music.
fn words_heard(desk: &Desk, file: &str) -> BTreeSet<String> {
    let made = desk.json(&["transcript", "make", file, "--model", "openai/whisper-tiny", "--language", "en"]);
    let texts = made["cues"].as_array().unwrap().iter().map(|cue| cue["text"].as_str().unwrap());
    let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
    words.filter(|word| word.len() > 3).map(str::to_lowercase).collect()
}

#[test]
fn whisper_hears_none_of_the_narrator_although_the_subtitles_are_late_or_early() {
    let Some(desk) = essay("hungarian-dance.ogg") else { return };
    let said = words_heard(&desk, "essay.mp4");
    assert!(said.len() >= 12, "{said:?}");
    let item = json!({ "id": "q", "question": "Why?", "options": ["So", "Thus"], "answer": ["A"],
        "media": "essay.mp4", "start_ns": 0, "end_ns": 28_000_000_000_i64 });
    desk.write("items.jsonl", item.to_string());
    desk.json(&["import", P, "items.jsonl"]);
    let source = desk.samples("essay.mp4", "a");
    // A whole second is more than the margin, so there the sound itself has to show where the voice starts.
    for late in [0.0, 0.5, -0.5, 1.0] {
        desk.write("essay.vtt", subtitles(late));
        desk.json(&["transcript", "attach", P, "essay.mp4", "essay.vtt"]);
        desk.json(&["transcript", "mark", P, "essay.mp4", "narrator", "--all"]);
        desk.json(&["evidence", P, "out"]);
        let heard = words_heard(&desk, "out/clip/q.mp4");
        assert!(heard.is_disjoint(&said), "{late} s late: {heard:?}");
        let ours = desk.samples("out/clip/q.mp4", "a");
        for (_, from, to, at) in LINES {
            assert!(
                level(&ours, at + 0.1, at + to - from - 0.1) < -60.0,
                "{late} s late: the line at {at} s"
            );
        }
        for (from, to) in MUSIC_ALONE {
            assert!(
                (level(&ours, from, to) - level(&source, from, to)).abs() < 0.5,
                "{late} s late: {from} s"
            );
        }
    }

    desk.write("late.vtt", subtitles(0.5));
    desk.json(&["media", "cut", "essay.mp4", "0", "699", "cut.mp4", "--silence", "late.vtt"]);
    assert!(words_heard(&desk, "cut.mp4").is_disjoint(&said));
}

#[test]
fn a_cut_is_exact_where_no_voice_is_and_refuses_a_transcript_that_would_silence_nothing() {
    let desk = Desk::new();
    desk.make(&format!("{PICTURE} -f lavfi -i sine=440 -t 4 -preset ultrafast tone.mp4"));
    desk.make(&format!("{PICTURE} {NOISE} -t 4 -preset ultrafast noise.mp4"));
    desk.write("timeline.vtt", vtt(&[(3601.0, 3602.0, "Note the light")]));
    desk.write("plain.txt", "Note the light");
    for film in ["tone.mp4", "noise.mp4"] {
        let cut =
            |more: &[&'static str]| [&["media", "cut", film, "0", "99", "out.mp4", "--force"], more].concat();
        assert_mentions(&desk.refusal(&cut(&["--silence", "timeline.vtt"])), &["timeline.vtt", "-3600 s"]);
        assert_mentions(&desk.refusal(&cut(&["--silence", "plain.txt"])), &["plain.txt", "no times"]);
        assert_eq!(desk.json(&cut(&["--silence", "timeline.vtt", "--shift", "-3600"]))["silenced_ms"], 1000);
    }
}
