//! Reads a model's folder as Hugging Face lays it out.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
};

use rten_simd::f16;
use serde::{Deserialize, de::DeserializeOwned};

use super::matrix::Matrix;
use crate::error::{ModelError, Result};

pub const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
pub const WEIGHTS: &str = "model.safetensors";

const LARGEST_HEADER: u64 = 16 << 20;

pub fn read_json<T: DeserializeOwned>(folder: &Path, file: &'static str) -> Result<T> {
    let path = folder.join(file);
    let bytes = fs::read(&path).map_err(unreadable(folder, file))?;
    serde_json::from_slice(&bytes).map_err(|error| ModelError::damaged(&path, error))
}

fn unreadable(folder: &Path, file: &'static str) -> impl Fn(io::Error) -> ModelError {
    move |error| match error.kind() {
        io::ErrorKind::NotFound => ModelError::MissingFile { folder: folder.to_owned(), file },
        _ => ModelError::io(&folder.join(file))(error),
    }
}

/// A safetensors file, read a tensor at a time so that the full-size weights are never all in memory.
pub struct Tensors {
    path: PathBuf,
    file: File,
    entries: HashMap<String, Entry>,
    /// Where the values are in the file.
    body: Range<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: (u64, u64),
}

impl Tensors {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(WEIGHTS);
        let mut file = File::open(&path).map_err(unreadable(folder, WEIGHTS))?;
        let mut read_header = || -> io::Result<_> {
            let mut length = [0; 8];
            file.read_exact(&mut length)?;
            let length = u64::from_le_bytes(length).min(LARGEST_HEADER);
            let mut header = Vec::new();
            (&file).take(length).read_to_end(&mut header)?;
            Ok((serde_json::from_slice(&header)?, 8 + length..file.metadata()?.len()))
        };
        let (entries, body) = read_header().map_err(|_| ModelError::damaged(&path, "it has no header"))?;
        Ok(Self { path, file, entries, body })
    }

    pub fn values(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        self.rows(name, shape, 0..shape[0])
    }

    /// A part of a tensor, along its first side.
    pub fn rows(&self, name: &str, shape: &[usize], rows: Range<usize>) -> Result<Vec<f32>> {
        let damaged = |why: &str| ModelError::damaged(&self.path, format!("{name} {why}"));
        let entry = self.entries.get(&format!("model.{name}")).or_else(|| self.entries.get(name));
        let entry = entry.ok_or_else(|| damaged("is missing"))?;
        let (start, end) = entry.data_offsets;
        if end > self.body.end.saturating_sub(self.body.start) {
            return Err(damaged("is cut off"));
        }
        let size = match entry.dtype.as_str() {
            "F32" => 4,
            "F16" | "BF16" => 2,
            _ => return Err(damaged("is not in floating point")),
        };
        let length = shape.iter().fold(size, |length: u64, &side| length.saturating_mul(side as u64));
        if entry.shape != shape
            || length == 0
            || end.checked_sub(start) != Some(length)
            || rows.end > shape[0]
        {
            return Err(damaged("has another size than config.json says"));
        }
        let row = length / shape[0] as u64;
        let (start, length) = (start + rows.start as u64 * row, rows.len() as u64 * row);
        let mut values = Vec::with_capacity((length / size) as usize);
        let mut buffer = [0; 1 << 16];
        (&self.file).seek(SeekFrom::Start(self.body.start + start)).map_err(ModelError::io(&self.path))?;
        for done in (0..length).step_by(buffer.len()) {
            let bytes = &mut buffer[..(length - done).min(1 << 16) as usize];
            (&self.file).read_exact(bytes).map_err(ModelError::io(&self.path))?;
            let halves = bytes.as_chunks().0.iter().map(|&half| u16::from_le_bytes(half));
            match entry.dtype.as_str() {
                "F16" => values.extend(halves.map(|half| f16::from_bits(half).to_f32())),
                "BF16" => values.extend(halves.map(|half| f32::from_bits(u32::from(half) << 16))),
                _ => values.extend(bytes.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value))),
            }
        }
        let all_finite = values.iter().fold(true, |all, value| all & value.is_finite());
        if all_finite { Ok(values) } else { Err(damaged("holds something other than numbers")) }
    }

    /// `shape` is the outputs, then the inputs.
    pub fn matrix(&self, name: &str, shape: &[usize]) -> Result<Matrix> {
        Ok(Matrix::new(&self.values(&format!("{name}.weight"), shape)?, shape[1..].iter().product()))
    }

    pub fn matrix_with_bias(&self, name: &str, shape: &[usize]) -> Result<Matrix> {
        Ok(self.matrix(name, shape)?.with_bias(&self.values(&format!("{name}.bias"), &shape[..1])?))
    }
}
