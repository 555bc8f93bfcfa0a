//! Where a model server is, and whether that is this computer.

use std::{fmt, net::IpAddr};

use ureq::http::Uri;

use super::error::{EndpointError, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    secure: bool,
    host: String,
    /// With the port, if one was given.
    authority: String,
    path: String,
}

impl Address {
    /// Takes what people paste: with or without the scheme, `/v1` or `/chat/completions`.
    pub fn parse(text: &str) -> Result<Self> {
        let refused = |why| Err(EndpointError::Address(why));
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("", text.trim()));
        // The address is saved and shown, so it must have no room for a secret.
        if rest.contains(['@', '?', '#']) {
            return refused("it has a password or a query in it, and keys belong in the keyring");
        }
        let Ok(uri) = format!("http://{rest}").parse::<Uri>() else { return refused("it cannot be read") };
        let host = uri.host().unwrap_or_default().to_lowercase();
        let authority =
            uri.authority().map(|authority| authority.as_str().to_lowercase()).unwrap_or_default();
        if host.is_empty() || authority != host && uri.port_u16().is_none() {
            return refused("its host or port cannot be read");
        }
        let path = uri.path().trim_end_matches('/');
        let path =
            ["/chat/completions", "/models"].iter().find_map(|end| path.strip_suffix(end)).unwrap_or(path);
        let path = if path.is_empty() { "/v1" } else { path }.to_owned();
        let plain = Self { secure: false, host, authority, path };
        match scheme.to_lowercase().as_str() {
            "http" => Ok(plain),
            "https" => Ok(Self { secure: true, ..plain }),
            "" => Ok(Self { secure: !plain.is_local(), ..plain }),
            _ => refused("it starts with neither http nor https"),
        }
    }

    /// From the spelling alone: a name that happens to lead here is not trusted to keep doing so.
    pub fn is_local(&self) -> bool {
        let number = self.host.trim_matches(['[', ']']).parse().map(|ip: IpAddr| ip.to_canonical());
        self.host == "localhost" || number.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
    }

    /// What to tell people before their material leaves the computer; absent if it stays.
    pub fn notice(&self, model: &str) -> Option<String> {
        const SENT: &str = "The frames, sound, transcripts and questions that a job uses are sent";
        if !self.is_local() {
            let how = if self.secure { "" } else { ", unencrypted" };
            return Some(format!("{} is not on this machine. {SENT} there{how}.", self.host));
        }
        // Ollama passes these on from its local port.
        (model.ends_with(":cloud") || model.ends_with("-cloud"))
            .then(|| format!("By its name, {model} is not on this machine. {SENT} on to its host."))
    }

    /// Anyone on the way could read a key that left this machine over plain HTTP.
    pub fn verify_safe_for_key(&self) -> Result<()> {
        if self.secure || self.is_local() { Ok(()) } else { Err(EndpointError::KeyInTheClear(self.origin())) }
    }

    /// A key is for this, and goes to no other.
    pub fn origin(&self) -> String {
        format!("{}://{}", if self.secure { "https" } else { "http" }, self.authority)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin(), self.path)
    }
}
