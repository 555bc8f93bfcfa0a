//! The API key: from the environment or the system's keyring, and in no file or message of ours.

use clipwright_core::id::RawId;
use keyring::Entry;

use super::{
    Address,
    error::{EndpointError, Result},
};

pub const KEY_VARIABLE: &str = "CLIPWRIGHT_API_KEY";
const SERVICE: &str = "Clipwright";
/// Shorter keys are placeholders such as "none", and hiding those would garble ordinary words.
const SHORTEST_SECRET: usize = 8;

/// It has neither `Debug` nor `Serialize`, so it cannot be logged or saved by mistake.
#[derive(Clone)]
pub struct ApiKey(String);

impl ApiKey {
    pub fn new(text: &str) -> Result<Self> {
        let key = text.trim();
        let is_sound = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_graphic());
        is_sound.then(|| Self(key.to_owned())).ok_or(EndpointError::OddKey)
    }

    pub fn from_environment() -> Result<Option<Self>> {
        let text = std::env::var_os(KEY_VARIABLE).map(|text| text.to_string_lossy().into_owned());
        text.as_deref().filter(|text| !text.trim().is_empty()).map(Self::new).transpose()
    }

    pub fn from_keyring(address: &Address) -> Result<Option<Self>> {
        with_entry(address, Entry::get_password)?.as_deref().map(Self::new).transpose()
    }

    pub fn store(&self, address: &Address) -> Result<()> {
        with_entry(address, |entry| entry.set_password(&self.0)).map(drop)
    }

    pub fn remove(address: &Address) -> Result<()> {
        with_entry(address, Entry::delete_credential).map(drop)
    }

    /// Tells a few keys apart, and is too short to tell anything about one.
    pub fn fingerprint(&self) -> String {
        RawId::derive(&[b"api key", self.0.as_bytes()]).to_string()[..6].to_owned()
    }

    pub(super) fn header(&self) -> String {
        format!("Bearer {}", self.0)
    }

    /// Servers repeat a key that they refuse.
    pub(super) fn hide_in(&self, json: String) -> String {
        if self.0.len() < SHORTEST_SECRET {
            return json;
        }
        json.replace(&self.0, "[key]").replace(&self.0.replace('/', "\\/"), "[key]")
    }
}

fn with_entry<T>(address: &Address, act: impl FnOnce(&Entry) -> keyring::Result<T>) -> Result<Option<T>> {
    match Entry::new(SERVICE, &address.origin()).and_then(|entry| act(&entry)) {
        Ok(value) => Ok(Some(value)),
        Err(keyring::Error::NoEntry) => Ok(None),
        Err(keyring::Error::NoDefaultStore) => Err(EndpointError::Keyring("none is running".into())),
        Err(error) => Err(EndpointError::Keyring(error.to_string())),
    }
}
