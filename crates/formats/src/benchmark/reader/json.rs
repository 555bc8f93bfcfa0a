//! Questions in JSON: one a line, in an array, grouped by video, or as lists of cells under a list of names.
//!
//! Only one question at a time becomes a tree of values, so a large file costs little more than its text.

use serde_json::{Map, Value, value::RawValue};

use super::{
    Doubt, by_content,
    collector::Collector,
    label_studio,
    nesting::{self, Around},
};
use crate::{
    FormatError,
    benchmark::columns::{Columns, Role},
    json::{self, Members, member},
    sheet::MAX_COLUMNS,
};

/// How many lists and groups may lie around a question.
const DEEPEST_QUESTION: usize = 6;

/// A comment, or the fence that a chat puts round JSON.
fn is_aside(text: &str) -> bool {
    ["```", "//", "#"].iter().any(|mark| text.starts_with(mark))
}

/// From the next value on.
fn past_asides(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if !is_aside(text) {
            return text;
        }
        text = &text[text.find('\n').unwrap_or(text.len())..];
    }
}

pub fn recognises(text: &str) -> bool {
    let start = past_asides(text);
    let inside = start.strip_prefix('[').map_or(start, str::trim_start);
    let is_object =
        inside.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}', '\'']));
    is_object || start.starts_with('[') && inside.starts_with(['[', ']', '"'])
}

pub fn read(text: &str, rows: &mut Collector<'_>) -> Result<(), FormatError> {
    let text = json::mended(text)?;
    let mut walk = Walk {
        text: &text,
        counted: (0, 1),
        columns: None,
        header: None,
        is_any_usable: false,
        fault: None,
        rows,
    };
    let mut rest = &*text;
    loop {
        rest = past_asides(rest);
        if rest.is_empty() {
            break;
        }
        let line = walk.line_of(rest);
        match json::parse_first::<&RawValue>(rest, line) {
            Ok((value, length)) => {
                walk.visit(value, &Around::default(), 0, None)?;
                rest = &rest[length..];
            }
            // In JSON Lines, a broken line costs only itself.
            Err(error) if rest.starts_with("{\"") && (line > 1 || rest.contains("\n{\"")) => {
                walk.rows.refuse(line, error.message)?;
                rest = rest.find("\n{").map_or("", |next| &rest[next..]);
            }
            Err(error) => return Err(error),
        }
    }
    walk.rows.doubt = walk.fault.filter(|_| !walk.is_any_usable).map(Doubt::Columns);
    Ok(())
}

struct Walk<'a, 'b> {
    text: &'a str,
    /// A place in the text, and its line.
    counted: (usize, usize),
    /// Those of the last question, with its names: most files have the same throughout.
    columns: Option<(Vec<String>, Columns)>,
    /// The names of the cells, in a file whose rows are lists.
    header: Option<Vec<String>>,
    is_any_usable: bool,
    fault: Option<FormatError>,
    rows: &'a mut Collector<'b>,
}

impl Walk<'_, '_> {
    /// `part` is a slice of the text, and no earlier than the last.
    fn line_of(&mut self, part: &str) -> usize {
        let (from, line) = self.counted;
        let place = (part.as_ptr().addr() - self.text.as_ptr().addr()).clamp(from, self.text.len());
        let ends = self.text.as_bytes()[from..place].iter().filter(|&&byte| byte == b'\n');
        self.counted = (place, line + ends.count());
        self.counted.1
    }

    /// `place` is the value's own, if it is in a list.
    fn visit(
        &mut self,
        value: &RawValue,
        around: &Around,
        depth: usize,
        place: Option<usize>,
    ) -> Result<(), FormatError> {
        let line = self.line_of(value.get());
        if depth < DEEPEST_QUESTION
            && let Some(elements) = elements(value)
        {
            let is_row =
                elements.len() > 1 && elements.iter().any(|cell| !cell.get().starts_with(['{', '[']));
            match &self.header {
                Some(names) if is_row => return self.cells(line, names.clone(), elements),
                None if is_row
                    && depth < 2
                    && let Ok(names) = serde_json::from_str(value.get()) =>
                {
                    self.header = Some(names);
                    return Ok(());
                }
                _ => {}
            }
            let mut elements = elements.into_iter().enumerate();
            return elements
                .try_for_each(|(place, element)| self.visit(element, around, depth + 1, Some(place)));
        }
        let Some(members) = members(value) else {
            return self
                .rows
                .refuse(line, "this is not a JSON object. Write one {…} for each question.".into());
        };
        if self.is_question(&members) || label_studio::is_task(&members) {
            return self.question(line, members, around, place);
        }
        let mut is_group: Vec<bool> =
            members.iter().map(|(_, value)| self.holds_questions(value, depth)).collect();
        if depth == 0 && !is_group.contains(&true) {
            // Records whose names mean nothing to us, for a person to explain.
            let is_list = |value: &RawValue| {
                elements(value).is_some_and(|list| list.len() > 1 && list[0].get().starts_with('{'))
            };
            let is_keyed = members.len() > 1 && members.iter().all(|(_, value)| value.get().starts_with('{'));
            is_group =
                members.iter().map(|(_, value)| is_keyed || members.len() < 3 && is_list(value)).collect();
        }
        if !is_group.contains(&true) {
            return self.question(line, members, around, place);
        }
        // What stands beside the questions at the top is about the file, unless it names their video.
        let is_inherited = depth > 0 || members.iter().any(|(name, _)| name.starts_with("video"));
        let (groups, beside): (Vec<_>, Vec<_>) =
            members.iter().zip(is_group).partition(|(_, is_group)| *is_group);
        let mut inside = around.clone();
        for ((name, value), _) in beside.iter().filter(|_| is_inherited) {
            // A list of objects is another kind of annotation, such as tracked boxes.
            if !value.get().strip_prefix('[').is_some_and(|list| list.trim_start().starts_with('{')) {
                inside.fields.insert(name.clone(), json::parse_first(value.get(), line)?.0);
            }
        }
        let names: Vec<&str> = groups.iter().map(|((name, _), _)| name.as_str()).collect();
        let is_by_video = depth == 0 && !is_inherited && nesting::are_videos(&names);
        for ((name, value), _) in &groups {
            let is_object = value.get().starts_with('{');
            let is_video = is_by_video && (is_object || groups.len() > 1);
            let is_named_list = !is_object && !is_video && (groups.len() > 1 || around.video.is_some());
            inside.keys = around.keys.iter().chain(is_object.then_some(name)).cloned().collect();
            inside.video = is_video.then_some(name).or(around.video.as_ref()).cloned();
            inside.list = (is_named_list && nesting::is_telling(name)).then(|| name.clone());
            self.visit(value, &inside, depth + 1, None)?;
        }
        Ok(())
    }

