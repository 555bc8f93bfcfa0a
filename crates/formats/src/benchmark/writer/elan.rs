//! ELAN documents: one for each video or sound, with each question on its evidence span.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap, HashSet},
    io,
};

use clipwright_core::{source::MediaKind, time::NANOS_PER_MS};

use super::{
    Caution, Document, Entry, EvidenceForm, Format, FormatGuide, MediaLayout, Out, Reader, guide::HARNESS,
};
use crate::elan::{escaped, is_xml, write_annotation, write_start};

pub const GUIDE: FormatGuide = FormatGuide {
    format: Format::Elan,
    name: "elan",
    title: "ELAN",
    about: "A document for each video, with the questions on their evidence spans.",
    extensions: &["eaf"],
    evidence: &[EvidenceForm::Original],
    takes_drafts: true,
    reader: Reader::Program,
    layout: MediaLayout::Timelines,
    cautions,
    columns: |benchmark| tiers(benchmark.entries),
    documents: |benchmark| documents(benchmark.entries),
    usage: |_| "Open a document in ELAN. It finds its media by the path from here.".into(),
    ..HARNESS
};

/// How long a question is drawn where nothing says when it is.
const PLACEHOLDER_MS: i64 = 1000;
const PARTS: [&str; 7] = ["id", "options", "answer", "category", "notes", "drafted_by", "drafted_with"];

/// ELAN shows no stills, so their questions share a document with those that have no media.
fn timeline_of(entry: &Entry) -> &str {
    entry.media.as_ref().filter(|media| media.kind != MediaKind::Still).map_or("", |media| &media.path)
}

fn cautions(entries: &[Entry]) -> Vec<Caution<'_>> {
    vec![
        Caution::about(entries, "no video or sound, so the times in ELAN mean nothing", |entry| {
            timeline_of(entry).is_empty()
        }),
        Caution::about(
            entries,
            "XML cannot hold a control character, which becomes “\u{fffd}”",
            |entry| {
                let mut texts =
                    entry.option_texts().chain([entry.stem.as_str()]).chain(entry.notes.as_deref());
                texts.any(|text| !text.chars().all(is_xml))
            },
        ),
    ]
}

fn tiers(entries: &[Entry]) -> Vec<String> {
    let used = PARTS.into_iter().filter(|name| entries.iter().any(|entry| !part(entry, name).is_empty()));
    ["question"].into_iter().chain(used).map(String::from).collect()
}

fn documents(entries: &[Entry]) -> Vec<Document<'_>> {
    let mut timelines: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    entries.iter().for_each(|entry| timelines.entry(timeline_of(entry)).or_default().push(entry));
    let mut taken = HashSet::new();
    let documents = timelines.into_iter().enumerate().map(|(at, (path, entries))| {
        let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let safe = stem.chars().take(50).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' });
        let name = if stem.is_empty() { "questions".to_owned() } else { safe.collect() };
        let name = if taken.insert(name.to_lowercase()) { name } else { format!("{name}~{at}") };
        Document::new(format!("{name}.eaf"), move |out| write(path, &entries, out))
    });
    documents.collect()
}

struct Placed<'a> {
    entry: &'a Entry,
    start_ms: i64,
    end_ms: i64,
}

