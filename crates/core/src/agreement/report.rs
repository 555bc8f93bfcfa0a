//! Agreement overall, by dimension and by category, with the means and the items that raters differ on most.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Agreement, MOST_CATEGORIES, Rated, Scale, Weights, t_95};
use crate::{id::ItemId, text::fold};

const MOST_DISPUTED: usize = 50;
/// Of categories, and of dimensions.
pub const MOST_GROUPS: usize = 1000;

/// One item on one dimension.
#[derive(Clone, Debug, Default, PartialEq, Serialize, specta::Type)]
pub struct Subject {
    pub name: String,
    pub item: Option<ItemId>,
    /// The same for one item on every dimension, and for no other.
    #[serde(skip)]
    pub unit: usize,
    pub category: String,
    pub dimension: String,
    /// Each with its rater's number.
    pub ratings: Vec<(usize, String)>,
    /// A lead's score, which stands for it in the means.
    pub settled: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, specta::Type)]
pub struct AgreementReport {
    pub overall: Agreement,
    /// Empty where the ratings name none.
    pub by_dimension: Vec<(String, Agreement)>,
    pub by_category: Vec<(String, Agreement)>,
    /// For each dimension, over all categories and then in each. Empty unless the ratings are numbers.
    pub means: Vec<MeanScore>,
    /// Those not settled, the widest first.
    pub disputed: Vec<Subject>,
}

#[derive(Clone, Debug, PartialEq, Serialize, specta::Type)]
pub struct MeanScore {
    pub dimension: String,
    pub category: Option<String>,
    pub items: usize,
    pub mean: f64,
    pub ci95: Option<(f64, f64)>,
    /// Of this dimension in this category.
    pub agreement: Agreement,
}

#[derive(Debug, thiserror::Error)]
pub enum AgreementError {
    #[error("{item}: the rating “{rating}” is not on the scale. Correct it, or declare another scale.")]
    OffScale { item: String, rating: String },
    #[error(
        "There are more than {MOST_CATEGORIES} different ratings. Round them, or remove the column that is not a rater's."
    )]
    TooManyRatings,
    #[error("There are more than {MOST_GROUPS} categories or dimensions. Remove that column.")]
    TooManyGroups,
    #[error("Words have no order for {0} weights to follow. Declare the scale, as in low,medium,high.")]
    Unordered(&'static str),
}

type Placed<'a> = (&'a Subject, Rated);

impl AgreementReport {
    pub fn of(
        subjects: &[Subject],
        scale: Option<Scale>,
        weights: Option<Weights>,
    ) -> Result<Self, AgreementError> {
        let texts = subjects.iter().flat_map(|subject| &subject.ratings).map(|(_, rating)| rating.as_str());
        let scale = scale.or_else(|| Scale::seen(texts)).ok_or(AgreementError::TooManyRatings)?;
        let weights = weights.unwrap_or_else(|| scale.usual_weights());
        if weights != Weights::Identity && !scale.is_ordered() {
            return Err(AgreementError::Unordered(weights.name()));
        }
        let placed: Vec<Placed> =
            subjects.iter().map(|subject| place(subject, &scale)).collect::<Result<_, _>>()?;
        let all: Vec<&Placed> = placed.iter().filter(|(_, rated)| !rated.is_empty()).collect();
        let matrix = scale.weights(weights);
        let agreement = |group: &[&Placed]| {
            Agreement::of(
                &group.iter().map(|(_, rated)| rated).collect::<Vec<_>>(),
                &group.iter().map(|(subject, _)| subject.unit).collect::<Vec<_>>(),
                &scale,
                (weights, &matrix),
            )
        };
        let measured = |groups: &[(String, Vec<&Placed>)]| {
            let named = groups.iter().filter(|_| groups.len() > 1 || !groups[0].0.is_empty());
            named.map(|(name, group)| (name.clone(), agreement(group))).collect()
        };
        let (dimensions, mut categories) =
            (grouped(&all, |one| &one.dimension), grouped(&all, |one| &one.category));
        if dimensions.len().max(categories.len()) > MOST_GROUPS {
            return Err(AgreementError::TooManyGroups);
        }
        categories.sort_by_cached_key(|(name, _)| fold(name));

        let mut means = Vec::new();
        for (dimension, group) in &dimensions {
            let mut parts = grouped(group, |one| &one.category);
            parts.sort_by_cached_key(|(name, _)| fold(name));
            let parts =
                parts.into_iter().filter(|_| categories.len() > 1).map(|(name, part)| (Some(name), part));
            for (category, part) in [(None, group.clone())].into_iter().chain(parts) {
                let Some((mean, ci95)) = mean_score(&part, &scale) else { continue };
                let (dimension, items) = (dimension.clone(), part.len());
                means.push(MeanScore { dimension, category, items, mean, ci95, agreement: agreement(&part) });
            }
        }
        Ok(Self {
            overall: agreement(&all),
            by_dimension: measured(&dimensions),
            by_category: measured(&categories),
            means,
            disputed: disputed(&all, &scale),
        })
    }
}

