//! Items reduced to the numbers that the guessers need.

use std::collections::{BTreeMap, HashMap};

use super::wording;
use crate::{
    id::ItemId,
    item::Item,
    taxonomy::{spelling, yes_no_key},
    text::fold,
};

pub struct Sample<'a> {
    pub categories: Vec<Category<'a>>,
    /// Texts and positions are numbered below this, each category's apart from the others'.
    pub features: usize,
}

pub struct Category<'a> {
    pub name: &'a str,
    pub rows: Vec<Row>,
    /// Each distinct option text as first spelled, numbered from `first_text`.
    pub texts: Vec<&'a str>,
    pub first_text: usize,
    /// The yes/no items whose answer is yes.
    pub affirmed: Vec<&'a Item>,
}

pub struct Row {
    pub id: ItemId,
    pub chance: f64,
    pub options: Vec<Offer>,
    /// The hits of the guessers that learn nothing: longest, stem overlap, odd one out.
    pub by_wording: [f64; 3],
}

pub struct Offer {
    pub text: usize,
    /// "B of four" and "B of two" are different positions.
    pub position: usize,
    pub key: bool,
}

impl<'a> Sample<'a> {
    pub fn of(items: &[&'a Item]) -> Self {
        let mut groups: BTreeMap<String, Vec<&Item>> = BTreeMap::new();
        for &item in items.iter().filter(|item| item.is_askable()) {
            groups.entry(fold(&item.category)).or_default().push(item);
        }
        let mut features = 0;
        let categories = groups.into_values().map(|items| Category::of(&items, &mut features)).collect();
        Self { categories, features }
    }
}

impl<'a> Category<'a> {
    fn of(items: &[&'a Item], features: &mut usize) -> Self {
        let first_text = *features;
        let (mut texts, mut numbers) = (Vec::new(), HashMap::new());
        let mut number = |text: &'a str| {
            *numbers.entry(spelling(text)).or_insert_with(|| {
                texts.push(text);
                first_text + texts.len() - 1
            })
        };
        let numbered: Vec<Vec<_>> = items
            .iter()
            .map(|item| item.options.iter().map(|option| number(&option.text)).collect())
            .collect();
        *features += texts.len();

        let mut first_positions = HashMap::new();
        let rows = items.iter().zip(numbered).map(|(item, numbers)| {
            let size = item.options.len();
            let first =
                *first_positions.entry(size).or_insert_with(|| std::mem::replace(features, *features + size));
            let offers = item.options.iter().zip(numbers).zip(first..);
            Row {
                id: item.id,
                chance: item.keys().count() as f64 / size as f64,
                options: offers
                    .map(|((option, text), position)| Offer { text, position, key: option.key })
                    .collect(),
                by_wording: wording::hits(item),
            }
        });
        let affirmed = items.iter().copied().filter(|item| yes_no_key(item) == Some(true)).collect();
        Self { name: items[0].category.trim(), rows: rows.collect(), texts, first_text, affirmed }
    }
}
