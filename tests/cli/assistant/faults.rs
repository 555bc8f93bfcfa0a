//! Every fault ends in a retry or in a clear message, with nothing half-written. The refusals are worded as
//! llama.cpp, Ollama, LM Studio, vLLM and OpenAI word theirs.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    essay,
    server::{Play, Seen, Server, refuse},
};
use crate::desk::{Desk, P, assert_mentions};

const KEYWORDS: [&str; 4] = ["assist", "keywords", P, "Film"];

fn served() -> (Desk, Server) {
    let desk = Desk::new();
    let server = desk.serve();
    (desk, server)
}

fn nested(status: u16, message: &str) -> Play {
    refuse(status, json!({ "error": { "message": message } }))
}

fn limited(after: &str) -> Play {
    Play::Http(
        429,
        format!("Retry-After: {after}\r\n"),
        json!({ "error": { "message": "Rate limit reached" } }).to_string(),
    )
}

/// Plays the fault once, and gives the two requests of a job that then succeeds.
#[track_caller]
fn survives(desk: &Desk, server: &Server, fault: impl Fn(&Seen) -> Play + Send + 'static) -> [Seen; 2] {
    server.play(move |seen| if seen.number == 0 { fault(seen) } else { Play::Usual });
    desk.json(&KEYWORDS);
    server.seen().try_into().unwrap_or_else(|seen: Vec<_>| panic!("{} requests", seen.len()))
}

#[test]
fn a_time_out_is_tried_once_more() {
    let (desk, server) = served();
    desk.json(&["assist", "endpoint", "--timeout", "2", "--model", "slow"]);
    survives(&desk, &server, |_| Play::Hang);
    server.play(|_| Play::Hang);
    assert_mentions(&desk.refusal(&KEYWORDS), &["within 2 s", "--timeout"]);
    assert_eq!(server.seen().len(), 2);
}

#[test]
fn a_rate_limit_is_waited_out_for_as_long_as_it_says() {
    let (desk, server) = served();
    let [first, second] = survives(&desk, &server, |_| limited("2"));
    assert!(second.at - first.at >= Duration::from_secs(2));
    survives(&desk, &server, |_| limited("Sun, 06 Nov 1994 08:49:37 GMT"));

    for (after, requests, words) in
        [("3600", 1, "in 60 minutes"), ("Fri, 31 Dec 2100 23:59:59 GMT", 1, "minutes"), ("0", 9, "later")]
    {
        server.play(move |_| limited(after));
        assert_mentions(&desk.refusal(&KEYWORDS), &["limiting requests", words]);
        assert_eq!(server.seen().len(), requests);
    }
    server.play(|_| {
        refuse(
            429,
            json!({ "error": { "message": "You exceeded your quota", "code": "insufficient_quota" } }),
        )
    });
    assert_mentions(&desk.refusal(&KEYWORDS), &["no credit"]);
    assert_eq!(server.seen().len(), 1);
}

#[test]
fn a_server_that_is_loading_or_breaks_off_is_tried_again() {
    let (desk, server) = served();
    survives(&desk, &server, |_| nested(503, "Loading model"));
    survives(&desk, &server, |_| nested(504, "The request took too long"));
    survives(&desk, &server, |_| Play::BreakOff);
    server.play(|_| {
        Play::Http(500, "Retry-After: 0\r\n".into(), json!({ "error": "out of memory" }).to_string())
    });
    assert_mentions(&desk.refusal(&KEYWORDS), &["kept failing", "out of memory"]);
}

