//! The forms in which evidence goes out: whole, and with a part taken away to see what a model needs.

use clipwright_core::source::MediaKind;
use clipwright_formats::benchmark::writer::EvidenceForm;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    /// Picture and sound.
    Clip,
    Picture,
    Sound,
    /// The picture with the work's own words on it, and no sound.
    Subtitled,
    /// Pictures, at the project's rate.
    Frames,
}

/// What a variant of some media is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Mp4,
    Wav,
    Png,
    Folder,
}

impl Variant {
    /// Absent for the forms that write no media.
    pub(crate) fn of(form: EvidenceForm) -> Option<Self> {
        match form {
            EvidenceForm::Clip => Some(Self::Clip),
            EvidenceForm::Picture => Some(Self::Picture),
            EvidenceForm::Sound => Some(Self::Sound),
            EvidenceForm::Subtitled => Some(Self::Subtitled),
            EvidenceForm::Frames => Some(Self::Frames),
            EvidenceForm::Original | EvidenceForm::None => None,
        }
    }

    pub fn folder(self) -> &'static str {
        match self {
            Self::Clip => "clip",
            Self::Picture => "picture",
            Self::Sound => "sound",
            Self::Subtitled => "subtitled",
            Self::Frames => "frames",
        }
    }

    pub(crate) fn is_heard(self) -> bool {
        matches!(self, Self::Clip | Self::Sound)
    }

    /// None where the media lacks all that the variant keeps.
    pub(super) fn shape(self, kind: MediaKind, has_sound: bool) -> Option<Shape> {
        match (self, kind) {
            (Self::Sound, _) | (Self::Clip, MediaKind::Audio) => has_sound.then_some(Shape::Wav),
            (_, MediaKind::Audio) => None,
            (Self::Frames, _) => Some(Shape::Folder),
            (_, MediaKind::Still) => Some(Shape::Png),
            (_, MediaKind::Video) => Some(Shape::Mp4),
        }
    }

    pub(crate) fn suits(self, kind: MediaKind, has_sound: bool) -> bool {
        self.shape(kind, has_sound).is_some()
    }

    /// What media that has no such variant lacks.
    pub(crate) fn needs(self) -> &'static str {
        if self == Self::Sound { "sound" } else { "picture" }
    }
}

impl Shape {
    pub const ALL: [Self; 4] = [Self::Mp4, Self::Wav, Self::Png, Self::Folder];

    pub fn suffix(self) -> &'static str {
        match self {
            Self::Mp4 => ".mp4",
            Self::Wav => ".wav",
            Self::Png => ".png",
            Self::Folder => "",
        }
    }
}
