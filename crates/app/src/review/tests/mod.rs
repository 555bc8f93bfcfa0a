mod blind;
mod passing;
mod rounds;
mod talk;

use clipwright_core::{
    id::ItemId,
    review::{RatingState, Rubric, Score, Status, Verdict},
};

use super::{Among, NewComment, OutcomeFilter, QueueScope, RatingStep, ReviewSheet, RoundRequest};
use crate::{
    Project,
    project::workshop::{Workshop, item_ids, reword},
    team::PacketRequest,
};

const ALL: QueueScope = QueueScope::All;

/// A lead, and Ann and Bo, at one file with this many items in one category.
fn team(items: usize, calibration: u32) -> (Workshop, [Project; 3], Vec<ItemId>) {
    let workshop = Workshop::with_items(items);
    let people = ["Lead", "Ann", "Bo"].map(|name| workshop.open_as(name));
    people[0].save_rubric(&Rubric { calibration, ..Rubric::standard() }).unwrap();
    let ids = item_ids(&people[0]);
    (workshop, people, ids)
}

fn sheet(person: &Project, item: ItemId) -> ReviewSheet {
    person.snapshot().unwrap().review_sheet(ALL, item).unwrap().unwrap()
}

/// Answers A, gives every scale this score, and sets the tags at these places of the rubric.
fn rate(person: &Project, item: ItemId, score: u8, tags: &[usize]) {
    let (ReviewSheet { version, stage, options, .. }, rubric) = (sheet(person, item), Rubric::standard());
    let answer = stage.map(|stage| RatingStep::Answer(stage, vec![options[0].0]));
    let scores = rubric.dimensions.iter().map(|dimension| RatingStep::Score(dimension.id, score));
    let tags = tags.iter().map(|&at| RatingStep::ToggleTag(rubric.tags[at].id));
    for step in answer.into_iter().chain(scores).chain(tags).chain([RatingStep::Finish]) {
        person.rate(ALL, item, &version, step).unwrap();
    }
}

fn draw(lead: &Project, each: usize) -> String {
    draw_for(lead, each, &["Ann", "Bo"]).unwrap()
}

fn draw_for(lead: &Project, each: usize, raters: &[&str]) -> crate::Result<String> {
    let raters = raters.iter().map(|&name| name.into()).collect();
    lead.draw_round(&RoundRequest { each, seed: 1, raters, ..RoundRequest::default() })
}

fn comment(person: &Project, item: ItemId, text: &str) {
    person.add_comment(NewComment { item, text: text.into(), ..NewComment::default() }).unwrap();
}

/// Opened on the lead's computer, where nothing but the packet says whose it is.
fn hand_out(workshop: &Workshop, lead: &Project, name: &str) -> Project {
    let request = PacketRequest { name: name.into(), ..PacketRequest::default() };
    let folder = lead.packet_folder(&workshop.path(""), name);
    let made = lead.plan_packet(&request, &folder).unwrap().finish(&()).unwrap();
    Project::open(&made.project, &workshop.profile(), None).unwrap()
}

#[test]
fn the_key_and_others_ratings_stay_hidden_until_their_time() {
    let (workshop, [lead, ann, bo], ids) = team(1, 0);
    draw(&lead, 1);
    rate(&ann, ids[0], 2, &[0]);
    comment(&ann, ids[0], "The key is B.");

    let blind = sheet(&bo, ids[0]);
    assert!(blind.keys.is_none() && blind.others.is_empty() && blind.threads.is_empty());
    assert!(bo.rate(ALL, ids[0], &blind.version, RatingStep::Finish).is_err());
    let hidden = bo.snapshot().unwrap().item_review(ids[0]).unwrap().unwrap();
    assert!(hidden.item.is_none() && hidden.ratings.is_empty() && hidden.row.verdict.is_none());
    assert_eq!(
        lead.snapshot().unwrap().item_review(ids[0]).unwrap().unwrap().row.verdict,
        Some(Verdict::Replace)
    );
    for (name, ratings) in [("Bo", 0), ("Ann", 1)] {
        let packet = hand_out(&workshop, &lead, name);
        let listed = packet.snapshot().unwrap().outcomes(OutcomeFilter::Undecided, 1).unwrap();
        assert_eq!(listed.rows[0].ratings, ratings);
    }

    rate(&bo, ids[0], 4, &[]);
    let given = sheet(&bo, ids[0]);
    assert_eq!((&*given.others[0].name, given.threads.len(), given.answers[0].1), ("Ann", 1, Some(true)));
}

