use clipwright_core::{
    id::{ChoiceId, ItemId, RawId, SourceId},
    item::{Choice, ExtraColumn, Item},
    source::Source,
};
use clipwright_store::{Person, Store, StoreError};
use clipwright_testing::seeded;
use proptest::prelude::*;

use crate::fixtures::{item, items, person, project, put};

fn tamper(store: &Store, sql: &str) {
    rusqlite::Connection::open(store.path()).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn undo_and_redo_survive_a_restart() {
    let (_folder, mut store) = project();
    let (me, first) = (person(), item("first"));
    let second = Item { stem: "second".into(), ..first.clone() };
    put(&mut store, &me, &first);
    put(&mut store, &me, &second);
    let reopen = || Store::open(store.path()).unwrap();
    reopen().undo(&me).unwrap().unwrap();
    assert_eq!(items(&store), [first]);
    reopen().redo(&me).unwrap().unwrap();
    assert_eq!(items(&store), [second]);
    assert_eq!(reopen().redo(&me).unwrap(), None);
}

#[test]
fn a_failed_or_empty_edit_leaves_no_trace() {
    let (_folder, mut store) = project();
    let (me, kept) = (person(), item("kept"));
    put(&mut store, &me, &kept);
    assert!(!put(&mut store, &me, &kept));
    let failed: Result<(), _> = store.transact(&me, "Fail", |edit| {
        edit.put(&item("lost"))?;
        Err(StoreError::Damaged("on purpose".into()))
    });
    assert!(failed.is_err());
    assert_eq!((items(&store), store.read().history(9).unwrap().len()), (vec![kept], 1));
}

#[test]
fn two_people_of_one_name_each_undo_their_own_work() {
    let (_folder, mut store) = project();
    let (me, namesake, theirs) = (person(), person(), item("theirs"));
    put(&mut store, &me, &item("mine"));
    put(&mut store, &namesake, &theirs);
    store.undo(&me).unwrap();
    assert_eq!(items(&store), [theirs]);
    assert_eq!(store.undo(&me).unwrap(), None);
}

#[test]
fn undo_spares_what_a_colleague_changed_since() {
    let (_folder, mut store) = project();
    let (me, colleague, first) = (person(), person(), item("first"));
    put(&mut store, &me, &first);
    put(&mut store, &me, &Item { stem: "mine".into(), ..first.clone() });
    let theirs = Item { stem: "theirs".into(), ..first };
    put(&mut store, &colleague, &theirs);
    assert_eq!(store.undo(&me).unwrap().unwrap().kept, 1);
    assert_eq!(store.undo(&me).unwrap().unwrap().kept, 1);
    assert_eq!(items(&store), [theirs]);
}

#[test]
fn undo_leaves_a_colleagues_other_fields() {
    let (_folder, mut store) = project();
    let (me, colleague, first) = (person(), person(), item("first"));
    put(&mut store, &me, &first);
    put(&mut store, &me, &Item { stem: "mine".into(), ..first.clone() });
    let noted = Item { notes: "theirs".into(), ..first.clone() };
    store.transact(&colleague, "Patch", |edit| edit.patch(&first, &noted)).unwrap();
    assert_eq!(items(&store)[0].stem, "mine");
    assert_eq!(store.undo(&me).unwrap().unwrap().kept, 0);
    assert_eq!(items(&store), [noted]);
}

#[test]
fn an_item_never_loses_its_source_to_someone_elses_undo() {
    let (_folder, mut store) = project();
    let (me, colleague) = (person(), person());
    let source = Source { id: SourceId::random(), ..Source::default() };
    put(&mut store, &me, &source);
    put(&mut store, &colleague, &Item { source: Some(source.id), ..item("theirs") });
    assert_eq!(store.undo(&me).unwrap().unwrap().kept, 1);

    store.undo(&colleague).unwrap();
    store.transact(&me, "Remove", |edit| edit.remove::<Source>(source.id)).unwrap();
    store.redo(&colleague).unwrap();
    assert_eq!(store.read().all::<Source>().unwrap(), [source]);
    assert_eq!(store.check().unwrap(), [""; 0]);
}

#[test]
fn a_log_without_ancestors_is_sound_and_can_be_edited() {
    let (_folder, mut store) = project();
    let (me, first) = (person(), item("first"));
    put(&mut store, &me, &first);
    let second = Item { stem: "second".into(), ..first };
    put(&mut store, &me, &second);
    tamper(&store, "DELETE FROM change WHERE field = 'stem' AND operation = 1");
    assert_eq!(store.check().unwrap(), [""; 0]);

    put(&mut store, &me, &Item { stem: "third".into(), ..second.clone() });
    assert_eq!(store.undo(&me).unwrap().unwrap().kept, 0);
    assert_eq!(store.undo(&me).unwrap().unwrap().kept, 1);
    assert_eq!(items(&store), [second]);
}

#[test]
fn a_records_versions_are_what_each_operation_left() {
    let (_folder, mut store) = project();
    let (me, first) = (person(), item("first"));
    let second = Item { stem: "second".into(), options: first.options[1..].to_vec(), ..first.clone() };
    put(&mut store, &me, &first);
    put(&mut store, &me, &item("another"));
    put(&mut store, &me, &second);
    store.transact(&me, "Remove", |edit| edit.remove::<Item>(first.id)).unwrap();
    let versions: Vec<_> =
        store.read().versions::<Item>(first.id).unwrap().into_iter().map(|(_, item)| item).collect();
    assert_eq!(versions, [Some(first), Some(second), None]);
}

#[test]
fn reordering_options_is_one_field() {
    let (_folder, mut store) = project();
    let (me, mut item) = (person(), item("stem"));
    put(&mut store, &me, &item);
    item.options.reverse();
    put(&mut store, &me, &item);
    let file = rusqlite::Connection::open(store.path()).unwrap();
    let fields: String = file
        .query_row("SELECT group_concat(field) FROM change WHERE operation = 2", [], |row| row.get(0))
        .unwrap();
    assert_eq!(fields, "options/order");
}

#[test]
fn check_finds_each_kind_of_damage() {
    for (sql, expected) in [
        ("UPDATE record SET json = replace(json, 'sound', 'forged')", "differs from what its history"),
        ("UPDATE record SET json = '{'", "differs from what its history"),
        ("DELETE FROM change WHERE field = 'stem'", "differs from what its history"),
        ("PRAGMA foreign_keys = OFF; DELETE FROM person", "missing person"),
        ("DELETE FROM touch", "undo cannot find"),
        ("DROP TABLE change", "no such table"),
    ] {
        let (_folder, mut store) = project();
        put(&mut store, &person(), &item("sound"));
        tamper(&store, sql);
        let findings = store.check().unwrap();
        assert!(findings.iter().any(|finding| finding.contains(expected)), "{sql}: {findings:?}");
    }
}

#[derive(Clone, Debug)]
enum Move {
    Put(Box<Item>),
    Remove(ItemId),
    Undo,
    Redo,
}

fn any_move() -> impl Strategy<Value = Move> {
    let id = || (0..3u8).prop_map(|n| ItemId(RawId([n; 16])));
    let options = proptest::sample::subsequence(vec![0u8, 1, 2, 3], 0..=4).prop_shuffle();
    let item = (id(), "[ab]?", options, "[x/\"]?", 0..4u8, any::<bool>()).prop_map(
        |(id, stem, options, text, key, extra)| {
            let choice = |n: u8| Choice {
                id: ChoiceId(RawId([n; 16])),
                text: text.clone(),
                key: n == key,
                strategy: None,
            };
            let extra = if extra {
                vec![ExtraColumn { name: "id".into(), text: text.clone(), is_json: false }]
            } else {
                vec![]
            };
            Box::new(Item {
                id,
                stem,
                options: options.into_iter().map(choice).collect(),
                extra,
                ..Item::default()
            })
        },
    );
    prop_oneof![4 => item.prop_map(Move::Put), 1 => id().prop_map(Move::Remove), 3 => Just(Move::Undo), 2 => Just(Move::Redo)]
}

/// Says whether a new edit was logged.
fn make(store: &mut Store, author: &Person, step: &Move) -> bool {
    match step {
        Move::Put(item) => return put(store, author, &**item),
        Move::Remove(id) => {
            return store.transact(author, "Remove", |edit| edit.remove::<Item>(*id)).unwrap();
        }
        Move::Undo => store.undo(author).unwrap(),
        Move::Redo => store.redo(author).unwrap(),
    };
    false
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn undo_and_redo_behave_as_two_stacks_of_states(moves in prop::collection::vec(any_move(), 1..30)) {
        let (_folder, mut store) = project();
        let me = person();
        let (mut past, mut future) = (vec![], vec![]);
        for step in &moves {
            let before = items(&store);
            let logged = make(&mut store, &me, step);
            let (from, to) = match step {
                Move::Undo => (&mut past, &mut future),
                Move::Redo => (&mut future, &mut past),
                _ => {
                    prop_assert_eq!(logged, items(&store) != before);
                    if logged {
                        past.push(before);
                        future.clear();
                    }
                    continue;
                }
            };
            let expected = from.pop().inspect(|_| to.push(before.clone())).unwrap_or(before);
            prop_assert_eq!(items(&store), expected);
        }
        prop_assert_eq!(store.check().unwrap(), [""; 0]);
    }

    #[test]
    fn two_people_taking_turns_keep_the_file_sound(moves in prop::collection::vec((0..2usize, any_move()), 1..30)) {
        let (_folder, mut store) = project();
        let people = [person(), person()];
        for (who, step) in &moves {
            make(&mut store, &people[*who], step);
        }
        prop_assert_eq!(store.check().unwrap(), [""; 0]);
    }
}
