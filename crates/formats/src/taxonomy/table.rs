//! A taxonomy as a CSV or TSV table, for editing in a spreadsheet.
//!
//! A row describes the last thing that it names: a term, or a subclass, or a category. A blank category or
//! subclass before a term means the one above, as merged cells leave it.

use clipwright_core::{
    id::{CategoryId, SubclassId},
    taxonomy::{Category, Subclass, Taxonomy},
    text::fold,
};

use super::outline::{Outline, names};
use crate::{
    FormatError,
    delimited::{Row, Rows, SEPARATORS, write_row},
    error::Warnings,
    formula::{guarded, unguarded},
};

/// Each column's name, then what else people call it.
const COLUMNS: [&[&str]; 11] = [
    &["category", "categories"],
    &["subclass", "subclasses", "dimension", "subcategory", "subdomain"],
    &["term", "terms", "label"],
    &["definition", "definitions", "description"],
    &["exclusive"],
    &["aliases", "alias", "synonyms"],
    &["implies"],
    &["overlaps"],
    &["excludes"],
    &["ordered"],
    &["question", "wording"],
];
const HEADER_WITHIN_ROWS: usize = 50;

struct Header {
    separator: char,
    row: Row,
    places: [Option<usize>; COLUMNS.len()],
}

pub(super) fn read(text: &str, warnings: &mut Warnings) -> Result<Outline, FormatError> {
    let header = find_header(text).ok_or_else(|| {
        FormatError::new("no header row was found. A taxonomy is a category.json, or a table with the columns category, subclass and term.")
    })?;
    let mut outline = Outline::default();
    let mut above: (Option<CategoryId>, Option<SubclassId>) = (None, None);
    for row in Rows::new(text, header.separator) {
        let Row { line, cells } = row?;
        if line <= header.row.line || cells == header.row.cells {
            continue;
        }
        if cells.iter().skip(header.row.cells.len()).any(|cell| !cell.is_empty()) {
            let message = "this row has more cells than the header. Put quotation marks round any cell that holds a separator.";
            return Err(FormatError::at(line, message));
        }
        let cell = |place: Option<usize>| {
            place.and_then(|at| cells.get(at)).map_or("", |cell| unguarded(cell.trim()))
        };
        let [
            category,
            subclass,
            term,
            definition,
            exclusive,
            aliases,
            implies,
            overlaps,
            excludes,
            ordered,
            question,
        ] = header.places.map(cell);
        // A category that is only a name is written with all its cells, so a lone cell is a title or a total.
        let is_rule = cells.iter().all(|cell| cell.chars().all(|c| matches!(c, '-' | '=' | ' ')));
        if is_rule || cells.len() == 1 || [category, subclass, term] == [""; 3] {
            warnings.at(line, "this row names no subclass or term, and was passed over");
            continue;
        }
        if !category.is_empty() {
            let category = outline.category(category);
            above = (Some(category.id), above.1.filter(|_| above.0 == Some(category.id)));
            if subclass.is_empty() && term.is_empty() {
                (category.definition, category.question) = (definition.into(), question.into());
                continue;
            }
        }
        let category = above.0.ok_or_else(|| FormatError::at(line, "this row has no category. Name one."))?;
        if !subclass.is_empty() {
            let subclass = outline.subclass(category, subclass);
            above.1 = Some(subclass.id);
            let (is_exclusive, is_mixable) =
                switch("exclusive", exclusive, "mostly", line)?.unwrap_or((true, false));
            let (is_ordered, is_close) = switch("ordered", ordered, "close", line)?.unwrap_or_default();
            subclass.exclusive &= is_exclusive;
            subclass.mixable |= is_mixable;
            subclass.ordered |= is_ordered;
            subclass.close_neighbours |= is_close;
            if term.is_empty() {
                (subclass.definition, subclass.question) = (definition.into(), question.into());
                continue;
            }
        }
        let subclass =
            above.1.ok_or_else(|| FormatError::at(line, format!("“{term}” has no subclass. Name one.")))?;
        let entry = outline.term(subclass, term, Some(line), warnings)?;
        if !definition.is_empty() {
            definition.clone_into(&mut entry.term.definition);
        }
        if !question.is_empty() {
            question.clone_into(&mut entry.term.question);
        }
        entry.term.aliases.extend(split_list(aliases));
        entry.implies.extend(split_list(implies));
        entry.overlaps.extend(split_list(overlaps));
        entry.excludes.extend(split_list(excludes));
    }
    above
        .0
        .map(|_| outline)
        .ok_or_else(|| FormatError::new("the table has no rows. Check that it is the file you meant."))
}

