//! WorldSense: `worldsense_qa.json`, with the questions under their videos, or VLMEvalKit's table of it.

use std::{
    cell::Cell,
    collections::{HashMap, HashSet},
    io,
};

use clipwright_core::{
    item::Item,
    labels::TASK_TYPES,
    source::MediaKind,
    time::{NANOS_PER_SECOND, Nanos},
};
use serde::Serialize;
use serde_json::{Map, Serializer, Value, json, ser::PrettyFormatter};

use super::{
    Benchmark, Caution, Document, Entry, Format, FormatGuide, MediaLayout, Out,
    extras::{Extras, text_of},
    guide::{HARNESS, ONE_FILE},
    write_row,
};
use crate::benchmark::literal::{self, python_list};

pub const GUIDE: FormatGuide = FormatGuide {
    format: Format::Worldsense,
    name: "worldsense",
    title: "WorldSense",
    about: "worldsense_qa.json, with the videos and their sound beside it.",
    extensions: &["json", "tsv"],
    evidence: ONE_FILE,
    layout: MediaLayout::ByVideo,
    cannot_score,
    cautions,
    columns,
    documents: |benchmark| match benchmark.as_table {
        true => benchmark.document("tsv", write_table),
        false => vec![Document::new("worldsense_qa.json", |out| write(benchmark.entries, out))],
    },
    usage: |_| {
        "The layout is WorldSense's, so its own scripts read it. VLMEvalKit's WorldSense class checks for the \
        published file and takes no other."
            .into()
    },
    ..HARNESS
};

/// As its harnesses spell them.
const DOMAINS: [&str; 8] = [
    "Tech & Science",
    "Culture & Politics",
    "Daily Life",
    "Film & TV",
    "Performance",
    "Games",
    "Sports",
    "Music",
];

const COLUMNS: [&str; 15] = [
    "index",
    "video",
    "video_path",
    "duration",
    "domain",
    "candidates",
    "sub_category",
    "audio_class",
    "task_domain",
    "task_type",
    "subtitle_path",
    "audio_path",
    "video_caption",
    "question",
    "answer",
];
const LABELS: [&str; 6] =
    ["video_duration", "duration", "audio_class", "video_caption", "task_domain", "task_type"];

fn cannot_score(item: &Item) -> Option<&'static str> {
    match item.multi_select {
        true => Some("multi-select, which WorldSense's scorers cannot score"),
        false => (item.options.len() > 4)
            .then_some("having more than the four options that WorldSense's scorers read"),
    }
}

fn cautions(entries: &[Entry]) -> Vec<Caution<'_>> {
    vec![
        Caution::about(
            entries,
            "the media is no video, and WorldSense's harnesses load nothing else",
            |entry| entry.media.as_ref().is_none_or(|media| media.kind != MediaKind::Video),
        ),
        Caution::about(
            entries,
            "the category or task type is none of WorldSense's, on which VLMEvalKit's report fails",
            |entry| {
                !DOMAINS.contains(&entry.category.as_deref().unwrap_or_default())
                    || !TASK_TYPES.contains(&entry.column("task_type").unwrap_or_default())
            },
        ),
    ]
}

fn json_extras(entries: &[Entry]) -> Extras {
    Extras::new(entries, &[&COLUMNS[3..], &["id", "video_id", "multi_select"]].concat(), &LABELS)
}

fn columns(&Benchmark { entries, as_table, .. }: &Benchmark<'_>) -> Vec<String> {
    let (own, extras) = match as_table {
        true => (COLUMNS.to_vec(), Extras::new(entries, &COLUMNS, &LABELS)),
        false => {
            let of_video = ["video_id", "video_path", "domain", "sub_category"];
            let of_question = ["id", "question", "answer", "candidates", "multi_select"];
            ([&of_video[..], &LABELS, &of_question].concat(), json_extras(entries))
        }
    };
    own.into_iter().map(String::from).chain(extras.headings()).collect()
}

pub fn video_path(id: &str) -> String {
    format!("./videos/{id}.mp4")
}

pub fn audio_path(id: &str) -> String {
    format!("./audios/{id}.wav")
}

pub fn subtitle_path(id: &str) -> String {
    format!("./subtitles/{id}.srt")
}

/// For each path, its file's name, numbered where several files have it.
fn video_ids(entries: &[Entry]) -> HashMap<&str, String> {
    let (mut ids, mut uses) =
        (HashMap::from([("", "no_video".to_owned())]), HashMap::from([("no_video", 1)]));
    for path in entries.iter().map(Entry::path) {
        ids.entry(path).or_insert_with(|| {
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            match *uses.entry(stem).and_modify(|uses| *uses += 1).or_insert(1) {
                1 => stem.to_owned(),
                nth => format!("{stem}/{nth}"),
            }
        });
    }
    ids
}

