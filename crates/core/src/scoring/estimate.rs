//! Figures with their 95% intervals. The unit is the question: its rotations and repeats are not independent.

use serde::Serialize;
use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, StudentsT};

use crate::audit::wilson;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// What one question adds above and below the line of a ratio.
pub type Part = (f64, f64);

/// A share of rows, with Wilson's interval on the number of questions.
pub fn share(parts: &[Part]) -> Option<Estimate> {
    let (value, _) = quotient(parts)?;
    let (low, high) = wilson(value, parts.iter().filter(|(_, below)| *below > 0.0).count() as f64);
    Some(Estimate { value, low: low.min(value), high: high.max(value) })
}

/// A mean or a ratio of sums that lies between `least` and `most`, with Student's interval by the delta method.
pub fn ratio(parts: &[Part], least: f64, most: f64) -> Option<Estimate> {
    let (value, below) = quotient(parts)?;
    let questions = parts.iter().filter(|&&part| part != (0.0, 0.0)).count() as f64;
    let squares: f64 = parts.iter().map(|(y, x)| (y - value * x).powi(2)).sum();
    let student = StudentsT::new(0.0, 1.0, questions - 1.0).ok().filter(|_| squares > 1e-12);
    let (low, high) = match student {
        Some(student) => {
            let reach = student.inverse_cdf(0.975) * (squares * questions / (questions - 1.0)).sqrt() / below;
            (value - reach, value + reach)
        }
        // Questions that all agree show no spread, yet a few of them prove little. So many more might not agree.
        None => {
            let unseen = wilson(0.0, questions).1;
            let ceiling = if most.is_finite() { most } else { value + 1.0 };
            (value - unseen * (value - least), value + unseen * (ceiling - value))
        }
    };
    Some(Estimate { value, low: low.max(least).min(value), high: high.min(most).max(value) })
}

fn quotient(parts: &[Part]) -> Option<(f64, f64)> {
    let (above, below) = parts.iter().fold((0.0, 0.0), |(above, below), (y, x)| (above + y, below + x));
    (below > 0.0).then(|| (above / below, below))
}

/// McNemar's exact test, two-sided, on the questions where one run did better than the other.
pub fn mcnemar(better: usize, worse: usize) -> f64 {
    let tail = Binomial::new(0.5, (better + worse) as u64).map(|fair| fair.cdf(better.min(worse) as u64));
    tail.map_or(1.0, |tail| (2.0 * tail).min(1.0))
}
