//! Names and paths that have to work on Windows, wherever they were made.

use std::path::{Path, PathBuf};

const FORBIDDEN: [char; 9] = ['<', '>', ':', '"', '/', '\\', '|', '?', '*'];

/// Whether a file or folder can have this name on every system.
pub fn is_portable(name: &str) -> bool {
    portable(name) == name
}

/// The name, or one like it that Windows allows.
pub fn portable(name: &str) -> String {
    let name = name.replace(|letter: char| letter < ' ' || FORBIDDEN.contains(&letter), "_");
    // Windows drops dots and spaces at the end, and takes a device's name for the device, whatever its extension.
    let end = if name.is_empty() || name.ends_with(['.', ' ']) { "_" } else { "" };
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_device = match stem.strip_suffix(char::is_numeric) {
        Some(kind) => ["com", "lpt"].contains(&kind),
        None => ["con", "prn", "aux", "nul"].contains(&&*stem),
    };
    format!("{}{name}{end}", if is_device { "_" } else { "" })
}

/// For SQLite, GStreamer and `tempfile`. Windows takes a path of 260 characters or more only in a form that Rust's
/// own calls see to, and theirs don't.
pub fn of_any_length(path: &Path) -> PathBuf {
    // Short of the limit, since a journal or a scratch file beside it has a longer name.
    #[cfg(windows)]
    if let Ok(long) = omnipath::WinPathExt::to_verbatim(path)
        && long.as_os_str().len() > 200
    {
        return long;
    }
    path.to_owned()
}

#[cfg(test)]
mod tests {
    use clipwright_testing::seeded;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_what_windows_refuses_is_changed() {
        let names =
            ["Кино 2.mp4", "Why? A \"film\": 1|2.mp4", "aux.tar.gz", "COM¹", "com10", "console", "end."];
        let allowed =
            ["Кино 2.mp4", "Why_ A _film__ 1_2.mp4", "_aux.tar.gz", "_COM¹", "com10", "console", "end._"];
        assert_eq!(names.map(portable), allowed);
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn one_change_is_enough(name in "(con|NUL|lpt1|a)?[ .:?a\n]{0,4}") {
            prop_assert!(is_portable(&portable(&name)));
        }
    }
}
