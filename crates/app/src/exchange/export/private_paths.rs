//! Keeping the folders of anyone's computer out of an export.

use std::{borrow::Cow, path::Path};

use clipwright_formats::benchmark::literal;
use serde_json::Value;

use crate::fs;

/// As any system spells one.
fn is_absolute(text: &str) -> bool {
    let has_drive =
        matches!(text.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    let is_rooted = text.strip_prefix('/').is_some_and(|rest| {
        rest.split_once('/')
            .is_some_and(|(top, below)| !top.is_empty() && !top.contains(' ') && !below.is_empty())
    });
    (has_drive || is_rooted || ["~/", "\\\\", "file:/"].iter().any(|start| text.starts_with(start)))
        && !text.contains('\n')
}

/// Also one that climbs to the top and comes down through someone's home folder.
fn is_private(path: &str) -> bool {
    let descent = path.trim_start_matches("../");
    is_absolute(path) || descent != path && ["home/", "Users/"].iter().any(|top| descent.starts_with(top))
}

/// Of a path that shows a computer's folders, only the file's name.
pub fn public_path(path: &str) -> &str {
    if is_private(path) {
        path.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default()
    } else {
        path
    }
}

/// The way from the export's folder to the file, unless that passes through this person's home folder.
pub fn path_from(folder: &Path, file: &Path) -> String {
    let enters_home =
        dirs::home_dir().is_some_and(|home| file.starts_with(&home) && !folder.starts_with(&home));
    let relative = fs::relative(folder, file).filter(|_| !enters_home);
    relative.map_or_else(|| fs::name_of(file), |path| public_path(&path).to_owned())
}

/// A cell that is a path, or a list or an object with paths in it.
pub fn public_cell(text: &str) -> Cow<'_, str> {
    let may_hold_paths = text.starts_with(['[', '{']) && text.contains(['/', '\\']);
    let json = may_hold_paths.then(|| serde_json::from_str::<Value>(text).ok()).flatten();
    let Some(mut value) = json.or_else(|| may_hold_paths.then(|| literal::parse(text)).flatten()) else {
        return public_path(text).into();
    };
    if strip_folders(&mut value) { value.to_string().into() } else { text.into() }
}

/// Says whether there were any.
fn strip_folders(value: &mut Value) -> bool {
    match value {
        Value::String(text) if is_private(text) => {
            *text = public_path(text).to_owned();
            true
        }
        Value::Array(values) => values.iter_mut().fold(false, |any, value| strip_folders(value) | any),
        Value::Object(values) => values.values_mut().fold(false, |any, value| strip_folders(value) | any),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::public_cell;

    #[test]
    fn a_computers_folders_go_and_other_text_stays() {
        for (given, public) in [
            ("/home/ann/films/a b.mp4", "a b.mp4"),
            (r"C:\Users\Ann\a.mp4", "a.mp4"),
            (r"\\nas\films\a.mp4", "a.mp4"),
            ("file:///Users/ann/a.mp4", "a.mp4"),
            ("~/films/frames/", "frames"),
            ("../../home/ann/a.mp4", "a.mp4"),
            ("['/home/ann/a.jpg', 'b/c.jpg']", r#"["a.jpg","b/c.jpg"]"#),
            (r#"{"at": ["D:/x/a.jpg"], "n": 1}"#, r#"{"at":["a.jpg"],"n":1}"#),
        ] {
            assert_eq!(public_cell(given), public);
        }
        for text in [
            "../films/a.mp4",
            "https://example.org/a/b.mp4",
            "['a/b.jpg']",
            "/s/",
            "/ or / and",
            "1/2/2020",
            "[a/b",
        ] {
            assert_eq!(public_cell(text), text);
        }
    }
}
