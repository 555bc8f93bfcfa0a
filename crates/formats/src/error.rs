use std::fmt;

/// The caller, who knows the file's name, puts it in front.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FormatError {
    /// Counted from 1.
    pub line: Option<usize>,
    /// The cause, then what to do.
    pub message: String,
}

impl FormatError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    pub(crate) fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// What a file held, and what the reader had to guess or pass over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Read<T> {
    pub content: T,
    pub warnings: Vec<String>,
}

/// Collects warnings, up to as many as anyone would read.
#[derive(Default)]
pub(crate) struct Warnings {
    listed: Vec<String>,
    unlisted: usize,
    /// Where the cues lie that a transcript's warnings are about.
    pub gaps: crate::transcript::Gaps,
}

impl Warnings {
    const MOST: usize = 50;

    pub fn add(&mut self, message: impl Into<String>) {
        if self.listed.len() < Self::MOST {
            self.listed.push(message.into());
        } else {
            self.unlisted += 1;
        }
    }

    pub fn at(&mut self, line: usize, message: impl fmt::Display) {
        self.add(format!("line {line}: {message}"));
    }

    pub fn with<T>(mut self, content: T) -> Read<T> {
        if self.unlisted > 0 {
            self.listed.push(format!("and {} more", self.unlisted));
        }
        Read { content, warnings: self.listed }
    }
}
