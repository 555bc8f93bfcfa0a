//! A table of ratings: a row an item and a column a rater, or a row a rating with the columns `item`, `rater` and
//! `score`. Either may have `category` and `dimension`.

use std::collections::{HashMap, HashSet};

use clipwright_core::{
    agreement::{Scale, Subject},
    text::{fold, quoted_list},
};

use crate::{
    FormatError, Read,
    error::Warnings,
    sheet::{self, Row, Table},
};

const ITEM: [&str; 16] = [
    "",
    "item",
    "id",
    "item id",
    "subject",
    "subject id",
    "unit",
    "units",
    "index",
    "question id",
    "qid",
    "case",
    "no",
    "#",
    "row",
    "unnamed: 0",
];
const RATER: [&str; 7] = ["rater", "rater id", "reviewer", "annotator", "coder", "judge", "observer"];
const SCORE: [&str; 5] = ["score", "rating", "value", "label", "code"];
const CATEGORY: [&str; 2] = ["category", "group"];
const DIMENSION: [&str; 3] = ["dimension", "criterion", "scale"];
const PROSE: [&str; 9] = ["question", "stem", "text", "note", "notes", "comment", "comments", "date", "time"];
/// How spreadsheets, R, pandas and SPSS write a gap.
const GAPS: [&str; 9] = ["", "na", "n/a", "#n/a", "nan", "null", "-", "–", "."];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ratings {
    pub raters: Vec<String>,
    pub subjects: Vec<Subject>,
}

fn is_one_of(names: &[&str], cell: &str) -> bool {
    names.contains(&fold(&cell.replace('_', " ")).as_str())
}

fn is_gap(cell: &str) -> bool {
    GAPS.contains(&fold(cell).as_str())
}

fn cell(row: &Row, column: Option<usize>) -> &str {
    column.and_then(|column| row.cells.get(column)).map_or("", |cell| cell.trim())
}

fn fit_as_header(cells: &[String]) -> usize {
    let filled: Vec<&String> = cells.iter().filter(|cell| !cell.trim().is_empty()).collect();
    let names_items = filled.iter().any(|cell| is_one_of(&ITEM, cell));
    let is_words = !filled.iter().any(|cell| Scale::is_number(cell));
    let is_distinct = filled.iter().collect::<HashSet<_>>().len() == filled.len();
    // An index column's name is empty, and it must not lose to the rows below for that.
    let width = filled.len() + usize::from(cells.first().is_some_and(|first| first.trim().is_empty()));
    match filled.len() > 1 && is_distinct && (names_items || is_words) {
        true => width + if names_items { sheet::MAX_COLUMNS } else { 0 },
        false => 0,
    }
}

pub fn read(bytes: &[u8]) -> Result<Read<Ratings>, FormatError> {
    let Read { content, warnings: of_sheet } = sheet::read(bytes, fit_as_header)?;
    let table = content.ok_or_else(|| {
        FormatError::new("no row names the columns. Start the table with one such as: item, rater1, rater2.")
    })?;
    let mut warnings = Warnings::default();
    of_sheet.into_iter().for_each(|warning| warnings.add(warning));
    let width = table.header.cells.len();
    if let Some(row) =
        table.rows.iter().find(|row| row.cells.iter().skip(width).any(|cell| !cell.trim().is_empty()))
    {
        return Err(FormatError::at(
            row.line,
            "this row has more cells than the header. Remove them, or name their column.",
        ));
    }
    let columns = Columns::of(&table, &mut warnings)?;
    let ratings = gather(&table, &columns)?;
    if ratings.subjects.iter().all(|subject| subject.ratings.is_empty()) {
        return Err(FormatError::new("the table holds no ratings. Check that it is the file you meant."));
    }
    Ok(warnings.with(ratings))
}

struct Columns {
    item: Option<usize>,
    category: Option<usize>,
    dimension: Option<usize>,
    /// With a row a rating.
    rater: Option<usize>,
    scores: Vec<usize>,
}

