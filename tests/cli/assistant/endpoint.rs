//! Setting the endpoint, testing it, and the key.

use std::{fs, io::Write, path::Path, process::Stdio};

use clipwright_app::assistant::Endpoint;
use serde_json::json;

use super::server::{MODEL, Play, Server, refuse};
use crate::desk::{Desk, P, assert_mentions};

const KEY: &str = "sk-test/0123456789abcdef";

fn notice(address: &str, model: &str) -> Option<String> {
    Endpoint { address: address.into(), model: model.into(), ..Endpoint::default() }.notice().unwrap()
}

/// A function of the address's spelling: no connection is made.
#[test]
fn an_endpoint_elsewhere_is_said_to_be() {
    for here in [
        "localhost:8080",
        "HTTP://LocalHost/v1",
        "127.0.0.1:1",
        "127.8.9.1",
        "[::1]:80",
        "[::ffff:127.0.0.1]",
        "0.0.0.0:8",
    ] {
        assert_eq!(notice(here, "gemma3:4b"), None, "{here}");
    }
    for elsewhere in [
        "https://api.example.com/v1",
        "localhost.example.com",
        "127.0.0.1.example.com",
        "192.0.2.7:80",
        "[2001:db8::1]",
    ] {
        let said = notice(elsewhere, "").unwrap();
        assert!(
            said.contains("is not on this machine") && !said.contains("unencrypted"),
            "{elsewhere}: {said}"
        );
    }
    assert_mentions(
        &notice("http://192.0.2.7:11434", "").unwrap(),
        &["192.0.2.7 is not on this machine", "unencrypted"],
    );
    assert_mentions(&notice("localhost:11434", "big:120b-cloud").unwrap(), &["not on this machine"]);
}

#[test]
fn there_is_no_endpoint_until_one_is_set_and_no_project_holds_it() {
    let desk = Desk::new();
    assert_eq!(desk.json(&["assist", "endpoint"]), json!(null));
    assert_mentions(
        &desk.refusal(&["assist", "keywords", P, "Film"]),
        &["no endpoint", "assist endpoint URL"],
    );

    let server = Server::start();
    let host = server.address.trim_start_matches("http://").trim_end_matches("/v1");
    for spelling in
        [host.to_owned(), format!(" http://{host}/ "), format!("http://{host}/v1/chat/completions")]
    {
        let card = desk.json(&["assist", "endpoint", &spelling]);
        assert_eq!((&card["endpoint"]["address"], &card["notice"]), (&json!(server.address), &json!(null)));
    }
    for odd in [
        "",
        &format!("ftp://{host}"),
        &format!("http://me:secret@{host}"),
        &format!("{host}/v1?key=secret"),
        "localhost:port",
    ] {
        assert!(!desk.refusal(&["assist", "endpoint", odd]).contains("secret"));
    }
    assert_mentions(
        &desk.refusal(&["assist", "endpoint", "--frames", "0"]),
        &["number of frames", "1 to 512"],
    );
    assert!(server.seen().is_empty());
    assert_eq!(desk.json(&["assist", "models"]), json!([MODEL]));
    desk.json(&["assist", "keywords", P, "Film"]);
    assert!(!holds(&desk.path(P), host));

    desk.json(&["assist", "endpoint", "--forget"]);
    assert_mentions(&desk.refusal(&["assist", "test"]), &["no endpoint"]);
}

#[test]
fn the_connection_test_says_what_the_model_takes() {
    let desk = Desk::new();
    let server = desk.serve();
    server.play(|seen| match seen.sounds().len() {
        0 => Play::Usual,
        _ => refuse(400, json!({ "error": { "message": "invalid message format" } })),
    });
    let found = desk.json(&["assist", "test"]);
    assert_eq!(
        ["json", "pictures", "sound"].map(|what| found[what]["works"].as_bool().unwrap()),
        [true, true, false]
    );
    assert_mentions(found["sound"]["detail"].as_str().unwrap(), &["takes no sound"]);

    desk.json(&["assist", "endpoint", &server.address.replace("/v1", "/api")]);
    assert_mentions(&desk.refusal(&["assist", "test"]), &["OpenAI-compatible", "404", "/v1"]);
}

fn holds(path: &Path, text: &str) -> bool {
    match path.read_dir() {
        Ok(entries) => entries.flatten().any(|entry| holds(&entry.path(), text)),
        Err(_) => fs::read(path).unwrap().windows(text.len()).any(|bytes| bytes == text.as_bytes()),
    }
}

