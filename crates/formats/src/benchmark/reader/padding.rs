//! The `N/A` that fills a table's last option columns where a question has fewer options than others.

use super::answer::Keys;

fn is_filler(text: &str) -> bool {
    ["N/A", "#N/A", "nan"].iter().any(|filler| text.trim().eq_ignore_ascii_case(filler) && text != "Nan")
}

/// For each row's options and keys, how many of the options are real. None where the file is not padded: it is if
/// such a filler is never a key, and stands where another row has a real option.
pub fn real_options<'a>(
    rows: impl Iterator<Item = (impl Iterator<Item = &'a str>, Keys)>,
) -> Option<Vec<usize>> {
    let mut counts = Vec::new();
    for (texts, keys) in rows {
        let (mut real, mut all) = (0, 0);
        for text in texts {
            all += 1;
            match is_filler(text) {
                true if keys >> (all - 1) & 1 == 1 => return None,
                true => {}
                false => real = all,
            }
        }
        counts.push((real, all));
    }
    let most = counts.iter().map(|(real, _)| *real).max()?;
    let is_padded = |&(real, all): &(usize, usize)| (2..most).contains(&real) && real < all;
    let kept = |row: &(usize, usize)| if row.0 >= 2 { row.0 } else { row.1 };
    counts.iter().any(is_padded).then(|| counts.iter().map(kept).collect())
}
