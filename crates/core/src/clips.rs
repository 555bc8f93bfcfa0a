//! A source cut into clips of one length, as MuseBench does, and the captions that authors give them.

use serde::{Deserialize, Serialize};

use crate::{
    id::{CaptionId, ClipSettingsId, RawId, SourceId},
    item::DraftedBy,
    sampling::FrameRate,
    time::{NANOS_PER_SECOND, Nanos, Span},
};

/// A project has one of these, under the same id in every copy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct ClipSettings {
    pub id: ClipSettingsId,
    pub clip_seconds: u32,
    /// How much of a source is cut into clips.
    pub most_seconds: u32,
    pub frame_rate: FrameRate,
}

impl Default for ClipSettings {
    fn default() -> Self {
        let id = RawId::derive(&[b"clip settings"]).into();
        Self { id, clip_seconds: 10, most_seconds: 1800, frame_rate: FrameRate::default() }
    }
}

impl ClipSettings {
    pub const MOST_CLIPS: u32 = 10_000;

    pub fn is_usable(&self) -> bool {
        (1..=self.most_seconds).contains(&self.clip_seconds)
            && self.most_seconds / self.clip_seconds <= Self::MOST_CLIPS
    }
}

/// What a clip shows. For authors: no evaluation export holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Caption {
    pub id: CaptionId,
    pub source: SourceId,
    pub clip: u32,
    /// The length of the source's clips when this was written.
    pub clip_seconds: u32,
    pub colour: String,
    pub composition: String,
    pub motion: String,
    pub context: String,
    /// Stays when a person edits the caption.
    pub drafted_by: Option<DraftedBy>,
}

impl Caption {
    /// Two people who caption one clip write to one record.
    pub fn blank(source: SourceId, clip: u32, clip_seconds: u32) -> Self {
        let id = RawId::derive(&[b"caption", &source.0.0, &clip.to_le_bytes(), &clip_seconds.to_le_bytes()])
            .into();
        Self { id, source, clip, clip_seconds, ..Self::default() }
    }

    pub fn is_blank(&self) -> bool {
        [&self.colour, &self.composition, &self.motion, &self.context]
            .iter()
            .all(|text| text.trim().is_empty())
    }
}

/// One source's clips. They count from 0, and the last may be shorter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cutting {
    pub clip_seconds: u32,
    end_ns: Nanos,
}

impl Cutting {
    /// A source that has captions keeps its clips whatever the settings become, so that indices stay stable.
    pub fn new(settings: &ClipSettings, duration_ns: Nanos, captions: &[Caption]) -> Self {
        let written = || captions.iter().filter(|caption| !caption.is_blank());
        let clip_seconds =
            written().map(|caption| caption.clip_seconds).min().unwrap_or(settings.clip_seconds).max(1);
        let captioned_to =
            written().map(|caption| caption.clip.saturating_add(1).saturating_mul(clip_seconds)).max();
        let seconds = settings
            .most_seconds
            .max(captioned_to.unwrap_or(0))
            .min(clip_seconds.saturating_mul(ClipSettings::MOST_CLIPS));
        Self { clip_seconds, end_ns: duration_ns.clamp(0, Nanos::from(seconds) * NANOS_PER_SECOND) }
    }

    pub fn spans(self) -> impl Iterator<Item = Span> {
        let length = Nanos::from(self.clip_seconds) * NANOS_PER_SECOND;
        let starts = (0..).map(move |clip| clip * length).take_while(move |&start| start < self.end_ns);
        starts.map(move |start_ns| Span { start_ns, end_ns: (start_ns + length).min(self.end_ns) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(settings: &ClipSettings, duration: i64, captions: &[Caption]) -> Vec<(i64, i64)> {
        let spans = Cutting::new(settings, duration * NANOS_PER_SECOND, captions).spans();
        spans.map(|span| (span.start_ms() / 1000, span.end_ms() / 1000)).collect()
    }

    #[test]
    fn clips_tile_the_source_up_to_the_limit() {
        let usual = ClipSettings::default();
        assert_eq!(seconds(&usual, 25, &[]), [(0, 10), (10, 20), (20, 25)]);
        assert_eq!(seconds(&usual, 7200, &[]).len(), 180);
        assert_eq!(seconds(&usual, 0, &[]), []);
    }

    #[test]
    fn captioned_clips_outlast_a_change_of_settings() {
        let caption = Caption { motion: "Pans left".into(), ..Caption::blank(SourceId::default(), 2, 10) };
        let changed = ClipSettings { clip_seconds: 4, most_seconds: 8, ..ClipSettings::default() };
        assert_eq!(seconds(&changed, 45, &[caption]), [(0, 10), (10, 20), (20, 30)]);
        assert_eq!(seconds(&changed, 45, &[]), [(0, 4), (4, 8)]);
    }
}
