//! `frames`

use std::path::PathBuf;

use clap::Args;
use clipwright_app::Result;
use serde_json::json;

use crate::{Context, output::Output};

#[derive(Args)]
pub struct Frames {
    /// The project file
    project: PathBuf,
    /// Frames a second, from 0.1 to 60 [at first: 1]
    #[arg(long, value_name = "R")]
    rate: Option<f64>,
    /// The fewest frames of a short clip, from 1 to 64 [at first: 8]
    #[arg(long, value_name = "N")]
    at_least: Option<u32>,
}

impl Frames {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        if self.rate.is_some() || self.at_least.is_some() {
            project.set_frame_rate(self.rate, self.at_least)?;
        }
        let rate = project.snapshot()?.frame_rate();
        let text = format!("Frames for a model: {}", rate.describe());
        Ok(Output::new(&json!({ "rate": rate.per_second(), "at_least": rate.at_least }), text))
    }
}