#[test]
fn the_key_goes_to_the_server_and_nowhere_else() {
    let desk = Desk::new();
    let server = desk.serve();
    let keywords =
        || desk.command(&["assist", "keywords", P, "Film"]).env("CLIPWRIGHT_API_KEY", KEY).output().unwrap();
    server.play(|_| Play::Json(json!({ "keywords": ["a", "b", "c", "d", KEY] })));
    assert!(keywords().status.success());
    assert!(server.seen()[0].head.to_lowercase().contains(&format!("authorization: bearer {KEY}")));

    server.play(|_| {
        refuse(401, json!({ "error": { "message": format!("Incorrect API key provided: {KEY}.") } }))
    });
    let message = String::from_utf8(keywords().stderr).unwrap();
    assert_mentions(&message, &["valid API key", "provided: [key]"]);
    assert_eq!(server.seen().len(), 1);

    let mut storing =
        desk.command(&["assist", "key"]).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    writeln!(storing.stdin.take().unwrap(), "{KEY}").unwrap();
    let message = String::from_utf8(storing.wait_with_output().unwrap().stderr).unwrap();
    assert_mentions(&message, &["keyring cannot be used", "CLIPWRIGHT_API_KEY"]);
    assert!(!holds(&desk.path(""), KEY));
}

#[test]
fn neither_a_redirect_nor_a_proxy_takes_a_request_elsewhere() {
    let (desk, other) = (Desk::new(), Server::start());
    let server = desk.serve();
    let location = format!("Location: {}/chat/completions\r\n", other.address);
    server.play(move |_| Play::Http(307, location.clone(), String::new()));
    let mut command = desk.command(&["assist", "keywords", P, "Film"]);
    let output = command
        .env("ALL_PROXY", other.address.replace("/v1", ""))
        .env_remove("NO_PROXY")
        .env_remove("no_proxy")
        .output()
        .unwrap();
    assert_mentions(&String::from_utf8(output.stderr).unwrap(), &["status 307"]);
    assert_eq!((server.seen().len(), other.seen().len()), (1, 0));
}

#[test]
fn a_socks_proxy_in_the_environment_is_used() {
    use std::{
        io::{self, Read, Write},
        net::{TcpListener, TcpStream},
        sync::mpsc,
        thread,
    };
    let (desk, server, proxy) = (Desk::new(), Server::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (proxy_address, (used, uses)) = (proxy.local_addr().unwrap(), mpsc::channel());
    let target = server.address.replace("http://", "").replace("/v1", "");
    thread::spawn(move || -> io::Result<u64> {
        let (mut client, mut request) = (proxy.accept()?.0, [0; 300]);
        // The greeting, and then the request to connect.
        for answer in [&[5, 0][..], &[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]] {
            assert!(client.read(&mut request)? > 2 && request[0] == 5);
            client.write_all(answer)?;
        }
        used.send(()).unwrap();
        let mut server = TcpStream::connect(target)?;
        let (mut from, mut to) = (client.try_clone()?, server.try_clone()?);
        thread::spawn(move || io::copy(&mut from, &mut to));
        io::copy(&mut server, &mut client)
    });
    // Our own server, in a spelling that does not count as local, since no proxy is used for those.
    desk.json(&["assist", "endpoint", &server.address.replace("127.0.0.1", "127.1")]);
    let mut command = desk.command(&["assist", "models"]);
    command.env("all_proxy", format!("socks5h://{proxy_address}"));
    let output =
        command.env_remove("ALL_PROXY").env_remove("NO_PROXY").env_remove("no_proxy").output().unwrap();
    assert!(output.status.success() && uses.try_recv().is_ok(), "{output:?}");
}

#[test]
fn the_environments_key_stays_with_its_first_server_until_it_is_moved() {
    let (desk, first, second) = (Desk::new(), Server::start(), Server::start());
    let run = |key: &str, arguments: &[&str]| {
        let output =
            desk.command(&[&["assist"], arguments].concat()).env("CLIPWRIGHT_API_KEY", key).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    let reaches = |key: &str, server: &Server| {
        run(key, &["endpoint", &server.address]);
        let said = run(key, &["keywords", P, "Film"]);
        let is_sent = server.seen().last().unwrap().head.contains(key);
        assert_eq!(said.contains("--from-environment"), !is_sent, "{said}");
        is_sent
    };
    assert!(reaches(KEY, &first));
    assert!(!reaches(KEY, &second));
    run(KEY, &["endpoint", "--forget"]);
    assert!(!reaches(KEY, &second));
    assert!(reaches("another-key", &second));
    assert!(reaches(KEY, &first));

    run(KEY, &["endpoint", &second.address]);
    run(KEY, &["key", "--from-environment"]);
    assert!(reaches(KEY, &second));
    assert!(!reaches(KEY, &first));

    // As version 0.1 left the settings, with the key in use at their endpoint.
    let settings = ".data/clipwright/assistant/endpoint.json";
    let mut saved: serde_json::Value = serde_json::from_str(&desk.read(settings)).unwrap();
    saved.as_object_mut().unwrap().remove("key_servers").unwrap();
    desk.write(settings, saved.to_string());
    assert!(!reaches(KEY, &second));
    assert!(reaches(KEY, &first));
}
