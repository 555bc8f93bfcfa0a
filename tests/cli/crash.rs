//! A decoder that crashes costs the frames that it can't decode, and no others.

use std::{
    fs,
    process::{Command, Output},
};

use serde_json::Value;

use crate::desk::{Desk, P, assert_mentions};

/// Four GOPs of 25 frames, each shown as I B P B P…, with a cut at frame 75.
const FILM: &str = "-filter_complex testsrc2=s=320x180:d=3[a];testsrc=s=320x180:d=1[b];[a][b]concat,noise=alls=9:allf=t \
    -pix_fmt yuv420p -c:v libx264 -preset veryfast -crf 12 -g 25 -bf 1 -b_strategy 0 -sc_threshold 0";

struct Crashing {
    desk: Desk,
    film: &'static str,
    packet_size: u64,
}

impl Crashing {
    /// Crashes on the packet that holds this frame.
    fn on(film: &'static str, frame: usize) -> Self {
        Self::with("", film, frame)
    }

    fn with(options: &str, film: &'static str, frame: usize) -> Self {
        let desk = Desk::new();
        desk.make(&format!("{FILM} {options} {film}"));
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cli/crashing_decoder.c");
        let built =
            Command::new("cc").args(["-shared", "-fPIC", source, "-o"]).arg(desk.path("crash.so")).status();
        assert!(built.unwrap().success());
        let sizes = desk.packet_sizes(film);
        assert_eq!(sizes.iter().filter(|&&size| size == sizes[frame]).count(), 1);
        Self { desk, film, packet_size: sizes[frame] }
    }

    fn run(&self, arguments: &[&str]) -> Output {
        let mut command = self.desk.command(arguments);
        command
            .env("LD_PRELOAD", self.desk.path("crash.so"))
            .env("CRASH_ON_SIZE", self.packet_size.to_string());
        command.output().unwrap()
    }

    fn json(&self, arguments: &[&str]) -> Value {
        let output = self.run(&[arguments, &["--json"]].concat());
        assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn assert_costs(&self, lost: &[u32], kept: &[u32]) {
        for frame in lost.iter().map(u32::to_string) {
            let output = self.run(&["media", "frame", self.film, &frame, "lost.png"]);
            assert_eq!(output.status.code(), Some(2), "frame {frame}");
            assert_mentions(
                &String::from_utf8_lossy(&output.stderr),
                &[&format!("frame {frame} is damaged")],
            );
        }
        for frame in kept.iter().map(u32::to_string) {
            self.json(&["media", "frame", self.film, &frame, "after.png", "--force"]);
            self.desk.json(&["media", "frame", self.film, &frame, "sound.png", "--force"]);
            let [after, sound] =
                ["after.png", "sound.png"].map(|name| fs::read(self.desk.path(name)).unwrap());
            assert!(after == sound, "frame {frame}");
        }
    }
}

#[test]
fn a_frame_that_others_are_decoded_from_costs_the_rest_of_its_gop() {
    let crashing = Crashing::on("a.mp4", 41);
    crashing.assert_costs(&[40, 41, 49], &[39, 50]);
    assert_eq!(crashing.json(&["media", "shots", "a.mp4"])["cuts"].as_array().unwrap().last().unwrap(), 75);
}

#[test]
fn any_other_frame_costs_itself_alone() {
    Crashing::on("a.mkv", 40).assert_costs(&[40], &[39, 41]);
}

#[test]
fn an_open_gop_costs_no_more() {
    Crashing::with("-x264-params open-gop=1", "a.mp4", 41).assert_costs(&[41, 49], &[39, 50, 51]);
}

#[test]
fn frames_that_are_counted_keep_their_numbers() {
    Crashing::on("a.avi", 46).assert_costs(&[46, 49], &[30, 50, 70]);
}

#[test]
fn a_file_is_added_although_its_poster_frame_crashes() {
    assert_eq!(Crashing::on("a.mp4", 25).json(&["media", "add", P, "a.mp4"])["added"], 1);
}
