//! What the entailment model has said, kept for every project on this computer. It holds digests, and no text.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::PathBuf,
    sync::{Mutex, Once, PoisonError, RwLock},
};

use clipwright_core::{
    id::RawId,
    meaning::{Judgement, Judgements},
};

use crate::{fs::folder_of, project::locked};

/// About three million judgements. A larger file is begun again.
const MOST_BYTES: u64 = 150_000_000;

/// A line for each judgement. Any number of programs can add to the file, and a torn line costs only itself.
pub(crate) struct JudgementCache {
    path: PathBuf,
    first_read: Once,
    bytes_read: Mutex<u64>,
    known: RwLock<HashMap<RawId, Judgement>>,
}

impl JudgementCache {
    pub fn new(path: PathBuf) -> Self {
        Self { path, first_read: Once::new(), bytes_read: Mutex::default(), known: RwLock::default() }
    }

    /// Takes in what other programs have added. Gives a number that grows with every new judgement.
    pub fn catch_up(&self) -> usize {
        // Most often there is no file.
        self.read_on().ok();
        self.known.read().unwrap_or_else(PoisonError::into_inner).len()
    }

    /// If the file can't be written, they last as long as the program runs.
    pub fn keep(&self, judgements: impl Iterator<Item = (RawId, Judgement)>) {
        let line =
            |(id, said): (RawId, Judgement)| format!("{id} {:.4} {:.4};\n", said.follows, said.contradicts);
        let lines = format!("\n{}", judgements.map(line).collect::<String>());
        // From the text, so that a verdict is the same before and after a restart.
        self.learn(&lines);
        let append = || {
            fs::create_dir_all(folder_of(&self.path))?;
            File::options().append(true).create(true).open(&self.path)?.write_all(lines.as_bytes())
        };
        append().ok();
    }

    fn read_on(&self) -> io::Result<()> {
        let mut bytes_read = locked(&self.bytes_read);
        let length = self.path.metadata()?.len();
        if length > MOST_BYTES {
            return fs::remove_file(&self.path);
        }
        if length < *bytes_read {
            *bytes_read = 0;
        }
        if length > *bytes_read {
            let (mut file, mut bytes) = (File::open(&self.path)?, Vec::new());
            file.seek(SeekFrom::Start(*bytes_read))?;
            file.read_to_end(&mut bytes)?;
            let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
            self.learn(&String::from_utf8_lossy(&bytes[..whole]));
            *bytes_read += whole as u64;
        }
        Ok(())
    }

    fn learn(&self, lines: &str) {
        self.known.write().unwrap_or_else(PoisonError::into_inner).extend(lines.lines().filter_map(parse));
    }
}

fn parse(line: &str) -> Option<(RawId, Judgement)> {
    let (id, shares) = line.strip_suffix(';')?.split_once(' ')?;
    let (follows, contradicts) = shares.split_once(' ')?;
    Some((
        id.parse().ok()?,
        Judgement { follows: follows.parse().ok()?, contradicts: contradicts.parse().ok()? },
    ))
}

impl Judgements for JudgementCache {
    fn of(&self, inference: RawId) -> Option<Judgement> {
        self.first_read.call_once(|| _ = self.catch_up());
        self.known.read().unwrap_or_else(PoisonError::into_inner).get(&inference).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn programs_share_the_file_and_a_torn_line_costs_only_itself() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("meaning/model");
        let (writer, reader) = (JudgementCache::new(path.clone()), JudgementCache::new(path.clone()));
        let (ids, said) =
            ([1, 2, 3].map(|byte| RawId([byte; 16])), Judgement { follows: 0.25, contradicts: 0.625 });
        assert_eq!(reader.of(ids[0]), None);
        writer.keep([(ids[0], said), (ids[1], said)].into_iter());
        let file = File::options().write(true).open(&path).unwrap();
        file.set_len(file.metadata().unwrap().len() - 4).unwrap();
        assert_eq!(reader.catch_up(), 1);
        writer.keep([(ids[2], said)].into_iter());
        assert_eq!(reader.catch_up(), 2);
        assert_eq!(ids.map(|id| reader.of(id)), [Some(said), None, Some(said)]);
    }
}
