//! ffmpeg as the maker of test files and as the judge of pictures.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use clipwright_media::{Rgba, Size};
use tempfile::TempDir;

/// Moving shapes and gradients over a level that jumps with every frame, so neighbours differ everywhere.
pub const PATTERN: &str = "testsrc2=size=320x180:rate=30000/1001,gblur=sigma=2,hue=b='mod(n*7,5)/4-0.5'";

pub fn shared(name: &str) -> Option<PathBuf> {
    clipwright_testing::sample(&format!("media/{name}"))
}

pub struct Workshop(TempDir);

impl Workshop {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs ffmpeg in the workshop's folder, with arguments parted by spaces.
    pub fn make(&self, arguments: &str, name: &str) -> PathBuf {
        run(ffmpeg().current_dir(self.0.path()).args(arguments.split_whitespace()).arg(self.path(name)));
        self.path(name)
    }

    /// Three seconds of the pattern.
    pub fn encode(&self, arguments: &str, name: &str) -> PathBuf {
        self.make(&format!("-f lavfi -t 3 -i {PATTERN} {arguments}"), name)
    }
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "error", "-nostdin"]);
    command
}

fn run(command: &mut Command) -> Vec<u8> {
    let output = command.output().expect("ffmpeg is installed");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn decode(path: &Path, stream: u32, filter: &str) -> Vec<u8> {
    let output = ["-vf", filter, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"];
    run(ffmpeg().arg("-i").arg(path).args(["-map", &format!("0:{stream}")]).args(output))
}

pub fn frame_count(path: &Path, stream: u32) -> u32 {
    (decode(path, stream, "crop=2:2").len() / 12) as u32
}

/// The frames with these rising numbers, as RGB.
pub fn frames(path: &Path, stream: u32, numbers: &[u32], size: Size) -> Vec<Vec<u8>> {
    let chosen: Vec<_> = numbers.iter().map(|number| format!("eq(n\\,{number})")).collect();
    let bytes =
        decode(path, stream, &format!("select={},scale={}:{}", chosen.join("+"), size.width, size.height));
    bytes.chunks((3 * size.width * size.height) as usize).map(<[u8]>::to_vec).collect()
}

/// The mean difference, of 255.
pub fn difference(ours: &Rgba, theirs: &[u8]) -> f64 {
    assert_eq!(ours.bytes.len() / 4, theirs.len() / 3);
    let mut sum = 0u64;
    let mut at = 0;
    while at < theirs.len() / 3 {
        let (ours, theirs) = (&ours.bytes[4 * at..], &theirs[3 * at..]);
        sum += ours[0].abs_diff(theirs[0]) as u64
            + ours[1].abs_diff(theirs[1]) as u64
            + ours[2].abs_diff(theirs[2]) as u64;
        at += 1;
    }
    sum as f64 / theirs.len() as f64
}
