//! Damaged media never passes as whole, and is taken again once it is.

use std::fs;

use serde_json::{Value, json};

use crate::{
    cut::{NOISE, PICTURE},
    desk::{Desk, P, assert_mentions},
    narrator::stored,
};

const FILMS: [(&str, &str); 4] = [
    ("a.mp4", "-preset veryfast -movflags faststart"),
    ("b.mkv", "-preset veryfast"),
    ("c.webm", "-c:v libvpx -deadline realtime -c:a libopus"),
    ("d.ts", "-c:v libx264 -preset veryfast -c:a aac"),
];
const SOUNDS: [&str; 5] = ["e.wav", "f.flac", "g.mp3", "h.ogg", "i.m4a"];

/// Makes ten seconds, and gives the file's bytes.
fn make(desk: &Desk, name: &str) -> Vec<u8> {
    match FILMS.iter().find(|(film, _)| *film == name) {
        Some((_, how)) => desk.make(&format!("{PICTURE} {NOISE} -t 10 -g 25 {how} {name}")),
        None => desk.make(&format!("{NOISE} -t 10 -movflags faststart {name}")),
    }
    fs::read(desk.path(name)).unwrap()
}

/// An id, a media file and a span in seconds.
type Sketch<'a> = (&'a str, &'a str, Option<(i64, i64)>);

fn import(desk: &Desk, items: &[Sketch<'_>]) -> Value {
    let line = |&(id, media, span): &Sketch<'_>| {
        let (start, end) = span.map(|(start, end)| (start * 1_000_000_000, end * 1_000_000_000)).unzip();
        let item = json!({ "id": id, "question": format!("Why {id}?"), "options": ["So", "Thus"], "answer": ["A"],
            "media": media, "start_ns": start, "end_ns": end });
        item.to_string() + "\n"
    };
    desk.write("items.jsonl", items.iter().map(line).collect::<String>());
    let report = desk.json(&["import", P, "items.jsonl"]);
    desk.json(&["narrator", P, "--none"]);
    report
}

fn is_cut(desk: &Desk, id: &str, variant: &str) -> bool {
    let output = desk.run(&["evidence", P, "out", "--item", id, "--as", variant]);
    let files = desk.path("out").join(variant).read_dir().into_iter().flatten();
    let is_written = files.flatten().any(|file| file.path().file_stem().unwrap() == id);
    assert_eq!(is_written, output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    is_written
}

#[test]
fn a_cut_off_file_gives_only_what_it_has_until_the_rest_comes() {
    for name in FILMS.map(|(name, _)| name).into_iter().chain(SOUNDS) {
        let desk = Desk::new();
        let bytes = make(&desk, name);
        desk.write(name, &bytes[..(bytes.len() / 2) | 1]);
        import(&desk, &[("early", name, Some((0, 1))), ("late", name, Some((1, 9))), ("all", name, None)]);
        assert_eq!(
            ["early", "late", "all"].map(|id| is_cut(&desk, id, "clip")),
            [true, false, false],
            "{name}"
        );

        desk.write(name, &bytes);
        assert!(is_cut(&desk, "late", "clip") && is_cut(&desk, "all", "sound"), "{name}");
        assert_eq!(desk.json(&["media", "add", P, name])["added"], 0, "{name}");
        let length = stored(&desk, "source", "/facts/duration_ns")[0].as_f64().unwrap();
        assert!((length / 1e9 - 10.0).abs() < 0.3, "{name}: {length}");
    }
}

#[test]
fn a_hole_fails_the_spans_that_need_it_until_it_is_filled() {
    for name in FILMS.map(|(name, _)| name).into_iter().chain(SOUNDS.into_iter().skip(1)) {
        let desk = Desk::new();
        let bytes = make(&desk, name);
        let mut holed = bytes.clone();
        holed[bytes.len() * 5 / 10..bytes.len() * 7 / 10].fill(0);
        desk.write(name, holed);
        import(&desk, &[("early", name, Some((0, 2))), ("across", name, Some((4, 8)))]);
        let is_film = !SOUNDS.contains(&name);
        assert!(!is_cut(&desk, "across", "sound"), "{name}");
        assert!(!is_film || is_cut(&desk, "early", "clip") && !is_cut(&desk, "across", "picture"), "{name}");

        desk.write(name, &bytes);
        assert!(is_cut(&desk, "across", "clip"), "{name}");
    }
}

#[test]
fn media_cut_refuses_frames_at_a_break_and_a_pause_is_no_damage() {
    let desk = Desk::new();
    let bytes = make(&desk, "a.mp4");
    desk.write("a.mp4", &bytes[..bytes.len() / 4]);
    assert_mentions(
        &desk.refusal(&["media", "cut", "a.mp4", "0", "249", "out.mp4"]),
        &["a.mp4", "breaks off"],
    );
    for name in ["paused.mkv", "paused.mp4", "paused.ts"] {
        let pause = "-vf select='not(between(t,1,2))' -fps_mode vfr -af aselect='not(between(t,1,2))'";
        desk.make(&format!("{PICTURE} {NOISE} -t 4 {pause} -c:v libx264 -preset ultrafast {name}"));
        assert_eq!(desk.json(&["media", "cut", name, "0", "60", "out.mp4", "--force"])["frames"], 61);
    }
}

#[test]
fn an_import_learns_what_its_media_is_and_so_does_relinking() {
    let desk = Desk::new();
    desk.make(&format!("{PICTURE} {NOISE} -t 2 -preset ultrafast a.mp4"));
    desk.make(&format!("{NOISE} -t 3 b.mp4"));
    desk.make(&format!("{PICTURE} -frames:v 1 c.png"));
    desk.write("d.mp4", "This is no film.");
    let report = import(&desk, &["a.mp4", "b.mp4", "c.png", "d.mp4", "e.mp4"].map(|name| (name, name, None)));
    assert_mentions(&report["warnings"].to_string(), &["d.mp4", "not a video"]);
    let known = |field| stored(&desk, "source", field);
    assert_eq!(known("/kind"), json!(["video", "audio", "still", "video", "video"]));
    assert_eq!(known("/facts/has_sound"), json!([true, true, false, null, null]));
    assert_eq!(known("/facts/width"), json!([160, 0, 160, null, null]));
    assert_eq!(known("/facts/duration_ns")[0], 2_000_000_000);

    fs::create_dir(desk.path("found")).unwrap();
    desk.make(&format!("{PICTURE} -t 1 -preset ultrafast found/e.mp4"));
    desk.json(&["media", "relink", P, "found"]);
    assert_eq!(known("/facts/duration_ns")[4], 1_000_000_000);

    desk.make(&format!("-y {PICTURE} -t 4 -preset ultrafast a.mp4"));
    assert!(!is_cut(&desk, "a.mp4", "picture"));
    desk.json(&["media", "accept", P, "a.mp4"]);
    assert_eq!(known("/facts/duration_ns")[0], 4_000_000_000_i64);
}
