//! A reviewer's edit, which changes nothing until the author or the lead accepts it.

use serde::{Deserialize, Serialize};

use super::Content;
use crate::{
    id::{ItemId, PersonId, RawId, SuggestionId},
    item::{Choice, Item},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    pub id: SuggestionId,
    pub item: ItemId,
    pub author: PersonId,
    pub author_name: String,
    pub time_ms: i64,
    /// The item as its author saw it.
    pub before: Content,
    pub after: Content,
    pub reason: String,
    pub state: SuggestionState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum SuggestionState {
    #[default]
    Open,
    Accepted,
    Declined,
}

impl Suggestion {
    /// The same for the same edit, so that merging a packet again does not bring back what was declined.
    pub fn id_for(item: ItemId, author: PersonId, before: &Content, after: &Content) -> SuggestionId {
        let [before, after] = [before, after].map(Content::digest);
        RawId::derive(&[b"suggestion", &item.0.0, &author.0.0, before.as_bytes(), after.as_bytes()]).into()
    }

    pub fn applied_to(&self, item: &Item) -> Item {
        item.edited_as(&self.before, &self.after)
    }
}

impl Item {
    /// With the differences between two versions made to it. What they have in common stays as it is here.
    pub fn edited_as(&self, before: &Content, after: &Content) -> Self {
        fn take<T: Clone + PartialEq>(own: &mut T, before: &T, after: &T) {
            if before != after {
                *own = after.clone();
            }
        }
        let mut item = self.clone();
        take(&mut item.stem, &before.stem, &after.stem);
        take(&mut item.multi_select, &before.multi_select, &after.multi_select);
        take(&mut item.source, &before.source, &after.source);
        take(&mut item.evidence, &before.evidence, &after.evidence);
        take(&mut item.covers, &before.covers, &after.covers);

        let new_keys = Some(after.keys()).filter(|new| *new != before.keys());
        item.options
            .retain(|option| before.text_of(option.id).is_none() || after.text_of(option.id).is_some());
        for (id, text, _) in &after.options {
            let is_retyped = before.text_of(*id) != Some(text);
            match item.options.iter_mut().find(|option| option.id == *id) {
                Some(option) if is_retyped => option.text = text.clone(),
                None if is_retyped || new_keys.iter().flatten().any(|key| key == id) => {
                    item.options.push(Choice { id: *id, text: text.clone(), ..Choice::default() });
                }
                _ => {}
            }
        }
        if let Some(keys) = new_keys {
            item.options.iter_mut().for_each(|option| option.key = keys.contains(&option.id));
        }
        item
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn item(stem: &str, options: &[(u8, &str, bool)]) -> Item {
        let choice = |&(id, text, key): &(u8, &str, bool)| Choice {
            id: RawId([id; 16]).into(),
            text: text.into(),
            key,
            strategy: None,
        };
        Item { stem: stem.into(), options: options.iter().map(choice).collect(), ..Item::default() }
    }

    #[test]
    fn later_edits_to_other_parts_stay() {
        let seen = item("Why?", &[(1, "a", true), (2, "b", false), (3, "c", false)]);
        let wanted = item("Why?", &[(1, "a", false), (2, "B", true), (3, "c", false)]);
        let now = item("How?", &[(4, "d", true), (2, "b", false), (1, "A", false)]);
        assert_eq!(
            now.edited_as(&Content::of(&seen), &Content::of(&wanted)),
            item("How?", &[(4, "d", false), (2, "B", true), (1, "A", false)])
        );
    }

    fn any_item() -> impl Strategy<Value = Item> {
        ("[ab]", prop::collection::btree_map(0..5u8, ("[xy]", any::<bool>()), 0..5)).prop_map(
            |(stem, options)| {
                item(&stem, &Vec::from_iter(options.iter().map(|(id, (text, key))| (*id, &text[..], *key))))
            },
        )
    }

    proptest! {
        #![proptest_config(clipwright_testing::seeded(300))]

        #[test]
        fn an_untouched_item_becomes_what_was_suggested(before in any_item(), after in any_item()) {
            let edited = before.edited_as(&Content::of(&before), &Content::of(&after));
            prop_assert_eq!(Content::of(&edited), Content::of(&after));
        }
    }
}
