//! Frame N is ffmpeg's Nth picture, by a fresh reader, by the player's seeks, and by its steps.

use std::{collections::BTreeMap, fs, path::Path};

use clipwright_media::{Cache, Focus, FrameFormat, FrameReader, Motion, Player, Rgba, Size, Video};

use crate::{
    ffmpeg::{self, PATTERN, Workshop, difference, shared},
    fields,
};

const H264: &str = "-c:v libx264 -preset veryfast -pix_fmt yuv420p -g 24 -bf 3 -sc_threshold 0";
const OPEN_GOP: &str = "-x264-params open-gop=1:b-adapt=0:keyint=22";
const HEVC: &str =
    "-c:v libx265 -preset ultrafast -x265-params log-level=none:keyint=22:open-gop=1:bframes=4";
const VP9: &str = "-c:v libvpx-vp9 -cpu-used 5 -g 30";
const AV1: &str = "-c:v libaom-av1 -cpu-used 8 -g 30";
const MPEG2: &str = "-c:v mpeg2video -q:v 3 -g 15 -bf 2";
const TONE: &str = "-f lavfi -t 5 -i sine";
const SMALL: (u32, u32) = (320, 180);

#[derive(Default)]
struct Case {
    stream: Option<u32>,
    /// Tone mapping and deinterlacing change the picture on purpose.
    altered: bool,
}

impl Case {
    fn check(&self, path: &Path, (width, height): (u32, u32)) {
        let (video, size) = (Video::open(path, self.stream).unwrap(), Size { width, height });
        let count = ffmpeg::frame_count(path, video.stream());
        assert_eq!((video.index().frame_count(), video.size()), (count, size), "{}", path.display());

        let mut seed = 1u32;
        let random = std::iter::repeat_with(|| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 8) % count
        });
        let sought: Vec<u32> = [0, count - 1].into_iter().chain(random.take(20)).collect();
        // Walks cross a keyframe where there is one.
        let middle = video.index().keyframes().get(1).copied().unwrap_or(count / 2);
        let walk = middle.saturating_sub(6)..(middle + 4).min(count);
        let around = |frame: u32| frame.saturating_sub(1)..(frame + 2).min(count);
        let mut needed: Vec<u32> = sought.iter().copied().chain(walk.clone()).flat_map(around).collect();
        needed.sort();
        needed.dedup();
        let theirs: BTreeMap<_, _> =
            needed.iter().copied().zip(ffmpeg::frames(path, video.stream(), &needed, size)).collect();

        let mut reader = FrameReader::new(&video).unwrap();
        let mut ours = BTreeMap::new();
        for frame in sought.iter().copied().chain(walk.clone()) {
            let picture = reader.picture(frame, None).unwrap().to_rgba();
            if let Some(earlier) = ours.insert(frame, picture.bytes.clone()) {
                assert!(earlier == picture.bytes, "{} frame {frame} differs from itself", path.display());
                continue;
            }
            let own = difference(&picture, &theirs[&frame]);
            assert!(self.altered || own <= 3.0, "{} frame {frame} is off by {own:.2}", path.display());
            for other in around(frame).filter(|&other| other != frame) {
                // Footage repeats frames, give or take the codec's noise.
                let twins = || rgb_difference(&theirs[&frame], &theirs[&other]) < 0.5;
                let nearer = own < difference(&picture, &theirs[&other]);
                assert!(nearer || twins(), "{} frame {frame} looks like {other}", path.display());
            }
        }

        let cache = Workshop::new();
        let player = Player::open(path, self.stream, &Cache::new(cache.path("cache"))).unwrap();
        player.stop_survey();
        let seeks = sought.iter().map(|&frame| (frame, Motion::Resting));
        let steps = walk.clone().rev().map(|frame| (frame, Motion::Backwards));
        for ((frame, motion), serial) in
            seeks.chain(steps).chain(walk.map(|frame| (frame, Motion::Playing))).zip(0..)
        {
            let served = player.frame(frame, Focus { serial, frame, motion, room: size }, FrameFormat::Rgba);
            let served = served.unwrap().unwrap();
            assert!(
                !served.damaged && served.bytes == ours[&frame],
                "{} frame {frame}, {motion:?}",
                path.display()
            );
        }
    }
}

