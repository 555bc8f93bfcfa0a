//! A video, still or sound file that items are about. The file itself stays outside the project.

use serde::{Deserialize, Serialize};

use crate::{id::SourceId, time::Nanos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum MediaKind {
    #[default]
    Video,
    Still,
    Audio,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Source {
    pub id: SourceId,
    pub name: String,
    pub kind: MediaKind,
    pub location: Location,
    /// The path as a benchmark file spelled it, which exports write back.
    pub imported_path: Option<String>,
    /// Absent until the file has been seen: a benchmark can name media that nobody here has.
    pub facts: Option<MediaFacts>,
}

/// Where the file was last seen. The relative path is tried first, so a project and its media can move together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Location {
    /// From the project file's folder, with `/` between the parts.
    pub relative: Option<String>,
    pub absolute: String,
}

/// What probing the file found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct MediaFacts {
    /// Recognises the same content under another name.
    pub fingerprint: String,
    /// As displayed, after rotation and pixel aspect; 0 for sound.
    pub width: u32,
    pub height: u32,
    pub duration_ns: Nanos,
    pub has_sound: bool,
}
