//! The rules, in the order in which the queue offers them. A new rule is one file and one line.

use super::Rule;

macro_rules! rules {
    ($($module:ident $name:literal,)*) => {
        pub static RULES: &[Rule] = &[$(Rule {
            name: $name,
            source: include_str!(concat!(stringify!($module), ".rs")),
            meta: $module::META,
        }),*];
    };
}

// Declared outside the macro, where rustfmt can find them.
mod absolute_distractors;
pub(super) mod all_of_the_above;
mod answer_given_away;
mod duplicate_item;
mod duplicate_options;
mod key_count;
mod key_echoes_stem;
mod key_repeats_narration;
mod longest_key;
mod mixed_dimensions;
mod narration_in_evidence;
mod no_evidence;
mod option_count;
mod overlapping_options;
mod proper_noun;
mod run_together;
pub(super) mod same_meaning;
mod self_contradiction;
mod solved_blind;
mod unconfirmed_proposal;
mod undecided_key;
mod unknown_term;
mod unobservable_stem;

rules! {
    mixed_dimensions "mixed-dimensions",
    undecided_key "undecided-key",
    overlapping_options "overlapping-options",
    self_contradiction "self-contradiction",
    duplicate_options "duplicate-options",
    run_together "run-together",
    unknown_term "unknown-term",
    same_meaning "same-meaning",
    longest_key "longest-key",
    key_echoes_stem "key-echoes-stem",
    key_repeats_narration "key-repeats-narration",
    absolute_distractors "absolute-distractors",
    all_of_the_above "all-of-the-above",
    answer_given_away "answer-given-away",
    solved_blind "solved-blind",
    option_count "option-count",
    key_count "key-count",
    proper_noun "proper-noun",
    unobservable_stem "unobservable-stem",
    no_evidence "no-evidence",
    narration_in_evidence "narration-in-evidence",
    duplicate_item "duplicate-item",
    unconfirmed_proposal "unconfirmed-proposal",
}