fn rgb_difference(one: &[u8], other: &[u8]) -> f64 {
    one.iter().zip(other).map(|(one, other)| f64::from(one.abs_diff(*other))).sum::<f64>() / one.len() as f64
}

macro_rules! shared_files {
    ($($test:ident: $name:literal, $size:expr $(, $field:ident: $value:expr)?;)*) => {$(
        #[test]
        fn $test() {
            if let Some(path) = shared($name) {
                Case { $($field: $value,)? ..Case::default() }.check(&path, $size);
            }
        }
    )*};
}

shared_files! {
    shared_av1_hdr: "av1-hdr10-portrait.mp4", (720, 1280), altered: true;
    shared_mpeg2_in_ts: "bbb-mpeg2.ts", (1920, 1080);
    shared_late_start: "bbb-starts-at-10s.mp4", (1137, 640);
    shared_odd_size: "bear-odd-size.webm", (161, 121);
    shared_sound_first: "friday.mp4", (640, 480);
    shared_edit_list: "hevc10-rotated-editlist.mp4", (1080, 1920), altered: true;
    shared_rotated: "nasa-rotated.mp4", (270, 480);
    shared_largest_stream: "nasa-webb.mp4", (480, 270);
    shared_chosen_stream: "nasa-webb.mp4", (320, 180), stream: Some(0);
    shared_vp8: "tears-of-steel-battle.webm", (798, 332);
    shared_variable_rate: "vfr-slow-motion.mp4", (1280, 720);
    shared_vp9_10_bit: "vp9-10bit.webm", (426, 240);
}

macro_rules! encoded {
    ($($test:ident: $name:literal, $arguments:literal, $size:expr;)*) => {$(
        #[test]
        fn $test() {
            Case::default().check(&Workshop::new().encode(&format!($arguments), $name), $size);
        }
    )*};
}

