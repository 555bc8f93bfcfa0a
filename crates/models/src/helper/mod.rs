//! Models run in a helper process: this same program, run again with a hidden argument. A model that crashes or
//! outgrows its memory costs only its job, and cancelling ends it at once.

mod serve;

use std::{
    env,
    io::{self, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
pub use serve::{Loaded, run_if_asked};

use crate::{
    embeddings::Embed,
    error::{ModelError, Result, stop_if},
    meaning::Entail,
    separation::Separate,
    speech::{FinishTranscript, Overhear, Recognise, Transcribe},
    voices::{DetectSpeech, HearVoices},
};

const ARGUMENT: &str = "--run-models";
const IN_BACKGROUND: &str = "background";
const OUT_OF_MEMORY: i32 = 3;
const POLL: Duration = Duration::from_millis(30);

/// One piece of work for a model. Samples go beside it both ways, since they are too many for JSON.
pub trait Task: Into<Request> {
    type Answer: Serialize + DeserializeOwned;

    fn run(self, samples: &mut Vec<f32>, loaded: &mut Loaded) -> Result<Self::Answer>;
}

macro_rules! tasks {
    ($($task:ident),*) => {
        #[derive(Serialize, Deserialize)]
        pub enum Request { $($task($task)),* }

        impl Request {
            fn answer(self, samples: &mut Vec<f32>, loaded: &mut Loaded) -> serde_json::Result<Vec<u8>> {
                match self {
                    $(Self::$task(task) => {
                        serde_json::to_vec(&task.run(samples, loaded).map_err(|error| error.to_string()))
                    })*
                }
            }
        }

        $(impl From<$task> for Request {
            fn from(task: $task) -> Self {
                Self::$task(task)
            }
        })*
    };
}

tasks!(DetectSpeech, Embed, Entail, FinishTranscript, HearVoices, Overhear, Recognise, Separate, Transcribe);

/// JSON, and samples.
type Message = (Vec<u8>, Vec<f32>);

/// Starts with its first task, keeps its models loaded from one task to the next, and ends when it is dropped.
#[derive(Default)]
pub struct Helper {
    in_background: bool,
    running: Option<Running>,
}

struct Running {
    process: Child,
    answers: Receiver<Message>,
}

impl Helper {
    /// It gives way to everything else on the computer.
    pub fn in_background() -> Self {
        Self { in_background: true, running: None }
    }

    pub fn ask<T: Task>(
        &mut self,
        task: T,
        samples: &[f32],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<T::Answer> {
        self.exchange(task, samples, cancelled).map(|(answer, _)| answer)
    }

    /// Also gives the samples that the task leaves.
    pub fn exchange<T: Task>(
        &mut self,
        task: T,
        samples: &[f32],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(T::Answer, Vec<f32>)> {
        stop_if(cancelled)?;
        let request = serde_json::to_vec(&task.into()).map_err(stopped)?;
        let mut running = self.running.take().map_or_else(|| Running::start(self.in_background), Ok)?;
        // A helper that has died shows below, where its exit says why.
        running.process.stdin.as_mut().map(|input| send(input, &request, samples));
        let (answer, samples) = loop {
            let answer = running.answers.recv_timeout(POLL);
            stop_if(cancelled)?;
            match answer {
                Ok(answer) => break answer,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(running.cause_of_death()),
            }
        };
        self.running = Some(running);
        let answer: Result<T::Answer, String> = serde_json::from_slice(&answer).map_err(stopped)?;
        Ok((answer.map_err(ModelError::InHelper)?, samples))
    }
}

impl Running {
    fn start(in_background: bool) -> Result<Self> {
        // On Linux this name still works after an upgrade has replaced the program's file.
        let program =
            if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { env::current_exe() };
        let mut command = Command::new(program.map_err(stopped)?);
        command.arg(ARGUMENT).args(in_background.then_some(IN_BACKGROUND));
        // Ctrl+C is for the program, which then ends its helper.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            let (new_process_group, below_normal_priority) = (0x200, 0x4000);
            let flags = new_process_group | if in_background { below_normal_priority } else { 0 };
            std::os::windows::process::CommandExt::creation_flags(&mut command, flags);
        }
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(stopped)?;
        let answers = process.stdout.take().map(messages).ok_or_else(|| stopped("it has no output"))?;
        Ok(Self { process, answers })
    }

    fn cause_of_death(&mut self) -> ModelError {
        match self.process.wait() {
            Ok(status) if status.code() == Some(OUT_OF_MEMORY) => ModelError::OutOfMemory,
            Ok(status) => stopped(status),
            Err(error) => stopped(error),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

fn stopped(why: impl ToString) -> ModelError {
    ModelError::HelperStopped(why.to_string())
}

fn send(to: &mut impl Write, json: &[u8], samples: &[f32]) -> io::Result<()> {
    let samples: Vec<u8> = samples.iter().flat_map(|sample| sample.to_ne_bytes()).collect();
    for part in [json, &samples] {
        to.write_all(&(part.len() as u64).to_ne_bytes())?;
        to.write_all(part)?;
    }
    to.flush()
}

/// Read by a thread of their own, until the other side has gone.
fn messages(from: impl Read + Send + 'static) -> Receiver<Message> {
    let (sender, receiver) = mpsc::channel();
    let mut from = BufReader::new(from);
    let mut part = move || {
        let (mut length, mut bytes) = ([0; 8], Vec::new());
        from.read_exact(&mut length).ok()?;
        let length = u64::from_ne_bytes(length);
        (from.by_ref().take(length).read_to_end(&mut bytes).ok()? as u64 == length).then_some(bytes)
    };
    thread::spawn(move || {
        while let Some((json, samples)) = part().zip(part()) {
            let samples = samples.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes));
            sender.send((json, samples.collect())).ok();
        }
    });
    receiver
}
