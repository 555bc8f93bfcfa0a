//! A video, still or sound file that items are about. The file itself stays outside the project.

use serde::{Deserialize, Serialize};

use crate::{assistant::sourcing::Screening, cuts::CutEdit, id::SourceId, time::Nanos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum MediaKind {
    #[default]
    Video,
    Still,
    Audio,
}

impl MediaKind {
    /// What a file of this name usually is. Only probing knows; this serves for files that are not at hand, and
    /// to pass over the other files in a folder.
    pub fn usual_for(path: &str) -> Option<Self> {
        let extension = path.rsplit_once('.')?.1.to_ascii_lowercase();
        [Self::Video, Self::Still, Self::Audio]
            .into_iter()
            .find(|kind| kind.extensions().contains(&extension.as_str()))
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Video => &[
                "mp4", "m4v", "mov", "mkv", "webm", "avi", "ts", "mts", "m2ts", "mpg", "mpeg", "vob", "ogv",
                "mxf", "wmv", "flv", "3gp",
            ],
            Self::Still => &["jpg", "jpeg", "png", "webp", "bmp", "tif", "tiff", "gif"],
            Self::Audio => {
                &["wav", "mp3", "m4a", "aac", "flac", "ogg", "oga", "opus", "aif", "aiff", "wma", "mka"]
            }
        }
    }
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
    /// Corrections to the cuts that are found in it.
    pub cut_edits: Vec<CutEdit>,
    pub title: String,
    pub author: String,
    pub link: String,
    pub licence: String,
    pub category: String,
    pub vetting: Vetting,
    pub vetting_reason: String,
    pub screening: Option<Screening>,
    /// A person has said that nobody narrates it, so whatever is not marked as narration is the work's own sound.
    pub no_narrator: bool,
    pub clean_track: Option<CleanTrack>,
}

/// A source's sound without its narrator: music and effects, as its author's own project gives them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct CleanTrack {
    /// Absent for a stream of the source's own file.
    pub file: Option<(Location, MediaFacts)>,
    /// Absent for the file's usual one.
    pub stream: Option<u32>,
}

impl Source {
    /// The file of its clean track as a source, since that is found, guarded and allowed just as one is.
    pub fn clean_file(&self) -> Option<Self> {
        let (location, facts) = self.clean_track.as_ref()?.file.clone()?;
        Some(Self { id: self.id, location, facts: Some(facts), ..Self::default() })
    }

    /// How long it plays. Absent for a still, and for a file that has not been seen whole.
    pub fn length(&self) -> Option<Nanos> {
        let facts = self.facts.as_ref()?;
        let was_cut_short = facts.unfinished.as_ref().is_some_and(|file| file.cut_short);
        Some(facts.duration_ns).filter(|&length| length > 0 && !was_cut_short)
    }

    /// Another source with the same content, or from the same page, as when a video is downloaded at two sizes.
    pub fn duplicates(&self, other: &Self) -> bool {
        let same_content = self
            .facts
            .as_ref()
            .zip(other.facts.as_ref())
            .is_some_and(|(a, b)| a.fingerprint == b.fingerprint);
        self.id != other.id
            && (same_content || !self.link.trim().is_empty() && self.link.trim() == other.link.trim())
    }
}

/// Whether a person has judged the source fit to write items about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Vetting {
    #[default]
    Candidate,
    Admitted,
    Rejected,
}

impl Vetting {
    pub fn title(self) -> &'static str {
        match self {
            Self::Candidate => "Candidate",
            Self::Admitted => "Admitted",
            Self::Rejected => "Rejected",
        }
    }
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
    /// Absent where the file was seen to be whole.
    pub unfinished: Option<PartialFile>,
}

/// Recognises a file that may still have been on its way, once the rest of it has come.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
pub struct PartialFile {
    pub bytes: u64,
    /// It certainly lacked its end. Some formats never tell.
    pub cut_short: bool,
    /// A hash of its start, if it had blank parts, as a download has that takes all of its room at once.
    pub head: Option<String>,
}
