//! The questions that a run is held against: a release's, or the items as they stand.

use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
};

use super::{
    Facet, Letters, Row,
    groups::{Groups, groups_by_item},
};
use crate::{asked::Asked, id::ItemId, item::Item, refine::whole_sets, text::fold};

#[derive(Default)]
pub struct Bank {
    questions: Vec<Row>,
    /// Beside `questions`. A run answers only for the collections that it touches.
    collections: Vec<Option<String>>,
    by_name: HashMap<String, Vec<usize>>,
    by_item: HashMap<ItemId, usize>,
    groups: HashMap<ItemId, Groups>,
    /// Items that would not go out today, such as those held back. Their keys count for runs that asked them.
    unasked: HashMap<ItemId, Row>,
}

/// How a run's rows and a bank's questions belong together.
#[derive(Clone, Debug, Default)]
pub struct Links {
    /// Beside the rows: the place of each one's question.
    places: Vec<Option<usize>>,
}

impl Bank {
    pub fn of_items<'a>(items: impl IntoIterator<Item = &'a Item>) -> Self {
        let (askable, others): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| item.is_askable());
        let unasked =
            others.into_iter().filter(|item| !item.is_draft()).map(|item| (item.id, Row::of_item(item)));
        let mut ties: Vec<_> = askable.iter().map(|item| (item.id, item.made_from, None)).collect();
        for set in whole_sets(&askable) {
            set.iter().for_each(|&at| ties[at].2 = Some(askable[set[0]].id));
        }
        let rows = askable.iter().map(|item| (Row::of_item(item), item.collection().map(str::to_owned)));
        Self { unasked: unasked.collect(), ..Self::new(rows.unzip(), groups_by_item(ties)) }
    }

    /// `item` finds the labels that a release does not hold.
    pub fn of_release<'a>(asked: &[Asked], item: impl Fn(ItemId) -> Option<&'a Item>) -> Self {
        let unturned: HashMap<_, _> =
            asked.iter().filter(|asked| asked.rotation == 0).map(|asked| (asked.item, &asked.name)).collect();
        let rows = asked.iter().map(|asked| {
            let mut row = Row::asked(asked, Default::default());
            row.rotation_of =
                unturned.get(&asked.item).filter(|_| asked.rotation > 0).map(|&name| name.clone());
            item(asked.item).inspect(|item| row.take_labels(item));
            (row, None)
        });
        let ties = asked
            .iter()
            .map(|asked| (asked.item, item(asked.item).and_then(|item| item.made_from), asked.set));
        Self::new(rows.unzip(), groups_by_item(ties))
    }

    /// As [`Self::of_release`], for questions that came in several collections, of which a run may take one.
    pub fn of_imports<'a>(asked: &[Asked], item: impl Fn(ItemId) -> Option<&'a Item>) -> Self {
        let collections = asked.iter().map(|asked| item(asked.item)?.collection().map(str::to_owned));
        Self { collections: collections.collect(), ..Self::of_release(asked, &item) }
    }

    fn new(
        (questions, collections): (Vec<Row>, Vec<Option<String>>),
        groups: HashMap<ItemId, Groups>,
    ) -> Self {
        let (mut by_name, mut by_item) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for (place, question) in questions.iter().enumerate() {
            by_name.entry(question.name.clone()).or_default().push(place);
            by_item
                .extend(question.item.filter(|item| !by_item.contains_key(item)).map(|item| (item, place)));
        }
        Self { questions, collections, by_name, by_item, groups, unasked: HashMap::new() }
    }

    pub fn groups(&self, item: ItemId) -> Groups {
        self.groups.get(&item).copied().unwrap_or_default()
    }

    pub fn questions(&self) -> &[Row] {
        &self.questions
    }

    pub fn of_item(&self, item: ItemId) -> Option<&Row> {
        self.by_item.get(&item).map(|&place| &self.questions[place])
    }

    /// Whether or not it would go out today.
    pub fn of_any_item(&self, item: ItemId) -> Option<&Row> {
        self.of_item(item).or_else(|| self.unasked.get(&item))
    }

    /// This bank's keys for the row, if the item has the question and options that the row was asked. `asked` is
    /// the row's question in its own release, whose stem has none of the prompt that a log may put round it.
    pub fn keys_for(&self, item: ItemId, row: &Row, asked: Option<&Row>) -> Option<Letters> {
        let question = self.of_any_item(item)?;
        let is_same = |other: &Row| other.stem == question.stem || fold(&other.stem) == fold(&question.stem);
        let has_stem = is_same(row) || has_stem_of(row, question) && asked.is_none_or(is_same);
        has_stem.then(|| row.keys_by(question))?
    }

    pub fn question(&self, links: &Links, row: usize) -> Option<&Row> {
        links.places[row].map(|place| &self.questions[place])
    }

    pub fn link(&self, rows: &[Row]) -> Links {
        let by_options = OnceCell::new();
        let place_of = |row: &Row| match (row.item, row.place) {
            (Some(item), _) => {
                let named =
                    self.named(&row.name).iter().find(|&&place| self.questions[place].item == Some(item));
                named.or_else(|| self.by_item.get(&item)).copied()
            }
            (None, Some(place)) => self
                .by_content(row, place, by_options.get_or_init(|| self.by_options()))
                .or_else(|| self.by_name(row, &row.name)),
            (None, None) => {
                self.by_name(row, &row.name).or_else(|| self.by_name(row, row.rotation_of.as_ref()?))
            }
        };
        Links { places: rows.iter().map(place_of).collect() }
    }

    fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// Collections can share ids, and then the wording decides.
    fn by_name(&self, row: &Row, name: &str) -> Option<usize> {
        let likeness = |&&place: &&usize| {
            (has_options_of(row, &self.questions[place]), has_stem_of(row, &self.questions[place]))
        };
        match self.named(name) {
            [only] => Some(*only),
            several => several.iter().rev().max_by_key(likeness).copied(),
        }
    }

    fn by_options(&self) -> HashMap<Vec<String>, Vec<usize>> {
        let mut places: HashMap<_, Vec<_>> = HashMap::new();
        for (place, question) in self.questions.iter().enumerate() {
            places.entry(question.option_set()).or_default().push(place);
        }
        places
    }

    /// A row number is trusted only as far as the wording bears it out.
    fn by_content(
        &self,
        row: &Row,
        place: usize,
        by_options: &HashMap<Vec<String>, Vec<usize>>,
    ) -> Option<usize> {
        const MOST_ALIKE: usize = 50;
        let fits = |question: &Row| has_stem_of(row, question) && has_options_of(row, question);
        if self.questions.get(place).is_some_and(fits) {
            return Some(place);
        }
        let alike = by_options.get(&row.option_set()).filter(|alike| alike.len() <= MOST_ALIKE)?;
        let mut fitting = alike.iter().filter(|&&place| fits(&self.questions[place]));
        fitting.next().filter(|_| fitting.next().is_none()).copied()
    }

    /// Present if the rows could have been asked from this bank: most are in it, and none says otherwise.
    pub fn explains(&self, rows: &[Row]) -> Option<Fit> {
        let links = self.link(rows);
        let pairs: Vec<_> =
            rows.iter().enumerate().filter_map(|(at, row)| Some((row, self.question(&links, at)?))).collect();
        let agree = |(row, question): &(&Row, &Row)| {
            (row.keys.is_empty() || row.keys == question.keys)
                && (row.option_texts().next().is_none() || row.option_texts().eq(question.option_texts()))
        };
        (pairs.len() * 2 > rows.len() && pairs.iter().all(agree))
            .then(|| Fit { rows: pairs.len(), is_whole: self.missing(&links).is_empty() })
    }

    /// The names of the questions that the run has no row for.
    pub fn missing(&self, links: &Links) -> Vec<String> {
        let answered: HashSet<_> = links.places.iter().flatten().collect();
        let touched: HashSet<_> = answered.iter().map(|&&place| &self.collections[place]).collect();
        let is_missing =
            |place: &usize| !answered.contains(place) && touched.contains(&self.collections[*place]);
        (0..self.questions.len()).filter(is_missing).map(|place| self.questions[place].name.clone()).collect()
    }

    /// Fills in what the rows do not say themselves, and changes nothing that they do say.
    pub fn complete(&self, rows: &mut [Row]) -> Completed {
        let (links, mut completed) = (self.link(rows), Completed::default());
        for (at, row) in rows.iter_mut().enumerate() {
            let Some(question) = self.question(&links, at) else { continue };
            completed.linked += 1;
            completed.unlike += usize::from(!has_stem_of(row, question) && !has_options_of(row, question));
            // Another key means that the options were in another order.
            let is_same_order = row.rotation_of.is_none() || row.name == question.name;
            if row.option_texts().next().is_none()
                && is_same_order
                && (row.keys.is_empty() || row.keys == question.keys)
            {
                (row.options, row.offered) = (question.options.clone(), question.offered);
                completed.borrowed += 1;
            }
            if row.keys.is_empty() {
                let own = row.key_text.as_ref().map(|text| row.letter_of(text));
                row.keys = own.unwrap_or_else(|| row.translated(question.keys, question)).unwrap_or_default();
            }
            if row.place.take().is_some() {
                (row.name, row.stem) = (question.name.clone(), question.stem.clone());
            }
            if row.stem.is_empty() {
                row.stem = question.stem.clone();
            }
            row.item = question.item;
            row.multi_select |= question.multi_select;
            row.rotation_of = row.rotation_of.take().or_else(|| question.rotation_of.clone());
            let lacking = Facet::ALL.map(|facet| !row.has_label(facet));
            row.labels.extend(question.labels.iter().filter(|(facet, _)| lacking[*facet as usize]).cloned());
        }
        completed
    }
}

/// How well a bank explains a run. The better is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    /// Those whose question the bank has.
    pub rows: usize,
    /// Every question has a row.
    is_whole: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Completed {
    /// Rows whose question was found.
    pub linked: usize,
    /// Of those, the rows that took their options from it.
    pub borrowed: usize,
    /// And those that share neither its wording nor its options.
    pub unlike: usize,
}

/// A log's stem can be the whole prompt. One that is not known fits.
pub(super) fn has_stem_of(row: &Row, question: &Row) -> bool {
    row.stem.is_empty() || row.stem == question.stem || fold(&row.stem).contains(&fold(&question.stem))
}

fn has_options_of(row: &Row, question: &Row) -> bool {
    row.option_texts().next().is_none()
        || row.options == question.options
        || row.option_set() == question.option_set()
}
