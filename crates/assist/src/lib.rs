//! Work that a model does for people.

pub mod speech;
