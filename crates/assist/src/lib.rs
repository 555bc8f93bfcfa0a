//! Work that a model does for people.

pub mod endpoint;
mod http;
pub mod speech;
