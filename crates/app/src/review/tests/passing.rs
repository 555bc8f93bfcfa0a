use super::*;
use crate::{items::ItemQuery, quality::Purpose};

fn blocks(lead: &Project) -> Vec<(String, &'static str)> {
    let ready = lead.snapshot().unwrap().ready(Purpose::ANY);
    ready.blocked.into_iter().map(|line| (line.item, line.code.name())).collect()
}

#[test]
fn only_what_meets_the_rule_is_accepted_at_once_and_readiness_follows_the_rule() {
    let (_workshop, [lead, ann, bo], ids) = team(4, 0);
    draw(&lead, 4);
    let wrong = sheet(&ann, ids[2]);
    let answer = RatingStep::Answer(wrong.stage.unwrap(), vec![wrong.options[1].0]);
    ann.rate(ALL, ids[2], &wrong.version, answer).unwrap();
    for (&item, score) in ids.iter().zip([3, 2, 5, 5]) {
        rate(&ann, item, score, &[]);
    }
    ids[..3].iter().for_each(|&item| rate(&bo, item, 5, &[]));
    let reasons = |item| lead.snapshot().unwrap().item_review(item).unwrap().unwrap().row.reasons;
    assert_eq!(reasons(ids[2]), ["1 of 2 got it wrong with everything in view."]);
    assert_eq!(reasons(ids[3]), ["It waits for Bo."]);
    assert_eq!(lead.accept_passed_items().unwrap(), 1);

    lead.set_status(&ids, Status::Accepted).unwrap();
    assert_eq!(blocks(&lead), [("1".into(), "failed-review"), ("2".into(), "failed-review")]);
    lead.accept_anyway(ids[2], "It is meant to be hard.").unwrap();
    let mut lenient = Rubric::standard();
    lenient.pass.least_score = 2;
    lead.save_rubric(&lenient).unwrap();
    assert_eq!(blocks(&lead), []);

    reword(&lead, ids[2], "How?");
    draw(&lead, 0);
    lead.set_status(&ids, Status::Accepted).unwrap();
    assert_eq!(blocks(&lead), [("2".into(), "failed-review")], "the reason was about the earlier version");
}

#[test]
fn the_overview_names_the_next_step_and_each_figure_opens_its_items() {
    let (_workshop, [lead, ann, bo], ids) = team(3, 0);
    let next = || lead.snapshot().unwrap().overview().unwrap().next.title;
    assert_eq!(next(), "Export 3 items");
    draw(&lead, 3);
    ids.iter().for_each(|&item| rate(&ann, item, 4, &[]));
    assert_eq!(next(), "Collect the ratings of Bo");
    rate(&bo, ids[0], 4, &[]);
    rate(&bo, ids[1], 1, &[]);
    assert_eq!(next(), "Accept 1 item that passed");
    lead.accept_passed_items().unwrap();
    assert_eq!(next(), "Decide on 1 item that did not pass");

    let snapshot = lead.snapshot().unwrap();
    let opened =
        |among| snapshot.item_ids(&ItemQuery { among: Some((among, String::new())), ..ItemQuery::default() });
    let overview = snapshot.overview().unwrap();
    for person in overview.people {
        let figures = [Among::WrittenBy, Among::ToMendBy, Among::ToRateBy]
            .map(|among| opened(among(person.name.clone())).len());
        assert_eq!(figures, [person.written, person.came_back, person.waiting]);
    }
    assert_eq!(opened(Among::ToRateBy("bo".into())), [ids[2]]);
    assert_eq!(
        (opened(Among::BlockedBy("not-accepted".into())), overview.blocks[0].items),
        (ids[1..].to_vec(), 2)
    );

    lead.set_status(&ids[1..], Status::Rejected).unwrap();
    lead.set_target("Light", 5).unwrap();
    assert_eq!(next(), "Write 4 more items for “light”");
}
