//! Reading a benchmark's file or folder, which is slow and needs no project.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use clipwright_core::{
    item::ExtraColumn,
    text::{count, fold},
};
use clipwright_formats::{
    FormatError, Read,
    benchmark::{self, Doubt, Entry, Parsed, Preview, Reading},
};

use clipwright_media::Cache;

use super::{
    ImportError, ImportOptions,
    finder::{Finder, stated_path},
};
use crate::{
    AppError, Progress, Result,
    diagnostic::{About, Code, Diagnostic},
    fs, library,
};

/// `data/test/metadata.jsonl` is three deep.
const DEEPEST_FILE: usize = 3;
const UNREADABLE_LISTED: usize = 10;

pub struct Loaded {
    pub(crate) path: PathBuf,
    /// Where media paths count from.
    pub(crate) folder: PathBuf,
    pub(crate) parsed: Parsed,
    pub(crate) picked_media: Vec<PathBuf>,
    pub(super) unreadable_media: Vec<Diagnostic>,
    pub(crate) probed: library::Probed,
}

impl Loaded {
    pub(crate) fn new(path: &Path, parsed: Parsed) -> Self {
        Self {
            path: path.to_owned(),
            folder: fs::folder_of(path),
            parsed,
            picked_media: Vec::new(),
            unreadable_media: Vec::new(),
            probed: HashMap::new(),
        }
    }

    /// Finds out what the media is that the benchmark names. A preview does without. A file that can't be read
    /// costs only itself.
    pub fn probed(mut self, cache: &Cache, progress: &impl Progress) -> Result<Self> {
        // The import will be refused, so nobody should wait for this first.
        if self.parsed.doubt.is_some() {
            return Ok(self);
        }
        let mut finder = Finder::new(&self.picked_media);
        let named = self.parsed.entries.iter().filter_map(|entry| entry.media.as_ref());
        let named: HashMap<_, _> =
            named.filter(|media| media.files.is_empty()).map(|media| (&media.path, media)).collect();
        let found =
            named.values().filter_map(|media| finder.find(&stated_path(&self.folder, media), media.kind));
        self.probed = library::probe_all(Vec::from_iter(found.collect::<BTreeSet<_>>()), cache, progress)?;

        let failures = self.probed.iter().filter_map(|(file, probed)| Some((file, probed.as_ref().err()?)));
        let failures: BTreeMap<_, _> = failures.collect();
        let listed = failures.iter().take(UNREADABLE_LISTED);
        self.unreadable_media.extend(listed.map(|(file, why)| Code::Unreadable.about_file(file, why)));
        if let more @ 1.. = failures.len().saturating_sub(UNREADABLE_LISTED) {
            let message = format!("{} can't be read either", count(more, "more media file"));
            self.unreadable_media.push(Code::Unreadable.about(About::Project, message));
        }
        Ok(self)
    }
}

pub fn load(path: &Path, options: &ImportOptions, progress: &impl Progress) -> Result<Loaded> {
    fs::shares::allow(path);
    let reading = &options.reading;
    let mut loaded = if path.is_dir() {
        folder(path, reading, progress)?
    } else {
        Loaded::new(path, file(path, reading)?)
    };
    let preview = &loaded.parsed.preview;
    if let Some((name, _)) = reading
        .columns
        .iter()
        .find(|(name, _)| preview.columns.iter().all(|(own, _)| fold(own) != fold(name)))
    {
        return Err(ImportError::NoColumn { path: path.to_owned(), name: name.clone() }.into());
    }
    if let Some(folder) = &options.media_folder {
        if !folder.metadata().map_err(AppError::io(folder))?.is_dir() {
            return Err(AppError::NotAFolder(folder.clone()));
        }
        loaded.picked_media =
            library::media_files(std::slice::from_ref(folder), &mut loaded.unreadable_media, progress)?;
    }
    Ok(loaded)
}

/// A folder that is a benchmark first, and its media second.
pub fn is_data_set(path: &Path) -> bool {
    let files = ["metadata.jsonl", "metadata.csv", "metadata.parquet", "worldsense_qa.json"];
    ["", "test", "train"].iter().any(|split| files.iter().any(|file| path.join(split).join(file).is_file()))
}

fn file(path: &Path, reading: &Reading) -> Result<Parsed> {
    let parse = |bytes: &[u8]| Ok(Read { content: benchmark::parse(bytes, reading)?, warnings: Vec::new() });
    Ok(fs::read(path, benchmark::MAX_BYTES, parse)?.content)
}

