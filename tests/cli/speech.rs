//! `transcript make`, with the smallest Whisper, which the first test to need it downloads.

use std::{fs, process::Command};

use serde_json::Value;

use crate::desk::{Desk, P, assert_mentions, data, model_cache};

const TINY: &str = "openai/whisper-tiny";
const JFK_MS: i64 = 11_000;

fn make(desk: &Desk, media: &str, more: &[&str]) -> Value {
    desk.json(&[&["transcript", "make", media, "--model", TINY], more].concat())
}

fn cues(transcript: &Value) -> Vec<(i64, i64, &str)> {
    let time = |cue: &Value, edge: &str| cue[edge].as_i64().unwrap();
    let cues = transcript["cues"].as_array().unwrap().iter();
    cues.map(|cue| (time(cue, "start_ms"), time(cue, "end_ms"), cue["text"].as_str().unwrap())).collect()
}

fn ffmpeg(desk: &Desk, inputs: &[&str], rest: &str) {
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "error"]).args(inputs.iter().flat_map(|input| ["-i", input])).args(rest.split(' '));
    assert!(command.current_dir(desk.path("")).status().unwrap().success());
}

/// Nine in ten of the reference's words, in order, and hardly any others.
#[track_caller]
fn assert_says_jfk(cues: &[(i64, i64, &str)]) {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    let reference = fs::read(data("transcripts/whisper/openai-jfk.json").unwrap()).unwrap();
    let expected = words(serde_json::from_slice::<Value>(&reference).unwrap()["text"].as_str().unwrap());
    let heard: Vec<_> = cues.iter().flat_map(|cue| words(cue.2)).collect();
    let mut common = vec![0; heard.len() + 1];
    for word in &expected {
        let before = common.clone();
        for (at, other) in heard.iter().enumerate() {
            common[at + 1] = if word == other { before[at] + 1 } else { before[at + 1].max(common[at]) };
        }
    }
    assert!(10 * common[heard.len()] >= 9 * expected.len().max(heard.len()), "{cues:?}");
}

#[test]
fn a_speech_is_written_down_and_goes_into_a_project_as_a_step_that_can_be_undone() {
    let Some(jfk) = data("media/jfk.wav") else { return };
    let desk = Desk::new();
    desk.json(&["media", "add", P, &jfk]);
    let output = desk.run(&["transcript", "make", &jfk, "--model", TINY, "--project", P, "--json"]);
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["in English"]);
    assert_says_jfk(&cues(&serde_json::from_slice(&output.stdout).unwrap()));
    assert_mentions(&desk.json(&["undo", P]).to_string(), &["Transcribe jfk.wav"]);
}

#[test]
fn every_repeat_in_five_minutes_is_within_a_second_of_its_place() {
    let Some(jfk) = data("media/jfk.wav") else { return };
    let desk = Desk::new();
    // From pauses shorter than those within the speech to one longer than Whisper's window.
    let starts =
        [2, 14, 26, 38, 53, 68, 88, 108, 138, 195, 208, 221, 247, 264, 288].map(|second| second * 1000);
    let delayed: String =
        (0..).zip(starts).map(|(at, start)| format!("[{at}]adelay={start}[r{at}];")).collect();
    let all: String = (0..starts.len()).map(|at| format!("[r{at}]")).collect();
    let mix = format!("{delayed}{all}amix={}:normalize=0,apad", starts.len());
    ffmpeg(&desk, &starts.map(|_| jfk.as_str()), &format!("-filter_complex {mix} -t 300 repeats.wav"));

    let made = make(&desk, "repeats.wav", &[]);
    let mut rest = &cues(&made)[..];
    assert!(rest.windows(2).all(|pair| pair[0].0 < pair[0].1 && pair[0].1 <= pair[1].0), "{rest:?}");
    for start in starts {
        let repeat = rest.split_off(..rest.partition_point(|cue| cue.0 < start + JFK_MS)).unwrap();
        assert_says_jfk(repeat);
        let (first, last) = (repeat[0].0, repeat[repeat.len() - 1].1);
        assert!((first - start).abs() < 1000 && (last - start - JFK_MS).abs() < 1000, "{start}: {repeat:?}");
    }
    assert_eq!(rest, []);
}

#[test]
fn times_count_from_the_first_frame_when_the_sound_is_late_and_in_another_format() {
    let Some(jfk) = data("media/jfk.wav") else { return };
    let desk = Desk::new();
    let late = "-f lavfi -i color=s=64x64:r=5:d=16 -af asetpts=PTS+4/TB -ar 48000 -ac 2 -c:a libopus";
    ffmpeg(&desk, &[&jfk], &format!("{late} -output_ts_offset 10 late.mkv"));
    let made = make(&desk, "late.mkv", &["--language", "English"]);
    assert_says_jfk(&cues(&made));
    assert!((4000..4600).contains(&cues(&made)[0].0), "{made}");
}

