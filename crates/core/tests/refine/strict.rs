use std::collections::HashSet;

use clipwright_core::{
    item::{Item, Waiver},
    refine::{FillError, Outcome, Plan, Policy, fill_distractors, key_decisions},
    taxonomy::yes_no_key,
};
use clipwright_testing::seeded;
use proptest::{collection::vec, prelude::*, sample::subsequence};

use crate::fixtures::{STOCK, SUBCLASSES, applied, item, marked, numbered, taxonomy, term};

fn questions(options: &[&str]) -> Vec<Item> {
    match Policy::Strict.refine(&item(options), &taxonomy(), 1) {
        Outcome::Change(questions) => questions,
        other => panic!("expected a change, got {other:?}"),
    }
}

fn plan(policy: Policy, items: &[Item], seed: u32) -> Plan {
    policy.plan(&items.iter().collect::<Vec<_>>(), &taxonomy(), seed)
}

#[test]
fn a_compound_key_becomes_one_question_for_each_dimension() {
    let split = questions(&["Silhouette, Harsh and Side.", "Soft, Back"]);
    let stems: Vec<_> = split.iter().map(|question| question.stem.as_str()).collect();
    assert_eq!(
        stems,
        ["How is it lit?", "How is it lit?", "Does “Silhouette” describe the light of this shot?"]
    );
    // A silhouette may well be backlit, so "Back" is not safely wrong.
    assert_eq!(
        split.iter().map(marked).collect::<Vec<_>>(),
        [["*Side", "Front"], ["*Hard", "Soft"], ["*yes", "no"]]
    );
    assert_eq!(split.iter().map(Item::public_id).collect::<Vec<_>>(), ["0", "0-quality", "0-silhouette"]);
    assert!(split.iter().all(|question| question.is_held_back() && question.source == split[0].source));
}

#[test]
fn no_distractor_overlaps_the_key() {
    assert_eq!(marked(&questions(&["Mixed", "Firelight"])[0]), ["*Mixed", "Daylight", "Moonlight"]);
    assert_eq!(questions(&["Haze", "Flare"])[0].stem, "Does “Haze” describe the light of this shot?");
    assert_eq!(marked(&questions(&["Daylight, Sunny", "Hard"])[1]), ["*Sunny", "Overcast"]);
    assert_eq!(marked(&questions(&["Hard, Hard", "Soft, Hard"])[0]), ["*Hard", "Soft"]);
}

#[test]
fn only_what_the_labels_cannot_decide_goes_to_the_expert() {
    for (key, reason) in [
        ("Front, Back", "direction is exclusive"),
        ("Sunny, Moonlight", "“Daylight”"),
        ("Hard, Moody", "“Moody”"),
    ] {
        let outcome = Policy::Strict.refine(&item(&[key, "Soft"]), &taxonomy(), 1);
        assert!(
            matches!(&outcome, Outcome::NeedsExpert(said) if said.contains(reason)),
            "{key}: {outcome:?}"
        );
    }
    assert_eq!(
        Policy::Strict.refine(&item(&["To hide her", "To warn us", "Back"]), &taxonomy(), 1),
        Outcome::Keep
    );
}

#[test]
fn an_expert_can_keep_one_rival_or_mend_what_is_not_a_term() {
    let decisions = |key| {
        let keys = |questions: &[Item]| {
            questions.iter().flat_map(Item::keys).map(|key| key.text.clone()).collect::<Vec<_>>()
        };
        let found = key_decisions(&item(&[key, "Soft"]), &taxonomy()).into_iter();
        found
            .map(|(words, questions)| format!("{words}: {}", keys(&questions).join(" + ")))
            .collect::<Vec<_>>()
    };
    assert_eq!(decisions("Front, Back, Hard"), ["Only “Front”: Front + Hard", "Only “Back”: Back + Hard"]);
    assert_eq!(decisions("Hard, Bakc"), ["Read it as “Back”: Back + Hard", "Drop “Bakc”: Hard"]);
    assert_eq!(decisions("HardSide"), ["Read it as “Hard” and “Side”: Side + Hard"]);
}

