//! A client for any server that speaks OpenAI's chat completions: llama.cpp, Ollama, LM Studio, vLLM, or a host.

mod address;
mod chat;
mod client;
mod error;
mod fault;
mod key;
mod ollama;

pub use address::Address;
pub use chat::{Attachment, Reply, Request};
pub use client::{Client, Watch};
pub use error::EndpointError;
pub use key::{ApiKey, KEY_VARIABLE};
