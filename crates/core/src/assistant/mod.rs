//! What a model is asked in each phase of MuseBench's loop, and what is made of its replies.

pub mod blind;
mod brief;
pub mod captioning;
pub mod drafting;
pub mod evaluation;
pub mod judging;
pub mod prompts;
mod shape;
pub mod sourcing;

pub use brief::{Brief, Topic};
pub use shape::Shape;
