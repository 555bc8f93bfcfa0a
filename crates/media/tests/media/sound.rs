//! The waveform sits on the picture's clock.

use std::path::Path;

use clipwright_core::time::Span;
use clipwright_media::Media;

use crate::ffmpeg::Workshop;

/// The millisecond in which the sound first gets loud, within half a second of `near`.
fn onset(path: &Path, near: i64) -> i64 {
    let waveform = Media::open(path, None).unwrap().sound().unwrap().waveform().unwrap();
    let columns = waveform.columns(Span::from_ms(near - 500, near + 500), 1000);
    near - 500 + columns.iter().position(|[_, high]| *high > 70).unwrap() as i64
}

#[test]
fn a_beep_lines_up_with_its_frame_in_every_container() {
    let picture = "-f lavfi -t 3 -i testsrc2=s=160x90:r=25";
    let beep = "-f lavfi -t 4 -i aevalsrc='0.9*sin(6000*t)*between(t,2,2.1)':s=48000";
    let workshop = Workshop::new();
    for (name, options) in [
        ("a.mp4", ""),
        ("pcm.mov", "-c:a pcm_s16le"),
        ("a.mkv", "-c:a flac"),
        ("a.webm", "-c:v libvpx -c:a libvorbis"),
        ("a.ts", "-c:v libx264 -c:a mp2"),
        ("late.mp4", "-output_ts_offset 10"),
        ("a.avi", "-c:a pcm_s16le"),
    ] {
        let path = workshop.make(&format!("{picture} {beep} {options}"), name);
        assert!(onset(&path, 2000).abs_diff(2000) <= 1, "{name}: {}", onset(&path, 2000));
    }
    // The cut's first frame is the one at 0.52 s.
    let cut = workshop.make("-ss 0.52 -i a.mp4 -c copy", "cut.mp4");
    assert!(onset(&cut, 1480).abs_diff(1480) <= 1, "cut: {}", onset(&cut, 1480));
}

#[test]
fn no_drift_over_an_hour() {
    let workshop = Workshop::new();
    // 11,025 samples a second make neither a packet nor a millisecond a whole number of the other.
    let beep = "-f lavfi -t 0.1 -i sine=r=11025,volume=7 -af adelay=3600s -c:a pcm_u8";
    assert_eq!(onset(&workshop.make(beep, "hour.mka"), 3_600_000), 3_600_000);
}