fn label(entry: &Entry, name: &str) -> String {
    let seconds = entry
        .media
        .as_ref()
        .and_then(|media| media.length_ns)
        .map(|length: Nanos| (length + NANOS_PER_SECOND / 2) / NANOS_PER_SECOND);
    let buckets = [
        (60, "<1min"),
        (120, "1-2min"),
        (240, "2-4min"),
        (360, "4-6min"),
        (480, "6-8min"),
        (Nanos::MAX, ">8min"),
    ];
    let measured = seconds.and_then(|seconds| match name {
        "video_duration" => Some(format!("{seconds}s")),
        "duration" => {
            buckets.iter().find(|(most, _)| seconds <= *most).map(|(_, bucket)| (*bucket).to_owned())
        }
        _ => None,
    });
    entry.column(name).filter(|text| !text.is_empty()).map(String::from).or(measured).unwrap_or_default()
}

fn audio_classes(entry: &Entry) -> Vec<String> {
    match literal::parse(&label(entry, "audio_class")) {
        Some(Value::Array(classes)) => classes.into_iter().map(text_of).collect(),
        _ => Vec::new(),
    }
}

/// No name here may hold `task`, which VLMEvalKit would take for a question.
fn about_video(entry: &Entry) -> [(&'static str, Value); 6] {
    [
        ("video_duration", label(entry, "video_duration").into()),
        ("duration", label(entry, "duration").into()),
        ("domain", entry.category.as_deref().unwrap_or_default().into()),
        ("sub_category", entry.sub_domain.as_deref().unwrap_or_default().into()),
        ("audio_class", audio_classes(entry).into()),
        ("video_caption", label(entry, "video_caption").into()),
    ]
}

/// Questions on one video are filed together, in the order in which the videos first come up.
fn write(entries: &[Entry], out: Out<'_>) -> io::Result<()> {
    let (ids, extras) = (video_ids(entries), json_extras(entries));
    let mut by_path: HashMap<&str, Vec<&Entry>> = HashMap::new();
    entries.iter().for_each(|entry| by_path.entry(entry.path()).or_default().push(entry));
    let mut seen = HashSet::new();
    let paths = entries.iter().map(Entry::path).filter(|path| seen.insert(*path));
    let videos = paths.map(|path| (&ids[path], video(&ids[path], &by_path[path], &extras)));
    let mut serializer = Serializer::with_formatter(&mut *out, PrettyFormatter::with_indent(b"    "));
    serde::Serializer::collect_map(&mut serializer, videos)?;
    out.write_all(b"\n")
}

fn video<'a>(id: &'a str, entries: &'a [&Entry], extras: &'a Extras) -> impl Serialize + 'a {
    let (path, about) = (entries[0].path(), about_video(entries[0]));
    let mut head = vec![("video_id".to_owned(), json!(if path.is_empty() { "" } else { id }))];
    head.extend((!path.is_empty() && path != video_path(id)).then(|| ("video_path".into(), path.into())));
    head.extend(about.iter().map(|(name, value)| ((*name).to_owned(), value.clone())));
    let task = move |(number, entry): (usize, &&Entry)| {
        let mut task = Map::new();
        let mut put = |name: &str, value: Value| task.insert(name.to_owned(), value);
        put("task_domain", label(entry, "task_domain").into());
        put("task_type", label(entry, "task_type").into());
        put("question", entry.stem.as_str().into());
        put("answer", entry.answer().into());
        put("candidates", entry.labelled_options().collect());
        if entry.name() != format!("{id}_task{number}") {
            put("id", entry.name().into());
        }
        if entry.is_multi_select() {
            put("multi_select", true.into());
        }
        for (name, value) in about_video(entry).into_iter().filter(|field| !about.contains(field)) {
            put(name, value);
        }
        extras.add_to(&mut task, entry);
        (format!("task{number}"), Value::Object(task))
    };
    Streamed(Cell::new(Some(head.into_iter().chain(entries.iter().enumerate().map(task)))))
}

/// An object that is written as its members are made: without videos, all questions are in one.
struct Streamed<I>(Cell<Option<I>>);

impl<I: Iterator<Item = (String, Value)>> Serialize for Streamed<I> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.take().into_iter().flatten())
    }
}

fn write_table(entries: &[Entry], out: Out<'_>) -> io::Result<()> {
    let (ids, extras) = (video_ids(entries), Extras::new(entries, &COLUMNS, &LABELS));
    write_row(
        out,
        &COLUMNS.map(String::from).into_iter().chain(extras.headings()).collect::<Vec<_>>(),
        '\t',
    )?;
    entries.iter().try_for_each(|entry| {
        let id = &ids[entry.path()];
        let own = COLUMNS.map(|column| match column {
            "index" => entry.name(),
            "video" => id.clone(),
            "video_path" => entry.path().to_owned(),
            "domain" => entry.category.clone().unwrap_or_default(),
            "candidates" => python_list(entry.labelled_options()),
            "sub_category" => entry.sub_domain.clone().unwrap_or_default(),
            "audio_class" => python_list(audio_classes(entry)),
            "subtitle_path" => subtitle_path(id),
            "audio_path" => audio_path(id),
            "question" => entry.stem.clone(),
            "answer" => entry.answer(),
            name => label(entry, name),
        });
        write_row(out, &own.into_iter().chain(extras.cells(entry)).collect::<Vec<_>>(), '\t')
    })
}
