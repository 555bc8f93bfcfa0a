use clipwright_core::scoring::{
    Facet, Letters, Row, circular,
    compare::{Baseline, Departure},
    estimate::mcnemar,
    figures::{Figures, Sample},
    picks::{self, Confusion},
};

use crate::fixtures::{INSTRUMENTS, answering, assert_near, graded, row};

fn figures(rows: Vec<Row>) -> Figures {
    Sample::of(&graded(rows).answers()).figures()
}

#[test]
fn a_figure_over_nothing_is_absent() {
    let none = figures(Vec::new());
    assert_eq!((none.accuracy, none.caa, none.chance), (None, None, None));
    let plain = figures(vec![row(1, &INSTRUMENTS, "A", "A")]);
    assert_eq!(
        [
            plain.multi.macro_f1,
            plain.frs,
            plain.consistent_accuracy,
            plain.adherence,
            plain.circular_accuracy
        ],
        [None; 5]
    );
}

#[test]
fn chance_adjustment_weighs_a_miss_by_the_number_of_options() {
    let rows = vec![
        row(1, &INSTRUMENTS, "A", "A"),
        row(2, &INSTRUMENTS, "A", "?"),
        row(3, &["x", "y"], "A", "B"),
        row(4, &INSTRUMENTS, "AB", "A,B"),
    ];
    let figures = figures(rows);
    assert_near(figures.caa.unwrap().value, (1.0 - 1.0 / 3.0 - 1.0) / 3.0);
    assert_eq!((figures.correct, figures.unparsed, figures.multi.items), (2, 1, 1));
}

#[test]
fn guessing_has_a_chance_adjusted_accuracy_of_zero_within_nineteen_intervals_in_twenty() {
    let (mut rng, texts) = (fastrand::Rng::with_seed(8), ["a1", "b1", "c1", "d1", "e1", "f1", "g1", "h1"]);
    let mut guess = |name| {
        let options = rng.usize(2..=8);
        let [key, picked] = [(); 2].map(|()| Letters::at(rng.usize(..options)).to_string());
        row(name, &texts[..options], &key, &picked)
    };
    let intervals: Vec<_> =
        (0..200).map(|_| figures((0..200).map(&mut guess).collect()).caa.unwrap()).collect();
    let covering = intervals.iter().filter(|caa| (caa.low..=caa.high).contains(&0.0)).count();
    assert!((182..=197).contains(&covering), "{covering} of 200");
}

#[test]
fn intervals_and_the_paired_test_agree_with_statsmodels_and_scipy() {
    let (before, after) = (answering("AABBBBBBBABBBBAABBBB"), answering("AAAAAAAAABBBBBAAAABB"));
    let accuracy = Sample::of(&after.answers()).accuracy().unwrap();
    assert_near(accuracy.low, 0.43285);
    assert_near(accuracy.high, 0.81881);
    let comparison = Baseline::of(&before).compare(&after.answers());
    assert_eq!((comparison.shared, comparison.gained, comparison.lost), (20, 9, 1));
    assert_near(comparison.p.unwrap(), 0.02148);
    assert_near(comparison.difference.unwrap().low, 0.12001);
    assert_near(comparison.difference.unwrap().high, 0.67999);
    assert_eq!(mcnemar(0, 0), 1.0);
}

#[test]
fn a_few_questions_that_all_agree_still_leave_doubt() {
    let caa = Sample::of(&answering("AAA").answers()).figures().caa.unwrap();
    assert!(caa.low < 0.5 && caa.high == 1.0, "{caa:?}");
}

#[test]
fn a_circular_question_is_right_only_in_every_rotation() {
    let turned = |name: u64, reply| {
        let mut options = ["x", "y"];
        options.rotate_left(usize::from(name >= 1_000_000));
        row(name, &options, if name < 1_000_000 { "A" } else { "B" }, reply)
    };
    let mut rows = vec![turned(1, "A"), turned(2, "A"), turned(1_000_001, "B"), turned(1_000_002, "A")];
    circular::find_rotations(&mut rows);
    let rotated = figures(rows);
    assert_eq!((rotated.accuracy.unwrap().value, rotated.circular_accuracy.unwrap().value), (0.75, 0.5));

    let mut unrelated = vec![row(1, &["x", "y"], "A", "A"), row(1_000_001, &["v", "w"], "A", "A")];
    circular::find_rotations(&mut unrelated);
    assert_eq!(figures(unrelated).circular_accuracy, None);
}

#[test]
fn a_question_counts_under_each_of_its_audio_classes() {
    let mut rows =
        vec![row(1, &INSTRUMENTS, "A", "A"), row(2, &INSTRUMENTS, "A", "B"), row(3, &INSTRUMENTS, "A", "B")];
    ["Speech", "Music"].into_iter().for_each(|class| rows[0].label(Facet::AudioClass, class));
    rows[1].label(Facet::AudioClass, "music");
    let run = graded(rows);
    let sizes: Vec<_> =
        run.by(Facet::AudioClass).into_iter().map(|(label, answers)| (label, answers.len())).collect();
    assert_eq!(sizes, [("Speech", 1), ("Music", 2), ("", 1)]);
}

#[test]
fn confusion_goes_by_text_and_position_by_letter() {
    let run = graded(vec![
        row(1, &["Wide", "Long", "Macro"], "A", "B"),
        row(2, &["Long", "Wide", "Macro"], "B", "A"),
        row(3, &["Long", "Wide", "Macro"], "B", "C"),
        row(4, &["Long", "Wide"], "A", "A"),
        row(5, &["Wide", "Long"], "B", "?"),
    ]);
    let confusion = Confusion::of(&run.answers());
    assert_eq!(confusion.terms, ["Wide", "Long"]);
    assert_eq!(confusion.counts, [[0, 2, 1, 0], [0, 1, 0, 1]]);
    let positions: Vec<_> =
        picks::positions(&run.answers()).iter().map(|letter| (letter.predicted, letter.key)).collect();
    assert_eq!(positions, [(2, 2), (1, 3), (1, 0)]);
}

#[test]
fn a_perturbation_is_told_from_a_refinement() {
    let before = graded(vec![row(1, &["x", "y"], "A", "A")]);
    let departure = |options: &[&str]| {
        Baseline::of(&before).departure(&graded(vec![row(1, options, "A", "A")]).answers()).0
    };
    assert_eq!(departure(&["y", "x"]), Departure::SameOptions);
    assert_eq!(departure(&["y", "z", "x"]), Departure::Perturbed);
    assert_eq!(departure(&["x", "z"]), Departure::Refined);
}
