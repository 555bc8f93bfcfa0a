//! What a server's refusal means. Status codes do not say: llama.cpp refuses a picture with 500, and LM Studio
//! a long prompt with 200. So the words decide: those of llama.cpp, Ollama, LM Studio, vLLM and OpenAI.

use std::time::{Duration, SystemTime};

use clipwright_core::text::excerpt;
use serde_json::Value;
use ureq::http::HeaderMap;

use super::{
    Address,
    chat::{Dialect, Request},
    error::EndpointError,
};

const TOO_LONG: [&str; 9] = [
    "context size",
    "context length",
    "context_length",
    "context window",
    "maximum model length",
    "too long",
    "too large",
    "too many images",
    "may be provided in one",
];
const UNSUPPORTED: [&str; 7] = [
    "not support",
    "unsupported",
    "only supported",
    "not a multimodal",
    "missing data required",
    "at most 0",
    "unknown variant",
];

pub enum Fault {
    /// Worth trying again, after the time that the server names, if it names one.
    Passing(EndpointError, Option<Duration>),
    /// Worth trying again at once, in other words.
    Speaks(Dialect),
    Final(EndpointError),
}

/// What came back for a request.
pub struct Answer {
    pub status: u16,
    pub retry_after: Option<Duration>,
    pub body: String,
}

/// What was sent, and to whom.
pub struct Sent<'a> {
    pub address: &'a Address,
    pub model: &'a str,
    /// Absent for the list of models.
    pub chat: Option<(&'a Request<'a>, Dialect)>,
}

impl Answer {
    pub fn json(&self, sent: &Sent<'_>) -> Result<Value, Fault> {
        match serde_json::from_str::<Value>(&self.body) {
            Ok(json) if self.status == 200 && json["error"].is_null() => Ok(json),
            Err(error) if self.status == 200 && error.is_eof() => {
                Err(Fault::Passing(EndpointError::Failing { said: "its answer broke off".into() }, None))
            }
            parsed => Err(self.fault(parsed.ok().as_ref().and_then(explanation), sent)),
        }
    }

    fn fault(&self, explanation: Option<&str>, sent: &Sent<'_>) -> Fault {
        use EndpointError as E;
        let is_page = self.body.trim_start().starts_with('<');
        let said = match explanation.unwrap_or(if is_page { "a web page" } else { self.body.trim() }) {
            "" => format!("status {}", self.status),
            words => format!("status {}: {}", self.status, excerpt(words, 240).trim_end_matches('.')),
        };
        // vLLM's validation errors repeat the request, whose words must not be taken for the server's.
        let words = explanation.unwrap_or(&self.body).chars().take(600).collect::<String>().to_lowercase();
        let says = |phrases: &[&str]| !is_page && phrases.iter().any(|phrase| words.contains(phrase));
        match self.status {
            401 | 403 => return Fault::Final(E::KeyRefused { said }),
            402 => return Fault::Final(E::NoCredit { said }),
            429 if self.body.contains("insufficient_quota") => return Fault::Final(E::NoCredit { said }),
            // OpenAI's, for a request that alone has more tokens than a minute allows.
            429 if says(&["request too large"]) => return Fault::Final(E::TooLong { said }),
            429 => return Fault::Passing(E::Limited { said, when: "later".into() }, self.retry_after),
            _ => {}
        }
        // A gateway that says a request "took too long" does not mean its length.
        if let Some((request, dialect)) = sent.chat.filter(|_| !matches!(self.status, 408 | 502..)) {
            if says(&UNSUPPORTED) {
                if request.has_sound()
                    && (says(&["audio"]) || !request.has_pictures() && says(&["multimodal"]))
                {
                    return Fault::Final(E::NoSound { said });
                }
                if request.has_pictures() && says(&["image", "vision", "multimodal"]) {
                    return Fault::Final(E::NoPictures { said });
                }
            }
            // Ollama and OpenAI refuse the kind of part, without naming sound as what the model lacks.
            if request.has_sound()
                && says(&["invalid message format", "content blocks are expected", "'content' objects"])
            {
                return Fault::Final(E::NoSound { said });
            }
            if self.status == 413 || says(&TOO_LONG) {
                return Fault::Final(E::TooLong { said });
            }
            let other = Dialect {
                no_schema: dialect.no_schema
                    || request.schema.is_some() && says(&["response_format", "schema", "grammar"]),
                no_temperature: dialect.no_temperature || says(&["temperature"]),
                completion_tokens: dialect.completion_tokens || says(&["max_completion_tokens"]),
            };
            if other != dialect {
                return Fault::Speaks(other);
            }
            if says(&["model"]) && says(&["not found", "not exist", "invalid model", "no models loaded"]) {
                return Fault::Final(E::NoSuchModel { model: sent.model.to_owned(), said });
            }
        }
        match self.status {
            408 | 409 | 500 | 502.. => Fault::Passing(E::Failing { said }, self.retry_after),
            ..400 | 404 | 405 | 501 => {
                Fault::Final(E::NotAnEndpoint { address: sent.address.to_string(), why: said })
            }
            _ => Fault::Final(E::Refused { said }),
        }
    }
}

/// OpenAI and llama.cpp nest it, LM Studio and Ollama may not, and vLLM has had it at the top.
fn explanation(json: &Value) -> Option<&str> {
    let json = json.get(0).unwrap_or(json);
    [&json["error"]["message"], &json["error"], &json["message"], &json["detail"]]
        .into_iter()
        .find_map(Value::as_str)
}

/// Seconds, or a date.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("retry-after")?.to_str().ok()?.trim();
    match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            Some(httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
        }
    }
}
