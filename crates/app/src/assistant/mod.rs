//! The assistant: a model on a server of the person's choosing drafts, and people decide.

mod connection;
mod endpoint;
mod error;
mod jobs;
mod journal;
mod model;
mod overview;
mod prompts;
mod proposals;
mod suggest;
mod work;

pub use clipwright_assist::endpoint::{EndpointError, KEY_VARIABLE};
pub use connection::{Ability, Connection};
pub use endpoint::{Endpoint, EndpointCard, KeySource, Limits};
pub use error::AssistantError;
pub use jobs::{RunRequest, Task};
pub use journal::Unfinished;
pub use overview::SourceWork;
pub use prompts::PromptCard;
pub use proposals::Proposal;
pub use suggest::Suggestions;
pub use work::Outcome;
