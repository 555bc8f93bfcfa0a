//! What each format is, and what it takes of the media.

use std::path::Path;

use clipwright_formats::benchmark::writer::Format;
use serde::{Deserialize, Serialize};

use self::EvidenceForm::{Clip, Frames, Original, Picture, Sound, Subtitled};
use crate::evidence::Variant;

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
    pub(super) fn variant(self) -> Option<Variant> {
        match self {
            Self::Clip => Some(Variant::Clip),
            Self::Picture => Some(Variant::Picture),
            Self::Sound => Some(Variant::Sound),
            Self::Subtitled => Some(Variant::Subtitled),
            Self::Frames => Some(Variant::Frames),
            Self::Original | Self::None => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        self.variant().map_or(if self == Self::None { "none" } else { "original" }, Variant::folder)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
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
}

impl FormatGuide {
    pub(super) fn names_a_file(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        !self.is_folder || self.extensions.contains(&extension.as_str())
    }
}

const WITH_SPANS: &[EvidenceForm] = &[Original, Clip, Picture, Sound, Subtitled];
const ONE_FILE: &[EvidenceForm] = &[Clip, Picture, Sound, Subtitled, Original];
const ANY_FILES: &[EvidenceForm] = &[Clip, Picture, Sound, Subtitled, Frames, EvidenceForm::None];

const JSONL: FormatGuide = FormatGuide {
    format: Format::Jsonl,
    name: "jsonl",
    title: "JSON Lines",
    about: "One item a line, with its options, keys, media and evidence span.",
    extensions: &["jsonl"],
    is_folder: false,
    evidence: WITH_SPANS,
    takes_drafts: true,
};
const HARNESS: FormatGuide =
    FormatGuide { extensions: &[], is_folder: true, evidence: ANY_FILES, takes_drafts: false, ..JSONL };

/// In the order of the enum.
pub const FORMATS: [FormatGuide; 11] = [
    JSONL,
    FormatGuide {
        format: Format::Csv,
        name: "csv",
        title: "CSV",
        about: "A plain table. An apostrophe keeps text from running as a formula; Clipwright takes it off again.",
        extensions: &["csv"],
        ..JSONL
    },
    FormatGuide {
        format: Format::Xlsx,
        name: "xlsx",
        title: "Excel workbook",
        about: "For editing in a spreadsheet and importing again. Every cell is text, so 007 stays 007.",
        extensions: &["xlsx"],
        ..JSONL
    },
    FormatGuide {
        format: Format::Shotbench,
        name: "shotbench",
        title: "ShotBench",
        about: "The table that ShotBench's and RefineShot's scripts read.",
        extensions: &["tsv"],
        evidence: ONE_FILE,
        ..JSONL
    },
    FormatGuide {
        format: Format::Worldsense,
        name: "worldsense",
        title: "WorldSense",
        about: "worldsense_qa.json, with the videos and their sound beside it.",
        extensions: &["json", "tsv"],
        evidence: ONE_FILE,
        ..HARNESS
    },
    FormatGuide {
        format: Format::Vlmevalkit,
        name: "vlmevalkit",
        title: "VLMEvalKit",
        about: "One table with the pictures inside it. A clip goes as its frames, without sound.",
        extensions: &["tsv"],
        evidence: &[Frames, EvidenceForm::None],
        ..HARNESS
    },
    FormatGuide {
        format: Format::LmmsEval,
        name: "lmms-eval",
        title: "lmms-eval",
        about: "A task folder for --include_path, with the questions, the evidence and a scorer.",
        ..HARNESS
    },
    FormatGuide {
        format: Format::Inspect,
        name: "inspect",
        title: "Inspect",
        about: "Samples, their evidence, and a task that asks single- and multi-select questions.",
        extensions: &["jsonl"],
        ..HARNESS
    },
    FormatGuide {
        format: Format::Huggingface,
        name: "huggingface",
        title: "Hugging Face",
        about: "A folder that load_dataset reads and the Hub takes as it is.",
        evidence: &[Clip, Picture, Sound, Subtitled, EvidenceForm::None],
        ..HARNESS
    },
    FormatGuide {
        format: Format::LabelStudio,
        name: "label-studio",
        title: "Label Studio",
        about: "Tasks and a labelling screen, for people to answer the questions.",
        extensions: &["json"],
        evidence: ONE_FILE,
        takes_drafts: true,
        ..HARNESS
    },
    FormatGuide {
        format: Format::Elan,
        name: "elan",
        title: "ELAN",
        about: "A document for each video, with the questions on their evidence spans.",
        extensions: &["eaf"],
        evidence: &[Original],
        takes_drafts: true,
        ..HARNESS
    },
];

pub(super) fn guide(format: Format) -> &'static FormatGuide {
    &FORMATS[format as usize]
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_format_finds_its_own_guide_and_name() {
        for guide in super::FORMATS {
            assert_eq!(super::guide(guide.format).name, serde_json::to_value(guide.format).unwrap());
        }
    }
}
