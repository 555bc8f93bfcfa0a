use clipwright_core::{
    audit::{Audit, Embeddings, Guess, Guesser, audit, balanced, examine, texts_to_embed},
    id::RawId,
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

/// Why the guesser got each item that it got.
fn guesses(items: &[&Item], embeddings: Option<&Embeddings>, guesser: Guesser) -> Vec<Guess> {
    let examination = examine(items, &Taxonomy::default(), embeddings, 3);
    let traces = examination.traces().filter(|trace| trace.is_guessed_by(guesser));
    let item = |id| items.iter().find(|item| item.id == id).unwrap();
    traces.map(|trace| examination.guesses(trace, item(trace.item), Some(guesser)).remove(0)).collect()
}

fn accuracy(items: &[Item], guesser: Guesser) -> f64 {
    audited(&Vec::from_iter(items)).overall.unwrap().guessers[guesser as usize].accuracy
}

/// Gives the key the first text, and the options after it the others.
fn reword(item: &mut Item, key: usize, text: impl Fn(usize) -> String) {
    item.options.iter_mut().enumerate().for_each(|(at, option)| option.text = text((at + 4 - key) % 4));
}

/// One of so many, by the item's id.
fn one_of(many: u64, item: &Item) -> usize {
    (item.id.0.draw(b"test", 0) % many) as usize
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

/// With words that the guesser's reason must have.
const PLANTS: [(Guesser, Plant, &str); 8] = [
    (
        Guesser::OptionText,
        |item, key| reword(item, key, |at| format!("same {at}")),
        "“same 0” is the key in 400 of",
    ),
    (Guesser::Position, |item, key| item.options.swap(key, 2), "C is the key in 400 of 400"),
    (Guesser::Longest, |item, key| item.options[key].text.push('x'), "longest"),
    (
        Guesser::StemOverlap,
        |item, key| item.stem = format!("Why {}?", item.options[key].text),
        "the key repeats “",
    ),
    (
        Guesser::OddOneOut,
        |item, _| {
            item.options
                .iter_mut()
                .filter(|option| !option.key)
                .for_each(|option| option.text.replace_range(..6, "shared"))
        },
        "other options share “shared”",
    ),
    // Each text is the key in one of the four sets that offer it.
    (
        Guesser::OptionSet,
        |item, key| {
            let first = one_of(8, item);
            reword(item, key, |at| format!("term {}", (first + at) % 8));
        },
        "with these options",
    ),
    (
        Guesser::StemAndSet,
        |item, key| {
            let first = one_of(4, item);
            item.stem = format!("Why {}?", ["now", "then", "here", "there"][first]);
            reword(item, key, |at| format!("term {}", (first + at) % 4));
        },
        "with this question and these options",
    ),
    (
        Guesser::Learned,
        |item, key| item.options[key].text.replace_range(..6, "slowly"),
        "“slowly” marks keys",
    ),
];

#[test]
fn each_guesser_finds_its_own_leak_and_none_finds_one_that_is_not_there() {
    assert_eq!(leaking(&benchmark(0, |_, _| {}).iter().collect::<Vec<_>>()), []);
    for (guesser, plant, reason) in PLANTS {
        let items = benchmark(400, plant);
        let items: Vec<_> = items.iter().collect();
        let overall = audited(&items).overall.unwrap();
        assert!(
            overall.guessers[guesser as usize].accuracy > 0.999 && overall.chance == 0.25,
            "{guesser:?}: {overall:?}"
        );
        let guesses = guesses(&items, None, guesser);
        assert_eq!(guesses.len(), 400);
        assert_eq!(guesses.iter().find(|guess| !guess.reason.contains(reason)), None);
    }
}

#[test]
fn balancing_removes_each_kind_of_leak_and_keeps_the_rest() {
    for (guesser, plant, _) in PLANTS {
        let items = benchmark(120, plant);
        let mut items: Vec<_> = items.iter().collect();
        assert!(leaking(&items).contains(&guesser));
        let result = balanced(&items, None, 0);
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
    let dropped = balanced(&items, None, 0).dropped;
    items.retain(|item| !dropped.contains(&item.id));
    assert!(leaking(&items).is_empty() && items.len() >= 265, "kept {}", items.len());
}

#[test]
fn sets_whose_keys_take_turns_are_kept_beside_a_category_that_leaks() {
    let mut items = benchmark(60, PLANTS[7].1);
    for (at, item) in items.iter_mut().enumerate().skip(200) {
        item.category = "fair".into();
        item.options
            .iter_mut()
            .zip(0..)
            .for_each(|(option, term)| option.text = format!("t{:03}x{term}", at / 4));
    }
    let mut items = Vec::from_iter(&items);
    let leaks = |items: &[&Item]| {
        audited(items).categories.iter().any(|one| one.figures.guessers.iter().any(|guesser| guesser.leaks))
    };
    assert!(leaks(&items));
    let dropped = balanced(&items, None, 0).dropped;
    items.retain(|item| !dropped.contains(&item.id));
    let fair = items.iter().filter(|item| item.category == "fair").count();
    assert!(!leaks(&items) && fair == 200 && items.len() >= 325, "kept {}, {fair} of them fair", items.len());
}

#[test]
fn a_word_of_the_stem_that_goes_with_a_word_of_the_key_is_learned_and_named() {
    const PAIRS: [(&str, &str); 4] =
        [("dog", "barked"), ("cat", "purred"), ("owl", "hooted"), ("cow", "grazed")];
    let items = benchmark(400, |item, key| {
        let first = one_of(4, item);
        item.stem = format!("Why that {}?", PAIRS[first].0);
        for (at, option) in item.options.iter_mut().enumerate() {
            option.text.replace_range(..6, PAIRS[(first + at + 4 - key) % 4].1);
        }
    });
    let items = Vec::from_iter(&items);
    assert_eq!(leaking(&items), [Guesser::Learned]);
    let guesses = guesses(&items, None, Guesser::Learned);
    let reasons = PAIRS.map(|(stem, key)| format!("“{key}” marks keys when the question has “{stem}”"));
    assert_eq!(guesses.len(), 400);
    assert_eq!(guesses.iter().find(|guess| !reasons.iter().any(|one| guess.reason.starts_with(one))), None);
}

#[test]
fn nothing_is_learned_from_an_items_own_video_unless_there_is_little_else() {
    let originals = benchmark(0, |_, _| {});
    let filmed = |video: fn(usize) -> usize| -> Vec<Item> {
        let copy = |at: usize| Item {
            id: originals[at].id,
            source: Some(RawId::derive(&[&video(at).to_le_bytes()]).into()),
            ..originals[at / 4].clone()
        };
        (0..400).map(copy).collect()
    };
    for guesser in [Guesser::OptionText, Guesser::OptionSet, Guesser::StemAndSet, Guesser::Learned] {
        assert!(accuracy(&filmed(|at| at / 4), guesser) < 0.3, "{guesser:?}");
        assert!(accuracy(&filmed(|at| at), guesser) > 0.95, "{guesser:?}");
        assert!(accuracy(&filmed(|_| 0), guesser) > 0.95, "{guesser:?}");
    }
}

/// Random vectors, but the first `planted` items' keys have the vector that `plant` makes of their stem's.
fn embedded(items: &[&Item], planted: usize, plant: fn(&[f32]) -> Vec<f32>) -> Embeddings {
    let mut rng = Rng::with_seed(2);
    let mut vector = || (0..16).map(|_| if rng.bool() { 0.25 } else { -0.25 }).collect();
    let mut embeddings: Embeddings =
        texts_to_embed(items).into_iter().map(|text| (text.into(), vector())).collect();
    for item in &items[..planted] {
        embeddings.insert(item.keys().next().unwrap().text.clone(), plant(&embeddings[&item.stem]));
    }
    embeddings
}

#[test]
fn embeddings_find_a_leak_that_no_word_shows_and_balancing_removes_it() {
    let items = benchmark(400, |item, _| item.stem = format!("Why {}?", item.id));
    let items = Vec::from_iter(&items);
    let leaks = |items: &[&Item], embeddings: &Embeddings| {
        let overall = examine(items, &Taxonomy::default(), Some(embeddings), 3).audit.overall.unwrap();
        Vec::from_iter(overall.guessers.iter().filter(|one| one.leaks).map(|one| one.guesser))
    };
    assert!(!audited(&items).overall.unwrap().has_embeddings());
    assert_eq!(leaks(&items, &embedded(&items, 0, <[f32]>::to_vec)), []);
    assert_eq!(leaks(&items, &Embeddings::new()), []);

    let like_the_stem = embedded(&items, 400, <[f32]>::to_vec);
    let found = guesses(&items, Some(&like_the_stem), Guesser::Embeddings);
    assert!(found.len() > 390 && found.iter().all(|guess| guess.reason.contains("nearest to the question")));

    let like_other_keys = embedded(&items, 120, |_| vec![0.25; 16]);
    assert_eq!(leaks(&items, &like_other_keys), [Guesser::Embeddings]);
    let dropped = balanced(&items, Some(&like_other_keys), 0).dropped;
    let kept: Vec<_> = items.iter().copied().filter(|item| !dropped.contains(&item.id)).collect();
    assert!(leaks(&kept, &like_other_keys).is_empty() && kept.len() >= 265, "kept {}", kept.len());
}

#[test]
fn the_same_items_and_seed_give_the_same_audit_and_subset() {
    let items = benchmark(120, PLANTS[7].1);
    let items = Vec::from_iter(&items);
    assert_eq!(audited(&items), audited(&items));
    assert_eq!(balanced(&items, None, 0), balanced(&items, None, 0));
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

#[test]
fn a_term_that_was_the_key_only_twice_does_not_leak() {
    let leaks = |times| {
        let items: Vec<_> =
            (0..times).map(|number| numbered(number, "How?", &["G0", "G1", "G2", "G3"])).collect();
        audit(&Vec::from_iter(&items), &taxonomy(), 0).categories[0].terms.iter().any(|term| term.leaks)
    };
    assert_eq!([1, 2, 3].map(leaks), [false, false, true]);
}
