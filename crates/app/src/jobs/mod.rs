//! Long work.

pub mod signals;
