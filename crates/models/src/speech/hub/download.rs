//! A file gets its name only once it is whole and checked, so a broken download is carried on, never used.

use std::{
    fs::{self, File, TryLockError},
    io::{Read, Seek, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use ring::digest;
use serde::{Deserialize, de::DeserializeOwned};
use ureq::Agent;

use super::{Hub, is_plain};
use crate::speech::{
    IsCancelled,
    error::{Result, SpeechError, stop_if},
    whisper::files::{CONFIG, GENERATION, REQUIRED, TOKENIZER, WEIGHTS},
};

/// No request lasts longer, so a dead connection is noticed. One that was getting on is simply made again.
const PATIENCE: Duration = Duration::from_secs(30);
const TRIES_WITHOUT_GAIN: usize = 3;

/// The files of one version of a model. Nothing has been fetched yet but their list.
pub struct Download {
    agent: Agent,
    model: String,
    address: String,
    home: PathBuf,
    commit: String,
    files: Vec<Listed>,
}

#[derive(Deserialize)]
struct Revision {
    sha: String,
    #[serde(default)]
    config: serde_json::Value,
}

#[derive(Clone, Deserialize)]
struct Listed {
    path: String,
    #[serde(default)]
    size: u64,
    lfs: Option<Large>,
}

#[derive(Clone, Deserialize)]
struct Large {
    /// The SHA-256 of the content.
    oid: String,
}

impl Hub {
    /// Asks the hub what a model consists of.
    pub fn plan(&self, model: &str) -> Result<Download> {
        let home = self.home_of(model)?;
        if self.offline {
            return Err(failed(model, "HF_HUB_OFFLINE is set"));
        }
        let (agent, endpoint) = (agent(), self.endpoint.trim_end_matches('/'));
        let unsuitable = |why: String| SpeechError::Unsuitable { model: model.to_owned(), why };
        let api = format!("{endpoint}/api/models/{model}");
        let Revision { sha: commit, config } = ask(&agent, model, &format!("{api}/revision/main"))?;
        if let Some(kind) = config["model_type"].as_str().filter(|&kind| kind != "whisper") {
            return Err(unsuitable(format!("it is a {kind} model")));
        }
        if !is_plain(&commit) {
            return Err(failed(model, "the server named no version"));
        }
        let listed: Vec<Listed> = ask(&agent, model, &format!("{api}/tree/{commit}"))?;
        let find = |name: &str| listed.iter().find(|file| file.path == name).cloned();
        if let Some(name) = REQUIRED.into_iter().find(|name| find(name).is_none()) {
            return Err(unsuitable(format!("it has no {name}")));
        }
        // The weights come last, so a model that has them is complete.
        let files = [CONFIG, GENERATION, TOKENIZER, WEIGHTS].into_iter().filter_map(find).collect();
        let address = format!("{endpoint}/{model}/resolve/{commit}");
        Ok(Download { agent, model: model.to_owned(), address, home, commit, files })
    }
}

impl Download {
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.size).fold(0, u64::saturating_add)
    }

    /// Reports the bytes that are here, and returns the model's folder.
    pub fn run(&self, report: &dyn Fn(u64), cancelled: IsCancelled<'_>) -> Result<PathBuf> {
        let [folder, parts, refs] =
            [&format!("snapshots/{}", self.commit), "blobs", "refs"].map(|name| self.home.join(name));
        for path in [&folder, &parts, &refs] {
            fs::create_dir_all(path).map_err(SpeechError::io(path))?;
        }
        let _turn = wait_for_turn(&parts.join("clipwright.lock"), cancelled)?;
        let mut done = 0;
        for file in &self.files {
            let path = folder.join(&file.path);
            if !path.is_file() {
                let part = parts.join(format!("{}-{}.incomplete", self.commit, file.path));
                self.fetch(file, &part, &|bytes| report(done + bytes), cancelled)?;
                fs::rename(&part, &path).map_err(SpeechError::io(&path))?;
            }
            done += file.size;
        }
        fs::write(refs.join("main"), &self.commit).map_err(SpeechError::io(&refs))?;
        Ok(folder)
    }

    fn fetch(
        &self,
        file: &Listed,
        path: &Path,
        report: &dyn Fn(u64),
        cancelled: IsCancelled<'_>,
    ) -> Result<()> {
        let io = SpeechError::io(path);
        let mut part = File::options().create(true).read(true).append(true).open(path).map_err(&io)?;
        let length = |part: &File| part.metadata().map(|about| about.len()).map_err(&io);
        let (mut most, mut tries) = (length(&part)?, 0);
        while most < file.size {
            let trouble = self.carry_on(file, (&mut part, path), report, cancelled)?;
            tries = if length(&part)? > most { 0 } else { tries + 1 };
            most = most.max(length(&part)?);
            if tries == TRIES_WITHOUT_GAIN {
                return Err(failed(&self.model, trouble));
            }
        }
        let is_intact = match &file.lfs {
            Some(large) => sha256((&mut part, path), cancelled)? == large.oid,
            None => fs::read(path)
                .is_ok_and(|json| serde_json::from_slice::<serde::de::IgnoredAny>(&json).is_ok()),
        };
        if most != file.size || !is_intact {
            fs::remove_file(path).map_err(&io)?;
            return Err(failed(&self.model, format!("{} arrived damaged", file.path)));
        }
        part.sync_all().map_err(&io)
    }

    /// Adds what one request brings, and says why it ended, should that be too soon.
    fn carry_on(
        &self,
        file: &Listed,
        (part, path): (&mut File, &Path),
        report: &dyn Fn(u64),
        cancelled: IsCancelled<'_>,
    ) -> Result<String> {
        stop_if(cancelled)?;
        let io = SpeechError::io(path);
        let mut length = part.metadata().map_err(&io)?.len();
        let request = self.agent.get(format!("{}/{}", self.address, file.path));
        let request = if length > 0 { request.header("Range", format!("bytes={length}-")) } else { request };
        let response = match request.call() {
            Ok(response) => response,
            Err(error) => return Ok(error.to_string()),
        };
        if response.status() != 206 {
            length = 0;
            part.set_len(0).map_err(&io)?;
        }
        let mut body = response.into_body().into_reader().take(file.size - length);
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

fn agent() -> Agent {
    clipwright_assist::http::config()
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_recv_response(Some(PATIENCE))
        .timeout_recv_body(Some(PATIENCE))
        .build()
        .into()
}

fn ask<T: DeserializeOwned>(agent: &Agent, model: &str, address: &str) -> Result<T> {
    match agent.get(address).call().and_then(|response| response.into_body().read_to_vec()) {
        Ok(json) => {
            serde_json::from_slice(&json).map_err(|_| failed(model, "the answer was not Hugging Face's"))
        }
        // The hub does not say whether a model is private or absent.
        Err(ureq::Error::StatusCode(401 | 403 | 404)) => Err(SpeechError::NoSuchModel(model.to_owned())),
        Err(error) => Err(failed(model, error)),
    }
}

fn failed(model: &str, why: impl ToString) -> SpeechError {
    SpeechError::Download { model: model.to_owned(), why: why.to_string() }
}

/// Two programs that want the same model take turns, and the second finds it there.
fn wait_for_turn(path: &Path, cancelled: IsCancelled<'_>) -> Result<File> {
    let lock = File::create(path).map_err(SpeechError::io(path))?;
    // A file system without locks is no reason to go without the model.
    while let Err(TryLockError::WouldBlock) = lock.try_lock() {
        stop_if(cancelled)?;
        thread::sleep(Duration::from_millis(100));
    }
    Ok(lock)
}

fn sha256((file, path): (&mut File, &Path), cancelled: IsCancelled<'_>) -> Result<String> {
    let (mut digest, mut buffer) = (digest::Context::new(&digest::SHA256), vec![0; 1 << 18]);
    file.rewind().map_err(SpeechError::io(path))?;
    while let count @ 1.. = file.read(&mut buffer).map_err(SpeechError::io(path))? {
        stop_if(cancelled)?;
        digest.update(&buffer[..count]);
    }
    Ok(digest.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect())
}
