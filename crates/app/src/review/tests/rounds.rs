use super::*;

/// For each round, how many of its items wait for no more ratings, and how many it has.
fn progress(lead: &Project) -> Vec<(usize, usize)> {
    let rounds = lead.snapshot().unwrap().rounds().unwrap().categories.remove(0).rounds;
    rounds.iter().map(|round| (round.rated, round.items)).collect()
}

fn assigned(person: &Project) -> ItemId {
    person.snapshot().unwrap().queue_place(Some(QueueScope::Assigned), None).unwrap().item.unwrap()
}

#[test]
fn a_mended_item_comes_back_even_if_it_was_rejected() {
    let (workshop, [lead, ann, bo], _) = team(30, 0);
    draw(&lead, 1);
    let item = assigned(&ann);
    [&ann, &bo].into_iter().for_each(|rater| rate(rater, item, 1, &[0]));
    lead.set_status(&[item], Status::Rejected).unwrap();
    reword(&lead, item, "Mended?");
    let summary = draw_for(&lead, 1, &["Ann", "Bo", "Cy", "Di"]).unwrap();
    assert_eq!(summary, "Drew round 2: 2 items for 4 raters, with 1 that came back mended");
    assert_eq!(progress(&lead), [(1, 1), (0, 2)]);
    assert_eq!(assigned(&workshop.open_as("Cy")), item, "it goes to those who can still answer it blind");
}

#[test]
fn a_round_finishes_when_an_item_is_deleted_or_a_rater_drops_out() {
    let (workshop, [lead, ann, bo], ids) = team(4, 0);
    draw(&lead, 4);
    ids[1..].iter().for_each(|&item| rate(&ann, item, 4, &[]));
    rate(&bo, ids[1], 4, &[]);
    lead.edit("Delete", |_, edit| Ok(edit.remove::<clipwright_core::item::Item>(ids[0])?)).unwrap();
    assert_eq!(progress(&lead), [(2, 4)]);

    assert_eq!(lead.drop_out("bo", Some("Cy")).unwrap(), "Cy takes 2 items, and needs a new packet.");
    rate(&workshop.open_as("Cy"), ids[2], 4, &[]);
    assert_eq!(progress(&lead), [(3, 4)]);
    assert!(lead.drop_out("Cy", Some("Ann")).unwrap().starts_with("Nobody else can rate 1 item"));
    assert_eq!(progress(&lead), [(4, 4)]);
    assert!(lead.drop_out("Cy", None).is_err());
}

#[test]
fn a_round_waits_for_no_example_and_a_later_packet_repeats_no_calibration() {
    let (workshop, [lead, ann, _], ids) = team(4, 1);
    draw(&lead, 4);
    lead.settle_scores(ids[0], Vec::new(), true).unwrap();
    assert_eq!(progress(&lead), [(1, 4)]);

    lead.settle_scores(ids[0], Vec::new(), false).unwrap();
    [ids[0], ids[1]].into_iter().for_each(|item| rate(&ann, item, 4, &[]));
    lead.set_status(&ids[..2], Status::Accepted).unwrap();
    let calibration = |name| sheet(&hand_out(&workshop, &lead, name), ids[2]).calibration;
    assert_eq!([calibration("Ann"), calibration("Bo")], [None, Some((1, 1))]);
}
