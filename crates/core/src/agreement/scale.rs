//! The ratings that can be given, and how much credit two different ones get.

use std::{collections::HashMap, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::text::fold;

pub const MOST_CATEGORIES: usize = 1001;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Weights {
    Identity,
    Ordinal,
    Linear,
    Quadratic,
}

impl Weights {
    pub fn name(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::Ordinal => "ordinal",
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    pub(super) labels: Vec<String>,
    pub(super) declared: bool,
    /// Beside `labels`, where all are numbers.
    pub(super) numbers: Option<Vec<f64>>,
    places: HashMap<String, usize>,
}

/// 4, 4.0 and 4,0 are one rating, as are “Yes” and “yes”.
fn spelling(rating: &str) -> String {
    number(rating).map_or_else(|| fold(rating), |number| (number + 0.0).to_string())
}

fn number(rating: &str) -> Option<f64> {
    fold(rating).replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

impl Scale {
    pub fn whole_numbers(range: std::ops::RangeInclusive<i64>) -> Self {
        Self::new(range.map(|number| number.to_string()).collect(), true)
    }

    /// Absent past [`MOST_CATEGORIES`].
    pub fn seen<'a>(ratings: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let mut labels = std::collections::BTreeSet::new();
        for rating in ratings {
            labels.insert(spelling(rating));
            if labels.len() > MOST_CATEGORIES {
                return None;
            }
        }
        Some(Self::new(labels.into_iter().collect(), false))
    }

    fn new(mut labels: Vec<String>, declared: bool) -> Self {
        let mut numbers: Option<Vec<f64>> = labels.iter().map(|label| number(label)).collect();
        if let Some(numbers) = &mut numbers {
            numbers.sort_by(f64::total_cmp);
            labels = numbers.iter().map(f64::to_string).collect();
        }
        let places = labels.iter().map(|label| spelling(label)).zip(0..).collect();
        Self { labels, declared, numbers, places }
    }

    pub fn is_number(rating: &str) -> bool {
        number(rating).is_some()
    }

    pub fn place(&self, rating: &str) -> Option<usize> {
        self.places.get(rating).or_else(|| self.places.get(&spelling(rating))).copied()
    }

    /// Words have an order only where someone has declared one.
    pub fn is_ordered(&self) -> bool {
        self.declared || self.numbers.is_some()
    }

    pub fn usual_weights(&self) -> Weights {
        if self.numbers.is_some() { Weights::Ordinal } else { Weights::Identity }
    }

    pub fn describe(&self) -> String {
        let is_run =
            |numbers: &Vec<f64>| numbers.len() > 2 && numbers.windows(2).all(|two| two[1] - two[0] == 1.0);
        let values = match &self.labels[..] {
            [first, .., last] if self.numbers.as_ref().is_some_and(is_run) => format!("{first} to {last}"),
            labels if labels.len() > 12 => {
                format!("{}, … ({} in all)", labels[..10].join(", "), labels.len())
            }
            labels => labels.join(", "),
        };
        if self.declared {
            format!("Scale {values}")
        } else {
            format!("No scale declared, so the values seen ({values})")
        }
    }

    pub(super) fn weights(&self, weights: Weights) -> Vec<Vec<f64>> {
        let size = self.labels.len();
        let value = |place: usize| self.numbers.as_ref().map_or(place as f64, |numbers| numbers[place]);
        let distance = |one: usize, other: usize| match weights {
            Weights::Identity => f64::from(one != other),
            Weights::Ordinal => (one.abs_diff(other) * (one.abs_diff(other) + 1)) as f64,
            Weights::Linear => (value(one) - value(other)).abs(),
            Weights::Quadratic => (value(one) - value(other)).powi(2),
        };
        let weight =
            |one, other| if one == other { 1.0 } else { 1.0 - distance(one, other) / distance(0, size - 1) };
        (0..size).map(|one| (0..size).map(|other| weight(one, other)).collect()).collect()
    }
}

/// `0..5`, or the ratings in order: `low,medium,high`.
impl FromStr for Scale {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let ends = |mark: &&str| {
            let (first, last) = text.split_once(*mark)?;
            first.trim().parse::<i64>().ok().zip(last.trim().parse::<i64>().ok())
        };
        let labels: Vec<String> = match ["..=", "..", " to ", "–", "-", ":"].iter().find_map(ends) {
            Some((first, last)) => (first..=last).take(MOST_CATEGORIES + 1).map(|n| n.to_string()).collect(),
            None => text.split([',', ';']).map(|label| label.trim().to_owned()).collect(),
        };
        let scale = Self::new(labels, true);
        let is_sound = scale.places.len() == scale.labels.len() && !scale.places.contains_key("");
        if is_sound && (2..=MOST_CATEGORIES).contains(&scale.labels.len()) {
            return Ok(scale);
        }
        Err(format!(
            "“{text}” is not a scale of 2 to {MOST_CATEGORIES} different ratings. Write it as 0..5, or as low,medium,high."
        ))
    }
}