#[test]
fn a_reply_that_is_cut_off_gets_more_room() {
    let (desk, server) = served();
    let [first, second] = survives(&desk, &server, |_| Play::CutOff(r#"{"keywords": ["a", "b"#));
    assert_eq!([&first.body["max_tokens"], &second.body["max_tokens"]], [1024, 4096]);
    server.play(|_| Play::CutOff(r#"{"keywords": ["a", "b"#));
    assert_mentions(&desk.refusal(&KEYWORDS), &["cut off", "4096 tokens"]);
}

#[test]
fn a_reply_is_held_to_its_schema() {
    let (desk, server) = served();
    for (reply, why) in [
        ("Sure! Here you are.", "no JSON object"),
        (r#"{"keywords": ["a",]}"#, "broken"),
        (r#"{"words": []}"#, "lacks \"keywords\""),
        (r#"{"keywords": ["a"]}"#, "a list of 5 to 15"),
        (r#"{"keywords": ["a", "b", "c", "d", " "]}"#, "not text"),
    ] {
        let [first, second] = survives(&desk, &server, move |_| Play::Say(reply.into()));
        assert_eq!(first.body["response_format"]["json_schema"]["strict"], true);
        assert_eq!(first.schema("keywords")["minItems"], 5);
        assert_mentions(second.text(), &["could not be used", why]);
    }
    server.play(|_| Play::Say("No.".into()));
    assert_mentions(&desk.refusal(&KEYWORDS), &["3 tries", "no JSON object"]);

    server.play(|seen| Play::Say(format!("<think>{{hm}}</think>Here:\n```json\n{}\n```", seen.usual_json())));
    assert_eq!(desk.json(&["assist", "keywords", P, "Games"])["done"], 5);
}

#[test]
fn what_a_server_does_not_know_is_left_out() {
    let (desk, server) = served();
    for (message, dropped) in [
        ("This response_format type is unavailable now", "response_format"),
        (
            "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
            "max_tokens",
        ),
        ("Unsupported value: 'temperature' does not support 0.7 with this model.", "temperature"),
    ] {
        let [first, second] = survives(&desk, &server, move |_| nested(400, message));
        assert!(!first.body[dropped].is_null() && second.body[dropped].is_null(), "{dropped}");
    }
    server.play(|_| nested(404, "model \"gemma\" not found, try pulling it first"));
    assert_mentions(
        &desk.refusal(&[&KEYWORDS[..], &["--model", "gemma"]].concat()),
        &["no model “gemma”", "assist models"],
    );
    server.play(|_| Play::Http(200, String::new(), "<html>Router login</html>".into()));
    assert_mentions(&desk.refusal(&KEYWORDS), &["OpenAI-compatible", "a web page"]);
}

#[test]
fn a_model_that_takes_no_pictures_stops_the_job_at_once() {
    let (desk, server) = essay();
    for (status, body) in [
        (
            500,
            json!({ "error": { "message": "image input is not supported - hint: you may need to provide the mmproj" } }),
        ),
        (
            400,
            json!({ "error": { "message": "Multimodal data provided, but model does not support multimodal requests." } }),
        ),
        (400, json!({ "error": "Model does not support images. Please use a model that does." })),
        (400, json!({ "object": "error", "message": "facebook/opt-125m is not a multimodal model" })),
        (
            400,
            json!({ "error": { "message": "Invalid content type. image_url is only supported by certain models." } }),
        ),
    ] {
        server.play(move |_| refuse(status, body.clone()));
        assert_mentions(&desk.refusal(&["assist", "caption", P]), &["takes no pictures", "vision model"]);
        assert_eq!(server.seen().len(), 1);
    }
    assert_eq!(desk.list("jobs"), [Value::Null; 0]);
}

#[test]
fn too_long_a_request_is_shortened() {
    let (desk, server) = essay();
    let refusals = [
        (
            400,
            json!({ "error": { "message": "request (9000 tokens) exceeds the available context size (4096 tokens)" } }),
        ),
        (400, json!({ "object": "error", "message": "This model's maximum context length is 3744 tokens." })),
        (200, json!({ "error": "The model is loaded with context length of only 4096 tokens" })),
        (400, json!({ "message": "At most 2 image(s) may be provided in one request." })),
        (413, json!("")),
    ];
    server.play(move |seen| match &refusals[seen.number % 5] {
        (status, body) if seen.pictures().len() > 2 => refuse(*status, body.clone()),
        _ => Play::Usual,
    });
    let outcome = desk.json(&["assist", "caption", P]);
    assert_eq!(
        server.seen().iter().map(|seen| seen.pictures().len()).collect::<Vec<_>>(),
        [10, 5, 2, 10, 5, 2, 8, 4, 2]
    );
    assert_mentions(&outcome["warnings"].to_string(), &["3 clips", "fewer frames"]);

    server.play(|seen| {
        if seen.text().contains("whole narration") {
            nested(400, "context_length_exceeded")
        } else {
            Play::Usual
        }
    });
    assert_eq!(desk.json(&["assist", "draft", P])["done"], 3);
    server.play(|_| nested(400, "the request exceeds the available context size"));
    assert_mentions(
        &desk.refusal(&["assist", "draft", P, "--again"]),
        &["too long for the model", "larger context"],
    );
}

#[test]
fn a_prompt_that_the_server_cut_in_silence_is_not_trusted() {
    let (desk, server) = served();
    desk.write("long.txt", "Suggest keywords, please. ".repeat(700));
    desk.json(&["assist", "prompt", P, "keywords", "--set", "long.txt"]);
    server.play(|seen| {
        let choice = json!({ "message": { "content": seen.usual_json().to_string() } });
        refuse(200, json!({ "choices": [choice], "usage": { "prompt_tokens": if seen.number == 0 { 2051 } else { 3900 } } }))
    });
    assert_mentions(&desk.refusal(&KEYWORDS), &["too long", "only 2051 tokens"]);
    desk.json(&KEYWORDS);
}

#[test]
fn a_429_for_too_large_a_request_is_shortened_and_not_waited_for() {
    let (desk, server) = essay();
    server.play(|seen| match seen.pictures().len() {
        ..=2 => Play::Usual,
        _ => {
            nested(429, "Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 30601.")
        }
    });
    assert_mentions(
        &desk.json(&["assist", "caption", P])["warnings"].to_string(),
        &["3 clips", "fewer frames"],
    );
}

#[test]
fn a_whole_reply_in_reasoning_content_is_the_reply() {
    let (desk, server) = served();
    server.play(|seen| {
        let message = json!({ "content": "", "reasoning_content": seen.usual_json().to_string() });
        refuse(200, json!({ "choices": [{ "message": message, "finish_reason": "stop" }] }))
    });
    assert_eq!(desk.json(&KEYWORDS)["done"], 5);
}

#[test]
fn the_test_of_an_endpoint_leaves_a_model_room_to_think() {
    let (desk, server) = served();
    server.play(|seen| match seen.body["max_tokens"].as_u64() {
        Some(2000..) => Play::Usual,
        _ => {
            nested(400, "Could not finish the message because max_tokens or model output limit was reached.")
        }
    });
    let found = desk.json(&["assist", "test"]);
    assert_eq!([&found["json"]["works"], &found["pictures"]["works"]], [true, true]);
}

#[test]
fn a_reply_for_which_ollama_dropped_pictures_is_not_used() {
    let (desk, server) = essay();
    server.play(|seen| {
        let (sent, mut reply) = (seen.pictures().len(), seen.usual_json());
        reply["context"] = format!("Sent {sent}").into();
        let usage = json!({ "prompt_tokens": seen.text().len() / 4 + 70 * sent.min(4) });
        let choices = json!([{ "message": { "content": reply.to_string() } }]);
        refuse(200, json!({ "system_fingerprint": "fp_ollama", "choices": choices, "usage": usage }))
    });
    assert_mentions(&desk.json(&["assist", "caption", P])["warnings"].to_string(), &["fewer frames"]);
    for caption in desk.json(&["assist", "captions", P, "essay.mp4"]).as_array().unwrap() {
        assert!(("Sent 1"..="Sent 4").contains(&caption["context"].as_str().unwrap()), "{caption}");
        assert_eq!(caption["context"].as_str().unwrap().len(), "Sent 4".len());
    }
}
