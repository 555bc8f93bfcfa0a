//! What each person did in the files that are being merged, with the text before and after.

use std::collections::BTreeMap;

use clipwright_core::{
    cue::Cue,
    id::ItemId,
    item::Item,
    review::{Comment, Content, Rating, RatingState, Suggestion, SuggestionState},
    shot_labels::ShotLabel,
    source::Source,
    taxonomy::{Subclass, Term},
    text::excerpt,
};
use serde::Serialize;

use crate::{
    Result,
    evidence::seconds,
    project::{Arrival, Kind, Merged, Reader},
    review::{Difference, differences},
};

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct PersonWork {
    pub name: String,
    /// Finished ones. Their scores are not listed, since whoever merges may have the same items to rate.
    pub ratings: usize,
    pub lines: Vec<WorkLine>,
    /// How many lines [`Self::shorten`] has left out.
    pub more: usize,
}

impl PersonWork {
    pub fn shorten(&mut self, most: usize) {
        self.more = self.lines.len().saturating_sub(most);
        self.lines.truncate(most);
    }
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct WorkLine {
    pub kind: WorkKind,
    /// The id that people see; empty for a cue or a label.
    pub item: String,
    pub stem: String,
    pub about: &'static str,
    pub before: String,
    pub after: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum WorkKind {
    /// It changes nothing until it is accepted.
    Suggestion,
    Decision,
    Edit,
    Comment,
}

fn differing<R>(
    arrival: &Arrival<R>,
    about: &'static str,
    describe: impl Fn(&R) -> String,
) -> Option<Difference> {
    let [before, after] =
        [&arrival.before, &arrival.after].map(|side| side.as_ref().map(&describe).unwrap_or_default());
    (before != after).then_some(Difference { about, before, after })
}

fn item_edits(arrival: &Arrival<Item>) -> Vec<(WorkKind, Difference)> {
    let (Some(before), Some(after)) = (&arrival.before, &arrival.after) else {
        let about = if arrival.after.is_some() { "New item" } else { "Deleted item" };
        return Vec::from_iter(
            differing(arrival, about, |item| item.stem.clone()).map(|one| (WorkKind::Edit, one)),
        );
    };
    let waivers = |item: &Item| {
        Vec::from_iter(item.waivers.iter().map(|one| format!("{}: {}", one.rule, one.reason))).join("; ")
    };
    let decisions = [
        differing(arrival, "Status", |item| item.decision.status.title().into()),
        differing(arrival, "Waivers", waivers),
        differing(arrival, "Set aside", |item| if item.set_aside { "Yes" } else { "No" }.into()),
    ];
    let details = [
        differing(arrival, "Category", |item| item.category.clone()),
        differing(arrival, "Sub-domain", |item| item.sub_domain.clone()),
        differing(arrival, "Tags", |item| item.tags.join(", ")),
        differing(arrival, "Notes", |item| item.notes.clone()),
        differing(arrival, "Narration", |item| item.narration.clone()),
    ];
    let edits = differences(&Content::of(before), &Content::of(after))
        .into_iter()
        .chain(details.into_iter().flatten());
    let mut lines: Vec<_> = edits.map(|one| (WorkKind::Edit, one)).collect();
    lines.extend(decisions.into_iter().flatten().map(|one| (WorkKind::Decision, one)));
    if lines.is_empty() && before != after {
        lines.push((
            WorkKind::Edit,
            Difference { about: "Other details", before: String::new(), after: String::new() },
        ));
    }
    lines
}

/// Absent where only its span has changed.
fn label_line(reader: Reader<'_>, arrival: &Arrival<ShotLabel>) -> Result<Option<WorkLine>> {
    let Some(label) = arrival.after.as_ref().or(arrival.before.as_ref()) else { return Ok(None) };
    let mut terms = Vec::new();
    for side in arrival.before.iter().chain(&arrival.after) {
        for &id in side.answer.term_ids() {
            terms.extend(reader.get::<Term>(id)?);
        }
    }
    let in_words = |label: &ShotLabel| label.answer.named_by(|id| terms.iter().find(|term| term.id == id));
    let media = reader.get::<Source>(label.source)?.map(|source| source.name).unwrap_or_default();
    let subclass = reader.get::<Subclass>(label.subclass)?.map(|subclass| subclass.name).unwrap_or_default();
    let stem = format!("{media} at {}: {subclass}", seconds(label.span.start_ns));
    Ok(differing(arrival, "Label", in_words).map(|Difference { about, before, after }| WorkLine {
        kind: WorkKind::Edit,
        item: String::new(),
        stem,
        about,
        before,
        after,
    }))
}

#[derive(Default)]
struct Listing(BTreeMap<String, PersonWork>);

impl Listing {
    fn of(&mut self, name: &str) -> &mut PersonWork {
        self.0.entry(name.into()).or_insert_with(|| PersonWork { name: name.into(), ..PersonWork::default() })
    }

    fn add(
        &mut self,
        name: &str,
        item: Option<&Item>,
        lines: impl IntoIterator<Item = (WorkKind, Difference)>,
    ) {
        let (id, stem) = item.map(|item| (item.public_id(), excerpt(&item.stem, 80))).unwrap_or_default();
        for (kind, Difference { about, before, after }) in lines {
            self.of(name).lines.push(WorkLine {
                kind,
                item: id.clone(),
                stem: stem.clone(),
                about,
                before,
                after,
            });
        }
    }
}

/// `reader` shows the outcome of the merge.
pub fn work(reader: Reader<'_>, merged: &Merged) -> Result<Vec<PersonWork>> {
    let mut listing = Listing::default();
    let item_of = |id: ItemId| reader.get::<Item>(id);
    for &(kind, id) in &merged.touched {
        match kind {
            Kind::Item => {
                for arrival in reader.arrivals::<Item>(merged, id)? {
                    listing.add(
                        &arrival.person,
                        arrival.before.as_ref().or(arrival.after.as_ref()),
                        item_edits(&arrival),
                    );
                }
            }
            Kind::Cue => {
                for arrival in reader.arrivals::<Cue>(merged, id)? {
                    let edit = differing(&arrival, "Transcript", |cue| cue.text.clone());
                    listing.add(&arrival.person, None, edit.map(|one| (WorkKind::Edit, one)));
                }
            }
            Kind::ShotLabel => {
                for arrival in reader.arrivals::<ShotLabel>(merged, id)? {
                    let line = label_line(reader, &arrival)?;
                    listing.of(&arrival.person).lines.extend(line);
                }
            }
            Kind::Rating => {
                let is_given =
                    |side: &Option<Rating>| side.as_ref().is_some_and(|one| one.state == RatingState::Given);
                for Arrival { person, before, after } in reader.arrivals(merged, id)? {
                    listing.of(&person).ratings += usize::from(is_given(&after) && !is_given(&before));
                }
            }
            Kind::Comment => {
                for arrival in reader.arrivals::<Comment>(merged, id)? {
                    let Some(comment) = &arrival.after else { continue };
                    let about = match (&arrival.before, comment.reply_to) {
                        (None, None) => "Comment",
                        (None, Some(_)) => "Reply",
                        (Some(before), _) if before.resolved == comment.resolved => continue,
                        (Some(_), _) if comment.resolved => "Resolved",
                        (Some(_), _) => "Reopened",
                    };
                    let said = Difference { about, before: String::new(), after: comment.text.clone() };
                    listing.add(
                        &arrival.person,
                        item_of(comment.item)?.as_ref(),
                        [(WorkKind::Comment, said)],
                    );
                }
            }
            Kind::Suggestion => {
                let Some(suggestion) = reader.get::<Suggestion>(id.into())? else { continue };
                let (item, arrivals) =
                    (item_of(suggestion.item)?, reader.arrivals::<Suggestion>(merged, id)?);
                // One that the merge itself made of an edit has not arrived from anyone.
                if arrivals.is_empty() || arrivals.iter().any(|arrival| arrival.before.is_none()) {
                    let edits = differences(&suggestion.before, &suggestion.after).into_iter();
                    listing.add(
                        &suggestion.author_name,
                        item.as_ref(),
                        edits.map(|one| (WorkKind::Suggestion, one)),
                    );
                }
                for arrival in arrivals.iter().filter(|arrival| arrival.before.is_some()) {
                    let state = |one: &Suggestion| match one.state {
                        SuggestionState::Open => "Open".into(),
                        SuggestionState::Accepted => "Accepted".into(),
                        SuggestionState::Declined => "Declined".into(),
                    };
                    let decision =
                        differing(arrival, "Suggestion", state).map(|one| (WorkKind::Decision, one));
                    listing.add(&arrival.person, item.as_ref(), decision);
                }
            }
            _ => {}
        }
    }
    let mut people: Vec<_> =
        listing.0.into_values().filter(|one| one.ratings > 0 || !one.lines.is_empty()).collect();
    people
        .iter_mut()
        .for_each(|person| person.lines.sort_by_cached_key(|line| (line.kind, line.item.clone())));
    Ok(people)
}
