//! What a column's cells say about it, where its name says too little or misleads.

use clipwright_core::source::MediaKind;
use serde_json::Value;

use super::{cell, listed, row_media::stated_kind, span};
use crate::benchmark::columns::{Columns, Role, names_media};

/// How many of a table's first rows are looked at.
pub const ROWS: usize = 30;

/// Starts again from the names. What a person has chosen stays.
pub fn correct(columns: &mut Columns, rows: &[&[Value]]) {
    columns.roles.clone_from(&columns.by_name);
    let mut sample = Sample { columns, rows };
    sample.find_options();
    sample.check_times();
    sample.find_category();
    sample.find_media();
}

struct Sample<'a> {
    columns: &'a mut Columns,
    rows: &'a [&'a [Value]],
}

impl<'a> Sample<'a> {
    fn filled(&self, at: usize) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.rows
            .iter()
            .filter_map(move |row| row.get(at))
            .filter(|value| !span::is_absent(&cell::plain(value)))
    }

    /// Of at least one cell.
    fn holds(&self, at: usize, is_so: impl Fn(&str) -> bool) -> bool {
        let mut texts = self.filled(at).flat_map(cell::list).peekable();
        texts.peek().is_some() && texts.all(|text| is_so(&text))
    }

    fn guessed(&self, role: Role) -> Vec<usize> {
        let Columns { roles, is_chosen, .. } = &*self.columns;
        (0..roles.len()).filter(|&at| roles[at] == role && !is_chosen[at]).collect()
    }

    fn find_options(&mut self) {
        let lists_options = |value: &Value| value.as_str().and_then(listed::in_question).is_some();
        if let Some(at) = self.columns.of(Role::Stem).filter(|_| !self.columns.has_options())
            && self.filled(at).any(lists_options)
        {
            self.columns.roles[at] = Role::StemWithOptions;
        }
    }

    /// A start without an end is a moment, and so is a `timestamp` with one time in it.
    fn check_times(&mut self) {
        let has = |roles: [Role; 3]| roles.into_iter().any(|role| self.columns.has(role));
        let has_both =
            has([Role::Start, Role::StartMs, Role::StartNs]) && has([Role::End, Role::EndMs, Role::EndNs]);
        let is_exact = self.columns.has(Role::StartNs);
        for role in [Role::Start, Role::End, Role::StartMs, Role::EndMs, Role::Span] {
            for at in self.guessed(role) {
                let is_plain_word = !self.columns.bare[at].ends_with('s');
                let holds_span = match role {
                    Role::Span => !has_both && self.filled(at).any(|value| span::range(value).is_some()),
                    // Beside our own times, a column called `start` came from someone else's file.
                    _ => has_both && !(is_exact && is_plain_word),
                };
                if !holds_span {
                    self.columns.roles[at] = Role::Keep;
                }
            }
        }
    }

    /// `type` is a kind of media in some files, and a kind of question in others.
    fn find_category(&mut self) {
        for at in self.guessed(Role::MediaKind) {
            let is_free = self.columns.bare[at] == "type" && !self.columns.has(Role::Category);
            if is_free && self.holds(at, |text| stated_kind(text).is_none()) {
                self.columns.roles[at] = Role::Category;
            }
        }
    }

    fn find_media(&mut self) {
        let is_media =
            |text: &str| text.len() >= 1024 || text.starts_with("data:") || kind_of(text).is_some();
        for at in [Role::Media, Role::Picture].map(|role| self.guessed(role)).concat() {
            let is_numbered = self.columns.bare[at].ends_with(|c: char| c.is_ascii_digit());
            if is_numbered && self.filled(at).next().is_some() && !self.holds(at, is_media) {
                self.columns.roles[at] = Role::Keep;
            }
        }
        let is_number = |text: &str| text.trim_end_matches(".0").bytes().all(|byte| byte.is_ascii_digit());
        let serial = self.guessed(Role::Media).into_iter().find(|&at| self.holds(at, is_number));
        if serial.is_none() && (self.columns.has(Role::Media) || self.columns.has(Role::Picture)) {
            return;
        }
        let others = self.guessed(Role::Keep);
        let first = |is_it: &dyn Fn(usize) -> bool| others.iter().copied().find(|&at| is_it(at));
        let is_name = |at: usize| {
            let bare = &self.columns.bare[at];
            names_media(bare) && bare.ends_with("name") && self.holds(at, |text| !text.contains(' '))
        };
        let better = first(&|at| self.holds(at, |text| kind_of(text) == Some(MediaKind::Video)))
            .or_else(|| first(&is_name))
            .or_else(|| first(&|at| serial.is_none() && self.holds(at, |text| kind_of(text).is_some())));
        if let Some(at) = better {
            serial.into_iter().for_each(|serial| self.columns.roles[serial] = Role::Keep);
            self.columns.roles[at] = Role::Media;
        }
    }
}

/// Of the file that a cell names.
pub fn kind_of(text: &str) -> Option<MediaKind> {
    (text.len() < 1024 && !text.contains('\n')).then(|| MediaKind::usual_for(text))?
}
