//! Recognises a file's content under another name, without reading all of it.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

const SAMPLES: u64 = 16;
const SAMPLE_BYTES: u64 = 64 * 1024;

/// Hashes the length and sixteen evenly spaced pieces, the first and last bytes among them; a file of up to
/// 1 MiB is hashed whole. Project files hold these, so the recipe must never change.
pub fn fingerprint(path: &Path) -> io::Result<String> {
    fingerprint_of_start(path, path.metadata()?.len())
}

/// The fingerprint that the file had when it was `length` long.
pub(crate) fn fingerprint_of_start(path: &Path, length: u64) -> io::Result<String> {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&length.to_le_bytes()).update(&sampled(&mut open_regular(path)?, length)?);
    Ok(hasher.finalize().to_hex()[..32].to_owned())
}

pub(crate) fn sampled(file: &mut File, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length.min(SAMPLES * SAMPLE_BYTES) as usize);
    if length <= SAMPLES * SAMPLE_BYTES {
        file.take(length).read_to_end(&mut bytes)?;
    } else {
        for sample in 0..SAMPLES {
            file.seek(SeekFrom::Start((length - SAMPLE_BYTES) * sample / (SAMPLES - 1)))?;
            file.take(SAMPLE_BYTES).read_to_end(&mut bytes)?;
        }
    }
    Ok(bytes)
}

/// Opening a pipe or a device could block for ever.
pub(crate) fn open_regular(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    File::open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_content_not_name() {
        let folder = tempfile::tempdir().unwrap();
        let of = |name: &str, bytes: &[u8]| {
            std::fs::write(folder.path().join(name), bytes).unwrap();
            fingerprint(&folder.path().join(name)).unwrap()
        };
        let mut bytes = vec![7; 3_000_000];
        let original = of("a", &bytes);
        assert_eq!(of("b", &bytes), original);
        assert_ne!(of("shorter", &bytes[1..]), original);
        bytes[2_999_999] = 8;
        assert_ne!(of("last byte", &bytes), original);
        assert!(fingerprint(folder.path()).is_err());
    }
}