/// Annotations on one tier may not overlap, so those that would go on further tiers.
fn lanes<'a>(entries: &[&'a Entry]) -> Vec<Vec<Placed<'a>>> {
    let mut unplaced = 0;
    let place = |&entry: &&'a Entry| {
        let length = entry.media.as_ref().and_then(|media| media.length_ns).filter(|length| *length > 0);
        let span = entry.evidence.map(|evidence| (evidence.span.start_ms(), evidence.span.end_ms()));
        let (start_ms, end_ms) =
            span.or(length.map(|length| (0, length / NANOS_PER_MS))).unwrap_or_else(|| {
                unplaced += PLACEHOLDER_MS;
                (unplaced - PLACEHOLDER_MS, unplaced)
            });
        Placed { entry, start_ms, end_ms: end_ms.max(start_ms + 1) }
    };
    let mut placed: Vec<_> = entries.iter().map(place).collect();
    placed.sort_by_key(|placed| placed.start_ms);
    let mut lanes: Vec<Vec<Placed<'a>>> = Vec::new();
    let (mut busy, mut free) = (BinaryHeap::new(), BTreeSet::new());
    for placed in placed {
        while busy.peek().is_some_and(|&Reverse((until, _))| until <= placed.start_ms) {
            free.extend(busy.pop().map(|Reverse((_, lane))| lane));
        }
        let lane = free.pop_first().unwrap_or(lanes.len());
        lanes.resize_with(lanes.len().max(lane + 1), Vec::new);
        busy.push(Reverse((placed.end_ms, lane)));
        lanes[lane].push(placed);
    }
    lanes
}

fn part(entry: &Entry, name: &str) -> String {
    match name {
        "id" => entry.name(),
        "options" => entry.labelled_options().collect::<Vec<_>>().join("\n"),
        "answer" => entry.answer(),
        "category" => entry.category.clone().unwrap_or_default(),
        "notes" => entry.notes.clone().unwrap_or_default(),
        column => entry.column(column).unwrap_or_default().to_owned(),
    }
}

fn write(path: &str, entries: &[&Entry], out: Out<'_>) -> io::Result<()> {
    let lanes = lanes(entries);
    let times = lanes.iter().flatten().flat_map(|placed| [placed.start_ms, placed.end_ms]);
    write_start(path, entries.len() * (PARTS.len() + 1), times, out)?;
    let mut first = 1;
    for (at, lane) in lanes.iter().enumerate() {
        let suffix = if at == 0 { String::new() } else { format!(" {}", at + 1) };
        write_lane(lane, &suffix, (first, entries.len()), out)?;
        first += lane.len();
    }
    out.write_all(
        br#"  <LINGUISTIC_TYPE GRAPHIC_REFERENCES="false" LINGUISTIC_TYPE_ID="question" TIME_ALIGNABLE="true"/>
  <LINGUISTIC_TYPE CONSTRAINTS="Symbolic_Association" GRAPHIC_REFERENCES="false" LINGUISTIC_TYPE_ID="part" TIME_ALIGNABLE="false"/>
  <CONSTRAINT DESCRIPTION="One annotation for each annotation of the parent" STEREOTYPE="Symbolic_Association"/>
</ANNOTATION_DOCUMENT>
"#,
    )
}

/// The questions of a document are numbered from 1 to `all`, and this lane's start at `first`.
fn write_lane(
    lane: &[Placed<'_>],
    suffix: &str,
    (first, all): (usize, usize),
    out: Out<'_>,
) -> io::Result<()> {
    writeln!(out, r#"  <TIER LINGUISTIC_TYPE_REF="question" TIER_ID="question{suffix}">"#)?;
    for (placed, number) in lane.iter().zip(first..) {
        write_annotation(number, &placed.entry.stem, out)?;
    }
    writeln!(out, "  </TIER>")?;
    for (name, nth) in PARTS.into_iter().zip(1..) {
        let texts = lane.iter().map(|placed| part(placed.entry, name)).zip(first..);
        let mut texts = texts.filter(|(text, _)| !text.is_empty()).peekable();
        if texts.peek().is_none() {
            continue;
        }
        writeln!(
            out,
            r#"  <TIER LINGUISTIC_TYPE_REF="part" PARENT_REF="question{suffix}" TIER_ID="{name}{suffix}">"#
        )?;
        for (text, parent) in texts {
            let (number, text) = (nth * all + parent, escaped(&text));
            writeln!(
                out,
                r#"    <ANNOTATION><REF_ANNOTATION ANNOTATION_ID="a{number}" ANNOTATION_REF="a{parent}"><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"#
            )?;
        }
        writeln!(out, "  </TIER>")?;
    }
    Ok(())
}