encoded! {
    h264_mp4_with_longer_sound: "a.mp4", "{TONE} {H264}", SMALL;
    h264_fragmented: "a.mp4", "{H264} -movflags frag_keyframe+empty_moov", SMALL;
    h264_negative_offsets: "a.mp4", "{H264} -movflags negative_cts_offsets", SMALL;
    h264_open_gop_mov: "a.mov", "{H264} {OPEN_GOP}", SMALL;
    h264_open_gop_mkv: "a.mkv", "{TONE} {H264} {OPEN_GOP}", SMALL;
    h264_open_gop_ts: "a.ts", "{TONE} {H264} {OPEN_GOP}", SMALL;
    h264_open_gop_avi: "a.avi", "{TONE} {H264} {OPEN_GOP}", SMALL;
    h264_avi: "a.avi", "{H264}", SMALL;
    h264_intra_refresh: "a.mp4", "{H264} -x264-params intra-refresh=1", SMALL;
    hevc_avi: "a.avi", "{HEVC} -tag:v HEVC", SMALL;
    vp9_avi: "a.avi", "-t 1.5 {VP9}", SMALL;
    av1_avi: "a.avi", "-t 1.5 {AV1} -usage realtime", SMALL;
    prores_avi: "a.avi", "-t 1 -c:v prores", SMALL;
    h264_bare: "a.h264", "{H264}", SMALL;
    h264_flv: "a.flv", "{H264}", SMALL;
    h264_mkv_without_cues: "a.mkv", "{H264} -live 1", SMALL;
    h264_late_start_mkv: "a.mkv", "{H264} -output_ts_offset 100", SMALL;
    h264_ts_across_the_clock_wrap: "a.ts", "{H264} -output_ts_offset 95441", SMALL;
    h264_variable_rate_mp4: "a.mp4", "-vf setpts=(N+N*N/20)/30/TB -fps_mode vfr {H264}", SMALL;
    h264_variable_rate_mkv: "a.mkv", "-vf select=lt(mod(n\\,11)\\,7) -fps_mode vfr {H264}", SMALL;
    h264_wide_pixels: "a.mp4", "-vf scale=720:480,setsar=32/27 {H264}", (853, 480);
    h264_narrow_pixels: "a.mkv", "-vf scale=720:480,setsar=8/9 {H264}", (640, 480);
    h264_odd_444: "a.mp4", "-vf scale=321:181,setsar=1 {H264} -pix_fmt yuv444p", (321, 181);
    h264_full_range: "a.mp4", "{H264} -pix_fmt yuvj420p", SMALL;
    h264_full_range_709_ts: "a.ts", "{H264} -color_range pc -colorspace bt709", SMALL;
    h264_709_by_matrix_alone: "a.mp4", "{H264} -colorspace bt709", SMALL;
    h264_full_range_tagged: "a.mp4", "{H264} -color_range pc -colorspace bt709 -color_primaries bt709 -color_trc bt709", SMALL;
    av1_full_range_tagged: "a.mp4", "-t 1 {AV1} -color_range pc -colorspace bt709 -color_primaries bt709 -color_trc bt709", SMALL;
    h264_709_mkv: "a.mkv", "{H264} -colorspace bt709 -color_primaries bt709 -color_trc bt709", SMALL;
    h264_untagged_hd: "a.mp4", "-t 1 -vf scale=1280:720 {H264}", (1280, 720);
    h264_untagged_hd_mkv: "a.mkv", "-t 1 -vf scale=1280:720 {H264}", (1280, 720);
    h264_rgb: "a.mkv", "-c:v libx264rgb -preset ultrafast -g 20", SMALL;
    hevc_mp4: "a.mp4", "{HEVC}", SMALL;
    hevc_ts: "a.ts", "{HEVC}", SMALL;
    hevc_12_bit_mkv: "a.mkv", "{HEVC} -pix_fmt yuv420p12le -colorspace bt2020nc", SMALL;
    hevc_layers: "a.mp4", "{HEVC}:temporal-layers=1 -tag:v hvc1 -pix_fmt yuv422p10le", SMALL;
    vp9_webm: "a.webm", "{VP9} -colorspace bt709", SMALL;
    vp9_mp4_full_range: "a.mp4", "{VP9} -color_range pc", SMALL;
    vp9_12_bit_odd: "a.mkv", "-vf scale=321:181,setsar=1 {VP9} -pix_fmt yuv444p12le", (321, 181);
    av1_mp4: "a.mp4", "{AV1} -colorspace bt709", SMALL;
    av1_webm_10_bit: "a.webm", "{AV1} -pix_fmt yuv420p10le -color_range pc", SMALL;
    av1_untagged_hd: "a.mkv", "-t 0.3 -vf scale=1280:720 {AV1} -usage realtime", (1280, 720);
    mpeg2_ts: "a.ts", "{TONE} {MPEG2}", SMALL;
    mpeg2_mkv: "a.mkv", "{MPEG2}", SMALL;
    mpeg2_mov: "a.mov", "{MPEG2}", SMALL;
    mpeg2_avi: "a.avi", "{MPEG2}", SMALL;
    mpeg2_program_stream: "a.mpg", "{TONE} {MPEG2}", SMALL;
    mpeg4_avi: "a.avi", "-c:v mpeg4 -q:v 3 -bf 2", SMALL;
    motion_jpeg_avi: "a.avi", "-c:v mjpeg -q:v 3", SMALL;
    prores_mov: "a.mov", "-c:v prores_ks -colorspace bt709", SMALL;
    prores_4444_mov: "a.mov", "-t 1 -c:v prores_ks -profile:v 4 -pix_fmt yuva444p10le", SMALL;
    prores_mkv: "a.mkv", "-t 1 -c:v prores", SMALL;
    odd_characters_in_the_path: "-é 映画 #1 %20 ! 'a' \"b\" ?.mp4", "{H264}", SMALL;
    gif: "a.gif", "-t 1 -r 25", SMALL;
    animated_png: "a.apng", "-t 0.7", SMALL;
    one_frame: "a.mp4", "-frames:v 1 {H264}", SMALL;
}

macro_rules! remuxed {
    ($($test:ident: $source:literal, $encoding:literal => $name:literal, $arguments:literal, $size:expr;)*) => {$(
        #[test]
        fn $test() {
            let workshop = Workshop::new();
            workshop.encode(&format!($encoding), $source);
            Case::default().check(&workshop.make(&format!($arguments), $name), $size);
        }
    )*};
}

