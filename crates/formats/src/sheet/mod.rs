//! Anyone's table, as rows of text: CSV or TSV in any encoding, XLSX and ODS.

pub(crate) mod archive;
mod grid;
mod number_format;
mod ods;
mod xlsx;

use std::{borrow::Cow, cmp::Reverse};

use clipwright_core::text::{fold, quoted_list};

pub(crate) use self::archive::too_large;
use self::grid::Worksheet;
pub use crate::delimited::Row;
use crate::{
    FormatError, Read,
    delimited::{Rows, SEPARATORS},
    encoding,
    error::Warnings,
};

/// Of a file, and of what a workbook unpacks to. 100,000 items are about 20 MB of text, or 150 MB of XML.
pub const MAX_BYTES: u64 = 512 << 20;
pub const MAX_COLUMNS: usize = 1000;
/// What file dialogs offer. The reader itself goes by content.
pub const EXTENSIONS: [&str; 5] = ["csv", "tsv", "xlsx", "xlsm", "ods"];
/// How far down a header may be, below titles and notes.
const HEADER_WITHIN_ROWS: usize = 50;

pub struct Table {
    pub header: Row,
    /// Without empty rows and repeats of the header. A workbook's are as wide as the header or wider; a text
    /// file's have the cells that their lines have.
    pub rows: Vec<Row>,
}

/// The table under the first row that `fit` scores highest as a header. A score of 0 means that it is none.
pub fn read(bytes: &[u8], fit: impl Fn(&[String]) -> usize) -> Result<Read<Option<Table>>, FormatError> {
    let mut warnings = Warnings::default();
    let mut book = Book::open(bytes, &mut warnings)?;
    let table = book.find_header(None, fit)?.map(|header| {
        let rows = book.take_rows_under(&header).collect::<Result<_, _>>()?;
        Ok(Table { header: header.row, rows })
    });
    Ok(warnings.with(table.transpose()?))
}

pub(crate) enum Book<'a> {
    Text(Cow<'a, str>),
    Sheets(Vec<Worksheet>),
}

#[derive(Clone)]
pub(crate) struct Header {
    pub row: Row,
    place: Place,
}

/// One way to cut a file into rows.
#[derive(Clone, Copy)]
enum Place {
    Separator(char),
    Sheet(usize),
}

