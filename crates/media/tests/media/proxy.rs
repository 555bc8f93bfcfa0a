//! The proxy gives the very frame that is asked for, and never stands in where quality counts.

use std::{fs, path::Path, thread, time::Duration};

use clipwright_media::{Cache, Focus, FrameFormat, Media, Motion, Player, ServedFrame, Size};

use crate::ffmpeg::{self, Workshop, difference};

/// Ninety frames in open GOPs, turned, and of a size that is no multiple of 16.
fn film(workshop: &Workshop) -> std::path::PathBuf {
    workshop.encode("-preset veryfast -bf 3 -x264-params open-gop=1:keyint=40 -colorspace bt709", "a.mp4");
    workshop.make("-i a.mp4 -c copy -metadata:s:v rotate=90", "b.mp4")
}

fn with_proxy(workshop: &Workshop, path: &Path) -> Player {
    let player = Player::open(path, None, &Cache::new(workshop.path("cache"))).unwrap();
    while player.is_making_proxy() {
        thread::sleep(Duration::from_millis(10));
    }
    player
}

/// Each has a room of its own, so the player has no frame ready for it.
fn seek(player: &Player, frame: u32, format: FrameFormat) -> ServedFrame {
    let room = Size { width: 180, height: 320 - frame };
    player
        .frame(frame, Focus { serial: frame, frame, motion: Motion::Resting, room }, format)
        .unwrap()
        .unwrap()
}

#[test]
fn every_frame_comes_as_a_draft_and_then_from_the_source() {
    let workshop = Workshop::new();
    let path = film(&workshop);
    let player = with_proxy(&workshop, &path);
    let size = Size { width: 192, height: 320 };
    let theirs = ffmpeg::frames(&path, 0, &(0..90).collect::<Vec<_>>(), size);
    for frame in 0..90 {
        let served = seek(&player, frame, FrameFormat::Jpeg);
        assert_eq!((served.draft, served.number, served.size.height), (true, frame, 320 - frame));
        fs::write(workshop.path("draft.jpg"), served.bytes).unwrap();
        let draft = Media::open(&workshop.path("draft.jpg"), None).unwrap().frame(&path, 0, None).unwrap();
        let off = difference(&draft, &theirs[frame as usize]);
        assert!(off < 5.0, "frame {frame} is off by {off:.1}");
    }
    let full = seek(&player, 89, FrameFormat::Rgba);
    let source = Media::open(&path, None).unwrap().frame(&path, 89, Some(full.size)).unwrap();
    assert!(!full.draft && full.bytes == source.bytes);
    assert!(!seek(&player, 89, FrameFormat::Jpeg).draft);
}

#[test]
fn a_long_video_has_a_thumbnail_of_every_frame() {
    let workshop = Workshop::new();
    let levels = "color=gray:s=32x32:r=100,trim=end_frame=3602,geq=lum=40+mod(N\\,3)*80:cb=128:cr=128";
    let path = workshop.make(&format!("-f lavfi -i {levels} -preset ultrafast"), "a.mp4");
    let player = with_proxy(&workshop, &path);
    // The survey keeps those of the even frames.
    for (frame, level) in [(3001, 121), (3003, 28), (3005, 214)] {
        let served = player.thumbnail(frame).unwrap();
        fs::write(workshop.path("small.jpg"), served.bytes).unwrap();
        let small = Media::open(&workshop.path("small.jpg"), None).unwrap().frame(&path, 0, None).unwrap();
        assert!(served.number == frame && small.bytes[0].abs_diff(level) < 4, "{frame}: {}", small.bytes[0]);
    }
}

#[test]
fn a_damaged_proxy_is_passed_over_and_made_again() {
    let workshop = Workshop::new();
    let path = film(&workshop);
    let player = with_proxy(&workshop, &path);
    for piece in fs::read_dir(workshop.path("cache/proxies")).unwrap().map(|entry| entry.unwrap().path()) {
        fs::write(&piece, vec![0; fs::read(&piece).unwrap().len()]).unwrap();
    }
    assert!(!seek(&player, 50, FrameFormat::Jpeg).draft);
    assert!(seek(&with_proxy(&workshop, &path), 50, FrameFormat::Jpeg).draft);
}
