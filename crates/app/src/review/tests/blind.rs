use clipwright_core::{
    item::Item,
    review::{Rubric, Stage},
};

use super::*;
use crate::exchange::import::{ImportOptions, load};

#[test]
fn undo_reopens_no_blind_stage_and_a_later_score_is_a_second_opinion() {
    let (_workshop, [lead, ann, _], ids) = team(1, 0);
    rate(&ann, ids[0], 2, &[]);
    while ann.undo().unwrap().label.is_some() {}
    let undone = sheet(&ann, ids[0]);
    assert_eq!((undone.stage, undone.state, undone.scores.len()), (None, RatingState::Given, 4));

    rate(&ann, ids[0], 5, &[]);
    let lead = lead.snapshot().unwrap();
    let review = lead.item_review(ids[0]).unwrap().unwrap();
    let (first, second) = (&review.ratings[0].scores, review.ratings[0].second_opinion.as_ref().unwrap());
    assert_eq!((first[0].value, second.scores[0].value, review.row.has_passed), (2, 5, false));
    assert_eq!(lead.agreement(None, None).unwrap().report.means[0].mean, 2.0);
}

#[test]
fn a_stage_that_needs_missing_media_cannot_be_answered_and_no_figure_tells_the_first_answer() {
    let (workshop, [lead, ann, _], _) = team(0, 0);
    std::fs::write(workshop.path("b.csv"), "question,A,B,answer,media\nWhy?,a,b,A,gone.png\n").unwrap();
    let options = ImportOptions::default();
    lead.import(load(&workshop.path("b.csv"), &options, &()).unwrap(), &options, &()).unwrap();
    let item = item_ids(&lead)[0];
    let answer = |stage| ann.rate(ALL, item, &sheet(&ann, item).version, RatingStep::Answer(stage, vec![]));
    answer(Stage::Text).unwrap();
    assert!(answer(Stage::Full).unwrap_err().to_string().contains("not on this computer"));
    assert_eq!(sheet(&ann, item).keys, None);
    assert!(ann.snapshot().unwrap().blind_answers().is_empty());
}

#[test]
fn nobody_is_given_their_own_items() {
    let (workshop, [lead, ann, _], _) = team(0, 0);
    ann.import(workshop.sheet(0..4), &ImportOptions::default(), &()).unwrap();
    assert!(draw_for(&lead, 9, &["ann", "Bo"]).unwrap_err().to_string().contains("their own items"));
    draw_for(&lead, 9, &["ann", "Bo", "Cy"]).unwrap();
    let people = lead.snapshot().unwrap().people().unwrap();
    assert_eq!(
        Vec::from_iter(people.iter().map(|one| (&*one.name, one.assigned))),
        [("Ann", 0), ("Bo", 4), ("Cy", 4)]
    );

    let imported = ann.snapshot().unwrap().items()[0].clone();
    let written = Item { id: ItemId::random(), origin: None, ..imported };
    ann.edit("Write", |_, edit| Ok(edit.put(&written)?)).unwrap();
    let to_rate = |person: &Project| person.snapshot().unwrap().queue_place(Some(ALL), None).unwrap().total;
    assert_eq!([to_rate(&ann), to_rate(&lead)], [4, 5]);
}

#[test]
fn people_who_take_turns_are_as_many_raters_and_a_new_name_is_the_same_one() {
    let (workshop, [lead, ..], ids) = team(1, 0);
    let desk = Project::open(&lead.path(), &workshop.profile(), None).unwrap();
    draw(&lead, 1);
    for file in [desk, hand_out(&workshop, &lead, "Ann")] {
        for (name, is_same_person, is_blind) in
            [("Di", false, true), ("Ed", false, true), ("Edward", true, false), ("di", false, false)]
        {
            file.set_own_name(name, is_same_person).unwrap();
            assert_eq!(sheet(&file, ids[0]).stage.is_some(), is_blind, "{name}");
            rate(&file, ids[0], 4, &[]);
        }
        assert_eq!(file.snapshot().unwrap().agreement(None, None).unwrap().report.overall.raters, 2);
        let reopened = Project::open(&file.path(), &workshop.profile(), None).unwrap();
        assert_eq!(reopened.author(), file.author());
    }
}

#[test]
fn a_packet_hides_even_the_items_that_are_not_assigned() {
    let (workshop, [lead, ..], ids) = team(1, 0);
    lead.save_rubric(&Rubric::standard()).unwrap();
    let packet = hand_out(&workshop, &lead, "Ann").snapshot().unwrap();
    assert_eq!(packet.author().name, "Ann");
    assert!(packet.item_review(ids[0]).unwrap().unwrap().item.is_none());
}
