//! Media inside a benchmark: VLMEvalKit's base64 pictures, and Parquet's bytes.

use std::collections::{BTreeMap, HashMap};

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use clipwright_core::{id::RawId, source::MediaKind, text::excerpt};

use super::{cell, row::Row};
use crate::benchmark::{MediaReference, columns::Role, writer::vlmevalkit::BLANK_PICTURE};

/// VLMEvalKit takes a cell of up to this length as the index of the row that has the picture.
const LONGEST_INDEX: usize = 64;

#[derive(Default)]
pub struct Embedded {
    pub files: BTreeMap<String, Vec<u8>>,
    by_index: HashMap<String, Vec<String>>,
}

pub enum Found {
    Files(Vec<String>),
    /// Those of the row with this index, which may be further down.
    SameAs(String),
}

impl Embedded {
    pub fn take(&mut self, row: &Row<'_>) -> Result<Found, String> {
        let mut cells = row.list(Role::Picture);
        cells.extend(row.list(Role::Media).into_iter().filter(|cell| cell.starts_with("data:")));
        cells.retain(|cell| {
            cell.len() >= 1024 || MediaKind::usual_for(cell).is_none() && !cell.contains("://")
        });
        let index = row.named("index").map(cell::plain);
        match &cells[..] {
            [] => return Ok(Found::Files(Vec::new())),
            [short] if short.len() <= LONGEST_INDEX && index.is_some() && !short.starts_with("data:") => {
                return Ok(Found::SameAs(short.trim().trim_end_matches(".0").to_owned()));
            }
            _ => {}
        }
        let given = row.named("imagepath").map(cell::list).unwrap_or_default();
        let mut names = Vec::new();
        for (at, cell) in cells.iter().enumerate().filter(|(_, cell)| *cell != BLANK_PICTURE) {
            let (bytes, extension) = decode(cell).ok_or_else(|| {
                format!(
                    "the picture “{}” is neither a file's name nor base64 of a picture. Mend or empty it.",
                    excerpt(cell, 24)
                )
            })?;
            let name = file_name(given.get(at), &bytes, extension);
            self.files.insert(name.clone(), bytes);
            names.push(name);
        }
        self.by_index.extend(index.map(|index| (index.trim_end_matches(".0").to_owned(), names.clone())));
        Ok(Found::Files(names))
    }

    pub fn of_index(&self, index: &str) -> Result<Vec<String>, String> {
        let files = self.by_index.get(index).cloned();
        files.ok_or_else(|| {
            format!("the picture is that of row “{index}”, and no such row has one. Mend or empty it.")
        })
    }
}

pub fn reference(files: Vec<String>) -> Option<MediaReference> {
    let path = files.first()?.clone();
    Some(MediaReference { kind: MediaKind::usual_for(&path)?, path, files, length_ns: None })
}

fn decode(cell: &str) -> Option<(Vec<u8>, &'static str)> {
    let encoded = cell.split_once(";base64,").map_or(cell, |(_, encoded)| encoded);
    let bytes = STANDARD_PAD_INDIFFERENT.decode(encoded.replace(['\n', '\r', ' '], "")).ok()?;
    let extension = infer::get(&bytes)?.extension();
    MediaKind::usual_for(&format!(".{extension}")).map(|_| (bytes, extension))
}

/// By content, so that a name never stands for two pictures. What the file called it is only a hint.
fn file_name(given: Option<&String>, bytes: &[u8], extension: &str) -> String {
    let given =
        given.and_then(|path| path.rsplit(['/', '\\']).next()?.split('.').next()).unwrap_or("picture");
    let safe: String =
        given.chars().filter(|c| c.is_ascii_alphanumeric() || "-_~".contains(*c)).take(100).collect();
    format!("{safe}-{}.{extension}", &RawId::derive(&[bytes]).to_string()[..16])
}
