//! How far each person has come, for the lead.

use std::collections::{BTreeMap, BTreeSet};

use clipwright_core::{review::Status, text::fold};
use serde::Serialize;

use crate::{Result, project::Snapshot};

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct PersonProgress {
    pub name: String,
    /// Or imported.
    pub written: usize,
    pub accepted: usize,
    pub came_back: usize,
    pub assigned: usize,
    /// Assigned, and not rated as the item now stands.
    pub waiting: usize,
    pub rated: usize,
    pub stale: usize,
}

impl Snapshot {
    /// By name. Someone who has been assigned items is listed before any work of theirs has arrived.
    pub fn people(&self) -> Result<Vec<PersonProgress>> {
        let (reviewing, review) = (self.reviewing()?, self.review());
        let shown = review.rater_names();
        let mut people = BTreeMap::<String, PersonProgress>::new();
        fn row<'a>(people: &'a mut BTreeMap<String, PersonProgress>, name: &str) -> &'a mut PersonProgress {
            people
                .entry(fold(name))
                .or_insert_with(|| PersonProgress { name: name.into(), ..PersonProgress::default() })
        }

        for item in self.items() {
            for author in reviewing.authors_of(item) {
                let person = row(&mut people, &author.name);
                person.written += 1;
                person.accepted += usize::from(item.status() == Status::Accepted);
                person.came_back += usize::from(reviewing.came_back(item));
            }
            let given = review.given(item);
            for rater in review.ratings.of(item.id).iter().map(|rating| rating.rater).collect::<BTreeSet<_>>()
            {
                let (person, is_given) =
                    (row(&mut people, &shown[&rater]), given.iter().any(|rating| rating.rater == rater));
                person.rated += usize::from(is_given);
                person.stale += usize::from(!is_given && review.stale(item, rater).is_some());
            }
            for name in review.pick(item.id).into_iter().flat_map(|(_, pick)| &pick.raters) {
                row(&mut people, name).assigned += usize::from(item.is_askable());
            }
            for name in review.waits_for(item) {
                row(&mut people, name).waiting += 1;
            }
        }
        Ok(people.into_values().collect())
    }
}
