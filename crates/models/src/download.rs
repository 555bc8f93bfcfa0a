//! A file gets its name only once it is whole and checked, so a broken download is carried on, never used.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use ring::digest;
use ureq::Agent;

use crate::{
    IsCancelled,
    error::{ModelError, Result, stop_if},
};

/// No request lasts longer, so a dead connection is noticed. One that was getting on is simply made again.
const PATIENCE: Duration = Duration::from_secs(30);
const TRIES_WITHOUT_GAIN: usize = 3;
pub(crate) const UNFINISHED: &str = ".unfinished";

/// The files of one version of a model. Nothing has been fetched yet but their list.
pub struct Download {
    pub(crate) model: String,
    pub(crate) folder: PathBuf,
    pub(crate) files: Vec<Wanted>,
}

pub(crate) struct Wanted {
    /// In the model's folder.
    pub name: String,
    pub address: String,
    pub bytes: u64,
    /// Hugging Face lists none for small files, which are JSON.
    pub sha256: Option<String>,
    /// What comes is a ZIP archive, and this is the file in it that is kept.
    pub member: Option<&'static str>,
}

impl Download {
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).fold(0, u64::saturating_add)
    }

    /// Reports the bytes that are here, and returns the model's folder.
    pub fn run(&self, report: &dyn Fn(u64), cancelled: IsCancelled<'_>) -> Result<PathBuf> {
        let parts = self.folder.join(UNFINISHED);
        fs::create_dir_all(&parts).map_err(ModelError::io(&parts))?;
        let _turn = wait_for_turn(&parts.join("lock"), cancelled)?;
        let mut done = 0;
        for file in &self.files {
            let (path, part) = (self.folder.join(&file.name), part_of(&self.folder, &file.name));
            if !path.is_file() {
                self.fetch(file, &part, &|bytes| report(done + bytes), cancelled)?;
                let place = || {
                    if let Some(member) = file.member {
                        fs::write(&part, zip_member(&part, member)?)?;
                    }
                    fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
                    fs::rename(&part, &path)
                };
                place().map_err(ModelError::io(&path))?;
            }
            done += file.bytes;
        }
        Ok(self.folder.clone())
    }

    fn fetch(
        &self,
        file: &Wanted,
        path: &Path,
        report: &dyn Fn(u64),
        cancelled: IsCancelled<'_>,
    ) -> Result<()> {
        let io = ModelError::io(path);
        // Not in append mode, in which Windows refuses to shorten a file.
        let mut part = File::options().create(true).write(true).truncate(false).open(path).map_err(&io)?;
        let length = |part: &File| part.metadata().map(|about| about.len()).map_err(&io);
        let (mut most, mut tries) = (length(&part)?, 0);
        while most < file.bytes {
            let trouble = self.carry_on(file, (&mut part, path), report, cancelled)?;
            tries = if length(&part)? > most { 0 } else { tries + 1 };
            most = most.max(length(&part)?);
            if tries == TRIES_WITHOUT_GAIN {
                return Err(failed(&self.model, trouble));
            }
        }
        let is_intact = match &file.sha256 {
            Some(expected) => sha256(path, cancelled)? == *expected,
            None => fs::read(path)
                .is_ok_and(|json| serde_json::from_slice::<serde::de::IgnoredAny>(&json).is_ok()),
        };
        if most != file.bytes || !is_intact {
            fs::remove_file(path).map_err(&io)?;
            return Err(failed(&self.model, format!("{} arrived damaged", file.name)));
        }
        part.sync_all().map_err(&io)
    }

    /// Adds what one request brings, and says why it ended, should that be too soon.
    fn carry_on(
        &self,
        file: &Wanted,
        (part, path): (&mut File, &Path),
        report: &dyn Fn(u64),
        cancelled: IsCancelled<'_>,
    ) -> Result<String> {
        stop_if(cancelled)?;
        let io = ModelError::io(path);
        let mut length = part.metadata().map_err(&io)?.len();
        let request = agent().get(&file.address);
        let request = if length > 0 { request.header("Range", format!("bytes={length}-")) } else { request };
        let response = match request.call() {
            Ok(response) => response,
            Err(error) => return Ok(error.to_string()),
        };
        if response.status() != 206 {
            length = 0;
            part.set_len(0).map_err(&io)?;
        }
        part.seek(SeekFrom::Start(length)).map_err(&io)?;
        let mut body = response.into_body().into_reader().take(file.bytes - length);
        let mut buffer = vec![0; 1 << 18];
        loop {
            report(length);
            stop_if(cancelled)?;
            match body.read(&mut buffer) {
                Ok(0) => return Ok("the connection ended early".into()),
                Ok(count) => {
                    part.write_all(&buffer[..count]).map_err(&io)?;
                    length += count as u64;
                }
                Err(error) => return Ok(error.to_string()),
            }
        }
    }
}

/// Where a file is until it is whole.
pub(crate) fn part_of(folder: &Path, name: &str) -> PathBuf {
    folder.join(UNFINISHED).join(name.replace('/', "-"))
}

pub(crate) fn zip_member(archive: &Path, member: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    zip::ZipArchive::new(File::open(archive)?)?.by_name(member)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn agent() -> Agent {
    clipwright_assist::http::config()
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_recv_response(Some(PATIENCE))
        .timeout_recv_body(Some(PATIENCE))
        .build()
        .into()
}

pub(crate) fn failed(model: &str, why: impl ToString) -> ModelError {
    ModelError::Download { model: model.to_owned(), why: why.to_string() }
}

/// Two programs that want the same model take turns, and the second finds it there.
fn wait_for_turn(path: &Path, cancelled: IsCancelled<'_>) -> Result<File> {
    let lock = File::create(path).map_err(ModelError::io(path))?;
    // A file system without locks is no reason to go without the model.
    while let Err(TryLockError::WouldBlock) = lock.try_lock() {
        stop_if(cancelled)?;
        thread::sleep(Duration::from_millis(100));
    }
    Ok(lock)
}

pub(crate) fn sha256(path: &Path, cancelled: IsCancelled<'_>) -> Result<String> {
    let (mut digest, mut buffer) = (digest::Context::new(&digest::SHA256), vec![0; 1 << 18]);
    let mut file = File::open(path).map_err(ModelError::io(path))?;
    while let count @ 1.. = file.read(&mut buffer).map_err(ModelError::io(path))? {
        stop_if(cancelled)?;
        digest.update(&buffer[..count]);
    }
    Ok(digest.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect())
}
