//! One turn of a chat, as the servers spell it.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

#[derive(Clone)]
pub enum Attachment {
    Jpeg(Vec<u8>),
    Wav(Vec<u8>),
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub text: &'a str,
    pub attachments: &'a [Attachment],
    /// The JSON Schema that the reply is held to, by a server that can.
    pub schema: Option<&'a Value>,
    pub temperature: f64,
    pub most_tokens: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub text: String,
    /// What the server took out of a reasoning model's reply.
    pub thinking: String,
    pub cut_off: bool,
}

/// What a server has turned out not to accept.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Dialect {
    pub no_schema: bool,
    pub no_temperature: bool,
    /// OpenAI's reasoning models refuse `max_tokens`; older servers know nothing else.
    pub completion_tokens: bool,
}

impl Request<'_> {
    /// One user message, since not every chat template has a place for a system message.
    pub(super) fn body(&self, model: &str, dialect: Dialect) -> Value {
        let content = match self.attachments {
            [] => json!(self.text),
            some => some.iter().map(part).chain([json!({ "type": "text", "text": self.text })]).collect(),
        };
        let mut body =
            json!({ "model": model, "messages": [{ "role": "user", "content": content }], "stream": false });
        body[if dialect.completion_tokens { "max_completion_tokens" } else { "max_tokens" }] =
            self.most_tokens.into();
        if !dialect.no_temperature {
            body["temperature"] = self.temperature.into();
        }
        if let Some(schema) = self.schema.filter(|_| !dialect.no_schema) {
            body["response_format"] = json!({ "type": "json_schema", "json_schema": { "name": "reply", "strict": true, "schema": schema } });
        }
        body
    }

    pub(super) fn has_pictures(&self) -> bool {
        self.attachments.iter().any(|attachment| matches!(attachment, Attachment::Jpeg(_)))
    }

    pub(super) fn has_sound(&self) -> bool {
        self.attachments.iter().any(|attachment| matches!(attachment, Attachment::Wav(_)))
    }

    /// Ollama cuts a long prompt to its context and says nothing. The sign is a count of tokens that is a
    /// context's size or half of it, give or take a few, and far too small for the text.
    pub(super) fn cut_to(&self, answer: &Value) -> Option<u64> {
        const MOST_BYTES_A_TOKEN: u64 = 6;
        let read = answer["usage"]["prompt_tokens"].as_u64().filter(|read| (2000..1 << 24).contains(read))?;
        ((read - 8).next_power_of_two().abs_diff(read) <= 8
            && self.text.len() as u64 > read * MOST_BYTES_A_TOKEN)
            .then_some(read)
    }
}

fn part(attachment: &Attachment) -> Value {
    match attachment {
        Attachment::Jpeg(bytes) => {
            json!({ "type": "image_url", "image_url": { "url": format!("data:image/jpeg;base64,{}", STANDARD.encode(bytes)) } })
        }
        Attachment::Wav(bytes) => {
            json!({ "type": "input_audio", "input_audio": { "data": STANDARD.encode(bytes), "format": "wav" } })
        }
    }
}

impl Reply {
    /// Absent if this is no chat completion.
    pub(super) fn read(answer: &Value) -> Option<Self> {
        let choice = &answer["choices"][0];
        let message = choice.get("message").filter(|message| message.is_object())?;
        let first_of = |fields: [&str; 2]| {
            fields
                .iter()
                .map(|field| words(&message[field]))
                .find(|text| !text.is_empty())
                .unwrap_or_default()
        };
        let (text, thinking) =
            (first_of(["content", "refusal"]), first_of(["reasoning_content", "reasoning"]));
        let cut_off = choice["finish_reason"] == "length";
        // LM Studio takes all of a reply for thinking if a schema kept the model from closing its thoughts.
        Some(match text.trim().is_empty() && !cut_off {
            true => Self { text: thinking, thinking: String::new(), cut_off },
            false => Self { text, thinking, cut_off },
        })
    }

    /// As the model wrote it, before the server took it apart.
    pub fn whole(&self) -> String {
        match self.thinking.trim() {
            "" => self.text.clone(),
            thinking => format!("<think>{thinking}</think>\n{}", self.text),
        }
    }
}

/// A string, or a list of parts.
fn words(content: &Value) -> String {
    match content {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        other => other.as_str().unwrap_or_default().to_owned(),
    }
}
