//! Samples in Inspect's own fields, and a task that asks each as single- or multi-select.

use clipwright_core::source::MediaKind;
use serde_json::{Map, Value, json};

use super::{
    Caution, Document, Entry, Format, FormatGuide, extras::Extras, guide::HARNESS, jsonl, write_line,
};

pub const GUIDE: FormatGuide = FormatGuide {
    format: Format::Inspect,
    name: "inspect",
    title: "Inspect",
    about: "Samples, their evidence, and a task that asks single- and multi-select questions.",
    extensions: &["jsonl"],
    cautions: |entries| vec![Caution::about(entries, VIDEO, is_video)],
    columns: |benchmark| Extras::after(&own_columns(), benchmark.entries),
    documents: |benchmark| documents(benchmark.entries),
    usage: |benchmark| {
        let note = if benchmark.entries.iter().any(is_video) {
            format!("\n\nNote that {VIDEO}.")
        } else {
            String::new()
        };
        format!(
            "Give Inspect the file whose name ends in `task.py`. Without `--no-log-images`, its log holds a copy of every \
             clip.\n\n    inspect eval task.py --model MODEL --no-log-images{note}"
        )
    },
    ..HARNESS
};

const VIDEO: &str = "in Inspect only Google's models take video; for the others, export frames as the evidence (--evidence frames)";

fn is_video(entry: &Entry) -> bool {
    entry.media.as_ref().is_some_and(|media| media.kind == MediaKind::Video && !media.files.is_empty())
}

fn own_columns() -> Vec<&'static str> {
    [&["id", "input", "choices", "target"], &jsonl::FIELDS[4..9]].concat()
}

fn documents(entries: &[Entry]) -> Vec<Document<'_>> {
    let samples = Document::new("samples.jsonl", move |out| {
        let extras = Extras::new(entries, &own_columns(), &[]);
        entries.iter().try_for_each(|entry| write_line(out, &sample(entry, &extras)))
    });
    vec![samples, Document::of_text("task.py", include_str!("templates/inspect_task.py"))]
}

fn sample(entry: &Entry, extras: &Extras) -> Value {
    let fields = jsonl::FIELDS.map(String::from).into_iter().zip(jsonl::values(entry));
    let mut metadata: Map<_, _> = fields.take(9).skip(4).collect();
    extras.add_to(&mut metadata, entry);
    json!({
        "id": entry.id,
        "input": input(entry),
        "choices": entry.option_texts().collect::<Value>(),
        "target": if entry.is_multi_select() { json!(entry.key_letters()) } else { json!(entry.answer()) },
        "metadata": metadata,
    })
}

fn input(entry: &Entry) -> Value {
    let Some(media) = entry.media.as_ref().filter(|media| !media.files.is_empty()) else {
        return entry.stem.as_str().into();
    };
    let part = |file: &String| match media.kind {
        MediaKind::Video => json!({ "type": "video", "video": file, "format": "mp4" }),
        MediaKind::Still => json!({ "type": "image", "image": file }),
        MediaKind::Audio => json!({ "type": "audio", "audio": file, "format": "wav" }),
    };
    let content: Value =
        media.files.iter().map(part).chain([json!({ "type": "text", "text": entry.stem })]).collect();
    json!([{ "role": "user", "content": content }])
}
