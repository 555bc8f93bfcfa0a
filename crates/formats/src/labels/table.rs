//! A row for each label, or a row for each shot with a column for each category or subclass.

use clipwright_core::{
    text::{excerpt, fold, quoted_list},
    time::Span,
};

use super::{Entry, heading};
use crate::{
    FormatError, Read, bare,
    delimited::write_row,
    formula::{guarded, unguarded},
    sheet::{self, Row, Table},
    transcript::timing,
};

/// Each column's name, then what else people call it, in letters and digits alone.
const COLUMNS: [&str; 8] = [
    "media source video file filename videopath path image clip",
    "start from begin in starttime begintime",
    "end to out stop endtime",
    "category",
    "subclass dimension subcategory",
    "label labels term terms answer value",
    "labeller labeler annotator rater author",
    "settles",
];
const START: usize = 1;
const END: usize = 2;
const LABEL: usize = 5;
/// What may follow the name of a column of times, with the milliseconds in its unit.
const UNITS: [(&str, f64); 7] = [
    ("", 1e3),
    ("s", 1e3),
    ("sec", 1e3),
    ("seconds", 1e3),
    ("ms", 1.0),
    ("msec", 1.0),
    ("milliseconds", 1.0),
];
/// A column that starts so may say where the shot is, so the rows cannot be taken to mean whole videos.
const PLACES: [&str; 8] = ["start", "begin", "end", "time", "frame", "first", "shot", "span"];

struct Columns {
    /// Beside [`COLUMNS`]: each one's place, and its unit if it holds times.
    known: [Option<(usize, f64)>; COLUMNS.len()],
    /// Named after the taxonomy.
    headed: Vec<usize>,
}

impl Columns {
    fn of(header: &[String], is_heading: &dyn Fn(&str) -> bool) -> Self {
        let names: Vec<_> = header.iter().map(|cell| bare(cell)).collect();
        let known: [_; COLUMNS.len()] = std::array::from_fn(|column| {
            let units = &UNITS[..if [START, END].contains(&column) { UNITS.len() } else { 1 }];
            COLUMNS[column].split(' ').find_map(|wanted| {
                names.iter().enumerate().find_map(|(at, name)| {
                    let rest = name.strip_prefix(wanted)?;
                    units.iter().find(|(unit, _)| *unit == rest).map(|&(_, ms)| (at, ms))
                })
            })
        });
        let is_free = |at: usize| known.iter().flatten().all(|&(place, _)| place != at);
        let headed = (0..header.len()).filter(|&at| is_free(at) && is_heading(unguarded(&header[at])));
        Self { headed: headed.collect(), known }
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        self.known.iter().flatten().map(|&(at, _)| at).chain(self.headed.iter().copied())
    }

    fn fit(&self) -> usize {
        let has_labels = self.known[LABEL].is_some() || !self.headed.is_empty();
        Some(self.places().count()).filter(|&columns| has_labels && columns > 1).unwrap_or(0)
    }
}

