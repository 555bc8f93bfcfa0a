//! Sets of questions that cannot be guessed.

use std::collections::{BTreeMap, HashSet};

use clipwright_core::{
    item::{HELD_BACK, Item, Waiver},
    refine::{Policy, waiting, without_partners},
    review::Status,
    taxonomy::{Relation, Taxonomy, TaxonomyEdit},
};
use clipwright_testing::seeded;
use proptest::{collection::vec, prelude::*};

use crate::{
    fixtures::{STOCK, applied, edited, marked, numbered, taxonomy, term},
    strict::project,
};

/// Each row is the options, the key first, with `|` between them.
fn shots(rows: &[&str]) -> Vec<Item> {
    rows.iter()
        .zip(0..)
        .map(|(row, number)| numbered(number, STOCK, &row.split('|').collect::<Vec<_>>()))
        .collect()
}

fn refined_by(taxonomy: &Taxonomy, items: &[Item]) -> Vec<Item> {
    applied(items, &Policy::Strict.plan(&items.iter().collect::<Vec<_>>(), taxonomy, 1))
}

fn refined(items: &[Item]) -> Vec<Item> {
    refined_by(&taxonomy(), items)
}

fn offered(item: &Item) -> String {
    if item.is_askable() { marked(item).join(" ") } else { "not asked".into() }
}

/// What an export would take.
fn going_out(items: &[Item]) -> Vec<&Item> {
    let askable: Vec<_> = items.iter().filter(|item| item.is_askable()).collect();
    askable
        .iter()
        .zip(without_partners(&askable))
        .filter(|(_, lacks)| !lacks)
        .map(|(item, _)| *item)
        .collect()
}

/// How far above chance a guesser gets that knows how often each option is the key of each stem and options.
fn best_lead(items: &[&Item]) -> f64 {
    let mut keys: BTreeMap<_, BTreeMap<&str, usize>> = BTreeMap::new();
    for item in items {
        let mut options: Vec<_> = item.options.iter().map(|option| &option.text).collect();
        options.sort();
        *keys
            .entry((&item.stem, options))
            .or_default()
            .entry(&item.keys().next().unwrap().text)
            .or_default() += 1;
    }
    let right: usize = keys.values().filter_map(|counts| counts.values().max()).sum();
    right as f64 - items.iter().map(|item| 1.0 / item.options.len() as f64).sum::<f64>()
}

#[test]
fn a_term_that_is_never_the_key_is_not_offered_and_the_odd_one_waits_for_a_partner() {
    let mut items = refined(&shots(&["Side|Front", "Back|Hard", "Side|Soft", "Side|Front"]));
    let mut found: Vec<_> = items.iter().map(offered).collect();
    found.sort();
    assert_eq!(found, ["*Back Side", "*Side Back", "not asked", "not asked"]);
    let [group] = &waiting(&items.iter().collect::<Vec<_>>())[..] else { panic!("they wait for one thing") };
    assert_eq!((&*group.subject, &*group.needs), ("Side", "2 more shots whose key is Back or Front"));

    let settled: Vec<_> = items.iter().filter(|item| item.is_askable()).cloned().collect();
    items.extend([numbered(8, STOCK, &["Front", "Hard"]), numbered(9, STOCK, &["Back", "Hard"])]);
    let again = refined(&items);
    assert_eq!(again.iter().filter(|item| item.is_askable() && item.options.len() == 3).count(), 3);
    assert!(settled.iter().all(|item| again.contains(item)), "a whole set stays as it is");
}

#[test]
fn four_options_are_preferred_and_among_those_the_original_ones() {
    let rows = [
        "G0|G2|G4|G6",
        "G2|G0|G4|G6",
        "G4|G0|G2|G9",
        "G6|G0|G2|G4",
        "G1|G3|G5|G7",
        "G3|G1|G5|G7",
        "G5|G1|G3|G7",
        "G7|G1|G3|G5",
    ];
    let items = refined(&shots(&rows));
    assert_eq!([offered(&items[2]), offered(&items[5])], ["*G4 G0 G2 G6", "*G3 G1 G5 G7"]);
    let letters: HashSet<_> = items[..4].iter().map(Item::key_letters).collect();
    assert_eq!(letters.len(), 4);
}

