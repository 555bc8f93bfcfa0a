//! Comparing and counting people's text.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

/// The limit for one text, such as a question, a cell or a cue. A two-hour film's whole transcript is a fifth of it.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// The rest of a sentence about a text of this many bytes, if that is over the limit.
pub fn excess(bytes: usize) -> Option<String> {
    let megabytes = || (bytes as f64 / f64::from(1 << 20) * 10.0).ceil() / 10.0;
    let limit = MAX_TEXT_BYTES >> 20;
    (bytes > MAX_TEXT_BYTES)
        .then(|| format!("is {} MB long, and the limit for one text is {limit} MB", megabytes()))
}

/// The form in which two spellings of one term are equal: one case, one width, single spaces.
pub fn fold(text: &str) -> String {
    let lower = if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.nfkc().collect::<String>().to_lowercase()
    };
    let is_tidy = lower.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        && lower.trim_ascii().len() == lower.len()
        && !lower.contains("  ");
    if is_tidy { lower } else { lower.split_whitespace().collect::<Vec<_>>().join(" ") }
}

/// "1 item", "3,572 items".
pub fn count(number: usize, noun: &str) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    match (number, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{grouped} {stem}ies"),
        _ if noun.ends_with('s') => format!("{grouped} {noun}es"),
        _ => format!("{grouped} {noun}s"),
    }
}

/// The start of a text on one line, for a label or a message.
pub fn excerpt(text: &str, most_chars: usize) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut start: String = chars.by_ref().take(most_chars).collect();
    if chars.next().is_some() {
        start.push('…');
    }
    start
}

/// “A”, “B” and “C”.
pub fn quoted_list<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> String {
    let mut quoted: Vec<_> =
        texts.into_iter().map(|text| format!("“{}”", excerpt(text.as_ref(), 60))).collect();
    let last = quoted.pop().unwrap_or_default();
    if quoted.is_empty() { last } else { format!("{} and {last}", quoted.join(", ")) }
}

/// "Ann", "Ann (2)", "Ann (3)", and so on without end.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    (1..).map(move |nth| if nth == 1 { name.to_owned() } else { format!("{name} ({nth})") })
}

/// Tells namesakes apart by a number. The first keeps the plain name.
pub fn told_apart<'a, T>(named: impl Iterator<Item = (T, &'a String)>) -> impl Iterator<Item = (T, String)> {
    let mut taken = HashSet::new();
    named.map(move |(owner, name)| {
        (owner, numbered(name).find(|name| taken.insert(fold(name))).unwrap_or_default())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_get_names_that_nobody_else_has() {
        let names = ["Ann", "Ann (2)", "ANN", "Bo"].map(String::from);
        let told: Vec<_> = told_apart(names.iter().enumerate()).map(|(_, name)| name).collect();
        assert_eq!(told, ["Ann", "Ann (2)", "ANN (3)", "Bo"]);
    }

    #[test]
    fn folding_ignores_case_width_and_spacing() {
        assert_eq!(fold("  Hard\u{a0} LIGHT "), "hard light");
        assert_eq!(fold("ＬＥＤ"), "led");
        assert_eq!(fold("Contre-plonge\u{301}e"), fold("contre-plongée"));
    }

    #[test]
    fn counts_read_as_english() {
        assert_eq!(count(1, "item"), "1 item");
        assert_eq!(count(3572, "item"), "3,572 items");
        assert_eq!(count(100_000, "category"), "100,000 categories");
        assert_eq!(count(0, "key"), "0 keys");
        assert_eq!(count(2, "subclass"), "2 subclasses");
    }

    #[test]
    fn an_excerpt_is_one_line() {
        assert_eq!(excerpt("a\nb", 5), "a b");
        assert_eq!(excerpt("日本語です", 3), "日本語…");
    }
}
