//! What goes into a packet. One for rating holds only what is listed here, so a new field stays home.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use clipwright_core::{
    id::{RawId, SourceId},
    item::Item,
    review::{RatingState, Status},
    source::Source,
    text::{count, fold},
};
use serde::{Deserialize, Serialize};

use crate::{
    Result,
    project::{Kind, Person, Record, Snapshot},
    review::{QueueScope, ReviewError, Reviewing},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum PacketPurpose {
    #[default]
    Rate,
    Edit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum PacketMedia {
    /// Each item's clip, as a model would get it.
    Evidence,
    /// The sources, whole.
    Full,
    None,
}

#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
pub struct PacketRequest {
    pub name: String,
    pub purpose: PacketPurpose,
    /// Absent for their own: to rate, those assigned to them, or else those in review; to edit, those that they
    /// wrote. If there are none, all.
    pub scope: Option<QueueScope>,
    pub category: Option<String>,
    /// Absent for the evidence to rate, and the sources to edit.
    pub media: Option<PacketMedia>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct PacketPreview {
    pub goes: Vec<String>,
    pub stays: Vec<String>,
}

const ITEM_FIELDS: &[&str] = &[
    "origin",
    "position",
    "stem",
    "options",
    "multi_select",
    "category",
    "source",
    "evidence",
    "covers",
    "decision",
    "keys_first",
];
const SOURCE_FIELDS: &[&str] = &["kind", "facts", "no_narrator"];
/// Enough to silence the narrator, where the clips are cut on the reviewer's computer.
const CUE_FIELDS: &[&str] = &["source", "span", "voice", "guessed_times"];

pub(super) struct Contents<'a> {
    pub person: Person,
    pub is_for_rating: bool,
    pub media: PacketMedia,
    pub items: Vec<&'a Item>,
    pub sources: BTreeMap<SourceId, &'a Source>,
    /// Of the kinds of which only some go.
    records: HashSet<RawId>,
    comments: usize,
}

fn ids<'a, R: Record + 'a>(records: impl IntoIterator<Item = &'a R>) -> impl Iterator<Item = RawId> {
    records.into_iter().map(|record| record.id().into())
}

impl Reviewing<'_> {
    fn items_to_pack(&self, request: &PacketRequest, person: &Person) -> Vec<&Item> {
        let is_wanted = |item: &&Item| {
            request.category.as_ref().is_none_or(|category| fold(category) == fold(&item.category))
        };
        let those = |test: &dyn Fn(&Item) -> bool| {
            Some(Vec::from_iter(self.snapshot.items().iter().filter(is_wanted).filter(|item| test(item))))
                .filter(|items| !items.is_empty())
        };
        let to_rate = |scope: QueueScope| those(&|item| !item.set_aside && scope.holds(self, item, person));
        let has_talk = |item: &Item| {
            self.review.threads(item.id).iter().any(|thread| thread.involves(person.id))
                || self.review.suggestions.of(item.id).iter().any(|one| one.author == person.id)
        };
        let own = match (request.purpose, request.scope) {
            (PacketPurpose::Rate, Some(scope)) => to_rate(scope),
            // Someone who has been in a round gets nothing that is not theirs, only the answers to what they said.
            (PacketPurpose::Rate, None)
                if self
                    .review
                    .rounds
                    .iter()
                    .flat_map(|round| &round.picks)
                    .any(|pick| pick.is_for(&person.name)) =>
            {
                those(&|item| {
                    QueueScope::Assigned.holds(self, item, person)
                        || has_talk(item) && !self.is_by(item, person)
                })
            }
            (PacketPurpose::Rate, None) => to_rate(QueueScope::InReview).or_else(|| to_rate(QueueScope::All)),
            (PacketPurpose::Edit, None) => {
                those(&|item| self.is_by(item, person)).or_else(|| those(&|_| true))
            }
            (PacketPurpose::Edit, Some(QueueScope::Assigned)) => {
                those(&|item| self.review.is_assigned(item, &person.name))
            }
            (PacketPurpose::Edit, Some(QueueScope::InReview)) => {
                those(&|item| item.status() == Status::InReview)
            }
            (PacketPurpose::Edit, Some(QueueScope::All)) => those(&|_| true),
        };
        let mut items = own.unwrap_or_default();
        if request.purpose == PacketPurpose::Rate {
            let categories: HashSet<_> = items.iter().map(|item| fold(&item.category)).collect();
            let chosen: HashSet<_> = items.iter().map(|item| item.id).collect();
            let is_example =
                |item: &&Item| self.review.is_example(item) && categories.contains(&fold(&item.category));
            items.extend(
                self.snapshot.items().iter().filter(|item| !chosen.contains(&item.id)).filter(is_example),
            );
        }
        items
    }
}

impl Snapshot {
    pub(crate) fn packet_purpose(&self) -> Option<PacketPurpose> {
        let packet = self.review().packet.as_ref()?;
        Some(if packet.for_editing { PacketPurpose::Edit } else { PacketPurpose::Rate })
    }

    pub(super) fn packet_contents(&self, request: &PacketRequest) -> Result<Contents<'_>> {
        let (person, review) = (self.person_named(&request.name)?, self.review());
        let chosen: Vec<_> =
            self.reviewing()?.items_to_pack(request, &person).iter().map(|item| item.id).collect();
        let items: Vec<&Item> = chosen.into_iter().filter_map(|id| self.find_item(id)).collect();
        if items.is_empty() {
            return Err(ReviewError::EmptyPacket(person.name).into());
        }
        let is_for_rating = request.purpose == PacketPurpose::Rate;
        let media =
            request.media.unwrap_or(if is_for_rating { PacketMedia::Evidence } else { PacketMedia::Full });
        let (mut records, mut comments) = (HashSet::from_iter(ids(items.iter().copied())), 0);
        for item in &items {
            let has_rated = review.own(item, person.id).is_some_and(|own| own.state == RatingState::Given);
            let is_blind = is_for_rating || review.is_assigned(item, &person.name);
            let sees = |author| !is_blind || author == person.id;
            records.extend(ids(review.ratings.of(item.id).iter().filter(|rating| sees(rating.rater))));
            records.extend(ids(review.suggestions.of(item.id).iter().filter(|one| sees(one.author))));
            records.extend(ids(review.seen.of(item.id).iter().filter(|seen| seen.person == person.id)));
            records.extend(ids(review.settlement(item).filter(|settlement| !is_blind || settlement.example)));
            for thread in
                review.threads(item.id).iter().filter(|one| !is_blind || has_rated || one.involves(person.id))
            {
                comments += 1 + thread.replies.len();
                records.extend(ids(thread.comments()));
            }
        }
        let sources: BTreeMap<_, _> =
            items.iter().filter_map(|item| self.source_of(item)).map(|source| (source.id, source)).collect();
        records.extend(sources.keys().map(|id| id.0));
        for &source in sources.keys().filter(|_| !is_for_rating || media == PacketMedia::None) {
            records.extend(ids(self.cues(source)));
            records.extend(ids(self.records.voice_findings.of(source)));
            records.extend(ids(self.records.voice_marks.of(source)));
            records.extend(ids(self.records.captions.of(source)).filter(|_| !is_for_rating));
        }
        Ok(Contents { person, is_for_rating, media, items, sources, records, comments })
    }

    pub fn packet_preview(&self, request: &PacketRequest) -> Result<PacketPreview> {
        let contents = self.packet_contents(request)?;
        let Contents { is_for_rating, media, items, sources, comments, .. } = &contents;
        let (item_count, sources) = (count(items.len(), "item"), count(sources.len(), "source"));
        let [mut goes, mut stays] = match is_for_rating {
            true => [
                vec![
                    format!("{item_count}; each key shows only after their blind answers"),
                    "The rubric, and their own earlier ratings".into(),
                ],
                ["Notes, narration, transcripts and reasons for vetting", "Other people's ratings"]
                    .map(String::from)
                    .into(),
            ],
            false => [
                vec![
                    format!("{item_count}, with keys, notes, ratings and suggestions"),
                    "Transcripts, the taxonomy and the rubric".into(),
                ],
                vec!["Reasons for vetting".into()],
            ],
        };
        goes.extend(
            (*comments > 0)
                .then(|| format!("{}, in the threads that they may read", count(*comments, "comment"))),
        );
        let clips = items.iter().filter(|item| item.source.is_some()).count();
        goes.extend(
            (clips > 0 && contents.has_clips())
                .then(|| format!("{}, without the narrator", count(clips, "clip"))),
        );
        match media {
            PacketMedia::Evidence => stays.push("The sources themselves".into()),
            PacketMedia::Full => goes.push(format!("{sources}, whole, with their names and any narrator")),
            PacketMedia::None => goes.push(format!("The names of {sources}, and when each narrator speaks")),
        }
        let silent = items.iter().filter(|item| *is_for_rating && self.withholds_sound(item)).count();
        stays.extend(
            (silent > 0).then(|| {
                format!("The sound of {}, until someone has said who speaks", count(silent, "item"))
            }),
        );
        stays.push("The history, and the paths of your files".into());
        Ok(PacketPreview { goes, stays })
    }
}

