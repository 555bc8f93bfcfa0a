use clipwright_core::{
    id::ItemId,
    item::Item,
    scoring::{
        Given, Graded, Row, Run,
        bank::Bank,
        suspects::{Known, Sign, Suspects},
    },
};

use crate::fixtures::{INSTRUMENTS, answering, graded, row};

fn found(sign: Sign, runs: &[(&str, Given, Graded)], items: &Bank) -> Vec<String> {
    let described: Vec<_> = runs
        .iter()
        .map(|(model, given, _)| Run { model: model.to_string(), given: *given, ..Run::default() })
        .collect();
    let runs: Vec<_> = described.iter().zip(runs.iter().map(|(.., graded)| graded)).collect();
    let suspects = Suspects::find(&runs, items, &Known::default());
    suspects.listed(Some(sign)).map(|suspect| format!("{}: {}", suspect.name, suspect.reason)).collect()
}

fn among(sign: Sign, replies: &[(&str, &str)]) -> Vec<String> {
    let runs: Vec<_> =
        replies.iter().map(|&(model, replies)| (model, Given::Clip, answering(replies))).collect();
    found(sign, &runs, &Bank::of_items([]))
}

#[test]
fn most_models_must_agree_on_a_wrong_option_and_each_has_one_vote() {
    let three = [("x", "BBA"), ("y", "BCA"), ("z", "ADB")];
    assert_eq!(among(Sign::SharedMistake, &three), ["0: 2 of 3 models pick “Cello.”; the key is “Guitar.”."]);
    assert!(among(Sign::SharedMistake, &[("x", "B"), ("x", "B"), ("x", "B"), ("y", "A")]).is_empty());
}

#[test]
fn weak_models_beat_strong_ones() {
    let four = [("weak", "ABBBB"), ("strong", "CAAAA"), ("poor", "AABBB"), ("good", "BAAAB")];
    assert_eq!(
        among(Sign::WeakBeatStrong, &four),
        ["0: 2 of the 2 weakest models are right, and none of the 2 strongest."]
    );
    assert!(among(Sign::WeakBeatStrong, &four[..2]).is_empty());
}

#[test]
fn a_distractor_is_unused_only_after_enough_wrong_answers() {
    let seven = ["BA", "BB", "CC", "CA", "BA", "BA", "AA"].map(|replies| ("x", replies));
    assert_eq!(
        among(Sign::UnusedDistractor, &seven),
        ["0: Nobody picks “Harp.” in 7 answers, 6 of them wrong."]
    );
    assert!(among(Sign::UnusedDistractor, &seven[1..]).is_empty());
}

#[test]
fn a_reason_counts_the_models_that_gave_no_answer() {
    assert_eq!(
        among(Sign::SharedMistake, &[("x", "B"), ("y", "B"), ("z", "?")]),
        ["0: 2 of 3 models pick “Cello.”, and 1 gave no answer; the key is “Guitar.”."]
    );
}

#[test]
fn the_strongest_evidence_comes_first_and_a_fifth_at_most_is_listed() {
    let two = "B".repeat(30) + &"A".repeat(70);
    let third = "A".repeat(29) + "B" + &"A".repeat(70);
    let listed = among(Sign::SharedMistake, &[("x", &two), ("y", &two), ("z", &third)]);
    assert!(listed.len() == 20 && listed[0].starts_with("29: 3 of 3"), "{listed:?}");
}

#[test]
fn an_item_can_be_solved_without_the_picture() {
    let runs = [
        ("x", Given::Clip, answering("AAA")),
        ("x", Given::Text, answering("AAB")),
        ("x", Given::Sound, answering("ABB")),
    ];
    assert_eq!(
        found(Sign::NoPictureNeeded, &runs, &Bank::of_items([])),
        ["0: Right in 2 of 2 attempts without the picture."]
    );
}

#[test]
fn picks_are_matched_by_text_and_a_mended_item_is_no_longer_suspect() {
    let mut item = Item { id: ItemId::random(), stem: "Which is it in this shot?".into(), ..Item::default() };
    let id = Some(item.id);
    let run = |options: &[&str], key, reply| graded(vec![Row { item: id, ..row(1, options, key, reply) }]);
    let runs = [
        ("x", Given::Clip, run(&INSTRUMENTS, "A", "B")),
        ("y", Given::Clip, run(&["Harp.", "Banjo.", "Cello.", "Guitar."], "D", "C")),
    ];
    for (key, suspects) in [("Guitar.", 1), ("Cello.", 0)] {
        item.set_options(INSTRUMENTS.map(|text| (text.to_owned(), text == key)));
        assert_eq!(found(Sign::SharedMistake, &runs, &Bank::of_items([&item])).len(), suspects);
    }
}
