//! # Number of options
//!
//! ## What it finds
//! More or fewer options than the profile allows: 4 to 8 for MuseBench, 3 or 4 for WorldSense, and 4 for
//! ShotBench (2 to 8 once they are terms that exclude each other, or are yes and no).
//!
//! ## Why it matters
//! Chance depends on the count, and a benchmark's harness may read only so many letters.
//!
//! ## Example
//! Three options in a MuseBench project.

use crate::{
    checks::{Meta, Profile, RuleGroup, Severity, Subject},
    item::{MAX_OPTIONS, MIN_OPTIONS},
    taxonomy::yes_no_key,
    text::count,
};

pub const META: Meta = Meta {
    profiles: &[Profile::MuseBench, Profile::WorldSense, Profile::ShotBench],
    ..Meta::new(RuleGroup::Form, Severity::Warning, check)
};

fn check(subject: &Subject<'_>) -> Option<String> {
    let (item, profile) = (subject.item, subject.settings.profile);
    let are_rivals = subject.reading.as_ref().is_some_and(|reading| !subject.taxonomy.is_mixed(reading));
    let (least, most) = match profile {
        Profile::MuseBench => (4, 8),
        Profile::WorldSense => (3, 4),
        Profile::ShotBench if !are_rivals && yes_no_key(item).is_none() => (4, 4),
        Profile::ShotBench | Profile::General => (MIN_OPTIONS, MAX_OPTIONS),
    };
    let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
    (!(least..=most).contains(&item.options.len())).then(|| {
        format!("It has {}; {} items have {wanted}.", count(item.options.len(), "option"), profile.title())
    })
}
