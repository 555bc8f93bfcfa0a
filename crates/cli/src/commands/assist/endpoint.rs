//! `assist endpoint`, `key`, `models` and `test`

use std::io::{self, IsTerminal};

use clap::{Args, Subcommand};
use clipwright_app::{
    Result,
    assistant::{Ability, AssistantError, Endpoint, EndpointCard, KEY_VARIABLE, KeySource, Limits},
};

use super::terminal::{StatusLine, announced, withheld};
use crate::{
    Context,
    output::{Output, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// Show or set the model server, for all of your projects
    Endpoint(Settings),
    /// Read the endpoint's API key from standard input, and keep it in the system's keyring
    Key {
        /// Take it out of the keyring instead
        #[arg(long)]
        remove: bool,
        /// Send the key in CLIPWRIGHT_API_KEY to this endpoint, instead of the server that it was first used with
        #[arg(long, conflicts_with = "remove")]
        from_environment: bool,
    },
    /// List the server's models
    Models,
    /// Find out whether the model answers, and whether it takes pictures and sound
    Test,
}

#[derive(Args)]
pub struct Settings {
    /// An OpenAI-compatible server, such as http://localhost:8080/v1
    #[arg(value_name = "URL")]
    address: Option<String>,
    /// How long one reply may take [at first: 600]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u32>,
    /// How long a reply may be [at first: 1024]
    #[arg(long, value_name = "N")]
    reply_tokens: Option<u32>,
    /// The most frames in one request [at first: 32]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// A frame's longer side [at first: 640]
    #[arg(long, value_name = "N")]
    frame_pixels: Option<u32>,
    /// How often a draft that fails the checks is drafted again [at first: 2]
    #[arg(long, value_name = "N")]
    redrafts: Option<u32>,
    /// Have no endpoint, so that nothing can be sent
    #[arg(long, conflicts_with = "address")]
    forget: bool,
}

impl Command {
    pub fn run(self, context: &Context, model: Option<String>) -> Result<Output> {
        let profile = &context.profile;
        match self {
            Self::Endpoint(settings) => settings.save(context, model)?,
            Self::Key { from_environment: true, .. } => profile.move_environment_key()?,
            Self::Key { remove: true, .. } => profile.set_api_key(None)?,
            Self::Key { .. } => {
                let address = profile.required_endpoint()?.endpoint.address;
                if io::stdin().is_terminal() {
                    eprint!("The key for {address} (it shows as you type): ");
                }
                profile.set_api_key(Some(
                    &io::stdin().lines().next().and_then(Result::ok).unwrap_or_default(),
                ))?;
            }
            Self::Models => {
                let models = profile.models(&announced(context, model)?, &StatusLine::default())?;
                let text =
                    if models.is_empty() { "The server has no models.".into() } else { models.join("\n") };
                return Ok(Output::new(&models, text));
            }
            Self::Test => {
                let found = profile.test_endpoint(&announced(context, model)?, &StatusLine::default())?;
                let row = |(name, ability): (&str, &Ability)| {
                    [name.into(), if ability.works { "yes" } else { "no" }.into(), ability.detail.clone()]
                };
                let rows =
                    [("JSON", &found.json), ("pictures", &found.pictures), ("sound", &found.sound)].map(row);
                let text = format!("{} answers.\n{}", found.model, table(["takes", "", ""], rows));
                return Ok(Output::new(&found, text).findings(!found.json.works));
            }
        }
        let card = profile.endpoint()?;
        Ok(Output::new(
            &card,
            card.as_ref().map_or("There is no endpoint, so nothing is sent anywhere.".into(), describe),
        ))
    }
}

impl Settings {
    fn save(self, context: &Context, model: Option<String>) -> Result<()> {
        if self.forget {
            return context.profile.set_endpoint(None);
        }
        let before = context.profile.endpoint()?.map(|card| card.endpoint).unwrap_or_default();
        let limits = Limits {
            timeout_s: self.timeout.unwrap_or(before.limits.timeout_s),
            reply_tokens: self.reply_tokens.unwrap_or(before.limits.reply_tokens),
            frames: self.frames.unwrap_or(before.limits.frames),
            frame_pixels: self.frame_pixels.unwrap_or(before.limits.frame_pixels),
            redrafts: self.redrafts.unwrap_or(before.limits.redrafts),
        };
        let after = Endpoint { limits, ..before.clone() };
        let after =
            self.address.iter().try_fold(after, |after, address| after.moved_to(address))?.with_model(model);
        match after {
            _ if after == before => Ok(()),
            _ if after.address.is_empty() => Err(AssistantError::NoEndpoint.into()),
            _ => context.profile.set_endpoint(Some(&after)),
        }
    }
}

fn describe(EndpointCard { endpoint, notice, key, key_withheld_for }: &EndpointCard) -> String {
    let Endpoint { address, model, limits } = endpoint;
    let key = match key {
        Some(KeySource::Environment) => format!("from {KEY_VARIABLE}"),
        Some(KeySource::Keyring) => "in the keyring".into(),
        None => {
            key_withheld_for.as_deref().map_or("none".into(), |server| format!("none: {}", withheld(server)))
        }
    };
    let rows = [
        ("model", if model.is_empty() { "the server's only one".into() } else { model.clone() }),
        ("key", key),
        ("time-out", format!("{} s", limits.timeout_s)),
        ("replies", format!("up to {} tokens", limits.reply_tokens)),
        ("frames", format!("up to {} a request, of {} pixels", limits.frames, limits.frame_pixels)),
        ("redrafts", limits.redrafts.to_string()),
    ];
    let place = notice.as_deref().unwrap_or("It is on this machine.");
    table(["endpoint", address], rows.map(|(name, value)| [name.into(), value])) + place
}
