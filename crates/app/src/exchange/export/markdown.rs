//! The little Markdown that a card needs.

/// Nothing, if it has no rows.
pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: String = rows.into_iter().map(|row| format!("\n| {} |", row.join(" | "))).collect();
    if rows.is_empty() { rows } else { format!("| {} |\n|{}{rows}", header.join(" | "), " --- |".repeat(N)) }
}

pub fn paragraphs(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
