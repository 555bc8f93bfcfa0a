//! What a format cannot hold, or its harness would misread.

use std::collections::HashSet;

use clipwright_core::{labels::TASK_TYPES, source::MediaKind};

use super::{
    Entry, Format, elan, huggingface,
    spreadsheet::LONGEST_CELL,
    vlmevalkit::{reads_as_missing, reads_as_value},
    worldsense::DOMAINS,
};

pub struct Caution<'a> {
    pub what: &'static str,
    /// Never none.
    pub entries: Vec<&'a Entry>,
}

impl Entry {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.option_texts().chain([self.stem.as_str()]).chain(self.notes.as_deref())
    }
}

impl Format {
    pub fn cautions(self, entries: &[Entry]) -> Vec<Caution<'_>> {
        let mut cautions = Vec::new();
        let mut caution = |what, applies: &dyn Fn(&Entry) -> bool| {
            let entries: Vec<_> = entries.iter().filter(|entry| applies(entry)).collect();
            cautions.extend((!entries.is_empty()).then_some(Caution { what, entries }));
        };
        let has_empty_option = |entry: &Entry| entry.option_texts().any(|text| text.trim().is_empty());
        match self {
            Self::Jsonl | Self::LmmsEval | Self::Inspect | Self::LabelStudio => {}
            Self::Csv => caution("an empty option is lost on the way back", &has_empty_option),
            Self::Xlsx => {
                caution("an empty option is lost on the way back", &has_empty_option);
                caution("a text is longer than a workbook's cell, so the export will fail", &|entry| {
                    entry
                        .texts()
                        .any(|text| text.len() > LONGEST_CELL && text.encode_utf16().count() > LONGEST_CELL)
                });
            }
            Self::Shotbench => {
                caution("multi-select, which ShotBench's scorer cannot score", &Entry::is_multi_select);
                caution(
                    "this format has no place for the evidence span, so a model sees the whole file",
                    &|entry| entry.evidence.is_some(),
                );
                caution("this format has no place for notes", &|entry| {
                    entry.notes.as_ref().is_some_and(|notes| !notes.is_empty())
                });
            }
            Self::Worldsense => {
                caution("multi-select, which WorldSense's scorers cannot score", &Entry::is_multi_select);
                caution("more than four options, and WorldSense's scorers read A to D only", &|entry| {
                    entry.options.len() > 4
                });
                caution("the media is no video, and WorldSense's harnesses load nothing else", &|entry| {
                    entry.media.as_ref().is_none_or(|media| media.kind != MediaKind::Video)
                });
                caution(
                    "the category or task type is none of WorldSense's, on which VLMEvalKit's report fails",
                    &|entry| {
                        !DOMAINS.contains(&entry.category.as_deref().unwrap_or_default())
                            || !TASK_TYPES.contains(&entry.column("task_type").unwrap_or_default())
                    },
                );
            }
            Self::Vlmevalkit => {
                caution(
                    "pandas reads an option such as “None” or “NA” as missing, so VLMEvalKit will not offer it; reword it",
                    &|entry| entry.texts().any(reads_as_missing),
                );
                caution(
                    "VLMEvalKit's workbook of replies takes text that starts with = for a formula; run it with PRED_FORMAT=tsv",
                    &|entry| entry.texts().any(|text| text.starts_with('=')),
                );
                let worded: HashSet<usize> = entries
                    .iter()
                    .flat_map(|entry| entry.option_texts().enumerate())
                    .filter_map(|(at, text)| (!reads_as_value(text) && !reads_as_missing(text)).then_some(at))
                    .collect();
                let is_respelled =
                    |text: &str| text.parse::<i64>().is_ok_and(|number| number.to_string() != text);
                caution(
                    "pandas reads a column of only numbers as numbers, so an option such as “007” changes",
                    &|entry| {
                        entry
                            .option_texts()
                            .enumerate()
                            .any(|(at, text)| !worded.contains(&at) && is_respelled(text))
                    },
                );
            }
            Self::Huggingface => {
                let is_mixed = !huggingface::has_media_column(entries);
                caution(
                    "the media is of several kinds, so datasets gives its paths and does not decode it",
                    &|entry| is_mixed && !entry.files().is_empty(),
                );
            }
            Self::Elan => {
                caution("no video or sound, so the times in ELAN mean nothing", &|entry| {
                    elan::timeline_of(entry).is_empty()
                });
                caution("XML cannot hold a control character, which becomes “\u{fffd}”", &|entry| {
                    entry.texts().any(|text| !text.chars().all(elan::is_xml))
                });
            }
        }
        cautions
    }
}
