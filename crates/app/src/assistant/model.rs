//! Getting a usable reply out of a model.

use clipwright_assist::endpoint::{Attachment, Client, EndpointError, Reply, Request, Watch};
use clipwright_core::{
    assistant::{Brief, prompts::Instructions},
    item::DraftedBy,
};
use serde::de::DeserializeOwned;

use super::{AssistantError, Endpoint, Limits};
use crate::{Profile, Result, jobs::Onlooker};

const TRIES: usize = 3;
const MORE_ROOM: u32 = 4;

pub(super) struct Waiting<'a>(pub &'a dyn Onlooker);

impl Watch for Waiting<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }

    fn held_up(&self, why: Option<&str>) {
        self.0.held_up(why);
    }
}

pub(super) struct Model<'a> {
    pub client: Client,
    pub name: String,
    pub limits: Limits,
    pub onlooker: &'a dyn Onlooker,
}

impl<'a> Model<'a> {
    /// With no model named, takes the server's only one.
    pub fn at(endpoint: &Endpoint, profile: &Profile, onlooker: &'a dyn Onlooker) -> Result<Self> {
        let client = profile.client(endpoint)?;
        let name = match endpoint.model.as_str() {
            "" => match <[String; 1]>::try_from(client.models(&Waiting(onlooker))?) {
                Ok([only]) => only,
                Err(models) => return Err(AssistantError::NoModel(models.len()).into()),
            },
            name => name.to_owned(),
        };
        Ok(Self { client, name, limits: endpoint.limits, onlooker })
    }

    /// llama.cpp names a model by its file's path, and exports must not show people's folders.
    pub fn public_name(&self) -> String {
        let is_path = self.name.to_lowercase().ends_with(".gguf") || self.name.starts_with('/');
        self.name
            .rsplit(['/', '\\'])
            .find(|part| !part.is_empty())
            .filter(|_| is_path)
            .unwrap_or(&self.name)
            .to_owned()
    }

    pub fn credit(&self, prompts: &[&Instructions]) -> DraftedBy {
        let labels: Vec<_> = prompts.iter().map(|prompt| prompt.label.as_str()).collect();
        DraftedBy { model: self.public_name(), prompt: labels.join(", ") }
    }

    pub fn chat(&self, request: &Request<'_>) -> Result<Reply, EndpointError> {
        self.client.chat(&self.name, request, &Waiting(self.onlooker))
    }

    pub fn most_room(&self) -> u32 {
        MORE_ROOM * self.limits.reply_tokens
    }

    /// A reply that is cut off gets more room, once, and may be cut off even so.
    pub fn reply(&self, request: Request<'_>) -> Result<Reply> {
        let first = self.chat(&request)?;
        if !first.cut_off {
            return Ok(first);
        }
        match self.chat(&Request { most_tokens: self.most_room(), ..request }) {
            // vLLM counts the room for the reply against the context.
            Err(EndpointError::TooLong { .. }) => Ok(first),
            second => Ok(second?),
        }
    }

    pub fn answer<T: DeserializeOwned>(&self, brief: &Brief, attachments: &[Attachment]) -> Result<T> {
        self.verified_answer(brief, attachments, Ok)
    }

    /// A reply that does not fit the brief's shape, or that `verify` refuses, is asked for again with the reason.
    pub fn verified_answer<R: DeserializeOwned, T>(
        &self,
        brief: &Brief,
        attachments: &[Attachment],
        verify: impl Fn(R) -> Result<T, String>,
    ) -> Result<T> {
        let (schema, most_tokens) = (brief.shape.schema(), self.limits.reply_tokens);
        let mut refusal: Option<String> = None;
        for _ in 0..TRIES {
            let Brief { text, temperature, .. } =
                &refusal.map_or_else(|| brief.clone(), |why| brief.after_refusing(&why));
            let reply = self.reply(Request {
                text,
                attachments,
                schema: Some(&schema),
                temperature: *temperature,
                most_tokens,
            })?;
            let read = brief
                .shape
                .read(&reply.text)
                .and_then(|value| serde_json::from_value(value).map_err(|error| error.to_string()));
            refusal = match read.and_then(&verify) {
                Ok(answer) => return Ok(answer),
                Err(_) if reply.cut_off => return Err(AssistantError::CutOff(self.most_room()).into()),
                Err(why) => Some(why),
            };
        }
        Err(AssistantError::Unusable { tries: TRIES, why: refusal.unwrap_or_default() }.into())
    }
}

/// Tries `first`, and then each of the `smaller` for as long as the request is too long for the model. Also says
/// whether it had to.
pub(super) fn fitting<S, T>(
    first: S,
    smaller: impl IntoIterator<Item = S>,
    mut ask: impl FnMut(S) -> Result<T>,
) -> Result<(T, bool)> {
    let (mut answer, mut shortened) = (ask(first), false);
    for size in smaller {
        if !answer
            .as_ref()
            .is_err_and(|error| matches!(error.endpoint(), Some(EndpointError::TooLong { .. })))
        {
            break;
        }
        (answer, shortened) = (ask(size), true);
    }
    Ok((answer?, shortened))
}

/// Half as many as `count`, a quarter, and so on down to one.
pub(super) fn halvings(count: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(count / 2), |count| Some(count / 2)).take_while(|&count| count > 0)
}

/// An even choice of `most` of these JPEGs.
pub(super) fn attach(frames: &[Vec<u8>], most: usize) -> Vec<Attachment> {
    let wanted = most.min(frames.len());
    (0..wanted)
        .map(|step| Attachment::Jpeg(frames[(2 * step + 1) * frames.len() / (2 * wanted)].clone()))
        .collect()
}