impl Contents<'_> {
    pub fn has_clips(&self) -> bool {
        self.media == PacketMedia::Evidence || self.is_for_rating && self.media == PacketMedia::Full
    }

    pub fn has_record(&self, kind: Kind, id: RawId) -> bool {
        match kind {
            Kind::Rubric | Kind::Round => true,
            Kind::Category
            | Kind::Subclass
            | Kind::Term
            | Kind::CheckSettings
            | Kind::ClipSettings
            | Kind::Rule => !self.is_for_rating,
            _ => self.records.contains(&id),
        }
    }

    pub fn has_field(&self, kind: Kind, id: RawId, field: &str) -> bool {
        let name = field.split('/').next().unwrap_or_default();
        let has_sources = self.media != PacketMedia::Evidence;
        match (kind, name) {
            (Kind::Source, "location" | "clean_track" | "vetting_reason") => false,
            (Kind::Source, "imported_path") => {
                let path = self.sources.get(&id.into()).and_then(|source| source.imported_path.as_ref());
                !self.is_for_rating && path.is_some_and(|path| Path::new(path).is_relative())
            }
            _ if !self.is_for_rating => true,
            (Kind::Source, _) => SOURCE_FIELDS.contains(&name) || name == "name" && has_sources,
            (Kind::Item, _) => ITEM_FIELDS.contains(&name) && !field.ends_with("/strategy"),
            (Kind::Cue, _) => CUE_FIELDS.contains(&name),
            _ => true,
        }
    }
}
