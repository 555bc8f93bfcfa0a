//! Conflicts in people's words, and settling them.

use clipwright_core::{
    id::{ItemId, RawId, SourceId},
    item::Item,
    review::Decision,
    shot_labels::Answer,
    text::{count, excerpt, fold},
};
use serde::Serialize;
use serde_json::Value;

use crate::{
    AppError, Project, Result,
    project::{Conflict, Kind, Reader, Side, Snapshot},
    review::{ReviewError, evidence_in_words},
};

/// A field can hold a whole model run.
const LONGEST_SIDE: usize = 4000;

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ConflictList {
    pub conflicts: Vec<ConflictView>,
    pub invalid: Vec<InvalidItem>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ConflictView {
    /// Changes whenever a side does, so that nobody settles what they have not seen.
    pub id: String,
    pub kind: String,
    pub item: Option<ItemId>,
    pub source: Option<SourceId>,
    /// The record, and the part of it.
    pub subject: String,
    pub about: String,
    /// The first is what shows meanwhile.
    pub sides: Vec<SideView>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct SideView {
    pub text: String,
    pub author: String,
    pub time_ms: i64,
    pub label: String,
}

/// An item that was complete until a merge combined it with other edits.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct InvalidItem {
    pub item: ItemId,
    pub source: Option<SourceId>,
    pub id: String,
    pub stem: String,
    pub advice: Vec<String>,
}

impl ConflictList {
    /// The choices that settle every conflict in which this person has a side, their way.
    pub fn sides_of(&self, name: &str) -> Vec<(String, usize)> {
        let theirs = |conflict: &ConflictView| {
            Some((
                conflict.id.clone(),
                conflict.sides.iter().position(|side| fold(&side.author) == fold(name))?,
            ))
        };
        self.conflicts.iter().filter_map(theirs).collect()
    }
}

pub(super) fn invalid<'a>(
    reader: Reader<'_>,
    items: impl IntoIterator<Item = &'a Item>,
) -> Result<Vec<InvalidItem>> {
    let mut invalid = Vec::new();
    for item in items.into_iter().filter(|item| item.is_draft()) {
        // One that is in conflict may be mended by settling that.
        if reader.before_merges::<Item>(item.id)?.iter().any(|before| !before.is_draft())
            && !reader.is_in_conflict(item.id.0)?
        {
            let advice = item.gaps().into_iter().map(|gap| gap.advice().into()).collect();
            invalid.push(InvalidItem {
                item: item.id,
                source: item.source,
                id: item.public_id(),
                stem: item.stem.clone(),
                advice,
            });
        }
    }
    Ok(invalid)
}

impl Snapshot {
    pub fn conflicts(&self) -> Result<ConflictList> {
        self.read_file(|file| {
            let conflicts = file.conflicts()?.iter().map(|conflict| view_of(self, conflict)).collect();
            Ok(ConflictList { conflicts, invalid: invalid(file, self.items())? })
        })
    }
}

impl Project {
    /// One undo step. Each choice is a [`ConflictView::id`] and the place of the side to take.
    pub fn settle_conflicts(&self, choices: &[(String, usize)]) -> Result<()> {
        self.edit(&format!("Settle {}", count(choices.len(), "conflict")), |_, edit| {
            let open: std::collections::HashMap<_, _> =
                edit.read().conflicts()?.into_iter().map(|conflict| (id_of(&conflict), conflict)).collect();
            for choice in edit.paced(choices) {
                let (id, side) = choice?;
                let gone = || AppError::from(ReviewError::ConflictGone);
                let conflict = open.get(id).ok_or_else(gone)?;
                edit.settle(conflict, conflict.sides.get(*side).ok_or_else(gone)?)?;
            }
            Ok(())
        })
    }
}

fn id_of(conflict: &Conflict) -> String {
    let sides: Value = conflict.sides.iter().map(|side| side.value.clone()).collect();
    RawId::derive(&[&conflict.record.0, conflict.field.as_bytes(), sides.to_string().as_bytes()]).to_string()
        [..12]
        .into()
}

