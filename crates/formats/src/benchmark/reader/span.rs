//! The times that a row gives for its evidence.

use clipwright_core::time::{NANOS_PER_SECOND, Nanos};
use serde_json::Value;

use super::cell;

/// What a table has for a time that is not known.
pub fn is_absent(text: &str) -> bool {
    ["", "nan", "nan-nan", "n/a", "none", "null", "[]"]
        .iter()
        .any(|word| text.trim().eq_ignore_ascii_case(word))
}

/// "65.5", "65,5", "65.5s", "1:05.5" or "0:01:05.5".
pub fn clock(text: &str) -> Option<Nanos> {
    let number =
        |part: &str| part.trim().replace(',', if part.contains('.') { "" } else { "." }).parse().ok();
    let parts: Vec<f64> =
        text.strip_suffix('s').unwrap_or(text).split(':').map(number).collect::<Option<_>>()?;
    let seconds = parts.iter().fold(0.0, |seconds, part| seconds * 60.0 + part);
    let is_usable = parts.len() <= 3 && parts.iter().all(|part| *part >= 0.0) && seconds < 1e7;
    is_usable.then(|| (seconds * NANOS_PER_SECOND as f64).round() as Nanos)
}

pub fn milliseconds(text: &str) -> Option<Nanos> {
    let ms = text.parse().ok().filter(|ms: &f64| (0.0..1e10).contains(ms))?;
    Some((ms * 1e6).round() as Nanos)
}

/// "3.5-9.25", "0:15 – 0:19" or `[3.5, 9.25]`.
pub fn range(value: &Value) -> Option<(Nanos, Nanos)> {
    let listed = cell::list(value);
    let (start, end) = match &listed[..] {
        [start, end] => (start.as_str(), end.as_str()),
        [both] => both.split_once(['-', '–', '—', '~'])?,
        _ => return None,
    };
    clock(start.trim()).zip(clock(end.trim_start_matches(['-', '>']).trim()))
}
