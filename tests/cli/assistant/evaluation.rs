//! Running a release on a model, and judging the run.

use serde_json::{Value, json};

use super::{
    essay,
    resuming::kill_after,
    server::{MODEL, Play, Server, refuse},
};
use crate::{
    desk::{Desk, P, assert_mentions},
    evidence::set,
    judge::{WIDTH, level},
};

const DIALOGUE: &str = "Who goes there";

/// Three accepted drafts, one on each clip. Each has narration, and the first a line of the work's own too.
fn released() -> (Desk, Server) {
    let (desk, server) = essay();
    desk.write(
        "essay.srt",
        desk.read("essay.srt") + &format!("4\n00:00:06,000 --> 00:00:08,000\n{DIALOGUE}\n"),
    );
    desk.json(&["transcript", "attach", P, "essay.mp4", "essay.srt"]);
    for command in [
        &["transcript", "mark", P, "essay.mp4", "work", "--from", "6", "--to", "8"][..],
        &["transcript", "mark", P, "essay.mp4", "narrator", "--all"],
        &["assist", "caption", P],
        &["assist", "draft", P],
        &["assist", "accept", P, "--all"],
        &["release", "freeze", P, "--keep-order"],
    ] {
        desk.json(command);
    }
    server.play(|_| Play::Usual);
    (desk, server)
}

fn run(desk: &Desk, flags: &[&str]) -> Value {
    desk.json(&[&["assist", "run", P], flags].concat())
}

fn scores(desk: &Desk, outcome: &Value) -> Value {
    desk.json(&["runs", "show", P, outcome["run"].as_str().unwrap()])
}

#[test]
fn a_model_under_evaluation_gets_the_evidence_and_no_key_caption_or_narration() {
    let (desk, server) = released();
    let question = |item: &Value| {
        let options = ('A'..).zip(item["options"].as_array().unwrap());
        let lines =
            options.map(|(letter, option)| format!("{letter}. {}\n", option["text"].as_str().unwrap()));
        let multi_select = item["multi_select"] == true;
        format!(
            "{}\n{}{}",
            item["stem"].as_str().unwrap(),
            lines.collect::<String>(),
            clipwright_core::prompt::instruction(multi_select)
        )
    };
    let questions: Vec<_> = desk.items().iter().map(question).collect();

    for (given, frames, sounds) in
        [("text", 0, 0), ("frames", 28, 0), ("subtitled", 28, 0), ("sound", 0, 3), ("clip", 28, 3)]
    {
        server.play(|_| Play::Usual);
        run(&desk, &["--given", given]);
        let seen = server.seen();
        let mut texts = questions.clone();
        if given == "subtitled" {
            texts[0] = format!("The video's subtitles:\n{DIALOGUE}\n\n{}", texts[0]);
        }
        for (seen, text) in seen.iter().zip(&texts) {
            assert_eq!(seen.text(), text);
            assert_eq!(
                seen.body.as_object().unwrap().keys().collect::<Vec<_>>(),
                ["model", "messages", "stream", "max_tokens", "temperature"]
            );
            let parts = seen.body["messages"][0]["content"].as_array().map_or(1, Vec::len);
            assert_eq!(
                (seen.body["messages"].as_array().unwrap().len(), parts),
                (1, 1 + seen.pictures().len() + seen.sounds().len())
            );
        }
        let sent: Vec<_> = seen.iter().flat_map(|seen| seen.pictures()).collect();
        assert_eq!(
            (seen.len(), sent.len(), seen.iter().flat_map(|seen| seen.sounds()).count()),
            (3, frames, sounds),
            "{given}"
        );
        if given == "frames" {
            assert_eq!(desk.frame_numbers("essay.mp4", &sent), super::sampled_frames());
        }
    }

    let heard = |question: usize| {
        desk.write("sent.wav", &server.seen()[question].sounds()[0]);
        let samples = desk.samples("sent.wav", "a");
        assert_eq!(samples.len(), 10 * crate::judge::RATE);
        [(0.1, 1.9), (2.0, 4.0), (6.0, 8.0)].map(|(from, until)| level(&samples, from, until) > -60.0)
    };
    assert_eq!([heard(0), heard(1)], [[true, false, true]; 2]);

    // The release has pinned the marks.
    desk.json(&["transcript", "mark", P, "essay.mp4", "none", "--from", "10", "--to", "20"]);
    server.play(|_| Play::Usual);
    run(&desk, &["--given", "sound", "--keep-unmarked"]);
    assert_eq!([heard(0), heard(1)], [[true, false, true]; 2]);

    desk.json(&["release", "freeze", P, "--as-is"]);
    server.play(|_| Play::Usual);
    assert_mentions(
        &desk.refusal(&["assist", "run", P, "--given", "sound"]),
        &["Blocked: 1 item", "who speaks"],
    );
    assert!(server.seen().is_empty());
    run(&desk, &["--given", "sound", "--keep-unmarked"]);
    assert_eq!([heard(0), heard(1)], [[true, false, true], [true; 3]]);

    std::fs::remove_file(desk.path("essay.mp4")).unwrap();
    assert_mentions(&desk.refusal(&["assist", "run", P]), &["Blocked: 3 items", "missing"]);
}

