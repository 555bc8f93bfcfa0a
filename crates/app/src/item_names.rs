//! Finding items by the ids that people see.

use std::collections::HashMap;

use clipwright_core::id::ItemId;

use crate::{AppError, Project, Result};

impl Project {
    /// The item that people know by this id, or as `collection/id` where several collections have it.
    pub fn item_named(&mut self, name: &str) -> Result<ItemId> {
        Ok(self.items_named(&[name.to_owned()])?[0])
    }

    /// As [`Self::item_named`], for each; every item once.
    pub fn items_named(&mut self, names: &[String]) -> Result<Vec<ItemId>> {
        let mut found: HashMap<&str, Vec<ItemId>> =
            names.iter().map(|name| (name.as_str(), vec![])).collect();
        for item in self.catalog()?.items() {
            let id = item.public_id();
            for name in
                item.collection().map(|collection| format!("{collection}/{id}")).into_iter().chain([id])
            {
                found.get_mut(name.as_str()).into_iter().for_each(|items| items.push(item.id));
            }
        }
        let one = |name: &String| match found.remove(name.as_str())?[..] {
            [item] => Some(Ok(item)),
            [] => Some(Err(AppError::NoSuch { what: "item", name: name.clone() })),
            _ => Some(Err(AppError::SeveralItems(name.clone()))),
        };
        names.iter().filter_map(one).collect()
    }
}
