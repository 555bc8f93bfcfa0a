//! What a format declares about itself. Nothing outside its own file knows one format from another.

use std::path::Path;

use clipwright_core::{asked::Asked, item::Item};
use serde::{Deserialize, Serialize};

use self::EvidenceForm::{Clip, Frames, Original, Picture, Sound, Subtitled};
use super::{Benchmark, Document, Entry, Format};

/// What goes out of an item's media. All but `original` are without the narrator and with the covers on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum EvidenceForm {
    /// The path of the source itself, and the span.
    Original,
    Clip,
    Picture,
    Sound,
    Subtitled,
    Frames,
    /// The question alone.
    None,
}

impl EvidenceForm {
    pub fn name(self) -> &'static str {
        match self {
            Original => "original",
            Clip => "clip",
            Picture => "picture",
            Sound => "sound",
            Subtitled => "subtitled",
            Frames => "frames",
            Self::None => "none",
        }
    }
}

/// Where the evidence goes, and under which names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MediaLayout {
    /// In `evidence/`, named by its content.
    ByContent,
    /// The same, but an imported file that needs no cut keeps its path.
    AsImported,
    /// In `videos/` and `audios/`, with the questions on one video together.
    ByVideo,
    /// Inside the document.
    Embedded,
    /// Left where it is, with a document for each video.
    Timelines,
}

/// Whom the files are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// People edit them and import them again, so a clip says what it was cut from.
    Editor,
    /// Another program, which is given only the paths of the media.
    Program,
    /// A harness, which puts the media before a model and so cannot do without it.
    Harness,
}

/// Something that the format's users should know of some entries, though nothing in them is wrong.
pub struct Caution<'a> {
    pub what: &'static str,
    pub entries: Vec<&'a Entry>,
}

impl<'a> Caution<'a> {
    pub(super) fn about(entries: &'a [Entry], what: &'static str, applies: impl Fn(&Entry) -> bool) -> Self {
        Self { what, entries: entries.iter().filter(|entry| applies(entry)).collect() }
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct FormatGuide {
    pub format: Format,
    /// As `--format` has it.
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    /// A name that ends in one of these is a file, with anything else beside it.
    pub extensions: &'static [&'static str],
    /// Whether any other name is a folder. The window offers one then.
    pub is_folder: bool,
    /// The first is the usual one.
    pub evidence: &'static [EvidenceForm],
    /// A harness would fail on a draft.
    pub takes_drafts: bool,
    #[serde(skip)]
    pub reader: Reader,
    #[serde(skip)]
    pub layout: MediaLayout,
    /// Why the format's scorers cannot score such a question, which is then left out.
    #[serde(skip)]
    pub cannot_score: fn(&Item) -> Option<&'static str>,
    /// Whether such a question can be written all the same, for an export that takes the items as they are.
    #[serde(skip)]
    pub holds_what_it_cannot_score: bool,
    /// Why the item would come out as another question, and how to mend that.
    #[serde(skip)]
    pub would_garble: fn(&Item) -> Option<&'static str>,
    /// Other names for the questions, where their own would not do. Takes whether they are rotated.
    #[serde(skip)]
    pub rename: fn(&[Asked], bool) -> Option<Vec<String>>,
    #[serde(skip)]
    pub cautions: fn(&[Entry]) -> Vec<Caution<'_>>,
    /// Every column or field that the questions will have.
    #[serde(skip)]
    pub columns: fn(&Benchmark<'_>) -> Vec<String>,
    /// The one with the questions comes first.
    #[serde(skip)]
    pub documents: for<'a> fn(&'a Benchmark<'a>) -> Vec<Document<'a>>,
    /// What goes above the dataset card's title.
    #[serde(skip)]
    pub card_header: fn(&[Entry]) -> String,
    /// How to load the export. It names no file that a person named, so the card is the same wherever it goes.
    #[serde(skip)]
    pub usage: fn(&Benchmark<'_>) -> String,
}

impl FormatGuide {
    pub fn names_a_file(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        !self.is_folder || self.extensions.contains(&extension.as_str())
    }
}

/// For formats with one file for each question.
pub(super) const ONE_FILE: &[EvidenceForm] = &[Clip, Picture, Sound, Subtitled, Original];

/// What the tables have in common.
pub(super) const TABLE: FormatGuide = super::jsonl::GUIDE;

/// What the harnesses' folders have in common.
pub(super) const HARNESS: FormatGuide = FormatGuide {
    extensions: &[],
    is_folder: true,
    evidence: &[Clip, Picture, Sound, Subtitled, Frames, EvidenceForm::None],
    takes_drafts: false,
    reader: Reader::Harness,
    ..TABLE
};