#[test]
fn frames_are_those_of_the_release_covered_and_no_more_than_the_limit() {
    let desk = Desk::new();
    desk.add_essay("essay.mp4", 12);
    desk.json(&["transcript", "mark", P, "essay.mp4", "narrator", "--all"]);
    let server = desk.serve();
    let import = |start_ms: i64| {
        let item = json!({ "id": "q", "question": "Why?", "options": ["So", "Thus"], "answer": ["A"], "media": "essay.mp4",
            "start_ns": start_ms * 1_000_000, "end_ns": (start_ms + 8000) * 1_000_000 });
        desk.write("items.jsonl", item.to_string());
        desk.json(&["import", P, "items.jsonl", "--update"]);
    };
    import(1200);
    assert_mentions(&desk.refusal(&["assist", "run", P]), &["no release", "release freeze"]);
    desk.json(&["release", "freeze", P]);
    import(3000);
    desk.json(&["assist", "endpoint", "--frames", "4"]);
    run(&desk, &[]);
    assert_eq!(desk.frame_numbers("essay.mp4", &server.seen()[0].pictures()), [55, 105, 155, 205]);

    set(&desk, "item", "Why?", "covers", json!([{ "left": 0, "top": 0, "right": 10_000, "bottom": 5_000 }]));
    desk.json(&["release", "freeze", P]);
    run(&desk, &[]);
    desk.write("sent.jpg", &server.seen()[1].pictures()[1]);
    let brightest = |row: &[u8]| *row.iter().max().unwrap();
    let rows: Vec<_> = desk.pictures("sent.jpg", "v", 1)[0].chunks(3 * WIDTH).map(brightest).collect();
    assert!(
        rows[..16].iter().all(|&level| level < 8) && rows[20..].iter().all(|&level| level > 30),
        "{rows:?}"
    );
}

#[test]
fn a_run_is_scored_and_judged_for_frs_and_ias() {
    let (desk, server) = released();
    server.play(|seen| {
        Play::Say(if seen.number < 2 { seen.keys().join(", ") } else { "I cannot tell.".into() })
    });
    let direct = run(&desk, &["--given", "text"]);
    let figures = scores(&desk, &direct);
    assert_eq!([&figures["items"], &figures["correct"], &figures["unparsed"]], [3, 2, 1]);

    // Servers hand a model's thinking over in a field of its own.
    server.play(|seen| {
        let message = json!({ "reasoning_content": format!("Step 1: thought {}", seen.number), "content": format!("<answer>{}</answer>", seen.keys().join(",")) });
        refuse(200, json!({ "choices": [{ "message": message }] }))
    });
    let stepwise = run(&desk, &["--given", "text", "--prompt", "step-by-step", "--name", "Steps"]);
    assert_mentions(server.seen()[0].text(), &["Step 3:", "<answer>"]);

    server.play(|seen| {
        let is_adherence = seen.text().contains("Step 3:");
        let passes = if is_adherence {
            seen.text().contains("<think>Step 1: thought 0")
        } else {
            !seen.text().contains("thought 1")
        };
        Play::Json(json!({ "reason": "So.", "verdict": passes }))
    });
    assert_eq!(desk.json(&["assist", "judge", P, "Steps"])["done"], 6);
    let figures = scores(&desk, &stepwise);
    assert_eq!([&figures["accuracy"], &figures["frs"], &figures["ias"]], [1.0, 2.0 / 3.0, 0.5]);
    assert_mentions(&figures.to_string(), &[MODEL, "consistency v1"]);

    desk.json(&["assist", "judge", P, "Steps"]);
    let bare = desk.json(&["assist", "judge", P, direct["run"].as_str().unwrap()]);
    assert_mentions(&bare["warnings"].to_string(), &["no reasoning to judge", "Adherence was not judged"]);
    assert_eq!(server.seen().len(), 6);
}

#[test]
fn a_killed_run_resumes_and_enters_results_once_and_whole() {
    let (desk, server) = released();
    kill_after(&desk, &server, 2, &["assist", "run", P]);
    assert_eq!(desk.json(&["runs", "list", P]), json!([]));
    let outcome = &desk.json(&["assist", "resume", P])[0];
    assert_eq!((server.seen().len(), &scores(&desk, outcome)["items"]), (1, &json!(3)));
}

#[test]
fn a_call_that_fails_twice_is_stored_as_failed_and_refused_sound_stores_nothing() {
    let (desk, server) = released();
    server.play(|_| refuse(500, json!({ "error": { "message": "audio input is not supported" } })));
    assert_mentions(&desk.refusal(&["assist", "run", P, "--given", "clip"]), &["takes no sound"]);

    server.play(|seen| match seen.text().contains("More than one") {
        true => Play::Http(500, "Retry-After: 0\r\n".into(), String::new()),
        false => Play::Say(seen.keys().join(",")),
    });
    assert_mentions(&desk.refusal(&["assist", "run", P, "--given", "text"]), &["kept failing"]);
    let outcome = desk.json_with_code(1, &["assist", "run", P, "--given", "text"]);
    let figures = scores(&desk, &outcome);
    assert_eq!([&figures["items"], &figures["correct"], &figures["failed"]], [3, 2, 1]);
    assert_eq!(server.seen().iter().filter(|seen| !seen.text().contains("More than one")).count(), 2);
}