#[test]
fn a_yes_goes_out_only_with_a_confirmed_no() {
    let mut items = refined(&shots(&["Silhouette|Hard", "Front|Silhouette"]));
    assert!(going_out(&items).is_empty());
    items[2].proposal = None;
    assert!(going_out(&items).is_empty(), "the no does not go alone");
    let items = refined(&items);
    let answers: Vec<_> = going_out(&items).into_iter().map(offered).collect();
    assert_eq!(answers, ["*yes no", "*no yes"]);
}

#[test]
fn a_waiver_lets_an_item_go_alone() {
    let mut items = refined(&shots(&["Hard|Side"]));
    items[0].waivers.push(Waiver { rule: HELD_BACK.into(), reason: "It is only a demo".into() });
    assert_eq!((going_out(&items).len(), &refined(&items)), (1, &items));
}

#[test]
fn an_authors_stem_stays_and_a_shared_one_has_sets_of_its_own() {
    let face = |number| numbered(number, "How is her face lit?", &["Hard", "Side"]);
    let wall = |number| numbered(number, "How is the wall lit?", &["Soft", "Side"]);
    let few = refined(&[face(0), wall(1)]);
    assert_eq!((going_out(&few).len(), &*few[0].stem), (2, "How is her face lit?"));
    let many: Vec<_> = (0..6).map(face).chain((6..12).map(wall)).collect();
    assert!(going_out(&refined(&many)).is_empty(), "the stem would tell the key");
}

#[test]
fn links_and_scales_decide_what_is_offered_together() {
    let id = |name| term(&taxonomy(), name).id;
    let gel = term(&taxonomy(), "G0").subclass;
    let link =
        TaxonomyEdit::Relate { term: id("Silhouette"), other: id("Front"), relation: Relation::Excludes };
    let linked = edited(&[link]);
    let items = refined_by(&linked, &shots(&["Silhouette|Hard", "Front|Hard"]));
    assert_eq!(offered(&items[0]), "*Silhouette Front");
    assert!(!linked.mixes_dimensions(&items[0]));

    let scale = |close_neighbours| {
        edited(&[TaxonomyEdit::SetScale { subclass: gel, ordered: true, close_neighbours }])
    };
    let gels = shots(&["G0|Hard", "G1|Hard", "G2|Hard"]);
    assert_eq!(offered(&refined_by(&scale(false), &gels)[0]), "*G0 G1 G2");
    let apart: Vec<_> = refined_by(&scale(true), &gels).iter().map(offered).collect();
    assert_eq!(apart, ["*G0 G2", "not asked", "*G2 G0"]);
    let between = refined_by(&scale(false), &shots(&["G0, G1|G5", "G1|Hard"]));
    assert_eq!(offered(&between[0]), "not asked", "G1 is true of it too");
}

#[test]
fn importing_a_compound_key_again_does_not_double_its_questions() {
    let original = shots(&["Hard, Side|Soft", "Soft, Back|Hard"]);
    let mut items = refined(&original);
    items[0] = original[0].clone();
    let again = refined(&items);
    assert_eq!((again.len(), going_out(&again).len()), (4, 4));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn nothing_beats_chance_whatever_becomes_of_the_items(items in project(), mishaps in vec((0..3, 0..400_usize), 0..6)) {
        let lead = |items: &[Item]| {
            let mut asked = going_out(items);
            asked.retain(|item| item.refined && item.keys().count() == 1 && item.stem != "How is her face lit?");
            best_lead(&asked)
        };
        let mut items = refined(&items);
        prop_assert!(lead(&items) < 1e-9);
        prop_assert_eq!(going_out(&items).len(), items.iter().filter(|item| item.is_askable()).count());
        for (mishap, at) in mishaps {
            let at = at % items.len();
            match mishap {
                0 => items[at] = items[at].with_status(Status::Rejected),
                1 if items[at].keys().count() == 1 => {
                    items[at].options.iter_mut().enumerate().for_each(|(nth, option)| option.key = nth == 0);
                }
                _ => items[at].proposal = None,
            }
        }
        prop_assert!(lead(&items) < 1e-9);
        let items = refined(&items);
        prop_assert!(lead(&items) < 1e-9);
        prop_assert_eq!(going_out(&items).len(), items.iter().filter(|item| item.is_askable()).count());
    }
}
