use clipwright_core::scoring::{Row, adherence::Format};

use crate::fixtures::{graded, row};

const MOVES: [&str; 4] = ["Pan right", "Tilt up", "Static shot", "Push in"];

#[test]
fn an_answer_is_consistent_unless_its_reasoning_ends_elsewhere() {
    let cases = [
        ("<think>It moves. Therefore, the correct answer is A.</think><answer>A</answer>", Some(true)),
        ("<think>It moves. Therefore, the correct answer is A.</think><answer>B</answer>", Some(false)),
        ("<think>The answer is A. Wait, it is B.</think><answer>Tilt up</answer>", Some(true)),
        ("<think>The camera is panning to the right.</think><answer>D</answer>", Some(false)),
        ("<think>It is not tilting up. The camera is static.</think> C", Some(true)),
        ("<think>There is no sign of a push in.</think><answer>D</answer>", Some(false)),
        ("<think>It is a pan right or a push in.</think><answer>D</answer>", Some(true)),
        ("<think>Two people talk.</think><answer>D</answer>", Some(true)),
        ("Nothing in the frame moves at all, so the best option is C.\nAnswer: A", Some(false)),
        (
            "Nothing moves.\nA. Pan right: it would blur.\nB. Tilt up: it would show sky.\nAnswer: C",
            Some(true),
        ),
        ("Answer: A", None),
        ("<think>The answer is A.</think><answer>None of these</answer>", None),
    ];
    for (reply, expected) in cases {
        assert_eq!(
            graded(vec![row(1, &MOVES, "A", reply)]).answer(0).unwrap().mark.consistent,
            expected,
            "{reply}"
        );
    }
    let apart = Row { reasoning: "So the answer is B.".into(), ..row(1, &MOVES, "A", "A") };
    assert_eq!(graded(vec![apart]).answer(0).unwrap().mark.consistent, Some(false));
}

#[test]
fn adherence_takes_every_step_and_tag_in_order() {
    let format =
        Format::new(&["Step 1".into(), "Step 2".into(), " ".into()], &["<think>".into(), "answer".into()]);
    let follows = |steps: &str, end: &str| format.is_followed_by(&format!("<think>{steps}</think>{end}"));
    assert!(follows("**STEP  1**: look. Step 2: choose.", "<answer>A</answer>"));
    assert!(!follows("Step 2: choose. Step 1: look.", "<answer>A</answer>"));
    assert!(!follows("Step 12: look. Step 2: choose.", "<answer>A</answer>"));
    for end in ["A", "<answer>A", "<answer> </answer>", "<think>again</think><answer>A</answer>"] {
        assert!(!follows("Step 1, step 2", end), "{end}");
    }
}
