//! Reading labels from a table or from ELAN's tiers.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use clipwright_core::{
    id::{PersonId, RawId, SourceId, SubclassId},
    shot_labels::{Answer, WHOLE},
    source::Source,
    text::{count, excerpt, fold},
};
use clipwright_formats::{
    Read,
    labels::{self as format, Entry},
};

use super::{
    LabelError, Labelled, Labelling,
    names::{answers, subclasses_called},
    writing::{self, Given},
};
use crate::{
    Project, Result,
    diagnostic::remarks_on,
    fs,
    project::{Person, Snapshot},
};

impl Project {
    /// One undo step. Each label takes the place of its person's earlier one. `media` is what the whole file is
    /// about, whatever it says itself.
    pub fn import_labels(&self, path: &Path, media: Option<SourceId>) -> Result<Labelled> {
        let snapshot = self.snapshot()?;
        let taxonomy = snapshot.taxonomy_with_terms()?;
        let is_heading =
            |name: &str| !name.trim().is_empty() && !subclasses_called(name, taxonomy).is_empty();
        let Read { content, mut warnings } =
            fs::read(path, format::MAX_BYTES, |bytes| format::read(bytes, &is_heading))?;
        if content.is_empty() {
            return Err(LabelError::EmptyFile(path.to_owned()).into());
        }
        self.edit(&format!("Import the labels of {}", fs::name_of(path)), |snapshot, edit| {
            let mut reader = EntryReader::new(snapshot, fs::folder_of(path), media);
            for entry in &content {
                let in_file = |source| LabelError::InFile { path: path.to_owned(), line: entry.line, source: Box::new(source) };
                reader.take(entry).map_err(in_file)?;
            }
            if let Some(first) = reader.repeated.first() {
                warnings.push(format!(
                    "{} of the same shot and subclass as an earlier one, by the same person and with another answer, first on line {first}. Both were kept, in dispute",
                    count(reader.repeated.len(), "label")
                ));
            }
            let mut report = writing::write(snapshot, edit, &reader.given)?;
            report.warnings.extend(remarks_on(path, warnings));
            Ok(report)
        })
    }
}

/// Works out which source, terms and person each entry of a file means.
struct EntryReader<'a> {
    snapshot: &'a Snapshot,
    folder: PathBuf,
    only: Option<SourceId>,
    /// By every folded name that a source goes by. Absent where several do.
    sources: HashMap<String, Option<SourceId>>,
    people: HashMap<String, PersonId>,
    meanings: HashMap<(&'a str, &'a str), Vec<(SubclassId, Answer)>>,
    given: Vec<Given>,
    /// Where in `given` each person's label of a shot and subclass is.
    places: HashMap<(Labelling, PersonId, bool), usize>,
    /// The lines of labels that belie an earlier one.
    repeated: Vec<usize>,
}

impl<'a> EntryReader<'a> {
    fn new(snapshot: &'a Snapshot, folder: PathBuf, only: Option<SourceId>) -> Self {
        let mut sources = HashMap::new();
        for source in snapshot.sources() {
            let stem = source.name.rsplit_once('.').map(|(stem, _)| stem);
            let paths = [source.imported_path.as_deref(), source.location.relative.as_deref(), stem];
            let names = paths.into_iter().flatten().chain([&*source.name, &*source.location.absolute]);
            for name in names.map(fold).collect::<HashSet<_>>() {
                sources.entry(name).and_modify(|known| *known = None).or_insert(Some(source.id));
            }
        }
        let people = snapshot.labeller_names().into_iter().map(|(id, name)| (fold(&name), id)).collect();
        let (meanings, given, places, repeated) = Default::default();
        Self { snapshot, folder, only, sources, people, meanings, given, places, repeated }
    }

    fn take(&mut self, entry: &'a Entry) -> Result<(), LabelError> {
        let (taxonomy, source, person) = (self.snapshot.taxonomy(), self.source(entry)?, self.person(entry));
        if entry.span == Some(WHOLE) && source.length().is_some() {
            return Err(LabelError::Backwards);
        }
        let text = (&*entry.heading, &*entry.label);
        let meant = match self.meanings.get(&text) {
            Some(known) => known.clone(),
            None => self.meanings.entry(text).or_insert(answers(text.0, text.1, taxonomy)?).clone(),
        };
        for (subclass, answer) in meant {
            let labelling = Labelling {
                source: source.id,
                span: entry.span.unwrap_or(WHOLE),
                subclass,
                answer: Some(answer),
            };
            let labelling = writing::checked(labelling, source, taxonomy)?;
            let place = (Labelling { answer: None, ..labelling.clone() }, person.id, entry.settles);
            let at = *self.places.entry(place).or_insert(self.given.len());
            if let Some(earlier) = self.given.get_mut(at).map(|given| &mut given.labelling) {
                let [old, new] = [&*earlier, &labelling]
                    .map(|one| one.answer.iter().flat_map(Answer::term_ids).copied().collect::<Vec<_>>());
                let goes_together = !old.is_empty()
                    && !new.is_empty()
                    && taxonomy.subclass_by_id(subclass).is_some_and(|own| !own.exclusive);
                if goes_together {
                    let both = Labelling { answer: Some(Answer::Terms([old, new].concat())), ..labelling };
                    *earlier = writing::checked(both, source, taxonomy)?;
                    continue;
                }
                self.repeated.extend((*earlier != labelling).then_some(entry.line));
            }
            self.given.push(Given { labelling, person: person.clone(), settles: entry.settles });
        }
        Ok(())
    }

    fn source(&mut self, entry: &Entry) -> Result<&'a Source, LabelError> {
        let snapshot = self.snapshot;
        let found = match (self.only, entry.media.first()) {
            (Some(only), _) => Some(only),
            (None, None) => return Err(LabelError::NoMedia),
            (None, Some(first)) => self.sources.get(&fold(first)).copied().flatten().or_else(|| {
                let by_place = |name: &String| {
                    let place = self.folder.join(name);
                    fs::shares::is_allowed(&place).then(|| snapshot.source_meant(&place))?
                };
                let by_name = |name: &String| *self.sources.get(&fold(name.rsplit(['/', '\\']).next()?))?;
                let found =
                    entry.media.iter().find_map(by_place).or_else(|| entry.media.iter().find_map(by_name));
                self.sources.insert(fold(first), found);
                found
            }),
        };
        let name = || entry.media.first().map(|name| excerpt(name, 200)).unwrap_or_default();
        found.and_then(|id| snapshot.source(id).ok()).ok_or_else(|| LabelError::NoSuchMedia(name()))
    }

    /// A name that the project does not know is a new person. No name is whoever imports.
    fn person(&self, entry: &Entry) -> Person {
        let (me, name) = (self.snapshot.author(), entry.labeller.trim());
        if name.is_empty() || fold(name) == fold(&me.name) {
            return me.clone();
        }
        let new = || RawId::derive(&[b"labeller", fold(name).as_bytes()]).into();
        Person { id: self.people.get(&fold(name)).copied().unwrap_or_else(new), name: name.into() }
    }
}