impl Columns {
    fn of(table: &Table, warnings: &mut Warnings) -> Result<Self, FormatError> {
        let names = &table.header.cells;
        let is_used = |&column: &usize| table.rows.iter().any(|row| !cell(row, Some(column)).is_empty());
        let mut free: Vec<usize> = (0..names.len()).filter(is_used).collect();
        let mut take = |wanted: &[&str]| {
            free.extract_if(.., |column| is_one_of(wanted, &names[*column])).collect::<Vec<_>>()
        };
        // pandas puts its own index before the table's.
        let (ids, mut prose) = (take(&ITEM), take(&PROSE));
        let [category, dimension, rater] =
            [&CATEGORY[..], &DIMENSION, &RATER].map(|wanted| take(wanted).first().copied());
        let is_named = |&&column: &&usize| !names[column].trim().is_empty();
        if let Some(unnamed) =
            ids.iter().find(|column| !is_named(column) && free.first().is_some_and(|first| first < column))
        {
            return Err(FormatError::at(
                table.header.line,
                format!("column {} has no name. Name its rater, or remove it.", unnamed + 1),
            ));
        }
        let mut item = ids.iter().rev().find(is_named).or(ids.first()).copied();
        if item.is_none() && !prose.is_empty() && prose[0] == 0 {
            item = Some(prose.remove(0));
        }
        if item.is_none() && free.first() == Some(&0) && (rater.is_some() || names_rows(table, &free)) {
            warnings.add(format!("“{}” was read as the items' names, and not as a rater.", names[0]));
            item = Some(free.remove(0));
        }
        // Beside raters who give numbers, a column of words alone is someone's remarks.
        let holds = |column: usize, wanted: fn(&str) -> bool| {
            table.rows.iter().any(|row| wanted(cell(row, Some(column))))
        };
        if free.iter().filter(|&&column| holds(column, Scale::is_number)).count() * 2 > free.len() {
            prose.extend(free.extract_if(.., |column| {
                !holds(*column, Scale::is_number) && holds(*column, |text| !is_gap(text))
            }));
        }
        let unread: Vec<_> = prose.iter().map(|&column| &names[column]).collect();
        if !unread.is_empty() {
            warnings.add(format!("{} was not read as ratings.", quoted_list(unread)));
        }
        if rater.is_some() && free.iter().any(|&column| is_one_of(&SCORE, &names[column])) {
            free.retain(|&column| is_one_of(&SCORE, &names[column]));
        }
        if rater.is_some() && item.is_none() {
            return Err(FormatError::at(
                table.header.line,
                "there is a column of raters but none of items. Name one “item”.",
            ));
        }
        Ok(Self { item, category, dimension, rater, scores: free })
    }
}

/// Whether a first column with a name that we do not know tells the rows apart, unlike a rater's.
fn names_rows(table: &Table, free: &[usize]) -> bool {
    let letters = |column: usize| fold(&table.header.cells[column]).replace(|c: char| !c.is_alphabetic(), "");
    let own: Vec<&str> = table.rows.iter().map(|row| cell(row, Some(0))).collect();
    let others: HashSet<&str> =
        table.rows.iter().flat_map(|row| free[1..].iter().map(|&column| cell(row, Some(column)))).collect();
    let counts_up = |from: usize| own.iter().zip(from..).all(|(text, number)| *text == number.to_string());
    let is_unique = own.iter().collect::<HashSet<_>>().len() == own.len();
    let is_foreign = own.iter().filter(|text| !others.contains(*text)).count() * 2 > own.len();
    free.len() > 2
        && letters(0) != letters(free[1])
        && is_unique
        && (counts_up(0) || counts_up(1) || is_foreign)
}

fn gather(table: &Table, columns: &Columns) -> Result<Ratings, FormatError> {
    let given = |row| {
        let cells = columns.scores.iter().map(move |&column| (column, cell(row, Some(column))));
        cells.filter(|(_, text)| !is_gap(text))
    };
    let (numbers, all) =
        table.rows.iter().flat_map(given).fold((0, 0), |(numbers, all), (_, text)| {
            (numbers + usize::from(Scale::is_number(text)), all + 1)
        });
    let mut ratings = Ratings::default();
    let (mut raters, mut subjects, mut lines) = (HashMap::new(), HashMap::new(), HashMap::new());
    let mut units = HashMap::new();
    for row in &table.rows {
        for (column, text) in given(row) {
            let heading = table.header.cells[column].trim();
            if numbers * 2 >= all && !Scale::is_number(text) {
                return Err(FormatError::at(
                    row.line,
                    format!(
                        "“{text}” under “{heading}” is not a number, as the other ratings are. Correct it, or empty the cell."
                    ),
                ));
            }
            // With a row a rater, several columns of scores are dimensions.
            let (rater, dimension) = match columns.rater {
                Some(_) if columns.scores.len() > 1 => (cell(row, columns.rater), heading),
                Some(_) => (cell(row, columns.rater), cell(row, columns.dimension)),
                None => (heading, cell(row, columns.dimension)),
            };
            let (id, category) = (cell(row, columns.item), cell(row, columns.category));
            if columns.rater.is_some() && (rater.is_empty() || id.is_empty()) {
                return Err(FormatError::at(row.line, "this rating has no rater or no item. Fill it in."));
            }
            let number = *raters.entry(fold(rater)).or_insert_with(|| {
                ratings.raters.push(rater.to_owned());
                ratings.raters.len() - 1
            });
            let own_line = columns.rater.is_none().then_some(row.line);
            let subject =
                *subjects.entry((id, fold(category), fold(dimension), own_line)).or_insert_with(|| {
                    let name = if id.is_empty() {
                        format!("line {}", row.line)
                    } else {
                        format!("{id} (line {})", row.line)
                    };
                    let is_apart = id.is_empty() || dimension.is_empty();
                    let next = units.len();
                    ratings.subjects.push(Subject {
                        name,
                        unit: *units
                            .entry((id, fold(category), own_line.filter(|_| is_apart)))
                            .or_insert(next),
                        category: category.into(),
                        dimension: dimension.into(),
                        ..Subject::default()
                    });
                    ratings.subjects.len() - 1
                });
            if let Some(first) = lines.insert((subject, number), row.line) {
                return Err(FormatError::at(
                    row.line,
                    format!("“{rater}” has rated this on line {first} already. Keep one of the two."),
                ));
            }
            ratings.subjects[subject].ratings.push((number, text.to_owned()));
        }
    }
    Ok(ratings)
}
