//! What the coefficients mean, in plain words.

use super::Estimate;
use crate::text::count;

/// Below this the interval itself cannot be trusted.
const FEWEST_ITEMS: usize = 10;
/// Wider than this, it spans three of the grades below.
const WIDEST_INTERVAL: f64 = 0.5;
/// Landis and Koch's steps, each with its lower end.
const GRADES: [(f64, &str); 4] =
    [(0.8, "almost fully"), (0.6, "well"), (0.4, "only moderately"), (0.2, "poorly")];

/// Whether the ratings are enough to say anything, and what they say. `items` have two ratings or more.
pub(super) fn reading(gwet: &Estimate, alpha: &Estimate, items: usize) -> (bool, String) {
    let too_few =
        |why: String| (false, format!("There are too few ratings to say how far the raters agree: {why}"));
    if items < FEWEST_ITEMS {
        let have = count(items, "item") + if items == 1 { " has" } else { " have" };
        return too_few(format!("{have} two, and it takes at least {FEWEST_ITEMS}."));
    }
    let (Some(value), Some((low, high))) = (gwet.coefficient, gwet.ci95) else {
        return (false, gwet.undefined.clone().unwrap_or_default());
    };
    if high - low > WIDEST_INTERVAL {
        return too_few(format!("the truth could be anywhere from {low:.2} to {high:.2}."));
    }
    // Graded by the interval's lower end, so that luck earns no better word.
    let grade =
        GRADES.iter().find(|(least, _)| low >= *least).map_or("hardly more than by chance", |one| one.1);
    let mut text = format!(
        "The raters agree {grade}: Gwet's coefficient is {value:.2}, and probably no lower than {low:.2}, where 0 is chance and 1 is full agreement."
    );
    if low < 0.6 {
        text += " Talk over the items on which they differ most, and sharpen the rubric.";
    } else if alpha.coefficient.is_none_or(|alpha| alpha < 0.4) {
        text += " But they give most items much the same rating, so this does not show that they can tell good items from bad ones. That is why alpha is low.";
    }
    (true, text)
}