fn place<'a>(subject: &'a Subject, scale: &Scale) -> Result<Placed<'a>, AgreementError> {
    let place = |(rater, rating): &(usize, String)| {
        let off = || AgreementError::OffScale { item: subject.name.clone(), rating: rating.clone() };
        Ok((*rater, scale.place(rating).ok_or_else(off)?))
    };
    Ok((subject, subject.ratings.iter().map(place).collect::<Result<_, _>>()?))
}

/// In the order met, each under its first spelling.
fn grouped<'a, 'b>(
    all: &[&'a Placed<'b>],
    name: impl Fn(&Subject) -> &String,
) -> Vec<(String, Vec<&'a Placed<'b>>)> {
    let (mut groups, mut places) = (Vec::<(String, Vec<_>)>::new(), BTreeMap::new());
    for &placed in all {
        let at = *places.entry(fold(name(placed.0))).or_insert_with(|| {
            groups.push((name(placed.0).clone(), Vec::new()));
            groups.len() - 1
        });
        groups[at].1.push(placed);
    }
    groups
}

/// Each item counts once, with the mean of its raters.
fn mean_score(group: &[&Placed], scale: &Scale) -> Option<(f64, Option<(f64, f64)>)> {
    let numbers = scale.numbers.as_ref()?;
    let of_item = |(subject, rated): &&Placed| {
        let raters = || rated.iter().map(|&(_, place)| numbers[place]).sum::<f64>() / rated.len() as f64;
        subject.settled.map_or_else(raters, f64::from)
    };
    let (scores, count) = (group.iter().map(of_item).collect::<Vec<_>>(), group.len() as f64);
    let mean = scores.iter().sum::<f64>() / count;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let reach = t_95(group.len()).map(|t| t * (variance / count).sqrt());
    let (lowest, highest) = (*numbers.first()?, *numbers.last()?);
    Some((mean, reach.map(|reach| ((mean - reach).max(lowest), (mean + reach).min(highest)))))
}

fn disputed(all: &[&Placed], scale: &Scale) -> Vec<Subject> {
    let width = |rated: &Rated| {
        let places: std::collections::BTreeSet<usize> = rated.iter().map(|&(_, place)| place).collect();
        let ends = places.first().zip(places.last()).filter(|_| scale.is_ordered());
        ends.map_or(places.len() - 1, |(lowest, highest)| highest - lowest)
    };
    let open = all.iter().filter(|(subject, _)| subject.settled.is_none());
    let mut open: Vec<_> =
        open.map(|(subject, rated)| (width(rated), *subject)).filter(|&(width, _)| width > 0).collect();
    open.sort_by_key(|&(width, _)| std::cmp::Reverse(width));
    open.into_iter().take(MOST_DISPUTED).map(|(_, subject)| subject.clone()).collect()
}