remuxed! {
    edit_list_from_a_cut: "a.mp4", "{TONE} {H264}" => "b.mp4", "-ss 1.15 -i a.mp4 -t 1.5 -c copy", SMALL;
    edit_list_in_an_open_gop: "a.mp4", "{HEVC}" => "b.mov", "-ss 1.1 -i a.mp4 -c copy", SMALL;
    cut_at_an_open_gop: "a.mkv", "{H264} {OPEN_GOP}" => "b.mkv", "-ss 1.1 -i a.mkv -c copy", SMALL;
    bare_stream_wrapped: "a.h264", "{H264}" => "b.mp4", "-i a.h264 -c copy", SMALL;
    turned_left: "a.mp4", "{H264}" => "b.mp4", "-i a.mp4 -c copy -metadata:s:v rotate=90", (180, 320);
    turned_over: "a.mp4", "{H264}" => "b.mov", "-i a.mp4 -c copy -metadata:s:v rotate=180", SMALL;
    turned_with_wide_pixels: "a.mp4", "-vf setsar=3/2 {H264}" => "b.mp4", "-i a.mp4 -c copy -metadata:s:v rotate=270", (180, 480);
    aspect_set_by_the_container: "a.mp4", "{H264}" => "b.mkv", "-i a.mp4 -c copy -aspect 2", (360, 180);
}

#[test]
fn every_turn_and_mirroring_of_an_mp4s_matrix() {
    let workshop = Workshop::new();
    let path = workshop.encode(&format!("-t 0.2 {H264}"), "a.mp4");
    let plain = fs::read(&path).unwrap();
    let set = |bytes: &mut [u8], (name, past): (&[u8], usize), matrix: [i32; 4]| {
        let at = bytes.windows(4).rposition(|found| found == name).unwrap() + past;
        for (cell, value) in [0, 1, 3, 4].into_iter().zip(matrix) {
            bytes[at + 4 * cell..][..4].copy_from_slice(&(value << 16).to_be_bytes());
        }
    };
    for (a, b) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        for (track, (width, height)) in [([a, 0, 0, b], SMALL), ([0, a, b, 0], (180, 320))] {
            for movie in [[1, 0, 0, 1], [-1, 0, 0, 1]] {
                let mut bytes = plain.clone();
                set(&mut bytes, (b"tkhd", 44), track);
                set(&mut bytes, (b"mvhd", 40), movie);
                fs::write(&path, bytes).unwrap();
                let ours = picture(&path, 2);
                assert_eq!(ours.size, Size { width, height });
                let off = difference(&ours, &ffmpeg::frames(&path, 0, &[2], ours.size)[0]);
                assert!(off <= 3.0, "{track:?} in {movie:?} is off by {off:.2}");
            }
        }
    }
}

#[test]
fn two_field_pictures_are_one_frame() {
    let (workshop, case) = (Workshop::new(), Case::default());
    fs::write(workshop.path("a.h264"), fields::stream()).unwrap();
    case.check(&workshop.path("a.h264"), fields::SIZE);
    workshop.make(&format!("-i a.h264 -c copy -bsf:v {}", fields::STAMPS), "stamped.ts");
    for name in ["a.ts", "a.mp4", "a.mkv"] {
        let path = workshop.make("-i stamped.ts -c copy", name);
        case.check(&path, fields::SIZE);
        let times = Video::open(&path, None).unwrap().index().boundaries_from(0);
        assert_eq!(
            times,
            (0..=i64::from(fields::FRAMES)).map(|frame| frame * 40_000_000).collect::<Vec<_>>(),
            "{name}"
        );
    }
}

#[test]
fn hidden_reference_frames() {
    for (codec, options) in [("libvpx", "-auto-alt-ref 1"), ("libvpx-vp9", "-auto-alt-ref 6")] {
        let workshop = Workshop::new();
        let input = "-f lavfi -t 4 -i testsrc2=size=320x180:rate=25,gblur=sigma=2,noise=alls=6:allf=t";
        let encode = format!("{input} -c:v {codec} {options} -lag-in-frames 25 -g 50 -b:v 300k -cpu-used 4");
        workshop.make(&format!("{encode} -pass 1"), "first.webm");
        Case::default().check(&workshop.make(&format!("{encode} -pass 2"), "a.webm"), SMALL);
    }
}

