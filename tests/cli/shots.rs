//! `media shots`: gradual transitions and camera moves, in real footage with noise.

use std::{fs, ops::Range};

use serde_json::{Value, json};

use crate::desk::{Desk, data};

const NOISY: &str = "noise=c0s=6:c0f=t,format=yuv420p -preset ultrafast";

/// With two seconds each of a dialogue, a cartoon and a talk, as `0.mkv` to `2.mkv`.
fn with_footage() -> Option<Desk> {
    let desk = Desk::new();
    for (at, name) in ["friday.mp4", "bbb-starts-at-10s.mp4", "nasa-webb.mp4"].into_iter().enumerate() {
        fs::copy(data(&format!("media/{name}"))?, desk.path(name)).unwrap();
        let fitted = "trim=start_frame=10:end_frame=60,scale=320:180,setsar=1,settb=1/25,setpts=N";
        desk.make(&format!("-i {name} -an -vf {fitted} -r 25 -preset ultrafast {at}.mkv"));
    }
    Some(desk)
}

fn frames(of: &Value) -> Range<u64> {
    let first = of["first_frame"].as_u64().unwrap();
    first..first + of["frames"].as_u64().unwrap()
}

#[test]
fn a_gradual_transition_is_one_cut_and_belongs_to_neither_shot() {
    let Some(desk) = with_footage() else { return };
    for (kind, [from, to]) in [
        ("fade", [0, 1]),
        ("dissolve", [2, 0]),
        ("fadeblack", [1, 2]),
        ("fadewhite", [0, 2]),
        ("wipeleft", [1, 0]),
        ("wipebr", [2, 1]),
        ("smoothup", [0, 1]),
        ("slideright", [2, 0]),
    ] {
        let mix = format!("xfade={kind}:duration=0.8:offset=1.2");
        desk.make(&format!("-i {from}.mkv -i {to}.mkv -filter_complex {mix},{NOISY} {kind}.mp4"));
        let found = desk.json(&["media", "shots", &format!("{kind}.mp4")]);
        let [cut] = found["cuts"].as_array().unwrap().as_slice() else { panic!("{kind}: {found}") };
        let [before, mixed, after] =
            [&found["shots"][0], &found["transitions"][0], &found["shots"][1]].map(frames);
        assert!((31..50).contains(&cut.as_u64().unwrap()), "{kind}: {found}");
        assert!(mixed.start.abs_diff(31) <= 3 && mixed.end.abs_diff(50) <= 3, "{kind}: {mixed:?}");
        assert_eq!([before, after], [0..mixed.start, mixed.end..80], "{kind}");
    }
}

#[test]
fn the_dissolve_of_a_real_film_is_found() {
    let Some(path) = data("media/nasa-webb.mp4") else { return };
    let found = Desk::new().json(&["media", "shots", &path]);
    let mixed = frames(&found["transitions"][0]);
    assert!(mixed.start.abs_diff(150) <= 3 && mixed.end.abs_diff(179) <= 3, "{found}");
    assert_eq!(found["cuts"], json!([mixed.start.midpoint(mixed.end), 240]));
}

#[test]
fn moves_are_named_for_the_camera_as_the_picture_is_shown() {
    let Some(desk) = with_footage() else { return };
    let moves = |file: &str| {
        let found = desk.json(&["media", "shots", file]);
        assert_eq!(found["cuts"], json!([]), "{file}");
        found["shots"][0]["moves"].clone()
    };
    let zoom = |by: &str| format!("scale=1280:720,zoompan={by}:(iw-iw/zoom)/2:(ih-ih/zoom)/2:1:320x180");
    for (at, (name, filter)) in [
        ("static", "null".to_owned()),
        ("pan right", "crop=220:124:2*n:28".into()),
        ("pan left", "crop=220:124:100-2*n:28".into()),
        ("tilt down", "crop=220:124:50:n:exact=1".into()),
        ("tilt up", "crop=220:124:50:50-n:exact=1".into()),
        ("closer", zoom("1+on/150")),
        ("farther", zoom("1.4-on/150")),
        ("roll", "rotate=n/200,crop=220:124".into()),
        ("shaky", "crop=280:150:20+4*sin(n):15+3*sin(1.7*n):exact=1".into()),
    ]
    .into_iter()
    .enumerate()
    {
        desk.make(&format!("-i 0.mkv -vf {filter},{NOISY} {at}.mp4"));
        assert_eq!(moves(&format!("{at}.mp4")), json!([name]));
    }
    // A quarter turn anticlockwise puts the picture's right at the top.
    desk.make("-i 1.mp4 -c copy -metadata:s:v rotate=90 turned.mp4");
    assert_eq!(moves("turned.mp4"), json!(["tilt up"]));
}
