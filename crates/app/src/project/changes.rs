//! What one commit, or several, did to the project. Every index follows this and reads nothing else.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use clipwright_core::id::RawId;
use clipwright_store::{Kind, Reader, Record};

use crate::Result;

/// Past this, reading all records of a kind is quicker than asking for each.
const MANY: usize = 5_000;

pub struct Changes<'a> {
    reader: Reader<'a>,
    /// Absent where nothing was known before, so that every record is new.
    touched: Option<HashMap<Kind, Vec<RawId>>>,
}

impl<'a> Changes<'a> {
    pub(super) fn since(revision: Option<i64>, reader: Reader<'a>) -> Result<Self> {
        let Some(revision) = revision else { return Ok(Self { reader, touched: None }) };
        let mut touched: HashMap<_, Vec<_>> = HashMap::new();
        reader
            .touched_since(revision)?
            .into_iter()
            .for_each(|(kind, id)| touched.entry(kind).or_default().push(id));
        Ok(Self { reader, touched: Some(touched) })
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.touched.iter().flat_map(HashMap::keys).copied()
    }

    pub fn touch(&self, kinds: &[Kind]) -> bool {
        self.touched.as_ref().is_none_or(|touched| kinds.iter().any(|kind| touched.contains_key(kind)))
    }

    /// Each record that changed, as it is now and as `keep` wraps it; absent if it has been removed.
    pub fn records<R: Record, T: Send>(
        &self,
        keep: impl Fn(R) -> T + Sync,
    ) -> Result<Vec<(RawId, Option<T>)>> {
        let all = || self.reader.all_as(|record: R| (record.id().into(), Some(keep(record))));
        let Some(touched) = &self.touched else { return Ok(all()?) };
        let ids = touched.get(&R::KIND).map_or(&[][..], Vec::as_slice);
        if ids.len() < MANY {
            return ids.iter().map(|&id| Ok((id, self.reader.get::<R>(id.into())?.map(&keep)))).collect();
        }
        let mut unseen: HashSet<RawId> = ids.iter().copied().collect();
        let mut records = all()?;
        records.retain(|(id, _)| unseen.remove(id));
        records.extend(unseen.into_iter().map(|id| (id, None)));
        Ok(records)
    }

    /// In the order in which they entered the file.
    pub fn all<R: Record>(&self) -> Result<Vec<R>> {
        Ok(self.reader.all()?)
    }

    /// For a kind of which a project has few.
    pub fn follow_all<R: Record>(&self, known: &mut Arc<Vec<R>>) -> Result<()> {
        if self.touch(&[R::KIND]) {
            *known = Arc::new(self.all()?);
        }
        Ok(())
    }
}
