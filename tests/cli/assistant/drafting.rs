//! Drafts, the checks on them, and what people do with them.

use clipwright_core::{
    assistant::drafting::{ClipText, Form, plan},
    checks::Profile,
    id::RawId,
    time::Span,
};
use serde_json::{Value, json};

use super::{
    NARRATION, essay,
    server::{MODEL, Play},
};
use crate::desk::{Desk, P, assert_mentions};

fn options(item: &Value, key: bool) -> Vec<&Value> {
    item["options"].as_array().unwrap().iter().filter(|option| option["key"] == key).collect()
}

fn id(item: &Value) -> &str {
    item["id"].as_str().unwrap()
}

#[test]
fn sources_get_three_to_five_items_of_which_three_in_ten_are_multi_select() {
    let mut random = fastrand::Rng::with_seed(9);
    let (mut so_far, mut counts) = ((0, 0), std::collections::BTreeSet::new());
    for _ in 0..200 {
        let clip = |number| {
            let narration = if number == 0 || random.bool() { "Words" } else { "" }.into();
            ClipText { number, span: Span::default(), narration, caption: String::new() }
        };
        let clips: Vec<_> = (0..1 + so_far.0 as u32 % 120).map(clip).collect();
        let slots = plan(&clips, Form::of(Profile::MuseBench), so_far);
        assert!(
            slots.iter().all(|slot| !clips[slot.clips.start].is_blank() && slot.clips.end <= clips.len())
        );
        assert!(plan(&clips, Form::of(Profile::WorldSense), so_far).iter().all(|slot| !slot.multi_select));
        counts.insert(slots.len());
        so_far = (so_far.0 + slots.len(), so_far.1 + slots.iter().filter(|slot| slot.multi_select).count());
        assert!((so_far.1 as f64 - 0.3 * so_far.0 as f64).abs() <= 1.0, "{so_far:?}");
    }
    assert_eq!(Vec::from_iter(counts), [3, 4, 5]);
}

#[test]
fn drafts_are_proposals_with_their_clips_strategies_model_and_prompt() {
    let (desk, server) = essay();
    desk.json(&["assist", "caption", P]);
    server.play(|_| Play::Usual);
    assert_eq!(desk.json(&["assist", "draft", P])["done"], 3);

    let proposals = desk.list("proposals");
    let facts = |item: &Value| {
        json!([item["start_ms"], item["end_ms"], item["multi_select"], options(item, true).len()])
    };
    assert_eq!(
        proposals.iter().map(facts).collect::<Value>(),
        json!([[0, 10_000, false, 1], [10_000, 20_000, true, 2], [20_000, 25_000, false, 1]])
    );
    for (at, (item, steps)) in proposals.iter().zip(server.seen().chunks(3)).enumerate() {
        let [question, distractors, blind] = steps else { panic!() };
        assert_mentions(question.text(), &[&format!("Clip {at}. Narrator: {} Shown: A room", NARRATION[at])]);
        assert!(!question.wants("distractors"));
        assert_mentions(
            distractors.text(),
            &[options(item, true)[0]["text"].as_str().unwrap(), "temporal_confusion"],
        );
        assert_eq!(
            [&distractors.schema("distractors")["minItems"], &distractors.schema("distractors")["maxItems"]],
            [3, 8 - options(item, true).len()]
        );
        assert!(
            blind.pictures().is_empty()
                && !blind.text().contains(NARRATION[at])
                && !blind.text().contains("A room")
        );
        assert!(options(item, false).iter().all(|option| option["strategy"].is_string()));
        assert_eq!(item["drafted_by"]["model"], MODEL);
        assert_mentions(item["drafted_by"]["prompt"].as_str().unwrap(), &["question v1", "distractors v1"]);
        assert_eq!((&item["findings"], &item["solved_blind"]), (&json!([]), &json!(false)));
    }
    assert_mentions(&desk.json(&["assist", "draft", P])["warnings"].to_string(), &["drafted for before"]);

    desk.json(&["assist", "accept", P, id(&proposals[0])]);
    desk.json(&["assist", "reject", P, id(&proposals[1])]);
    assert_mentions(&desk.refusal(&["assist", "reject", P, id(&proposals[0])]), &["not waiting"]);
    assert_eq!(desk.list("proposals").len(), 1);
    desk.json(&["transcript", "mark", P, "essay.mp4", "narrator", "--all"]);
    desk.json(&["export", P, "out.jsonl", "--format", "jsonl"]);
    let exported = desk.read("out.jsonl");
    assert_eq!(exported.lines().count(), 1);
    assert_mentions(&exported, &[id(&proposals[0]), MODEL, "question v1"]);
    desk.json(&["export", P, "elan", "--format", "elan"]);
    assert_mentions(&desk.read("elan/essay.eaf"), &[MODEL, "question v1"]);
    desk.json(&["check", P]);
}