#[test]
fn quiet_speech_is_heard_alone_and_between_two_loud_voices() {
    let Some(jfk) = data("media/jfk.wav") else { return };
    let desk = Desk::new();
    ffmpeg(&desk, &[&jfk], "-af volume=-45dB quiet.wav");
    assert_says_jfk(&cues(&make(&desk, "quiet.wav", &[])));

    let [before, after] =
        ["1998-15444-0001", "3080-5032-0000"].map(|name| data(&format!("sound/voices/{name}.flac")).unwrap());
    ffmpeg(&desk, &[&before, "quiet.wav", &after], "-filter_complex concat=3:v=0:a=1 between.wav");
    let made = make(&desk, "between.wav", &[]);
    let (quiet, loud): (Vec<_>, Vec<_>) =
        cues(&made).into_iter().partition(|cue| (5900..5900 + JFK_MS).contains(&cue.0));
    assert_says_jfk(&quiet);
    assert_mentions(&format!("{loud:?}"), &["symptoms", "hugely pleased"]);
}

#[test]
fn music_gets_no_words_however_far_it_is_turned_up() {
    let Some(jazz) = data("sound/music/vibe-ace.ogg") else { return };
    let desk = Desk::new();
    for level in [0, -40] {
        ffmpeg(&desk, &[&jazz], &format!("-t 20 -af volume={level}dB -y jazz.wav"));
        assert_eq!(cues(&make(&desk, "jazz.wav", &[])), [], "{level} dB");
    }
}

#[test]
fn silence_noise_and_a_tune_get_no_words_and_change_no_project() {
    let desk = Desk::new();
    let tune = "aevalsrc=0.3*sin(2*PI*t*220*2^(floor(5*sin(floor(t*3)))/12))";
    for (at, sound) in ["anullsrc", "anoisesrc=a=0.1:seed=1", tune].iter().enumerate() {
        ffmpeg(&desk, &[], &format!("-f lavfi -i {sound} -t 20 {at}.wav"));
        let log = desk.json(&["log", P]);
        let made = make(&desk, &format!("{at}.wav"), &["--project", P]);
        assert_eq!(cues(&made), [], "{sound}");
        assert_mentions(&made["warnings"].to_string(), &["No speech"]);
        assert_eq!(desk.json(&["log", P]), log);
    }
}

#[test]
fn a_folder_serves_as_a_model_and_a_damaged_one_is_named() {
    let Some(jfk) = data("media/jfk.wav") else { return };
    let desk = Desk::new();
    let by_name = make(&desk, &jfk, &[]);
    let mut snapshots = model_cache().join("models--openai--whisper-tiny/snapshots").read_dir().unwrap();
    let snapshot = snapshots.next().unwrap().unwrap().path();
    let original = |name: &str| fs::read(snapshot.join(name)).unwrap();
    let arguments = ["transcript", "make", &jfk, "--model", "mine", "--project", P];

    for name in ["config.json", "generation_config.json", "tokenizer.json"] {
        desk.write(&format!("mine/{name}"), original(name));
    }
    assert_mentions(&desk.refusal(&arguments), &["mine", "has no model.safetensors"]);
    desk.write("mine/model.safetensors", "version https://git-lfs.github.com/spec/v1");
    assert_mentions(&desk.refusal(&arguments), &["model.safetensors", "damaged"]);
    desk.write("mine/model.safetensors", &original("model.safetensors")[..1 << 20]);
    assert_mentions(&desk.refusal(&arguments), &["model.safetensors", "cut off"]);
    desk.write("mine/model.safetensors", original("model.safetensors"));
    assert_eq!(desk.json(&arguments), by_name);
    desk.write("mine/config.json", desk.read("mine/config.json").replace("1536", "1024"));
    assert_mentions(&desk.refusal(&arguments), &["another size than config.json says"]);
}

#[test]
fn bad_input_is_refused_before_a_model_is_looked_for() {
    let desk = Desk::new();
    ffmpeg(&desk, &[], "-f lavfi -i color=s=64x64:d=1 mute.mp4");
    ffmpeg(&desk, &[], "-f lavfi -i sine -t 1 tone.wav");
    let refusal =
        |more: &[&str]| desk.refusal(&[&["transcript", "make", "--model", "nowhere"], more].concat());
    assert_mentions(&refusal(&["mute.mp4"]), &["mute.mp4", "no sound"]);
    assert_mentions(&refusal(&["gone.mp4"]), &["gone.mp4"]);
    assert_mentions(&refusal(&["tone.wav", "--language", "Elvish"]), &["Elvish", "French or fr"]);
    assert_mentions(&refusal(&["tone.wav"]), &["nowhere", "no such folder"]);
}
