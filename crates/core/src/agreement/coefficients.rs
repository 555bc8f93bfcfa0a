//! The four coefficients. Each is (pa − pe) / (1 − pe), and they differ in what they take chance to be.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Estimate, Rated, t_95};

/// Chance agreement this near to 1 leaves only rounding to divide by.
const CERTAIN: f64 = 1.0 - 1e-12;

pub struct Table<'a> {
    items: &'a [&'a Rated],
    /// Beside `items`. Those with one number are the same item on several scales, and so not independent.
    units: &'a [usize],
    weights: &'a [Vec<f64>],
    /// Beside `items`: the mean weight of its pairs of ratings, where it has a pair.
    agreements: Vec<Option<f64>>,
}

/// One item's part in the observed and in the chance agreement. Their spread gives the standard error.
struct Part {
    unit: usize,
    observed: f64,
    chance: f64,
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn undefined(reason: &str) -> Estimate {
    Estimate { undefined: Some(reason.to_owned()), ..Estimate::default() }
}

impl<'a> Table<'a> {
    /// Every item has a rating.
    pub fn new(items: &'a [&'a Rated], units: &'a [usize], weights: &'a [Vec<f64>]) -> Self {
        let agreement = |item: &&Rated| {
            let mut tally: BTreeMap<usize, f64> = BTreeMap::new();
            item.iter().for_each(|&(_, place)| *tally.entry(place).or_default() += 1.0);
            let with =
                |one: usize| tally.iter().map(|(&other, count)| weights[one][other] * count).sum::<f64>();
            let pairs: f64 = tally.iter().map(|(&place, count)| count * (with(place) - 1.0)).sum();
            (item.len() > 1).then(|| pairs / (item.len() * (item.len() - 1)) as f64)
        };
        Self { agreements: items.iter().map(agreement).collect(), items, units, weights }
    }

    /// Items, items rated twice or more, and raters.
    pub fn counts(&self) -> (usize, usize, usize) {
        (self.items.len(), self.agreements.iter().flatten().count(), self.tallies_by_rater().len())
    }

    /// How many have two ratings or more on some scale.
    pub fn units_rated_twice(&self) -> usize {
        BTreeSet::from_iter(self.paired().map(|(unit, _)| unit)).len()
    }

    fn paired(&self) -> impl Iterator<Item = (usize, (&Rated, f64))> {
        let all = self.units.iter().zip(self.items).zip(&self.agreements);
        all.filter_map(|((&unit, &item), &pairs)| Some((unit, (item, pairs?))))
    }

    pub fn gwet(&self) -> Estimate {
        let size = self.weights.len() as f64;
        if size < 2.0 && self.counts().1 > 0 {
            return undefined("Only one rating occurs, so the scale is unknown. Declare it.");
        }
        let credit = self.weights.iter().flatten().sum::<f64>() / (size * (size - 1.0));
        self.by_category(&self.shares().iter().map(|share| credit * (1.0 - share)).collect::<Vec<_>>())
    }

    pub fn fleiss(&self) -> Estimate {
        self.by_category(&self.weighted(&self.shares()))
    }

    /// Chance comes from each rater's own habits, and is the mean over pairs of different raters.
    pub fn conger(&self) -> Estimate {
        let tallies = self.tallies_by_rater();
        let shares = |tally: &Vec<f64>| {
            let rated: f64 = tally.iter().sum();
            tally.iter().map(|count| count / rated).collect::<Vec<_>>()
        };
        let mut pooled = vec![0.0; self.weights.len()];
        for own in tallies.values().map(shares) {
            pooled.iter_mut().zip(own).for_each(|(sum, share)| *sum += share);
        }
        let pairs = (tallies.len() * tallies.len().saturating_sub(1)) as f64;
        let mut chance = 0.0;
        let mut influence: HashMap<usize, Vec<f64>> = HashMap::new();
        for (&rater, tally) in &tallies {
            let own = shares(tally);
            let others: Vec<f64> = pooled.iter().zip(&own).map(|(all, own)| all - own).collect();
            let credit = self.weighted(&others);
            let expected = dot(&credit, &own);
            chance += expected / pairs;
            let reach = self.items.len() as f64 / tally.iter().sum::<f64>();
            influence
                .insert(rater, credit.iter().map(|credit| reach * (credit - expected) / pairs).collect());
        }
        self.estimate(|item| chance + item.iter().map(|(rater, place)| influence[rater][*place]).sum::<f64>())
    }

