//! # Stem does not start from the clip
//!
//! ## What it finds
//! An English stem whose first sentence mentions nothing that is seen or heard, and no moment in the clip.
//!
//! ## Why it matters
//! An abstract question can be answered from general knowledge of the art.
//!
//! ## Example
//! “What is the role of ambiguity in storytelling?”

use crate::{
    checks::{Meta, Profile, RuleGroup, Severity, Subject},
    words::{self, looks_english},
};

pub const META: Meta =
    Meta { profiles: &[Profile::MuseBench], ..Meta::new(RuleGroup::Form, Severity::Info, check) };

const OBSERVABLE: &str = "when while as during after before here this these opening closing final first last moment \
    clip video shot scene frame framing sequence image picture screen footage painting photograph canvas stage set \
    see seen show shown appear visible watch look hear heard sound music score voice silence noise say sing \
    camera lens cut pan tilt zoom push pull track dolly close wide angle focus blur fade dissolve montage \
    light lit lighting shadow dark bright glow colour color palette red blue green yellow black white \
    foreground background left right centre center edge line shape texture brushstroke costume prop \
    face hand eye figure gesture move movement walk turn dance dancer actor performer player man woman";

fn check(subject: &Subject<'_>) -> Option<String> {
    let stem = &subject.item.stem;
    let words = words::split(stem.split_inclusive(['.', '?', '!']).next()?);
    let observable = |word: &String| {
        let forms = ["", "s", "ed", "ing"].map(|ending| word.strip_suffix(ending));
        OBSERVABLE.split(' ').any(|cue| forms.contains(&Some(cue)))
    };
    // A few words are a stem still being typed.
    (words.len() >= 5 && looks_english(stem) && !words.iter().any(observable))
        .then(|| "The stem starts from nothing that is seen or heard.".into())
}