#[test]
fn keys_are_not_left_on_top() {
    let (desk, _server) = essay();
    for _ in 0..6 {
        desk.json(&["assist", "draft", P, "--again"]);
    }
    let on_top = desk.list("proposals").iter().filter(|item| item["options"][0]["key"] == true).count();
    // All 18 by chance: less than once in a thousand million runs.
    assert!(on_top < 18);
}

#[test]
fn a_draft_that_fails_a_check_is_redrafted_a_bounded_number_of_times() {
    let (desk, server) = essay();
    let faulty = |seen: &super::server::Seen| {
        let mut reply = seen.usual_json();
        reply["distractors"][0]["text"] = "None of the above".into();
        Play::Json(reply)
    };
    server.play(move |seen| if seen.number == 1 { faulty(seen) } else { Play::Usual });
    desk.json(&["assist", "draft", P]);
    assert_eq!([server.asked_for("question").len(), server.asked_for("distractors").len()], [3, 4]);
    assert_mentions(server.seen()[2].text(), &["these faults", "None of the above"]);
    assert!(desk.list("proposals").iter().all(|item| item["findings"] == json!([])));
    desk.json(&["assist", "reject", P, "--all"]);

    server.play(move |seen| if seen.wants("distractors") { faulty(seen) } else { Play::Usual });
    assert_mentions(
        &desk.json(&["assist", "draft", P])["warnings"].to_string(),
        &["3 proposals: still failing"],
    );
    assert_eq!(server.asked_for("distractors").len(), 3 * 3);
    assert!(desk.list("proposals").iter().all(|item| item["findings"][0]["rule"] == "all-of-the-above"));
    desk.json(&["assist", "reject", P, "--all"]);

    server.play(|seen| {
        let mut reply = seen.usual_json();
        if seen.number == 0 {
            reply["answers"][0] = NARRATION[0].into();
        }
        Play::Json(reply)
    });
    desk.json(&["assist", "draft", P]);
    assert_mentions(server.asked_for("question")[1].text(), &["turned down", "narrat"]);
    assert!(!desk.json(&["assist", "proposals", P]).to_string().contains(NARRATION[0]));

    // Three replies with one distractor three times over cost the question, and not the item.
    let same = json!({ "distractors": vec![json!({ "strategy": "scope_error", "text": "Cost" }); 3] });
    server.play(
        move |seen| if (1..=3).contains(&seen.number) { Play::Json(same.clone()) } else { Play::Usual },
    );
    assert_eq!(desk.json(&["assist", "draft", P, "--again"])["done"], 3);
    assert_eq!(server.asked_for("question").len(), 4);
}

#[test]
fn what_the_model_gets_right_with_no_picture_is_flagged_until_it_is_reworded() {
    let (desk, server) = essay();
    // It finds one key, which solves a single-select item and not a multi-select one.
    server.play(|seen| {
        if seen.wants("letters") { Play::Json(json!({ "letters": [seen.keys()[0]] })) } else { Play::Usual }
    });
    desk.json(&["assist", "draft", P]);
    let proposals = desk.list("proposals");
    assert_eq!(
        proposals.iter().map(|item| item["solved_blind"].clone()).collect::<Value>(),
        json!([true, false, true])
    );
    desk.json(&["assist", "accept", P, "--all"]);
    let flagged = || desk.json_with_code(1, &["lint", P, "--rule", "solved-blind"]).as_array().unwrap().len();
    assert_eq!(flagged(), 2);

    let added = desk.json(&["assist", "distractors", P, id(&proposals[0]), "--add"]);
    assert_eq!(
        (added["distractors"].as_array().unwrap().len(), options(&desk.items()[0], false).len()),
        (3, 6)
    );
    assert_eq!(flagged(), 1);
    assert_eq!(desk.json(&["assist", "blind", P])["done"], 1);
    assert_eq!(flagged(), 2);
}

