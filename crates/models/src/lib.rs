//! The models that run on this computer.

pub mod speech;
