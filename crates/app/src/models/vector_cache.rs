//! The vectors of texts that have been embedded before, whatever project they were in.
//!
//! The file is a run of records, each a text's hash and its vector. Programs append to it under a lock.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, BufReader, Read, Write},
    path::PathBuf,
};

use crate::fs::{open_growing, shorten};
use clipwright_core::{audit::Embeddings, id::RawId};
use clipwright_models::embeddings::DIMENSIONS;

const HASH: usize = size_of::<RawId>();
const RECORD: usize = HASH + size_of::<[f32; DIMENSIONS]>();
/// A file of this size is started afresh.
const MOST_BYTES: u64 = 2_000_000_000;

pub(super) struct VectorCache(pub PathBuf);

impl VectorCache {
    /// Those that it has. What is missing or damaged is only worked out again.
    pub fn find<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Embeddings {
        let mut found = Embeddings::new();
        let Ok(mut file) = File::open(&self.0).map(BufReader::new) else { return found };
        let wanted: HashMap<_, _> = texts.into_iter().map(|text| (hash(text), text)).collect();
        let mut record = [0; RECORD];
        while file.read_exact(&mut record).is_ok() {
            let Some(&text) = wanted.get(&record[..HASH]) else { continue };
            let vector = Vec::from_iter(record[HASH..].as_chunks().0.iter().copied().map(f32::from_le_bytes));
            if (vector.iter().map(|value| value * value).sum::<f32>() - 1.0).abs() < 1e-3 {
                found.insert(text.to_owned(), vector);
            }
        }
        found
    }

    /// `vectors` has those of the texts, one after another.
    pub fn add(&self, texts: &[&str], vectors: &[f32]) -> io::Result<()> {
        let mut records = Vec::with_capacity(texts.len() * RECORD);
        for (text, vector) in texts.iter().zip(vectors.chunks(DIMENSIONS)) {
            records.extend(hash(text));
            vector.iter().for_each(|value| records.extend_from_slice(&value.to_le_bytes()));
        }
        self.0.parent().map(fs::create_dir_all).transpose()?;
        let mut file = open_growing(&self.0)?;
        file.lock()?;
        // A crash can leave part of a record, which would shift all that follow.
        let length = file.metadata()?.len();
        shorten(&mut file, if length < MOST_BYTES { length - length % RECORD as u64 } else { 0 })?;
        file.write_all(&records)
    }
}

fn hash(text: &str) -> [u8; HASH] {
    RawId::derive(&[text.as_bytes()]).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_torn_or_damaged_record_costs_only_its_own_text() {
        let folder = tempfile::tempdir().unwrap();
        let cache = VectorCache(folder.path().join("new/vectors"));
        let axis = |along: usize| Vec::from_iter((0..DIMENSIONS).map(|at| f32::from(at == along)));
        cache.add(&["whole", "zeroed", "torn"], &[axis(0), vec![0.0; DIMENSIONS], axis(2)].concat()).unwrap();
        File::options().write(true).open(&cache.0).unwrap().set_len(3 * RECORD as u64 - 5).unwrap();
        cache.add(&["later", "unwanted"], &[axis(3), axis(4)].concat()).unwrap();
        assert_eq!(
            cache.find(["whole", "zeroed", "torn", "later", "unknown"]),
            Embeddings::from([("whole".into(), axis(0)), ("later".into(), axis(3))])
        );
    }
}
