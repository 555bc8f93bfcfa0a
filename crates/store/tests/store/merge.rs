use clipwright_core::{
    id::{ChoiceId, ItemId, SourceId},
    item::{Choice, Item},
    source::{Location, Source},
};
use serde_json::json;

use crate::fixtures::{Laptop, item};

/// Two people with one item, and its id.
fn pair() -> (Laptop, Laptop, ItemId) {
    let (mut mine, mut item) = (Laptop::new(), item("first"));
    item.options.push(Choice { id: ChoiceId::random(), text: "c".into(), ..Choice::default() });
    mine.put(&item);
    let theirs = mine.colleague();
    (mine, theirs, item.id)
}

fn texts(item: Option<Item>) -> Vec<String> {
    item.unwrap().options.into_iter().map(|option| option.text).collect()
}

#[test]
fn edits_to_different_fields_and_options_both_survive() {
    let (mut mine, mut theirs, id) = pair();
    mine.change(id, |item| (item.stem, item.options[0].text) = ("mine".into(), "A".into()));
    mine.change(id, |item| drop(item.options.pop()));
    theirs.change(id, |item| item.notes = "theirs".into());
    theirs.change(id, |item| {
        item.options[1] = Choice { id: ChoiceId::random(), text: "B".into(), ..Choice::default() }
    });
    let before = std::fs::read(theirs.store.path()).unwrap();
    assert!(mine.merge(theirs.store.path()));
    assert!(!mine.merge(theirs.store.path()));
    let merged = mine.item(id).unwrap();
    assert_eq!((&*merged.stem, &*merged.notes), ("mine", "theirs"));
    assert_eq!((texts(Some(merged)), mine.conflicts()), (vec!["A".into(), "B".into()], vec![]));
    assert_eq!(std::fs::read(theirs.store.path()).unwrap(), before);
}

#[test]
fn edits_to_one_field_are_a_conflict_until_settled_and_again_if_that_is_undone() {
    for side in [0, 1] {
        let (mut mine, mut theirs, id) = pair();
        mine.change(id, |item| item.stem = "mine".into());
        theirs.change(id, |item| item.stem = "theirs".into());
        mine.merge(theirs.store.path());
        let conflicts = mine.conflicts();
        let mut values: Vec<_> = conflicts[0].sides.iter().map(|side| side.value.to_string()).collect();
        values.sort();
        assert_eq!(values, ["\"mine\"", "\"theirs\""]);

        mine.settle(&conflicts[0], side);
        theirs.merge(mine.store.path());
        assert_eq!(json!(theirs.item(id).unwrap().stem), conflicts[0].sides[side].value);
        assert_eq!(theirs.conflicts(), []);
        mine.undo();
        assert_eq!(mine.conflicts(), conflicts);
    }
}

#[test]
fn an_edit_against_a_removal_is_a_conflict() {
    for keep in [true, false] {
        let (mut mine, mut theirs, id) = pair();
        mine.remove::<Item>(id);
        theirs.change(id, |item| item.stem = "theirs".into());
        mine.merge(theirs.store.path());
        let conflicts = mine.conflicts();
        assert_eq!(mine.item(id).unwrap().stem, "theirs");
        assert_eq!(conflicts[0].sides.iter().map(|side| &*side.label).collect::<Vec<_>>(), ["Put", "Remove"]);
        mine.settle(&conflicts[0], usize::from(!keep));
        assert_eq!((mine.item(id).is_some(), mine.conflicts()), (keep, vec![]));
        mine.undo();
        assert_eq!(mine.conflicts().len(), 1);
    }
}

#[test]
fn so_is_an_edit_to_an_option_that_the_other_removed() {
    for (side, expected) in [(0, &["a", "b", "C"][..]), (1, &["a", "b"])] {
        let (mut mine, mut theirs, id) = pair();
        mine.change(id, |item| drop(item.options.pop()));
        theirs.change(id, |item| item.options[2].text = "C".into());
        mine.merge(theirs.store.path());
        let conflict = mine.conflicts().remove(0);
        mine.settle(&conflict, side);
        assert_eq!(texts(mine.item(id)), expected);
        assert_eq!(mine.conflicts(), []);
        mine.undo();
        assert_eq!(mine.conflicts().len(), 1);
    }
}

#[test]
fn even_where_the_other_then_removed_the_whole_item() {
    let (mut mine, mut theirs, id) = pair();
    mine.change(id, |item| drop(item.options.pop()));
    mine.remove::<Item>(id);
    theirs.change(id, |item| item.options[2].text = "C".into());
    mine.merge(theirs.store.path());
    assert_eq!(mine.conflicts().len(), 2);
}

