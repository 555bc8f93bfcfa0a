//! ffmpeg as the maker of test media and the judge of what we write.

use std::process::Command;

use serde_json::Value;

use crate::desk::Desk;

/// Pictures are compared at this size.
pub const WIDTH: usize = 64;
pub const HEIGHT: usize = 36;
/// Sound is compared at this rate.
pub const RATE: usize = 16_000;

impl Desk {
    fn tool(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        let mut command = Command::new(program);
        let output =
            command.current_dir(self.path("")).args(["-v", "error"]).args(arguments).output().unwrap();
        assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// Runs ffmpeg with arguments parted by spaces.
    pub fn make(&self, arguments: &str) {
        self.tool("ffmpeg", &arguments.split_whitespace().collect::<Vec<_>>());
    }

    pub fn streams(&self, file: &str) -> Vec<Value> {
        let json = self.tool("ffprobe", &["-show_streams", "-of", "json", file]);
        serde_json::from_value(serde_json::from_slice::<Value>(&json).unwrap()["streams"].take()).unwrap()
    }

    /// When each frame is shown, in seconds.
    pub fn frame_times(&self, file: &str, stream: &str) -> Vec<f64> {
        let asked = ["-select_streams", stream, "-show_entries", "packet=pts_time", "-of", "csv=p=0", file];
        let text = String::from_utf8(self.tool("ffprobe", &asked)).unwrap();
        let mut times: Vec<f64> =
            text.lines().filter_map(|line| line.trim_end_matches(',').parse().ok()).collect();
        times.retain(|&time| time >= 0.0);
        times.sort_by(f64::total_cmp);
        times
    }

    /// The size of each frame's packet, in the order in which the frames are shown.
    #[cfg(target_os = "linux")]
    pub fn packet_sizes(&self, file: &str) -> Vec<u64> {
        let sizes =
            self.tool("ffprobe", &["-show_entries", "frame=pkt_size", "-of", "default=nw=1:nk=1", file]);
        String::from_utf8(sizes).unwrap().lines().filter_map(|line| line.parse().ok()).collect()
    }

    /// The first `most` frames, as RGB.
    pub fn pictures(&self, file: &str, stream: &str, most: usize) -> Vec<Vec<u8>> {
        let output = format!(
            "-map 0:{stream} -frames:v {most} -vf scale={WIDTH}:{HEIGHT}:flags=area+full_chroma_int \
             -fps_mode passthrough -pix_fmt rgb24 -f rawvideo -"
        );
        let bytes = self.tool("ffmpeg", &[vec!["-i", file], output.split_whitespace().collect()].concat());
        bytes.chunks(3 * WIDTH * HEIGHT).map(<[u8]>::to_vec).collect()
    }

    /// The first channel, with each sample at its time on the file's own clock.
    pub fn samples(&self, file: &str, stream: &str) -> Vec<f32> {
        let output = format!(
            "-map 0:{stream} -af pan=mono|c0=c0,aresample={RATE}:async=1:min_hard_comp=0.02:first_pts=0 -f f32le -"
        );
        let bytes = self.tool("ffmpeg", &[vec!["-copyts", "-i", file], output.split(' ').collect()].concat());
        bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
    }
}

/// The mean difference, of 255.
pub fn difference(one: &[u8], other: &[u8]) -> f64 {
    one.iter().zip(other).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / one.len() as f64
}

/// In decibels of full scale.
pub fn level(samples: &[f32], from_s: f64, until_s: f64) -> f64 {
    let part = &samples[(from_s * RATE as f64) as usize..(until_s * RATE as f64) as usize];
    10.0 * (part.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>() / part.len() as f64).log10()
}

/// How many milliseconds later than `start_s` in `whole` the start of `part` is heard best.
pub fn lag_ms(whole: &[f32], start_s: f64, part: &[f32]) -> f64 {
    let (start, reach) = ((start_s * RATE as f64).round() as usize, RATE / 25);
    let part = &part[..part.len().min(RATE / 4)];
    let likeness = |at: usize| {
        let (mut shared, mut power) = (0.0, 0.0);
        for (heard, wanted) in whole[at..].iter().zip(part) {
            shared += heard * wanted;
            power += heard * heard;
        }
        (shared / f32::sqrt(power + 1e-12), at)
    };
    let (_, best) = (start.saturating_sub(reach)..start + reach)
        .map(likeness)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap();
    (best as f64 - start as f64) * 1000.0 / RATE as f64
}
