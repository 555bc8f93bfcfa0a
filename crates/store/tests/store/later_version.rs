//! Records in which a later version has fields that this one does not know.

use clipwright_core::{
    id::ItemId,
    item::{Evidence, Item, Waiver},
    time::Span,
};
use clipwright_store::Store;
use serde_json::{Value, json};

use crate::fixtures::{Laptop, item, project};

fn waiver(rule: &str) -> Waiver {
    Waiver { rule: rule.into(), reason: "meant".into() }
}

fn row(store: &Store) -> Value {
    let file = rusqlite::Connection::open(store.path()).unwrap();
    let json: String = file.query_row("SELECT json FROM record", [], |row| row.get(0)).unwrap();
    serde_json::from_str(&json).unwrap()
}

/// With an unknown field at the top, in an option, in an object, and in an entry that has no id.
fn written_later() -> (Laptop, ItemId) {
    let item = Item {
        evidence: Some(Evidence::default()),
        waivers: vec![waiver("one"), waiver("two")],
        ..item("Why?")
    };
    let mut laptop = Laptop::new();
    laptop.put(&item);
    let sql = format!(
        "INSERT INTO change VALUES (1, 'mood', 1, '\"calm\"', x'', NULL), (1, 'options/{}/weight', 1, '7', x'', NULL);
         UPDATE change SET value = json_set(value, '$.span.rate', 25) WHERE field = 'evidence';
         UPDATE change SET value = json_set(value, '$[1].by', 'Ann') WHERE field = 'waivers';
         UPDATE record SET json = json_set(json,
             '$.mood', 'calm', '$.options[0].weight', 7, '$.evidence.span.rate', 25, '$.waivers[1].by', 'Ann')",
        item.options[0].id
    );
    rusqlite::Connection::open(laptop.store.path()).unwrap().execute_batch(&sql).unwrap();
    (laptop, item.id)
}

#[track_caller]
fn assert_kept(store: &Store) {
    let row = row(store);
    let entry = |list: &str, part: &str, value: &str| {
        row[list].as_array().unwrap().iter().find(|entry| entry[part] == value).unwrap().clone()
    };
    assert_eq!(
        json!([
            row["mood"],
            entry("options", "text", "a")["weight"],
            row["evidence"]["span"]["rate"],
            entry("waivers", "rule", "two")["by"]
        ]),
        json!(["calm", 7, 25, "Ann"])
    );
    assert_eq!(row.to_string().matches("Ann").count(), 1);
    assert_eq!(store.check().unwrap(), [""; 0]);
}

fn edit_everything(item: &mut Item) {
    item.stem = "How?".into();
    item.options.reverse();
    item.evidence = Some(Evidence { stream: None, span: Span::from_ms(1, 2) });
    item.waivers =
        vec![Waiver { reason: "reworded".into(), ..waiver("two") }, waiver("three"), waiver("four")];
}

#[test]
fn unknown_fields_outlast_edits_undo_merges_and_copies() {
    let (mut mine, id) = written_later();
    assert_kept(&mine.store);
    assert!(!mine.change(id, |_| {}), "saving it unchanged is no edit");
    let mut theirs = mine.colleague();
    mine.change(id, edit_everything);
    assert_kept(&mine.store);
    mine.undo();
    assert_kept(&mine.store);
    mine.redo();
    assert_kept(&mine.store);

    let before = theirs.item(id).unwrap();
    let after = Item { notes: "typed".into(), ..before.clone() };
    theirs.store.transact(&theirs.owner, "Type", |edit| edit.patch(&before, &after)).unwrap();
    assert_kept(&theirs.store);
    theirs.merge(mine.store.path());
    assert_kept(&theirs.store);
    assert_eq!((theirs.item(id).unwrap().stem, theirs.conflicts().len()), ("How?".into(), 0));

    assert_kept(&theirs.packet(id).store);
    let (folder, _) = project();
    theirs.store.save_present(&folder.path().join("present"), &theirs.owner, &Default::default()).unwrap();
    assert_kept(&Store::open(&folder.path().join("present")).unwrap());
}

/// A field at its default is in the row alone.
#[test]
fn an_edit_keeps_unknown_fields_that_were_never_logged() {
    let (mut laptop, id) = written_later();
    let sql = "UPDATE record SET json = json_set(json, '$.hint', '', '$.options[0].locked', 0)";
    rusqlite::Connection::open(laptop.store.path()).unwrap().execute_batch(sql).unwrap();
    laptop.change(id, edit_everything);
    laptop.undo();
    let row = row(&laptop.store);
    assert_eq!(json!([row["hint"], row["options"][0]["locked"]]), json!(["", 0]));
    assert_kept(&laptop.store);
}
