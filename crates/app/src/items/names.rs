//! Finding items by the ids that people see.

use std::collections::HashMap;

use clipwright_core::{id::ItemId, item::Item, text::excerpt};

use crate::{AppError, Result, project::Snapshot};

impl Snapshot {
    /// The item that people know by this id, or as `collection/id` where several collections have it. The id
    /// that the project gave it always serves.
    pub fn item_named(&self, name: &str) -> Result<ItemId> {
        Ok(self.items_named(&[name.to_owned()])?[0])
    }

    /// As [`Self::item_named`], for each; every item once.
    pub fn items_named(&self, names: &[String]) -> Result<Vec<ItemId>> {
        let mut found: HashMap<&str, Vec<&Item>> = names.iter().map(|name| (name.as_str(), vec![])).collect();
        for item in self.items() {
            let id = item.public_id();
            let prefixed = item.collection().map(|collection| format!("{collection}/{id}"));
            for name in
                prefixed.into_iter().chain(item.imported_id().map(|_| item.id.to_string())).chain([id])
            {
                found.get_mut(name.as_str()).into_iter().for_each(|items| items.push(item));
            }
        }
        let one = |name: &String| match found.remove(name.as_str())?[..] {
            [item] => Some(Ok(item.id)),
            [] => Some(Err(AppError::NoSuch { what: "item", name: name.clone() })),
            ref items if items.iter().all(|item| item.collection() == items[0].collection()) => {
                let choices = items.iter().map(|item| format!("{} (“{}”)", item.id, excerpt(&item.stem, 40)));
                Some(Err(AppError::Namesakes {
                    id: name.clone(),
                    choices: Vec::from_iter(choices).join(" or "),
                }))
            }
            _ => Some(Err(AppError::SeveralItems(name.clone()))),
        };
        names.iter().filter_map(one).collect()
    }
}
