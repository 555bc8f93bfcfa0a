//! `media info`, `media frame` and `media shots`, which need no project.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use clipwright_app::{
    Result,
    fs::Guard,
    library::{playback, shots},
};
use serde_json::json;

use crate::output::{Output, table};

#[derive(Subcommand)]
pub enum Command {
    /// Count a file's frames, and give its displayed size and its length
    Info(Input),
    /// Save one frame as displayed, at full size
    Frame {
        #[command(flatten)]
        input: Input,
        /// The frame, counted from 0
        number: u32,
        /// The PNG file to write
        out: PathBuf,
        /// Replace OUT if it exists
        #[arg(long)]
        force: bool,
    },
    /// Find a video's shots, and propose their camera moves
    Shots(Input),
}

#[derive(Args)]
pub struct Input {
    /// The media file
    file: PathBuf,
    /// The stream's number in the file, counted from 0 over all kinds [default: the largest video stream]
    #[arg(long, value_name = "N")]
    stream: Option<u32>,
}

impl Command {
    pub fn run(self) -> Result<Output> {
        match self {
            Self::Info(Input { file, stream }) => {
                let info = playback::info(&file, stream)?;
                let mut text = format!(
                    "Frames    {}\nSize      {}×{}\nDuration  {} s\nSound     {}\n",
                    info.frames,
                    info.width,
                    info.height,
                    seconds(info.duration_ms),
                    if info.has_sound { "yes" } else { "no" }
                );
                for video in &info.video_streams {
                    let chosen = info.video_streams.len() > 1 && info.stream == Some(video.number);
                    let (number, note) = (video.number, if chosen { " (this one)" } else { "" });
                    text += &format!(
                        "Stream {number}  {}, stored as {}×{}{note}\n",
                        video.codec, video.width, video.height
                    );
                }
                Ok(Output::report(&info, text).warnings(&info.warnings))
            }
            Self::Frame { input, number, out, force } => {
                let guard = Guard::with_projects_around(&out, force);
                let (width, height) = playback::save_frame(&input.file, input.stream, number, &out, guard)?;
                let text = format!("Wrote frame {number}, {width}×{height}, to {}.", out.display());
                Ok(Output::new(&json!({ "frame": number, "width": width, "height": height }), text))
            }
            Self::Shots(Input { file, stream }) => {
                let found = shots::of_file(&file, stream)?;
                let rows = found.shots.iter().zip(1..).map(|(shot, number): (_, u32)| {
                    let shots::Frames { first_frame, frames, start_ms, duration_ms } = shot.frames;
                    let moves: Vec<_> = shot.moves.iter().map(|found| found.name()).collect();
                    let [number, first, frames] =
                        [number, first_frame, frames].map(|count| count.to_string());
                    [number, first, frames, seconds(start_ms), seconds(duration_ms), moves.join(", ")]
                });
                let text = table(["shot", "first frame", "frames", "start, s", "length, s", "moves"], rows);
                Ok(Output::report(&found, text).warnings(&found.warnings))
            }
        }
    }
}

fn seconds(ms: i64) -> String {
    format!("{}.{:03}", ms / 1000, ms % 1000)
}
