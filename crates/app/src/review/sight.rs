//! Review as the person at the computer meets it: what is theirs, and how much of an item they may see.

use std::sync::Arc;

use clipwright_core::{item::Item, review::RatingState, text::fold};

use super::{ReviewIndex, index::Authors};
use crate::{
    Result,
    project::{Person, Snapshot},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// They have blind answers to give.
    Nothing,
    /// The key and their own threads, until they have finished their rating.
    Own,
    All,
}

pub struct Reviewing<'a> {
    pub snapshot: &'a Snapshot,
    pub review: &'a ReviewIndex,
    pub me: &'a Person,
    pub authors: Arc<Authors>,
}

impl Snapshot {
    pub(crate) fn reviewing(&self) -> Result<Reviewing<'_>> {
        let review = self.review();
        let authors = match review.authors.get() {
            Some(known) => known,
            None => {
                let mut authors = Authors::new();
                for (item, maker) in self.read_file(|file| Ok(file.makers::<Item>()?))? {
                    authors.entry(item).or_default().push(maker);
                }
                review.authors.get_or_init(|| Arc::new(authors))
            }
        };
        Ok(Reviewing { snapshot: self, review, me: self.author(), authors: authors.clone() })
    }

    /// A test of whether an item's key may be shown to this person.
    pub fn shows_key(&self) -> Result<impl Fn(&Item) -> bool> {
        let reviewing = self.reviewing()?;
        Ok(move |item: &Item| reviewing.sight(item) > Sight::Nothing)
    }
}

impl Reviewing<'_> {
    pub fn authors_of(&self, item: &Item) -> &[Person] {
        self.authors.get(&item.id).map_or(&[], Vec::as_slice)
    }

    /// Whether they wrote or imported it. By name too, since rounds know people only so.
    pub fn is_by(&self, item: &Item, person: &Person) -> bool {
        self.authors_of(item).iter().any(|author| author.id == person.id)
            || self.is_by_name(item, &person.name)
    }

    pub fn is_by_name(&self, item: &Item, name: &str) -> bool {
        self.authors_of(item).iter().any(|author| fold(&author.name) == fold(name))
    }

    /// Whoever only imported an item need not know its key.
    pub fn is_written_by(&self, item: &Item, person: &Person) -> bool {
        item.origin.is_none() && self.is_by(item, person)
    }

    pub fn sight(&self, item: &Item) -> Sight {
        let is_to_rate = match self.review.own(item, self.me.id) {
            Some(own) => own.state != RatingState::Given,
            None => {
                self.review.packet_for_rating().is_some()
                    || self.review.is_assigned(item, &self.me.name) && !self.is_written_by(item, self.me)
            }
        };
        match is_to_rate {
            true if self.draft(item).stage().is_some() => Sight::Nothing,
            true => Sight::Own,
            false => Sight::All,
        }
    }
}
