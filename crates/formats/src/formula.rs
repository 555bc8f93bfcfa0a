//! Keeping a spreadsheet from running a CSV cell's text as a formula.

/// Also where apostrophes come first, so that taking one away gives the text back.
fn needs_guard(cell: &str) -> bool {
    let rest = cell.trim_start_matches('\'');
    rest.starts_with(['\t', '\r'])
        || rest.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

pub fn guarded(cell: &str) -> String {
    if needs_guard(cell) { format!("'{cell}") } else { cell.to_owned() }
}

pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}
