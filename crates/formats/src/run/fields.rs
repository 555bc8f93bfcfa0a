//! One row's cells to a [`Row`]. Tables and JSON share this.

use clipwright_core::{
    item::LETTERS,
    scoring::{Facet, Letters, Reply, Row},
    text::{excerpt, fold},
};
use serde_json::Value;

use super::{
    columns::{Columns, Role},
    keys::Unread,
    prompt,
};
use crate::benchmark::{AnswerKind, answer, ids, listed, literal};

/// What VLMEvalKit stores for a call that failed.
const FAILED_CALL: &str = "Failed to obtain answer via API";

impl Columns {
    /// `place` names a row that has no id. The row gets its keys from `unread`, once all are there.
    pub fn row(&self, cells: Vec<Value>, place: usize, unread: &mut Unread) -> Result<Row, String> {
        let mut cells = Cells { columns: self, cells };
        let video = cells.text(Role::Video);
        let name = cells.name(&video);
        let mut row = Row {
            place: name.is_none().then_some(place),
            name: name.unwrap_or_else(|| format!("row {}", place + 1)),
            rotation_of: Some(cells.text(Role::Group).trim().to_owned()).filter(|group| !group.is_empty()),
            stem: cells.text(Role::Stem),
            options: cells.options()?,
            reasoning: cells.text(Role::Reasoning),
            cut_off: matches!(fold(&cells.text(Role::FinishReason)).as_str(), "length" | "max_tokens"),
            ..Row::default()
        };
        let asked = cells.text(Role::Prompt);
        prompt::fill(&mut row, &asked);
        row.offered = row.option_texts().map(|(position, _)| Letters::at(position)).collect();
        let answer = cells.take(Role::Answer);
        // pandas empties an option that says "None" or "N/A", even if it is the key.
        let key = answer.as_str().and_then(|text| Letters::of(text.parse().ok()?)?.single());
        if let Some(key) = key.filter(|&key| !row.offered.is_empty() && self.has(Role::Option(key))) {
            row.offered = row.offered | Letters::at(key);
        }
        row.key_text = answer.as_str().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let answers = [(answer, Role::Answer), (cells.take(Role::SecondAnswer), Role::SecondAnswer)];
        let answers = answers.map(|(cell, role)| (cell, self.of_places.contains(&role)));
        unread.add(&row, answers, self.first_number(), &video);
        unread.may_be_padded |= self.first_number().is_some();
        row.multi_select = cells.flag(Role::MultiSelect)?.unwrap_or_else(|| prompt::allows_several(&asked));
        row.reply = cells.reply(&row);
        for facet in Facet::ALL {
            // A length in seconds would make a group of every video.
            let is_class = |text: &String| facet != Facet::Duration || text.trim().parse::<f64>().is_err();
            let cell = cells.take(Role::Label(facet));
            let labels = if facet == Facet::AudioClass { list(cell) } else { vec![plain(cell)] };
            labels.into_iter().filter(is_class).for_each(|text| row.label(facet, &text));
        }
        let domain = row.labels_of(Facet::Domain).next().map(str::to_owned);
        if let Some(domain) = domain.filter(|_| !self.has(Role::Label(Facet::Category))) {
            row.label(Facet::Category, &domain);
        }
        Ok(row)
    }
}

/// A record of JSON, whose first member of a name wins.
pub fn row_of(members: Vec<(String, Value)>, place: usize, unread: &mut Unread) -> Result<Row, String> {
    let (names, cells): (Vec<_>, _) = members.into_iter().unzip();
    let columns = Columns::new(names.iter().map(String::as_str));
    if !columns.has(Role::Reply) && !columns.has(Role::Error) {
        return Err(format!(
            "there is no “prediction” among: {}. Add or rename one.",
            excerpt(&names.join(", "), 120)
        ));
    }
    columns.row(cells, place, unread)
}

struct Cells<'a> {
    columns: &'a Columns,
    cells: Vec<Value>,
}

