//! The project's rate for the frames that exports and the assistant give a model.

use clipwright_core::{clips::ClipSettings, sampling::FrameRate};

use crate::{AppError, Project, Result, project::Snapshot};

impl Snapshot {
    pub fn frame_rate(&self) -> FrameRate {
        self.clip_settings().frame_rate
    }
}

impl Project {
    /// What is not given stays as it is.
    pub fn set_frame_rate(&self, per_second: Option<f64>, at_least: Option<u32>) -> Result<()> {
        self.edit("Change the frames that a model gets", |snapshot, edit| {
            let old = snapshot.frame_rate();
            let new =
                FrameRate::new(per_second.unwrap_or(old.per_second()), at_least.unwrap_or(old.at_least));
            let frame_rate = new.ok_or(AppError::OddFrameRate)?;
            Ok(edit.put(&ClipSettings { frame_rate, ..snapshot.clip_settings() }).map(drop)?)
        })
    }
}
