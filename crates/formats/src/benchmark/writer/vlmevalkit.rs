//! VLMEvalKit's custom multiple-choice TSV, with the pictures inside it. It has no loader for video, so a clip
//! goes as its frames.

use std::{collections::HashMap, io};

use base64::prelude::{BASE64_STANDARD, Engine};
use clipwright_core::{
    asked::Asked,
    id::RawId,
    item::Item,
    release::{as_number, rotation_offset},
};
use serde_json::json;

use super::{
    Benchmark, Caution, Document, Entry, EvidenceForm, Format, FormatGuide, MediaLayout, Out, extras::Extras,
    guide::HARNESS, letters, write_row,
};
use crate::benchmark::literal::python_list;

pub const GUIDE: FormatGuide = FormatGuide {
    format: Format::Vlmevalkit,
    name: "vlmevalkit",
    title: "VLMEvalKit",
    about: "One table with the pictures inside it. A clip goes as its frames, without sound.",
    extensions: &["tsv"],
    evidence: &[EvidenceForm::Frames, EvidenceForm::None],
    layout: MediaLayout::Embedded,
    cannot_score: |item| item.multi_select.then_some("multi-select, which VLMEvalKit cannot score"),
    holds_what_it_cannot_score: false,
    would_garble,
    rename: renumbered,
    cautions,
    columns: |benchmark| header(benchmark).0,
    documents,
    usage,
    ..HARNESS
};

/// A black PNG. VLMEvalKit drops a row that has no picture, and says nothing.
pub(crate) const BLANK_PICTURE: &str = "iVBORw0KGgoAAAANSUhEUgAAAEAAAABACAAAAACPAi4CAAAAG0lEQVR42u3BgQAAAADDoPlT3+AEVQEAAAB8AxBAAAG9PLePAAAAAElFTkSuQmCC";
/// Holds an item's own id where that cannot be its `index`.
pub const OWN_ID: &str = "clipwright_id";

/// What pandas takes for an empty cell, whether quoted or not.
fn reads_as_missing(text: &str) -> bool {
    const MISSING: [&str; 18] = [
        "#N/A", "#N/A N/A", "#NA", "-1.#IND", "-1.#QNAN", "-NaN", "-nan", "1.#IND", "1.#QNAN", "<NA>", "N/A",
        "NA", "NULL", "NaN", "None", "n/a", "nan", "null",
    ];
    MISSING.contains(&text)
}

/// With a space after it, pandas leaves such a text alone.
fn kept_as_text(text: String) -> String {
    if reads_as_missing(&text) { text + " " } else { text }
}

/// Undoes [`kept_as_text`].
pub(crate) fn as_it_was(mut cell: String) -> String {
    if cell.strip_suffix(' ').is_some_and(reads_as_missing) {
        cell.pop();
    }
    cell
}

/// Whether pandas reads a column of only such cells as something other than text.
fn reads_as_value(text: &str) -> bool {
    text.trim().parse::<f64>().is_ok() || ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

fn would_garble(item: &Item) -> Option<&'static str> {
    let is_respelled = |text: &str| text.parse::<i64>().is_ok_and(|number| number.to_string() != text);
    item.options
        .iter()
        .any(|option| is_respelled(&option.text))
        .then_some("VLMEvalKit can take an option such as “007” for the number 7. Put it in quotation marks.")
}

fn cautions(entries: &[Entry]) -> Vec<Caution<'_>> {
    let what = "VLMEvalKit's workbook of replies takes text that starts with = for a formula; run it with PRED_FORMAT=tsv";
    vec![Caution::about(entries, what, has_formula)]
}

fn has_formula(entry: &Entry) -> bool {
    entry.option_texts().chain([entry.stem.as_str()]).any(|text| text.starts_with('='))
}

fn usage(benchmark: &Benchmark<'_>) -> String {
    let setting = if benchmark.entries.iter().any(has_formula) { "PRED_FORMAT=tsv " } else { "" };
    let mut usage = format!(
        "Put the table in `$LMUData`, and name it, without `.tsv`:\n\n    FORCE_LOCAL=1 {setting}python run.py --data NAME --model MODEL\n\n\
         Without `FORCE_LOCAL`, VLMEvalKit passes over a table of more than 1 GB for the `NAME_local.tsv` that it made of \
         an earlier one with that name."
    );
    if benchmark.is_circular {
        usage += "\n\nIt is scored as CircularEval only if its name holds the word `circular`.";
    }
    usage
}

/// Numbers for the questions, if their names would not do as an `index`: CircularEval needs whole numbers, pandas
/// turns 007 into 7, and a long one would be taken for a picture.
fn renumbered(questions: &[Asked], is_circular: bool) -> Option<Vec<String>> {
    let names = || questions.iter().map(|question| question.name.as_str());
    let is_word = |name: &str| {
        name.len() <= 64 && !name.starts_with('[') && !reads_as_missing(name) && !reads_as_value(name)
    };
    if names().all(|name| as_number(name).is_some()) || !is_circular && names().all(is_word) {
        return None;
    }
    let firsts: HashMap<_, u64> =
        questions.iter().filter(|asked| asked.rotation == 0).map(|asked| asked.item).zip(0..).collect();
    let offset = rotation_offset(firsts.len() as u64);
    Some(
        questions
            .iter()
            .map(|asked| (firsts[&asked.item] + u64::from(asked.rotation) * offset).to_string())
            .collect(),
    )
}

