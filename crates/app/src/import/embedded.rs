//! Writing out the media that was inside a benchmark, and taking it away again if the import fails.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{AppError, Result};

/// What was made, oldest first.
#[derive(Default)]
pub struct Unpacked(Vec<PathBuf>);

impl Unpacked {
    /// Names follow from content, so a whole file that is there already is the right one.
    pub fn write<'a>(
        &mut self,
        folder: &Path,
        files: impl Iterator<Item = (&'a String, &'a Vec<u8>)>,
    ) -> Result<()> {
        for (name, bytes) in files {
            if !folder.is_dir() {
                fs::create_dir(folder).map_err(AppError::io(folder))?;
                self.0.push(folder.to_owned());
            }
            let path = folder.join(name);
            if !path
                .symlink_metadata()
                .is_ok_and(|there| there.is_file() && there.len() == bytes.len() as u64)
            {
                self.0.push(path.clone());
                // A link of this name must not lead the bytes elsewhere.
                drop(fs::remove_file(&path));
                fs::write(&path, bytes).map_err(AppError::io(&path))?;
            }
        }
        Ok(())
    }

    pub fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Unpacked {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            // The error that brought us here is the one to report.
            drop(fs::remove_file(path).or_else(|_| fs::remove_dir(path)));
        }
    }
}
