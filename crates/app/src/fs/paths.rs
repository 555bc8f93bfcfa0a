//! One spelling for each path.

use std::path::{Component, Path, PathBuf};

/// With `/` between the parts on every system. Absent across drives.
pub fn relative(folder: &Path, file: &Path) -> Option<String> {
    let path = pathdiff::diff_paths(absolute(file), absolute(folder)).filter(|path| path.is_relative())?;
    Some(path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}

/// Without `.` and `..`, so that one file has one spelling. The file need not exist.
pub fn absolute(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            // Going up from a link leads to the parent of its target.
            Component::ParentDir if clean.is_symlink() => {
                clean = clean.canonicalize().unwrap_or(clean);
                clean.pop();
            }
            Component::ParentDir => drop(clean.pop()),
            _ => clean.push(part),
        }
    }
    clean
}

pub fn folder_of(file: &Path) -> PathBuf {
    let mut folder = absolute(file);
    folder.pop();
    folder
}
