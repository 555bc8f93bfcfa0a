//! `media cut`, judged by ffmpeg.

use crate::{
    desk::{Desk, P, assert_mentions, data},
    judge::{difference, lag_ms, level},
};

/// Its brightness jumps with every frame, so that no frame passes for a neighbour.
pub const PICTURE: &str = "-f lavfi -i testsrc2=s=160x90:r=25,hue=s=0.4:b='mod(n*7,5)/2-1'";
pub const NOISE: &str = "-f lavfi -i anoisesrc=a=0.5:r=48000:seed=1,lowpass=3000";

fn cut(desk: &Desk, file: &str, first: usize, last: usize, flags: &[&str]) -> serde_json::Value {
    let (first, last) = (first.to_string(), last.to_string());
    desk.json(&[&["media", "cut", file, &first, &last, "out.mp4", "--force"], flags].concat())
}

/// Each frame of the cut must be nearer to its own source frame than to that frame's neighbours.
#[track_caller]
fn assert_frames(desk: &Desk, file: &str, stream: &str, first: usize, last: usize, tolerance: f64) {
    let (source, ours) = (desk.pictures(file, stream, last + 2), desk.pictures("out.mp4", "v", 9999));
    assert_eq!(ours.len(), last - first + 1, "{file}");
    for (number, picture) in (first..).zip(&ours) {
        let own = difference(picture, &source[number]);
        assert!(own < tolerance, "{file}: frame {number} differs by {own}");
        for other in [number.wrapping_sub(1), number + 1].into_iter().filter_map(|other| source.get(other)) {
            let twins = difference(other, &source[number]) < 0.5;
            assert!(twins || own < difference(picture, other), "{file}: frame {number} is a neighbour");
        }
    }
}

#[track_caller]
fn assert_sound(desk: &Desk, file: &str, (picture, sound): (&str, &str), first: usize, most_lag_ms: f64) {
    let start = desk.frame_times(file, picture)[first];
    let (source, ours) = (desk.samples(file, sound), desk.samples("out.mp4", "a"));
    let lag = lag_ms(&source, start, &ours);
    assert!(lag.abs() <= most_lag_ms, "{file}: the sound is {lag} ms out");
    let change = level(&ours, 0.0, 0.3) - level(&source, start + lag / 1000.0, start + lag / 1000.0 + 0.3);
    assert!(change.abs() < 0.3, "{file}: the level changed by {change} dB");
    let lengths =
        desk.streams("out.mp4").into_iter().map(|stream| stream["duration"].as_str().unwrap().parse());
    let lengths: Vec<f64> = lengths.map(Result::unwrap).collect();
    assert!((lengths[0] - lengths[1]).abs() < 0.001, "{file}: {lengths:?}");
}

#[test]
fn every_sample_video_gives_the_frames_asked_for_with_sound_in_step() {
    let Some(folder) = data("media") else { return };
    let desk = Desk::new();
    for (name, first, last, size, has_sound) in [
        ("friday.mp4", 150, 184, [640, 480], true),
        ("nasa-webb.mp4", 200, 230, [480, 270], true),
        ("nasa-rotated.mp4", 0, 0, [270, 480], false),
        ("tears-of-steel-battle.webm", 150, 165, [798, 332], true),
        ("bbb-mpeg2.ts", 13, 22, [1920, 1080], true),
        ("bbb-starts-at-10s.mp4", 29, 34, [1138, 640], false),
        ("bear-odd-size.webm", 5, 29, [162, 122], false),
        ("vfr-slow-motion.mp4", 2, 6, [1280, 720], false),
        ("vp9-10bit.webm", 3, 12, [426, 240], false),
    ] {
        let file = format!("{folder}/{name}");
        let streams = if name == "nasa-webb.mp4" { ("3", "4") } else { ("v:0", "a:0") };
        assert_eq!(cut(&desk, &file, first, last, &[])["has_sound"], has_sound, "{name}");
        let picture = &desk.streams("out.mp4")[0];
        assert_eq!([&picture["codec_name"], &picture["pix_fmt"]], ["h264", "yuv420p"]);
        assert_eq!([&picture["width"], &picture["height"]], size, "{name}");
        assert_frames(&desk, &file, streams.0, first, last, 3.0);
        if has_sound {
            assert_sound(&desk, &file, streams, first, 2.0);
        }
    }
}

/// ffmpeg doesn't tone map, so the judge of these pictures is `media frame`, whose own tests pin it down.
#[test]
fn hdr_goes_out_as_the_player_shows_it() {
    let Some(folder) = data("media") else { return };
    let desk = Desk::new();
    // The edit list starts 11.7 ms before its first frame. ffmpeg moves the picture to close that gap; we don't.
    for (name, most_lag_ms) in [("av1-hdr10-portrait.mp4", 1.0), ("hevc10-rotated-editlist.mp4", 12.0)] {
        let file = format!("{folder}/{name}");
        cut(&desk, &file, 4, 14, &[]);
        let ours = desk.pictures("out.mp4", "v", 99);
        desk.json(&["media", "frame", &file, "9", &format!("{name}.png")]);
        let shown = &desk.pictures(&format!("{name}.png"), "v", 1)[0];
        let differences: Vec<f64> = ours.iter().map(|picture| difference(picture, shown)).collect();
        assert_eq!(ours.len(), 11);
        assert!(
            differences[5] < 3.0 && differences.iter().all(|&other| other >= differences[5]),
            "{differences:?}"
        );
        assert_eq!(desk.streams("out.mp4")[0]["color_transfer"], "bt709");
        assert_sound(&desk, &file, ("v:0", "a:0"), 4, most_lag_ms);
    }
}