#[test]
fn an_edit_makes_ratings_stale_and_takes_back_an_acceptance() {
    let (_workshop, [lead, ann, _], ids) = team(1, 0);
    rate(&ann, ids[0], 5, &[]);
    assert_eq!(lead.accept_passed_items().unwrap(), 1);
    reword(&lead, ids[0], "How?");

    assert_eq!(lead.snapshot().unwrap().outcomes(OutcomeFilter::Undecided, 1).unwrap().rows[0].ratings, 0);
    assert_eq!(lead.snapshot().unwrap().agreement(None, None).unwrap().report.overall.items, 0);
    let again = sheet(&ann, ids[0]);
    assert_eq!((&*again.changes[0].before, &*again.changes[0].after), ("Why 0?", "How?"));
    assert_eq!((again.stage, again.state, again.scores.len()), (None, RatingState::Open, 4));

    lead.undo().unwrap();
    assert_eq!(lead.snapshot().unwrap().item(ids[0]).unwrap().clone().status(), Status::Accepted);
    assert_eq!(sheet(&ann, ids[0]).state, RatingState::Given);
    assert!(ann.rate(ALL, ids[0], &again.version, RatingStep::Finish).is_err());
}

#[test]
fn calibration_starts_with_the_leads_example_and_does_not_count() {
    let (_workshop, [lead, ann, _], ids) = team(5, 3);
    let reference = vec![Score { id: Rubric::standard().dimensions[0].id, value: 1 }];
    lead.settle_scores(ids[4], reference.clone(), true).unwrap();

    let (mut met, mut next) = (Vec::new(), ann.snapshot().unwrap().queue_place(None, None).unwrap().item);
    while let Some(item) = next {
        assert_eq!(sheet(&ann, item).reference, []);
        met.push((ids.iter().position(|&id| id == item).unwrap(), sheet(&ann, item).calibration.is_some()));
        rate(&ann, item, 3, &[]);
        next = ann.snapshot().unwrap().queue_place(None, Some(item)).unwrap().next_waiting;
    }
    assert_eq!(met, [(4, true), (0, true), (1, true), (2, false), (3, false), (0, false), (1, false)]);
    assert_eq!(sheet(&ann, ids[4]).reference, reference);
    assert_eq!(lead.snapshot().unwrap().agreement(None, None).unwrap().report.by_dimension[0].1.items, 4);
}

#[test]
fn a_category_is_done_after_three_rounds_with_no_new_failure() {
    let (_workshop, [lead, ann, bo], _) = team(6, 0);
    let mut quiet = Vec::new();
    for tags in [&[3][..], &[5], &[3], &[], &[3, 5]] {
        draw(&lead, 1);
        let item =
            ann.snapshot().unwrap().queue_place(Some(QueueScope::Assigned), None).unwrap().item.unwrap();
        rate(&ann, item, 3, tags);
        rate(&bo, item, 3, &[]);
        let category = lead.snapshot().unwrap().rounds().unwrap().categories.remove(0);
        quiet.push((category.quiet, category.done));
    }
    assert_eq!(quiet, [(0, false), (0, false), (1, false), (2, false), (3, true)]);
}

#[test]
fn two_peoples_first_edits_to_the_rubric_both_survive() {
    let workshops = [0, 0].map(Workshop::with_items);
    let [mine, theirs] = workshops.each_ref().map(|workshop| workshop.open_as("Ann"));
    let mut renamed = Rubric::standard();
    renamed.tags[0].name = "Bad key".into();
    mine.save_rubric(&Rubric { calibration: 0, ..Rubric::standard() }).unwrap();
    theirs.save_rubric(&renamed).unwrap();
    assert_eq!(mine.merge(&[theirs.path()], false).unwrap().conflicts, 0);
    assert_eq!(mine.snapshot().unwrap().rubric(), Rubric { calibration: 0, ..renamed });
}