#[test]
fn suggested_distractors_mark_a_persons_item_and_stop_at_eight_options() {
    let desk = Desk::new();
    let server = desk.serve();
    desk.write(
        "items.csv",
        "id,question,A,B,C,D,E,F,answer\n1,Why so dark?,Dread,Cost,Haste,Rain,Age,Fog,A\n",
    );
    desk.json(&["import", P, "items.csv"]);
    desk.json(&["assist", "distractors", P, "1"]);
    assert_mentions(server.seen()[0].text(), &["Why so dark?", "## Right\n- Dread", "- Fog"]);
    assert_eq!(options(&desk.items()[0], false).len(), 5);
    desk.json(&["assist", "distractors", P, "1", "--add"]);
    assert_eq!(options(&desk.items()[0], false).len(), 7);
    assert_mentions(&desk.refusal(&["assist", "distractors", P, "1"]), &["as many options"]);
    desk.json(&["export", P, "out.jsonl", "--format", "jsonl"]);
    assert_mentions(&desk.read("out.jsonl"), &[MODEL, "distractors v1"]);
}

#[test]
fn prompts_are_edited_in_versions_that_drafts_name() {
    let (desk, server) = essay();
    let first = desk.json(&["assist", "prompt", P, "question"]);
    let utf16: Vec<u8> =
        "\u{feff}Ask about {décor} only.\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("prompt.txt", utf16);
    for _ in 0..2 {
        assert_eq!(desk.json(&["assist", "prompt", P, "question", "--set", "prompt.txt"])["version"], 2);
    }
    desk.write("empty.txt", " \n");
    desk.refusal(&["assist", "prompt", P, "question", "--set", "empty.txt"]);
    assert_eq!(desk.json(&["assist", "prompt", P, "question", "--at-version", "1"]), first);

    desk.json(&["assist", "draft", P]);
    assert!(server.seen()[0].text().starts_with("Ask about {décor} only.\n\n## "));
    assert_mentions(
        desk.list("proposals")[0]["drafted_by"]["prompt"].as_str().unwrap(),
        &["question v2", "distractors v1"],
    );
}

/// Rules and comments are written in the window, so here they are put straight into the project's records.
fn insert(desk: &Desk, kind: &str, mut record: Value) {
    let id = RawId::random();
    record["id"] = json!(id);
    let sql = "INSERT INTO record (id, kind, live, json) VALUES (?, ?, 1, ?)";
    rusqlite::Connection::open(desk.path(P)).unwrap().execute(sql, (id.0, kind, record.to_string())).unwrap();
}

#[test]
fn a_rejected_item_is_regenerated_under_the_rules_of_its_category() {
    let (desk, server) = essay();
    desk.json(&["assist", "draft", P, "--category", "Cinema"]);
    desk.json(&["assist", "accept", P, "--all"]);
    let rejected = &desk.items()[1];
    desk.json(&["review", "mark", P, "rejected", id(rejected)]);
    insert(&desk, "comment", json!({ "item": id(rejected), "text": "Too abstract" }));
    insert(&desk, "rule", json!({ "category": "cinema", "text": "Start from the light." }));
    insert(&desk, "rule", json!({ "category": "Games", "text": "Name no title." }));

    server.play(|_| Play::Usual);
    assert_eq!(desk.json(&["assist", "regenerate", P])["done"], 1);
    let seen = server.seen();
    assert_mentions(seen[0].text(), &["Too abstract", rejected["stem"].as_str().unwrap(), "Clip 1."]);
    let told = |rule: &str| seen.iter().map(|seen| seen.text().contains(rule)).collect::<Vec<_>>();
    assert_eq!([told("Start from the light."), told("Name no title.")], [[true, true, false], [false; 3]]);
    let new = &desk.list("proposals")[0];
    assert_eq!([&new["replaces"], &new["multi_select"]], [&rejected["stem"], &json!(true)]);
    assert_mentions(new["drafted_by"]["prompt"].as_str().unwrap(), &["+ 1 rule"]);
    assert_eq!(desk.json(&["assist", "regenerate", P])["done"], 0);

    // A proposal gives way to the one that is drafted in its place.
    desk.json(&["assist", "regenerate", P, id(new)]);
    let [newer] = &desk.list("proposals")[..] else { panic!() };
    assert!(id(newer) != id(new) && newer["replaces"] == new["replaces"]);
    assert_eq!(desk.items().len(), 4);
}
