//! One spelling for each path.

use std::{
    ffi::OsStr,
    path::{Component, Path, PathBuf},
};

/// With `/` between the parts on every system. Absent across drives.
pub fn relative(folder: &Path, file: &Path) -> Option<String> {
    let (folder, file) = (absolute(folder), absolute(file));
    let is_same = |(one, other): &(&OsStr, &OsStr)| {
        one == other
            || cfg!(windows) && one.to_string_lossy().to_lowercase() == other.to_string_lossy().to_lowercase()
    };
    let shared = folder.iter().zip(&file).take_while(is_same).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let parts: Vec<_> = up.chain(file.iter().skip(shared).map(OsStr::to_string_lossy)).collect();
    (shared > 0).then(|| parts.join("/"))
}

/// Without `.` and `..`, so that one file has one spelling. The file need not exist.
pub fn absolute(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            // Going up from a link leads to the parent of its target, except on Windows.
            Component::ParentDir if cfg!(unix) && clean.is_symlink() => {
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
