//! Speakers' names that are written into the text: `[SPEAKER_00]: words`, `Mara: words`, or a line of their own.

use std::collections::HashSet;

use super::TimedText;

const MOST_WORDS: usize = 5;
const LONGEST_BYTES: usize = 80;
const PARTICLES: [&str; 12] = ["al", "bin", "da", "de", "del", "der", "di", "du", "la", "le", "van", "von"];

/// Short, and no sentence.
pub fn could_be_name(text: &str) -> bool {
    text.len() <= LONGEST_BYTES
        && text.split_whitespace().count() <= MOST_WORDS
        && text.starts_with(char::is_alphabetic)
        && !text.contains(['?', '!', ':', '"', '\n', '。', '，', '、', '？', '！'])
        && !text.ends_with(['.', ',', ';', '…'])
}

/// And written as names are.
pub fn is_name(text: &str) -> bool {
    let is_capital = |word: &str| !word.starts_with(char::is_lowercase) || PARTICLES.contains(&word);
    is_label(text) || could_be_name(text) && text.split_whitespace().all(is_capital)
}

/// What a program calls someone whom it does not know: `Speaker 1`, `SPEAKER_00`, `spk_0` or `Unknown Speaker`.
pub fn is_label(text: &str) -> bool {
    let lower = if text.len() <= LONGEST_BYTES { text.to_lowercase() } else { String::new() };
    let mark =
        ["speaker", "spk"].iter().find_map(|word| lower.strip_prefix(word)?.strip_prefix([' ', '_', '-']));
    mark.is_some_and(|mark| mark.parse::<u32>().is_ok() || mark.len() == 1) || lower == "unknown speaker"
}

/// The name that a text opens with, what follows, and whether it can be nothing but a speaker's.
pub fn prefix(text: &str) -> Option<(&str, &str, bool)> {
    if let Some((name, rest)) = text.strip_prefix('[').and_then(|text| text.split_once(']')) {
        let after_colon = rest.strip_prefix(':').filter(|_| could_be_name(name));
        return Some((name, after_colon.or(is_label(name).then_some(rest))?.trim_start(), true));
    }
    let (name, rest) = text.split_once([':', '：'])?;
    let (name, rest) = (name.trim_matches('*'), rest.trim_start_matches('*'));
    let is_set_off =
        rest.is_empty() || rest.starts_with(char::is_whitespace) || !rest.is_ascii() && !name.is_ascii();
    (is_name(name) && is_set_off).then(|| (name.trim_end(), rest.trim_start(), is_label(name)))
}

/// "Note: …" opens a cue now and then, so a plain name counts only where most cues have one.
pub fn lift_prefixes(cues: &mut [TimedText]) {
    let is_named = |cue: &&TimedText| cue.speaker.is_some() || prefix(&cue.text).is_some();
    let is_the_rule = cues.len() > 1 && cues.iter().filter(is_named).count() * 2 > cues.len();
    for cue in cues.iter_mut().filter(|cue| cue.speaker.is_none()) {
        // A cue in which two people speak is neither's.
        let has_another = cue.text.lines().skip(1).any(|line| prefix(line).is_some());
        if let Some((name, rest, is_certain)) = prefix(&cue.text)
            && (is_certain || is_the_rule && !rest.is_empty())
            && !has_another
        {
            (cue.speaker, cue.text) = (Some(name.to_owned()), rest.to_owned());
        }
    }
}

/// Whether these lines, one from each cue, are all names: written as such, or coming again and again.
pub fn are_names(lines: &[Option<&str>]) -> bool {
    let Some(lines) = lines.iter().copied().collect::<Option<Vec<_>>>().filter(|lines| lines.len() > 1)
    else {
        return false;
    };
    let repeats = lines.iter().collect::<HashSet<_>>().len() * 2 <= lines.len();
    lines.iter().all(|line| is_name(line) || repeats && could_be_name(line))
}

/// Premiere, Resolve and Teams put the speaker on the line under the times.
pub fn lift_first_lines(cues: &mut [TimedText]) {
    fn parted(cue: &TimedText) -> Option<(&str, &str)> {
        cue.text.split_once('\n').map(|(name, rest)| (name.trim_end_matches(':'), rest))
    }
    let spoken = cues.iter().filter(|cue| !cue.text.is_empty());
    let is_the_rule = are_names(&spoken.map(|cue| Some(parted(cue)?.0)).collect::<Vec<_>>());
    for cue in cues.iter_mut().filter(|cue| cue.speaker.is_none()) {
        if let Some((name, rest)) = parted(cue).filter(|(name, _)| is_the_rule || is_label(name)) {
            (cue.speaker, cue.text) = (Some(name.to_owned()), rest.to_owned());
        }
    }
}
