//! Probing stills, sound, and files that are broken or aren't media.

use std::fs;

use clipwright_core::source::MediaKind;
use clipwright_media::{Cache, FrameReader, Media, Problem, Size, Video, poster, probe_afresh};

use crate::ffmpeg::{self, Workshop, difference};

#[test]
fn each_kind_is_known_by_its_content() {
    let workshop = Workshop::new();
    let cache = Cache::new(workshop.path("cache"));
    let probed = |made: std::path::PathBuf| {
        let path = workshop.path("no extension");
        fs::rename(&made, &path).unwrap();
        let probed = probe_afresh(&path, &cache).unwrap_or_else(|error| panic!("{made:?}: {error}"));
        fs::remove_dir_all(workshop.path("cache")).unwrap();
        let poster = poster(&path, &probed.facts.fingerprint, &cache).unwrap();
        assert_eq!(
            poster.is_some_and(|jpeg| jpeg.starts_with(&[0xff, 0xd8])),
            probed.kind != MediaKind::Audio
        );
        let facts = probed.facts;
        (probed.kind, facts.width, (facts.duration_ns as f64 / 1e9).round() as i64, facts.has_sound)
    };
    assert_eq!(probed(workshop.encode("", "a.mp4")), (MediaKind::Video, 320, 3, false));
    assert_eq!(probed(workshop.encode("-f lavfi -t 9 -i sine", "a.mkv")), (MediaKind::Video, 320, 3, true));
    for name in ["a.png", "a.jpg", "a.webp", "a.bmp", "a.gif"] {
        assert_eq!(probed(workshop.encode("-frames:v 1", name)), (MediaKind::Still, 320, 0, false), "{name}");
    }
    for name in ["a.wav", "a.mp3", "a.flac", "a.m4a", "a.ogg", "a.opus", "a.aac"] {
        assert_eq!(
            probed(workshop.make("-f lavfi -t 2 -i sine", name)),
            (MediaKind::Audio, 0, 2, true),
            "{name}"
        );
    }
}

#[test]
fn a_still_is_turned_as_its_exif_says() {
    let workshop = Workshop::new();
    let plain = workshop.encode("-frames:v 1 -q:v 2", "plain.jpg");
    let turned = workshop.make("-i plain.jpg -vf transpose=clock", "turned.png");
    let jpeg = fs::read(plain).unwrap();
    // One tag, 0x112, with the value 6: a quarter turn clockwise.
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let path = workshop.path("exif.jpg");
    fs::write(&path, [&jpeg[..2], exif, &jpeg[2..]].concat()).unwrap();
    let ours = Media::open(&path, None).unwrap().frame(&path, 0, None).unwrap();
    assert_eq!(ours.size, Size { width: 180, height: 320 });
    assert!(difference(&ours, &ffmpeg::frames(&turned, 0, &[0], ours.size)[0]) < 4.0);
}

#[test]
fn a_truncated_file_plays_as_far_as_it_goes_and_says_so() {
    for name in ["a.mp4", "a.mkv", "a.ts", "a.avi"] {
        let workshop = Workshop::new();
        let path = workshop.encode("-c:v libx264 -preset veryfast -g 20 -movflags faststart", name);
        assert!(!Video::open(&path, None).unwrap().is_cut_short(), "{name}");
        let bytes = fs::read(&path).unwrap();
        fs::write(&path, &bytes[..(bytes.len() * 6 / 10) | 1]).unwrap();
        let video = Video::open(&path, None).unwrap();
        let count = video.index().frame_count();
        // ffmpeg may make a picture of the last packet's stump.
        assert!(
            count.abs_diff(ffmpeg::frame_count(&path, 0)) <= 1 && video.is_cut_short(),
            "{name}: {count}"
        );
        let ours = FrameReader::new(&video).unwrap().picture(count - 6, None).unwrap().to_rgba();
        assert!(difference(&ours, &ffmpeg::frames(&path, 0, &[count - 6], ours.size)[0]) < 3.0, "{name}");
    }
}

#[test]
fn what_cannot_be_opened_says_why() {
    let workshop = Workshop::new();
    let problem = |bytes: &[u8]| {
        fs::write(workshop.path("bad.mp4"), bytes).unwrap();
        let error = probe_afresh(&workshop.path("bad.mp4"), &Cache::new(workshop.path("cache"))).unwrap_err();
        assert!(error.to_string().contains("bad.mp4: "));
        error.problem
    };
    assert_eq!(problem(b""), Problem::Empty);
    assert_eq!(problem("Notes on the film.\n".repeat(99).as_bytes()), Problem::NotMedia);
    assert_eq!(problem(b"BMW advert, second take, with notes on the framing\n"), Problem::NotMedia);
    assert_eq!(
        problem(b"#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\npart.ts\n#EXT-X-ENDLIST\n"),
        Problem::NotMedia
    );
    let mut video = fs::read(workshop.encode("", "a.mp4")).unwrap();
    assert!(matches!(problem(&video[..video.len() / 2]), Problem::Damaged(_)));
    let codec = video.windows(4).rposition(|name| name == b"avc1").unwrap();
    video[codec..codec + 4].copy_from_slice(b"zzzz");
    assert!(matches!(problem(&video), Problem::MissingDecoder(_)));
    assert!(matches!(
        Media::open(&workshop.path("absent"), None).err().unwrap().problem,
        Problem::Unreadable(_)
    ));
    let stream = Media::open(&workshop.path("a.mp4"), Some(4)).err().unwrap().problem;
    assert_eq!(stream, Problem::NoSuchStream { asked: 4, available: "0".into() });
}
