//! Three people edit, undo, settle and merge at random. Every text that anyone types is unique, so it can be traced.

use std::collections::BTreeSet;

use clipwright_core::{
    id::{ItemId, SourceId},
    item::{Choice, Item},
    source::Source,
};
use fastrand::Rng;

use crate::fixtures::{Laptop, item, items, random_id};

/// All that shows in a file, and its conflicts.
fn picture(laptop: &Laptop) -> String {
    let (mut items, mut sources) = (items(&laptop.store), laptop.store.read().all::<Source>().unwrap());
    items.sort_by_key(|item| item.id);
    sources.sort_by_key(|source| source.id);
    let conflicts: Vec<_> = laptop
        .conflicts()
        .into_iter()
        .map(|conflict| {
            let removed_option = conflict
                .field
                .strip_suffix("removed")
                .map(|entry| conflict.fields.get(&format!("{entry}text")).cloned());
            let sides: Vec<_> = conflict.sides.into_iter().map(|side| side.value).collect();
            // An option that only the other side of a conflict lists.
            let options: Vec<_> = sides
                .iter()
                .filter_map(|side| side.as_array())
                .flatten()
                .filter_map(|id| conflict.fields.get(&format!("options/{}/text", id.as_str()?)).cloned())
                .collect();
            (conflict.record, conflict.field, sides, removed_option, options)
        })
        .collect();
    format!("{items:?} {sources:?} {conflicts:?}")
}

fn typed(laptop: &Laptop) -> BTreeSet<String> {
    picture(laptop).split('"').filter(|text| text.starts_with('#')).map(String::from).collect()
}

struct Team {
    laptops: [Laptop; 3],
    items: Vec<ItemId>,
    source: SourceId,
    /// Texts that someone saw and then removed, overwrote or undid.
    dropped: BTreeSet<String>,
    all: BTreeSet<String>,
}

impl Team {
    /// Two have one file's copies, and the third imported the same things alone.
    fn new() -> Self {
        let source = Source { id: random_id(), ..Source::default() };
        let start = [item("one"), item("two")];
        let [mut first, mut third] = [Laptop::new(), Laptop::new()];
        for laptop in [&mut first, &mut third] {
            laptop.put(&source);
            start.iter().for_each(|item| assert!(laptop.put(item)));
        }
        let (items, laptops) = (start.map(|item| item.id).into(), [first.colleague(), first, third]);
        Self { laptops, items, source: source.id, dropped: BTreeSet::new(), all: BTreeSet::new() }
    }

    fn act(&mut self, rng: &mut Rng, step: usize) {
        let (who, id) = (rng.usize(..3), self.items[rng.usize(..self.items.len())]);
        let (from, text) = ((who + rng.usize(1..3)) % 3, format!("#{step}"));
        let other = self.laptops[from].store.path().to_owned();
        let (laptop, at) = (&mut self.laptops[who], rng.usize(..12));
        let before = typed(laptop);
        let mut is_deliberate = true;
        let (action, with) = (rng.usize(..16), self.items.iter().position(|&own| own == id));
        match action {
            0 | 1 => _ = laptop.change(id, |item| item.stem = text),
            2 => _ = laptop.change(id, |item| item.notes = text),
            3 => {
                _ = laptop.change(id, |item| {
                    item.options.push(Choice { id: random_id(), text, ..Choice::default() })
                })
            }
            4 => {
                _ = laptop.change(id, |item| {
                    item.options.get_mut(at % 3).into_iter().for_each(|option| option.text.clone_from(&text))
                })
            }
            5 => _ = laptop.change(id, |item| drop(item.options.pop())),
            6 => _ = laptop.change(id, |item| item.options.reverse()),
            7 => _ = laptop.remove::<Item>(id),
            8 if laptop.store.read().children::<Item>(self.source).unwrap().is_empty() && at < 6 => {
                _ = laptop.remove::<Source>(self.source)
            }
            8 => {
                let source = laptop.store.read().get::<Source>(self.source).unwrap().map(|source| source.id);
                let new = Item { source, ..item(&text) };
                self.items.push(new.id);
                laptop.put(&new);
            }
            // Undoing a merge drops nobody's work.
            9 | 10 => is_deliberate = laptop.undo().is_some_and(|undone| undone.label != "Merge"),
            11 => is_deliberate = laptop.redo().is_some_and(|redone| redone.label != "Merge"),
            12 => laptop
                .conflicts()
                .first()
                .map_or((), |conflict| laptop.settle(conflict, at % conflict.sides.len())),
            _ => {
                laptop.merge(&other);
                is_deliberate = false;
            }
        }
        let after = typed(laptop);
        // Shown when the test fails.
        println!(
            "{step}: laptop {who}, action {action}/{at} on item {with:?} or laptop {from}; then {after:?}"
        );
        self.dropped.extend(before.difference(&after).filter(|_| is_deliberate).cloned());
        self.all.extend(after);
    }
}

fn play(seed: u64) -> Team {
    println!("CLIPWRIGHT_SEED={seed} replays what follows.");
    fastrand::seed(!seed);
    let (mut rng, mut team) = (Rng::with_seed(seed), Team::new());
    (0..40).for_each(|step| team.act(&mut rng, step));
    team
}

#[test]
fn a_seed_replays_its_run() {
    let [first, again] = [7, 7].map(|seed| play(seed).laptops.each_ref().map(picture));
    assert_eq!(first, again);
}

#[test]
fn three_copies_converge_in_any_order_and_lose_no_edit() {
    let number = |name| std::env::var(name).ok().map(|number| number.parse::<u64>().unwrap());
    let (only, seeds) = (number("CLIPWRIGHT_SEED"), number("CLIPWRIGHT_SEEDS").unwrap_or(24));
    let mut kept = 0;
    for seed in only.map_or(0..seeds, |seed| seed..seed + 1) {
        let team = play(seed);
        let paths = team.laptops.each_ref().map(|laptop| laptop.store.path().to_owned());
        let pictures = [[0, 1, 2, 1], [1, 2, 0, 0], [2, 1, 0, 2]].map(|order| {
            let mut lead = team.laptops[order[0]].colleague();
            let news = order[1..].iter().map(|&other| lead.merge(&paths[other])).collect::<Vec<_>>();
            assert!(!news[2], "seed {seed}: merging again changed something");
            (picture(&lead), typed(&lead))
        });
        assert!(pictures.iter().all(|picture| *picture == pictures[0]), "seed {seed}: {pictures:#?}");
        let lost: Vec<_> =
            team.all.difference(&team.dropped).filter(|text| !pictures[0].1.contains(*text)).collect();
        assert!(lost.is_empty(), "seed {seed} lost {lost:?}");
        kept += team.all.difference(&team.dropped).count() as u64;
    }
    assert!(only.is_some() || kept > seeds * 3, "the runs should leave edits to lose");
}
