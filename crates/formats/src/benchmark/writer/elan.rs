//! ELAN documents: one for each video or sound, with each question on its evidence span.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap, HashSet},
    io,
};

use clipwright_core::{source::MediaKind, time::NANOS_PER_MS};
use percent_encoding::utf8_percent_encode;

use super::{
    Caution, Document, Entry, EvidenceForm, Format, FormatGuide, MediaLayout, Out, Reader, guide::HARNESS,
    label_studio::IN_PATHS,
};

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

fn is_xml(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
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

fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text).replace(|c| !is_xml(c), "\u{fffd}").replace('\r', "&#13;")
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

fn descriptor(path: &str) -> String {
    let mime = match (
        path.rsplit('.').next().unwrap_or_default().to_lowercase().as_str(),
        MediaKind::usual_for(path),
    ) {
        ("mp4" | "m4v", _) => "video/mp4",
        ("wav", _) => "audio/x-wav",
        (_, Some(MediaKind::Audio)) => "audio/*",
        _ => "video/*",
    };
    // ELAN turns to the relative address when the other is not there, and so the export names no one's home folder.
    let name = utf8_percent_encode(path.rsplit('/').next().unwrap_or_default(), IN_PATHS);
    let relative = escaped(&if path.starts_with(['.', '/']) { path.to_owned() } else { format!("./{path}") });
    format!(
        r#"    <MEDIA_DESCRIPTOR MEDIA_URL="file:///{name}" MIME_TYPE="{mime}" RELATIVE_MEDIA_URL="{relative}"/>"#
    ) + "\n"
}

fn write(path: &str, entries: &[&Entry], out: Out<'_>) -> io::Result<()> {
    let lanes = lanes(entries);
    let media = if path.is_empty() { String::new() } else { descriptor(path) };
    // The date is fixed, so that the same items give the same file.
    write!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT AUTHOR="" DATE="2000-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">
  <HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">
{media}    <PROPERTY NAME="lastUsedAnnotationId">{}</PROPERTY>
  </HEADER>
  <TIME_ORDER>
"#,
        entries.len() * (PARTS.len() + 1)
    )?;
    let times = lanes.iter().flatten().flat_map(|placed| [placed.start_ms, placed.end_ms]);
    let mut slots: Vec<(i64, usize)> = times.zip(1..).collect();
    slots.sort_unstable();
    for (time, slot) in slots {
        writeln!(out, r#"    <TIME_SLOT TIME_SLOT_ID="ts{slot}" TIME_VALUE="{time}"/>"#)?;
    }
    writeln!(out, "  </TIME_ORDER>")?;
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
        let (start, end, text) = (2 * number - 1, 2 * number, escaped(&placed.entry.stem));
        writeln!(
            out,
            r#"    <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{number}" TIME_SLOT_REF1="ts{start}" TIME_SLOT_REF2="ts{end}"><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"#
        )?;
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
