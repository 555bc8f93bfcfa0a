//! Things that can be made again from the media, kept by the media's fingerprint.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

/// Raised when what an entry holds changes, so that old entries are passed over and age out.
const VERSION: u32 = 1;
const BUDGET_BYTES: u64 = 2 << 30;

#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into().join("media") }
    }

    pub(crate) fn read(&self, fingerprint: &str, what: &str) -> Option<Vec<u8>> {
        fs::read(self.entry(fingerprint, what)).ok()
    }

    /// A cache that can't be written only costs time, so failure is logged and no more.
    pub(crate) fn write(&self, fingerprint: &str, what: &str, bytes: &[u8]) {
        let written = fs::create_dir_all(&self.folder)
            .and_then(|()| write_whole(&self.entry(fingerprint, what), bytes));
        if let Err(error) = written {
            tracing::warn!("can't write to the cache in {}: {error}", self.folder.display());
        }
    }

    /// Removes the oldest entries past the budget.
    pub(crate) fn trim(&self) {
        let Ok(entries) = fs::read_dir(&self.folder) else { return };
        let mut entries: Vec<(SystemTime, u64, PathBuf)> = entries
            .filter_map(|entry| {
                let entry = entry.ok()?;
                let about = entry.metadata().ok()?;
                Some((about.modified().ok()?, about.len(), entry.path()))
            })
            .collect();
        entries.sort();
        let mut kept = 0;
        for (_, bytes, path) in entries.iter().rev() {
            kept += bytes;
            if kept > BUDGET_BYTES {
                fs::remove_file(path).ok();
            }
        }
    }

    fn entry(&self, fingerprint: &str, what: &str) -> PathBuf {
        // The fingerprint may come from someone else's project file, so it never spells a path.
        let name: String = fingerprint.chars().filter(char::is_ascii_alphanumeric).take(64).collect();
        self.folder.join(format!("{name}-{VERSION}-{what}"))
    }
}

/// The file appears complete or not at all.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new()
        .make_in(folder, |name| fs::File::create_new(name))
        .map_err(|error| io::Error::from(error.kind()))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