pub(super) fn read(bytes: &[u8], is_heading: &dyn Fn(&str) -> bool) -> Result<Read<Vec<Entry>>, FormatError> {
    let Read { content, mut warnings } = sheet::read(bytes, |cells| Columns::of(cells, is_heading).fit())?;
    let Table { header, rows } = content.ok_or_else(|| {
        FormatError::new(
            "no header row was found. Labels are an ELAN file, or a table with the columns media, start, end and \
             label. In place of label, each category or subclass of the taxonomy can have a column.",
        )
    })?;
    let columns = Columns::of(&header.cells, is_heading);
    let others = header.cells.iter().enumerate().filter(|&(at, _)| columns.places().all(|place| place != at));
    let others: Vec<_> = others.map(|(_, name)| name).filter(|name| !name.is_empty()).collect();
    let has_times = [START, END].map(|column| columns.known[column].is_some());
    let is_place = |name: &&String| PLACES.iter().any(|place| bare(name).starts_with(place));
    if has_times != [true; 2] && (has_times != [false; 2] || others.iter().any(is_place)) {
        let message = "the table does not say when each shot starts and ends. Give it the columns start and end, in seconds.";
        return Err(FormatError::at(header.line, message));
    }
    if !others.is_empty() {
        let named = quoted_list(others.iter().take(10));
        warnings.push(format!("passed over the columns that name nothing in the taxonomy: {named}"));
    }

    let mut entries = Vec::new();
    for Row { line, cells } in rows {
        if cells.iter().skip(header.cells.len()).any(|cell| !cell.is_empty()) {
            let message = "this row has more cells than the header. Put quotation marks round any cell that holds a separator.";
            return Err(FormatError::at(line, message));
        }
        // A rule under the header, or a dash for what has not been labelled.
        let is_dashes = |cell: &&str| cell.chars().all(|c| matches!(c, '-' | '–' | '—' | '=' | ' '));
        let cell = |at: usize| {
            cells.get(at).map(|cell| unguarded(cell.trim())).filter(|cell| !is_dashes(cell)).unwrap_or("")
        };
        let [media, start, end, category, subclass, label, labeller, settles] =
            columns.known.map(|known| known.map_or("", |(at, _)| cell(at)));
        let own_heading = match [category, subclass] {
            [name, ""] | ["", name] => name.to_owned(),
            _ => heading(category, subclass),
        };
        let headed = columns.headed.iter().map(|&at| (unguarded(&header.cells[at]).to_owned(), cell(at)));
        for (heading, label) in headed.chain([(own_heading, label)]).filter(|(_, label)| !label.is_empty()) {
            let time = |cell: &str, column: usize| {
                let unit_ms = columns.known[column].map_or(1.0, |(_, unit)| unit);
                milliseconds(cell, unit_ms).ok_or_else(|| FormatError::at(line, not_a_time(cell, unit_ms)))
            };
            let span = match [start, end] {
                ["", ""] => None,
                _ => Some(Span::from_ms(time(start, START)?, time(end, END)?)),
            };
            let settles = match fold(settles).as_str() {
                "" | "no" | "false" | "0" | "0.0" => false,
                "yes" | "true" | "1" | "1.0" | "x" => true,
                _ => {
                    return Err(FormatError::at(
                        line,
                        "“settles” is neither yes nor no. Write one, or leave it empty.",
                    ));
                }
            };
            let media = Vec::from_iter((!media.is_empty()).then(|| media.to_owned()));
            entries.push(Entry {
                line,
                media,
                span,
                heading,
                label: label.into(),
                labeller: labeller.into(),
                settles,
            });
        }
    }
    Ok(Read { content: entries, warnings })
}

fn not_a_time(cell: &str, unit_ms: f64) -> String {
    let how = if unit_ms == 1.0 {
        "in whole milliseconds, such as 12500"
    } else {
        "in seconds, such as 12.5, or as 1:02.5"
    };
    match cell {
        "" => "this shot has only one of its two times. Give both, or neither for the whole file.".into(),
        _ => format!("“{}” is not a time. Write it {how}.", excerpt(cell, 40)),
    }
}

/// “1,500” and “1.500” are each 1500 in some language.
fn may_group_thousands(cell: &str) -> bool {
    cell.split_once([',', '.'])
        .is_some_and(|(whole, rest)| whole.len() <= 3 && whole != "0" && rest.len() == 3)
}

fn milliseconds(cell: &str, unit_ms: f64) -> Option<i64> {
    match cell.matches(':').count() {
        0 if unit_ms == 1.0 && may_group_thousands(cell) => None,
        0 => {
            let ms = cell.replace(',', ".").parse::<f64>().ok()? * unit_ms;
            timing::span(ms, ms).filter(|_| ms >= 0.0).map(Span::start_ms)
        }
        1 | 2 if !cell.contains(';') => timing::milliseconds(cell),
        // The last part of a timecode counts frames, of which the table does not give the rate.
        _ => None,
    }
}

/// Each entry with its category and its subclass. With a byte-order mark, without which Excel misreads accents.
pub fn write<'a>(entries: impl IntoIterator<Item = (&'a Entry, [&'a str; 2])>) -> String {
    let mut out = String::from('\u{feff}');
    let mut row = |cells: [&str; COLUMNS.len()]| write_row(&mut out, &cells.map(guarded), ',');
    row(COLUMNS.map(|names| names.split(' ').next().unwrap_or_default()));
    for (Entry { media, span, label, labeller, settles, .. }, [category, subclass]) in entries {
        let seconds = |ms: i64| format!("{}.{:03}", ms / 1000, ms % 1000);
        let [start, end] = span.map(|span| [span.start_ms(), span.end_ms()].map(seconds)).unwrap_or_default();
        let media = media.first().map_or("", String::as_str);
        row([media, &start, &end, category, subclass, label, labeller, if *settles { "yes" } else { "" }]);
    }
    out
}
