//! WorldSense's rule: the reply is right if it equals the answer after trimming and lower-casing.

use super::{Letters, Reading, Row, Text};

/// A reply that would be right under another key is read as that key.
pub fn read(row: &Row, reply: &Text<'_>) -> Option<Reading> {
    let said = reply.lower.trim();
    let key = row.key_text.clone().unwrap_or_else(|| row.keys.to_string());
    let picked = if said == Text::new(key.trim()).lower {
        row.keys
    } else {
        Letters::parse(said).filter(|&picked| {
            picked != row.keys
                && picked.is_within(row.letters())
                && (row.multi_select || picked.len() == 1)
                && picked.to_string().eq_ignore_ascii_case(said)
        })?
    };
    let start = reply.lower.len() - reply.lower.trim_start().len();
    Some(Reading { picked, span: start..start + said.len() })
}
