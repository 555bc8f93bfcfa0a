use std::sync::{Arc, Mutex};

use clipwright_core::progress::Progress;
use clipwright_store::{Result, StoreError};

use crate::fixtures::{Laptop, item, items};

type Job<'a> = &'a dyn Fn(&mut Laptop) -> Result<()>;

/// Cancels once the work is past this percentage.
struct Watcher {
    until: usize,
    seen: Mutex<Vec<usize>>,
}

impl Progress for Watcher {
    fn report(&self, done: usize, total: usize) {
        self.seen.lock().unwrap().push(100 * done / total);
    }

    fn is_cancelled(&self) -> bool {
        self.seen.lock().unwrap().last() > Some(&self.until)
    }
}

fn add_many(laptop: &mut Laptop) -> Result<()> {
    laptop.store.transact(&laptop.owner, "Add", |edit| {
        edit.paced(0..600).try_for_each(|number| edit.put(&item(&number?.to_string())).map(drop))
    })
}

#[test]
fn work_on_many_records_moves_forward_and_leaves_nothing_when_cancelled() {
    let (mut mine, mut theirs) = (Laptop::new(), Laptop::new());
    add_many(&mut mine).unwrap();
    add_many(&mut theirs).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let (copy, other) = (folder.path().join("copy"), [theirs.store.path().to_owned()]);
    let jobs: [Job<'_>; 5] = [
        &add_many,
        &|mine| mine.store.undo(&mine.owner).map(drop),
        &|mine| mine.store.merge((&mine.owner, "Merge"), &other, false, |_, _| Ok(())),
        &|mine| mine.store.check().map(drop),
        &|mine| mine.store.save_present(&copy, &mine.owner, &Default::default()),
    ];
    let before = (items(&mine.store), mine.store.read().revision().unwrap());
    for (job, until) in jobs.into_iter().flat_map(|job| [(job, 5), (job, 60)]) {
        let watcher = Arc::new(Watcher { until, seen: Mutex::default() });
        mine.store.report_to(watcher.clone());
        assert!(matches!(job(&mut mine), Err(StoreError::Cancelled)));
        assert!(watcher.seen.lock().unwrap().is_sorted());
        assert_eq!((items(&mine.store), mine.store.read().revision().unwrap()), before);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
