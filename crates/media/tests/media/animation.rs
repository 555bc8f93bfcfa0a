//! Animated pictures are videos. `exact` compares their frames with ffmpeg's.

use std::fs;

use clipwright_core::source::MediaKind;
use clipwright_media::{Cache, Media, probe};

use crate::ffmpeg::{self, Workshop, difference};

#[test]
fn a_gifs_frames_last_as_long_as_it_says() {
    let workshop = Workshop::new();
    let path = workshop.encode("-frames:v 4", "a.gif");
    let mut bytes = fs::read(&path).unwrap();
    let controls: Vec<_> =
        (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"\0\x21\xf9\x04")).collect();
    assert_eq!(controls.len(), 4);
    for (at, hundredths) in controls.into_iter().zip([2, 0, 150, 7]) {
        bytes[at + 5] = hundredths;
    }
    fs::write(&path, bytes).unwrap();
    let media = Media::open(&path, None).unwrap();
    let times = media.video().unwrap().index().boundaries_from(0);
    assert_eq!(times, [0, 20, 120, 1620, 1690].map(|ms| ms * 1_000_000));
    let probed = probe(&path, &Cache::new(workshop.path("cache"))).unwrap();
    assert_eq!((probed.kind, probed.facts.duration_ns), (MediaKind::Video, 1_690_000_000));
}

#[test]
fn an_animated_webp_has_the_frames_that_it_was_made_from() {
    let workshop = Workshop::new();
    let source = workshop.encode("-frames:v 5 -r 10", "a.apng");
    let path = workshop.make("-i a.apng -lossless 1 -compression_level 0 -pix_fmt bgra", "a.webp");
    let media = Media::open(&path, None).unwrap();
    assert_eq!((media.frame_count(), media.duration()), (5, 500_000_000));
    let ours = media.frame(&path, 3, None).unwrap();
    assert!(difference(&ours, &ffmpeg::frames(&source, 0, &[3], ours.size)[0]) < 2.0);
}

#[test]
fn a_truncated_gif_says_so() {
    let workshop = Workshop::new();
    let path = workshop.encode("-frames:v 10", "a.gif");
    assert!(!Media::open(&path, None).unwrap().is_cut_short(&path));
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    let media = Media::open(&path, None).unwrap();
    assert!(media.is_cut_short(&path) && (3..7).contains(&media.frame_count()));
}
