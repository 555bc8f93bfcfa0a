use super::KEY_VARIABLE;

pub type Result<T, E = EndpointError> = std::result::Result<T, E>;

/// `said` is the server's own explanation, shortened and without the key.
#[derive(Debug, thiserror::Error)]
pub enum EndpointError {
    #[error("That is not the address of a model server: {0}. It looks like http://localhost:8080/v1.")]
    Address(&'static str),
    #[error("An API key is one word of ordinary letters, digits and signs. Paste it again.")]
    OddKey,
    #[error(
        "The system's keyring cannot be used ({0}). Unlock it, or put the key in the variable {KEY_VARIABLE}."
    )]
    Keyring(String),
    #[error(
        "{0} is not on this machine and does not use https, so an API key would travel unencrypted. Nothing was sent. \
         Use an https address, or a tunnel to localhost. If the server needs no key, unset {KEY_VARIABLE} and remove \
         any stored key."
    )]
    KeyInTheClear(String),
    #[error("{KEY_VARIABLE} is not set. Set it to the server's key, and try again.")]
    NoKeyInEnvironment,
    #[error("{address} cannot be reached ({why}). Check that the server is running, and the address.")]
    Unreachable { address: String, why: String },
    #[error(
        "{address} does not answer as an OpenAI-compatible server ({why}). Check the address; most end in /v1."
    )]
    NotAnEndpoint { address: String, why: String },
    #[error("The server wants a valid API key ({said}). Store one in the keyring, or set {KEY_VARIABLE}.")]
    KeyRefused { said: String },
    #[error("The server has no model “{model}” ({said}). Choose one from its list.")]
    NoSuchModel { model: String, said: String },
    #[error("The account has no credit left ({said}). Add some, or use another endpoint.")]
    NoCredit { said: String },
    #[error("The server is limiting requests ({said}). Try again {when}.")]
    Limited { said: String, when: String },
    #[error(
        "The model takes no pictures ({said}). Choose a vision model; llama.cpp also needs its --mmproj file."
    )]
    NoPictures { said: String },
    #[error("The model takes no sound ({said}). Leave the sound out, or choose a model that hears.")]
    NoSound { said: String },
    #[error(
        "The request is too long for the model ({said}). Start the server with a larger context, or send fewer frames."
    )]
    TooLong { said: String },
    #[error(
        "The server did not answer within {seconds} s, twice. Raise the time-out, or choose a smaller model."
    )]
    TimedOut { seconds: u64 },
    #[error("The server kept failing ({said}). Look at its log.")]
    Failing { said: String },
    #[error("The server refused the request ({said}).")]
    Refused { said: String },
    #[error("Cancelled.")]
    Cancelled,
}

impl EndpointError {
    /// Whether another request may fare better than this one did.
    pub fn concerns_one_request(&self) -> bool {
        self.may_pass() || matches!(self, Self::TooLong { .. } | Self::Refused { .. })
    }

    /// Whether the same request may fare better later.
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::TimedOut { .. } | Self::Failing { .. })
    }
}
