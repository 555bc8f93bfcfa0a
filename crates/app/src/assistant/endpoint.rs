//! Which server the assistant uses. That is the person's own setting: a project file may come from a stranger,
//! and must not decide where anything is sent.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use clipwright_assist::endpoint::{Address, ApiKey, Client, EndpointError};
use serde::{Deserialize, Serialize};

use super::AssistantError;
use crate::{AppError, Profile, Result, fs};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Endpoint {
    pub address: String,
    /// May be empty for a server that has only one.
    pub model: String,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Limits {
    pub timeout_s: u32,
    /// A reply that is cut off is asked for once more, with four times as many.
    pub reply_tokens: u32,
    /// In one request.
    pub frames: u32,
    /// A frame's longer side.
    pub frame_pixels: u32,
    /// How often a draft that fails the checks is drafted again.
    pub redrafts: u32,
}

impl Limits {
    /// A laptop without a GPU can take minutes over ten frames.
    pub const USUAL: Self =
        Self { timeout_s: 600, reply_tokens: 1024, frames: 32, frame_pixels: 640, redrafts: 2 };

    fn verify(self) -> Result<()> {
        let ranges = [
            ("time-out in seconds", self.timeout_s, 1, 86_400),
            ("length of a reply in tokens", self.reply_tokens, 16, 100_000),
            ("number of frames", self.frames, 1, 512),
            ("size of a frame in pixels", self.frame_pixels, 64, 4096),
            ("number of redrafts", self.redrafts, 0, 10),
        ];
        match ranges.into_iter().find(|&(_, value, least, most)| !(least..=most).contains(&value)) {
            Some((name, _, least, most)) => Err(AssistantError::OutOfRange { name, least, most }.into()),
            None => Ok(()),
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::USUAL
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum KeySource {
    Environment,
    Keyring,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct EndpointCard {
    pub endpoint: Endpoint,
    /// Present when what is sent leaves this machine.
    pub notice: Option<String>,
    pub key: Option<KeySource>,
    /// The other server that the environment's key belongs to, where that keeps it from being sent to this one.
    pub key_withheld_for: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    endpoint: Option<Endpoint>,
    /// The addresses that have a key in the keyring. Looking there for others would ask people to unlock it.
    keyed: Vec<String>,
    /// The server of each key that the environment has held, by the key's fingerprint. Absent in the settings of
    /// version 0.1, which sent the key to whatever the endpoint was.
    key_servers: Option<BTreeMap<String, String>>,
}

impl Saved {
    /// The key's server, if it has one and this is not it.
    fn other_server(&self, key: &ApiKey, address: &Address) -> Option<&String> {
        self.key_servers.as_ref()?.get(&key.fingerprint()).filter(|server| **server != address.origin())
    }

    /// A key belongs to the first server that it is used with and can safely reach. Says whether this is that one.
    fn tie_if_new(&mut self, key: &ApiKey, address: &Address) -> bool {
        let servers = self.key_servers.get_or_insert_default();
        let is_new = !servers.contains_key(&key.fingerprint()) && address.verify_safe_for_key().is_ok();
        servers.extend(is_new.then(|| (key.fingerprint(), address.origin())));
        is_new
    }
}

impl Endpoint {
    /// The last server's model means nothing on another.
    pub fn moved_to(self, address: &str) -> Result<Self> {
        let address = Address::parse(address)?.to_string();
        Ok(if address == self.address { self } else { Self { address, model: String::new(), ..self } })
    }

    pub fn with_model(self, model: Option<String>) -> Self {
        Self { model: model.map_or(self.model, |name| name.trim().to_owned()), ..self }
    }

    /// What people must be told before they use it. Makes no connection.
    pub fn notice(&self) -> Result<Option<String>> {
        Ok(Address::parse(&self.address)?.notice(&self.model))
    }
}

impl Profile {
    /// Absent until the person has set one.
    pub fn endpoint(&self) -> Result<Option<EndpointCard>> {
        let saved = self.saved_endpoint();
        let Some(endpoint) = saved.endpoint.clone() else { return Ok(None) };
        let (address, variable) = (Address::parse(&endpoint.address)?, ApiKey::from_environment());
        let stored = saved.keyed.contains(&endpoint.address).then_some(KeySource::Keyring);
        let elsewhere = variable.iter().flatten().find_map(|key| saved.other_server(key, &address));
        let key = match (variable, elsewhere) {
            (Ok(None), _) | (_, Some(_)) => stored,
            _ => Some(KeySource::Environment),
        };
        let key_withheld_for = elsewhere.filter(|_| key.is_none()).cloned();
        Ok(Some(EndpointCard { notice: endpoint.notice()?, key, key_withheld_for, endpoint }))
    }

    pub fn required_endpoint(&self) -> Result<EndpointCard> {
        Ok(self.endpoint()?.ok_or(AssistantError::NoEndpoint)?)
    }

    /// `None` switches the assistant off. Makes no connection.
    pub fn set_endpoint(&self, endpoint: Option<&Endpoint>) -> Result<()> {
        let tidied = |Endpoint { address, model, limits }: &Endpoint| {
            limits.verify()?;
            let address = Address::parse(address)?.to_string();
            Ok::<_, AppError>(Endpoint { address, model: model.trim().to_owned(), limits: *limits })
        };
        let (endpoint, mut saved) = (endpoint.map(tidied).transpose()?, self.saved_endpoint());
        let address = |endpoint: &Option<Endpoint>| Address::parse(&endpoint.as_ref()?.address).ok();
        let (before, after) = (address(&saved.endpoint), address(&endpoint));
        let server = before
            .clone()
            .filter(|_| saved.key_servers.is_none())
            .or(after.filter(|after| Some(after) != before.as_ref()));
        if let (Ok(Some(key)), Some(server)) = (ApiKey::from_environment(), server) {
            saved.tie_if_new(&key, &server);
        }
        if before.is_none() {
            saved.key_servers.get_or_insert_default();
        }
        self.save_endpoint(&Saved { endpoint, ..saved })
    }

    /// Makes the environment's key the endpoint's, and no other server's.
    pub fn move_environment_key(&self) -> Result<()> {
        let address = Address::parse(&self.required_endpoint()?.endpoint.address)?;
        let key = ApiKey::from_environment()?.ok_or(EndpointError::NoKeyInEnvironment)?;
        address.verify_safe_for_key()?;
        let mut saved = self.saved_endpoint();
        saved.key_servers.get_or_insert_default().insert(key.fingerprint(), address.origin());
        self.save_endpoint(&saved)
    }

    /// Puts the endpoint's key into the system's keyring, or with `None` takes it out.
    pub fn set_api_key(&self, key: Option<&str>) -> Result<()> {
        let spelled = self.required_endpoint()?.endpoint.address;
        let address = Address::parse(&spelled)?;
        match key {
            Some(key) => address.verify_safe_for_key().and_then(|()| ApiKey::new(key)?.store(&address))?,
            None => ApiKey::remove(&address)?,
        }
        let mut saved = self.saved_endpoint();
        saved.keyed.retain(|other| *other != spelled);
        saved.keyed.extend(key.map(|_| spelled));
        self.save_endpoint(&saved)
    }

    pub(super) fn client(&self, endpoint: &Endpoint) -> Result<Client> {
        let address = Address::parse(&endpoint.address)?;
        let mut saved = self.saved_endpoint();
        let key = match ApiKey::from_environment()?.filter(|key| saved.other_server(key, &address).is_none())
        {
            Some(key) => {
                if saved.tie_if_new(&key, &address) {
                    self.save_endpoint(&saved)?;
                }
                Some(key)
            }
            None if saved.keyed.contains(&endpoint.address) => ApiKey::from_keyring(&address)?,
            None => None,
        };
        Ok(Client::new(address, key, Duration::from_secs(endpoint.limits.timeout_s.into()))?)
    }

    /// Damaged settings are no settings, which is the safe state: nothing is sent.
    fn saved_endpoint(&self) -> Saved {
        let saved: Saved = std::fs::read(self.endpoint_path())
            .ok()
            .and_then(|json| serde_json::from_slice(&json).ok())
            .unwrap_or_default();
        let is_sound = |endpoint: &Endpoint| endpoint.limits.verify().is_ok() && endpoint.notice().is_ok();
        Saved { endpoint: saved.endpoint.filter(is_sound), ..saved }
    }

    fn save_endpoint(&self, saved: &Saved) -> Result<()> {
        let (folder, path) = (self.assistant_folder(), self.endpoint_path());
        fs::make_folder(&folder)?;
        let json = serde_json::to_vec_pretty(saved).map_err(|error| AppError::io(&path)(error.into()))?;
        fs::write(&path, &json, &fs::Guard::new(true))
    }

    fn endpoint_path(&self) -> PathBuf {
        self.assistant_folder().join("endpoint.json")
    }
}
