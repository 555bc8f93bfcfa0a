//! How far raters agree beyond chance, for any number of raters and with gaps. The coefficients and their
//! variances are those of Gwet's Handbook of Inter-Rater Reliability;
//! docs/reference/review.md gives the formulas.

mod coefficients;
mod reading;
mod report;
mod scale;
#[cfg(test)]
mod tests;

pub use report::{AgreementError, AgreementReport, MeanScore, Subject};
pub use scale::{MOST_CATEGORIES, Scale, Weights};
use serde::Serialize;

use crate::text::count;

/// One item's ratings: each a rater's number and the place of their rating on the [`Scale`].
type Rated = Vec<(usize, usize)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, specta::Type)]
pub struct Estimate {
    pub coefficient: Option<f64>,
    pub se: Option<f64>,
    pub ci95: Option<(f64, f64)>,
    /// The agreement that was observed, and that chance would give.
    pub pa: Option<f64>,
    pub pe: Option<f64>,
    /// Why the coefficient, or its standard error, has no value.
    pub undefined: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, specta::Type)]
pub struct Agreement {
    pub gwet: Estimate,
    pub krippendorff: Estimate,
    pub fleiss: Estimate,
    pub conger: Estimate,
    /// Those with a rating.
    pub items: usize,
    pub items_rated_twice: usize,
    pub raters: usize,
    pub scale: Vec<String>,
    /// Otherwise the scale is the values seen.
    pub scale_declared: bool,
    pub weights: Weights,
    /// The scale, the weights and the counts, in words.
    pub basis: String,
    /// Of the four coefficients, which depend on the weights and the number of raters.
    pub names: [&'static str; 4],
    /// Whether there are enough ratings for the coefficients to say anything.
    pub is_enough: bool,
    /// What they say, or why not, in plain words.
    pub reading: String,
}

impl Agreement {
    fn of(
        items: &[&Rated],
        units: &[usize],
        scale: &Scale,
        (weights, matrix): (Weights, &[Vec<f64>]),
    ) -> Self {
        let table = coefficients::Table::new(items, units, matrix);
        let (gwet, krippendorff) = (table.gwet(), table.krippendorff());
        let (is_enough, reading) = reading::reading(&gwet, &krippendorff, table.units_rated_twice());
        let (items, items_rated_twice, raters) = table.counts();
        let basis = format!(
            "{}, {} weights; {} ({items_rated_twice} rated twice or more), {}",
            scale.describe(),
            weights.name(),
            count(items, "subject"),
            count(raters, "rater")
        );
        Self {
            gwet,
            krippendorff,
            is_enough,
            reading,
            fleiss: table.fleiss(),
            conger: table.conger(),
            items,
            items_rated_twice,
            raters,
            scale: scale.labels.clone(),
            scale_declared: scale.declared,
            weights,
            basis,
            names: [
                if weights == Weights::Identity { "Gwet's AC1" } else { "Gwet's AC2" },
                "Krippendorff's alpha",
                "Fleiss' kappa",
                if raters == 2 { "Cohen's kappa" } else { "Conger's kappa" },
            ],
        }
    }

    /// In the order of [`Self::names`].
    pub fn estimates(&self) -> [&Estimate; 4] {
        [&self.gwet, &self.krippendorff, &self.fleiss, &self.conger]
    }
}

/// Half the width of a 95% interval, in standard errors, for a mean of this many values.
fn t_95(values: usize) -> Option<f64> {
    use statrs::distribution::{ContinuousCDF, StudentsT};
    // Past this, t and the normal distribution agree to five places, and the inverse of t loses precision.
    const MOST_DEGREES: usize = 200_000;
    let degrees = values.checked_sub(1)?.min(MOST_DEGREES);
    Some(StudentsT::new(0.0, 1.0, degrees as f64).ok()?.inverse_cdf(0.975))
}
