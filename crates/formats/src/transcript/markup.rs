//! A cue's tags and entities to plain text.

use clipwright_core::time::Span;

use super::{TimedText, timing};

pub fn plain(span: Span, marked_up: &str) -> TimedText {
    let mut speaker = None;
    let mut pieces = marked_up.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('>').filter(|(tag, _)| is_tag(tag)) {
            Some((tag, after)) => {
                speaker = speaker.or_else(|| voice(tag));
                text += after;
            }
            None => text.extend(["<", piece]),
        }
    }
    TimedText { span, text: tidy(&htmlize::unescape(text)), speaker }
}

/// For formats whose text has no markup.
pub fn verbatim(span: Span, text: &str, speaker: Option<&str>) -> TimedText {
    TimedText { span, text: tidy(text), speaker: speaker.map(tidy).filter(|name| !name.is_empty()) }
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Not the "<3,5>" of "2<3,5>1".
fn is_tag(inside: &str) -> bool {
    inside.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
        || timing::milliseconds(inside).is_some()
}

/// The name in `<v Name>` or `<v.loud Name>`.
fn voice(tag: &str) -> Option<String> {
    let (kind, name) = tag.split_once(char::is_whitespace)?;
    (kind == "v" || kind.starts_with("v."))
        .then(|| tidy(&htmlize::unescape(name)))
        .filter(|name| !name.is_empty())
}

/// Single spaces, and no empty lines.
pub fn tidy(text: &str) -> String {
    let lines = text.lines().map(|line| line.trim().split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
