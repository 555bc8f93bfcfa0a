//! The other items on a source, and its narration, indexed so that checking one item does not read them all.

use std::{
    collections::{HashMap, HashSet},
    sync::OnceLock,
};

use crate::{
    cue::{Cue, Voice},
    id::{ItemId, RawId},
    item::Item,
    source::MediaKind,
    taxonomy::spelling,
    time::{Nanos, Span},
    words::{self, Word},
};

/// A word that more stems than this share gives nothing away, and looking through them would take too long.
const COMMON_IN_STEMS: usize = 50;
const ROWS_IN_A_RUN: i64 = 200;

#[derive(Default)]
pub struct Surroundings {
    kind: Option<MediaKind>,
    neighbours: Vec<Neighbour>,
    /// The first item to ask each question.
    by_question: HashMap<RawId, usize>,
    stems: HashMap<String, usize>,
    by_stem_word: OnceLock<HashMap<Word, Vec<usize>>>,
    /// Where each pair of successive content words is spoken.
    spoken: HashMap<(String, String), Vec<Span>>,
    /// By start, each with the latest end so far, which makes the list searchable by end too.
    /// The narrator's have no text here, since no clip holds them.
    cues: Vec<(Span, Nanos, Option<String>)>,
}

pub(super) struct Neighbour {
    pub id: ItemId,
    pub public_id: String,
    pub stem: String,
    pub keys: HashSet<String>,
    /// Items made from one another's labels share this.
    pub family: ItemId,
}

impl Surroundings {
    /// Items with the same value are each other's surroundings: those on one source, or, for items that name no
    /// media, a run of rows in their file, since questions on one video tend to stand together.
    pub fn of(item: &Item) -> RawId {
        item.source.map(RawId::from).unwrap_or_else(|| {
            let run = if item.origin.is_some() { item.position / ROWS_IN_A_RUN } else { 0 };
            RawId::derive(&[item.collection().unwrap_or_default().as_bytes(), &run.to_le_bytes()])
        })
    }

    /// `items` share [`Self::of`], and are in the project's order.
    pub fn new(kind: Option<MediaKind>, items: &[&Item], cues: &[Cue]) -> Self {
        let mut made = Self { kind, ..Self::default() };
        for item in items {
            made.by_question.entry(question(item)).or_insert(made.neighbours.len());
            *made.stems.entry(spelling(&item.stem)).or_default() += 1;
            made.neighbours.push(Neighbour {
                id: item.id,
                public_id: item.public_id(),
                stem: item.stem.clone(),
                keys: keys(item),
                family: item.made_from.unwrap_or(item.id),
            });
        }
        let mut cues: Vec<_> = cues.iter().filter(|cue| is_speech(&cue.text)).collect();
        cues.sort_by_key(|cue| cue.span);
        let (mut previous, mut latest_end) = (None, Nanos::MIN);
        for cue in cues {
            latest_end = latest_end.max(cue.span.end_ns);
            made.cues.push((
                cue.span,
                latest_end,
                (cue.voice != Some(Voice::Narrator)).then(|| cue.text.clone()),
            ));
            for word in words::content(&cue.text) {
                if let Some(previous) = previous.replace(word.text.clone()) {
                    made.spoken.entry((previous, word.text)).or_default().push(cue.span);
                }
            }
        }
        made
    }

    pub(super) fn first_to_ask(&self, item: &Item) -> Option<&Neighbour> {
        self.by_question
            .get(&question(item))
            .map(|&at| &self.neighbours[at])
            .filter(|first| first.id != item.id)
    }

    /// Whether the stem is a formula, asked of one picture after another.
    pub(super) fn is_formula(&self, stem: &str) -> bool {
        self.stems.get(&spelling(stem)).is_some_and(|&items| items > 2)
    }

    /// The items whose stems hold every one of these words.
    pub(super) fn stems_with<'a>(&'a self, wanted: &'a [&Word]) -> impl Iterator<Item = &'a Neighbour> {
        let index = self.by_stem_word.get_or_init(|| {
            let mut index: HashMap<Word, Vec<usize>> = HashMap::new();
            for (at, neighbour) in self.neighbours.iter().enumerate() {
                words::content_set(&neighbour.stem)
                    .into_iter()
                    .for_each(|word| index.entry(word).or_default().push(at));
            }
            index
        });
        let stems = |word: &Word| index.get(word).map_or(&[][..], Vec::as_slice);
        let rarest = wanted.iter().map(|word| stems(word)).min_by_key(|found| found.len());
        let candidates = rarest.filter(|found| found.len() <= COMMON_IN_STEMS).into_iter().flatten();
        candidates
            .filter(move |at| wanted.iter().all(|word| stems(word).binary_search(at).is_ok()))
            .map(|&at| &self.neighbours[at])
    }

    pub(super) fn is_still(&self) -> bool {
        self.kind == Some(MediaKind::Still)
    }

    pub(super) fn has_narration(&self) -> bool {
        !self.cues.is_empty()
    }

    pub(super) fn is_spoken(&self, first: &Word, second: &Word, within: Option<Span>) -> bool {
        let Some(spans) = self.spoken.get(&(first.text.clone(), second.text.clone())) else { return false };
        within.is_none_or(|within| {
            let started = spans.partition_point(|span| span.start_ns < within.end_ns);
            spans[..started].last().is_some_and(|span| span.end_ns > within.start_ns)
        })
    }

    pub(super) fn speech_during(&self, span: Span) -> impl Iterator<Item = (Span, &str)> {
        let from = self.cues.partition_point(|(_, latest_end, _)| *latest_end <= span.start_ns);
        let started = self.cues[from..].iter().take_while(move |(cue, ..)| cue.start_ns < span.end_ns);
        started
            .filter(move |(cue, ..)| cue.end_ns > span.start_ns)
            .filter_map(|(cue, _, text)| Some((*cue, text.as_deref()?)))
    }
}

pub(super) fn keys(item: &Item) -> HashSet<String> {
    item.keys().map(|key| spelling(&key.text)).collect()
}

/// Equal for two items that ask the same thing about the same media. The options count too where the stem says
/// little ("Which is true?") or was generated, and every other column where no source tells the media apart.
fn question(item: &Item) -> RawId {
    const EMPTY: [&str; 9] =
        ["following", "statement", "true", "false", "correct", "best", "describe", "video", "clip"];
    let says_little = words::content(&item.stem).iter().all(|word| EMPTY.contains(&word.text.as_str()));
    let mut texts = Vec::new();
    if says_little || item.refined || item.source.is_none() {
        texts.extend(item.options.iter().map(|option| spelling(&option.text)));
        texts.sort();
    }
    if item.source.is_none() {
        texts.extend(item.extra.iter().map(|column| column.text.clone()));
    }
    texts.push(words::split(&item.stem).join(" "));
    texts.extend(item.evidence.map(|evidence| format!("{:?}", evidence.span)));
    RawId::derive(&texts.iter().map(String::as_bytes).collect::<Vec<_>>())
}

/// Captions also describe sounds: "[door slams]", "♪".
fn is_speech(text: &str) -> bool {
    let text = text.trim();
    let bracketed = text.starts_with(['[', '(', '（']) && text.ends_with([']', ')', '）']);
    !bracketed && !text.starts_with('♪') && text.contains(char::is_alphanumeric)
}
