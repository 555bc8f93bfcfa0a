//! Finding the narrator by their voice and taking them out, with the real models, on an essay of real voices.

use std::{collections::BTreeSet, path::Path, process::Command, sync::Once};

use serde_json::Value;

use crate::{
    desk::{Desk, P, assert_mentions, data, model_cache},
    narrator::vtt,
};

/// Each with the second at which it starts. The second is an actor's, until about 12.5.
const LINES: [(&str, u32); 3] = [("1688-142285-0003", 1), ("3080-5032-0000", 8), ("1688-142285-0004", 14)];
const RATE: usize = 48_000;

/// This desk's person has all that `scripts/models.sh sound` installs.
fn with_models(desk: &Desk) {
    static INSTALL: Once = Once::new();
    let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("models");
    INSTALL.call_once(|| {
        let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/models.sh"));
        script
            .arg("sound")
            .env("CLIPWRIGHT_BIN", Path::new(env!("CARGO_BIN_EXE_clipwright")).parent().unwrap());
        assert!(
            script
                .env("CLIPWRIGHT_MODELS", &shared)
                .env("HF_HUB_CACHE", model_cache())
                .status()
                .unwrap()
                .success()
        );
    });
    desk.json(&["models", "add", shared.to_str().unwrap()]);
}

/// 20 s, with the film's own sound also in film.wav, and one item that needs sound.
fn essay() -> Option<Desk> {
    let (desk, sound) = (Desk::new(), data("sound")?);
    desk.make(&format!("-i {sound}/music/vibe-ace.ogg -af volume=0.6,aresample=48000 -ac 2 -t 20 music.wav"));
    for (at, (name, start)) in LINES.iter().enumerate() {
        desk.make(&format!(
            "-i {sound}/voices/{name}.flac -af adelay={start}s,aresample=48000,apad -ac 2 -t 20 {at}.wav"
        ));
    }
    // A high tone shows whether the treble survives.
    let tone = "-f lavfi -i sine=12000:r=48000:d=20,volume=0.05";
    desk.make(&format!("-i music.wav -i 1.wav {tone} -filter_complex amix=3:normalize=0 film.wav"));
    desk.make("-i 0.wav -i 2.wav -filter_complex amix=2:normalize=0 voice.wav");
    desk.make("-i film.wav -i voice.wav -filter_complex amix=2:normalize=0 mix.wav");
    desk.make("-f lavfi -i testsrc=s=64x64:r=10:d=20 -i mix.wav -b:a 192k -preset ultrafast essay.mp4");
    desk.write(
        "items.csv",
        "id,question,A,B,answer,media,start_s,end_s\n1,What plays?,Jazz,Opera,A,essay.mp4,0,20\n",
    );
    desk.json(&["import", P, "items.csv"]);
    Some(desk)
}

fn left_channel(desk: &Desk, file: &str, filter: &str) -> Vec<f32> {
    desk.make(&format!("-y -i {file} -af pan=mono|c0=c0{filter} -ar 48000 -f f32le samples.raw"));
    let bytes = std::fs::read(desk.path("samples.raw")).unwrap();
    bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

/// How near the file is to the film's own sound between two seconds, in decibels. Silence scores 0.
fn fidelity(desk: &Desk, file: &str, (from, to): (f32, f32), filter: &str) -> f32 {
    let part = (from * RATE as f32) as usize..(to * RATE as f32) as usize;
    let [film, made] = ["film.wav", file].map(|file| left_channel(desk, file, filter));
    let error: f32 =
        film[part.clone()].iter().zip(&made[part.clone()]).map(|(film, made)| (film - made).powi(2)).sum();
    10.0 * (film[part].iter().map(|sample| sample * sample).sum::<f32>() / error).log10()
}

/// As another Whisper than the checker hears them.
fn telling_words(desk: &Desk, file: &str) -> BTreeSet<String> {
    let made = desk.json(&["transcript", "make", file, "--model", "tiny", "--language", "en"]);
    let text: String =
        made["cues"].as_array().unwrap().iter().map(|cue| format!("{} ", cue["text"])).collect();
    text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 4).map(str::to_lowercase).collect()
}

fn voice_at(found: &Value, second: f32) -> &str {
    let ms = (second * 1000.0) as i64;
    let holds = |span: &&Value| span["start_ms"].as_i64() <= Some(ms) && Some(ms) < span["end_ms"].as_i64();
    found["spans"]
        .as_array()
        .unwrap()
        .iter()
        .find(holds)
        .map_or("nobody", |span| span["voice"].as_str().unwrap())
}

