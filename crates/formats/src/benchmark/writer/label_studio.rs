//! Label Studio's tasks, and the labelling screen that shows them.
//!
//! Annotators can see all of a task's data, so it holds no key, and no label or imported column that might tell it.

use std::io;

use clipwright_core::{prompt::instruction, source::MediaKind};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};

use super::{
    Document, Entry, Format, FormatGuide, Out, Reader,
    guide::{HARNESS, ONE_FILE},
    jsonl,
};

pub const GUIDE: FormatGuide = FormatGuide {
    format: Format::LabelStudio,
    name: "label-studio",
    title: "Label Studio",
    about: "Tasks and a labelling screen, for people to answer the questions. The keys stay in the project.",
    extensions: &["json"],
    evidence: ONE_FILE,
    takes_drafts: true,
    reader: Reader::Program,
    columns: |benchmark| columns(benchmark.entries),
    documents: |benchmark| documents(benchmark.entries),
    usage: |_| {
        "Start Label Studio with `LABEL_STUDIO_LOCAL_FILES_SERVING_ENABLED=true` and with \
        `LABEL_STUDIO_LOCAL_FILES_DOCUMENT_ROOT` set to this folder, and add the media's folder to a project as local \
        storage. Paste `config.xml` as its labelling interface, and import the JSON."
            .into()
    },
    ..HARNESS
};

pub(crate) const IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Label Studio refuses a task that lacks a value which the screen names, so one tag has to suit them all.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Player {
    None,
    Of(MediaKind),
    /// HTML, for a mixture.
    Any,
}

impl Player {
    fn for_all(entries: &[Entry]) -> Self {
        let mut kinds = entries.iter().map(|entry| entry.media.as_ref().map(|media| media.kind));
        let first = kinds.next().flatten();
        if kinds.all(|kind| kind == first) { first.map_or(Self::None, Self::Of) } else { Self::Any }
    }

    fn tag_and_field(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::None => None,
            Self::Of(MediaKind::Video) => Some(("Video", "video")),
            Self::Of(MediaKind::Still) => Some(("Image", "image")),
            Self::Of(MediaKind::Audio) => Some(("Audio", "audio")),
            Self::Any => Some(("HyperText", "player")),
        }
    }

    fn value(self, entry: &Entry) -> String {
        let Some(media) = &entry.media else { return "<p>No media</p>".into() };
        let address = match media.path.starts_with("http://") || media.path.starts_with("https://") {
            true => media.path.clone(),
            false => format!(
                "/data/local-files/?d={}",
                utf8_percent_encode(media.path.trim_start_matches("./"), IN_PATHS)
            ),
        };
        let source = quick_xml::escape::escape(&address);
        match (self, media.kind) {
            (Self::Any, MediaKind::Video) => {
                format!(r#"<video src="{source}" width="100%" controls></video>"#)
            }
            (Self::Any, MediaKind::Still) => format!(r#"<img src="{source}" width="100%">"#),
            (Self::Any, MediaKind::Audio) => format!(r#"<audio src="{source}" controls></audio>"#),
            _ => address,
        }
    }
}

fn documents(entries: &[Entry]) -> Vec<Document<'_>> {
    let player = Player::for_all(entries);
    vec![
        Document::new("tasks.json", move |out| write_tasks(entries, player, out)),
        Document::of_text("config.xml", screen(player, entries.iter().any(Entry::is_multi_select))),
    ]
}

fn screen(player: Player, has_multi_select: bool) -> String {
    let inline = if player == Player::Any { r#" inline="true""# } else { "" };
    let media = player
        .tag_and_field()
        .map(|(tag, field)| format!("  <{tag} name=\"{field}\" value=\"${field}\"{inline}/>\n"));
    format!(
        r#"<View>
{}  <Text name="question" value="$question"/>
  <Header value="$instruction" size="5"/>
  <Choices name="pick" toName="question" value="$opts" choice="{}" required="true"/>
</View>
"#,
        media.unwrap_or_default(),
        if has_multi_select { "multiple" } else { "single-radio" },
    )
}

fn data_of(entry: &Entry, player: Player) -> Map<String, Value> {
    let fields = jsonl::FIELDS.into_iter().zip(jsonl::values(entry));
    let shown = fields.filter_map(|(name, value)| match name {
        "answer" => None,
        "options" => Some(("opts", entry.labelled_options().map(|text| json!({ "value": text })).collect())),
        "stream" | "start_ns" | "end_ns" if value.is_null() => None,
        _ => Some((name, value)),
    });
    let for_screen = [("instruction", instruction(entry.is_multi_select()).into())];
    let address = player.tag_and_field().map(|(_, field)| (field, player.value(entry).into()));
    shown.chain(for_screen).chain(address).map(|(name, value)| (name.to_owned(), value)).collect()
}

fn columns(entries: &[Entry]) -> Vec<String> {
    let fullest = entries.iter().max_by_key(|entry| entry.evidence.map(|evidence| evidence.stream));
    let data = fullest.map(|entry| data_of(entry, Player::for_all(entries)));
    data.into_iter().flatten().map(|(name, _)| name).collect()
}

fn write_tasks(entries: &[Entry], player: Player, out: Out<'_>) -> io::Result<()> {
    out.write_all(b"[")?;
    for (at, entry) in entries.iter().enumerate() {
        let data = data_of(entry, player);
        out.write_all(if at == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut *out, &Map::from_iter([("data".into(), Value::Object(data))]))?;
    }
    out.write_all(b"\n]\n")
}