fn documents<'a>(benchmark: &'a Benchmark<'a>) -> Vec<Document<'a>> {
    // VLMEvalKit knows a CircularEval table by its name, and trusts what it has cached under that name.
    let circular = if benchmark.is_circular { "_circular" } else { "" };
    let name = format!("{}_{}{circular}.tsv", benchmark.name, digest(benchmark.entries));
    vec![Document::new(name, |out| write(benchmark, out))]
}

fn digest(entries: &[Entry]) -> String {
    let of_entry = |digest: RawId, entry: &Entry| {
        let options: Vec<_> = entry.option_texts().collect();
        let asked = json!([
            entry.id,
            entry.stem,
            options,
            entry.answer(),
            entry.category,
            entry.sub_domain,
            entry.files()
        ]);
        RawId::derive(&[&digest.0, asked.to_string().as_bytes()])
    };
    entries.iter().fold(RawId::default(), of_entry).to_string()[..6].to_owned()
}

/// All the columns, those of them that follow the options, and the imported ones after those.
fn header(benchmark: &Benchmark<'_>) -> (Vec<String>, Vec<&'static str>, Extras) {
    let entries = benchmark.entries;
    // A table without pictures is never scored as CircularEval.
    let has_pictures = benchmark.is_circular || entries.iter().any(|entry| !entry.files().is_empty());
    let is_filled = |text: &Option<String>| text.as_ref().is_some_and(|text| !text.is_empty());
    let further = [
        ("answer", true),
        ("category", entries.iter().any(|entry| is_filled(&entry.category))),
        ("l2-category", entries.iter().any(|entry| is_filled(&entry.sub_domain))),
        (OWN_ID, entries.iter().any(|entry| entry.column(OWN_ID).is_some())),
        ("media", has_pictures || entries.iter().any(|entry| entry.media.is_some())),
        ("image_path", has_pictures),
        ("image", has_pictures),
    ];
    let further: Vec<&str> =
        further.into_iter().filter_map(|(name, is_used)| is_used.then_some(name)).collect();
    let mut header = [vec!["index".into(), "question".into()], letters(entries)].concat();
    header.extend(further.iter().map(|name| (*name).to_owned()));
    // Its scorer would take an earlier run's columns for its own.
    let extras = Extras::new(entries, &header, &[OWN_ID, "prediction", "hit", "log", "image_path"]);
    header.extend(extras.headings());
    (header, further, extras)
}

fn write(benchmark: &Benchmark<'_>, out: Out<'_>) -> io::Result<()> {
    let (entries, (header, further, extras)) = (benchmark.entries, header(benchmark));
    let options = letters(entries).len();
    write_row(out, &header, '\t')?;

    let mut holders: HashMap<&[String], String> = HashMap::new();
    for entry in entries {
        let mut row = vec![entry.name(), kept_as_text(entry.stem.clone())];
        row.extend(entry.option_cells(options).map(kept_as_text));
        for &column in &further {
            row.push(match column {
                "answer" => entry.answer(),
                "category" => or_other(&entry.category),
                "l2-category" => or_other(&entry.sub_domain),
                "media" if entry.files().is_empty() => entry.path().to_owned(),
                "image_path" => cached_names(entry.files()),
                "image" => match holders.get(entry.files()) {
                    Some(holder) => holder.clone(),
                    None => {
                        holders.insert(entry.files(), entry.name());
                        pictures(entry.files(), benchmark)?
                    }
                },
                name => entry.column(name).unwrap_or_default().to_owned(),
            });
        }
        row.extend(extras.cells(entry));
        write_row(out, &row, '\t')?;
    }
    Ok(())
}

/// Its report sorts the categories, and fails where some are missing.
fn or_other(label: &Option<String>) -> String {
    label.clone().filter(|label| !label.is_empty()).map_or_else(|| UNLABELLED.into(), kept_as_text)
}

pub(crate) const UNLABELLED: &str = "(none)";

fn one_or_list(mut texts: Vec<String>) -> String {
    if texts.len() == 1 { texts.remove(0) } else { python_list(texts) }
}

/// VLMEvalKit unpacks each picture once under this name and trusts it ever after, so it follows the content.
fn cached_names(files: &[String]) -> String {
    let name = |file: &String| file.split_once('/').map_or(file.as_str(), |(_, name)| name).replace('/', "-");
    if files.is_empty() { "blank.png".into() } else { one_or_list(files.iter().map(name).collect()) }
}

fn pictures(files: &[String], benchmark: &Benchmark<'_>) -> io::Result<String> {
    if files.is_empty() {
        return Ok(BLANK_PICTURE.into());
    }
    let encoded = files.iter().map(|file| Ok(BASE64_STANDARD.encode((benchmark.read_file)(file)?)));
    Ok(one_or_list(encoded.collect::<io::Result<_>>()?))
}
