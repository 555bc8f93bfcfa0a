//! Suggesting an edit to an item, and accepting or declining one.

use clipwright_core::{
    id::{ChoiceId, ItemId, RawId, SuggestionId},
    item::Item,
    review::{Content, Seen, Suggestion, SuggestionState},
    text::excerpt,
};
use serde::{Deserialize, Serialize};

use super::{Difference, ReviewError, Reviewing, differences, sight::Sight};
use crate::{
    Project, Result,
    project::{Person, Snapshot, now_ms},
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct SuggestionView {
    pub id: SuggestionId,
    /// The id that people see.
    pub item: String,
    pub author: String,
    pub reason: String,
    pub state: SuggestionState,
    /// While it is open, what accepting it would do now.
    pub differences: Vec<Difference>,
    pub is_new: bool,
}

#[derive(Clone, Debug, Deserialize, specta::Type)]
pub struct NewSuggestion {
    pub item: ItemId,
    pub stem: String,
    /// Each with whether it is a key. One without text is to go.
    pub options: Vec<(ChoiceId, String, bool)>,
    pub reason: String,
}

fn news_of(id: SuggestionId, state: SuggestionState) -> RawId {
    RawId::derive(&[&id.0.0, &[state as u8]])
}

impl SuggestionView {
    pub(super) fn news(&self) -> RawId {
        news_of(self.id, self.state)
    }
}

impl Reviewing<'_> {
    pub(super) fn suggestions(&self, item: &Item, sight: Sight) -> Vec<SuggestionView> {
        let is_own = |one: &Suggestion| one.author == self.me.id;
        let view = |one: &Suggestion| {
            let is_open = one.state == SuggestionState::Open;
            let effect =
                is_open.then(|| differences(&Content::of(item), &Content::of(&one.applied_to(item))));
            let is_for_me = if is_open { !is_own(one) && self.is_by(item, self.me) } else { is_own(one) };
            SuggestionView {
                id: one.id,
                item: item.public_id(),
                author: one.author_name.clone(),
                reason: one.reason.clone(),
                state: one.state,
                differences: effect
                    .filter(|effect| !effect.is_empty())
                    .unwrap_or_else(|| differences(&one.before, &one.after)),
                is_new: is_for_me && self.is_unread(item, news_of(one.id, one.state)),
            }
        };
        let all = self.review.suggestions.of(item.id).iter();
        all.filter(|one| sight == Sight::All || sight == Sight::Own && is_own(one)).map(view).collect()
    }
}

impl Snapshot {
    /// Those that this person may see.
    pub fn open_suggestions(&self) -> Result<Vec<SuggestionView>> {
        let reviewing = self.reviewing()?;
        let items = self.items().iter().filter(|item| self.review().open_suggestions(item.id) > 0);
        let all = items.flat_map(|item| reviewing.suggestions(item, reviewing.sight(item)));
        Ok(all.filter(|one| one.state == SuggestionState::Open).collect())
    }

    /// The open one whose id begins so, if there is only one.
    pub fn suggestion_named(&self, name: &str) -> Result<SuggestionId> {
        let mut open = self.open_suggestions()?;
        open.retain(|one| one.id.0.to_string().starts_with(name));
        match &open[..] {
            [only] => Ok(only.id),
            _ => Err(ReviewError::NoSuggestion(name.into()).into()),
        }
    }
}

fn refuse_unfinished(item: &Item) -> Result<()> {
    item.gaps().first().map_or(Ok(()), |gap| Err(ReviewError::Unfinished(gap.advice()).into()))
}

impl Project {
    pub fn suggest(&self, NewSuggestion { item, stem, mut options, reason }: NewSuggestion) -> Result<()> {
        options.retain(|(_, text, _)| !text.trim().is_empty());
        options.sort();
        self.edit(&format!("Suggest an edit to “{}”", excerpt(&stem, 40)), |snapshot, edit| {
            let (item, Person { id: author, name }) = (snapshot.item(item)?, snapshot.author().clone());
            let before = Content::of(item);
            let after = Content { stem: stem.clone(), options, ..before.clone() };
            if before == after {
                return Err(ReviewError::EmptySuggestion.into());
            }
            refuse_unfinished(&item.edited_as(&before, &after))?;
            let suggestion = Suggestion {
                id: Suggestion::id_for(item.id, author, &before, &after),
                item: item.id,
                author,
                author_name: name,
                time_ms: now_ms(),
                before,
                after,
                reason: reason.trim().into(),
                state: SuggestionState::Open,
            };
            Ok(edit.put(&suggestion).map(drop)?)
        })
    }

    /// One undo step, with the edit to the item.
    pub fn decide_suggestion(&self, id: SuggestionId, accept: bool) -> Result<()> {
        self.edit(if accept { "Accept a suggestion" } else { "Decline a suggestion" }, |snapshot, edit| {
            if snapshot.review().packet_for_rating().is_some() {
                return Err(ReviewError::OnlyForRating.into());
            }
            let open = edit.read().get::<Suggestion>(id)?.filter(|one| one.state == SuggestionState::Open);
            let suggestion = open.ok_or_else(|| ReviewError::NoSuggestion(id.0.to_string()))?;
            let state = if accept { SuggestionState::Accepted } else { SuggestionState::Declined };
            if accept {
                let edited = suggestion.applied_to(snapshot.item(suggestion.item)?);
                refuse_unfinished(&edited)?;
                edit.put(&edited)?;
            }
            if suggestion.author == snapshot.author().id {
                edit.put(&Seen::new(suggestion.item, suggestion.author, news_of(id, state)))?;
            }
            Ok(edit.put(&Suggestion { state, ..suggestion }).map(drop)?)
        })
    }
}