fn find_header(text: &str) -> Option<Header> {
    SEPARATORS.into_iter().find_map(|separator| {
        Rows::new(text, separator).map_while(Result::ok).take(HEADER_WITHIN_ROWS).find_map(|row| {
            let names: Vec<_> =
                row.cells.iter().map(|cell| fold(cell).replace(|c: char| !c.is_alphanumeric(), "")).collect();
            let places = COLUMNS
                .map(|known| known.iter().find_map(|known| names.iter().position(|name| name == known)));
            places[..3].iter().all(Option::is_some).then_some(Header { separator, row, places })
        })
    })
}

/// Whether a cell says yes, and whether it does so with the column's own word. Absent if it is blank.
fn switch(column: &str, cell: &str, word: &str, line: usize) -> Result<Option<(bool, bool)>, FormatError> {
    match fold(cell).as_str() {
        "" => Ok(None),
        "yes" | "y" | "true" | "1" | "1.0" | "x" => Ok(Some((true, false))),
        "no" | "n" | "false" | "0" | "0.0" => Ok(Some((false, false))),
        said if said == word => Ok(Some((true, true))),
        _ => Err(FormatError::at(line, format!("“{column}” is “{cell}”. Write yes, no or {word}."))),
    }
}

/// Entries are separated by `;`, `|` or a line break; a backslash keeps one inside an entry.
fn split_list(cell: &str) -> Vec<String> {
    let (mut entries, mut entry, mut chars) = (Vec::new(), String::new(), cell.chars());
    while let Some(c) = chars.next() {
        match c {
            '\\' => entry.extend(chars.next()),
            ';' | '|' | '\n' => entries.push(std::mem::take(&mut entry)),
            _ => entry.push(c),
        }
    }
    entries.push(entry);
    entries.iter().map(|entry| entry.trim().to_owned()).filter(|entry| !entry.is_empty()).collect()
}

fn join_list(entries: &[String]) -> String {
    let escaped =
        entries.iter().map(|entry| entry.replace('\\', "\\\\").replace(';', "\\;").replace('|', "\\|"));
    escaped.collect::<Vec<_>>().join("; ")
}

/// With a byte-order mark, without which Excel misreads accents.
pub fn write(taxonomy: &Taxonomy) -> String {
    let mut out = String::from('\u{feff}');
    let mut row = |cells: [&str; COLUMNS.len()]| {
        write_row(&mut out, &cells.map(guarded), ',');
    };
    row(COLUMNS.map(|names| names[0]));
    for category in taxonomy.categories() {
        let subclasses = taxonomy.subclasses_of(category.id);
        let Category { name: category, definition, question, .. } = category;
        if subclasses.is_empty() || !definition.is_empty() || !question.is_empty() {
            row([category, "", "", definition, "", "", "", "", "", "", question]);
        }
        for subclass in subclasses {
            let Subclass { name, definition, question, .. } = subclass;
            let terms = taxonomy.terms_of(subclass.id);
            let exclusive = if !subclass.exclusive {
                "no"
            } else if subclass.mixable {
                "mostly"
            } else {
                "yes"
            };
            let ordered = if !subclass.ordered {
                ""
            } else if subclass.close_neighbours {
                "close"
            } else {
                "yes"
            };
            if terms.is_empty() || !definition.is_empty() || !question.is_empty() {
                row([category, name, "", definition, exclusive, "", "", "", "", ordered, question]);
            }
            for term in terms {
                let [implies, overlaps, excludes] = [&term.implies, &term.overlaps, &term.excludes]
                    .map(|ids| join_list(&names(taxonomy, ids)));
                let aliases = join_list(&term.aliases);
                row([
                    category,
                    name,
                    &term.name,
                    &term.definition,
                    exclusive,
                    &aliases,
                    &implies,
                    &overlaps,
                    &excludes,
                    ordered,
                    &term.question,
                ]);
            }
        }
    }
    out
}
