//! Sending a request until it is answered, or clearly will not be.

use std::{
    cell::Cell,
    io::ErrorKind,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use clipwright_core::text::count;
use serde_json::Value;
use ureq::{Agent, Timeout};

use super::{
    Address, ApiKey,
    chat::{Dialect, Reply, Request},
    error::{EndpointError, Result},
    fault::{Answer, Fault, Sent, retry_after},
    ollama::PictureCount,
};

const RETRIES: u32 = 3;
/// A server that names a time is believed more often than one that merely fails.
const RETRIES_WHEN_TOLD: u32 = 8;
const LONGEST_WAIT: Duration = Duration::from_secs(5 * 60);
const TO_CONNECT: Duration = Duration::from_secs(15);
const LARGEST_ANSWER: u64 = 8 << 20;
const TICK: Duration = Duration::from_millis(50);

/// Whoever waits for the answer.
pub trait Watch {
    fn is_cancelled(&self) -> bool;

    /// Why nothing seems to happen; `None` once it does again.
    fn held_up(&self, why: Option<&str>);
}

pub struct Client {
    agent: Agent,
    address: Address,
    key: Option<ApiKey>,
    timeout: Duration,
    dialect: Cell<Dialect>,
    ollama: PictureCount,
}

impl Client {
    /// Makes no connection.
    pub fn new(address: Address, key: Option<ApiKey>, timeout: Duration) -> Result<Self> {
        if key.is_some() {
            address.verify_safe_for_key()?;
        }
        // A redirect, or a proxy before a local server, would send material where nobody agreed to.
        let config = crate::http::config().http_status_as_error(false).max_redirects(0);
        let config = if address.is_local() { config.proxy(None) } else { config };
        let agent = config.timeout_connect(Some(TO_CONNECT)).timeout_global(Some(timeout)).build().into();
        Ok(Self { agent, address, key, timeout, dialect: Cell::default(), ollama: PictureCount::default() })
    }

    pub fn models(&self, watch: &dyn Watch) -> Result<Vec<String>> {
        let list = self.insist("", None, watch)?;
        // Ollama with nothing pulled says `"data": null`.
        let listed = list
            .get("data")
            .or(list.is_array().then_some(&list))
            .ok_or_else(|| self.strange("it lists no models"))?;
        let entries = listed.as_array().into_iter().flatten();
        let mut models: Vec<_> =
            entries.filter_map(|model| model["id"].as_str()).map(str::to_owned).collect();
        models.sort();
        Ok(models)
    }

    pub fn chat(&self, model: &str, request: &Request<'_>, watch: &dyn Watch) -> Result<Reply> {
        self.ollama.foresee(request)?;
        let answer = match self.insist(model, Some(request), watch) {
            // OpenAI refuses, where its model has spent all the room on thinking.
            Err(EndpointError::Refused { said }) if said.contains("output limit was reached") => {
                return Ok(Reply { cut_off: true, ..Reply::default() });
            }
            answer => answer?,
        };
        if let Some(tokens) = request.cut_to(&answer) {
            return Err(EndpointError::TooLong { said: format!("it read only {tokens} tokens") });
        }
        self.ollama.verify(request, &answer, |probe| self.insist(model, Some(probe), watch))?;
        Reply::read(&answer).ok_or_else(|| self.strange("its answer holds no reply"))
    }

    /// False once the server has refused a schema.
    pub fn takes_schemas(&self) -> bool {
        !self.dialect.get().no_schema
    }

    fn insist(&self, model: &str, request: Option<&Request<'_>>, watch: &dyn Watch) -> Result<Value> {
        let (mut retries, mut timed_out) = (0, false);
        loop {
            let dialect = self.dialect.get();
            let sent =
                Sent { address: &self.address, model, chat: request.map(|request| (request, dialect)) };
            let body = request.map(|request| request.body(model, dialect).to_string());
            let (error, told) = match self.send(body, watch).and_then(|answer| answer.json(&sent)) {
                Ok(json) => return Ok(json),
                Err(Fault::Final(error)) => return Err(error),
                Err(Fault::Speaks(dialect)) => {
                    self.dialect.set(dialect);
                    continue;
                }
                Err(Fault::Passing(error, told)) => (error, told),
            };
            let why = match error {
                EndpointError::TimedOut { .. } if std::mem::replace(&mut timed_out, true) => {
                    return Err(error);
                }
                EndpointError::Limited { said, .. } if told > Some(LONGEST_WAIT) => {
                    let minutes = told.unwrap_or_default().as_secs().div_ceil(60) as usize;
                    return Err(EndpointError::Limited {
                        said,
                        when: format!("in {}", count(minutes, "minute")),
                    });
                }
                _ if retries >= told.map_or(RETRIES, |_| RETRIES_WHEN_TOLD) || told > Some(LONGEST_WAIT) => {
                    return Err(error);
                }
                EndpointError::TimedOut { .. } => "The server did not answer in time",
                EndpointError::Limited { .. } => "The server is limiting requests",
                _ => "The server is not ready",
            };
            wait(told.unwrap_or(Duration::from_secs(1 << retries)), why, watch)?;
            retries += 1;
        }
    }

    /// On a thread of its own, so that cancelling need not wait for the model.
    fn send(&self, body: Option<String>, watch: &dyn Watch) -> Result<Answer, Fault> {
        let (agent, address, key) = (self.agent.clone(), self.address.clone(), self.key.clone());
        let (sender, answer) = mpsc::channel();
        if !watch.is_cancelled() {
            thread::spawn(move || sender.send(exchange(&agent, &address, key.as_ref(), body)).ok());
        }
        while !watch.is_cancelled() {
            match answer.recv_timeout(TICK) {
                Ok(answer) => return answer.map_err(|error| self.broken(error)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Fault::Final(self.strange("no answer came")));
                }
            }
        }
        Err(Fault::Final(EndpointError::Cancelled))
    }

    fn broken(&self, error: ureq::Error) -> Fault {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionRefused, ConnectionReset, UnexpectedEof};
        let unreachable = |why: &str| {
            Fault::Final(EndpointError::Unreachable {
                address: self.address.to_string(),
                why: why.to_owned(),
            })
        };
        match error {
            ureq::Error::Timeout(Timeout::Connect | Timeout::Resolve) => unreachable("it does not pick up"),
            ureq::Error::Timeout(_) => {
                Fault::Passing(EndpointError::TimedOut { seconds: self.timeout.as_secs() }, None)
            }
            ureq::Error::Io(error) if error.kind() == ConnectionRefused => {
                unreachable("nothing listens there")
            }
            ureq::Error::Io(error)
                if [BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof]
                    .contains(&error.kind()) =>
            {
                Fault::Passing(EndpointError::Failing { said: "the connection broke off".into() }, None)
            }
            ureq::Error::BodyExceedsLimit(_) => {
                Fault::Final(self.strange(&format!("its answer is larger than {} MB", LARGEST_ANSWER >> 20)))
            }
            ureq::Error::Protocol(_) => Fault::Final(self.strange("it does not speak HTTP")),
            other => unreachable(&other.to_string()),
        }
    }

    fn strange(&self, why: &str) -> EndpointError {
        EndpointError::NotAnEndpoint { address: self.address.to_string(), why: why.to_owned() }
    }
}

