//! Writing many records. Taking one apart costs about as much as storing it, so another thread does that meanwhile.

use std::{sync::mpsc, thread};

use clipwright_core::id::RawId;
use serde_json::Value;

use crate::{
    Edit, Kind, Record, Result, StoreError,
    fields::{self, EXISTS, Fields},
    record::State,
};

/// A record as its fields and its row.
pub(crate) struct Prepared {
    pub kind: Kind,
    pub id: RawId,
    /// Those that are not as in a new record.
    pub fields: Fields,
    /// The others.
    pub as_new: Vec<(&'static String, &'static Value)>,
    pub state: State,
}

impl Prepared {
    pub fn of<R: Record>(record: &R) -> Result<Self> {
        let mut fields = fields::split(record)?;
        fields.insert(EXISTS.into(), true.into());
        let mut as_new = Vec::new();
        fields.retain(|name, value| {
            let default = R::KIND.defaults().get_key_value(name).filter(|&(_, default)| default == value);
            as_new.extend(default);
            default.is_none()
        });
        Ok(Self { kind: R::KIND, id: record.id().into(), fields, as_new, state: State::of(record)? })
    }
}

#[derive(Default)]
pub struct Batch(Vec<Box<dyn FnOnce() -> Result<Prepared> + Send>>);

impl Batch {
    pub fn add<R: Record + 'static>(&mut self, record: R) {
        self.0.push(Box::new(move || Prepared::of(&record)));
    }
}

impl Edit<'_> {
    /// As [`Self::put`] for each record, in order. `fill` is called for as long as it says that there are more.
    pub fn put_batches<E: From<StoreError>>(
        &mut self,
        mut fill: impl FnMut(&mut Batch) -> Result<bool, E>,
    ) -> Result<(), E> {
        thread::scope(|scope| {
            let ((to_prepare, waiting), (done, prepared)) = (mpsc::channel::<Batch>(), mpsc::channel());
            scope.spawn(move || {
                let prepare =
                    |Batch(records)| records.into_iter().map(|prepare| prepare()).collect::<Vec<_>>();
                waiting.into_iter().try_for_each(|batch| done.send(prepare(batch))).ok();
            });
            let mut put = |records: Vec<Result<Prepared>>| {
                records.into_iter().try_for_each(|record| self.put_prepared(record?).map(drop))
            };
            // One batch is prepared while the one before it is written.
            to_prepare.send(Batch::default()).ok();
            let mut has_more = true;
            while has_more {
                let mut batch = Batch::default();
                has_more = fill(&mut batch)?;
                // These fail only if the thread has panicked, which the scope passes on.
                to_prepare.send(batch).ok();
                put(prepared.recv().unwrap_or_default())?;
            }
            Ok(put(prepared.recv().unwrap_or_default())?)
        })
    }
}
