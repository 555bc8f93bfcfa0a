//! The parts of a document that are the same whatever it annotates.

use std::io::{self, Write};

use clipwright_core::source::MediaKind;
use percent_encoding::utf8_percent_encode;

use crate::benchmark::writer::label_studio::IN_PATHS;

pub fn is_xml(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text).replace(|c| !is_xml(c), "\u{fffd}").replace('\r', "&#13;")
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

/// All before the tiers. `times` are the start and the end of each timed annotation, in the order of their numbers.
pub fn write_start(
    path: &str,
    annotations: usize,
    times: impl Iterator<Item = i64>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let media = if path.is_empty() { String::new() } else { descriptor(path) };
    // The date is fixed, so that the same items give the same file.
    write!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT AUTHOR="" DATE="2000-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">
  <HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">
{media}    <PROPERTY NAME="lastUsedAnnotationId">{annotations}</PROPERTY>
  </HEADER>
  <TIME_ORDER>
"#,
    )?;
    let mut slots: Vec<(i64, usize)> = times.zip(1..).collect();
    slots.sort_unstable();
    for (time, slot) in slots {
        writeln!(out, r#"    <TIME_SLOT TIME_SLOT_ID="ts{slot}" TIME_VALUE="{time}"/>"#)?;
    }
    writeln!(out, "  </TIME_ORDER>")
}

/// Numbered from 1.
pub fn write_annotation(number: usize, text: &str, out: &mut dyn Write) -> io::Result<()> {
    let (start, end, text) = (2 * number - 1, 2 * number, escaped(text));
    writeln!(
        out,
        r#"    <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{number}" TIME_SLOT_REF1="ts{start}" TIME_SLOT_REF2="ts{end}"><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"#
    )
}
