//! Telling whether a file is still, to the byte, what was written.

use std::{fs::File, io, path::Path};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Content {
    pub bytes: u64,
    pub blake3: String,
}

impl Content {
    /// Of a plain file. We write no links, so one is never ours.
    pub fn of(path: &Path) -> io::Result<Self> {
        if !path.symlink_metadata()?.is_file() {
            return Err(io::Error::other("not a plain file"));
        }
        let mut hasher = blake3::Hasher::new();
        hasher.update_reader(File::open(path)?)?;
        Ok(Self { bytes: hasher.count(), blake3: hasher.finalize().to_string() })
    }

    /// Reads the file only if its length leaves doubt.
    pub fn is_at(&self, path: &Path) -> bool {
        path.metadata().is_ok_and(|there| there.len() == self.bytes)
            && Self::of(path).is_ok_and(|there| there == *self)
    }
}
