//! File names for items. An imported id can be any text, so it never spells a path.

use std::collections::HashMap;

use clipwright_core::{id::ItemId, item::Item, paths::is_portable};

const LONGEST: usize = 80;

/// An item's own id where that is a safe name on any system and no other item's; otherwise what is safe of it,
/// and then the id that the project gave it.
pub fn file_names<'a>(items: impl IntoIterator<Item = &'a Item> + Copy) -> HashMap<ItemId, String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for item in items {
        *uses.entry(item.public_id().to_lowercase()).or_default() += 1;
    }
    let name = |item: &Item| {
        let id = item.public_id();
        let safe = safe_part(&id);
        match safe == id && is_portable(&id) && uses[&id.to_lowercase()] == 1 {
            true => id,
            false => format!("{safe}~{}", item.id),
        }
    };
    items.into_iter().map(|item| (item.id, name(item))).collect()
}

pub(crate) fn safe_part(id: &str) -> String {
    let safe = id.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
    safe[..safe.floor_char_boundary(LONGEST)].to_owned()
}

#[cfg(test)]
mod tests {
    use clipwright_core::item::Origin;

    use super::*;

    #[test]
    fn names_are_safe_and_differ_on_any_file_system() {
        let long = "影".repeat(200);
        let ids = ["q-7_b", "镜头1", "../up", "Twin", "twin", "COM1", "", &long];
        let items = ids.map(|id| Item {
            id: ItemId::random(),
            origin: Some(Origin { collection: "c".into(), id: Some(id.into()) }),
            ..Item::default()
        });
        let names = file_names(&items);
        let shown = items.each_ref().map(|item| names[&item.id].replace(&item.id.to_string(), "ID"));
        assert_eq!(shown[..7], ["q-7_b", "镜头1", "___up~ID", "Twin~ID", "twin~ID", "COM1~ID", "~ID"]);
        assert_eq!(shown[7], format!("{}~ID", "影".repeat(26)));
    }
}
