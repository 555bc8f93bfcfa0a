//! A problem, with what it is about, so that the window can group it and lead to where it is mended.

use std::{collections::BTreeMap, fmt, path::Path};

pub use clipwright_core::checks::Severity;
use clipwright_core::{
    checks::{RULES, Rule},
    id::{ItemId, SourceId},
    item::Item,
    text::count,
};
use serde::Serialize;

/// Enough to work through. A message gives the whole number.
const MOST_ITEMS_NAMED: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, specta::Type)]
pub struct Diagnostic {
    #[specta(type = String)]
    pub code: Code,
    pub severity: Severity,
    pub about: About,
    /// The particulars, which stand by themselves as a line.
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum About {
    Project,
    Item(ItemId),
    /// The first of them.
    Items(Vec<ItemId>),
    Source(SourceId),
    /// As it is shown, since not every path is Unicode.
    File(String),
}

/// Where in the window a problem is mended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    /// Annotate, with the item beside its transcript.
    Editor,
    FixQueue,
    Conflicts,
    Review,
    Library,
    /// The person's yes to a folder.
    Permission,
    None,
}

macro_rules! codes {
    ($($code:ident($name:literal, $severity:ident, $remedy:ident, $title:literal),)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            /// By the name of its rule.
            Check(&'static str),
            $($code),*
        }

        impl Code {
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$code),)*
                    _ => Rule::named(name).map(|rule| Self::Check(rule.name)),
                }
            }

            /// By name.
            pub fn titles() -> BTreeMap<&'static str, String> {
                let all = RULES.iter().map(|rule| Self::Check(rule.name)).chain([$(Self::$code),*]);
                all.map(|code| (code.name(), code.title())).collect()
            }

            /// As the command line and waivers have it.
            pub fn name(self) -> &'static str {
                match self { Self::Check(name) => name, $(Self::$code => $name),* }
            }

            /// The words on screen.
            pub fn title(self) -> String {
                match self {
                    Self::Check(name) => Rule::named(name).map(|rule| rule.doc().title).unwrap_or_default(),
                    $(Self::$code => $title.into()),*
                }
            }

            pub fn severity(self) -> Severity {
                match self {
                    Self::Check(name) => Rule::named(name).map_or(Severity::Error, |rule| rule.meta.severity),
                    $(Self::$code => Severity::$severity),*
                }
            }

            pub fn remedy(self) -> Remedy {
                match self { Self::Check(_) => Remedy::FixQueue, $(Self::$code => Remedy::$remedy),* }
            }
        }
    };
}

// Project files hold these names, in waivers.
codes! {
    Conflict("conflict", Error, Conflicts, "Unsettled conflict"),
    SourceRejected("source-rejected", Error, Library, "The source was rejected"),
    NotAccepted("not-accepted", Error, Review, "Not accepted in review"),
    FailedReview("failed-review", Error, Review, "Accepted, but did not pass review"),
    NoTranscript("no-transcript", Error, Editor, "Nobody has said who speaks"),
    UnmarkedCues("unmarked-cues", Error, Editor, "Cues are not marked"),
    GuessedTimes("guessed-times", Error, Editor, "The transcript's times are guesses"),
    CuesPastTheEnd("cues-past-the-end", Error, Editor, "The transcript does not fit the media"),
    UnaccountedSpeech("unaccounted-speech", Error, Editor, "Someone speaks, and nobody has said who"),
    UnconfirmedNarrator("unconfirmed-narrator", Error, Editor, "The narrator is only a proposal"),
    SoundSilenced("sound-silenced", Error, Editor, "The sound that it needs is not there"),
    CannotCut("cannot-cut", Error, Editor, "The evidence cannot be cut"),
    MediaMissing("media-missing", Error, Library, "The media is missing"),
    MediaOutside("media-outside", Error, Permission, "The media is in another folder"),
    MediaUnsuitable("media-unsuitable", Error, Editor, "The media cannot give this evidence"),
    WouldBeGarbled("would-be-garbled", Error, Editor, "The format would change the question"),
    HeldBack("held-back", Error, Editor, "Waits for partners"),
    LabelChanged("label-changed", Error, Editor, "Its label has changed"),
    NotChecked("not-checked", Warning, None, "Not checked"),
    LeftAlone("left-alone", Warning, None, "Left as it was"),
    OpenFaults("open-faults", Warning, FixQueue, "Open faults"),
    LeftOut("left-out", Info, None, "Left out"),
    FormatLimit("format-limit", Warning, None, "What the format cannot hold"),
    Renamed("renamed", Info, None, "Renamed"),
    NotRearranged("not-rearranged", Info, None, "Not rearranged"),
    EvidenceAltered("evidence-altered", Warning, None, "The evidence was altered"),
    FileKept("file-kept", Warning, None, "A file was kept"),
    NotRecorded("not-recorded", Warning, None, "Not recorded"),
    NotMade("not-made", Error, Editor, "The evidence was not made"),
    NotPacked("not-packed", Warning, Library, "Media that was not packed"),
    SoundWithheld("sound-withheld", Warning, Editor, "Packed without sound"),
    DamagedProject("damaged-project", Error, None, "Damage in the project file"),
    Unreadable("unreadable", Error, None, "Could not be read"),
    ReadWithDoubt("read-with-doubt", Warning, None, "How the file was read"),
    CutShort("cut-short", Warning, Library, "The media is cut short"),
    NotLinked("not-linked", Warning, Library, "Not linked"),
    CheckTranscript("check-transcript", Warning, Editor, "Check the transcript"),
    TermsRemoved("terms-removed", Warning, None, "Terms were removed"),
    RunDoesNotFit("run-does-not-fit", Warning, None, "The run does not quite fit"),
    NoScale("no-scale", Warning, None, "No scale was declared"),
    ModelFailed("model-failed", Error, None, "What the assistant could not do"),
    AssistantRemark("assistant-remark", Warning, None, "The assistant's remarks"),
}

impl Code {
    pub fn about(self, about: About, message: impl Into<String>) -> Diagnostic {
        Diagnostic { code: self, severity: self.severity(), about, message: message.into() }
    }

    pub fn about_file(self, path: &Path, message: impl ToString) -> Diagnostic {
        self.about(About::File(path.display().to_string()), message.to_string())
    }

    /// “3 items: WHAT”; nothing if there are none.
    pub fn about_items(self, items: impl IntoIterator<Item = ItemId>, what: &str) -> Option<Diagnostic> {
        let mut items: Vec<_> = items.into_iter().collect();
        let message = (!items.is_empty()).then(|| format!("{}: {what}", count(items.len(), "item")))?;
        items.truncate(MOST_ITEMS_NAMED);
        Some(self.about(About::Items(items), message))
    }
}

/// What a reader of a format had to say of a file.
pub(crate) fn remarks_on(path: &Path, remarks: impl IntoIterator<Item = String>) -> Vec<Diagnostic> {
    remarks.into_iter().map(|remark| Code::ReadWithDoubt.about_file(path, remark)).collect()
}

impl Diagnostic {
    /// For a list about several things: “NAME: message”.
    pub(crate) fn headed(self, name: impl fmt::Display) -> Self {
        Self { message: format!("{name}: {}", self.message), ..self }
    }
}

/// Takes out the items that are not wanted, and says so.
pub(crate) fn leave_out(
    items: &mut Vec<&Item>,
    why: &str,
    is_wanted: impl Fn(&Item) -> bool,
) -> Option<Diagnostic> {
    let unwanted = items.extract_if(.., |item| !is_wanted(item));
    Code::LeftOut.about_items(unwanted.map(|item| item.id), &format!("left out, {why}"))
}

impl Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
