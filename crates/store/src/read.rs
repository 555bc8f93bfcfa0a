//! Reading the present state.

use std::convert::identity;

use clipwright_core::id::RawId;
use rayon::prelude::*;
use rusqlite::{Connection, OptionalExtension, Params, Row};

use crate::{Kind, Record, Result, fields, log::RecordLog};

/// Enough to be worth sharing between threads.
const PARSED_TOGETHER: usize = 2000;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub(crate) connection: &'a Connection,
}

impl Reader<'_> {
    pub fn get<R: Record>(self, id: R::Id) -> Result<Option<R>> {
        let sql = "SELECT json FROM record WHERE id = ? AND kind = ? AND live";
        Ok(self.records(sql, (id.into().0, R::KIND.name()), identity)?.pop())
    }

    /// In the order in which they first entered this file.
    pub fn all<R: Record>(self) -> Result<Vec<R>> {
        self.all_as(identity)
    }

    /// Each goes through `keep` as it is read, so that large records need never lie in a list of their own.
    pub fn all_as<R: Record, T: Send>(self, keep: impl Fn(R) -> T + Sync) -> Result<Vec<T>> {
        self.records("SELECT json FROM record WHERE kind = ? AND live ORDER BY seq", [R::KIND.name()], keep)
    }

    pub fn children<R: Record>(self, parent: impl Into<RawId>) -> Result<Vec<R>> {
        let sql = "SELECT json FROM record INDEXED BY record_by_parent WHERE parent = ? AND kind = ? AND live ORDER BY seq";
        self.records(sql, (parent.into().0, R::KIND.name()), identity)
    }

    /// Grows with every operation, whichever process made it.
    pub fn revision(self) -> Result<i64> {
        let mut query = self.connection.prepare_cached("SELECT coalesce(max(operation), 0) FROM touch")?;
        Ok(query.query_row([], |row| row.get(0))?)
    }

    pub fn touched_since(self, revision: i64) -> Result<Vec<(Kind, RawId)>> {
        let mut query = self.connection.prepare_cached(
            "SELECT kind, id FROM record WHERE seq IN (SELECT record FROM touch WHERE operation > ?)",
        )?;
        query.query_and_then([revision], kind_and_id)?.collect()
    }

    /// Absent if the file has never held the record.
    pub(crate) fn log(self, id: RawId) -> Result<Option<RecordLog>> {
        let mut query = self.connection.prepare_cached("SELECT kind, seq FROM record WHERE id = ?")?;
        let found: Option<(String, i64)> = query.query_row([id.0], |row| row.try_into()).optional()?;
        found.map(|(kind, seq)| RecordLog::read(self.connection, Kind::named(&kind)?, seq)).transpose()
    }

    fn records<R: Record, T: Send>(
        self,
        sql: &str,
        params: impl Params,
        keep: impl Fn(R) -> T + Sync,
    ) -> Result<Vec<T>> {
        let parse = |json: &String| fields::parse(json).map(&keep);
        let mut query = self.connection.prepare_cached(sql)?;
        let mut texts = query.query_map(params, |row| row.get::<_, String>(0))?;
        let mut records = Vec::new();
        loop {
            let some = texts.by_ref().take(PARSED_TOGETHER).collect::<Result<Vec<_>, _>>()?;
            if some.len() < PARSED_TOGETHER {
                return some
                    .iter()
                    .try_for_each(|json| parse(json).map(|record| records.push(record)))
                    .map(|()| records);
            }
            records.extend(some.par_iter().map(parse).collect::<Result<Vec<T>>>()?);
        }
    }
}

pub(crate) fn kind_and_id(row: &Row<'_>) -> Result<(Kind, RawId)> {
    Ok((Kind::named(&row.get::<_, String>(0)?)?, RawId(row.get(1)?)))
}
