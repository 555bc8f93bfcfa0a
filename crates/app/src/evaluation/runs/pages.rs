//! A run's rows as the project file holds them: packed, some hundreds to a record.

use clipwright_core::{
    id::{RawId, RepliesId, RunId},
    scoring::{Replies, Row, Run, Verdicts},
};
use clipwright_formats::packed;

use super::RunError;
use crate::{Result, project::StoreError};

/// Project files rely on this number.
pub const ROWS_A_PAGE: usize = 500;

/// A run that is ready to be stored.
pub struct PackedRun {
    pub(super) run: Run,
    pub(super) pages: Vec<Replies>,
    pub(super) verdicts: Vec<Verdicts>,
}

impl PackedRun {
    pub(super) fn new(run: Run, rows: &[Row]) -> Result<Self> {
        let run = Run { id: RunId::random(), rows: rows.len(), ..run };
        let page = |(page, rows): (usize, &[Row])| {
            let packed = packed::pack(&serde_json::to_vec(rows).map_err(StoreError::from)?);
            Ok(Replies { id: page_id(run.id, page), run: run.id, page, packed })
        };
        let pages = rows.chunks(ROWS_A_PAGE).enumerate().map(page).collect::<Result<_>>()?;
        Ok(Self { run, pages, verdicts: Vec::new() })
    }
}

pub fn page_id(run: RunId, page: usize) -> RepliesId {
    RawId::derive(&[b"replies", &run.0.0, &(page as u64).to_le_bytes()]).into()
}

pub fn rows_of(page: &Replies) -> Option<Vec<Row>> {
    serde_json::from_slice(&packed::unpack(&page.packed)?).ok()
}

pub fn unpack(run: &Run, mut pages: Vec<Replies>) -> Result<Vec<Row>, RunError> {
    pages.sort_by_key(|page| page.page);
    let rows: Vec<_> = pages.iter().map_while(rows_of).flatten().collect();
    if rows.len() == run.rows { Ok(rows) } else { Err(RunError::Damaged(run.name.clone())) }
}
