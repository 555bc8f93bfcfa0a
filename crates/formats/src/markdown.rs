//! Markdown, as tables and dataset cards are written in.

/// People's text, so that it stays text and on its line.
pub fn plain(text: &str) -> String {
    let mut out = String::new();
    for c in text.trim().chars() {
        if "\\`*_[]<>|&~$#".contains(c) {
            out.push('\\');
        }
        out.push(if c.is_control() { ' ' } else { c });
    }
    out
}
