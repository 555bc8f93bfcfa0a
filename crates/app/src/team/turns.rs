//! Who is at the computer. Two people who take turns there are two raters.

use std::collections::BTreeSet;

use clipwright_core::{id::RawId, review::Packet, text::fold};

use crate::{
    AppError, Project, Result,
    project::{Person, Snapshot},
};

impl Snapshot {
    pub(crate) fn is_author_known(&self) -> bool {
        let review = self.review();
        review.packet.is_some()
            || self.profile().is_named()
            || review.ratings.all().any(|rating| rating.rater == self.author().id)
    }

    /// The one who has worked here under this name. Namesakes cannot be told apart, and neither may get the
    /// other's ratings, so they and newcomers get an id that follows from the name.
    pub(super) fn person_named(&self, name: &str) -> Result<Person> {
        let (name, folded) = (name.trim(), fold(name));
        if name.is_empty() {
            return Err(AppError::EmptyName);
        }
        let (reviewing, by_name) = (self.reviewing()?, RawId::derive(&[b"person", folded.as_bytes()]).into());
        let raters = self.review().ratings.all().map(|rating| (rating.rater, &rating.rater_name));
        let authors = reviewing.authors.values().flatten().map(|author| (author.id, &author.name));
        let known: BTreeSet<_> = raters.chain(authors).collect();
        let known: BTreeSet<_> =
            known.into_iter().filter(|(_, own)| fold(own) == folded).map(|(id, _)| id).collect();
        let only = known.first().copied().filter(|_| known.len() == 1);
        Ok(Person { id: only.unwrap_or(by_name), name: name.into() })
    }
}

impl Project {
    /// The same person can still undo their work. A packet remembers whose turn it is, and leaves the computer's
    /// own name alone.
    pub fn set_own_name(&self, name: &str, is_same_person: bool) -> Result<()> {
        let snapshot = self.snapshot()?;
        let Some(packet) = &snapshot.review().packet else {
            return self.act_as(self.profile().set_name(name, is_same_person)?);
        };
        let named = snapshot.person_named(name)?;
        let Person { id: person, name } =
            if is_same_person { Person { id: packet.person, ..named } } else { named };
        self.act_as(Person { id: person, name: name.clone() })?;
        let practised = if person == packet.person { packet.practised.clone() } else { Default::default() };
        self.edit("Take a turn", |_, edit| {
            edit.outside_undo();
            Ok(edit.put(&Packet { person, name, practised, ..Packet::clone(packet) }).map(drop)?)
        })
    }
}
