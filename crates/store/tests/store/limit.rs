use clipwright_core::{
    item::{Item, Waiver},
    scoring::{Replies, Run},
    text::MAX_TEXT_BYTES,
};
use clipwright_store::StoreError;

use crate::fixtures::{Laptop, item};

#[test]
fn no_write_takes_a_text_over_the_limit() {
    let (mut laptop, before) = (Laptop::new(), item(&"x".repeat(MAX_TEXT_BYTES)));
    laptop.put(&before);
    let long = "x".repeat(MAX_TEXT_BYTES + 1);
    let nested =
        Item { waivers: vec![Waiver { rule: "any".into(), reason: long.clone() }], ..before.clone() };
    let Laptop { store, owner, .. } = &mut laptop;
    for after in [Item { notes: long.clone(), ..before.clone() }, nested, item(&long)] {
        let outcomes = [
            store.transact(owner, "Put", |edit| edit.put(&after)).map(drop),
            store.transact(owner, "Patch", |edit| edit.patch(&before, &after)).map(drop),
            store.keep_typing(owner.id, &before, &after),
        ];
        assert!(outcomes.iter().all(|outcome| matches!(outcome, Err(StoreError::TooLong { .. }))));
    }
    assert!(store.read().all::<Item>().unwrap() == [before]);

    let run = Run { id: clipwright_core::id::RunId::random(), ..Run::default() };
    laptop.put(&run);
    assert!(laptop.put(&Replies { run: run.id, packed: long, ..Replies::default() }));
}
