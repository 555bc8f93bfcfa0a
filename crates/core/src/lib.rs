//! The rules of the domain. Nothing here reads a file, a clock or a socket.

pub mod agreement;
pub mod asked;
pub mod assistant;
pub mod audit;
pub mod authoring;
pub mod checks;
pub mod clips;
pub mod cover;
pub mod cue;
pub mod cuts;
pub mod id;
pub mod item;
pub mod labels;
pub mod narration;
pub mod progress;
pub mod prompt;
pub mod refine;
pub mod release;
pub mod review;
pub mod scoring;
pub mod source;
pub mod statistics;
pub mod taxonomy;
pub mod text;
pub mod time;
pub mod words;
