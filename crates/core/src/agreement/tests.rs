use super::{AgreementReport, Scale, Subject};

/// Two raters and four scales. An item's worth, and each rater's liking for it, move all of its scales together.
fn simulated(items: usize, random: &mut fastrand::Rng) -> AgreementReport {
    let mut normal = || (0..12).map(|_| random.f64()).sum::<f64>() - 6.0;
    let mut subjects = Vec::new();
    for unit in 0..items {
        let worth = 3.2 + normal();
        let likings = [0, 1].map(|_| worth + 0.7 * normal());
        for scale in ["a", "b", "c", "d"] {
            let scores =
                likings.map(|liking| ((liking + 0.3 * normal()).round().clamp(0.0, 5.0) as u8).to_string());
            let ratings = scores.into_iter().enumerate().collect();
            subjects.push(Subject { unit, dimension: scale.into(), ratings, ..Subject::default() });
        }
    }
    AgreementReport::of(&subjects, Some(Scale::whole_numbers(0..=5)), None).unwrap()
}

#[test]
fn the_overall_interval_covers_the_truth_95_times_in_100() {
    let mut random = fastrand::Rng::with_seed(1);
    let truth = simulated(20_000, &mut random).overall;
    let mut covered = [0; 2];
    for _ in 0..1000 {
        let sample = simulated(40, &mut random).overall;
        for (at, (own, truth)) in sample.estimates().into_iter().zip(truth.estimates()).take(2).enumerate() {
            let (low, high) = own.ci95.unwrap();
            covered[at] += usize::from((low..=high).contains(&truth.coefficient.unwrap()));
        }
    }
    println!("Gwet's and Krippendorff's intervals covered the truth {covered:?} times in 1000");
    assert!(covered.iter().all(|times| (930..=970).contains(times)), "{covered:?}");
}

#[test]
fn many_scales_on_few_items_are_too_few_ratings() {
    let [few, many] = [9, 200].map(|items| simulated(items, &mut fastrand::Rng::with_seed(2)).overall);
    assert!(!few.is_enough && few.reading.contains("9 items have two"), "{}", few.reading);
    assert!(many.is_enough && many.reading.starts_with("The raters agree well"), "{}", many.reading);
}