    /// Leaves out items rated once, and weighs each of the others by its number of ratings.
    pub fn krippendorff(&self) -> Estimate {
        let (units, paired): (Vec<usize>, Vec<(&Rated, f64)>) = self.paired().unzip();
        if paired.is_empty() {
            return self.fleiss();
        }
        let ratings: f64 = paired.iter().map(|(item, _)| item.len() as f64).sum();
        let size = |item: &Rated| item.len() as f64 * paired.len() as f64 / ratings;
        let mut shares = vec![0.0; self.weights.len()];
        paired.iter().flat_map(|(item, _)| *item).for_each(|&(_, place)| shares[place] += 1.0 / ratings);
        let credit = self.weighted(&shares);
        let chance = dot(&credit, &shares);
        let uncorrected = mean(paired.iter().map(|(item, agreement)| agreement * size(item)));
        let observed = uncorrected + (1.0 - uncorrected) / ratings;
        let part = |(&(item, agreement), unit): (&(&Rated, f64), usize)| Part {
            unit,
            observed: agreement * size(item) - observed * (size(item) - 1.0),
            chance: mean(item.iter().map(|&(_, place)| credit[place])) * size(item)
                - chance * (size(item) - 1.0),
        };
        conclude(observed, &paired.iter().zip(units).map(part).collect::<Vec<_>>())
    }

    /// Where each rating brings a chance agreement that depends on its category alone.
    fn by_category(&self, chance: &[f64]) -> Estimate {
        self.estimate(|item| mean(item.iter().map(|&(_, place)| chance[place])))
    }

    fn estimate(&self, chance_of: impl Fn(&Rated) -> f64) -> Estimate {
        let paired = self.agreements.iter().flatten().count();
        if paired == 0 {
            return undefined("No item has two ratings yet.");
        }
        let chances: Vec<f64> = self.items.iter().map(|item| chance_of(item)).collect();
        let (chance, reach) = (mean(chances.iter().copied()), self.items.len() as f64 / paired as f64);
        let part = |((agreement, &own), &unit): ((&Option<f64>, &f64), &usize)| Part {
            unit,
            observed: chance + agreement.map_or(0.0, |agreement| reach * (agreement - chance)),
            chance: own,
        };
        let parts: Vec<Part> = self.agreements.iter().zip(&chances).zip(self.units).map(part).collect();
        conclude(mean(self.agreements.iter().flatten().copied()), &parts)
    }

    /// Of each category, with every item counting the same.
    fn shares(&self) -> Vec<f64> {
        let mut shares = vec![0.0; self.weights.len()];
        for item in self.items {
            item.iter().for_each(|&(_, place)| shares[place] += 1.0 / (item.len() * self.items.len()) as f64);
        }
        shares
    }

    fn weighted(&self, shares: &[f64]) -> Vec<f64> {
        self.weights.iter().map(|row| dot(row, shares)).collect()
    }

    fn tallies_by_rater(&self) -> BTreeMap<usize, Vec<f64>> {
        let mut tallies = BTreeMap::new();
        for &(rater, place) in self.items.iter().copied().flatten() {
            tallies.entry(rater).or_insert_with(|| vec![0.0; self.weights.len()])[place] += 1.0;
        }
        tallies
    }
}

fn conclude(observed: f64, parts: &[Part]) -> Estimate {
    let chance = mean(parts.iter().map(|part| part.chance));
    if chance > CERTAIN {
        return undefined("Every rating is the same, so chance alone predicts full agreement.");
    }
    let beyond_chance = |agreement: f64| (agreement - chance) / (1.0 - chance);
    let coefficient = beyond_chance(observed);
    let mut estimate = Estimate {
        coefficient: Some(coefficient),
        pa: Some(observed),
        pe: Some(chance),
        ..Estimate::default()
    };
    let centre = beyond_chance(mean(parts.iter().map(|part| part.observed)));
    let deviation = |part: &Part| {
        beyond_chance(part.observed) - 2.0 * (1.0 - centre) * beyond_chance(part.chance) - centre
    };
    let mut by_unit = BTreeMap::<usize, f64>::new();
    parts
        .iter()
        .for_each(|part| *by_unit.entry(part.unit).or_default() += deviation(part) / parts.len() as f64);
    let Some(t) = t_95(by_unit.len()) else {
        estimate.undefined = Some("One item gives no standard error.".into());
        return estimate;
    };
    let units = by_unit.len() as f64;
    let se = (by_unit.values().map(|sum| sum * sum).sum::<f64>() * units / (units - 1.0)).sqrt();
    let interval = match by_unit.len() < parts.len() && coefficient < CERTAIN {
        true => clustered_interval(coefficient, se, &Vec::from_iter(by_unit.into_values())),
        false => (coefficient - t * se, (coefficient + t * se).min(1.0)),
    };
    (estimate.se, estimate.ci95) = (Some(se), Some(interval));
    estimate
}

/// A few items that are disputed on every scale make up most of the error. That skews it, which the logarithm evens
/// out, and leaves it fewer degrees of freedom, which Satterthwaite's rule counts.
fn clustered_interval(coefficient: f64, se: f64, deviations: &[f64]) -> (f64, f64) {
    let moment = |power| deviations.iter().map(|deviation| deviation.powi(power)).sum::<f64>();
    let degrees = (2.0 * moment(2).powi(2) / moment(4)).round() as usize;
    let t = t_95(deviations.len().min(degrees + 1)).unwrap_or_default();
    let (gap, stretch) = (1.0 - coefficient, (t * se / (1.0 - coefficient)).exp());
    ((1.0 - gap * stretch).max(coefficient.min(-1.0)), 1.0 - gap / stretch)
}
