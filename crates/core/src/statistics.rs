//! What a benchmark is made of, as bars to plot. The bars that count an item are also the filters that find it.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
};

use serde::{Deserialize, Serialize};

use crate::{authoring::ITEMS_A_SOURCE, id::SourceId, item::Item, text::fold, words};

/// A chart of names shows the commonest.
const MOST_BARS: usize = 20;
const NONE: &str = "None";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Category,
    SubDomain,
    ItemsOfSource,
    Selection,
    OptionCount,
    KeyPosition,
    Strategy,
    StemLength,
    KeyLength,
    DistractorLength,
    Tag,
    Word,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct Chart {
    pub measure: Measure,
    pub title: &'static str,
    pub aim: Option<String>,
    pub bars: Vec<Bar>,
    /// How many rarer bars are left out.
    pub more: usize,
}

/// Every bar counts items, each at most once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct Bar {
    pub label: String,
    pub items: usize,
}

/// What an item's bars depend on besides the item.
pub struct Census {
    items_of_source: HashMap<SourceId, usize>,
}

/// A bar's label, and its place where bars have a natural order.
type Place = (usize, String);

impl Census {
    /// Of the whole project, whichever items are then charted.
    pub fn of<'a>(items: impl IntoIterator<Item = &'a Item>) -> Self {
        let mut items_of_source = HashMap::new();
        for source in items.into_iter().filter_map(|item| item.source) {
            *items_of_source.entry(source).or_default() += 1;
        }
        Self { items_of_source }
    }

    /// Charts that say nothing, such as tags where no item has one, are left out.
    pub fn charts(&self, items: &[&Item]) -> Vec<Chart> {
        let charts = Measure::ALL.into_iter().map(|(measure, title)| self.chart(measure, title, items));
        charts.filter(|chart| chart.bars.iter().any(|bar| bar.label != NONE)).collect()
    }

    pub fn is_in_bar(&self, item: &Item, measure: Measure, label: &str) -> bool {
        self.places(measure, item).iter().any(|(_, own)| own == label)
    }

    fn chart(&self, measure: Measure, title: &'static str, items: &[&Item]) -> Chart {
        let mut tally: HashMap<Place, usize> = HashMap::new();
        for place in items.iter().flat_map(|item| self.places(measure, item)) {
            *tally.entry(place).or_default() += 1;
        }
        let mut bars: Vec<_> =
            tally.into_iter().map(|((order, label), items)| (order, Reverse(items), label)).collect();
        bars.sort();
        let more = bars.len().saturating_sub(MOST_BARS);
        let bars =
            bars.into_iter().take(MOST_BARS).map(|(_, Reverse(items), label)| Bar { label, items }).collect();
        Chart { measure, title, aim: measure.aim(), bars, more }
    }

    fn places(&self, measure: Measure, item: &Item) -> BTreeSet<Place> {
        let named = |name: &str| {
            Some((0, fold(name))).filter(|(_, name)| !name.is_empty()).unwrap_or((1, NONE.into()))
        };
        let written = || item.options.iter().filter(|option| !option.text.trim().is_empty());
        match measure {
            Measure::Category => [named(&item.category)].into(),
            Measure::SubDomain => [named(&item.sub_domain)].into(),
            Measure::ItemsOfSource => {
                let siblings = item.source.and_then(|source| self.items_of_source.get(&source));
                siblings
                    .map(|&items| band(items, &[1, 2, *ITEMS_A_SOURCE.start(), ITEMS_A_SOURCE.end() + 1, 11]))
                    .into_iter()
                    .collect()
            }
            Measure::Selection => {
                [if item.multi_select { (1, "Several answers".into()) } else { (0, "One answer".into()) }]
                    .into()
            }
            Measure::OptionCount => [(item.options.len(), item.options.len().to_string())].into(),
            Measure::KeyPosition => {
                item.key_letters().into_iter().map(|letter| (letter as usize, letter.into())).collect()
            }
            Measure::Strategy => {
                let strategies =
                    item.options.iter().filter(|option| !option.key).filter_map(|option| option.strategy);
                strategies.map(|strategy| (strategy as usize, strategy.title().into())).collect()
            }
            Measure::StemLength => [length(&item.stem)].into(),
            Measure::KeyLength => {
                written().filter(|option| option.key).map(|option| length(&option.text)).collect()
            }
            Measure::DistractorLength => {
                written().filter(|option| !option.key).map(|option| length(&option.text)).collect()
            }
            Measure::Tag => item.tags.iter().map(|tag| named(tag)).collect(),
            Measure::Word => {
                let texts = written().map(|option| &option.text).chain([&item.stem]);
                texts.flat_map(|text| words::content(text)).map(|word| (0, word.text)).collect()
            }
        }
    }
}

