//! Things that can be made again from the media.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use serde::{Serialize, de::DeserializeOwned};

/// Raised when what an entry holds changes, so that old entries are passed over and age out.
const VERSION: u32 = 2;
const BUDGET_BYTES: u64 = 2 << 30;
/// A cache is not worth filling the disk for.
const SPARED_BYTES: u64 = 2 << 30;

#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

/// One state of one file. A fingerprint alone would not do: it can miss damage, and so the mending of it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CacheKey(String);

impl CacheKey {
    pub fn new(path: &Path, fingerprint: &str) -> Self {
        let changed = path.metadata().and_then(|about| about.modified()).ok();
        let changed =
            changed.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok()).unwrap_or_default();
        let parts = format!("{fingerprint} {}", changed.as_nanos());
        Self(blake3::hash(parts.as_bytes()).to_hex()[..32].to_owned())
    }
}

impl Cache {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into().join("media") }
    }

    /// What [`Self::keep`] was given under this name for the file, as long as that has not changed.
    pub fn recall<T: DeserializeOwned>(&self, path: &Path, fingerprint: &str, what: &str) -> Option<T> {
        serde_json::from_slice(&self.read(&CacheKey::new(path, fingerprint), what)?).ok()
    }

    pub fn keep(&self, path: &Path, fingerprint: &str, what: &str, value: &impl Serialize) {
        self.write(&CacheKey::new(path, fingerprint), what, &serde_json::to_vec(value).unwrap_or_default());
    }

    pub(crate) fn read(&self, key: &CacheKey, what: &str) -> Option<Vec<u8>> {
        fs::read(self.entry(key, what)).ok()
    }

    /// A cache that can't be written only costs time, so failure is logged and no more.
    pub(crate) fn write(&self, key: &CacheKey, what: &str, bytes: &[u8]) {
        let written =
            fs::create_dir_all(&self.folder).and_then(|()| write_whole(&self.entry(key, what), bytes));
        if let Err(error) = written {
            tracing::warn!("can't write to the media cache: {}", error.kind());
        }
    }

    /// A folder of their own, so that they don't push out what took longer to make.
    pub(crate) fn for_proxies(&self) -> Self {
        Self { folder: self.folder.with_file_name("proxies") }
    }

    pub(crate) fn open(&self, key: &CacheKey, what: &str) -> io::Result<fs::File> {
        fs::File::open(self.entry(key, what))
    }

    pub(crate) fn remove(&self, key: &CacheKey, what: &str) {
        fs::remove_file(self.entry(key, what)).ok();
    }

    /// For large entries, which are refused while the disk is nearly full.
    pub(crate) fn write_if_room(&self, key: &CacheKey, what: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        if fs4::available_space(&self.folder)? < SPARED_BYTES {
            return Err(io::ErrorKind::StorageFull.into());
        }
        write_whole(&self.entry(key, what), bytes)
    }

    pub(crate) fn trim(&self) {
        self.trim_to(BUDGET_BYTES);
    }

    /// Removes the oldest entries past the budget.
    pub(crate) fn trim_to(&self, budget_bytes: u64) {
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
            if kept > budget_bytes {
                fs::remove_file(path).ok();
            }
        }
    }

    fn entry(&self, key: &CacheKey, what: &str) -> PathBuf {
        self.folder.join(format!("{}-{VERSION}-{what}", key.0))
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
