use std::{sync::mpsc, thread};

use clipwright_core::item::Item;

use super::workshop::{Workshop, item_ids, reword, stems};
use crate::{Snapshot, exchange::import::ImportOptions, items::ItemQuery};

fn found(snapshot: &Snapshot, text: &str) -> usize {
    snapshot.item_ids(&ItemQuery { search: text.into(), ..ItemQuery::default() }).len()
}

#[test]
fn a_snapshot_never_changes_and_the_next_follows_every_writer() {
    let workshop = Workshop::with_items(3);
    let (here, elsewhere) = (workshop.open_as("Ann"), workshop.open_as("Bo"));
    let (ids, before) = (item_ids(&here), here.snapshot().unwrap());
    assert_eq!(found(&before, "why"), 3);

    reword(&here, ids[0], "How?");
    elsewhere.delete_items(&ids[1..2]).unwrap();
    elsewhere.import(workshop.sheet(7..8), &ImportOptions::default(), &()).unwrap();
    assert_eq!(stems(&here), ["How?", "Why 2?", "Why 7?"]);
    assert_eq!((found(&here.snapshot().unwrap(), "why"), found(&here.snapshot().unwrap(), "how")), (2, 1));
    assert_eq!((found(&before, "why"), &*before.item(ids[0]).unwrap().stem), (3, "Why 0?"));

    here.undo().unwrap();
    assert_eq!((stems(&elsewhere), found(&here.snapshot().unwrap(), "why")), (stems(&here), 3));
}

#[test]
fn during_a_write_queries_are_answered_and_an_edit_is_kept() {
    let workshop = Workshop::with_items(2);
    let project = workshop.open_as("Ann");
    let ids = item_ids(&project);
    let ((has_begun, begun), (let_go, may_end)) = (mpsc::channel(), mpsc::channel());
    thread::scope(|threads| {
        let (project, first) = (&project, ids[0]);
        threads.spawn(move || {
            let slow = project.edit("A slow write", |snapshot, edit| {
                edit.put(&Item { stem: "Slowly?".into(), ..snapshot.item(first)?.clone() })?;
                has_begun.send(()).unwrap();
                may_end.recv().unwrap();
                Ok(())
            });
            slow.unwrap();
        });
        begun.recv().unwrap();
        threads.spawn(|| reword(project, ids[1], "Meanwhile?"));
        let during = (stems(project), found(&project.snapshot().unwrap(), "why"));
        let_go.send(()).unwrap();
        assert_eq!(during, (vec!["Why 0?".into(), "Why 1?".into()], 2));
    });
    assert_eq!(stems(&workshop.open_as("Bo")), ["Slowly?", "Meanwhile?"]);
}