/// A body is a chat; without one, the models are listed.
fn exchange(
    agent: &Agent,
    address: &Address,
    key: Option<&ApiKey>,
    body: Option<String>,
) -> Result<Answer, ureq::Error> {
    fn signed<B>(request: ureq::RequestBuilder<B>, key: Option<&ApiKey>) -> ureq::RequestBuilder<B> {
        key.iter().fold(request, |request, key| request.header("Authorization", key.header()))
    }
    let mut response = match body {
        Some(body) => signed(agent.post(format!("{address}/chat/completions")), key)
            .content_type("application/json")
            .send(body),
        None => signed(agent.get(format!("{address}/models")), key).call(),
    }?;
    let bytes = response.body_mut().with_config().limit(LARGEST_ANSWER).read_to_vec()?;
    let body = key.iter().fold(String::from_utf8_lossy(&bytes).into_owned(), |body, key| key.hide_in(body));
    Ok(Answer { status: response.status().as_u16(), retry_after: retry_after(response.headers()), body })
}

fn wait(time: Duration, why: &str, watch: &dyn Watch) -> Result<()> {
    watch.held_up(Some(&format!("{why}. Trying again in {} s.", time.as_secs_f64().ceil())));
    let until = Instant::now() + time;
    while Instant::now() < until {
        if watch.is_cancelled() {
            return Err(EndpointError::Cancelled);
        }
        thread::sleep(TICK);
    }
    watch.held_up(None);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_client_is_made_that_would_send_a_key_in_the_clear() {
        let made = |address: &str, key: Option<&str>| {
            Client::new(
                Address::parse(address).unwrap(),
                key.map(|key| ApiKey::new(key).unwrap()),
                TO_CONNECT,
            )
        };
        for exposed in ["http://192.0.2.7:8080", "HTTP://example.com", "http://localhost.example.com"] {
            assert!(matches!(made(exposed, Some("key")), Err(EndpointError::KeyInTheClear(_))), "{exposed}");
            assert!(made(exposed, None).is_ok(), "{exposed}");
        }
        for safe in ["https://example.com", "example.com", "http://localhost:8080", "http://[::1]:8080"] {
            assert!(made(safe, Some("key")).is_ok(), "{safe}");
        }
    }
}