#[test]
fn several_streams() {
    for name in ["a.mkv", "a.ts", "a.mp4"] {
        let workshop = Workshop::new();
        let arguments = format!("{TONE} -map 1 -map 0 -map 0 -filter:v:1 scale=480:270,vflip {H264}");
        let path = workshop.encode(&arguments, name);
        Case::default().check(&path, (480, 270));
        Case { stream: Some(1), ..Case::default() }.check(&path, SMALL);
    }
}

#[test]
fn a_recording_that_starts_inside_a_gop() {
    for codec in [H264, MPEG2] {
        let workshop = Workshop::new();
        let path = workshop.encode(codec, "a.ts");
        let bytes = fs::read(&path).unwrap();
        fs::write(&path, &bytes[bytes.len() / 188 / 5 * 188..]).unwrap();
        Case::default().check(&path, SMALL);
    }
}

#[test]
fn a_still_passage_of_equal_packets() {
    for name in ["a.ts", "a.mkv"] {
        let workshop = Workshop::new();
        let arguments = "-vf drawbox=t=fill:enable=between(n\\,10\\,70) -c:v mpeg2video -q:v 3 -g 1";
        Case::default().check(&workshop.encode(arguments, name), SMALL);
    }
}

#[test]
fn interlaced_footage_shows_no_combing() {
    // Where a line differs from both of its neighbours in the same direction.
    let combing = |rgb: &[u8], step: usize| {
        let green = |x: usize, y: usize| i32::from(rgb[(y * 320 + x) * step + 1]);
        let tooth = |x, y| (green(x, y) - green(x, y - 1)) * (green(x, y) - green(x, y + 1)) > 400;
        (1..179).flat_map(|y| (0..320).map(move |x| (x, y))).filter(|&(x, y)| tooth(x, y)).count()
    };
    for (name, codec) in [("a.ts", MPEG2), ("a.mp4", H264), ("a.mov", "-c:v prores_ks")] {
        let workshop = Workshop::new();
        let fields = "testsrc2=size=320x180:rate=50,gblur=sigma=2,scroll=h=0.02,interlace=lowpass=0";
        let path = workshop.make(&format!("-f lavfi -t 2 -i {fields} {codec} -flags +ilme+ildct"), name);
        Case { altered: true, ..Case::default() }.check(&path, SMALL);
        let ours = picture(&path, 10);
        let before = combing(&ffmpeg::frames(&path, 0, &[10], ours.size)[0], 3);
        assert!(before > 2000 && combing(&ours.bytes, 4) < before / 50, "{name}");
    }
}

#[test]
fn hdr_looks_like_the_standard_picture_that_it_was_made_from() {
    let workshop = Workshop::new();
    let standard = format!("-f lavfi -t 0.2 -i {PATTERN},eq=contrast=0.6:saturation=0.6");
    let original = picture(&workshop.make(&format!("{standard} {H264} -crf 10"), "sdr.mp4"), 0);
    for transfer in ["smpte2084", "arib-std-b67"] {
        let from = "tin=bt709:pin=bt709:min=170m:rin=tv";
        let convert = format!("zscale={from}:t={transfer}:p=bt2020:m=bt2020nc:npl=203,format=yuv420p10le");
        let tags = format!("-color_trc {transfer} -color_primaries bt2020 -colorspace bt2020nc");
        let path =
            workshop.make(&format!("-i sdr.mp4 -vf {convert} {HEVC} {tags}"), &format!("{transfer}.mp4"));
        let washed_out = difference(&original, &ffmpeg::frames(&path, 0, &[0], original.size)[0]);
        let ours = rgb_difference(&picture(&path, 0).bytes, &original.bytes) * 4.0 / 3.0;
        assert!(
            ours < 12.0 && ours < washed_out / 2.0,
            "{transfer}: {ours:.1}, against {washed_out:.1} unmapped"
        );
    }
}

fn picture(path: &Path, frame: u32) -> Rgba {
    FrameReader::new(&Video::open(path, None).unwrap()).unwrap().picture(frame, None).unwrap().to_rgba()
}
