//! Downloads, from a small hub on this computer that can be made to misbehave.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    path::PathBuf,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use clipwright_models::{Hub, ModelError};
use ring::digest;
use serde_json::json;
use tempfile::TempDir;

const MODEL: &str = "someone/whisper";
const LENGTH: usize = 1_000_000;

#[derive(Default)]
struct Server {
    /// The weights are never sent past this byte.
    breaks_at: Option<usize>,
    ignores_ranges: bool,
    garbles: bool,
    /// Where each request for the weights asked to begin.
    starts: Vec<usize>,
}

fn weights() -> Vec<u8> {
    (0..LENGTH).map(|at| (at % 251) as u8).collect()
}

fn hub(server: Server) -> (Hub, Arc<Mutex<Server>>, TempDir) {
    let (listener, cache) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    let server = Arc::new(Mutex::new(server));
    let shared = server.clone();
    thread::spawn(move || listener.incoming().flatten().for_each(|stream| answer(stream, &shared)));
    (Hub { cache: cache.path().to_owned(), endpoint, offline: false }, server, cache)
}

fn answer(mut stream: TcpStream, server: &Mutex<Server>) {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let request: Vec<_> = lines.map(|line| line.to_lowercase()).collect();
    let (mut status, mut withheld) = (200, 0);
    let body = match request[0].split(' ').nth(1).unwrap() {
        "/api/models/someone/whisper/revision/main" => br#"{"sha": "abc"}"#.to_vec(),
        "/api/models/someone/bert/revision/main" => {
            br#"{"sha": "abc", "config": {"model_type": "bert"}}"#.to_vec()
        }
        "/api/models/someone/whisper/tree/abc" => {
            let hash = digest::digest(&digest::SHA256, &weights());
            let oid: String = hash.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
            let small = |path| json!({ "path": path, "size": 2 });
            let large = json!({ "path": "model.safetensors", "size": LENGTH, "lfs": { "oid": oid } });
            json!([small("config.json"), small("tokenizer.json"), small("README.md"), large])
                .to_string()
                .into()
        }
        "/someone/whisper/resolve/abc/model.safetensors" => {
            let mut server = server.lock().unwrap();
            let range = request.iter().find_map(|line| line.strip_prefix("range: bytes=")?.strip_suffix('-'));
            let asked = range.map_or(0, |start| start.parse().unwrap());
            server.starts.push(asked);
            let start = if server.ignores_ranges { 0 } else { asked };
            (status, withheld) =
                (if start > 0 { 206 } else { 200 }, LENGTH - server.breaks_at.unwrap_or(LENGTH));
            let mut body = weights().split_off(start);
            body[0] ^= u8::from(server.garbles);
            body
        }
        path => {
            status = if path.ends_with(".json") { 200 } else { 401 };
            b"{}".to_vec()
        }
    };
    let head = format!("HTTP/1.1 {status} .\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
    stream.write_all(&[head.as_bytes(), &body[..body.len() - withheld]].concat()).ok();
}

fn download(hub: &Hub) -> Result<PathBuf, ModelError> {
    hub.plan(MODEL)?.run(&|_| {}, &|| false)
}

#[track_caller]
fn assert_complete(hub: &Hub) {
    let folder = hub.find(MODEL).unwrap().expect("the model is here");
    assert!(fs::read(folder.join("model.safetensors")).unwrap() == weights());
}

#[test]
fn the_size_is_known_before_anything_is_written_and_afterwards_no_network_is_needed() {
    let (hub, _, cache) = hub(Server::default());
    assert_eq!(hub.plan(MODEL).unwrap().bytes(), LENGTH as u64 + 4);
    assert_eq!(cache.path().read_dir().unwrap().count(), 0);
    let offline = Hub { offline: true, ..hub.clone() };
    assert!(matches!(download(&offline), Err(ModelError::Download { .. })));
    download(&hub).unwrap();
    assert_complete(&offline);
}

#[test]
fn a_broken_download_is_not_a_model_and_the_next_carries_on_or_starts_again() {
    for ignores_ranges in [false, true] {
        let (hub, server, _cache) =
            hub(Server { breaks_at: Some(300_000), ignores_ranges, ..Server::default() });
        assert!(matches!(download(&hub), Err(ModelError::Download { .. })));
        assert_eq!(hub.find(MODEL).unwrap(), None);
        server.lock().unwrap().breaks_at = None;
        download(&hub).unwrap();
        assert_eq!(server.lock().unwrap().starts.last(), Some(&300_000));
        assert_complete(&hub);
    }
}

#[test]
fn weights_that_arrive_changed_are_thrown_away() {
    let (hub, server, _cache) = hub(Server { garbles: true, ..Server::default() });
    assert!(download(&hub).unwrap_err().to_string().contains("model.safetensors arrived damaged"));
    assert_eq!(hub.find(MODEL).unwrap(), None);
    server.lock().unwrap().garbles = false;
    download(&hub).unwrap();
    assert_complete(&hub);
}

#[test]
fn a_cancelled_download_keeps_what_it_has() {
    let (hub, server, _cache) = hub(Server::default());
    let enough = AtomicBool::new(false);
    let stopped =
        hub.plan(MODEL).unwrap().run(&|bytes| enough.store(bytes > 1000, Relaxed), &|| enough.load(Relaxed));
    assert!(matches!(stopped, Err(ModelError::Cancelled)));
    assert_eq!(hub.find(MODEL).unwrap(), None);
    download(&hub).unwrap();
    assert!(server.lock().unwrap().starts[1] > 0);
    assert_complete(&hub);
}

#[test]
fn what_is_not_a_whisper_model_is_refused_before_any_download() {
    let (hub, _, _cache) = hub(Server::default());
    assert!(matches!(hub.plan("someone/wisper"), Err(ModelError::NoSuchModel(_))));
    assert!(matches!(hub.plan("someone/bert"), Err(ModelError::Unsuitable { .. })));
    for name in ["", "whisper", "../no-such-folder", "a/b/c", "my models/whisper"] {
        assert!(matches!(hub.find(name), Err(ModelError::NotAModel(_))), "{name}");
    }
}
