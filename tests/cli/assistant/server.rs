//! An OpenAI-compatible server that keeps what it is sent, and plays whatever faults it is told to.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Instant,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

pub const MODEL: &str = "test-model";

#[derive(Clone)]
pub struct Seen {
    /// Counts the requests from 0.
    pub number: usize,
    /// The request line and the headers.
    pub head: String,
    pub body: Value,
    pub at: Instant,
}

pub enum Play {
    /// What a model that does as it is told would say.
    Usual,
    Say(String),
    Json(Value),
    CutOff(&'static str),
    /// A status, further headers, and a body.
    Http(u16, String, String),
    /// Says nothing until the client hangs up.
    Hang,
    /// Hangs up in the middle of the body.
    BreakOff,
}

type Script = Box<dyn FnMut(&Seen) -> Play + Send>;

pub struct Server {
    pub address: String,
    state: Arc<Mutex<(Vec<Seen>, Script)>>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/v1", listener.local_addr().unwrap());
        let state = Arc::new(Mutex::new((Vec::new(), Box::new(|_: &Seen| Play::Usual) as Script)));
        let shared = state.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = shared.clone();
                thread::spawn(move || answer(stream, &state));
            }
        });
        Self { address, state }
    }

    /// For chats; the list of models is always given. Forgets the requests so far.
    pub fn play(&self, script: impl FnMut(&Seen) -> Play + Send + 'static) {
        *self.state.lock().unwrap() = (Vec::new(), Box::new(script));
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.state.lock().unwrap().0.clone()
    }

    /// The requests whose reply was to have this field.
    pub fn asked_for(&self, field: &str) -> Vec<Seen> {
        self.seen().into_iter().filter(|seen| seen.wants(field)).collect()
    }
}

pub fn refuse(status: u16, body: Value) -> Play {
    Play::Http(status, String::new(), body.to_string())
}

fn answer(stream: TcpStream, state: &Mutex<(Vec<Seen>, Script)>) -> Option<()> {
    let (mut reader, mut head) = (BufReader::new(&stream), String::new());
    while reader.read_line(&mut head).ok()? > 2 {}
    let length =
        head.to_lowercase().lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).ok()?;

    let completion = |text: &str, end: &str| {
        json!({ "choices": [{ "message": { "role": "assistant", "content": text }, "finish_reason": end }] })
            .to_string()
    };
    let (status, headers, body) = if head.starts_with("GET /v1/models ") {
        (200, String::new(), json!({ "object": "list", "data": [{ "id": MODEL }] }).to_string())
    } else if head.starts_with("POST /v1/chat/completions ") {
        let (all, script) = &mut *state.lock().unwrap();
        let seen = Seen {
            number: all.len(),
            head,
            body: serde_json::from_slice(&body).unwrap(),
            at: Instant::now(),
        };
        all.push(seen.clone());
        match script(&seen) {
            Play::Usual => (200, String::new(), completion(&seen.usual_reply(), "stop")),
            Play::Say(text) => (200, String::new(), completion(&text, "stop")),
            Play::Json(value) => (200, String::new(), completion(&value.to_string(), "stop")),
            Play::CutOff(text) => (200, String::new(), completion(text, "length")),
            Play::Http(status, headers, body) => (status, headers, body),
            Play::BreakOff => {
                return (&stream).write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{\"cho").ok();
            }
            Play::Hang => (0, String::new(), String::new()),
        }
    } else {
        (404, String::new(), "404 page not found".into())
    };
    if status == 0 {
        return reader.read_to_end(&mut Vec::new()).ok().map(drop);
    }
    let length = body.len();
    write!(
        &stream,
        "HTTP/1.1 {status} X\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
    )
    .ok()
}

impl Seen {
    pub fn text(&self) -> &str {
        let content = &self.body["messages"][0]["content"];
        content.as_str().or_else(|| content.as_array()?.last()?["text"].as_str()).unwrap()
    }

    pub fn pictures(&self) -> Vec<Vec<u8>> {
        self.attached(|part| part["image_url"]["url"].as_str()?.strip_prefix("data:image/jpeg;base64,"))
    }

    pub fn sounds(&self) -> Vec<Vec<u8>> {
        self.attached(|part| part["input_audio"]["data"].as_str())
    }

    fn attached(&self, base64: fn(&Value) -> Option<&str>) -> Vec<Vec<u8>> {
        let parts = self.body["messages"][0]["content"].as_array().into_iter().flatten();
        parts.filter_map(base64).map(|text| STANDARD.decode(text).unwrap()).collect()
    }

    pub fn schema(&self, field: &str) -> &Value {
        &self.body["response_format"]["json_schema"]["schema"]["properties"][field]
    }

    pub fn wants(&self, field: &str) -> bool {
        self.text().contains(&format!(" In {field}, give "))
    }

    /// The letters of the options that the usual reply gave as keys.
    pub fn keys(&self) -> Vec<String> {
        self.text()
            .lines()
            .filter(|line| line.contains(". Right "))
            .map(|line| line[..1].to_owned())
            .collect()
    }

    /// Passes the checks, and differs from request to request.
    pub fn usual_json(&self) -> Value {
        let n = self.text().len() * 1000 + self.number;
        if self.wants("keywords") {
            json!({ "keywords": (0..5).map(|at| format!("lighting essay {}", self.number + at)).collect::<Vec<_>>() })
        } else if self.wants("confidence") {
            json!({ "reason": "It analyses lighting.", "confidence": 0.9 })
        } else if self.wants("colour") {
            json!({ "colour": format!("Amber {n}"), "composition": "Centred", "motion": "Still", "context": "A room" })
        } else if self.wants("question") {
            let answers = (0..self.schema("answers")["minItems"].as_u64().unwrap())
                .map(|at| format!("Right reading r{n}x{at}"));
            let clips = self.schema("first_clip");
            json!({ "first_clip": clips["minimum"], "last_clip": clips["maximum"], "answers": answers.collect::<Vec<_>>(),
                "question": format!("Why does the camera move in shot q{n}?"), "sub_domain": self.schema("sub_domain")["enum"][0] })
        } else if self.wants("distractors") {
            let ways = ["technical_misread", "scope_error", "partial_truth"];
            json!({ "distractors": ways.map(|way| json!({ "strategy": way, "text": format!("Wrong reading w{n}{}", &way[..2]) })) })
        } else if self.wants("letters") {
            json!({ "letters": [self.text().lines().find(|line| line.contains(". Wrong ")).map_or("A", |line| &line[..1])] })
        } else {
            json!({ "reason": "It does.", "verdict": true, "ready": true })
        }
    }

    fn usual_reply(&self) -> String {
        if self.text().contains("a JSON object") { self.usual_json().to_string() } else { "A".into() }
    }
}
