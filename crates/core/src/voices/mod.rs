mod hearing;
pub use hearing::{Hearing, Voiceprint};
