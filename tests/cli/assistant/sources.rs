//! Keywords, screening and captions.

use serde_json::{Value, json};

use super::{
    NARRATION, essay,
    server::{MODEL, Play},
};
use crate::{
    desk::{Desk, P, assert_mentions},
    evidence::set,
};

#[test]
fn keywords_grow_without_repeats() {
    let desk = Desk::new();
    let server = desk.serve();
    desk.json(&["taxonomy", "preset", P, "musebench"]);
    desk.json(&["assist", "keywords", P, "Cinematic Arts"]);
    let second = desk.json(&["assist", "keywords", P, "cinematic arts"]);
    assert_eq!((&second["done"], second["keywords"].as_array().unwrap().len()), (&json!(1), 6));
    assert_mentions(server.seen()[1].text(), &["Editing and pacing", "- lighting essay 4"]);
}

#[test]
fn screening_admits_from_a_confidence_of_055_and_leaves_vetting_to_people() {
    let desk = Desk::new();
    let server = desk.serve();
    for (name, seconds) in [("a.mp4", 5), ("b.mp4", 6), ("c.mp4", 7)] {
        desk.add_essay(name, seconds);
    }
    server.play(|seen| {
        Play::Json(json!({ "reason": "So.", "confidence": ([0.55, 0.5499, 85.0, 1.0][seen.number]) }))
    });
    assert_mentions(
        desk.json(&["assist", "screen", P, "--category", "Stage"])["summary"].as_str().unwrap(),
        &["3 sources", "2 admitted"],
    );
    assert_mentions(server.seen()[0].text(), &["a.mp4", "Stage", NARRATION[0]]);
    let found =
        |source: &Value| json!([source["screening"]["confidence"], source["admitted"], source["vetting"]]);
    assert_eq!(
        desk.list("sources").iter().map(found).collect::<Value>(),
        json!([[0.55, true, "candidate"], [0.549, false, "candidate"], [1.0, true, "candidate"]])
    );

    server.play(|_| Play::Usual);
    assert_eq!(desk.json(&["assist", "screen", P])["done"], 0);
    assert!(server.seen().is_empty());
    assert_eq!(desk.json(&["assist", "caption", P])["done"], 2);
    set(&desk, "source", "b.mp4", "vetting", json!("admitted"));
    assert_eq!(desk.json(&["assist", "caption", P])["done"], 1);
}

#[test]
fn a_clip_is_captioned_from_its_frames_its_narration_and_the_captions_before_it() {
    let (desk, server) = essay();
    assert_eq!(desk.json(&["assist", "caption", P, "essay.mp4"])["done"], 3);
    let (seen, captions) = (server.seen(), desk.json(&["assist", "captions", P, "essay.mp4"]));
    let sent: Vec<_> = seen.iter().flat_map(|seen| seen.pictures()).collect();
    assert_eq!(desk.frame_numbers("essay.mp4", &sent), super::sampled_frames());
    assert_eq!(seen.iter().map(|seen| seen.pictures().len()).collect::<Vec<_>>(), [10, 10, 8]);
    for (clip, seen) in seen.iter().enumerate() {
        assert_eq!(NARRATION.map(|line| seen.text().contains(line)), [0, 1, 2].map(|other| other == clip));
        let shown = [0, 1, 2].map(|other| seen.text().contains(captions[other]["colour"].as_str().unwrap()));
        assert_eq!(shown, [0, 1, 2].map(|other| other < clip));
        assert_eq!(captions[clip]["drafted_by"]["model"], MODEL);
    }

    assert_eq!(desk.json(&["assist", "caption", P])["done"], 0);
    assert_eq!(server.seen().len(), 3);
    desk.json(&["undo", P]);
    assert_eq!(desk.list("sources")[0]["captions"], 0);
}

#[test]
fn a_source_that_cannot_be_worked_on_costs_only_itself() {
    let (desk, _server) = essay();
    desk.add_essay("gone.mp4", 5);
    std::fs::remove_file(desk.path("gone.mp4")).unwrap();
    desk.make("-f lavfi -i color=d=3 mute.mp4");
    desk.json(&["media", "add", P, "mute.mp4"]);

    let drafted = desk.json_with_code(1, &["assist", "draft", P]);
    assert_eq!(drafted["done"], 6);
    assert_mentions(&drafted["failures"].to_string(), &["mute.mp4", "neither a transcript nor captions"]);
    let captioned = desk.json_with_code(1, &["assist", "caption", P]);
    assert_eq!(captioned["done"], 4);
    assert_mentions(&captioned["failures"].to_string(), &["gone.mp4", "not there"]);
    assert_mentions(
        &desk.refusal(&["assist", "draft", P, "other.mp4"]),
        &["other.mp4", "not in the project"],
    );
}

#[test]
fn a_caption_that_repeats_the_instructions_is_asked_for_again() {
    let desk = Desk::new();
    desk.add_essay("short.mp4", 3);
    let server = desk.serve();
    server.play(|seen| {
        let mut reply = seen.usual_json();
        let said = ["A room (text of up to 300 characters)", "The scene, and what happens in it.", "A room"];
        reply["context"] = said[seen.number].into();
        Play::Json(reply)
    });
    desk.json(&["assist", "caption", P]);
    assert_eq!(desk.json(&["assist", "captions", P, "short.mp4"])[0]["context"], "A room");
}