#[test]
fn the_key_of_a_negative_question_is_not_taken_for_a_label() {
    let item = numbered(0, "Which is not used here?", &["Hard", "Side", "Silhouette"]);
    assert_eq!(Policy::Strict.refine(&item, &taxonomy(), 1), Outcome::Keep);
}

#[test]
fn a_waiver_keeps_every_policy_away() {
    let waivers = vec![Waiver { rule: "mixed-dimensions".into(), reason: "On purpose".into() }];
    for policy in [Policy::Paper, Policy::Strict] {
        assert_eq!(
            policy.refine(&Item { waivers: waivers.clone(), ..item(&["Hard", "Side"]) }, &taxonomy(), 1),
            Outcome::Keep
        );
    }
}

#[test]
fn a_no_question_is_proposed_where_the_term_was_passed_over_and_never_where_it_may_be_true() {
    let rows = [["Silhouette", "Hard"], ["Back", "Silhouette"], ["Soft", "Hard"], ["Front", "Silhouette"]];
    let mut items: Vec<_> =
        rows.iter().zip(0..).map(|(options, number)| numbered(number, "How?", options)).collect();
    let proposed = |items: &[Item]| plan(Policy::Strict, items, 1).proposals;
    let [proposal] = &proposed(&items)[..] else { panic!("one yes takes one no") };
    assert_eq!(
        (proposal.source, yes_no_key(proposal), proposal.is_askable()),
        (items[3].source, Some(false), false)
    );

    items[3].declined.push(term(&taxonomy(), "Silhouette").id);
    assert_eq!(proposed(&items)[0].source, items[2].source);
    items.remove(2);
    assert_eq!(proposed(&items), []);
}

#[test]
fn keys_are_spread_over_the_letters_but_options_that_point_at_others_stay_put() {
    let mut items: Vec<_> =
        (0..40).map(|number| numbered(number, "Why?", &["Right", "Wrong", "Worse", "Worst"])).collect();
    items.push(numbered(40, "Why?", &["Right", "Wrong", "Worse", "None of the above"]));
    let after = applied(&items, &plan(Policy::Strict, &items, 1));
    let keys_at = |letter| after.iter().filter(|item| item.key_letters() == [letter]).count();
    assert_eq!(['A', 'B', 'C', 'D'].map(keys_at), [11, 10, 10, 10]);
    assert_eq!(after[40], items[40]);
    assert_eq!(
        applied(&items[..3], &plan(Policy::Strict, &items[..3], 1)),
        items[..3],
        "three in a row is luck"
    );
}

#[test]
fn one_typed_term_fills_the_item() {
    let mut typed = Item { category: String::new(), ..item(&["", "side", ""]) };
    typed.options[0].key = false;
    let filled = fill_distractors(&typed, &taxonomy()).unwrap();
    assert_eq!(
        (filled.category.as_str(), marked(&filled)),
        ("light", vec!["*Side".into(), "Back".into(), "Front".into()])
    );
    let gels = fill_distractors(&item(&["G0", "G9", "G8", "G7"]), &taxonomy()).unwrap();
    assert!(
        gels.options.len() == 8
            && ["G7", "G8", "G9"].iter().all(|typed| marked(&gels).contains(&typed.to_string()))
    );
    let waiting = fill_distractors(&questions(&["Side, Silhouette", "Hard"])[0], &taxonomy()).unwrap();
    assert!(waiting.is_held_back() && marked(&waiting) == ["*Side", "Front"]);
    assert!(matches!(fill_distractors(&item(&["Silhouette"]), &taxonomy()), Err(FillError::NoRival(..))));
    assert_eq!(fill_distractors(&item(&["Moody", "Soft"]), &taxonomy()), Err(FillError::NoTerm));
}