/// Hugging Face's metadata files, or else its Parquet shards, or else whatever holds questions.
fn folder(path: &Path, reading: &Reading, progress: &impl Progress) -> Result<Loaded> {
    let root = fs::absolute(path);
    let walk = walkdir::WalkDir::new(&root).max_depth(DEEPEST_FILE).sort_by_file_name().into_iter();
    let visible =
        walk.filter_entry(|entry| entry.depth() == 0 || !fs::name_of(entry.path()).starts_with('.'));
    let extension = |file: &Path| file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut candidates: Vec<PathBuf> = visible.flatten().map(walkdir::DirEntry::into_path).collect();
    candidates.retain(|file| benchmark::EXTENSIONS.contains(&extension(file).as_str()) && file.is_file());
    let rank = |file: &Path| (file.file_stem() != Some("metadata".as_ref()), extension(file) != "parquet");
    let best = candidates.iter().map(|file| rank(file)).min();
    candidates.retain(|file| Some(rank(file)) == best);

    let is_certain = candidates.len() == 1 || best != Some((true, true));
    let (mut parts, mut passed_over) = (Vec::new(), Vec::new());
    for (done, candidate) in candidates.iter().enumerate() {
        progress.step(done, candidates.len())?;
        match file(candidate, reading) {
            Ok(parsed) if is_certain || !matches!(parsed.doubt, Some(Doubt::Columns(_))) => {
                parts.push((candidate, parsed))
            }
            Err(error) if is_certain => return Err(error),
            Ok(_) => passed_over
                .push(format!("{} holds no questions, and was passed over", fs::name_of(candidate))),
            Err(error) => passed_over.push(format!("passed over: {error}")),
        }
    }
    let mut loaded = if parts.len() > 1 {
        Loaded { folder: root.clone(), ..Loaded::new(path, joined(&root, parts)) }
    } else {
        let (file, parsed) = parts.pop().ok_or_else(|| ImportError::NoBenchmark(path.to_owned()))?;
        Loaded::new(file, parsed)
    };
    loaded.parsed.warnings.extend(passed_over);
    Ok(loaded)
}

/// `test` for `test/metadata.jsonl` and for `data/test-00000-of-00002.parquet`.
fn split_of(file: &str) -> &str {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let name =
        stem.strip_suffix("/metadata").or(stem.split_once("-0000").map(|(name, _)| name)).unwrap_or(stem);
    name.strip_prefix("data/").unwrap_or(name)
}

/// Messages say which file they are about, and an id that several files use gets its split's name before it.
fn joined(root: &Path, parts: Vec<(&PathBuf, Parsed)>) -> Parsed {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for id in parts.iter().flat_map(|(_, parsed)| &parsed.entries).filter_map(|entry| entry.id.clone()) {
        *uses.entry(id).or_default() += 1;
    }
    let names: Vec<String> =
        parts.iter().map(|(file, _)| fs::relative(root, file).unwrap_or_default()).collect();
    let has_splits = names.iter().any(|name| split_of(name) != split_of(&names[0]));
    let mut all =
        Parsed { preview: Preview { rotations: 0, ..parts[0].1.preview.clone() }, ..Parsed::default() };
    let mut ids = HashMap::new();
    for (name, (_, mut part)) in names.iter().zip(parts) {
        let placed = |error: FormatError| FormatError { line: None, message: format!("{name}: {error}") };
        for mut entry in part.entries {
            move_into(&mut entry, name, has_splits);
            entry.id = entry.id.map(|id| if uses[&id] > 1 { format!("{}/{id}", split_of(name)) } else { id });
            match entry.id.as_ref().and_then(|id| Some((id, ids.insert(id.clone(), name)?))) {
                Some((id, other)) => all.bad_rows.push(placed(FormatError {
                    line: None,
                    message: format!("the id “{id}” is in {other} too. Give each question its own."),
                })),
                None => all.entries.push(entry),
            }
        }
        all.bad_rows.extend(part.bad_rows.into_iter().map(placed));
        all.warnings.extend(part.warnings.iter().map(|warning| format!("{name}: {warning}")));
        all.embedded.append(&mut part.embedded);
        all.preview.rotations += part.preview.rotations;
        all.preview.unnamed_answers = all.preview.unnamed_answers.or(part.preview.unnamed_answers);
        // The window offers the choices of the first file that needs one.
        if all.doubt.is_none() && (part.doubt.is_some() || all.preview.answer_kinds.is_empty()) {
            (all.preview.answer_kinds, all.preview.answers) =
                (part.preview.answer_kinds, part.preview.answers);
        }
        if let Some(error) = part.doubt.as_mut().map(Doubt::error_mut) {
            *error = placed(error.clone());
        }
        all.doubt = all.doubt.or(part.doubt);
    }
    all
}

/// Makes an entry of `file` one of the whole folder.
fn move_into(entry: &mut Entry, file: &str, has_splits: bool) {
    let beside_file =
        entry.media.as_mut().filter(|media| media.files.is_empty() && !media.path.contains("://"));
    if let Some((media, (subfolder, _))) = beside_file.zip(file.rsplit_once('/')) {
        media.path = Path::new(subfolder).join(&media.path).to_string_lossy().into_owned();
    }
    if has_splits && entry.column("split").is_none() {
        entry.extra.push(ExtraColumn { name: "split".into(), text: split_of(file).into(), is_json: false });
    }
}
