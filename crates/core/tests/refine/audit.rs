use clipwright_core::{
    audit::{Audit, Guesser, audit, balanced, guessed_items},
    item::Item,
    taxonomy::Taxonomy,
};
use fastrand::Rng;

use crate::fixtures::{numbered, taxonomy};

fn audited(items: &[&Item]) -> Audit {
    audit(items, &Taxonomy::default(), 3)
}

fn leaking(items: &[&Item]) -> Vec<Guesser> {
    audited(items).overall.unwrap().guessers.iter().filter(|one| one.leaks).map(|one| one.guesser).collect()
}

/// Options that never recur and are all of one length. In the first `planted` items, `plant` marks the key.
fn benchmark(planted: usize, plant: impl Fn(&mut Item, usize)) -> Vec<Item> {
    let mut rng = Rng::with_seed(1);
    let item = |number| {
        let word = |rng: &mut Rng| (0..6).map(|_| rng.lowercase()).collect::<String>();
        let key = number % 4;
        let texts: Vec<_> = (0..4)
            .map(|at| format!("{}{} {}", if at == key { "*" } else { "" }, word(&mut rng), word(&mut rng)))
            .collect();
        let mut item = numbered(number, "Why?", &texts.iter().map(String::as_str).collect::<Vec<_>>());
        if number < planted {
            plant(&mut item, key);
        }
        item
    };
    (0..400).map(item).collect()
}

type Plant = fn(&mut Item, usize);

const PLANTS: [(Guesser, Plant); 5] = [
    (Guesser::OptionText, |item, key| {
        item.options
            .iter_mut()
            .enumerate()
            .for_each(|(at, option)| option.text = format!("same {}", (at + 4 - key) % 4))
    }),
    (Guesser::Position, |item, key| item.options.swap(key, 2)),
    (Guesser::Longest, |item, key| item.options[key].text.push('x')),
    (Guesser::StemOverlap, |item, key| item.stem = format!("Why {}?", item.options[key].text)),
    (Guesser::OddOneOut, |item, _| {
        item.options
            .iter_mut()
            .filter(|option| !option.key)
            .for_each(|option| option.text.replace_range(..6, "shared"))
    }),
];

#[test]
fn each_guesser_finds_its_own_leak_and_none_finds_one_that_is_not_there() {
    assert_eq!(leaking(&benchmark(0, |_, _| {}).iter().collect::<Vec<_>>()), []);
    for (guesser, plant) in PLANTS {
        let items = benchmark(400, plant);
        let items: Vec<_> = items.iter().collect();
        let overall = audited(&items).overall.unwrap();
        assert!(
            overall.guessers[guesser as usize].accuracy > 0.999 && overall.chance == 0.25,
            "{guesser:?}: {overall:?}"
        );
        assert_eq!(guessed_items(&items, guesser, 3).len(), 400);
    }
}

#[test]
fn balancing_removes_each_kind_of_leak_and_keeps_the_rest() {
    for (guesser, plant) in PLANTS {
        let items = benchmark(120, plant);
        let mut items: Vec<_> = items.iter().collect();
        assert!(leaking(&items).contains(&guesser));
        let result = balanced(&items, 0);
        items.retain(|item| !result.dropped.contains(&item.id));
        assert_eq!(leaking(&items), [], "{guesser:?}");
        assert!(items.len() >= 265, "{guesser:?}: kept {}", items.len());
        assert_eq!(result.left_out[0].items as usize, 400 - items.len());
    }
}

#[test]
fn a_leak_spread_over_tiny_categories_is_removed_too() {
    let mut items = benchmark(120, PLANTS[2].1);
    items.iter_mut().enumerate().for_each(|(at, item)| item.category = (at % 101).to_string());
    let mut items: Vec<_> = items.iter().collect();
    let dropped = balanced(&items, 0).dropped;
    items.retain(|item| !dropped.contains(&item.id));
    assert!(leaking(&items).is_empty() && items.len() >= 265, "kept {}", items.len());
}

#[test]
fn the_interval_is_wilsons() {
    let items: Vec<_> = (0..10)
        .map(|number| {
            numbered(number, "Why?", if number < 8 { &["long one", "b"] } else { &["a", "long one"] })
        })
        .collect();
    let longest =
        audited(&items.iter().collect::<Vec<_>>()).overall.unwrap().guessers[Guesser::Longest as usize];
    assert_eq!(
        [longest.accuracy, longest.low, longest.high].map(|rate| (rate * 1e4).round()),
        [8000.0, 4902.0, 9433.0]
    );
}

#[test]
fn it_names_the_terms_that_leak_and_those_that_need_examples() {
    let mut items: Vec<_> = (0..20).map(|number| numbered(number, "How?", &["Hard", "Soft"])).collect();
    items.extend(
        (20..25).map(|number| numbered(number, "Is the light of this shot Silhouette?", &["Yes", "No."])),
    );
    items.push(Item { proposal: Some("Unsure".into()), ..numbered(25, "Is it?", &["no", "yes"]) });
    let report = audit(&items.iter().collect::<Vec<_>>(), &taxonomy(), 0);
    assert_eq!((report.yes_no.items, report.yes_no.yes), (5, 5));
    let term = |name: &str| {
        report.categories[0].terms.iter().find(|term| term.text == name).map(|term| (term.leaks, term.needed))
    };
    assert_eq!(
        [term("Hard"), term("Soft"), term("Side"), term("Silhouette")],
        [Some((true, 0)), Some((false, 20)), Some((false, 5)), None]
    );
    assert_eq!(audited(&[]).overall, None);
}
