//! A job that is killed, or that its server deserts, carries on where it stopped.

use std::{fs, io::Write, process::Stdio, sync::mpsc, time::Duration};

use serde_json::json;

use super::{
    essay,
    server::{Play, Server, refuse},
};
use crate::desk::{Desk, P, assert_mentions};

/// Kills the command while it waits for the answer after the first `answered`, and gives their prompts.
pub fn kill_after(desk: &Desk, server: &Server, answered: usize, arguments: &[&str]) -> Vec<String> {
    let (reached, wait) = mpsc::channel();
    server.play(move |seen| {
        if seen.number < answered {
            Play::Usual
        } else {
            reached.send(()).map_or(Play::Usual, |()| Play::Hang)
        }
    });
    let mut job = desk.command(arguments).stdout(Stdio::null()).spawn().unwrap();
    let waited = wait.recv_timeout(Duration::from_secs(120));
    let second = desk.run(arguments);
    job.kill().unwrap();
    job.wait().unwrap();
    waited.unwrap();
    assert_mentions(&String::from_utf8(second.stderr).unwrap(), &["running already"]);
    let prompts = server.seen()[..answered].iter().map(|seen| seen.text().to_owned()).collect();
    server.play(|_| Play::Usual);
    prompts
}

#[test]
fn killed_drafting_asks_nothing_twice() {
    let (desk, server) = essay();
    desk.add_essay("second.mp4", 12);
    // Nine requests a source, so this is in the middle of the second source's second item.
    let before = kill_after(&desk, &server, 13, &["assist", "draft", P, "--again"]);
    desk.json(&["check", P]);
    assert_eq!(desk.list("proposals").len(), 3);
    assert_eq!(desk.list("jobs")[0]["title"], "Drafting items for every source that needs it");

    assert_eq!(desk.json(&["assist", "resume", P])[0]["done"], 3);
    assert_eq!(server.seen().len(), 18 - 13);
    assert!(server.seen().iter().all(|seen| !before.iter().any(|text| text == seen.text())));
    assert_eq!((desk.list("proposals").len(), desk.list("jobs").len()), (6, 0));
}

#[test]
fn killed_captioning_resumes_by_the_same_command_even_with_half_a_line_written() {
    let (desk, server) = essay();
    kill_after(&desk, &server, 2, &["assist", "caption", P]);
    let folders = desk.path(".data/clipwright/assistant").read_dir().unwrap().flatten();
    let journal = folders.filter_map(|folder| folder.path().read_dir().ok()?.next()).next().unwrap().unwrap();
    fs::File::options().append(true).open(journal.path()).unwrap().write_all(b"[\"01").unwrap();

    assert_eq!(desk.json(&["assist", "caption", P])["done"], 3);
    let [last] = &server.seen()[..] else { panic!("{} requests", server.seen().len()) };
    assert_mentions(last.text(), &["Clip 0: A room", "Clip 1: A room"]);
}

#[test]
fn a_job_that_its_server_deserts_keeps_what_is_whole() {
    let (desk, server) = essay();
    let deserting = |after: usize| {
        move |seen: &super::server::Seen| {
            if seen.number < after { Play::Usual } else { refuse(401, json!({})) }
        }
    };
    server.play(deserting(2));
    let outcome = desk.json_with_code(1, &["assist", "caption", P]);
    assert_eq!((&outcome["done"], &outcome["resumable"]), (&json!(2), &json!(true)));

    server.play(deserting(4));
    assert_mentions(&desk.refusal(&["assist", "draft", P]), &["API key"]);
    assert_eq!(desk.json(&["assist", "jobs", P, "--discard"]).as_array().unwrap().len(), 2);
    assert_eq!((desk.list("jobs").len(), &desk.list("sources")[0]["captions"]), (0, &json!(2)));
}

#[test]
fn a_request_that_keeps_failing_is_all_that_is_asked_again() {
    let (desk, server) = essay();
    server.play(|seen| match seen.wants("question") && seen.text().contains("Clip 1.") {
        true => Play::Http(500, "Retry-After: 0\r\n".into(), String::new()),
        false => Play::Usual,
    });
    assert_mentions(&desk.refusal(&["assist", "draft", P]), &["item 2 of 3", "kept failing"]);
    server.play(|_| Play::Usual);
    assert_eq!(desk.json(&["assist", "draft", P])["done"], 3);
    assert_eq!(server.seen().len(), 3);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_wait_for_a_server() {
    let desk = Desk::new();
    let server = desk.serve();
    server.play(|_| Play::Hang);
    let job = crate::interrupt::start(&desk, &["assist", "keywords", P, "Film"]);
    let said = crate::interrupt::interrupt(job, 2, || !server.seen().is_empty());
    assert_mentions(&said, &["Nothing was changed"]);
    assert_eq!(desk.json(&["assist", "jobs", P]), json!([]));
}
