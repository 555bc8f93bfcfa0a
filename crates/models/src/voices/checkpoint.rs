//! The tensors of CAM++'s PyTorch checkpoint: a ZIP archive with a pickled index.
//!
//! The pickle is never run. The file has passed its checksum, and in it each tensor's name is followed by the
//! number of the member that holds its values.

use std::{collections::HashMap, fs::File, io::Read, path::Path};

use crate::error::{ModelError, Result};

/// Pickle's opcode for a string, whose length follows in four bytes.
const STRING: u8 = b'X';

pub struct Checkpoint(HashMap<String, Vec<f32>>);

impl Checkpoint {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || -> std::io::Result<_> {
            let mut archive = zip::ZipArchive::new(File::open(path)?)?;
            let mut member = |name: &str| {
                let mut bytes = Vec::new();
                archive.by_name(&format!("archive/{name}"))?.read_to_end(&mut bytes).map(|_| bytes)
            };
            let (index, mut tensors, mut name) = (member("data.pkl")?, HashMap::new(), "");
            for text in (0..index.len()).filter_map(|at| string_at(&index[at..])) {
                if text.contains('.') {
                    name = text;
                } else if text.parse::<u64>().is_ok() {
                    let bytes = member(&format!("data/{text}"))?;
                    let values = bytes.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value));
                    tensors.insert(name.to_owned(), values.collect());
                }
            }
            Ok(Self(tensors))
        };
        read().map_err(ModelError::io(path))
    }

    pub fn take(&mut self, name: &str) -> Result<Vec<f32>> {
        self.0.remove(name).ok_or_else(|| ModelError::inference(format!("it has no {name}")))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }
}

fn string_at(bytes: &[u8]) -> Option<&str> {
    let [STRING, length, 0, 0, 0, rest @ ..] = bytes else { return None };
    str::from_utf8(rest.get(..usize::from(*length))?).ok()
}
