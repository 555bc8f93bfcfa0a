//! Half-typed edits. They survive a crash, but stay out of the log so that a finished edit is one undo step.

use clipwright_core::id::PersonId;

use crate::{Edit, Reader, Record, Result, Store, fields, limit::refuse_long_texts, shutdown::WriteGuard};

impl Store {
    pub fn keep_typing<R: Record>(&self, person: PersonId, before: &R, after: &R) -> Result<()> {
        let (record, kind) = (after.id().into().0, R::KIND.name());
        refuse_long_texts(
            R::KIND,
            &fields::differences(fields::split(after)?, &fields::split(before)?, R::KIND.defaults()),
        )?;
        let _guard = WriteGuard::take()?;
        let (before, after) = (serde_json::to_string(before)?, serde_json::to_string(after)?);
        let sql = "INSERT OR REPLACE INTO typing VALUES (?, ?, ?, ?, ?)";
        self.connection.prepare_cached(sql)?.execute((person.0.0, record, kind, before, after))?;
        Ok(())
    }
}

impl Reader<'_> {
    /// Each unfinished edit, as the record before it and after it.
    pub fn typing<R: Record>(self, person: PersonId) -> Result<Vec<(R, R)>> {
        let mut query =
            self.connection.prepare("SELECT before, after FROM typing WHERE person = ? AND kind = ?")?;
        let rows = query.query_and_then((person.0.0, R::KIND.name()), |row| {
            Ok((fields::parse(&row.get::<_, String>(0)?)?, fields::parse(&row.get::<_, String>(1)?)?))
        })?;
        rows.collect()
    }
}

impl Edit<'_> {
    pub fn finish_typing<R: Record>(&mut self, id: R::Id) -> Result<()> {
        let sql = "DELETE FROM typing WHERE person = ? AND record = ?";
        self.transaction.prepare_cached(sql)?.execute((self.author.id.0.0, id.into().0))?;
        Ok(())
    }
}
