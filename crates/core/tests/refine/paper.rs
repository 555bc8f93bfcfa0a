use std::collections::HashSet;

use clipwright_core::{
    item::{Item, MAX_OPTIONS},
    refine::{Outcome, Policy},
};
use clipwright_testing::seeded;
use proptest::{prelude::*, sample::subsequence};

use crate::fixtures::{SUBCLASSES, item, taxonomy};

fn refine(item: &Item) -> Outcome {
    Policy::Paper.refine(item, &taxonomy(), 1)
}

fn changed(item: &Item) -> Item {
    match refine(item) {
        Outcome::Change(mut questions) if questions.len() == 1 => questions.remove(0),
        other => panic!("expected a change, got {other:?}"),
    }
}

fn texts(item: &Item) -> Vec<&str> {
    let mut texts: Vec<_> = item.options.iter().map(|option| option.text.as_str()).collect();
    texts.sort();
    texts
}

#[test]
fn the_keys_subclass_replaces_mixed_options() {
    let before = item(&["side ", "Hard", "Silhouette"]);
    let after = changed(&before);
    assert_eq!(texts(&after), ["Back", "Front", "Side"]);
    assert_eq!(after.keys().map(|key| key.id).collect::<Vec<_>>(), [before.options[0].id]);
    assert_eq!(after.stem, before.stem);
}

#[test]
fn a_lone_term_becomes_a_yes_no_question() {
    let after = changed(&item(&["Silhouette", "Hard"]));
    assert_eq!(after.stem, "Is the light of this shot Silhouette?");
    assert_eq!(texts(&after), ["no", "yes"]);
    assert_eq!(after.keys().next().unwrap().text, "yes");
}

#[test]
fn what_the_labels_cannot_decide_goes_to_an_expert() {
    for options in [["Hard, Side", "Soft"], ["Moody", "Soft"]] {
        assert!(matches!(refine(&item(&options)), Outcome::NeedsExpert(_)), "{options:?}");
    }
    let mut several = item(&["Hard", "Side", "Soft"]);
    several.multi_select = true;
    several.options[1].key = true;
    assert!(matches!(refine(&several), Outcome::NeedsExpert(_)));
}

#[test]
fn other_questions_and_drafts_are_kept() {
    assert_eq!(refine(&item(&["To hide her face", "To show the time"])), Outcome::Keep);
    assert_eq!(refine(&item(&["Hard", ""])), Outcome::Keep);
    assert_eq!(refine(&Item { category: "lens".into(), ..item(&["Hard", "Side"]) }), Outcome::Keep);
}

#[test]
fn an_option_retyped_after_a_refinement_does_not_share_its_id() {
    let mut once = changed(&item(&["Side", "Hard"]));
    once.options.iter_mut().find(|option| option.text == "Back").unwrap().text = "Front".into();
    once.refined = false;
    let twice = changed(&once);
    assert_eq!(twice.options.iter().map(|option| option.id).collect::<HashSet<_>>().len(), 3);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_answer_survives_and_the_options_share_a_subclass(
        options in subsequence(SUBCLASSES.iter().flat_map(|(_, terms)| terms.iter().copied()).collect::<Vec<_>>(), 2..6).prop_shuffle(),
        seed: u32,
    ) {
        let (before, taxonomy) = (item(&options), taxonomy());
        let outcome = Policy::Paper.refine(&before, &taxonomy, seed);
        prop_assert_eq!(&outcome, &Policy::Paper.refine(&before, &taxonomy, seed));
        let Outcome::Change(after) = outcome else { return Err(TestCaseError::fail("not changed")) };
        prop_assert_eq!(after.len(), 1);
        let after = after[0].clone();
        let keys: Vec<_> = after.keys().map(|key| key.text.as_str()).collect();
        prop_assert_eq!(keys, [if options[0] == "Silhouette" { "yes" } else { options[0] }]);
        prop_assert!(after.options.len() <= MAX_OPTIONS && !after.is_draft() && !taxonomy.mixes_dimensions(&after));
        prop_assert_eq!(Policy::Paper.refine(&after, &taxonomy, seed ^ 1), Outcome::Keep);
    }
}
