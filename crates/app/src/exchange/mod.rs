//! Benchmarks in and out, and the releases that record what went.

pub mod cut_from;
pub mod export;
pub mod import;
pub(crate) mod label_columns;
pub mod release;