impl<'a> Book<'a> {
    pub fn open(bytes: &'a [u8], warnings: &mut Warnings) -> Result<Self, FormatError> {
        if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(FormatError::new(
                "this is an old Excel workbook, or one with a password. Save it as XLSX or CSV, without one.",
            ));
        }
        if !bytes.starts_with(b"PK\x03\x04") {
            let decoded = encoding::decode(bytes, None, warnings)?;
            // Where lines end in a bare "\n", a carriage return belongs to a cell.
            let first_line = decoded.text.split('\n').next().unwrap_or_default();
            let is_exact = !first_line.contains(['\r', '\u{feff}']) && !decoded.text.contains("\n\u{feff}");
            return Ok(Self::Text(if is_exact { decoded.text } else { decoded.normalized() }));
        }
        let mut archive = archive::open(bytes)?;
        match archive::text_of(&mut archive, "content.xml")? {
            Some(content) => ods::read(&content),
            None => xlsx::read(bytes),
        }
        .map(Self::Sheets)
    }

    /// Of those that hold anything.
    pub fn sheet_names(&self) -> Vec<String> {
        match self {
            Self::Text(_) => Vec::new(),
            Self::Sheets(sheets) => sheets.iter().map(|sheet| sheet.name.clone()).collect(),
        }
    }

    pub fn sheet_of(&self, header: &Header) -> Option<String> {
        let Place::Sheet(at) = header.place else { return None };
        self.sheet_names().into_iter().nth(at)
    }

    /// The first rows, under each separator or on each sheet.
    fn beginnings(&self, sheet: Option<&str>) -> Result<Vec<(Place, Vec<Row>)>, FormatError> {
        match self {
            Self::Text(text) => {
                let start = &text[..text.floor_char_boundary(1 << 20)];
                let under = |separator| {
                    let rows = Rows::new(start, separator).take(HEADER_WITHIN_ROWS).flatten();
                    (Place::Separator(separator), rows.filter(|row| row.cells.len() <= MAX_COLUMNS).collect())
                };
                Ok(SEPARATORS.map(under).into())
            }
            Self::Sheets(sheets) => {
                let is_meant = |own: &Worksheet| sheet.is_none_or(|name| fold(name) == fold(&own.name));
                if let Some(name) = sheet.filter(|_| !sheets.iter().any(is_meant)) {
                    let names = quoted_list(self.sheet_names());
                    return Err(FormatError::new(format!(
                        "there is no sheet “{name}”. Choose among {names}."
                    )));
                }
                let start = |(at, sheet): (usize, &Worksheet)| {
                    (Place::Sheet(at), sheet.rows.iter().take(HEADER_WITHIN_ROWS).cloned().collect())
                };
                Ok(sheets.iter().enumerate().filter(|(_, sheet)| is_meant(sheet)).map(start).collect())
            }
        }
    }

    pub fn find_header(
        &self,
        sheet: Option<&str>,
        fit: impl Fn(&[String]) -> usize,
    ) -> Result<Option<Header>, FormatError> {
        let headers = self
            .beginnings(sheet)?
            .into_iter()
            .flat_map(|(place, rows)| rows.into_iter().map(move |row| Header { row, place }));
        let fitting = headers.map(|header| (fit(&header.row.cells), header)).filter(|(fit, _)| *fit > 0);
        let best = fitting.min_by_key(|(fit, header)| match header.place {
            Place::Sheet(at) => (Reverse(*fit), at, header.row.line),
            Place::Separator(_) => (Reverse(*fit), 0, header.row.line),
        });
        Ok(best.map(|(_, header)| header))
    }

    /// For a table whose column names mean nothing to us: the first row that is mostly filled, cut in the way that
    /// gives most rows one width.
    pub fn first_full_row(&self, sheet: Option<&str>) -> Result<Option<Header>, FormatError> {
        let candidates = self.beginnings(sheet)?.into_iter().filter_map(|(place, rows)| {
            let alike = |width: usize| rows.iter().filter(|row| row.cells.len() == width).count();
            let widths = rows.iter().map(|row| row.cells.len()).filter(|&width| width > 2);
            let (agreeing, width) = widths.map(|width| (alike(width), width)).max()?;
            let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
            let most = rows.iter().map(filled).max()?.min(width);
            let row = rows.iter().find(|row| filled(row) > 2 && 3 * filled(row) >= 2 * most)?.clone();
            Some((agreeing * width, Header { row, place }))
        });
        Ok(candidates.min_by_key(|(cells, _)| Reverse(*cells)).map(|(_, header)| header))
    }

    /// A bad line costs only itself.
    pub fn take_rows_under(
        &mut self,
        header: &Header,
    ) -> impl Iterator<Item = Result<Row, FormatError>> + use<'a> {
        let Header { row: Row { line, cells: names }, place } = header.clone();
        let rows: Vec<_> = match (self, place) {
            (Self::Text(text), Place::Separator(separator)) => {
                Rows::new(&std::mem::take(text), separator).collect()
            }
            (Self::Sheets(sheets), Place::Sheet(at)) => {
                std::mem::take(&mut sheets[at].rows).into_iter().map(Ok).collect()
            }
            _ => Vec::new(),
        };
        let pads = matches!(place, Place::Sheet(_));
        rows.into_iter().filter_map(move |row| match row {
            Ok(row) if row.line <= line || row.cells == names => None,
            Ok(mut row) => {
                if pads && row.cells.len() < names.len() {
                    row.cells.resize(names.len(), String::new());
                }
                Some(Ok(row))
            }
            Err(error) => (error.line > Some(line)).then_some(Err(error)),
        })
    }
}