impl Measure {
    const ALL: [(Self, &'static str); 12] = [
        (Self::Category, "Category"),
        (Self::SubDomain, "Sub-domain"),
        (Self::ItemsOfSource, "Items on the same source"),
        (Self::Selection, "Right answers"),
        (Self::OptionCount, "Number of options"),
        (Self::KeyPosition, "Position of the key"),
        (Self::Strategy, "Distractor strategy"),
        (Self::StemLength, "Words in the question"),
        (Self::KeyLength, "Words in a key"),
        (Self::DistractorLength, "Words in a distractor"),
        (Self::Tag, "Tag"),
        (Self::Word, "Most used words"),
    ];

    fn aim(self) -> Option<String> {
        match self {
            Self::ItemsOfSource => {
                Some(format!("MuseBench aims at {} to {}", ITEMS_A_SOURCE.start(), ITEMS_A_SOURCE.end()))
            }
            Self::Selection => Some("MuseBench aims at 30% with several".into()),
            _ => None,
        }
    }
}

fn length(text: &str) -> Place {
    band(words::split(text).len(), &[0, 1, 3, 6, 11, 21, 41])
}

/// "3–5" or "41+", from the rising starts of the bands.
fn band(number: usize, starts: &[usize]) -> Place {
    let at = starts.partition_point(|&start| start <= number).saturating_sub(1);
    let label = match (starts[at], starts.get(at + 1)) {
        (start, None) => format!("{start}+"),
        (start, Some(&next)) if next == start + 1 => start.to_string(),
        (start, Some(next)) => format!("{start}–{}", next - 1),
    };
    (at, label)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bar_counts_exactly_the_items_that_it_filters() {
        let item = |category: &str, stem: &str, keys: [bool; 3]| {
            let source = Some(SourceId::default());
            let mut item = Item { category: category.into(), stem: stem.into(), source, ..Item::default() };
            item.set_options(
                ["Warm light", "Cold light", "No light at all"].map(String::from).into_iter().zip(keys),
            );
            Item { multi_select: item.keys().count() > 1, ..item }
        };
        let items = [
            item("Light", "Why is the light so low?", [true, false, false]),
            item("light ", "Why?", [true, false, true]),
            item("", "Which colours return?", [false, true, false]),
        ];
        let census = Census::of(&items);
        let charts = census.charts(&items.iter().collect::<Vec<_>>());
        let bars = |measure| -> Vec<_> {
            let charts = charts.iter().filter(|chart| chart.measure == measure);
            charts.flat_map(|chart| &chart.bars).map(|bar| (bar.label.as_str(), bar.items)).collect()
        };
        assert_eq!(bars(Measure::Category), [("light", 2), ("None", 1)]);
        assert_eq!(bars(Measure::KeyPosition), [("A", 2), ("B", 1), ("C", 1)]);
        assert_eq!(bars(Measure::ItemsOfSource), [("3–5", 3)]);
        assert_eq!(bars(Measure::StemLength), [("1–2", 1), ("3–5", 1), ("6–10", 1)]);
        assert_eq!(bars(Measure::SubDomain), []);
        for (measure, bar) in
            charts.iter().flat_map(|chart| chart.bars.iter().map(|bar| (chart.measure, bar)))
        {
            assert_eq!(
                items.iter().filter(|item| census.is_in_bar(item, measure, &bar.label)).count(),
                bar.items
            );
        }
    }
}
