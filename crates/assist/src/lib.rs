//! The client for a model server.

pub mod endpoint;
pub mod http;
