pub mod agreement;
pub mod assist;
pub mod audit;
pub mod benchmark;
pub mod evidence;
pub mod export;
pub mod frames;
pub mod history;
pub mod import;
pub mod labels;
pub mod lint;
pub mod media;
pub mod media_file;
pub mod models;
pub mod narrator;
pub mod overview;
pub mod project;
pub mod ready;
pub mod refine;
pub mod release;
pub mod replace;
pub mod review;
pub mod scoring;
pub mod speech;
pub mod taxonomy;
pub mod team;
pub mod transcript;

use serde::de::{DeserializeOwned, IntoDeserializer, value};

/// Reads seconds as milliseconds.
fn seconds(text: &str) -> Result<i64, String> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.abs() < 1e9);
    Ok((seconds.ok_or("write it in seconds, such as 12.5")? * 1000.0).round() as i64)
}

/// Reads an option by the names that its type has in JSON, so that they are listed in one place.
fn by_name<T: DeserializeOwned>(name: &str) -> Result<T, String> {
    T::deserialize(name.into_deserializer())
        .map_err(|error: value::Error| error.to_string().replace("variant", "name"))
}
