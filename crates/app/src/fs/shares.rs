//! Which network shares may be looked at. Windows signs in to any server that a path names, and a stranger's project
//! or benchmark can name any path. So a share is looked at only once the person has chosen something on it.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    sync::OnceLock,
};

/// A share a line. Like the sign-in, it belongs to the user and not to a project.
static LIST: OnceLock<PathBuf> = OnceLock::new();

pub fn keep_list_at(path: PathBuf) {
    LIST.get_or_init(|| path);
}

/// For a path that the person gave. If the list can't be written, media on that share counts as missing.
pub fn allow(path: &Path) {
    if let Some((share, list)) = unlisted_share(path).zip(LIST.get()) {
        let opened = File::options().append(true).create(true).open(list);
        opened.and_then(|mut list| write!(list, "\n{share}")).ok();
    }
}

pub fn is_allowed(path: &Path) -> bool {
    unlisted_share(path).is_none()
}

fn unlisted_share(path: &Path) -> Option<String> {
    let share = cfg!(windows).then(|| share_of(&super::absolute(path).to_string_lossy()))??;
    let listed = LIST.get().and_then(|list| fs::read_to_string(list).ok()).unwrap_or_default();
    listed.lines().all(|line| line != share).then_some(share)
}

/// Any path to a device but a drive counts too, since some of those lead to servers.
fn share_of(path: &str) -> Option<String> {
    let path = path.to_lowercase().replace('\\', "/");
    let rest = ["//?/unc/", "//?/", "/??/", "//"].iter().find_map(|start| path.strip_prefix(start))?;
    let is_drive = matches!(rest.as_bytes(), [_, b':', b'/', ..]);
    (!is_drive).then(|| rest.split('/').take(2).collect::<Vec<_>>().join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_known_however_it_is_spelled_and_a_drive_is_none() {
        for path in [r"\\NAS\Films\a.mp4", "//nas/films/b/c.mp4", r"\\?\UNC\nas\films"] {
            assert_eq!(share_of(path).as_deref(), Some("nas/films"), "{path}");
        }
        for path in [r"\\.\UNC\nas\films", r"\??\UNC\nas\films", r"\\?\GLOBALROOT\Device\Mup\nas"] {
            assert!(share_of(path).is_some(), "{path}");
        }
        for path in [r"C:\Films\a.mp4", r"\\?\D:\a.mp4", r"\Films\a.mp4", "a.mp4"] {
            assert_eq!(share_of(path), None, "{path}");
        }
    }
}
