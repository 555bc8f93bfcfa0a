//! # Proper noun
//!
//! ## What it finds
//! A capitalised name in an English stem or option. Terms of the taxonomy, abbreviations such as “LED” and words
//! of the craft such as “Dutch angle” are not names. A lone name that opens a sentence is missed.
//!
//! ## Why it matters
//! A title or an artist's name lets a model answer from what it has read about the work.
//!
//! ## Example
//! “Why does Kubrick hold the shot?”

use crate::{
    checks::{Meta, Profile, RuleGroup, Severity, Subject},
    text::quoted_list,
    words::{is_function_word, looks_english},
};

pub const META: Meta =
    Meta { profiles: &[Profile::MuseBench], ..Meta::new(RuleGroup::Form, Severity::Warning, check) };

/// Words that the crafts capitalise, and that name no work.
const CRAFT: &str = "dutch steadicam foley technicolor rembrandt kelvin fresnel gaussian baroque gothic renaissance \
    cubist impressionist expressionist surrealist romantic art deco nouveau kuleshov shepard doppler mickey mousing \
    pan tilt push pull zoom boom dolly arc camera static move tracking trucking rack roll close up wide medium long \
    extreme ultra lens fisheye shot angle light low high left right";

fn check(subject: &Subject<'_>) -> Option<String> {
    let item = subject.item;
    if !looks_english(&item.stem) {
        return None;
    }
    let is_term = |text: &str| {
        subject
            .taxonomy
            .categories()
            .iter()
            .any(|category| subject.taxonomy.term(category.id, text).is_some())
    };
    // Where most options are in Title Case, capitals are a house style.
    let styled = subject.options.iter().filter(|(option, _)| is_title_case(&option.text)).count() * 2
        > subject.options.len();
    let options = subject.options.iter().map(|(option, _)| option.text.as_str()).filter(|_| !styled);
    let stem = Some(item.stem.as_str()).filter(|stem| !is_title_case(stem));
    let mut found: Vec<String> = Vec::new();
    for name in stem.into_iter().chain(options).flat_map(|text| names(text, &is_term)) {
        if !found.contains(&name) {
            found.push(name);
        }
    }
    found.truncate(4);
    (!found.is_empty()).then(|| format!("It names {}.", quoted_list(&found)))
}

fn is_title_case(text: &str) -> bool {
    let words = text
        .split_whitespace()
        .filter(|word| word.starts_with(char::is_alphabetic) && !is_function_word(word));
    words.clone().count() > 1 && words.clone().all(|word| word.starts_with(char::is_uppercase))
}

fn names(text: &str, is_term: &impl Fn(&str) -> bool) -> Vec<String> {
    let tokens: Vec<_> = text.split_whitespace().collect();
    let bare: Vec<_> =
        tokens.iter().map(|token| token.trim_matches(|c: char| !c.is_alphanumeric())).collect();
    let mut in_term = vec![false; tokens.len()];
    for start in (0..tokens.len()).filter(|&at| bare[at].starts_with(char::is_uppercase)) {
        if let Some(end) =
            (start + 1..=tokens.len().min(start + 4)).rev().find(|&end| is_term(&bare[start..end].join(" ")))
        {
            in_term[start..end].fill(true);
        }
    }
    let capitalised = |at: usize| {
        let head = bare[at].split(['-', '\'', '’']).next().unwrap_or_default();
        let lower = head.to_lowercase();
        head.starts_with(char::is_uppercase)
            && head.chars().skip(1).any(|c| c.is_lowercase() && c != 's')
            && !in_term[at]
            && !is_function_word(&lower)
            && !CRAFT.split(' ').any(|word| word == lower)
    };
    let mut found: Vec<String> = Vec::new();
    let mut continues = false;
    let is_entry = |piece: &str| {
        !piece.trim_start().starts_with(char::is_lowercase) && piece.split_whitespace().count() <= 4
    };
    let is_list = !text.contains('?') && text.split(',').all(is_entry);
    for at in 0..tokens.len() {
        // In a list such as "Daylight, Sunny", each entry opens with a capital.
        let opens = at == 0
            || tokens[at - 1].ends_with(['.', '?', '!', ':', '/'])
            || tokens[at - 1].ends_with(',') && is_list;
        let is_name = capitalised(at) && (!opens || bare[at].ends_with("'s") || bare[at].ends_with("’s"));
        let word = bare[at].trim_end_matches("'s").trim_end_matches("’s");
        match found.last_mut() {
            Some(name) if is_name && continues => name.extend([" ", word]),
            _ if is_name => found.push(word.into()),
            _ => {}
        }
        continues = is_name && tokens[at] == bare[at];
    }
    found
}