    fn cells(&mut self, line: usize, names: Vec<String>, cells: Vec<&RawValue>) -> Result<(), FormatError> {
        if names.len() != cells.len() {
            let (found, expected) = (cells.len(), names.len());
            return self.rows.refuse(
                line,
                format!("this row has {found} cells, and the header has {expected}. Mend it."),
            );
        }
        self.question(line, names.into_iter().zip(cells).collect(), &Around::default(), None)
    }

    fn is_question(&mut self, members: &[(String, &RawValue)]) -> bool {
        if members.len() > MAX_COLUMNS {
            return false;
        }
        let names: Vec<String> = members.iter().map(|(name, _)| name.clone()).collect();
        let guessed;
        let columns = match &self.columns {
            Some((known, columns)) if *known == names => columns,
            _ => {
                guessed = Columns::new(&names, &self.rows.reading.columns);
                &guessed
            }
        };
        columns.has(Role::Stem) || columns.has(Role::Options) && columns.has(Role::Answer)
    }

    fn holds_questions(&mut self, value: &RawValue, depth: usize) -> bool {
        if depth >= DEEPEST_QUESTION {
            return false;
        }
        let inside = match members(value) {
            Some(members) if self.is_question(&members) => return true,
            Some(members) => members.into_iter().map(|(_, value)| value).collect(),
            None => elements(value).unwrap_or_default(),
        };
        inside.into_iter().any(|value| self.holds_questions(value, depth + 1))
    }

    fn question(
        &mut self,
        line: usize,
        members: Vec<(String, &RawValue)>,
        around: &Around,
        place: Option<usize>,
    ) -> Result<(), FormatError> {
        let is_task = label_studio::is_task(&members);
        let mut record = Map::new();
        for (name, value) in members {
            let cause = match json::parse_first(value.get(), line) {
                Err(error) => error.message,
                Ok(_) if record.contains_key(&name) => format!("“{name}” is given twice. Remove one."),
                Ok(_) if record.len() == MAX_COLUMNS => {
                    format!("this has more than {MAX_COLUMNS} fields. Remove some.")
                }
                Ok((value, _)) => {
                    record.insert(name, value);
                    continue;
                }
            };
            return self.rows.refuse(line, cause);
        }
        if is_task {
            record = label_studio::record(record, |warning| self.rows.warnings.at(line, warning));
        }
        flatten_inspect_sample(&mut record);
        around.pass_on(&mut record, place);

        let (names, cells): (Vec<String>, Vec<Value>) = record.into_iter().unzip();
        let known = self.columns.take().filter(|(known, _)| *known == names).map(|(_, columns)| columns);
        let mut columns = known.unwrap_or_else(|| Columns::new(&names, &self.rows.reading.columns));
        by_content::correct(&mut columns, &[&cells]);
        match columns.fault() {
            Some(fault) => self.fault = self.fault.take().or(Some(FormatError::at(line, fault))),
            None => self.is_any_usable = true,
        }
        self.rows.add(line, &columns, &cells)?;
        self.columns = Some((names, columns));
        Ok(())
    }
}

fn elements(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

fn members(value: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    value
        .get()
        .starts_with('{')
        .then(|| serde_json::from_str(value.get()).ok().map(|Members(members)| members))?
}

/// Inspect's samples have the question and media in a chat message, and all else under `metadata`.
fn flatten_inspect_sample(record: &mut Map<String, Value>) {
    if !["input", "target", "choices"].iter().all(|name| record.contains_key(*name)) {
        return;
    }
    if let Some(Value::Object(metadata)) = record.shift_remove("metadata") {
        for (name, value) in metadata {
            record.entry(name).or_insert(value);
        }
    }
    let Some(message) = record["input"].as_array().and_then(|messages| messages.last()) else { return };
    let content = member(message, "content").clone();
    let parts = content.as_array().map_or(&[][..], Vec::as_slice);
    let text = parts.iter().find_map(|part| part.get("text")).unwrap_or(&content);
    record.insert("input".into(), text.clone());
    if let Some(media) =
        parts.iter().find_map(|part| ["video", "image", "audio"].iter().find_map(|kind| part.get(kind)))
    {
        record.entry("media").or_insert_with(|| media.clone());
    }
}
