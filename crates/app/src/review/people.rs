//! How far each person has come, for the lead.

use std::collections::{BTreeMap, BTreeSet};

use clipwright_core::{id::PersonId, item::Item, review::Status, text::fold};
use serde::Serialize;

use super::index::distinct_names;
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
        let makers = self.read_file(|file| Ok(file.makers::<Item>()?))?;
        let review = self.review();
        let mut names: BTreeMap<PersonId, String> =
            makers.iter().map(|(_, maker)| (maker.id, maker.name.clone())).collect();
        names.extend(review.ratings.all().map(|rating| (rating.rater, rating.rater_name.clone())));
        let shown = distinct_names(names);
        let mut people = BTreeMap::<String, PersonProgress>::new();
        fn row<'a>(people: &'a mut BTreeMap<String, PersonProgress>, name: &str) -> &'a mut PersonProgress {
            people
                .entry(fold(name))
                .or_insert_with(|| PersonProgress { name: name.into(), ..PersonProgress::default() })
        }

        for (item, maker) in makers.iter().filter_map(|(id, maker)| Some((self.find_item(*id)?, maker.id))) {
            let person = row(&mut people, &shown[&maker]);
            person.written += 1;
            person.accepted += usize::from(item.status() == Status::Accepted);
            person.came_back += usize::from(review.came_back(item, maker));
        }
        for item in self.items() {
            let given = review.given(item);
            for rater in review.ratings.of(item.id).iter().map(|rating| rating.rater).collect::<BTreeSet<_>>()
            {
                let (person, is_given) =
                    (row(&mut people, &shown[&rater]), given.iter().any(|rating| rating.rater == rater));
                person.rated += usize::from(is_given);
                person.stale += usize::from(!is_given && review.stale(item, rater).is_some());
            }
            for name in review
                .pick(item.id)
                .filter(|_| item.is_askable())
                .into_iter()
                .flat_map(|(_, pick)| &pick.raters)
            {
                let person = row(&mut people, name);
                person.assigned += 1;
                person.waiting +=
                    usize::from(given.iter().all(|rating| fold(&rating.rater_name) != fold(name)));
            }
        }
        Ok(people.into_values().collect())
    }
}