/// The clip's file, and its line of the index.
fn evidence(desk: &Desk) -> (String, Value) {
    desk.json(&["evidence", P, "out"]);
    let entry: Value = serde_json::from_str(desk.read("out/evidence-index.jsonl").trim()).unwrap();
    (format!("out/{}", entry["file"].as_str().unwrap()), entry["narration"].clone())
}

fn methods(verdict: &Value) -> BTreeSet<&str> {
    verdict["stretches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|stretch| stretch["method"].as_str().unwrap())
        .collect()
}

fn blocked_by(desk: &Desk) -> Value {
    desk.json_with_code(1, &["ready", P])["blocked"][0]["code"].clone()
}

fn attach_narration(desk: &Desk, cues: &[(f64, f64, &str)]) {
    desk.write("essay.vtt", vtt(cues));
    desk.json(&["transcript", "attach", P, "essay.mp4", "essay.vtt"]);
    desk.json(&["transcript", "mark", P, "essay.mp4", "narrator", "--all"]);
}

const NARRATION: [(f64, f64, &str); 2] = [(1.3, 5.8, "First"), (14.3, 18.2, "Second")];

#[test]
fn the_narrator_goes_and_the_film_stays() {
    let Some(desk) = essay() else { return };
    assert_mentions(&desk.refusal(&["narrator", P, "essay.mp4"]), &["Silero VAD, CAM++", "models get"]);
    with_models(&desk);
    let proposed = desk.json(&["narrator", P, "essay.mp4"]);
    assert_eq!(
        [3.0, 10.0, 16.0, 19.8].map(|at| voice_at(&proposed, at)),
        ["narrator", "work", "narrator", "nobody"]
    );
    assert_eq!(blocked_by(&desk), "unconfirmed-narrator");
    assert_mentions(&desk.refusal(&["narrator", P, "essay.mp4", "--like", "60"]), &["Nobody", "60.0 s"]);
    assert_eq!(desk.json(&["narrator", P, "essay.mp4", "--like", "3"])["spans"], proposed["spans"]);

    desk.json(&["export", P, "set", "--format", "lmms-eval"]);
    let question: Value = serde_json::from_str(desk.read("set/questions.jsonl").trim()).unwrap();
    let clip = format!("set/{}", question["media"].as_str().unwrap());
    let said = telling_words(&desk, "voice.wav");
    assert!(said.len() >= 6 && said.is_disjoint(&telling_words(&desk, &clip)), "{said:?}");
    let music = fidelity(&desk, &clip, (1.3, 5.8), "");
    assert!(music > 2.5, "the music is under the voice: {music} dB, {}", desk.read("set/narration.log"));
    assert!(
        fidelity(&desk, &clip, (1.3, 5.8), ",highpass=11000,highpass=11000") > 6.0,
        "and so is its treble"
    );
    assert!(fidelity(&desk, &clip, (8.3, 12.3), "") > 15.0, "the actor is untouched");
    assert_mentions(
        &desk.read("set/README.md"),
        &["## Narration", "separated", "Whisper base listened back to 1 clip"],
    );
    assert_mentions(&desk.read("set/narration.log"), &[&clip["set/".len()..]]);

    desk.json(&["transcript", "mark", P, "essay.mp4", "narrator", "--from", "8", "--to", "13"]);
    assert_eq!(voice_at(&desk.json(&["narrator", P, "essay.mp4"]), 10.0), "narrator");
    desk.json(&["models", "remove", "gtcrn"]);
    let (_, verdict) = evidence(&desk);
    assert_eq!(methods(&verdict), ["silenced"].into());
    desk.json(&["check", P]);
}

#[test]
fn speech_with_no_cue_blocks_the_item() {
    let Some(desk) = essay() else { return };
    with_models(&desk);
    attach_narration(&desk, &NARRATION[..1]);
    assert_eq!(blocked_by(&desk), "unaccounted-speech");
    assert_mentions(
        &desk.refusal(&["export", P, "set", "--format", "lmms-eval"]),
        &["Someone speaks from", "no cue"],
    );
    assert_mentions(&desk.refusal(&["evidence", P, "out"]), &["Someone speaks from"]);

    // The cue is example enough, and the narrator's other line is found by it.
    assert_eq!(voice_at(&desk.json(&["narrator", P, "essay.mp4"]), 16.0), "narrator");
    assert_eq!(desk.json(&["ready", P])["ready"], 1);
}

#[test]
fn a_clean_track_needs_no_model_and_the_default_stream_is_the_one_that_is_heard() {
    let Some(desk) = essay() else { return };
    let two = "-f lavfi -i testsrc=s=64x64:r=10:d=20 -i film.wav -i mix.wav -map 0 -map 1 -map 2 -b:a 192k";
    desk.make(&format!("-y {two} -disposition:a:0 0 -disposition:a:1 default -preset ultrafast essay.mp4"));
    desk.json(&["media", "accept", P, "essay.mp4"]);
    attach_narration(&desk, &NARRATION);
    let (clip, verdict) = evidence(&desk);
    assert_eq!((methods(&verdict), &verdict["checked_by"]), (["silenced"].into(), &Value::Null));
    assert!(fidelity(&desk, &clip, (1.3, 5.8), "").abs() < 0.1);

    desk.make("-i film.wav -af adelay=40:all=1,volume=2 -ar 44100 late.flac");
    desk.make("-i film.wav -af areverse other.wav");
    let name = |flag, what| ["narrator", P, "essay.mp4", flag, what];
    assert_mentions(&desk.refusal(&name("--clean-track", "other.wav")), &["other.wav", "does not line up"]);
    assert_mentions(&desk.refusal(&name("--clean-track", "mix.wav")), &["narrator and all"]);
    assert_mentions(&desk.refusal(&name("--clean-stream", "2")), &["other sound streams are 1"]);
    for (flag, what) in [("--clean-stream", "1"), ("--clean-track", "late.flac")] {
        desk.json(&name(flag, what));
        let (clip, verdict) = evidence(&desk);
        assert_eq!(methods(&verdict), ["clean_track"].into());
        assert!(fidelity(&desk, &clip, (0.2, 19.0), "") > 12.0, "{what}");
    }
    assert_mentions(&desk.refusal(&["copy", P, "late.flac", "--force"]), &["late.flac", "media"]);
}

#[test]
fn listening_back_catches_a_clean_track_that_is_not_clean() {
    let Some(desk) = essay() else { return };
    with_models(&desk);
    desk.make(
        "-i film.wav -i voice.wav -filter_complex [1]volume=0.25[v];[0][v]amix=2:normalize=0 ducked.wav",
    );
    desk.json(&["narrator", P, "essay.mp4", "--like", "3"]);
    desk.json(&["narrator", P, "essay.mp4", "--clean-track", "ducked.wav"]);
    let said = telling_words(&desk, "voice.wav");
    assert!(!said.is_disjoint(&telling_words(&desk, "ducked.wav")));
    let (clip, verdict) = evidence(&desk);
    assert!(methods(&verdict).contains("separated"), "{verdict}");
    assert!(said.is_disjoint(&telling_words(&desk, &clip)), "{verdict}");
}

#[test]
fn models_travel_by_folder_and_a_damaged_file_is_refused_by_name() {
    let Some(file) = data("models/gtcrn_simple.onnx") else { return };
    let desk = Desk::new();
    let models = |arguments: &[&str]| {
        let output = desk
            .command(&[&["models"], arguments].concat())
            .env("HF_HUB_CACHE", desk.path("hub"))
            .output()
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let state = || {
        models(&["list"]).split_whitespace().skip_while(|word| *word != "gtcrn").nth(1).unwrap().to_owned()
    };
    assert_eq!(state(), "absent");
    let mut bytes = std::fs::read(&file).unwrap();
    desk.write("renamed/voice.bin", &bytes);
    assert_mentions(&models(&["add", "renamed"]), &["Installed: GTCRN"]);
    assert_mentions(&models(&["copy", "stick"]), &["GTCRN"]);
    assert_mentions(&models(&["remove", "gtcrn"]), &["was removed"]);
    assert_mentions(&models(&["add", "stick"]), &["Installed: GTCRN"]);

    bytes[1000] ^= 1;
    desk.write("stick/gtcrn/gtcrn_simple.onnx", &bytes);
    assert_mentions(&models(&["add", "stick"]), &["stick/gtcrn/gtcrn_simple.onnx", "checksum"]);
    assert_mentions(&models(&["copy", "stick"]), &["gtcrn_simple.onnx", "error"]);
    assert_eq!(state(), "installed");
    desk.write(".data/clipwright/models/gtcrn/gtcrn_simple.onnx", &bytes[1..]);
    assert_eq!(state(), "damaged");
    assert_mentions(&models(&["add", P]), &["holds none"]);
    assert_mentions(&models(&["get", "gtcrm"]), &["“gtcrm”", "gtcrn"]);
}