fn view_of(snapshot: &Snapshot, conflict: &Conflict) -> ConflictView {
    let item = snapshot.find_item(conflict.record.into()).filter(|_| conflict.kind == Kind::Item);
    let name = ["stem", "name", "text", "rater_name", "labeller_name"]
        .iter()
        .find_map(|field| conflict.fields.get(*field)?.as_str());
    let subject =
        [Some(capitalised(conflict.kind.name())), item.and_then(Item::imported_id).map(String::from)];
    let subject = subject.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let side = |side: &Side| SideView {
        text: value_in_words(snapshot, conflict, &side.value),
        author: side.author.clone(),
        time_ms: side.time_ms,
        label: side.label.clone(),
    };
    ConflictView {
        id: id_of(conflict),
        kind: conflict.kind.name().into(),
        item: item.map(|item| item.id),
        source: item.and_then(|item| item.source),
        subject: name.map_or(subject.clone(), |name| format!("{subject}: {}", excerpt(name, 120))),
        about: field_in_words(conflict),
        sides: conflict.sides.iter().map(side).collect(),
    }
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect::<String>()
        .replace('_', " ")
}

fn entry_name(conflict: &Conflict, list: &str, id: &str) -> String {
    let part = |name: &str| conflict.fields.get(&format!("{list}/{id}/{name}"));
    let name = ["text", "name", "value"].into_iter().find_map(part).map(plain).unwrap_or_default();
    if part("key") == Some(&Value::Bool(true)) { name + " (key)" } else { name }
}

fn field_in_words(conflict: &Conflict) -> String {
    match conflict.field.split('/').collect::<Vec<_>>()[..] {
        ["exists"] => "Removed by one, and worked on by another".into(),
        ["stem"] => "Question".into(),
        ["decision"] => "Review status".into(),
        [list, id, "removed"] => format!(
            "{}: “{}” was removed by one, and edited by another",
            capitalised(list),
            entry_name(conflict, list, id)
        ),
        [list, id, part] => {
            format!("{}: the {part} of “{}”", capitalised(list), entry_name(conflict, list, id))
        }
        [name, ..] => capitalised(name),
        [] => String::new(),
    }
}

fn value_in_words(snapshot: &Snapshot, conflict: &Conflict, value: &Value) -> String {
    fn read<T: serde::de::DeserializeOwned>(value: &Value) -> Option<T> {
        T::deserialize(value).ok()
    }
    let known = match (conflict.field.as_str(), conflict.field.strip_suffix("/order")) {
        ("exists", _) if *value != true => Some("Remove it, with anything that rests on it".into()),
        _ if conflict.is_about_removal() => Some(if *value == true { "Keep it" } else { "Remove it" }.into()),
        (_, Some(list)) => read::<Vec<String>>(value).map(|ids| {
            let lettered = ('A'..='Z')
                .cycle()
                .zip(ids)
                .map(|(letter, id)| format!("{letter}. {}", entry_name(conflict, list, &id)));
            lettered.collect::<Vec<_>>().join("\n")
        }),
        ("evidence", _) => read(value).map(evidence_in_words),
        ("decision", _) => read::<Decision>(value).map(|decision| decision.status.title().into()),
        ("answer", _) => read::<Answer>(value).map(|answer| answer.in_words(snapshot.taxonomy())),
        ("ruled_out", _) => read(value).map(|ids| Answer::Terms(ids).in_words(snapshot.taxonomy())),
        ("source", _) => {
            read(value).and_then(|id| snapshot.source(id).ok()).map(|source| source.name.clone())
        }
        _ => None,
    };
    let text = known.unwrap_or_else(|| plain(value));
    if text.len() > LONGEST_SIDE { excerpt(&text, LONGEST_SIDE) } else { text }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(yes) => if *yes { "Yes" } else { "No" }.into(),
        Value::String(text) => text.clone(),
        Value::Array(entries) => entries.iter().map(plain).collect::<Vec<_>>().join("\n"),
        Value::Object(parts) => parts
            .iter()
            .map(|(name, part)| format!("{}: {}", capitalised(name), plain(part)))
            .collect::<Vec<_>>()
            .join(", "),
        Value::Number(number) => number.to_string(),
    }
}