impl Cells<'_> {
    fn take(&mut self, role: Role) -> Value {
        self.columns.of(role).and_then(|at| self.cells.get_mut(at)).map(Value::take).unwrap_or_default()
    }

    fn text(&mut self, role: Role) -> String {
        plain(self.take(role))
    }

    fn flag(&mut self, role: Role) -> Result<Option<bool>, String> {
        truth(&self.text(role)).map_err(|found| format!("multi_select is “{found}”. Write true or false."))
    }

    fn name(&mut self, video: &str) -> Option<String> {
        let [id, question] = [Role::Id, Role::QuestionOfVideo].map(|role| self.text(role).trim().to_owned());
        let video = ids::video_name(video);
        match () {
            () if !id.is_empty() => Some(id),
            () if question.is_empty() => None,
            () if video.is_empty() => Some(question),
            () => Some(format!("{video}_{question}")),
        }
    }

    fn options(&mut self) -> Result<Vec<String>, String> {
        let mut options = match unwrapped(self.take(Role::Options)) {
            Value::Array(texts) if texts.len() > LETTERS => {
                return Err(format!(
                    "there are {} options, and the limit is {LETTERS}. Remove some.",
                    texts.len()
                ));
            }
            Value::Array(texts) => prompt::without_letters(texts.into_iter().map(plain).collect()),
            Value::Object(texts) => {
                let mut options = vec![String::new(); LETTERS];
                for (name, text) in texts {
                    let position = answer::letter(&name).and_then(Letters::of).and_then(Letters::single);
                    options[position.ok_or_else(|| {
                        format!("an option is called “{}”. Give each its own letter.", excerpt(&name, 30))
                    })?] = plain(text);
                }
                options
            }
            other => match plain(other) {
                text if text.trim().is_empty() => self.option_columns(),
                text => prompt::options_in(&text)
                    .map(|(_, options)| options)
                    .or_else(|| Some(listed::in_text(&text)?.into_iter().map(|(_, text)| text).collect()))
                    .ok_or_else(|| {
                        format!(
                            r#"the options “{}” cannot be read. Write them as {{"A": "…", "B": "…"}}."#,
                            excerpt(&text, 60)
                        )
                    })?,
            },
        };
        options.truncate(options.iter().rposition(|text| !text.trim().is_empty()).map_or(0, |last| last + 1));
        options.shrink_to_fit();
        Ok(options)
    }

    /// A lone "X" or "N" column is not an option: the letters run on from A, skipping one at most.
    fn option_columns(&mut self) -> Vec<String> {
        let columns = self.columns;
        let role = |position| match columns.first_number() {
            Some(first) => Role::Numbered(position + usize::from(first == AnswerKind::FromOne)),
            None => Role::Option(position),
        };
        let positions = (0..LETTERS)
            .take_while(|&position| columns.has(role(position)) || columns.has(role(position + 1)));
        positions.map(|position| self.text(role(position))).collect()
    }

    fn reply(&mut self, row: &Row) -> Reply {
        let (error, text) = (
            self.text(Role::Error),
            match self.take(Role::Reply) {
                Value::Array(parts) => parts.into_iter().map(plain).collect::<Vec<_>>().join(","),
                other => plain(other),
            },
        );
        match numbered(&text, row).filter(|_| self.columns.first_number() == Some(AnswerKind::FromZero)) {
            Some(letter) => Reply::Text(letter.to_string()),
            None if text.trim_start().starts_with(FAILED_CALL) => Reply::Failed(text),
            None if text.trim().is_empty() && truth(&error).is_err() => Reply::Failed(error),
            None => Reply::Text(text),
        }
    }
}

/// The option with this number, counted from 0.
fn numbered(text: &str, row: &Row) -> Option<Letters> {
    let letter = Letters::at(whole_number(text)?);
    letter.meets(row.letters()).then_some(letter)
}

pub fn whole_number(text: &str) -> Option<usize> {
    let text = text.trim();
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

/// Nothing for an empty cell. The error is the start of a text that is neither true nor false.
pub fn truth(text: &str) -> Result<Option<bool>, String> {
    match fold(text).as_str() {
        "" | "nan" | "none" | "null" | "n/a" | "na" => Ok(None),
        "true" | "yes" | "y" | "1" | "1.0" | "pass" | "consistent" | "adherent" => Ok(Some(true)),
        "false" | "no" | "n" | "0" | "0.0" | "fail" | "inconsistent" => Ok(Some(false)),
        _ => Err(excerpt(text, 30)),
    }
}

pub fn plain(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// A list, a list written into a cell, or a lone value.
fn list(cell: Value) -> Vec<String> {
    let values = match unwrapped(cell) {
        Value::Array(values) => values,
        other => vec![other],
    };
    values.into_iter().map(plain).filter(|text| !text.trim().is_empty()).collect()
}

fn unwrapped(value: Value) -> Value {
    value.as_str().and_then(literal::parse).unwrap_or(value)
}
