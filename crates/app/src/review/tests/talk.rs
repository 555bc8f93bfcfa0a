use clipwright_core::review::SuggestionState;

use super::*;
use crate::{project::workshop::stems, review::NewSuggestion};

fn news(person: &Project) -> Vec<usize> {
    person
        .snapshot()
        .unwrap()
        .outcome_rows(OutcomeFilter::Inbox)
        .unwrap()
        .iter()
        .map(|row| row.news)
        .collect()
}

#[test]
fn a_thread_travels_both_ways_and_is_news_until_it_is_read() {
    let (workshop, [lead, ..], ids) = team(2, 0);
    let author = Project::open(&lead.path(), &workshop.profile(), None).unwrap();
    draw(&lead, 2);
    let ann = hand_out(&workshop, &lead, "Ann");
    rate(&ann, ids[0], 4, &[]);
    comment(&ann, ids[0], "Which light?");
    assert_eq!(news(&ann), [0; 0]);
    lead.merge(&[ann.path()], false).unwrap();
    assert_eq!((news(&author), news(&lead)), (vec![1], vec![]));

    let thread = author.snapshot().unwrap().item_review(ids[0]).unwrap().unwrap().threads[0].first.id;
    let reply = NewComment {
        item: ids[0],
        reply_to: Some(thread),
        text: "The lamp.".into(),
        ..NewComment::default()
    };
    author.add_comment(reply).unwrap();
    assert_eq!(news(&author), [0], "it is read, and still open");
    author.resolve_comment(thread, true).unwrap();
    assert_eq!(news(&author), [0; 0]);
    assert!(hand_out(&workshop, &lead, "Bo").snapshot().unwrap().review().comments.all().next().is_none());

    let ann = hand_out(&workshop, &lead, "Ann");
    assert_eq!(news(&ann), [2]);
    assert_eq!(sheet(&ann, ids[0]).threads[0].replies[0].text, "The lamp.");
    ann.mark_read(ids[0]).unwrap();
    ann.resolve_comment(thread, false).unwrap();
    assert_eq!(lead.merge(&[ann.path()], false).unwrap().conflicts, 0);
    assert_eq!((news(&author), news(&hand_out(&workshop, &lead, "Ann"))), (vec![0], vec![]));
}

#[test]
fn a_suggestion_changes_nothing_until_it_is_accepted() {
    let (workshop, [lead, ..], ids) = team(2, 0);
    let ann = hand_out(&workshop, &lead, "Ann");
    let options =
        sheet(&ann, ids[0]).options.into_iter().map(|(id, text)| (id, text.clone(), text == "b")).collect();
    ann.suggest(NewSuggestion { item: ids[0], stem: "Why 0?".into(), options, reason: "It is b.".into() })
        .unwrap();
    reword(&ann, ids[1], "Edited in the packet?");

    let preview = lead.merge(&[ann.path()], true).unwrap();
    let lines = preview.work[0].lines.iter().map(|line| [line.about, &line.before, &line.after]);
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [["Key", "a", "b"], ["Question", "Why 1?", "Edited in the packet?"]]
    );
    assert_eq!(lead.merge(&[ann.path()], false).unwrap().suggestions, 2);
    let key = || lead.snapshot().unwrap().item(ids[0]).unwrap().key_letters();
    assert_eq!((key(), &*stems(&lead)[1]), (vec!['A'], "Why 1?"));
    lead.undo().unwrap();
    assert!(lead.snapshot().unwrap().open_suggestions().unwrap().is_empty());
    lead.merge(&[ann.path()], false).unwrap();

    let open = lead.snapshot().unwrap().open_suggestions().unwrap();
    reword(&lead, ids[0], "Meanwhile?");
    lead.decide_suggestion(open[0].id, true).unwrap();
    lead.decide_suggestion(open[1].id, false).unwrap();
    assert_eq!((key(), stems(&lead)), (vec!['B'], vec!["Meanwhile?".into(), "Why 1?".into()]));
    assert!(lead.merge(&[ann.path()], false).unwrap().summary.starts_with("There is nothing new"));
    assert_eq!(lead.snapshot().unwrap().review().suggestions.of(ids[1])[0].state, SuggestionState::Declined);
    assert_eq!(lead.check().unwrap(), []);
}

#[test]
fn edits_in_a_packet_stay_suggestions_of_whoever_made_them_in_any_merge() {
    let (workshop, [lead, ..], ids) = team(1, 0);
    let packet = hand_out(&workshop, &lead, "Ann");
    reword(&packet, ids[0], "Hers?");
    let blank = Project::create(&workshop.path("blank"), &workshop.profile(), None).unwrap();
    blank.merge(&[packet.path(), lead.path()], false).unwrap();
    assert_eq!(stems(&blank), ["Why 0?"]);

    lead.merge(&[packet.path()], false).unwrap();
    lead.decide_suggestion(lead.snapshot().unwrap().open_suggestions().unwrap()[0].id, true).unwrap();
    reword(&packet, ids[0], "Why 0?");
    packet.set_own_name("Bo", false).unwrap();
    reword(&packet, ids[0], "His?");
    assert_eq!(lead.merge(&[packet.path()], false).unwrap().conflicts, 0);
    let open = lead.snapshot().unwrap().open_suggestions().unwrap();
    assert_eq!((&*stems(&lead)[0], open.len(), &*open[0].author), ("Hers?", 1, "Bo"));
}
