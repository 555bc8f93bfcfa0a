//! `assist`, against a model server that each test starts on the loopback address.

mod drafting;
mod endpoint;
mod evaluation;
mod faults;
mod resuming;
mod server;
mod sources;

use serde_json::Value;

use self::server::Server;
use crate::{
    cut::{NOISE, PICTURE},
    desk::{Desk, P},
    judge::difference,
};

/// One line in each ten seconds.
const NARRATION: [&str; 3] = [
    "Notice how lamplight isolates her",
    "Here a slow dolly builds dread",
    "Finally silence releases everything",
];

impl Desk {
    fn serve(&self) -> Server {
        let server = Server::start();
        self.json(&["assist", "endpoint", &server.address]);
        server
    }

    /// A video of 25 frames a second, narrated from the second to the fourth second of each clip.
    fn add_essay(&self, name: &str, seconds: usize) {
        self.make(&format!("{PICTURE} {NOISE} -t {seconds} -preset ultrafast -metadata title={name} {name}"));
        let cue = |clip: usize| {
            let time = |second: usize| format!("00:{:02}:{:02},000", second / 60, second % 60);
            format!(
                "{}\n{} --> {}\n{}\n\n",
                clip + 1,
                time(10 * clip + 2),
                time(10 * clip + 4),
                NARRATION[clip % 3]
            )
        };
        self.write("essay.srt", (0..seconds.div_ceil(10)).map(cue).collect::<String>());
        self.json(&["transcript", "attach", P, name, "essay.srt"]);
    }

    fn list(&self, command: &str) -> Vec<Value> {
        serde_json::from_value(self.json(&["assist", command, P])).unwrap()
    }

    /// Which frame of `video` each JPEG is, by ffmpeg's decoding of both.
    fn frame_numbers(&self, video: &str, jpegs: &[Vec<u8>]) -> Vec<usize> {
        let frames = self.pictures(video, "v", 9999);
        self.write("sent.mjpeg", jpegs.concat());
        let nearest = |sent: &Vec<u8>| {
            let distances = frames.iter().map(|frame| difference(sent, frame));
            distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
        };
        self.pictures("sent.mjpeg", "v", 9999).iter().map(nearest).collect()
    }
}

/// A desk with one essay of three clips, and a server that is its endpoint.
fn essay() -> (Desk, Server) {
    let desk = Desk::new();
    desk.add_essay("essay.mp4", 25);
    let server = desk.serve();
    (desk, server)
}

/// Of the essay's three clips: a frame a second of the two long ones, and eight of the short one.
fn sampled_frames() -> Vec<usize> {
    (0..20).map(|second| 25 * second).chain([500, 517, 535, 553, 570, 588, 606, 624]).collect()
}