#[test]
fn sound_is_in_step_far_into_any_container_and_layout() {
    let desk = Desk::new();
    for (name, options) in [
        ("aac.mp4", "-ar 44100"),
        ("surround.mp4", "-af pan=5.1|c0=c0|c2=c0"),
        ("eight.mov", "-af pan=7.1|c0=c0|c2=c0 -c:a pcm_s24le"),
        ("opus.webm", "-c:v libvpx -deadline realtime -b:v 1M -c:a libopus"),
        ("odd-rate.mkv", "-ar 37800 -c:a flac"),
        ("late-sound.mkv", "-af asetpts=PTS+1.5/TB -c:a flac"),
        ("ac3.ts", "-c:v libx264 -c:a ac3"),
        ("pcm.avi", "-q:v 2 -c:a pcm_s16le"),
    ] {
        desk.make(&format!("{PICTURE} {NOISE} -t 5 -preset ultrafast {options} {name}"));
        cut(&desk, name, 90, 104, &[]);
        assert_frames(&desk, name, "v", 90, 104, 3.0);
        assert_sound(&desk, name, ("v", "a"), 90, 1.5);
    }
}

#[test]
fn uneven_frames_keep_their_times_and_short_sound_is_padded() {
    let desk = Desk::new();
    let uneven = "-vf select='lt(mod(n,10),3)' -fps_mode vfr -af atrim=end=1.5";
    desk.make(&format!("{PICTURE} {NOISE} -t 4 {uneven} in.mp4"));
    cut(&desk, "in.mp4", 4, 20, &[]);
    assert_frames(&desk, "in.mp4", "v", 4, 20, 3.0);
    assert_sound(&desk, "in.mp4", ("v", "a"), 4, 0.5);
    let (source, ours) = (desk.frame_times("in.mp4", "v"), desk.frame_times("out.mp4", "v"));
    assert!(
        ours.iter().zip(&source[4..]).all(|(ours, own)| (ours - own + source[4]).abs() < 1e-4),
        "{ours:?}"
    );
}

#[test]
fn colours_survive_every_matrix_and_range() {
    let desk = Desk::new();
    for (matrix, range) in [("bt709", "tv"), ("smpte170m", "tv"), ("bt709", "pc"), ("bt2020nc", "tv")] {
        let name = format!("{matrix}-{range}.mp4");
        let tags =
            format!("-colorspace {matrix} -color_primaries bt709 -color_trc bt709 -color_range {range}");
        let convert = format!(
            "scale=out_color_matrix={}:out_range={range},format=yuv420p",
            matrix.trim_end_matches("nc")
        );
        desk.make(&format!(
            "-f lavfi -i color=0xd04020:s=64x36,format=rgb24 -frames:v 2 -vf {convert} {tags} {name}"
        ));
        cut(&desk, &name, 0, 1, &[]);
        let pixel = &desk.pictures("out.mp4", "v", 1)[0][..3];
        assert!(difference(pixel, &[0xd0, 0x40, 0x20]) < 2.5, "{name}: {pixel:?}");
    }
}

#[test]
fn cues_are_silent_and_the_rest_is_as_loud_as_before() {
    let desk = Desk::new();
    desk.make(&format!("{PICTURE} {NOISE} -t 6 in.mp4"));
    desk.write("n.srt", "1\n00:00:00,500 --> 00:00:01,400\nOne\n\n2\n00:00:03,000 --> 00:00:04,000\nTwo\n");
    assert_eq!(cut(&desk, "in.mp4", 25, 124, &["--silence", "n.srt"])["silenced_ms"], 1400);
    let (source, ours) = (desk.samples("in.mp4", "a"), desk.samples("out.mp4", "a"));
    for (from, until) in [(0.0, 0.4), (2.0, 3.0), (2.0, 2.02), (2.98, 3.0)] {
        assert!(level(&ours, from, until) < -60.0, "{from}: {}", level(&ours, from, until));
    }
    for (from, until) in [(0.43, 1.97), (1.92, 1.97), (3.03, 3.08), (3.03, 4.0)] {
        let change = level(&ours, from, until) - level(&source, from + 1.0, until + 1.0);
        assert!(change.abs() < 0.2, "{from}: {change} dB");
    }
}

#[test]
fn bad_requests_are_explained_and_leave_nothing_behind() {
    let desk = Desk::new();
    desk.make(&format!("{PICTURE} -t 1 in.mp4"));
    desk.make(&format!("{NOISE} -t 1 in.wav"));
    desk.write("taken.mp4", "mine");
    let refusal =
        |arguments: &str| desk.refusal(&[vec!["media", "cut"], arguments.split(' ').collect()].concat());
    assert_mentions(&refusal("in.mp4 0 25 out.mp4"), &["in.mp4", "no frame 25", "24"]);
    assert_mentions(&refusal("in.mp4 9 3 out.mp4"), &["comes after"]);
    assert_mentions(&refusal("in.wav 0 1 out.mp4"), &["in.wav", "no video"]);
    assert_mentions(&refusal("in.mp4 0 1 out.mp4 --silence none.srt"), &["none.srt"]);
    assert_mentions(&refusal("in.mp4 0 1 nowhere/out.mp4"), &["nowhere", "no such"]);
    assert_mentions(&refusal("in.mp4 0 1 taken.mp4"), &["taken.mp4", "--force"]);
    assert_mentions(&refusal("in.mp4 0 1 ./in.mp4 --force"), &["would be lost"]);
    assert_mentions(&refusal(&format!("in.mp4 0 1 {P} --force")), &["project"]);
    assert_eq!(desk.read("taken.mp4"), "mine");
    let names = desk.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(
        names.filter(|name| name == "out.mp4" || name.to_string_lossy().ends_with(".part")).count(),
        0
    );
}