pub fn project() -> impl Strategy<Value = Vec<Item>> {
    let mut words: Vec<_> = SUBCLASSES.iter().flat_map(|(_, terms)| terms.iter().copied().take(4)).collect();
    words.extend(["Harsh", "Moody"]);
    let option = prop_oneof![3 => subsequence(words.clone(), 1), 1 => subsequence(words, 2..4)]
        .prop_map(|parts| parts.join(", "));
    vec(vec((option, prop::bool::weighted(0.15)), 2..6), 1..40).prop_map(|rows| {
        let item = |(number, options): (usize, Vec<(String, bool)>)| {
            let texts: Vec<_> =
                options.into_iter().map(|(text, key)| if key { format!("*{text}") } else { text }).collect();
            numbered(
                number,
                if number % 5 == 4 { "How is her face lit?" } else { STOCK },
                &texts.iter().map(String::as_str).collect::<Vec<_>>(),
            )
        };
        rows.into_iter().enumerate().map(item).collect()
    })
}

/// What an item's keys assert, worked out from its text alone.
fn asserted(item: &Item) -> HashSet<String> {
    let taxonomy = taxonomy();
    let others = item.also_true.iter().map(|&id| taxonomy.term_by_id(id).unwrap().name.clone());
    let asked = item.stem.strip_prefix("Is the light of this shot ").or(item.stem.strip_prefix("Does “"));
    if let Some(term) = asked.and_then(|rest| rest.split(['?', '”']).next()) {
        assert_eq!(marked(item), ["*yes", "no"], "no label entails a no");
        return others.chain([term.to_owned()]).collect();
    }
    item.keys()
        .flat_map(|key| key.text.split(", "))
        .map(|part| part.replace("Harsh", "Hard"))
        .chain(others)
        .collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_policy_loses_a_key_or_makes_a_key_of_a_distractor(items in project(), seed: u32, strict: bool) {
        let plan = plan(if strict { Policy::Strict } else { Policy::Paper }, &items, seed);
        for (before, outcome) in items.iter().zip(&plan.outcomes) {
            let Outcome::Change(questions) = outcome else { continue };
            prop_assert_eq!(questions.iter().flat_map(asserted).collect::<HashSet<_>>(), asserted(before));
            prop_assert!(questions[0].id == before.id && questions.iter().all(Item::is_finished));
        }
        prop_assert!(plan.proposals.iter().all(|proposal| !proposal.is_askable()));
    }

    #[test]
    fn strict_offers_nothing_that_the_labels_could_make_true(items in project(), seed: u32) {
        let related = [("Sunny", "Daylight"), ("Overcast", "Daylight"), ("Mixed", "Firelight"), ("Silhouette", "Back"), ("Haze", "Flare")];
        for (before, outcome) in items.iter().zip(plan(Policy::Strict, &items, seed).outcomes) {
            let Outcome::Change(questions) = outcome else { continue };
            if !questions[0].refined {
                continue;
            }
            for wrong in questions.iter().flat_map(|question| &question.options).filter(|option| !option.key) {
                let mut labels = asserted(before);
                if labels.contains("Sunny") || labels.contains("Overcast") {
                    prop_assert_ne!(&wrong.text, "Daylight");
                    labels.remove("Daylight");
                }
                for label in labels {
                    let (label, wrong) = (label.as_str(), wrong.text.as_str());
                    prop_assert!(label != wrong && !related.contains(&(label, wrong)) && !related.contains(&(wrong, label)));
                }
            }
        }
    }

    #[test]
    fn a_second_run_changes_nothing(items in project(), seed: u32, strict: bool) {
        let policy = if strict { Policy::Strict } else { Policy::Paper };
        let once = applied(&items, &plan(policy, &items, seed));
        prop_assert_eq!(once.iter().map(|item| item.id).collect::<HashSet<_>>().len(), once.len());
        prop_assert_eq!(applied(&once, &plan(policy, &once, seed ^ 1)), once);
    }
}