#[test]
fn a_removed_source_stays_while_a_colleagues_item_rests_on_it() {
    let (mut mine, source) = (Laptop::new(), Source { id: SourceId::random(), ..Source::default() });
    mine.put(&source);
    let (mut theirs, about) = (mine.colleague(), Item { source: Some(source.id), ..item("new") });
    mine.remove::<Source>(source.id);
    theirs.put(&about);
    mine.merge(theirs.store.path());
    assert_eq!(mine.conflicts()[0].sides.len(), 2);
    mine.remove::<Item>(about.id);
    assert_eq!((mine.store.read().all::<Source>().unwrap(), mine.conflicts()), (vec![], vec![]));
}

#[test]
fn what_was_undone_gives_way() {
    let (mut mine, mut theirs, id) = pair();
    mine.change(id, |item| (item.stem, item.notes) = ("same".into(), "mine".into()));
    mine.undo();
    theirs.change(id, |item| (item.stem, item.notes) = ("same".into(), "theirs".into()));
    mine.merge(theirs.store.path());
    assert_eq!((mine.item(id), mine.conflicts()), (theirs.item(id), vec![]));
}

#[test]
fn typing_the_old_text_again_disagrees_with_a_colleague_who_kept_the_new() {
    let (mut mine, mut theirs, id) = pair();
    mine.change(id, |item| item.stem = "same".into());
    mine.change(id, |item| item.stem = "first".into());
    theirs.change(id, |item| item.stem = "same".into());
    mine.merge(theirs.store.path());
    assert_eq!(mine.conflicts().len(), 1);
}

#[test]
fn two_imports_of_one_item_are_one_item_whoever_then_edits_or_removes_it() {
    let (mut mine, mut theirs) = (Laptop::new(), Laptop::new());
    let [edited, removed] = ["edited", "removed"].map(|stem| Item { multi_select: true, ..item(stem) });
    for laptop in [&mut mine, &mut theirs] {
        laptop.put(&edited);
        laptop.put(&removed);
    }
    mine.change(edited.id, |item| (item.stem, item.multi_select) = ("mine".into(), false));
    theirs.remove::<Item>(removed.id);
    let expected = mine.item(edited.id);
    mine.merge(theirs.store.path());
    assert_eq!((mine.item(edited.id), mine.item(removed.id), mine.conflicts()), (expected, None, vec![]));
}

#[test]
fn where_the_media_is_stays_as_it_is_on_this_computer() {
    let at = |path: &str| Source {
        location: Location { relative: None, absolute: path.into() },
        ..Source::default()
    };
    let mut mine = Laptop::new();
    mine.put(&at("/mine"));
    let mut theirs = mine.colleague();
    theirs.put(&at("/theirs"));
    mine.merge(theirs.store.path());
    assert_eq!((mine.store.read().all::<Source>().unwrap(), mine.conflicts()), (vec![at("/mine")], vec![]));
}

#[test]
fn an_undone_merge_takes_nothing_from_the_colleague_and_can_be_redone() {
    let (mut mine, mut theirs, id) = pair();
    let (before, added) = (mine.item(id), item("added"));
    theirs.change(id, |item| item.stem = "theirs".into());
    theirs.put(&added);
    mine.merge(theirs.store.path());
    mine.change(id, |item| item.stem = "on top".into());
    mine.undo();
    assert_eq!(mine.undo().unwrap().kept, 0);
    assert_eq!((mine.item(id), mine.item(added.id), mine.conflicts()), (before, None, vec![]));
    assert!(!theirs.merge(mine.store.path()));

    mine.redo();
    assert_eq!((mine.item(id), mine.item(added.id)), (theirs.item(id), Some(added)));
    mine.redo();
    assert_eq!((mine.item(id).unwrap().stem, mine.conflicts()), ("on top".into(), vec![]));
}

#[test]
fn packets_of_one_import_merge_into_each_other_and_back() {
    let (mut lead, both) = (Laptop::new(), [item("one"), item("two")]);
    let import =
        |edit: &mut clipwright_store::Edit| both.iter().try_for_each(|item| edit.put(item).map(drop));
    lead.store.transact(&lead.owner, "Import", import).unwrap();
    let [mut one, two] = [0, 1].map(|at| {
        let mut packet = lead.packet(both[at].id);
        assert_eq!(packet.store.undo(&lead.owner).unwrap(), None);
        packet
    });
    assert_eq!(one.item(both[1].id), None);
    one.merge(two.store.path());
    assert_eq!(one.item(both[1].id).as_ref(), Some(&both[1]));
    one.undo();
    assert_eq!((one.item(both[0].id).as_ref(), one.item(both[1].id)), (Some(&both[0]), None));
    one.change(both[0].id, |item| item.stem = "edited".into());
    lead.merge(one.store.path());
    assert_eq!((lead.item(both[0].id).unwrap().stem, lead.conflicts()), ("edited".into(), vec![]));
}
