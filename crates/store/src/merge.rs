//! Merging: the union of two logs.

use std::{
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use clipwright_core::{id::RawId, review::Suggestion};
use rusqlite::{Connection, OptionalExtension, types::ToSqlOutput};

use crate::{
    Action, Edit, Kind, Person, Reader, Result, Store, StoreError, file::open_to_read, state::identify,
};

/// How far the work is when the changes are in, and the records still have to be rebuilt.
pub(crate) const COPIED_PERCENT: usize = 50;

/// What a merge did, or would do.
#[derive(Debug, Default)]
pub struct Merged {
    /// Each record that shows differently now.
    pub records: Vec<(Kind, RawId, Effect)>,
    /// The name of each person whose work is new here, with the number of their operations.
    pub people: Vec<(String, usize)>,
    /// Each record that has new changes, also where those lost a conflict.
    pub touched: Vec<(Kind, RawId)>,
    pub(crate) seq: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Added,
    Changed,
    Removed,
}

impl Store {
    /// One undo step, or none if the others hold nothing new. `look` sees the result, which is then dropped if
    /// this is only a `preview`. The other files are opened for reading alone.
    pub fn merge<T, E: From<StoreError>>(
        &mut self,
        (author, label): (&Person, &str),
        others: &[PathBuf],
        preview: bool,
        look: impl FnOnce(Reader<'_>, Merged) -> Result<T, E>,
    ) -> Result<T, E> {
        let others: Vec<_> = others.iter().filter(|other| !is_same_file(other, self.path())).collect();
        let mut edit = Edit::begin(self, author, label)?;
        edit.action = Action::Merge;
        let merged = edit.take_in(&others)?;
        let is_news = !merged.people.is_empty();
        let seen = look(edit.read(), merged)?;
        if is_news && !preview {
            edit.commit()?;
        }
        Ok(seen)
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// What has come in so far, by this file's seqs.
#[derive(Default)]
pub(crate) struct Incoming {
    pub records: BTreeSet<i64>,
    operations: BTreeSet<i64>,
}

impl Edit<'_> {
    fn take_in(&mut self, others: &[&PathBuf]) -> Result<Merged> {
        let (mut incoming, mut before) = (Incoming::default(), HashMap::new());
        let mut suggestions = Vec::new();
        for path in others {
            let other = open_to_read(path)?;
            let mut take = || {
                let other = other.unchecked_transaction()?;
                let mut held = self.reviewers_edits(&other)?;
                suggestions.append(&mut held.suggestions);
                let is_taken = |_, id, field: &str, operation| !held.includes(id, field, operation);
                let news = self.copy_changes(&other, &|kind, _| kind != Kind::Packet, &is_taken)?;
                for &seq in &news.records {
                    if let std::collections::hash_map::Entry::Vacant(unseen) = before.entry(seq) {
                        unseen.insert(self.shown(seq)?);
                    }
                }
                self.rebuild_all(COPIED_PERCENT..100, &Vec::from_iter(news.records.iter().copied()))?;
                Ok(news)
            };
            let news = take().map_err(StoreError::opening(path))?;
            incoming.records.extend(news.records);
            incoming.operations.extend(news.operations);
        }
        self.hold_parents()?;

        let (people, seq) = (self.authors(&incoming.operations)?, self.operation_seq()?);
        let mut merged = Merged { people, seq, ..Merged::default() };
        for suggestion in suggestions {
            self.add_suggestion(&suggestion, &mut merged)?;
        }
        for seq in incoming.records {
            let (kind, id) = identify(&self.transaction, seq)?;
            merged.touched.push((kind, id));
            let effect = match (&before[&seq], self.shown(seq)?) {
                (before, after) if *before == after => continue,
                (None, _) => Effect::Added,
                (_, None) => Effect::Removed,
                _ => Effect::Changed,
            };
            merged.records.push((kind, id, effect));
        }
        Ok(merged)
    }

    /// Unless it is here already, and so perhaps decided.
    fn add_suggestion(&mut self, suggestion: &Suggestion, merged: &mut Merged) -> Result<()> {
        if self.read().log(suggestion.id.0)?.is_none_or(|log| log.changes.is_empty()) {
            self.put(suggestion)?;
            merged.touched.push((Kind::Suggestion, suggestion.id.0));
            merged.records.push((Kind::Suggestion, suggestion.id.0, Effect::Added));
            match merged.people.iter_mut().find(|(name, _)| *name == suggestion.author_name) {
                Some((_, steps)) => *steps += 1,
                None => merged.people.push((suggestion.author_name.clone(), 1)),
            }
        }
        Ok(())
    }

    fn shown(&self, seq: i64) -> Result<Option<String>> {
        let mut query = self.transaction.prepare_cached("SELECT json FROM record WHERE seq = ? AND live")?;
        Ok(query.query_row([seq], |row| row.get(0)).optional()?)
    }

    fn authors(&self, operations: &BTreeSet<i64>) -> Result<Vec<(String, usize)>> {
        let sql = "SELECT name, author FROM operation JOIN person ON person.id = author WHERE seq = ?";
        let mut counts = std::collections::BTreeMap::<(String, [u8; 16]), usize>::new();
        for seq in operations {
            let person = self.transaction.prepare_cached(sql)?.query_row([seq], |row| row.try_into())?;
            *counts.entry(person).or_default() += 1;
        }
        Ok(counts.into_iter().map(|((name, _), operations)| (name, operations)).collect())
    }

    /// Adds the changes that this file lacks, of the `wanted` records. `is_taken` is asked of each, by its field and
    /// its operation's seq there. It reads only columns that every format version has. The records are left for the
    /// caller to rebuild.
    pub(crate) fn copy_changes(
        &mut self,
        other: &Connection,
        wanted: &dyn Fn(Kind, RawId) -> bool,
        is_taken: &dyn Fn(Kind, RawId, &str, i64) -> bool,
    ) -> Result<Incoming> {
        let merge = self.operation_seq()?;
        let mut incoming = Incoming::default();
        let mut insert =
            self.transaction.prepare("INSERT OR IGNORE INTO change VALUES (?, ?, ?, ?, ?, ?)")?;
        let mut touch = self.transaction.prepare("INSERT OR IGNORE INTO touch VALUES (?, ?)")?;
        let mut changes =
            other.prepare("SELECT field, operation, value, supersedes FROM change WHERE record = ?")?;
        let mut records = other.prepare("SELECT kind, id, seq FROM record ORDER BY seq")?;
        let records: Vec<((Kind, RawId), i64)> = records
            .query_and_then([], |row| Ok::<_, StoreError>((crate::read::kind_and_id(row)?, row.get(2)?)))?
            .filter(|record| record.as_ref().map_or(true, |&((kind, id), _)| wanted(kind, id)))
            .collect::<Result<_>>()?;
        let operations = self.copy_operations(other, records.iter().map(|&(_, seq)| seq), merge)?;

        for theirs in self.pace.pass(0..COPIED_PERCENT, records) {
            let ((kind, id), their_seq) = theirs?;
            let record = self.record_seq(kind, id)?;
            let mut touched = BTreeSet::new();
            let mut rows = changes.query([their_seq])?;
            while let Some(row) = rows.next()? {
                if !is_taken(kind, id, &row.get::<_, String>(0)?, row.get(1)?) {
                    continue;
                }
                let lacking = || StoreError::Damaged("a change belongs to no operation".into());
                let operation = *operations.get(&row.get(1)?).ok_or_else(lacking)?;
                let cell = |column: usize| row.get_ref(column).map(ToSqlOutput::Borrowed);
                if insert.execute((record, cell(0)?, operation, cell(2)?, cell(3)?, merge))? > 0 {
                    touched.insert(operation);
                }
            }
            for operation in touched {
                touch.execute((operation, record))?;
                incoming.records.insert(record);
                incoming.operations.insert(operation);
            }
        }
        Ok(incoming)
    }

    /// Those that changed the other file's `records`, in its order. Gives this file's seq for each of the other's.
    fn copy_operations(
        &self,
        other: &Connection,
        records: impl Iterator<Item = i64>,
        merge: i64,
    ) -> Result<HashMap<i64, i64>> {
        let mut theirs = BTreeSet::new();
        let mut of_record = other.prepare("SELECT DISTINCT operation FROM change WHERE record = ?")?;
        for record in records {
            for seq in of_record.query_map([record], |row| row.get::<_, i64>(0))? {
                theirs.insert(seq?);
            }
        }
        let mut read = other.prepare(
            "SELECT o.id, author, time_ms, label, action, reverts, name
             FROM operation o JOIN person ON person.id = author WHERE seq = ?",
        )?;
        let mut find = self.transaction.prepare("SELECT seq FROM operation WHERE id = ?")?;
        let mut add_person = self.transaction.prepare("INSERT OR IGNORE INTO person VALUES (?, ?)")?;
        let mut add = self.transaction.prepare(
            "INSERT INTO operation (id, author, time_ms, label, action, reverts, arrived_with) VALUES (?, ?, ?, ?, ?, ?, ?)",
        )?;
        let mut seqs = HashMap::new();
        for seq in theirs {
            type Id = [u8; 16];
            let (id, author, time_ms, label, action, reverts, name): (
                Id,
                Id,
                i64,
                String,
                String,
                Option<Id>,
                String,
            ) = read.query_row([seq], |row| row.try_into())?;
            let ours = match find.query_row([id], |row| row.get(0)).optional()? {
                Some(ours) => ours,
                None => {
                    add_person.execute((author, name))?;
                    add.insert((id, author, time_ms, label, Action::named(&action)?.name(), reverts, merge))?
                }
            };
            seqs.insert(seq, ours);
        }
        Ok(seqs)
    }
}
