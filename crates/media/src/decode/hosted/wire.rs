//! What a decoder and its host say to each other.
//!
//! An [`Opening`] is answered by whether the decoder reports colour, and each [`Request`] by the pictures that
//! came of it.

use std::{
    io::{self, BufReader, Read, Write},
    os::unix::net::UnixStream,
    time::Duration,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::decode::decoder::Threads;

#[derive(Serialize, Deserialize)]
pub struct Opening {
    pub caps: String,
    pub threads: Threads,
    pub niceness: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub act: Act,
    /// The places in shared memory whose pictures are no longer needed.
    pub given_back: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub enum Act {
    /// The caps are given when they change.
    Push {
        label: usize,
        flags: u32,
        caps: Option<String>,
    },
    Finish,
    Reset,
}

/// Carries messages as JSON, each with some bytes, after the lengths of both.
pub struct Link(BufReader<UnixStream>);

impl Link {
    pub fn new(socket: UnixStream) -> Self {
        Self(BufReader::new(socket))
    }

    /// With the socket at its other end.
    pub fn pair(patience: Duration) -> io::Result<(Self, UnixStream)> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(patience))?;
        ours.set_write_timeout(Some(patience))?;
        Ok((Self::new(ours), theirs))
    }

    pub fn send(&mut self, message: &impl Serialize, bytes: &[u8]) -> io::Result<()> {
        let json = serde_json::to_vec(message)?;
        let lengths = [json.len(), bytes.len()].map(|length| (length as u32).to_le_bytes());
        self.0.get_mut().write_all(&[lengths.as_flattened(), &json, bytes].concat())
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<(T, Vec<u8>)> {
        let mut lengths = [[0; 4]; 2];
        self.0.read_exact(lengths.as_flattened_mut())?;
        let [mut json, mut bytes] = lengths.map(|length| vec![0; u32::from_le_bytes(length) as usize]);
        self.0.read_exact(&mut json)?;
        self.0.read_exact(&mut bytes)?;
        Ok((serde_json::from_slice(&json)?, bytes))
    }
}
