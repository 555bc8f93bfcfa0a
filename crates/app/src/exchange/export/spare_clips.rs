//! Evidence that an export made before it was stopped, kept in the cache so that the next need not make it again.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

const KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// A folder for each piece, named by its content, with one file or folder in it. Any failure here costs only time.
pub struct SpareClips(pub PathBuf);

impl SpareClips {
    /// Moves the piece to `to`, and gives the ending that its name needs.
    pub fn take(&self, piece: &str, to: &Path) -> Option<String> {
        let holder = self.0.join(piece);
        let kept = holder.read_dir().ok()?.next()?.ok()?.path();
        let taken = transfer(&kept, to);
        fs::remove_dir_all(holder).ok();
        if taken.is_err() {
            fs::remove_dir_all(to).ok();
        }
        taken
            .ok()
            .map(|()| kept.extension().map(|ending| format!(".{}", ending.display())).unwrap_or_default())
    }

    /// Each piece with its ending and the place where it was made.
    pub fn keep(&self, made: &[(String, String, PathBuf)]) {
        for entry in self.0.read_dir().into_iter().flatten().flatten() {
            let age =
                entry.metadata().and_then(|about| about.modified()).ok().and_then(|time| time.elapsed().ok());
            if age.is_some_and(|age| age > KEPT_FOR) {
                fs::remove_dir_all(entry.path()).ok();
            }
        }
        for (piece, ending, file) in made {
            let keep = || {
                fs::create_dir_all(&self.0)?;
                let holder = tempfile::tempdir_in(&self.0)?;
                transfer(file, &holder.path().join(format!("piece{ending}")))?;
                fs::rename(holder.path(), self.0.join(piece))
            };
            keep().ok();
        }
    }
}

/// The cache may be on another disk than the export.
fn transfer(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices && from.is_dir() => {
            fs::create_dir(to)?;
            from.read_dir()?.try_for_each(|frame| {
                frame.and_then(|frame| transfer(&frame.path(), &to.join(frame.file_name())))
            })
        }
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => fs::copy(from, to).map(drop),
        moved => moved,
    }
}
