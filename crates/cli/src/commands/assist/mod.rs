//! `assist`

mod endpoint;
mod jobs;
mod prompts;
mod proposals;
mod terminal;

use clap::{Args, Subcommand};
use clipwright_app::{Result, assistant::AssistantError};

use crate::{Context, output::Output};

#[derive(Args)]
pub struct Assist {
    #[command(subcommand)]
    command: Command,
    /// The model to use; `assist endpoint` remembers it [default: the endpoint's]
    #[arg(long, global = true, value_name = "NAME")]
    model: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Endpoint(endpoint::Command),
    #[command(flatten)]
    Jobs(jobs::Command),
    #[command(flatten)]
    Proposals(proposals::Command),
    /// List the prompts, show one, or make a new version of one
    Prompt(prompts::Prompt),
}

impl Assist {
    pub fn run(self, context: &Context) -> Result<Output> {
        match self.command {
            Command::Endpoint(command) => command.run(context, self.model),
            Command::Jobs(command) => command.run(context, self.model),
            Command::Proposals(command) => command.run(context, self.model),
            Command::Prompt(prompt) => prompt.run(context),
        }
    }
}

pub fn hint(error: &AssistantError) -> &'static str {
    use clipwright_app::assistant::EndpointError::{KeyRefused, NoSuchModel, TimedOut};
    match error {
        AssistantError::NoEndpoint => " `clipwright assist endpoint URL` does that.",
        AssistantError::NoModel(_) | AssistantError::Endpoint(NoSuchModel { .. }) => {
            " `clipwright assist models` lists them, and --model chooses."
        }
        AssistantError::Endpoint(KeyRefused { .. }) => " `clipwright assist key` stores one.",
        AssistantError::Endpoint(TimedOut { .. }) => {
            " `clipwright assist endpoint --timeout SECONDS` raises it."
        }
        AssistantError::NoRelease => " `clipwright release freeze` does that.",
        _ => "",
    }
}
