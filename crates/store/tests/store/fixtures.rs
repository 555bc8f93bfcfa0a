use clipwright_core::{
    id::{ItemId, RawId},
    item::{Choice, Item},
};
use clipwright_store::{Part, Person, Record, Store, StoreError};
use tempfile::TempDir;

/// From the thread's own generator, so that `fastrand::seed` replays a test.
pub fn random_id<T: From<RawId>>() -> T {
    RawId(fastrand::u128(..).to_le_bytes()).into()
}

pub fn project() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::create(&folder.path().join("p.clipwright")).unwrap();
    store.draw_operation_ids_from(random_id);
    (folder, store)
}

pub fn person() -> Person {
    Person { id: random_id(), name: "user".into() }
}

pub fn item(stem: &str) -> Item {
    let choice = |text: &str| Choice { id: random_id(), text: text.into(), key: text == "a", strategy: None };
    Item { id: random_id(), stem: stem.into(), options: vec![choice("a"), choice("b")], ..Item::default() }
}

pub fn put(store: &mut Store, author: &Person, record: &impl Record) -> bool {
    store.transact(author, "Put", |edit| edit.put(record)).unwrap()
}

pub fn items(store: &Store) -> Vec<Item> {
    store.read().all().unwrap()
}

/// One person's file.
pub struct Laptop {
    pub store: Store,
    pub owner: Person,
    _folder: TempDir,
}

impl Laptop {
    pub fn new() -> Self {
        let (_folder, store) = project();
        Self { store, owner: person(), _folder }
    }

    /// Somebody else's, with all that this one holds.
    pub fn colleague(&self) -> Self {
        Self::with_file(|path| self.store.save_copy(path, false).unwrap())
    }

    /// Somebody else's, with only this item.
    pub fn packet(&self, item: ItemId) -> Self {
        let part = Part { has_record: &|_, id| id == item.0, has_field: &|_, _, _| true };
        Self::with_file(|path| self.store.save_part(path, (&self.owner, "Packet"), &part).unwrap())
    }

    fn with_file(save: impl FnOnce(&std::path::Path)) -> Self {
        let _folder = tempfile::tempdir().unwrap();
        let path = _folder.path().join("p.clipwright");
        save(&path);
        let mut store = Store::open(&path).unwrap();
        store.draw_operation_ids_from(random_id);
        Self { store, owner: person(), _folder }
    }

    pub fn put(&mut self, record: &impl Record) -> bool {
        put(&mut self.store, &self.owner, record)
    }

    pub fn change(&mut self, id: ItemId, change: impl FnOnce(&mut Item)) -> bool {
        self.item(id).is_some_and(|mut item| {
            change(&mut item);
            self.put(&item)
        })
    }

    pub fn remove<R: Record>(&mut self, id: R::Id) -> bool {
        self.store.transact(&self.owner, "Remove", |edit| edit.remove::<R>(id)).unwrap()
    }

    pub fn item(&self, id: ItemId) -> Option<Item> {
        self.store.read().get(id).unwrap()
    }

    /// Says whether anything was new.
    pub fn merge(&mut self, other: &std::path::Path) -> bool {
        let is_news = |_: clipwright_store::Reader, merged: clipwright_store::Merged| {
            Ok::<_, StoreError>(!merged.people.is_empty())
        };
        self.store.merge((&self.owner, "Merge"), &[other.into()], false, is_news).unwrap()
    }

    pub fn undo(&mut self) -> Option<clipwright_store::Reverted> {
        self.store.undo(&self.owner).unwrap()
    }

    pub fn redo(&mut self) -> Option<clipwright_store::Reverted> {
        self.store.redo(&self.owner).unwrap()
    }

    pub fn conflicts(&self) -> Vec<clipwright_store::Conflict> {
        assert_eq!(self.store.check().unwrap(), [""; 0]);
        self.store.read().conflicts().unwrap()
    }

    pub fn settle(&mut self, conflict: &clipwright_store::Conflict, side: usize) {
        self.store
            .transact(&self.owner, "Settle", |edit| edit.settle(conflict, &conflict.sides[side]))
            .unwrap();
    }
}
