//! # Number of keys
//!
//! ## What it finds
//! Every option is a key; or a multi-select item under WorldSense or ShotBench; or one without 2 to 4 keys
//! under MuseBench.
//!
//! ## Why it matters
//! The benchmark's scoring assumes its own form, and an item without a distractor tests nothing.
//!
//! ## Example
//! A multi-select item with one key, in a MuseBench project.

use crate::{
    checks::{Meta, Profile, RuleGroup, Severity, Subject},
    text::count,
};

pub const META: Meta = Meta::new(RuleGroup::Form, Severity::Warning, check);

fn check(subject: &Subject<'_>) -> Option<String> {
    let (item, profile) = (subject.item, subject.settings.profile);
    let keys = item.keys().count();
    match profile {
        _ if !item.multi_select || keys == 0 => None,
        _ if keys == item.options.len() && keys > 1 => Some("Every option is a key.".into()),
        Profile::MuseBench if !(2..=4).contains(&keys) => {
            Some(format!("It has {}; MuseBench's multi-select items have 2 to 4.", count(keys, "key")))
        }
        Profile::WorldSense | Profile::ShotBench => {
            Some(format!("It is multi-select; {} items have one answer.", profile.title()))
        }
        Profile::MuseBench | Profile::General => None,
    }
}
